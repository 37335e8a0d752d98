//! Bounding-box trees, over colliders and over the triangles of one.

use super::{advance::Arrival, distance::to_parry, Capsule};
use crate::math::Vec3;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy, BvhLeafCost, BvhNode, BvhWorkspace},
};

/// Stands for none, as it can be divided by.
const NO_MOTION: f32 = 1e-20;

struct Best(Arrival);

impl BvhLeafCost for Best {
    fn cost(&self) -> f32 {
        self.0.order
    }
}

pub(super) fn bounds(capsule: &Capsule, reach: f32) -> Aabb {
    let start = to_parry(capsule.start);
    let end = to_parry(capsule.end);
    Aabb::new(start.min(end) - Vector::splat(reach), start.max(end) + Vector::splat(reach))
}

/// The earliest arrival, within `limit`, among the leaves that `moving` sweeps through.
pub(super) fn first_along(
    tree: &Bvh,
    moving: &Aabb,
    motion: Vec3,
    limit: f32,
    leaf: impl Fn(u32, f32) -> Option<Arrival>,
) -> Option<(u32, Arrival)> {
    let slowness = to_parry(motion.map(|part| 1.0 / if part.abs() < NO_MOTION { NO_MOTION } else { part }));
    let entry = |node: &BvhNode, _: f32| {
        let low = (node.mins() - moving.maxs) * slowness;
        let high = (node.maxs() - moving.mins) * slowness;
        let enters = low.min(high).max_element().max(0.0);
        let leaves = low.max(high).min_element();
        if enters <= leaves {
            enters
        } else {
            f32::MAX
        }
    };
    let found = tree.find_best(limit, entry, |index, best| leaf(index, best).map(Best));
    found.map(|(index, best)| (index, best.0))
}

/// A tree whose leaves come, go and move. It is built afresh when that has worn it.
#[derive(Clone, Default)]
pub(super) struct Tree {
    pub bvh: Bvh,
    /// A leaf's box is this much larger than its collider, so small moves change nothing.
    slack: f32,
    boxes: Vec<Option<Aabb>>,
    workspace: BvhWorkspace,
    wear: u32,
    has_new_or_lost_leaves: bool,
}

impl Tree {
    pub fn with_slack(slack: f32) -> Self {
        Self { slack, ..Self::default() }
    }

    pub fn put(&mut self, index: usize, bounds: Aabb) {
        if self.boxes.len() <= index {
            self.boxes.resize(index + 1, None);
        }
        let loose = bounds.loosened(self.slack);
        match self.boxes[index] {
            Some(old) if old.contains(&bounds) => return,
            Some(_) if !self.has_new_or_lost_leaves => self.bvh.insert(loose, index as u32),
            _ => self.has_new_or_lost_leaves = true,
        }
        self.boxes[index] = Some(loose);
        self.wear += 1;
    }

    pub fn within(&self, bounds: Aabb) -> impl Iterator<Item = u32> + '_ {
        self.bvh.leaves(move |node: &BvhNode| node.aabb().intersects(&bounds))
    }

    pub fn take(&mut self, index: usize) {
        self.has_new_or_lost_leaves |= self.boxes.get_mut(index).and_then(Option::take).is_some();
    }

    pub fn settle(&mut self) {
        if !self.has_new_or_lost_leaves && self.wear > 16 + self.bvh.leaf_count() {
            self.bvh.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
            self.bvh.refit(&mut self.workspace);
            self.wear = 0;
        } else if self.has_new_or_lost_leaves {
            let leaves = self.boxes.iter().enumerate().filter_map(|(index, leaf)| Some((index, (*leaf)?)));
            let leaves: Vec<(usize, Aabb)> = leaves.collect();
            self.bvh = if leaves.len() > 2 {
                Bvh::from_iter(BvhBuildStrategy::Binned, leaves)
            } else {
                // `from_iter` takes one or two leaves to have the indices 0 and 1.
                let mut small = Bvh::new();
                leaves.into_iter().for_each(|(index, leaf)| small.insert(leaf, index as u32));
                small
            };
            self.wear = 0;
            self.has_new_or_lost_leaves = false;
        }
    }
}
