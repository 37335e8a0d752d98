//! The stock pawns, one to a file. Each uses only public items, so it can be copied into a game and changed.

mod car;
mod character;
mod cruiser;
mod drone;
mod fixed_camera;
mod floater;
mod orbit;
mod travel;

pub use car::Car;
pub use character::Character;
pub use cruiser::Cruiser;
pub use drone::Drone;
pub use fixed_camera::FixedCamera;
pub use floater::Floater;
pub use orbit::Orbit;
pub use travel::Travel;
