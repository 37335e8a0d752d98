use super::overlaps::{overlap_tolerance, ESCAPE_SPEED};
use crate::{
    collide::{Capsule, Contact, Nature},
    engine::*,
    math::{direction, Angles, Vec3, FORWARD, ZERO},
    motion::{Surroundings, Up},
};

/// Pawns that overlap make for a gap of this share of their radius, so that a crowd loosens from within.
const ELBOW_ROOM: f32 = 0.4;
/// They go on for so long after their last overlap.
const PARTING_SECONDS: f64 = 0.25;
/// In degrees. Its multiples spread evenly round a circle.
const GOLDEN_ANGLE: f64 = 137.507_764;
/// A normal that is more upright than this is of a pawn above or below, not beside.
const STACKED: f32 = 0.7;
/// Pawns whose origins are nearer than this, in m, are on one spot.
const SAME_SPOT: f32 = 1e-3;

/// Making room among other swept pawns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Parting {
    until: f64,
}

impl Parting {
    pub fn is_going_on(&self, around: &Surroundings) -> bool {
        around.time < self.until
    }

    /// This tick's move away from those that `shape` overlaps. `origin` is that of its pawn.
    pub fn step(&mut self, shape: Capsule, origin: Vec3, up: Up, around: &Surroundings, dt: f32) -> Vec3 {
        let room = shape.radius * ELBOW_ROOM;
        let tolerance = overlap_tolerance(shape);
        let mut away = ZERO;
        around.solids.contacts(shape, room, around.filter.only(Nature::Swept), |contact| {
            if contact.gap < -tolerance {
                self.until = around.time + PARTING_SECONDS;
            }
            away += if up.height(contact.normal).abs() > STACKED {
                contact.normal * (-contact.gap).max(0.0)
            } else {
                way_apart(&contact, origin, up, around) * (room - contact.gap)
            };
        });
        if self.is_going_on(around) {
            away.cap_magnitude(ESCAPE_SPEED * dt)
        } else {
            ZERO
        }
    }
}

/// Pawns on one spot have no side to part to, so each takes a direction of its own.
fn way_apart(contact: &Contact, origin: Vec3, up: Up, around: &Surroundings) -> Vec3 {
    let apart = up.horizontal(origin - around.position_of(contact.body));
    if apart.norm() > SAME_SPOT {
        return direction(contact.normal);
    }
    let yaw = around.place_among_pawns() as f64 * GOLDEN_ANGLE % 360.0;
    up.frame() * (Angles::from_yaw(yaw as f32).rotation() * FORWARD)
}
