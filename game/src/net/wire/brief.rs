//! What a client is told of its own pawn, exactly.

use super::{
    coding::{Id, Reference},
    fields::Fields,
};
use crate::math::{Pose, Quat, Vec3};
use fyrox::core::algebra::Quaternion;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// No place or speed is beyond this, in m and m/s.
const FARTHEST: f32 = 1e9;

/// The scripts of the pawn, and of what is under it.
pub(in crate::net) type OwnState = BTreeMap<Id, Fields>;

/// A pose as it is sent.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(in crate::net) struct Place([f32; 3], [f32; 4]);

impl From<Pose> for Place {
    fn from(pose: Pose) -> Self {
        Self(pose.position.into(), pose.rotation.coords.into())
    }
}

impl Place {
    pub fn pose(self) -> Option<Pose> {
        let [position, rotation] = [Vec3::from(self.0).norm(), Quaternion::from(self.1).norm()];
        (position < FARTHEST && (rotation - 1.0).abs() < 0.01)
            .then(|| Pose { position: self.0.into(), rotation: Quat::new_unchecked(self.1.into()) })
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(in crate::net) struct Brief {
    pub pawn: Reference,
    /// It goes up when the server has changed the pawn, or moved or turned it at a stroke.
    pub epoch: u8,
    /// The number of the order that all this is after.
    pub played: u32,
    /// The level's ticks and seconds.
    pub clock: (u64, f64),
    pub base: Reference,
    /// In the frame of its base, or else of its parent.
    pub place: Place,
    /// Of a dynamic body: in m/s, and in radians a second.
    pub velocities: Option<[Vec3; 2]>,
    pub is_seated: bool,
    pub is_dead: bool,
    pub is_suspended: bool,
    /// By its place among the kinds.
    pub cursor: Option<u8>,
    /// Its camera and its blend time.
    pub cutscene: Option<(Reference, f32)>,
}

impl Brief {
    pub fn is_sound(&self) -> bool {
        self.place.pose().is_some()
            && self.velocities.iter().flatten().all(|velocity| velocity.norm() < FARTHEST)
            && self.cutscene.is_none_or(|(_, seconds)| seconds.is_finite())
            && (0.0..1e12).contains(&self.clock.1)
            && self.clock.0 < u64::MAX / 2
    }
}
