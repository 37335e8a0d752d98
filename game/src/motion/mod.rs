//! Ways to move, for any pawn to embed. Each is its settings, and a step from state to state.

mod character;
mod drivetrain;
mod floating;
mod ground;
mod mass;
mod slide;
mod tyres;
mod walker;
mod wheels;
mod wind;

pub use character::{CharacterMovement, Stride};
pub use drivetrain::{Drive, Drivetrain};
pub use floating::FloatingMovement;
pub use ground::{GroundMovement, Moved};
pub use wheels::{Wheel, Wheels};
pub use wind::Wind;

pub(crate) use mass::{Mass, OwnMass};
pub(crate) use slide::escape;
pub(crate) use wheels::Pedals;
