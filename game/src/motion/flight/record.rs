//! A shot as its launch alone, and the path that follows from that.

use super::{Airspace, Flight, Shot, ShotEvent};
use crate::{
    collide::{Contact, Filter, Solids},
    math::{between, Vec3, ZERO},
};
use serde::{Deserialize, Serialize};

/// The longest flight that is worked out, in seconds.
const LONGEST: f32 = 3600.0;
/// A step of a prediction may be as long as several ticks, so it has room for more bounces.
const ITERATIONS: u32 = 64;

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
        self.predict_into(&mut path, &Airspace::still(solids, gravity, filter), seconds);
        path
    }

    /// The same through any airspace, into a path whose memory is used again.
    pub fn predict_into(&self, path: &mut Path, airspace: &Airspace, seconds: f32) {
        let flight = Flight { max_iterations: ITERATIONS, ..self.flight }.sane();
        path.points.clear();
        path.hits.clear();
        path.end = Shot::launched(&flight, self.position, self.velocity);
        path.points.push(path.end.position());
        let seconds = between(seconds, 0.0, LONGEST);
        let steps = (seconds / flight.max_step).ceil();
        for _ in 0..steps as u32 {
            let note_hit = |event: ShotEvent| {
                if let ShotEvent::Struck(strike) = event {
                    path.points.push(strike.position);
                    path.hits.push(strike.contact);
                }
            };
            path.end.fly(&flight, airspace, seconds / steps, |_, _| ZERO, note_hit);
            path.points.push(path.end.position());
            if path.end.is_stopped() {
                break;
            }
        }
    }
}
