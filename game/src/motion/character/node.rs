//! For a script: the state that it keeps for its node, and the steps wrapped to read and write that node.

use super::{own_modes::Borrowed, CharacterInput, CharacterMovement, CharacterState, Stride};
use crate::{
    engine::*,
    math::{Quat, Vec3, ZERO},
    motion::{modes::Mode, Moved, Tipping},
    script::{EventKind, Jumped, Landed, ModeChanged, Subject, Tick},
};

impl CharacterMovement {
    /// A copy of the state that it keeps for its node.
    pub fn state(&self) -> CharacterState {
        CharacterState { ground: *self.ground.state(), legs: *self.live }
    }

    /// Replaces that state. Each step takes the pose from the node, so to move it move that.
    pub fn set_state(&mut self, state: CharacterState) {
        *self.ground.state_mut() = state.ground;
        *self.live = state.legs;
    }

    /// See [`CharacterState::mode`].
    pub fn mode(&self) -> &str {
        &self.live.mode
    }

    /// How far below its full height it is, in m.
    pub fn lowered_by(&self) -> f32 {
        self.ground.state().lowered_by()
    }

    /// See [`CharacterState::velocity`].
    pub fn velocity(&self) -> Vec3 {
        self.ground.velocity()
    }

    /// See [`CharacterState::set_velocity`].
    pub fn set_velocity(&mut self, velocity: Vec3) {
        let mut state = self.state();
        state.set_velocity(velocity);
        self.set_state(state);
    }

    /// Forgets its motion. Call it after a teleport.
    pub fn stop(&mut self) {
        let mut state = self.state();
        state.stop();
        self.set_state(state);
    }

    /// See [`GroundMovement::stand_against_gravity`](crate::motion::GroundMovement::stand_against_gravity).
    pub fn stand_against_gravity(&mut self, tick: &mut Tick) -> Option<Tipping> {
        let tipping = self.ground.stand_against_gravity(tick)?;
        self.live.velocity = tipping.turn * self.live.velocity;
        Some(tipping)
    }

    /// Moves the node for one tick, and turns it to `rotation`.
    pub fn step(&mut self, tick: &mut Tick, stride: Stride, rotation: Quat) -> Moved {
        self.step_with(tick, CharacterInput::new(stride, rotation))
    }

    /// The same with the whole input, which `jump_cut`, swimming and a game's own modes read.
    pub fn step_with(&mut self, tick: &mut Tick, input: CharacterInput) -> Moved {
        if tick.is_seated() {
            self.sit(tick);
            return Moved::default();
        }
        if self.mode() == CharacterState::SEATED {
            self.stop();
        }
        if let Some(shove) = tick.take_shove() {
            let mut state = self.state();
            shove.launch.into_iter().for_each(|velocity| state.launch(velocity));
            state.push(shove.impulse / *self.ground.mass);
            self.set_state(state);
        }
        let falling = -self.ground.vertical_speed();
        let moved = if self.own_modes.is_empty() {
            self.step_on_node(tick, input, &mut [])
        } else {
            let mut borrowed = Borrowed::take(&mut tick.scene.graph, &self.own_modes);
            let moved = self.step_on_node(tick, input, &mut borrowed.modes());
            borrowed.put_back(&mut tick.scene.graph);
            moved
        };
        if moved.has_jumped {
            tick.send(Jumped { pawn: tick.node, is_air_jump: self.live.air_jumps_made > 0 });
            record(tick, EventKind::Jump);
        }
        self.tell_of_mode(tick, falling);
        moved
    }

    /// See [`GroundMovement::after_physics`](crate::motion::GroundMovement::after_physics).
    pub fn after_physics(&mut self, tick: &mut Tick) -> f32 {
        self.ground.after_physics(tick)
    }

    fn sit(&mut self, tick: &mut Tick) {
        let mut state = CharacterState::new(tick.pose(), self.ground.state().up());
        state.set_mode(CharacterState::SEATED);
        self.set_state(state);
        self.tell_of_mode(tick, 0.0);
    }

    fn step_on_node(&mut self, tick: &mut Tick, input: CharacterInput, own_modes: &mut [&mut dyn Mode]) -> Moved {
        let dt = tick.dt;
        let mut legs = *self.live;
        let (ground, moved) = self.ground.on_node(tick, |ground, around| {
            let mut state = CharacterState { ground: *ground, legs };
            let outcome = self.advance_with(&mut state, input, around, dt, own_modes);
            *ground = state.ground;
            legs = state.legs;
            outcome
        });
        self.set_state(CharacterState { ground, legs });
        moved
    }

    /// `falling` is its downward speed before this tick.
    fn tell_of_mode(&mut self, tick: &mut Tick, falling: f32) {
        let mode = self.live.mode;
        let Some(previous) = self.told_mode.replace(mode).filter(|&previous| previous != mode) else { return };
        let pawn = tick.node;
        tick.send(ModeChanged { pawn, mode, previous });
        let has_landed = previous == CharacterState::AIR && mode == CharacterState::WALK;
        if let Some(ground) = self.ground.state().support().filter(|_| has_landed) {
            tick.send(Landed { pawn, ground: ground.body, speed: falling.max(0.0) });
            record(tick, EventKind::Land);
        }
    }
}

fn record(tick: &mut Tick, kind: EventKind) {
    tick.record(kind, Subject::Node(tick.node), Handle::NONE, tick.pose().position, ZERO);
}
