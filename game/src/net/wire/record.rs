//! Where a node is, as everyone but its own player is told.

use super::coding::{put_changes, stepped, take_changes, Reference};
use crate::math::{wrap_degrees, Angles, Pose, Vec3};

const TO_A_METRE: f32 = 1024.0;
const TO_A_DEGREE: f32 = 64.0;
/// The view is only shown. Its yaw is counted from the body's, which often turns with it.
const TO_A_DEGREE_OF_VIEW: f32 = 8.0;
const TO_FULL_STICK: f32 = 16.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::net) struct Glimpse {
    /// In the frame of its base, or else of its parent.
    pub pose: Pose,
    /// What it stands or sits on.
    pub base: Reference,
    /// The last frame in which it was still. `None` while it is.
    pub moving_since: Option<u32>,
    /// Of a pawn, as the rest is.
    pub teleports: u8,
    pub look: Angles,
    pub movement: Vec3,
    /// A bit for each stock action.
    pub held: u64,
    pub is_driven: bool,
    pub is_dead: bool,
}

/// A [`Glimpse`] in whole numbers. Those that change most come first, where they cost the mask least.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(in crate::net) struct Record([i32; 17]);

impl Record {
    pub fn put(&self, bytes: &mut Vec<u8>, before: &Self) {
        put_changes(bytes, &self.0, &before.0);
    }

    pub fn take(bytes: &mut &[u8], before: Self) -> Option<Self> {
        take_changes(bytes, before.0).map(Self)
    }

    pub fn is_placed_as(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(|record| Glimpse::from(*record));
        (one.pose, one.base) == (other.pose, other.base)
    }
}

impl From<Glimpse> for Record {
    fn from(glimpse: Glimpse) -> Self {
        let degrees = |angles: Angles, steps: f32| [angles.yaw, angles.pitch, angles.roll].map(|it| stepped(it, steps));
        let body = glimpse.pose.angles();
        let [x, y, z] = glimpse.pose.position.map(|it| stepped(it, TO_A_METRE)).into();
        let [yaw, pitch, roll] = degrees(body, TO_A_DEGREE);
        let [view_yaw, view_pitch, view_roll] =
            degrees(Angles { yaw: wrap_degrees(glimpse.look.yaw - body.yaw), ..glimpse.look }, TO_A_DEGREE_OF_VIEW);
        let [left, up, ahead] = glimpse.movement.map(|it| stepped(it, TO_FULL_STICK)).into();
        let since = glimpse.moving_since.map_or(0, |frame| frame as i32);
        let [held, more_held] = [glimpse.held as i32, (glimpse.held >> 32) as i32];
        let flags = i32::from(glimpse.is_driven) | i32::from(glimpse.is_dead) << 1 | i32::from(glimpse.teleports) << 2;
        let base = glimpse.base as i32;
        Self([
            x, z, y, yaw, view_yaw, view_pitch, pitch, roll, ahead, left, held, since, base, up, flags, more_held,
            view_roll,
        ])
    }
}

impl From<Record> for Glimpse {
    fn from(Record(numbers): Record) -> Self {
        let [x, z, y, yaw, view_yaw, view_pitch, pitch, roll, ahead, left, held, since, base, up, flags, more_held, view_roll] =
            numbers;
        let vector = |parts: [i32; 3], steps: f32| Vec3::from(parts.map(|it| it as f32 / steps));
        let angles = |parts: [i32; 3], steps: f32| {
            let [yaw, pitch, roll] = parts.map(|it| it as f32 / steps);
            Angles::new(yaw, pitch, roll)
        };
        let body = angles([yaw, pitch, roll], TO_A_DEGREE);
        let view = angles([view_yaw, view_pitch, view_roll], TO_A_DEGREE_OF_VIEW);
        Self {
            pose: Pose::new(vector([x, y, z], TO_A_METRE), body),
            base: base as Reference,
            moving_since: (since != 0).then_some(since as u32),
            teleports: (flags >> 2) as u8,
            look: Angles { yaw: wrap_degrees(view.yaw + body.yaw), ..view },
            movement: vector([left, up, ahead], TO_FULL_STICK),
            held: u64::from(held as u32) | u64::from(more_held as u32) << 32,
            is_driven: flags & 1 != 0,
            is_dead: flags & 2 != 0,
        }
    }
}
