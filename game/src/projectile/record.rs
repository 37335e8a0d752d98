use super::{shot::News, world::World, Flight, Shot};
use crate::{
    collide::{Contact, Filter, Solids},
    environment::Air,
    math::{between, is_finite, Vec3, ZERO},
    script::Gizmos,
};
use serde::{Deserialize, Serialize};

/// The longest flight that is worked out, in seconds.
const LONGEST: f32 = 3600.0;

/// The longest flight that is drawn, in seconds.
pub(super) const SHOWN: f32 = 4.0;

/// All that there is to say of a shot, small enough to save or send.
/// In a still world and without homing, the record and the elapsed time fix where it is.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct ShotRecord {
    /// The launch point.
    pub position: Vec3,
    /// The velocity at launch.
    pub velocity: Vec3,
    /// The settings.
    #[serde(default)]
    pub flight: Flight,
}

/// Where a shot will go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Path {
    /// Its centre at the launch, after each step of `max_step`, and at each hit.
    pub points: Vec<Vec3>,
    /// What it hits, in order.
    pub hits: Vec<Contact>,
    /// How it is at the end.
    pub end: Shot,
}

impl ShotRecord {
    /// The path over the first `seconds`, with bounces, in still air.
    pub fn predict(&self, solids: &Solids, gravity: Vec3, filter: Filter, seconds: f32) -> Path {
        let mut path = Path::default();
        self.predict_into(&mut path, &World::still(solids, gravity, &Air::default(), filter), seconds);
        path
    }

    /// Draws the path in the editor, for `lifetime` or a few seconds.
    pub(super) fn draw(&self, gizmos: &mut Gizmos, filter: Filter, lifetime: f32) {
        let seconds = if lifetime > 0.0 { lifetime.min(SHOWN) } else { SHOWN };
        let path = self.predict(gizmos.solids(), *gizmos.graph.physics.gravity, filter, seconds);
        gizmos.path(path.points);
    }

    pub(super) fn predict_into(&self, path: &mut Path, world: &World, seconds: f32) {
        let flight = Flight { max_iterations: 64, ..self.flight }.sane();
        path.points.clear();
        path.hits.clear();
        path.end = Shot::launched(&flight, if is_finite(self.position) { self.position } else { ZERO }, self.velocity);
        path.points.push(path.end.position());
        let seconds = between(seconds, 0.0, LONGEST);
        let steps = (seconds / flight.max_step).ceil();
        for _ in 0..steps as u32 {
            path.end.fly(
                &flight,
                world,
                seconds / steps,
                |_, _| ZERO,
                |news| {
                    if let News::Struck(strike) = news {
                        path.points.push(strike.position);
                        path.hits.push(strike.contact);
                    }
                },
            );
            path.points.push(path.end.position());
            if path.end.is_stopped() {
                break;
            }
        }
    }
}
