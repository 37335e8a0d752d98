//! Rays, sweeps and overlaps.

use super::{
    advance::{Arrival, Margins},
    distance::{from_parry, Separation},
    solid::{Nature, Solid},
    span::world_bounds,
    tree::{self, Tree},
    Capsule, Filter, Solids,
};
use crate::{
    math::{is_finite, Pose, Vec3, ZERO},
    nodes,
};
use fyrox::{
    core::{arrayvec::ArrayVec, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// A surface that a capsule touches or is near.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The collider node.
    pub collider: Handle<Node>,
    /// Its rigid body.
    pub body: Handle<Node>,
    /// The nearest point of the surface.
    pub point: Vec3,
    /// Out of the surface, towards the capsule.
    pub normal: Vec3,
    /// From the capsule's skin to the surface. Negative is an overlap.
    pub gap: f32,
    /// Whether it is anything but a static body that has never moved.
    pub can_move: bool,
    pub(crate) is_on_face: bool,
    pub(crate) nature: Nature,
}

/// The first thing in the way of a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The share of the motion that is free, from 0 to 1.
    pub share: f32,
    /// What it runs into.
    pub contact: Contact,
}

impl Solid {
    fn sweep(&self, capsule: &Capsule, motion: Vec3, margins: Margins, limit: f32) -> Option<Arrival> {
        let local_motion = self.pose.rotation.inverse_transform_vector(&motion);
        self.geometry.sweep(&capsule.within(&self.pose), local_motion, margins, limit)
    }

    /// `pose` is the solid's at that moment.
    pub(super) fn stop(&self, pose: &Pose, arrival: Arrival, margins: Margins) -> Sweep {
        let contact = self.contact(pose, arrival.at, margins);
        Sweep {
            share: arrival.share,
            contact: Contact { gap: if arrival.share > 0.0 { 0.0 } else { contact.gap }, ..contact },
        }
    }

    pub(super) fn contact(&self, pose: &Pose, found: Separation, margins: Margins) -> Contact {
        Contact {
            collider: self.collider,
            body: self.body(),
            point: pose.point(found.point),
            normal: pose.rotation * found.normal,
            gap: found.distance - margins.radius,
            can_move: self.is_moving(),
            is_on_face: found.is_on_face,
            nature: self.nature,
        }
    }
}

impl Solids {
    /// The first surface on the line from `from` to `from + motion`.
    pub fn ray(&self, from: Vec3, motion: Vec3, filter: Filter) -> Option<Sweep> {
        self.sweep(Capsule::ball(from, 0.0), motion, filter)
    }

    /// Balls that go side by side. Where one collider is all that is near them, it is looked up only once.
    pub(crate) fn sweep_balls<'a>(
        &'a self,
        starts: &'a [Vec3],
        radius: f32,
        motion: Vec3,
        filter: Filter,
    ) -> impl Iterator<Item = Option<Sweep>> + 'a {
        let [low, high] = [Vec3::inf, Vec3::sup]
            .map(|pick| starts.iter().copied().reduce(|all, one| pick(&all, &one)).unwrap_or_default());
        let span = Capsule { start: low + motion.inf(&ZERO), end: high + motion.sup(&ZERO), radius };
        let bounds = tree::bounds(&span, Margins::new(&span, span.end - span.start).radius);
        let mut near: ArrayVec<&Solid, 1> = ArrayVec::new();
        let is_crowded = [&self.fixed, &self.moving].into_iter().any(|tree| {
            let mut met = tree.bvh.intersect_aabb(&bounds).filter_map(|slot| self.met(slot, &filter));
            met.any(|solid| near.try_push(solid).is_err())
        });
        starts.iter().map(move |&start| {
            let ball = Capsule::ball(start, radius);
            if is_crowded {
                return self.sweep(ball, motion, filter);
            }
            let solid = near.first()?;
            let margins = Margins::new(&ball, motion);
            Some(solid.stop(&solid.pose, solid.sweep(&ball, motion, margins, 1.0)?, margins))
        })
    }

    /// The first surface that `capsule` runs into on its way along `motion`.
    /// One that it already touches or overlaps stops it only from going deeper.
    pub fn sweep(&self, capsule: Capsule, motion: Vec3, filter: Filter) -> Option<Sweep> {
        self.sweep_among(&[&self.fixed, &self.moving], capsule, motion, filter)
    }

    /// Calls `found` with every surface within `reach` of the capsule's skin, overlaps included.
    pub fn contacts(&self, capsule: Capsule, reach: f32, filter: Filter, mut found: impl FnMut(Contact)) {
        let margins = Margins::new(&capsule, ZERO);
        let bounds = tree::bounds(&capsule, margins.radius + reach.max(0.0));
        for tree in [&self.fixed, &self.moving] {
            for solid in tree.bvh.intersect_aabb(&bounds).filter_map(|slot| self.met(slot, &filter)) {
                let report = |separation: Separation| found(solid.contact(&solid.pose, separation, margins));
                solid.geometry.near(&capsule.within(&solid.pose), margins.radius + reach, report);
            }
        }
    }

    /// The deepest overlap, if the capsule is more than `tolerance` inside anything.
    pub fn overlap(&self, capsule: Capsule, tolerance: f32, filter: Filter) -> Option<Contact> {
        let mut deepest: Option<Contact> = None;
        self.contacts(capsule, -tolerance, filter, |contact| {
            if deepest.is_none_or(|deepest| contact.gap < deepest.gap) {
                deepest = Some(contact);
            }
        });
        deepest
    }

    /// Whether anything that can move, other than the body `own`, may be touching the capsule.
    pub(crate) fn is_near_movers(&self, capsule: Capsule, own: Handle<Node>) -> bool {
        let bounds = tree::bounds(&capsule, capsule.radius);
        let filter = Filter::ignoring(own);
        let mut near = self.moving.bvh.intersect_aabb(&bounds);
        near.any(|slot| self.met(slot, &filter).is_some())
    }

    /// The share of `motion` over which the capsule touches nothing that stands still, not even in leaving it.
    pub(crate) fn clear_share(&self, capsule: Capsule, motion: Vec3) -> f32 {
        let margins = Margins { is_strict: true, ..Margins::new(&capsule, motion) };
        let against =
            |slot: u32, limit: f32| self.met(slot, &Filter::default())?.sweep(&capsule, motion, margins, limit);
        let first = tree::first_along(&self.fixed.bvh, &tree::bounds(&capsule, margins.radius), motion, 1.0, against);
        first.map_or(1.0, |(_, arrival)| arrival.share)
    }

    /// The body, centre and bounding radius of each solid collider that can move.
    pub fn moving_bodies(&self, filter: Filter) -> impl Iterator<Item = (Handle<Node>, Vec3, f32)> + '_ {
        self.moving.bvh.leaves(|_| true).filter_map(move |slot| self.met(slot, &filter)).map(|solid| {
            let bounds = solid.geometry.bounds();
            (solid.lineage[0], solid.pose.point(from_parry(bounds.center())), bounds.half_extents().length())
        })
    }

    /// The body of each solid collider that can move and may be within `reach` m of `point`, with the capsule that
    /// it is, or else the ball round it.
    pub fn moving_near(
        &self,
        point: Vec3,
        reach: f32,
        filter: Filter,
    ) -> impl Iterator<Item = (Handle<Node>, Capsule)> + '_ {
        let near = self.moving.within(tree::bounds(&Capsule::ball(point, 0.0), reach));
        let met = near.filter_map(move |slot| self.met(slot, &filter));
        met.map(|solid| (solid.body(), solid.capsule().unwrap_or_else(|| solid.bounding_ball())))
    }

    /// The middle and the size of the box round the solid colliders under `node`, in that node's frame.
    pub fn box_under(&self, graph: &Graph, node: Handle<Node>) -> Option<(Vec3, Vec3)> {
        let frame = nodes::pose(graph, node).inverse();
        let under = nodes::in_tree_order(graph, node).filter_map(|collider| self.solid(collider));
        let boxes = under.filter(|solid| !solid.is_sensor).map(|solid| {
            let pose = nodes::pose(graph, solid.body()) * nodes::local_pose(&graph[solid.collider]);
            world_bounds(&solid.bounds(), &(frame * pose))
        });
        let all = boxes.reduce(|all, one| all.merged(&one))?;
        Some((from_parry(all.center()), from_parry(all.extents())))
    }

    /// The box around everything that stands still.
    pub(crate) fn fixed_bounds(&self) -> Option<AxisAlignedBoundingBox> {
        let bounds = (!self.fixed.bvh.is_empty()).then(|| self.fixed.bvh.root_aabb())?;
        Some(AxisAlignedBoundingBox::from_min_max(from_parry(bounds.mins), from_parry(bounds.maxs)))
    }

    /// A sweep that leaves out what stands still, for a caller who knows that way is clear.
    #[inline]
    pub(crate) fn sweep_moving(&self, capsule: Capsule, motion: Vec3, filter: Filter) -> Option<Sweep> {
        if self.moving.bvh.is_empty() {
            return None;
        }
        self.sweep_among(&[&self.moving], capsule, motion, filter)
    }

    /// A sweep that leaves out what can move.
    pub fn sweep_fixed(&self, capsule: Capsule, motion: Vec3, filter: Filter) -> Option<Sweep> {
        self.sweep_among(&[&self.fixed], capsule, motion, filter)
    }

    /// The solids whose boxes, which hold their motion too, reach into `bounds`.
    pub(crate) fn near(&self, bounds: Aabb, filter: Filter) -> impl Iterator<Item = &Solid> {
        let slots = [&self.fixed, &self.moving].into_iter().flat_map(move |tree| tree.within(bounds));
        slots.filter_map(move |slot| self.met(slot, &filter))
    }

    pub(super) fn met(&self, slot: u32, filter: &Filter) -> Option<&Solid> {
        self.solids[slot as usize].as_ref().filter(|solid| filter.meets(solid))
    }

    fn sweep_among(&self, trees: &[&Tree], capsule: Capsule, motion: Vec3, filter: Filter) -> Option<Sweep> {
        if trees.iter().all(|tree| tree.bvh.is_empty()) || motion == ZERO || !is_finite(motion + capsule.start) {
            return None;
        }
        let margins = Margins::new(&capsule, motion);
        let bounds = tree::bounds(&capsule, margins.radius);
        let against = |slot: u32, limit: f32| self.met(slot, &filter)?.sweep(&capsule, motion, margins, limit);
        let mut first: Option<(u32, Arrival)> = None;
        for tree in trees {
            let limit = first.map_or(1.0, |(_, arrival)| arrival.order);
            first = tree::first_along(&tree.bvh, &bounds, motion, limit, against).or(first);
        }
        let (slot, arrival) = first?;
        let solid = self.solids[slot as usize].as_ref()?;
        Some(solid.stop(&solid.pose, arrival, margins))
    }
}
