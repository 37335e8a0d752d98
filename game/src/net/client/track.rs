//! The records of one node, and where it is between them.

use super::fade::Fade;
use crate::{
    math::{Pose, Quat, Vec3, ZERO},
    net::wire::{Glimpse, Record, KEPT},
};
use std::collections::VecDeque;

/// With no newer record, a node goes on as it was going for so many seconds.
const LONGEST_GUESS: f32 = 0.25;
/// What moves faster than this between two records, in m/s, has been put there.
const JUMP_SPEED: f32 = 300.0;
/// A guess that was wrong by up to so many m is made good by degrees.
const MOST_EASED: f32 = 10.0;
const FADE: Fade = Fade { rate: 8.0, least: 5e-4 };
/// So many ticks of where it was are kept for replays.
const TRAIL: usize = 256;

#[derive(Default)]
pub(super) struct Track {
    /// By frame.
    records: VecDeque<(u32, Record)>,
    /// Whether one has come since the last tick.
    pub is_revised: bool,
    /// Whether it was at rest in its place in the last tick.
    pub was_left_alone: bool,
    /// Where the last tick put it.
    pub shown: Option<Pose>,
    /// In the world: how far that is from where its records have it.
    offset: Vec3,
    /// Where the last ticks put it, the last first.
    trail: VecDeque<Pose>,
    pub teleports: u8,
    /// The stock actions that it was last made to hold.
    pub held: u64,
    /// Ticks for which this machine has had no such node.
    pub homeless_for: u32,
}

/// Where a node is at one moment, and what it is doing.
pub(super) struct Sighting {
    pub pose: Pose,
    pub glimpse: Glimpse,
    pub is_still: bool,
}

impl Track {
    pub fn record_of(&self, frame: u32) -> Option<Record> {
        self.records.iter().rev().find(|record| record.0 == frame).map(|record| record.1)
    }

    pub fn add(&mut self, frame: u32, record: Record) {
        if let Err(place) = self.records.binary_search_by_key(&frame, |known| known.0) {
            self.records.insert(place, (frame, record));
            self.records.drain(..self.records.len().saturating_sub(KEPT));
            self.is_revised = true;
        }
    }

    /// What it stands on at `time`, which must be put in its place first.
    pub fn base_at(&self, time: f64) -> u32 {
        self.records.get(self.place_at(time)).map_or(0, |record| Glimpse::from(record.1).base)
    }

    /// `in_world` gives the pose of a record now.
    pub fn sight(&self, time: f64, dt: f32, in_world: impl Fn(&Glimpse) -> Pose) -> Option<Sighting> {
        let place = self.place_at(time);
        let at =
            |place: usize| self.records.get(place).map(|&(frame, record)| (f64::from(frame), Glimpse::from(record)));
        let (frame, glimpse) = at(place)?;
        let here = in_world(&glimpse);
        let leads_to = |other: &Glimpse, frames: f64| {
            let speed = (in_world(other).position - here.position).norm() / (frames.abs() as f32 * dt);
            other.teleports == glimpse.teleports && speed < JUMP_SPEED
        };
        let towards = |other: &Glimpse, share: f64| mixed(here, in_world(other), share as f32);
        let mut sighting = Sighting { pose: here, glimpse, is_still: false };
        match (at(place + 1), place.checked_sub(1).and_then(at)) {
            (Some((end, next)), _) if leads_to(&next, end - frame) => {
                let start = next.moving_since.map_or(frame, f64::from).clamp(frame, end - 1.0);
                let share = ((time - start) / (end - start)).max(0.0);
                sighting.pose = towards(&next, share);
                sighting.glimpse = Glimpse { look: glimpse.look.towards(next.look, share as f32), ..next };
            }
            (None, Some((earlier, last))) if glimpse.moving_since.is_some() && leads_to(&last, frame - earlier) => {
                let start = glimpse.moving_since.map_or(earlier, f64::from).clamp(earlier, frame - 1.0);
                sighting.pose = towards(&last, -(time - frame).min(f64::from(LONGEST_GUESS / dt)) / (frame - start));
            }
            _ => sighting.is_still = glimpse.moving_since.is_none() && self.offset == ZERO,
        }
        Some(sighting).filter(|sighting| sighting.pose.is_finite())
    }

    /// Has it go on from `shown` without a jump, now that its records have it at `known`.
    pub fn ease_from(&mut self, shown: Vec3, known: Vec3) {
        self.offset = Some(shown - known).filter(|offset| offset.norm() < MOST_EASED).unwrap_or(ZERO);
    }

    pub fn ease(&mut self, has_teleported: bool, dt: f32) {
        FADE.step(&mut self.offset, has_teleported, dt);
    }

    pub fn eased(&self, pose: Pose) -> Pose {
        Pose { position: pose.position + self.offset, ..pose }
    }

    /// Call it once a tick.
    pub fn leave_trail(&mut self) {
        let Some(shown) = self.shown else { return };
        if self.trail.len() > 1 || self.trail.front() != Some(&shown) {
            self.trail.truncate(TRAIL);
            self.trail.push_front(shown);
        }
    }

    /// Where it was put so many ticks before the last.
    pub fn was_at(&self, ticks_ago: usize) -> Option<Pose> {
        self.trail.get(ticks_ago).or(self.trail.back()).copied()
    }

    fn place_at(&self, time: f64) -> usize {
        self.records.partition_point(|record| f64::from(record.0) <= time).saturating_sub(1)
    }
}

/// A `share` below 0 goes the other way.
fn mixed(from: Pose, to: Pose, share: f32) -> Pose {
    let turn = (to.rotation * from.rotation.inverse()).scaled_axis() * share;
    Pose { position: from.position.lerp(&to.position, share), rotation: Quat::from_scaled_axis(turn) * from.rotation }
}
