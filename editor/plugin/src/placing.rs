//! The editor puts a dragged prefab's origin on the surface under the pointer, which buries half of a drone.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{scene::GameScene, Editor};

/// A model that reaches no further than this below its origin, in m, has its origin at its foot.
const FOOT_DEPTH: f32 = 0.03;
/// The room under what flies, in m. Its collider may be larger than its model.
const CLEARANCE: f32 = 1.0;

#[derive(Default)]
pub struct Placing {
    /// The prefab that is being dragged, and where it was last lifted to.
    lifted: Option<(Handle<Node>, Vector3<f32>)>,
}

impl Placing {
    /// Lifts the prefab that is being dragged clear of the surface, each time that the editor has moved it.
    pub fn lift_dragged(&mut self, editor: &mut Editor) {
        let open = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>();
        let Some((scene, node)) = open.and_then(|open| Some((open.scene, open.preview_instance.as_ref()?.instance)))
        else {
            self.lifted = None;
            return;
        };
        let graph = &mut editor.engine.scenes[scene].graph;
        let Ok(position) = graph.try_get_node(node).map(|node| **node.local_transform().position()) else { return };
        if self.lifted != Some((node, position)) {
            let position = position + Vector3::y() * lift(graph, node);
            graph[node].set_position(position);
            self.lifted = Some((node, position));
        }
    }
}

/// Scenery, and what has its origin at its foot, stay as the editor puts them.
fn lift(graph: &mut Graph, root: Handle<Node>) -> f32 {
    graph.update_hierarchical_data_for_descendants(root);
    let meshes = graph.traverse_iter(root).filter(|(_, node)| node.is_mesh());
    let bottoms = meshes.map(|(_, mesh)| mesh.local_bounding_box().transform(&mesh.global_transform()).min.y);
    let depths = bottoms.map(|bottom| graph[root].global_position().y - bottom).filter(|depth| depth.is_finite());
    match depths.fold(0.0, f32::max) {
        depth if graph[root].has_script::<pawnkit::parts::Water>() => depth,
        depth if depth > FOOT_DEPTH && graph[root].script_count() > 0 => depth + CLEARANCE,
        depth if depth > FOOT_DEPTH && graph[root].is_rigid_body() => depth,
        _ => 0.0,
    }
}
