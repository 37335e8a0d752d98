//! The stock pawns, one to a file or folder. Each uses only public items, so it can be copied into a game and changed.

mod boat;
mod car;
mod character;
mod cruiser;
mod drone;
mod fixed_camera;
mod floater;
mod orbit;
mod plane;
mod quadcopter;
mod shoulder;
mod side_scroller;
mod travel;
mod turret;

pub use boat::Boat;
pub use car::Car;
pub use character::Character;
pub use cruiser::Cruiser;
pub use drone::Drone;
pub use fixed_camera::FixedCamera;
pub use floater::Floater;
pub use orbit::Orbit;
pub use plane::Plane;
pub use quadcopter::{FlightMode, Quadcopter};
pub use shoulder::Shoulder;
pub use side_scroller::SideScroller;
pub use travel::Travel;
pub use turret::Turret;
