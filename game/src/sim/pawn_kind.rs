use crate::{
    control::pawn_at,
    engine::*,
    level::{instantiate, Belonging},
    math::Pose,
    nodes,
    parts::Health,
};
use fyrox::{
    resource::model::ModelResource,
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
};

/// How to come by another pawn like one.
pub(super) enum PawnKind {
    Prefab(ModelResource),
    /// It is of no prefab of its own, and this is a copy.
    Built(Box<Graph>),
}

impl PawnKind {
    pub fn of(graph: &Graph, pawn: Handle<Node>) -> Self {
        let prefab = graph[pawn].resource().filter(|prefab| graph[pawn].is_resource_instance_root() && prefab.is_ok());
        prefab.map(Self::Prefab).unwrap_or_else(|| {
            let mut copy = Graph::default();
            let is_wanted = &mut |_, node: &Node| !nodes::is_unsaved(node) && !node.has_script::<Belonging>();
            let make_solid = &mut |_, old: Handle<Node>, node: &mut Node| {
                if pawn_at(graph, pawn).is_some_and(|pawn| pawn.has_stowed(old)) {
                    node.set_enabled(true);
                }
            };
            graph.copy_node(pawn, &mut copy, false, is_wanted, &mut |_, _| {}, make_solid);
            Self::Built(Box::new(copy))
        })
    }

    /// Returns the root of what it has added.
    pub fn add_to(&self, scene: &mut Scene) -> Handle<Node> {
        match self {
            Self::Prefab(prefab) => instantiate(prefab, scene, Pose::default()),
            Self::Built(copy) => {
                let all = &mut |_, _: &Node| true;
                copy.copy_node(copy.get_root(), &mut scene.graph, false, all, &mut |_, _| {}, &mut |_, _, _| {}).0
            }
        }
    }
}

/// The pawn at or under the root of an instance.
pub(super) fn pawn_in(graph: &Graph, root: Handle<Node>) -> Handle<Node> {
    nodes::in_tree_order(graph, root).find(|&node| pawn_at(graph, node).is_some()).unwrap_or(root)
}

/// Gives it a whole Health like `settings`, unless its prefab has one.
pub(super) fn make_mortal(graph: &mut Graph, pawn: Handle<Node>, settings: &Health) {
    if Health::of(graph, pawn).is_none() {
        let node = PivotBuilder::new(BaseBuilder::new().with_name("health").with_script(settings.clone())).build(graph);
        graph.link_nodes(node, pawn);
    }
}
