//! Ways to move, for any pawn to embed.
//!
//! Each is a struct of settings with a pure step, `advance(&self, &mut state, input, &surroundings, dt)`. The state
//! is plain data, so a copy of it replays to the same bits. What the step does to others comes back as [`Effects`].
//! Each also keeps a state of its own for a script, and its `step` reads the node, advances that and writes back.

mod character;
mod effects;
pub mod flight;
mod floating;
mod ground;
pub mod modes;
mod released;
mod rigid;
mod surroundings;
mod swept;
mod up;
mod vehicle;
mod walker;

pub use character::{CharacterInput, CharacterMovement, CharacterState, Stride};
pub use effects::{Bump, Effects, Push};
pub use floating::{FloatingInput, FloatingMovement, FloatingState};
pub use ground::{GroundInput, GroundMovement, GroundState, Moved, Tipping};
pub use released::*;
pub use rigid::{damp_evenly, BodyMotion, Mass, OwnMass, Righting, Stillness};
pub use surroundings::Surroundings;
pub use swept::{escape, fit_collider, slide, Slid, MOST_SPEED};
pub use up::Up;
pub use vehicle::{
    Drive, Drivetrain, DrivetrainInput, DrivetrainState, Pedals, Traction, Wheel, Wheels, WheelsInput, WheelsState,
};
pub use walker::{Ledge, Support, Walked, Walker};
