//! Sliding along what is in the way.

use crate::{
    collide::{Capsule, Contact, Filter, Planes, Solids},
    math::Vec3,
};

/// The most times that one move is turned aside.
const MOST_LEGS: usize = 5;

/// What came of a [`slide`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Slid {
    /// How far it went.
    pub offset: Vec3,
    /// The surfaces that it met, to clip a velocity by.
    pub planes: Planes,
    /// The first of them.
    pub first: Option<Contact>,
}

/// Moves `shape` as far along `motion` as sliding allows.
pub fn slide(solids: &Solids, shape: Capsule, motion: Vec3, filter: Filter) -> Slid {
    let mut slid = Slid::default();
    let mut left = motion;
    for _ in 0..MOST_LEGS {
        // Clipping the wish, not the last result, is what keeps a corner from shaking.
        let leg = slid.planes.clip(left);
        let Some(hit) = solids.sweep(shape.moved(slid.offset), leg, filter) else {
            slid.offset += leg;
            break;
        };
        slid.offset += leg * hit.share;
        left *= 1.0 - hit.share;
        slid.planes.add(hit.contact.normal);
        slid.first.get_or_insert(hit.contact);
    }
    slid
}
