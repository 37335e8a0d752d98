//! What walking and falling have in common: crouching, jumping, and the pace that the legs ask for.

use super::Going;
use crate::{
    input::Action,
    math::{approach_vector, Vec3},
    motion::CharacterMovement,
};

/// Seconds of slack, so that a grace of 0 still covers the tick of the press.
const SAME_TICK: f32 = 1e-4;
/// Stands in for an `acceleration_time` of 0, in seconds.
const AT_ONCE: f32 = 1e-4;

impl CharacterMovement {
    pub(super) fn crouch_if_wanted(&self, going: &mut Going) {
        let depth = *self.ground.height * (1.0 - *self.crouch_height_factor);
        going.crouch(if going.input.stride.crouch { depth } else { 0.0 });
    }

    pub(super) fn jump_if_wanted(&self, going: &mut Going) {
        let is_pressed = going.input.stride.jump;
        let ground = &mut going.state.ground;
        let legs = &mut going.state.legs;
        legs.jump_wanted_for =
            if is_pressed { *self.landing_grace + SAME_TICK } else { legs.jump_wanted_for - going.dt };
        legs.edge_grace_left =
            if ground.is_grounded() { *self.edge_grace + SAME_TICK } else { legs.edge_grace_left - going.dt };
        let rising = ground.vertical_speed();
        if legs.jump_wanted_for > 0.0 && legs.edge_grace_left > 0.0 {
            ground.jump(*self.jump_speed);
        } else if is_pressed && legs.air_jumps_made < *self.air_jumps && rising < *self.jump_speed {
            legs.air_jumps_made += 1;
            ground.jump(*self.jump_speed - rising.max(0.0));
        } else {
            return;
        }
        legs.jump_wanted_for = 0.0;
        legs.edge_grace_left = 0.0;
        legs.can_cut_jump = true;
        going.moved.has_jumped = true;
    }

    pub(super) fn cut_jump_if_let_go(&self, going: &mut Going) {
        let is_let_go = going.input.intent.is_some() && !going.input.is_held(Action::JUMP);
        if !is_let_go || !std::mem::take(&mut going.state.legs.can_cut_jump) {
            return;
        }
        let lost = going.state.ground.vertical_speed().max(0.0) * (1.0 - *self.jump_cut);
        going.state.ground.push(going.up() * -lost);
    }

    pub(super) fn wanted_velocity(&self, going: &Going) -> Vec3 {
        let gait = if going.state.ground.lowered_by() > 0.0 {
            *self.crouch_factor
        } else if going.input.stride.sprint {
            *self.sprint_factor
        } else {
            1.0
        };
        going.wish() * *self.speed * gait
    }

    /// The most that it can change `velocity` by in this tick, in m/s.
    pub(super) fn most_change(&self, velocity: Vec3, going: &Going) -> f32 {
        let grip = if going.state.ground.is_grounded() { 1.0 } else { *self.air_control };
        self.speed.max(velocity.norm()) / self.acceleration_time.max(AT_ONCE) * grip * going.dt
    }

    /// Speeds up towards `wanted`, and moves.
    pub(super) fn run(&self, wanted: Vec3, going: &mut Going) {
        let velocity = going.state.legs.velocity;
        let velocity = approach_vector(velocity, wanted, self.most_change(velocity, going));
        let moved = going.walk(velocity);
        let up = going.up();
        // Speed into a wall is kept while it pushes on, so it clears the top of a jump at full pace.
        let has_let_up = moved.wall.is_some_and(|wall| wanted.dot(&up.horizontal(wall.normal)) >= 0.0);
        going.state.legs.velocity =
            if has_let_up { (up.horizontal(moved.offset) / going.dt).cap_magnitude(velocity.norm()) } else { velocity };
    }
}
