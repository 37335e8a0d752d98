use super::overlap_tolerance;
use crate::{
    collide::{Capsule, Contact, Filter, Nature, Solids},
    engine::*,
    math::Vec3,
    motion::Surroundings,
};

/// A pawn with no room is crushed once something is so far into it, in m.
pub const CRUSH_DEPTH: f32 = 0.02;
/// The inside of a crusher that is a shell of triangles is looked for this far, in m.
const LARGEST_CRUSHER: f32 = 100.0;

/// How hard pressed a pawn is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub enum Squeeze {
    #[default]
    Free,
    /// Something has closed on it, and it must not be thrown out sideways.
    Pinched,
    /// It stays where it is. It can walk out, through what crushes it.
    Crushed,
}

impl Squeeze {
    /// Call it after giving way, with the shape where it now is. Returns what crushes it, when that begins.
    pub fn update(&mut self, shape: Capsule, had_room: bool, around: &Surroundings) -> Option<Contact> {
        if had_room && *self == Self::Free {
            return None;
        }
        let drivers = around.filter.only(Nature::Driven);
        let overlap = around.solids.overlap(shape, overlap_tolerance(shape), drivers);
        let was_crushed = *self == Self::Crushed;
        *self = match overlap {
            None if was_crushed && is_enclosed(around.solids, shape.centre(), drivers) => Self::Crushed,
            None => Self::Free,
            Some(contact) if was_crushed || contact.gap < -CRUSH_DEPTH => Self::Crushed,
            Some(_) => Self::Pinched,
        };
        overlap.filter(|_| *self == Self::Crushed && !was_crushed)
    }
}

/// Whether one collider is all round `point`.
fn is_enclosed(solids: &Solids, point: Vec3, filter: Filter) -> bool {
    let ways = [Vec3::x(), Vec3::y(), Vec3::z()].into_iter().flat_map(|axis| [axis, -axis]);
    let mut seen = ways.map(|way| solids.ray(point, way * LARGEST_CRUSHER, filter).map(|hit| hit.contact.collider));
    let first = seen.next().flatten();
    first.is_some() && seen.all(|other| other == first)
}
