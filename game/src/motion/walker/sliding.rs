//! Moves that take no steps: across, and up or down.

use super::{Walked, Walker};
use crate::{
    collide::{Planes, Sweep},
    math::{direction, Vec3},
    motion::swept::slide,
};

/// The most times that one move across is turned aside.
const MOST_LEGS: usize = 6;

impl Walker<'_> {
    /// Moves by a horizontal `motion`, up what is walkable and along what is not: steep ground acts as an upright
    /// wall. It sets off in the plane whose normal is `floor`, and looks for no support.
    pub fn slide_across(&self, mut feet: Vec3, motion: Vec3, mut floor: Vec3) -> Walked {
        let mut walls = Planes::default();
        let mut wall = None;
        let mut left = motion;
        for _ in 0..MOST_LEGS {
            let leg = self.up.along_floor(walls.clip(left), floor);
            let Some(Sweep { share, contact }) = self.sweep(feet, leg) else {
                feet += leg;
                break;
            };
            feet += leg * share;
            left *= 1.0 - share;
            if self.is_walkable(contact.normal) {
                floor = contact.normal;
            } else {
                walls.add(self.upright_wall(contact.normal, floor));
                wall.get_or_insert(contact);
            }
        }
        Walked { feet, support: None, wall }
    }

    /// Moves by `motion`, sliding along what it meets. Going down it lands, or slides off what is too steep.
    /// Also returns the surfaces that it slid along.
    pub fn fall(&self, feet: Vec3, motion: Vec3) -> (Walked, Planes) {
        let landing = |feet: Vec3| if self.up.height(motion) <= 0.0 { self.support(feet) } else { None };
        let hit = self.sweep(feet, motion);
        let share = hit.map_or(1.0, |hit| hit.share);
        let mut feet = feet + motion * share;
        let mut support = landing(feet);
        let mut touched = Planes::default();
        if let (Some(hit), None) = (hit, support) {
            let slid = slide(self.solids, self.shape.moved(feet), motion * (1.0 - share), self.filter);
            feet += slid.offset;
            touched = slid.planes;
            touched.add(hit.contact.normal);
            support = landing(feet);
        }
        let fallen = Walked { feet: self.seat(feet, support), support, wall: hit.map(|hit| hit.contact) };
        (fallen, touched)
    }

    /// The normal of a wall as it cuts the floor, so that a move along it clears it on a slope too.
    fn upright_wall(&self, wall: Vec3, floor: Vec3) -> Vec3 {
        let up = self.up;
        direction(up.horizontal(wall) - up.horizontal(floor) * (up.height(wall) / up.height(floor)))
    }
}
