//! Drawing between two ticks, so that motion is smooth at any display rate.
//!
//! Moving a body or a collider would teleport it in physics. So only the branches without either
//! are moved for a frame, and they are put back before the next tick.

use super::swing::Swing;
use crate::{
    control::{pawn_at, MOST_PLAYERS},
    engine::*,
    math::Pose,
    nodes,
};
use std::collections::BTreeMap;

/// A body that goes further than this in one tick, in m, was teleported.
const TELEPORT_DISTANCE: f32 = 25.0;

/// Each player's look, with the head that it turns.
pub(crate) type Swings = [Option<(Handle<Node>, Swing)>; MOST_PLAYERS];

#[derive(Default)]
pub(super) struct Smoothing {
    /// By the index and generation of the node that moves, with whether it was among the last that were recorded.
    movers: BTreeMap<(u32, u32), (bool, Vec<Track>)>,
    /// The true local poses of the nodes that are moved for the frame.
    displaced: Vec<(Handle<Node>, Pose)>,
    scratch: Vec<Track>,
}

#[derive(Clone, Copy)]
struct Track {
    node: Handle<Node>,
    /// The top of a branch is tracked in the world, and the rest of it locally.
    is_top: bool,
    before: Pose,
    now: Pose,
}

impl Smoothing {
    /// Notes the poses at the end of a tick. `looked` is that tick's look, with each head that it turned.
    pub fn record(&mut self, graph: &Graph, movers: impl Iterator<Item = Handle<Node>>, looked: &Swings) {
        self.movers.values_mut().for_each(|(is_current, _)| *is_current = false);
        for mover in movers.filter(|&mover| graph.is_valid_handle(mover)) {
            let (is_current, tracks) = self.movers.entry((mover.index(), mover.generation())).or_default();
            *is_current = true;
            self.scratch.clear();
            collect(graph, mover, true, &mut self.scratch);
            let was_teleported = pawn_at(graph, mover).is_some_and(|pawn| pawn.was_teleported());
            for (new, old) in self.scratch.iter_mut().zip(&*tracks) {
                if new.node == old.node
                    && !was_teleported
                    && (new.now.position - old.now.position).norm() < TELEPORT_DISTANCE
                {
                    let swing = swing_of(looked, new);
                    new.before = swing.map_or(old.now, |swing| swing.apply(old.now));
                }
            }
            tracks.clone_from(&self.scratch);
        }
        self.movers.retain(|_, (is_current, _)| *is_current);
    }

    /// Moves the branches to `share` of the way through the last tick, and swings the heads further.
    pub fn displace(&mut self, graph: &mut Graph, share: f32, looking: &Swings) {
        self.restore(graph);
        for (_, tracks) in self.movers.values() {
            for track in tracks {
                let swing = swing_of(looking, track);
                if (track.before == track.now && swing.is_none()) || !graph.is_valid_handle(track.node) {
                    continue;
                }
                let pose = track.before.towards(&track.now, share);
                self.displaced.push((track.node, nodes::local_pose(&graph[track.node])));
                if track.is_top {
                    nodes::set_pose(graph, track.node, swing.map_or(pose, |swing| swing.apply(pose)));
                } else {
                    nodes::set_local_pose(&mut graph[track.node], pose);
                }
            }
            for top in tracks.iter().filter(|track| track.is_top) {
                graph.update_hierarchical_data_for_descendants(top.node);
            }
        }
    }

    pub fn restore(&mut self, graph: &mut Graph) {
        for (node, pose) in self.displaced.drain(..).rev() {
            if graph.is_valid_handle(node) {
                nodes::set_local_pose(&mut graph[node], pose);
            }
        }
    }
}

fn swing_of(swings: &Swings, track: &Track) -> Option<Swing> {
    swings.iter().flatten().find(|(head, _)| *head == track.node && track.is_top).map(|&(_, swing)| swing)
}

/// Adds the branches at and under `node` that hold no physics. Returns whether `node` is such a branch.
fn collect(graph: &Graph, node: Handle<Node>, is_mover: bool, tracks: &mut Vec<Track>) -> bool {
    let found = &graph[node];
    if !is_mover && (found.is_rigid_body() || found.is_collider() || found.is_joint()) {
        return false;
    }
    let own = tracks.len();
    let local = nodes::local_pose(found);
    tracks.push(Track { node, is_top: false, before: local, now: local });
    let mut is_free = !found.is_rigid_body();
    for &child in found.children() {
        is_free &= collect(graph, child, false, tracks);
    }
    let make_top = |track: &mut Track| {
        let pose = nodes::pose(graph, track.node);
        *track = Track { node: track.node, is_top: true, before: pose, now: pose };
    };
    if !is_free {
        tracks.remove(own);
        tracks[own..].iter_mut().filter(|track| graph[track.node].parent() == node).for_each(make_top);
    } else if is_mover {
        make_top(&mut tracks[own]);
    }
    is_free
}
