//! What the level says of each instance. The engine has one mark for a designer's change and for play's.

use super::fields::{self, name_in, LENS, POSITION, PRE_ROTATION, ROTATION};
use crate::{
    control::{Pawn, View},
    engine::*,
    math::{Pose, Quat},
    nodes,
    parts::Rotors,
    projectile::Projectile,
};
use fyrox::{
    fxhash::FxHashMap,
    scene::rigidbody::{RigidBody, RigidBodyType},
};

#[derive(Default, Visit)]
#[visit(optional)]
pub(super) struct Placings {
    nodes: FxHashMap<Handle<Node>, Placing>,
}

#[derive(Default, Visit)]
#[visit(optional)]
struct Placing {
    /// The paths of the fields that the level gives the node.
    pinned: Vec<String>,
    stance: Stance,
}

/// What scripts change of the nodes that they turn, lift or look through.
#[derive(Clone, Copy, Default, Visit)]
#[visit(optional)]
struct Stance {
    pose: Pose,
    pre_rotation: Quat,
    lens: Option<View>,
}

impl Placings {
    pub fn of(graph: &Graph) -> Self {
        let is_in_instance =
            |node: Handle<Node>| nodes::lineage(graph, node).any(|above| graph[above].has_inheritance_parent());
        let placings = graph.pair_iter().filter(|&(handle, _)| is_in_instance(handle)).map(|(handle, node)| {
            (handle, Placing { pinned: fields::modified(node), stance: Stance::of(graph, handle) })
        });
        Self { nodes: placings.filter(|(_, placing)| !placing.pinned.is_empty()).collect() }
    }

    pub fn pinned(&self, node: Handle<Node>) -> &[String] {
        self.nodes.get(&node).map_or(&[], |placing| &placing.pinned)
    }

    /// Undoes what play has done to the poses and lenses under `top`, so that scripts can measure them afresh.
    /// Returns the nodes at and under `top`.
    pub fn put_back(&self, graph: &mut Graph, top: Handle<Node>) -> Vec<Handle<Node>> {
        let all: Vec<Handle<Node>> = nodes::in_tree_order(graph, top).collect();
        for &node in &all {
            Rotors::remove_animation(graph, node);
            if let Some(stance) =
                self.placed_stance(graph, node).filter(|_| node != top && !keeps_its_place(&graph[node]))
            {
                stance.give_to(graph, node);
            }
        }
        all
    }

    /// `None` for a node that play has made.
    fn placed_stance(&self, graph: &Graph, node: Handle<Node>) -> Option<Stance> {
        let in_level = self.nodes.get(&node).map(|placing| placing.stance);
        let Some(in_prefab) = Stance::in_prefab(&graph[node]) else { return in_level };
        let source = |field: &str| {
            in_level.filter(|_| self.pinned(node).iter().any(|path| name_in(path) == field)).unwrap_or(in_prefab)
        };
        Some(Stance {
            pose: Pose { position: source(POSITION).pose.position, rotation: source(ROTATION).pose.rotation },
            pre_rotation: source(PRE_ROTATION).pre_rotation,
            lens: source(LENS).lens,
        })
    }
}

impl Stance {
    fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let pre_rotation = **graph[node].local_transform().pre_rotation();
        Self { pose: nodes::local_pose(&graph[node]), pre_rotation, lens: View::of_camera(graph, node) }
    }

    /// The root of an instance is placed by whoever made it, not by its prefab.
    fn in_prefab(node: &Node) -> Option<Self> {
        let prefab = node.resource().filter(|_| !node.is_resource_instance_root())?;
        let state = prefab.state();
        let graph = &state.data_ref()?.get_scene().graph;
        let original = node.original_handle_in_resource();
        graph.is_valid_handle(original).then(|| Self::of(graph, original))
    }

    fn give_to(self, graph: &mut Graph, node: Handle<Node>) {
        let now = Self::of(graph, node);
        if (now.pose, now.pre_rotation) != (self.pose, self.pre_rotation) {
            let transform = graph[node].local_transform_mut();
            transform
                .set_position(self.pose.position)
                .set_rotation(self.pose.rotation)
                .set_pre_rotation(self.pre_rotation);
        }
        if let Some(lens) =
            self.lens.filter(|lens| now.lens.is_some_and(|now| View { pose: lens.pose, ..now } != *lens))
        {
            lens.set_lens(graph, node);
        }
    }
}

/// Whether it goes about by itself, so that where it is now matters more than where it was placed.
pub(super) fn keeps_its_place(node: &Node) -> bool {
    node.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Static)
        || node.try_get_script_component::<Pawn>().is_some()
        || node.has_script::<Projectile>()
}
