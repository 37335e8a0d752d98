//! After physics: going with the platform, and giving way to what moved.

use super::GroundMovement;
use crate::{
    collide::During,
    math::{horizontal, wrap_degrees, Angles, Pose, Vec3, UP, ZERO},
    motion::{
        giving_way::{give_way, pass_push_on, Squeeze},
        slide::overlap_tolerance,
        walker::Walker,
    },
    nodes,
    script::Tick,
};

impl GroundMovement {
    /// Call it after physics: rides its platform and gives way to what moved into it.
    /// Returns the degrees of yaw that the platform turned it by.
    pub fn after_physics(&mut self, tick: &mut Tick) -> f32 {
        let is_alone = |shape| !tick.solids().is_near_movers(shape, tick.node);
        if self.live.squeeze == Squeeze::Free && self.live.stood.is_some_and(|(shape, _)| is_alone(shape)) {
            self.live.carried_velocity = ZERO;
            return 0.0;
        }
        let (start, walker) = (tick.pose(), self.walker(tick));
        let (filter, shape) = (walker.filter, walker.shape.moved(start.position));
        if self.live.squeeze == Squeeze::Crushed {
            self.live.squeeze.update(tick, shape, filter, false);
            self.live.support = self.live.support.filter(|_| self.live.squeeze == Squeeze::Crushed);
            self.live.carried_velocity = ZERO;
            return 0.0;
        }
        let start = self.undragged(tick, start);
        let (feet, ride, turn) = self.ride(tick, start.position);
        if feet == start.position && ride == ZERO && turn == 0.0 && is_alone(shape) {
            self.live.carried_velocity = ZERO;
            self.live.squeeze = Squeeze::Free;
            return 0.0;
        }
        let moved = give_way(walker.solids, walker.shape.moved(feet), ride, filter)
            .or_else(|as_far_as_it_can| self.give_way_over_step(&walker, feet, ride).ok_or(as_far_as_it_can));
        let offset = moved.unwrap_or_else(|as_far_as_it_can| as_far_as_it_can);
        let shape = walker.shape.moved(feet + offset);
        self.take_in(&walker, feet, ride, offset, tick.dt);
        if self.live.stood.is_some() && walker.solids.overlap(shape, overlap_tolerance(shape), filter).is_some() {
            self.live.stood = None;
        }
        let rotation = if turn == 0.0 { start.rotation } else { Angles::from_yaw(turn).rotation() * start.rotation };
        let pose = Pose { position: feet + offset, rotation };
        if self.is_under_its_platform(tick) {
            self.live.carried_velocity = ZERO;
        }
        if pose != tick.pose() {
            tick.set_pose(pose);
        }
        if offset != ride {
            pass_push_on(tick, shape, offset, filter);
        }
        self.live.squeeze.update(tick, shape, filter, moved.is_ok());
        turn
    }

    /// Whether it is a child of what it stands on, and so is taken along by the scene tree, in the air too.
    fn is_under_its_platform(&self, tick: &Tick) -> bool {
        let platform = self.live.support.filter(|support| support.can_move).map(|support| support.body);
        platform.is_some_and(|platform| nodes::lineage(tick.graph(), tick.node).any(|node| node == platform))
    }

    /// Where it was before the scene tree took it along, so that it does not ride twice.
    fn undragged(&self, tick: &Tick, pose: Pose) -> Pose {
        let platform = self.live.support.filter(|_| self.is_under_its_platform(tick));
        let step = platform.and_then(|support| tick.solids().last_step(support.collider));
        step.map_or(pose, |step| step.from * step.to.inverse() * pose)
    }

    /// Where its feet start from, how far its platform takes them, and the degrees that it turns.
    /// In the air it keeps the level motion of the platform that it left.
    fn ride(&mut self, tick: &Tick, feet: Vec3) -> (Vec3, Vec3, f32) {
        let Some(support) = self.live.support else {
            return (feet, horizontal(self.live.carried_velocity) * tick.dt, 0.0);
        };
        let Some(step) = support.can_move.then(|| tick.solids().last_step(support.collider)).flatten() else {
            return (feet, ZERO, 0.0);
        };
        let turn = wrap_degrees(Angles::of(step.to.rotation * step.from.rotation.inverse()).yaw);
        match tick.solids().span(support.collider, During::LastStep) {
            Some(_) => (feet, step.carry(feet), turn),
            // A platform that is teleported takes it along, and gives it no speed.
            None => {
                self.live.support = Some(support.carried(step.carry(feet)));
                (feet + step.carry(feet), ZERO, turn)
            }
        }
    }

    /// What pushes it against a step pushes it up that step.
    fn give_way_over_step(&self, walker: &Walker, feet: Vec3, ride: Vec3) -> Option<Vec3> {
        self.live.support?;
        let lift = UP * walker.step_height;
        let lift = lift * walker.sweep(feet, lift).map_or(1.0, |hit| hit.share);
        let raised = lift + give_way(walker.solids, walker.shape.moved(feet + lift), ride, walker.filter).ok()?;
        let offset = raised - lift * walker.sweep(feet + raised, -lift).map_or(1.0, |hit| hit.share);
        let shape = walker.shape.moved(feet + offset);
        walker.solids.overlap(shape, 2.0 * overlap_tolerance(shape), walker.filter).is_none().then_some(offset)
    }

    /// Brings its state up to date, now that it has gone by `offset` where it was to go by `ride`.
    fn take_in(&mut self, walker: &Walker, feet: Vec3, ride: Vec3, offset: Vec3, dt: f32) {
        let kept = if offset == ride { ride } else { along(offset, ride) };
        if let Some(support) = self.live.support {
            self.live.carried_velocity = kept / dt;
            self.live.support = Some(support.carried(offset));
            return;
        }
        self.live.carried_velocity = horizontal(kept) / dt;
        if offset.y < 0.0 {
            self.live.vertical_speed = self.live.vertical_speed.min(0.0);
        } else if offset.y > 0.0 {
            self.live.support = walker.support(feet + offset);
            if let Some(support) = self.live.support {
                self.land();
                self.live.carried_velocity = walker.solids.velocity_at(support.collider, support.point);
            }
        }
    }
}

/// What is left of `ride` in `offset`. A wall takes speed from it, and a push gives none.
fn along(offset: Vec3, ride: Vec3) -> Vec3 {
    let share = offset.dot(&ride) / offset.norm_squared().max(1e-12);
    offset * share.clamp(0.0, 1.0)
}
