//! For a script: the state that it keeps for its node, and the steps wrapped to read and write that node.

use super::{GroundInput, GroundMovement, GroundState, Moved, Tipping};
use crate::{
    collide::Bulk,
    math::{Quat, Vec2, Vec3, ZERO},
    motion::{fit_collider, swept::let_rest, Effects, Surroundings, Up},
    script::Tick,
};

impl GroundMovement {
    /// The state that it keeps for its node.
    pub fn state(&self) -> &GroundState {
        &self.live
    }

    /// The same, to change. Each step takes the pose from the node, so to move it move that.
    pub fn state_mut(&mut self) -> &mut GroundState {
        &mut self.live
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.live.is_grounded()
    }

    /// The normal of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.live.support().map(|support| support.face)
    }

    /// How fast it is rising in the air, in m/s.
    pub fn vertical_speed(&self) -> f32 {
        self.live.vertical_speed()
    }

    /// See [`GroundState::velocity`].
    pub fn velocity(&self) -> Vec3 {
        self.live.velocity()
    }

    /// See [`GroundState::set_velocity`].
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.live.set_velocity(velocity);
    }

    /// Forgets its motion and its ground. Call it after a teleport.
    pub fn stop(&mut self) {
        self.live.stop();
    }

    /// Leaves the ground at `speed` m/s, on top of what a slope or a lift already gives it.
    pub fn jump(&mut self, speed: f32) {
        self.live.jump(speed);
    }

    /// Shortens the capsule by `lowering` m, or lets it grow back if there is room. Returns how much it is short.
    pub fn lower(&mut self, tick: &Tick, lowering: f32) -> f32 {
        let mut state = self.read(tick);
        self.crouch(&mut state, lowering, &self.surroundings(tick));
        *self.live = state;
        state.lowered_by()
    }

    /// Turns the node for one tick towards standing against gravity. Call it before [`Self::step`], and hand what it
    /// returns to `Pawn::tip_view`. See [`Self::tip`].
    pub fn stand_against_gravity(&mut self, tick: &mut Tick) -> Option<Tipping> {
        let gravity = tick.gravity();
        let is_ordinary = tick.environment().gravity.is_empty() && gravity.xz() == Vec2::zeros() && gravity.y <= 0.0;
        if (is_ordinary && self.live.up() == Up::Y && !self.live.is_tumbling) || tick.is_seated() {
            return None;
        }
        let mut state = self.read(tick);
        let tipping = self.tip(&mut state, &self.surroundings(tick), tick.dt);
        if tipping.is_some() {
            tick.set_pose(state.pose);
        }
        *self.live = state;
        tipping
    }

    /// Moves the node for one tick at the horizontal part of `velocity`, and turns it to `rotation`.
    pub fn step(&mut self, tick: &mut Tick, velocity: Vec3, rotation: Quat) -> Moved {
        if tick.is_seated() {
            self.stop();
            return Moved::default();
        }
        if let Some(shove) = tick.take_shove() {
            shove.launch.into_iter().for_each(|velocity| self.live.set_velocity(velocity));
            self.live.push(shove.impulse / *self.mass);
        }
        let dt = tick.dt;
        let input = GroundInput::new(velocity, rotation);
        let (state, moved) = self.on_node(tick, |state, around| self.advance(state, input, around, dt));
        *self.live = state;
        moved
    }

    /// Call it after physics: rides its platform and gives way to what moved into it.
    /// Returns the degrees of yaw that the platform turned it by.
    pub fn after_physics(&mut self, tick: &mut Tick) -> f32 {
        if tick.is_seated() || self.live.stays_undisturbed(tick.solids(), tick.node) {
            return 0.0;
        }
        let mut state = self.read(tick);
        let start = state.pose;
        let (turn, effects) = self.follow_physics(&mut state, &self.surroundings(tick), tick.dt);
        if state.pose != start {
            tick.set_pose(state.pose);
        }
        effects.apply(tick);
        *self.live = state;
        turn
    }

    /// Runs a step before physics on the state as the node has it, and gives the scene the outcome.
    pub(in crate::motion) fn on_node(
        &self,
        tick: &mut Tick,
        step: impl FnOnce(&mut GroundState, &Surroundings) -> (Moved, Effects),
    ) -> (GroundState, Moved) {
        let is_newcomer = self.collider.is_some() && tick.mark_swept();
        if is_newcomer {
            let_rest(&mut tick.scene.graph, *self.collider);
        }
        let mut around = self.surroundings(tick);
        around.is_newcomer = is_newcomer;
        let mut state = self.read(tick);
        let start = state.pose;
        let (moved, effects) = step(&mut state, &around);
        // In its own frame a node always stands along Y.
        fit_collider(&mut tick.scene.graph, *self.collider, self.capsule(ZERO, Up::Y, state.lowered_by()));
        effects.apply(tick);
        if state.pose != start {
            tick.set_pose(state.pose);
        }
        if self.collider.is_some() {
            tick.set_bulk(self.bulk(&state));
        }
        (state, moved)
    }

    fn bulk(&self, state: &GroundState) -> Bulk {
        Bulk {
            kilograms: *self.mass,
            velocity: state.velocity(),
            up: state.up().vector(),
            gravity_scale: *self.gravity_scale,
            rides: state.load.body,
        }
    }

    fn read(&self, tick: &Tick) -> GroundState {
        let mut state = *self.live;
        state.pose = tick.pose();
        state
    }

    fn surroundings<'a>(&self, tick: &'a Tick) -> Surroundings<'a> {
        Surroundings::of(tick).with_groups_of(*self.collider)
    }
}
