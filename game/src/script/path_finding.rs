//! Asking for paths.

use super::{Check, Gizmos, Tick};
use crate::{
    math::Vec3,
    navigation::{Gauge, Path, Request, Scout},
};

/// Searches share a part of each tick, so an answer takes at least one. Each node has one search at a time.
impl Tick<'_> {
    /// Begins a search for this node, in place of any that is under way.
    ///
    /// ```
    /// use pawnkit::{navigation::{Ending, Gauge, Request}, prelude::*, Block, Rig};
    ///
    /// let mut rig = Rig::at(60.0);
    /// rig.add(Block::floor(100.0));
    /// rig.add(Block::new([0.0, 1.0, 5.0], [8.0, 2.0, 0.2]));
    /// let request = Request::new(Gauge::default(), ZERO, FORWARD * 10.0);
    ///
    /// rig.start().with_tick(|tick| tick.ask_for_path(request));
    /// let path = rig.run(1.0).with_tick(|tick| tick.take_path()).unwrap();
    /// assert!(path.ending == Ending::Goal && path.points().any(|corner| corner.x.abs() > 4.0));
    /// ```
    pub fn ask_for_path(&mut self, request: Request) {
        self.shared.planner.ask(self.node, request);
    }

    /// The answer, once. A slow search gives the best that it has after 1.5 s, and goes on.
    /// Call it in every tick: a search that is not asked after for 2 s is dropped.
    pub fn take_path(&mut self) -> Option<Path> {
        self.shared.planner.take(self.node)
    }

    /// Whether an answer is still to come. A hot reload loses the search, so ask again then.
    pub fn awaits_path(&self) -> bool {
        self.shared.planner.is_asked_by(self.node)
    }

    /// A number that changes when a path may no longer hold: something was added, came to rest or moved off.
    /// The level is watched for that only while some script calls this.
    pub fn ways_version(&mut self) -> u32 {
        self.shared.planner.heed()
    }

    /// Shows what has been baked of a gauge's mesh within `range` m of a point. Call it in `present`.
    pub fn show_mesh(&mut self, gauge: Gauge, centre: Vec3, range: f32) {
        let lines = self.shared.planner.lines(gauge, centre, range);
        self.show_lines(lines);
    }
}

impl Check<'_> {
    /// For `--check` and in the editor. As play starts there is none, as baking would hold that up.
    pub fn scout(&self) -> Option<&Scout> {
        self.aids.scout()
    }
}

impl<'a> Gizmos<'a> {
    /// The first call after the level's shape has changed is slow.
    pub fn scout(&self) -> Option<&'a Scout> {
        self.aids.scout()
    }
}
