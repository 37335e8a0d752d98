//! For a script: the state that it keeps for its body, and the step wrapped to act on the scene.

use super::{Traction, Wheel, Wheels, WheelsInput, WheelsState};
use crate::{
    motion::{BodyMotion, Surroundings},
    nodes,
    script::Tick,
};

/// Wheels that push harder than this, in m/s², are taking a blow.
const MOST_STEADY_PUSH: f32 = 40.0;

impl Wheels {
    /// The state that it keeps for its body.
    pub fn state(&self) -> &WheelsState {
        &self.live
    }

    /// The same, to change.
    pub fn state_mut(&mut self) -> &mut WheelsState {
        &mut self.live
    }

    /// Front left, front right, rear left and rear right.
    pub fn wheels(&self) -> &[Wheel; 4] {
        self.live.wheels()
    }

    /// From the rear axle to the front one, in m.
    pub fn wheelbase(&self) -> f32 {
        self.live.wheelbase()
    }

    /// Forgets the wheels' motion and loads. Call it after a teleport.
    pub fn stop(&mut self) {
        self.live.stop();
        self.rolled.clear();
    }

    /// Works out the tyres for one tick, and pushes back on what they stand on.
    /// The force and the torque are for the script to give to its body, with [`Traction::apply`].
    pub fn step(&mut self, tick: &mut Tick, input: WheelsInput) -> Traction {
        let mut state = std::mem::take(&mut *self.live);
        let traction =
            self.advance(&mut state, input, &Surroundings::of(tick).with_gravity_at(input.body.centre()), tick.dt);
        *self.live = state;
        for push in &traction.pushes {
            push.apply(&mut tick.scene.graph);
        }
        traction
    }
}

impl Traction {
    /// Gives the force and the torque to the script's body, which moves as `motion` says.
    pub fn apply(&self, tick: &mut Tick, motion: &BodyMotion) {
        let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) else { return };
        // The blow of a hard landing comes at once. As a force it would go on after the hull had been stopped too.
        let steady = (MOST_STEADY_PUSH * motion.mass.kilograms / self.force.norm()).min(1.0);
        if steady < 1.0 {
            body.apply_impulse(self.force * ((1.0 - steady) * tick.dt));
            body.apply_torque_impulse(self.torque * ((1.0 - steady) * tick.dt));
        }
        body.apply_force(self.force * steady);
        body.apply_torque(self.torque * steady);
        body.wake_up();
    }
}
