//! Pawns that find their way.

mod baking;
mod changes;
mod crowds;
mod guards;
mod links;
mod mazes;
mod orders;
mod setup;
mod state;
mod trips;
mod vehicles;
mod walkers;

use crate::support::*;
use pawnkit::{
    ai::{Autopilot, Status},
    navigation::{Ending, Gauge, Path, Request},
};

const SPEED: f32 = 4.0;
const REACH: f32 = 0.5;

/// A level of boxes or of triangle meshes. The player watches from far above.
struct Site {
    rig: Rig,
    is_mesh: bool,
}

impl Site {
    fn new(mut rig: Rig, is_mesh: bool) -> Self {
        rig.spawn("fixed_camera", [0.0, 500.0, 0.0]);
        Self { rig, is_mesh }
    }

    fn add(&mut self, block: Block) -> Handle<Node> {
        self.rig.add(block.as_mesh(self.is_mesh))
    }

    /// A box from one corner to the other.
    fn solid(&mut self, from: [f32; 3], to: [f32; 3]) -> Handle<Node> {
        let [from, to] = [from, to].map(Vec3::from);
        self.add(Block::new((from + to) / 2.0, (to - from).abs()))
    }

    /// A wall 3 m high and 0.2 m thick, between two points of the floor.
    fn wall(&mut self, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2]) -> Handle<Node> {
        let along = Vec3::new(x1 - x0, 0.0, z1 - z0);
        let centre = [(x0 + x1) / 2.0, 1.5, (z0 + z1) / 2.0];
        self.add(Block::new(centre, [0.2, 3.0, along.norm()]).turned(Angles::facing(along)))
    }

    /// A pawn with an autopilot on it, whose one waypoint is `goal`.
    fn send(&mut self, prefab: &str, from: impl Into<Pose>, goal: impl Into<Vec3>) -> Handle<Node> {
        let pawn = self.rig.spawn(prefab, from);
        let mut autopilot = Autopilot::default();
        *autopilot.waypoints = vec![add_pivot(&mut self.rig, "goal", goal.into())];
        *autopilot.looped = false;
        *autopilot.cruise_speed = if prefab == "third_person" { SPEED } else { 8.0 };
        *autopilot.reach_radius = if prefab == "third_person" { REACH } else { 1.5 };
        self.rig.graph_mut()[pawn].add_script(autopilot);
        pawn
    }

    fn walker(&mut self, from: impl Into<Pose>, goal: impl Into<Vec3>) -> Handle<Node> {
        self.send("third_person", from, goal)
    }

    fn status(&self, pawn: Handle<Node>) -> Status {
        self.rig.script::<Autopilot>(pawn).status()
    }

    /// Plays until it arrives, and gives where it was in each tick.
    #[track_caller]
    fn trail(&mut self, pawn: Handle<Node>, seconds: f32) -> Vec<Vec3> {
        let mut trail = vec![self.rig.start().position(pawn)];
        let taken = self.rig.run_until(seconds, |rig| {
            trail.push(rig.position(pawn));
            rig.script::<Autopilot>(pawn).status() == Status::Arrived
        });
        let autopilot = self.rig.script::<Autopilot>(pawn);
        let samples: Vec<_> = trail.iter().step_by(trail.len() / 20 + 1).collect();
        assert!(
            taken.is_some(),
            "it is {:?} at {:?}\non {:?}\nby {samples:.1?}",
            autopilot.status(),
            trail.last(),
            autopilot.path()
        );
        let goal = self.rig.position(autopilot.waypoints[0]);
        assert_in!((self.rig.position(pawn) - goal).norm(), 0.0..*autopilot.reach_radius + 0.3);
        assert_eq!(self.rig.notices(), [""; 0]);
        trail
    }

    fn path(&mut self, gauge: Gauge, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Path {
        let request = Request::new(gauge, from.into(), to.into());
        self.rig.start().with_tick(|tick| tick.ask_for_path(request));
        loop {
            let (path, awaits) = self.rig.tick().with_tick(|tick| (tick.take_path(), tick.awaits_path()));
            if !awaits {
                return path.unwrap();
            }
        }
    }

    fn count(&self, kind: EventKind) -> usize {
        self.rig.events(kind).len()
    }
}

fn with_floor(mut site: Site) -> Site {
    site.add(Block::floor(400.0));
    site
}

/// With nothing in them, at each tick rate.
fn voids() -> impl Iterator<Item = Site> {
    boxes_and_meshes().map(|(rig, is_mesh)| Site::new(rig, is_mesh))
}

fn sites() -> impl Iterator<Item = Site> {
    voids().map(with_floor)
}

/// At 60 ticks a second.
fn site(is_mesh: bool) -> Site {
    with_floor(Site::new(rig_at(60.0), is_mesh))
}

fn length(trail: &[Vec3]) -> f32 {
    trail.windows(2).map(|pair| horizontal(pair[1] - pair[0]).norm()).sum()
}
