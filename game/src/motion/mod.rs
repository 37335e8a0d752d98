//! Ways to move, for any pawn to embed. Each is its settings, and a step from state to state.

mod character;
mod damping;
mod drivetrain;
pub mod flight;
mod floating;
mod giving_way;
mod ground;
mod mass;
mod overlaps;
mod released;
mod slide;
mod tyres;
mod walker;
mod wheels;

pub use character::{CharacterMovement, Stride};
pub use drivetrain::{Drive, Drivetrain};
pub use floating::FloatingMovement;
pub use ground::{GroundMovement, Moved};
pub use mass::Mass;
pub use released::*;
pub use wheels::{Wheel, Wheels};

pub(crate) use damping::damp_evenly;
pub(crate) use mass::OwnMass;
pub(crate) use overlaps::escape;
pub(crate) use slide::slide;
pub(crate) use wheels::Pedals;
