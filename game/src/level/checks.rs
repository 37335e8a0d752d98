use super::{inherit_all_script_fields, left_out, StaticCollision};
use crate::{
    collide::Solids,
    nodes,
    script::{Aids, Fault, Kinds},
};
use fyrox::scene::{graph::Graph, Scene};

/// Runs the checks that play runs at its start, on a copy of the scene. Handles are the scene's own.
pub(crate) fn check_scene(scene: &Scene, kinds: &Kinds, aids: &dyn Aids) -> Vec<Fault> {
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
                faults.extend(kind.check(&mut script.clone(), handle, &graph, &solids, aids));
            }
        }
    }
    faults
}

/// The faults of a scene in play that only `aids` can find, which play does not wait for.
pub(crate) fn aided_faults(graph: &Graph, solids: &Solids, kinds: &Kinds, aids: &dyn Aids) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for handle in nodes::in_tree_order(graph, graph.get_root()) {
        for (kind, script) in graph[handle].scripts().filter_map(|script| Some((kinds.of(script)?, script))) {
            let [plain, aided] = [&(), aids].map(|aids| kind.check(&mut script.clone(), handle, graph, solids, aids));
            faults.extend(aided.into_iter().filter(|fault| plain.iter().all(|known| known.message != fault.message)));
        }
    }
    faults
}
