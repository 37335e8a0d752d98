//! Finding a place to pull oneself up to.

use super::{Support, Walker};
use crate::math::Vec3;

/// The top is felt for so far in from the wall's face, in m, and then so much further.
const INSETS: [f32; 2] = [0.06, 0.3];
/// A ledge of exactly the greatest height is reached, whatever the rounding. In m.
const LEDGE_SLACK: f32 = 0.005;
/// It passes this far above the top, in m.
const CLEARANCE: f32 = 0.02;
/// It ends so many radii in from the face, if the top is that deep.
const LANDING_INSET: f32 = 0.8;

/// A free way up a wall and onto its top.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ledge {
    /// How far it must rise, in m.
    pub rise: f32,
    /// The level move after that.
    pub across: Vec3,
    /// What it then stands on.
    pub top: Support,
}

impl Walker<'_> {
    /// The top of the wall through `face` that lies along the level unit vector `inward`, if that is up to `highest` m
    /// above the feet, and there is room to get there and stand.
    pub fn ledge(&self, feet: Vec3, face: Vec3, inward: Vec3, highest: f32) -> Option<Ledge> {
        let up = self.up;
        let to_face = (face - feet).dot(&inward);
        INSETS.into_iter().find_map(|inset| {
            let reach = highest + LEDGE_SLACK;
            let above = feet + inward * (to_face + inset) + up * reach;
            let top = self.solids.ray(above, up * -reach, self.filter).filter(|hit| hit.share > 0.0)?.contact;
            let further = (self.shape.radius * LANDING_INSET - inset).max(0.0);
            let mut ends = [further, 0.0].into_iter().filter(|_| self.is_walkable(top.normal));
            ends.find_map(|further| {
                let slope_rise = up.height(up.along_floor(inward * further, top.normal)).max(0.0);
                let on_slope = self.shape.radius * (1.0 / up.height(top.normal) - 1.0);
                let rise = up.height(top.point - feet) + slope_rise + on_slope + CLEARANCE;
                self.way_over(feet, rise, inward * (to_face + inset + further))
            })
        })
    }

    fn way_over(&self, feet: Vec3, rise: f32, across: Vec3) -> Option<Ledge> {
        let raised = feet + self.up * rise;
        if self.sweep(feet, self.up * rise).is_some() || self.sweep(raised, across).is_some() {
            return None;
        }
        let (landed, _) = self.fall(raised + across, self.up * -self.shape.radius.min(rise));
        Some(Ledge { rise, across, top: landed.support? })
    }
}
