//! For a pawn that physics moves: what its rigid body weighs, and how that moves.

mod body_motion;
mod damping;
mod mass;
mod own_mass;
mod righting;
mod stillness;

pub use body_motion::BodyMotion;
pub use damping::damp_evenly;
pub use mass::Mass;
pub use own_mass::OwnMass;
pub use righting::Righting;
pub use stillness::Stillness;
