//! How a ball flies, bounces, slides and comes to rest.
//!
//! [`Flight`] is the settings, [`Shot`] the state, [`Airspace`] the surroundings and [`Shot::fly`] the step.
//! The stock projectiles, pooled or not, and every prediction fly by it. So can a game's own:
//!
//! ```
//! use pawnkit::{motion::flight::*, prelude::*, Block, Pawnkit, Rig};
//!
//! /// Drops until it lands.
//! #[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
//! #[type_uuid(id = "a3c81f52-6e0d-4b97-85d4-2f7b9c1e60a8")]
//! #[visit(optional)]
//! struct Hailstone {
//!     #[reflect(hidden)]
//!     shot: Live<Option<Shot>>,
//! }
//!
//! impl ScriptTrait for Hailstone {}
//!
//! impl Part for Hailstone {
//!     const PHASE: Phase = Phase::Projectiles;
//!
//!     fn tick(&mut self, tick: &mut Tick) {
//!         let flight = Flight::default();
//!         let shot = self.shot.get_or_insert_with(|| Shot::launched(&flight, tick.pose().position, ZERO));
//!         let airspace = Airspace::during(tick, Filter::ignoring(tick.node));
//!         shot.fly(&flight, &airspace, tick.dt, |_, _| ZERO, |event| println!("{event:?}"));
//!         tick.set_pose(shot.position().into());
//!     }
//! }
//!
//! let mut rig = Rig::with(Pawnkit::new().register::<Hailstone>(), 60.0);
//! rig.add(Block::floor(10.0));
//! let stone = rig.add(Block::new([0.0, 5.0, 0.0], [0.05; 3]));
//! rig.graph_mut()[stone].add_script(Hailstone::default());
//! assert!((rig.run(2.0).position(stone).y - Flight::default().radius).abs() < 0.001);
//! ```

mod aim;
mod airspace;
mod corridor;
mod events;
mod falling;
mod flying;
mod gravity_frame;
mod homing;
mod packing;
mod record;
mod resting;
mod settings;
mod shot;
mod sliding;
mod striking;
mod volley;

pub use aim::{arc_at, launch_angles, LaunchAngles};
pub use airspace::Airspace;
pub use events::{ShotEvent, Strike};
pub use gravity_frame::GravityFrame;
pub use homing::Homing;
pub use record::{Path, ShotRecord};
pub use settings::Flight;
pub use shot::Shot;
pub use volley::Volley;
