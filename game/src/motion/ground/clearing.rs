//! Before a move: getting out of solids, and away from other pawns.

use super::GroundState;
use crate::{
    collide::Nature,
    math::Vec3,
    motion::{
        swept::{ease_out, is_inside, Squeeze},
        Surroundings, Walker,
    },
};
use std::ops::ControlFlow;

/// It gets out of an overlap of up to this, in m, without breaking its stride, if that takes no more than this m/s.
const BRUSH: f32 = 0.01;
const BRUSH_SPEED: f32 = 1.0;

impl GroundState {
    /// Deals with what it is inside. Gives where its feet are then, and breaks if that is all of this tick's move.
    pub(super) fn get_clear(
        &mut self,
        walker: &Walker,
        velocity: Vec3,
        around: &Surroundings,
        dt: f32,
    ) -> ControlFlow<Vec3, Vec3> {
        let feet = self.pose.position;
        let shape = walker.shape.moved(feet);
        let only_fixed = walker.filter.only(Nature::Fixed);
        if self.squeeze == Squeeze::Crushed {
            let walked = walker.with_filter(only_fixed).slide_across(feet, velocity * dt, walker.up.vector());
            return ControlFlow::Break(walked.feet);
        }
        if self.squeeze == Squeeze::Pinched || !(self.parting.is_going_on(around) || is_inside(shape, around)) {
            return ControlFlow::Continue(feet);
        }
        self.stood = None;
        let filter = if around.is_newcomer { only_fixed } else { walker.filter };
        match ease_out(walker.solids, shape, filter, walker.up, dt) {
            Some(way_out) if way_out.norm() <= BRUSH.min(BRUSH_SPEED * dt) => ControlFlow::Continue(feet + way_out),
            Some(way_out) => {
                self.footing.support = None;
                ControlFlow::Break(feet + way_out)
            }
            None => {
                let apart = self.parting.step(shape, feet, walker.up, around, dt);
                ControlFlow::Continue(self.part(walker, apart))
            }
        }
    }

    /// Goes by `apart`, through other pawns and over the ground. Returns where its feet are then.
    fn part(&mut self, walker: &Walker, apart: Vec3) -> Vec3 {
        let up = walker.up;
        let feet = self.pose.position;
        let through = walker.with_filter(walker.filter.without(Nature::Swept));
        let rise = up.rise(apart).max(0.0);
        let walked = match self.footing.support {
            Some(support) if rise == 0.0 => through.walk(feet, support, up.horizontal(apart)),
            _ => {
                let (lifted, _) = through.fall(feet, up * rise);
                through.slide_across(lifted.feet, up.horizontal(apart), up.vector())
            }
        };
        self.footing.support = walked.support;
        walked.feet
    }
}
