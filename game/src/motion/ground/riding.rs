//! The pure step after physics: going with the platform, and giving way to what moved.

use super::{GroundMovement, GroundState};
use crate::{
    collide::{During, Solids},
    engine::*,
    math::{Pose, Vec3, ZERO},
    motion::{
        swept::{give_way, is_inside, overlap_tolerance, pass_push_on, GivenWay, Squeeze},
        Effects, Surroundings, Walker,
    },
};

/// Keeps the square of a move's length, in m², from being divided by when it is nothing.
const LEAST_SQUARE: f32 = 1e-12;

/// What its platform did to it in the last physics step.
struct Ride {
    /// Where its feet start from.
    feet: Vec3,
    offset: Vec3,
    /// In degrees to the left.
    turn: f32,
}

impl GroundMovement {
    /// Takes `state` through the physics step of `dt` seconds that has just been made: it rides its platform and
    /// gives way to what moved into it. Returns the degrees to the left that the platform turned it by.
    pub fn follow_physics(&self, state: &mut GroundState, around: &Surroundings, dt: f32) -> (f32, Effects) {
        if state.stays_undisturbed(around.solids, around.node()) {
            return Default::default();
        }
        let walker = self.walker(state, around);
        let shape = walker.shape.moved(state.pose.position);
        if state.squeeze == Squeeze::Crushed {
            state.squeeze.update(shape, false, around);
            state.footing.support.take_if(|_| state.squeeze != Squeeze::Crushed);
            state.footing.carried_velocity = ZERO;
            return Default::default();
        }
        let start = state.undragged(around);
        let ride = state.ride(start.position, around.solids, dt);
        let is_unmoved = ride.feet == start.position && ride.offset == ZERO && ride.turn == 0.0;
        if is_unmoved && !around.solids.is_near_movers(shape, around.node()) {
            state.footing.carried_velocity = ZERO;
            state.squeeze = Squeeze::Free;
            return Default::default();
        }
        let given = state.give_way(&walker, &ride);
        let rotation = if ride.turn == 0.0 { start.rotation } else { walker.up.turn(ride.turn) * start.rotation };
        state.pose = Pose { position: ride.feet + given.offset, rotation };
        state.take_in(&walker, ride.offset, given.offset, dt);
        if state.is_under_its_platform(around) {
            state.footing.carried_velocity = ZERO;
        }
        let shape = walker.shape.moved(state.pose.position);
        state.stood.take_if(|_| is_inside(shape, around));
        let push = if given.offset == ride.offset { None } else { pass_push_on(shape, given.offset, around, dt) };
        let crush = state.squeeze.update(shape, given.had_room, around);
        (ride.turn, Effects { push, crush, ..Effects::default() })
    }
}

impl GroundState {
    /// Whether it stands still with nothing near that can move. If so, nothing carries it any more.
    pub(super) fn stays_undisturbed(&mut self, solids: &Solids, node: Handle<Node>) -> bool {
        let is_alone = self.stood.is_some_and(|stood| !solids.is_near_movers(stood.shape(), node));
        let is_undisturbed = is_alone && self.squeeze == Squeeze::Free;
        if is_undisturbed {
            self.footing.carried_velocity = ZERO;
        }
        is_undisturbed
    }

    /// Whether it is a child of what it stands on, and so is taken along by the scene tree, in the air too.
    fn is_under_its_platform(&self, around: &Surroundings) -> bool {
        self.support().is_some_and(|support| support.can_move && around.is_child_of(support.body))
    }

    /// Where it was before the scene tree took it along, so that it does not ride twice.
    fn undragged(&self, around: &Surroundings) -> Pose {
        let platform = self.support().filter(|_| self.is_under_its_platform(around));
        let step = platform.and_then(|support| around.solids.last_step(support.collider));
        step.map_or(self.pose, |step| step.from * step.to.inverse() * self.pose)
    }

    /// In the air it keeps the horizontal motion of the platform that it left.
    fn ride(&mut self, feet: Vec3, solids: &Solids, dt: f32) -> Ride {
        let Some(support) = self.support() else {
            return Ride { feet, offset: self.up().horizontal(self.footing.carried_velocity) * dt, turn: 0.0 };
        };
        let Some(step) = support.can_move.then(|| solids.last_step(support.collider)).flatten() else {
            return Ride { feet, offset: ZERO, turn: 0.0 };
        };
        let offset = step.carry(feet);
        let turn = self.up().yaw_of(step.to.rotation * step.from.rotation.inverse());
        if solids.span(support.collider, During::LastStep).is_some() {
            return Ride { feet, offset, turn };
        }
        // A platform that is teleported takes it along, and gives it no speed.
        self.footing.support = Some(support.carried(offset));
        Ride { feet: feet + offset, offset: ZERO, turn }
    }

    /// What pushes it against a step pushes it up that step.
    fn give_way(&self, walker: &Walker, ride: &Ride) -> GivenWay {
        let given = give_way(walker.solids, walker.shape.moved(ride.feet), ride.offset, walker.filter, walker.up);
        if given.had_room || !self.is_grounded() {
            return given;
        }
        give_way_over_step(walker, ride).unwrap_or(given)
    }

    /// Brings its footing up to date, now that it has gone by `offset` where it was to go by `ride`.
    fn take_in(&mut self, walker: &Walker, ride: Vec3, offset: Vec3, dt: f32) {
        let up = walker.up;
        let kept = if offset == ride { ride } else { along(offset, ride) };
        if let Some(support) = self.support() {
            self.footing.carried_velocity = kept / dt;
            self.footing.support = Some(support.carried(offset));
            return;
        }
        self.footing.carried_velocity = up.horizontal(kept) / dt;
        let rise = up.rise(offset);
        if rise < 0.0 {
            self.footing.set_vertical_speed(self.vertical_speed().min(0.0), up);
        } else if let Some(support) = (rise > 0.0).then(|| walker.support(self.pose.position)).flatten() {
            self.footing.land_on(support);
            self.footing.carried_velocity = walker.solids.velocity_at(support.collider, support.point);
        }
    }
}

fn give_way_over_step(walker: &Walker, ride: &Ride) -> Option<GivenWay> {
    let step = walker.up * walker.step_height;
    let lift = step * walker.free_share(ride.feet, step);
    let given = give_way(walker.solids, walker.shape.moved(ride.feet + lift), ride.offset, walker.filter, walker.up);
    let raised = given.had_room.then_some(lift + given.offset)?;
    let offset = raised - lift * walker.free_share(ride.feet + raised, -lift);
    let shape = walker.shape.moved(ride.feet + offset);
    let is_clear = walker.solids.overlap(shape, 2.0 * overlap_tolerance(shape), walker.filter).is_none();
    is_clear.then_some(GivenWay { offset, had_room: true })
}

/// What is left of `ride` in `offset`. A wall takes speed from it, and a push gives none.
fn along(offset: Vec3, ride: Vec3) -> Vec3 {
    let share = offset.dot(&ride) / offset.norm_squared().max(LEAST_SQUARE);
    offset * share.clamp(0.0, 1.0)
}
