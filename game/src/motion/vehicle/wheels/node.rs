//! For a script: the state that it keeps for its body, and the step wrapped to act on the scene.

use super::{Traction, Wheel, Wheels, WheelsInput, WheelsState};
use crate::{motion::Surroundings, script::Tick};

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
        *self.rolled = [0.0; 4];
    }

    /// Works out the tyres for one tick, and pushes back on what they stand on.
    /// The force and the torque are for the script to give to its body.
    pub fn step(&mut self, tick: &mut Tick, input: WheelsInput) -> Traction {
        let mut state = *self.live;
        let traction =
            self.advance(&mut state, input, &Surroundings::of(tick).with_gravity_at(input.body.centre()), tick.dt);
        *self.live = state;
        for push in traction.pushes.iter().flatten() {
            push.apply(&mut tick.scene.graph);
        }
        traction
    }
}
