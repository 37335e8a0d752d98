//! For a script: the state that it keeps for its node, and the steps wrapped to read and write that node.

use super::{FloatingInput, FloatingMovement, FloatingState};
use crate::{
    collide::Bulk,
    math::{is_finite, Quat, Vec3, ZERO},
    motion::{fit_collider, Effects, Surroundings},
    script::Tick,
};

impl FloatingMovement {
    /// The state that it keeps for its node.
    pub fn state(&self) -> &FloatingState {
        &self.live
    }

    /// The same, to change. Each step takes the pose from the node, so to move it move that.
    pub fn state_mut(&mut self) -> &mut FloatingState {
        &mut self.live
    }

    /// Adds a direction in the world for the next step. A length of 1 in all asks for top speed.
    pub fn add_input(&mut self, input: Vec3) {
        if is_finite(input) {
            *self.input += input;
        }
    }

    /// In m/s.
    pub fn velocity(&self) -> Vec3 {
        self.live.velocity()
    }

    /// See [`FloatingState::set_velocity`].
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.live.set_velocity(velocity);
    }

    /// Stops at once.
    pub fn stop(&mut self) {
        self.live.stop();
    }

    /// Uses up the input and moves the node, turned to `rotation`. `boost` scales speed and acceleration.
    pub fn step(&mut self, tick: &mut Tick, rotation: Quat, boost: f32) {
        if let Some(shove) = tick.take_shove() {
            shove.launch.into_iter().for_each(|velocity| self.live.launch(velocity));
            self.live.push(shove.impulse / *self.mass);
        }
        let is_solid = self.collider.is_some();
        if is_solid {
            tick.mark_swept();
        }
        let input = FloatingInput { direction: std::mem::take(&mut *self.input), rotation, boost };
        self.on_node(tick, |settings, state, around, dt| settings.advance(state, input, around, dt));
        if is_solid {
            tick.set_bulk(Bulk::new(*self.mass, self.velocity()));
        }
    }

    /// Call it after physics: gets out of anything that it is inside, or that moved into it.
    pub fn after_physics(&mut self, tick: &mut Tick) {
        fit_collider(&mut tick.scene.graph, *self.collider, self.shape(ZERO));
        self.on_node(tick, Self::follow_physics);
    }

    /// Runs a step on the state as the node has it, and gives the scene the outcome.
    fn on_node(
        &mut self,
        tick: &mut Tick,
        step: impl FnOnce(&Self, &mut FloatingState, &Surroundings, f32) -> Effects,
    ) {
        let start = tick.pose();
        let mut state = *self.live;
        state.pose = start;
        let effects = step(self, &mut state, &Surroundings::of(tick).with_groups_of(*self.collider), tick.dt);
        effects.apply(tick);
        if state.pose != start {
            tick.set_pose(state.pose);
        }
        *self.live = state;
    }
}
