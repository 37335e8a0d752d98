//! The arc from a pad to its target.

use pawnkit::{
    collide::{Contact, Solids},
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
/// A throw is followed for so many seconds after it is back at the height of the pad.
const LONGEST_FALL: f32 = 1.0;
/// The cosine of the steepest ground that it lands on.
const LEAST_FLATNESS: f32 = 0.7;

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
        let (place, contact) = self.stop(arc)?;
        ((place - to).norm() > ARRIVED).then_some(contact.body)
    }

    /// Where a throw at this velocity comes down on ground, if it meets nothing else first.
    pub fn landing(&self, velocity: Vec3) -> Option<Vec3> {
        let back_down = -2.0 * velocity.dot(&self.gravity) / self.gravity.norm_squared();
        let (place, contact) = self.stop(Arc { velocity, seconds: back_down.max(0.0) + LONGEST_FALL })?;
        (contact.normal.dot(&direction(-self.gravity)) > LEAST_FLATNESS).then_some(place)
    }

    fn stop(&self, arc: Arc) -> Option<(Vec3, Contact)> {
        let shape = self.shape.moved(direction(self.gravity) * -CLEARANCE - self.from);
        self.path(arc).zip(self.path(arc).skip(1)).find_map(|(start, end)| {
            let hit = self.solids.sweep_fixed(shape.moved(start), end - start, self.filter)?;
            Some((start.lerp(&end, hit.share), hit.contact))
        })
    }
}
