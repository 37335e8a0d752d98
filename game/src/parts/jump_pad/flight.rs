//! The arc from a pad to its target.

use pawnkit::{
    collide::Solids,
    environment::Gravity,
    motion::{flight::arc_at, GroundMovement, GroundState, Up},
    nodes,
    parts::GravityZone,
    prelude::*,
};

const CHORDS: u32 = 24;
/// A flight that is stopped this near to its target, in m, has arrived.
const ARRIVED: f32 = 0.3;
/// A flight is felt for this far above the pawn's feet, in m.
const CLEARANCE: f32 = 0.02;

/// A pawn that is to be thrown at the target.
pub struct Flier<'a> {
    pub solids: &'a Solids,
    pub filter: Filter,
    pub from: Vec3,
    pub shape: Capsule,
    pub gravity: Vec3,
}

/// A throw that comes down at the target.
#[derive(Clone, Copy)]
pub struct Arc {
    pub velocity: Vec3,
    pub seconds: f32,
}

impl<'a> Flier<'a> {
    /// The stock character, on the pad of this node, under the gravity that play will have there.
    pub fn stock(graph: &Graph, solids: &'a Solids, node: Handle<Node>) -> Self {
        let from = nodes::pose(graph, node).position;
        let mut zones = Gravity::default();
        for (zone, found) in
            graph.pair_iter().filter_map(|(zone, it)| Some((zone, it.try_get_script::<GravityZone>()?)))
        {
            zones.add(found.pull(zone, nodes::pose(graph, zone)));
        }
        let gravity = zones.at(from, *graph.physics.gravity);
        let state = GroundState::new(from.into(), Up::along(-gravity).unwrap_or_default());
        Self {
            solids,
            filter: Filter::ignoring(node),
            from,
            shape: GroundMovement::default().shape_of(&state),
            gravity,
        }
    }

    pub fn arc(&self, to: Vec3, arc_height: f32) -> Option<Arc> {
        let up = Up::along(-self.gravity)?;
        let gravity = self.gravity.norm();
        let climb = up.height(to - self.from);
        let apex = climb.max(0.0) + arc_height;
        let rising = (2.0 * gravity * apex).sqrt();
        let seconds = rising / gravity + (2.0 * (apex - climb) / gravity).sqrt();
        Some(Arc { velocity: up.with_height((to - self.from) / seconds, rising), seconds })
    }

    pub fn path(&self, arc: Arc) -> impl Iterator<Item = Vec3> + Clone + '_ {
        (0..=CHORDS).map(move |chord| {
            arc_at(self.from, arc.velocity, self.gravity, arc.seconds * chord as f32 / CHORDS as f32).0
        })
    }

    /// The body that stops it short of `to`.
    pub fn obstacle(&self, arc: Arc, to: Vec3) -> Option<Handle<Node>> {
        let shape = self.shape.moved(direction(self.gravity) * -CLEARANCE - self.from);
        let (place, body) = self.path(arc).zip(self.path(arc).skip(1)).find_map(|(start, end)| {
            let hit = self.solids.sweep_fixed(shape.moved(start), end - start, self.filter)?;
            Some((start.lerp(&end, hit.share), hit.contact.body))
        })?;
        ((place - to).norm() > ARRIVED).then_some(body)
    }
}
