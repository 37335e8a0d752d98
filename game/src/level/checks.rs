use super::{inherit_all_script_fields, left_out, StaticCollision};
use crate::{
    collide::Solids,
    nodes,
    script::{Fault, Kinds},
};
use fyrox::scene::Scene;

/// Runs the checks that play runs at its start, on a copy of the scene. Handles are the scene's own.
pub(crate) fn check_scene(scene: &Scene, kinds: &Kinds) -> Vec<Fault> {
    let mut graph = scene.clone_one_to_one().0.graph;
    inherit_all_script_fields(&mut graph);
    graph.update_hierarchical_data();
    StaticCollision::build_all(&mut graph);
    let solids = Solids::of(&graph);
    let mut faults = Vec::new();
    for handle in nodes::in_tree_order(&graph, graph.get_root()) {
        faults.extend(left_out(&graph, handle).map(|message| Fault { node: handle, message }));
        for script in graph[handle].scripts() {
            if let Some(kind) = kinds.of(script) {
                faults.extend(kind.check(&mut script.clone(), handle, &graph, &solids));
            }
        }
    }
    faults
}
