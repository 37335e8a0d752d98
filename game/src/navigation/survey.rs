//! What is in a level beside its static collision: its ways, and the bodies that could move but stand still.

use super::{Gauge, Locomotion};
use crate::{
    collide::{Nature, Solid, Solids},
    engine::*,
    environment::{Opener, Ways},
    math::Pose,
};
use fyrox::fxhash::{FxHashMap, FxHashSet};

/// Slower than this, in m/s, a body stands still.
const STILL: f32 = 0.05;
/// It is where it was baked until a point of it is so many m from there.
const SHIFT: f32 = 0.05;

/// What decides who goes round a body that stands still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    /// Endless for one that cannot be pushed.
    pub kilograms: f32,
    pub is_pawn: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Survey {
    pub ways: Ways,
    /// By collider, with the pose in which it came to rest.
    resting: FxHashMap<Handle<Node>, (Pose, Standing)>,
}

impl Survey {
    /// Becomes the one that follows `last`, in the room that it has.
    pub fn follow(&mut self, last: &Self, solids: &Solids, ways: Ways, standing: impl Fn(Handle<Node>) -> Standing) {
        let candidates = solids.movers().filter(|solid| solid.nature != Nature::Swept && !solid.is_sensor);
        let resting = candidates.filter_map(|solid| {
            let known = last.resting.get(&solid.collider).filter(|(pose, _)| is_at(solid, pose));
            let new = || (solid.speed_ahead() < STILL).then(|| (solid.pose(), standing(solid.body())));
            Some((solid.collider, known.copied().or_else(new)?))
        });
        self.resting.clear();
        self.resting.extend(resting);
        self.ways = ways;
    }

    /// The colliders of the bodies that stand still.
    pub fn resting(&self) -> Vec<Handle<Node>> {
        let mut all: Vec<Handle<Node>> = self.resting.keys().copied().collect();
        all.sort_by_key(|collider| collider.index());
        all
    }

    /// In a game that has just been loaded nothing has moved yet, so everything seems to stand still.
    pub fn keep_resting(&mut self, colliders: &[Handle<Node>]) {
        let kept: FxHashSet<Handle<Node>> = colliders.iter().copied().collect();
        self.resting.retain(|collider, _| kept.contains(collider));
    }

    /// The pose to bake a collider in, unless it is nothing to this gauge.
    pub fn pose_of(&self, solid: &Solid, gauge: &Gauge) -> Option<Pose> {
        if !solid.is_moving() {
            return Some(solid.pose());
        }
        let &(pose, standing) = self.resting.get(&solid.collider)?;
        let walks = gauge.locomotion == Locomotion::Walks;
        let opens = |&(body, opener): &(Handle<Node>, Opener)| {
            body == solid.body() && (opener == Opener::Approach || (walks && opener == Opener::Use))
        };
        // Vehicles share a mesh, in which a parked one would be walled in by itself.
        let is_in_the_way = standing.kilograms > gauge.pushes && (walks || !standing.is_pawn);
        (is_in_the_way && !self.ways.gates.iter().any(opens)).then_some(pose)
    }
}

fn is_at(solid: &Solid, pose: &Pose) -> bool {
    let now = solid.pose();
    let turned = (now.rotation * pose.rotation.inverse()).imag().norm() * 2.0;
    (now.position - pose.position).norm() + turned * solid.bounding_ball().radius < SHIFT
}
