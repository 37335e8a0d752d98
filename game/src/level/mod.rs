//! Opening any level, giving it what it lacks, and checking how it is set up.

mod belonging;
mod bundles;
mod checks;
mod collision;
mod dropping;
mod furnish;
mod gltf;
mod inheritance;
mod limits;
mod loader;
mod notes;
mod open;
mod places;
mod player_start;
mod posing;
mod project;
mod scales;
mod scene;
#[cfg(feature = "ai")]
mod scouting;
mod spawning;
mod spots;

pub use belonging::Belonging;
pub use collision::StaticCollision;
pub use player_start::PlayerStart;
pub use project::Project;

pub(crate) use bundles::{build_each, copy_whole};
pub(crate) use checks::{aided_faults, check_scene};
pub(crate) use dropping::Dropper;
pub(crate) use furnish::{add_controller, add_light_if_dark, add_travel_pawn};
pub(crate) use inheritance::{inherit_all_script_fields, inherit_script_fields, take_prefab_fields};
pub(crate) use loader::MendingLoader;
pub(crate) use notes::left_out;
pub(crate) use open::{instantiate, missing_assets, open_level, open_prefab, prefabs_in, Level, Loaders};
pub(crate) use places::LevelPlaces;
#[cfg(feature = "ai")]
pub(crate) use scouting::{standing_of, LastScout, Scouting};
pub(crate) use spawning::prefab_named;
pub(crate) use spots::{beside_other_pawns, put_at_start, Room, Spots};
