use super::{Frame, Tick};
use crate::{engine::*, nodes};
use fyrox::scene::collider::BitMask;

/// The render layer that only this view draws, when the window has several.
pub(crate) fn view_layer(view: usize) -> u32 {
    1 << (27 - view)
}

/// A node for each of the window's views, which only that view draws: for what must face or follow the eye.
/// Keep it in a `Live`.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct ViewNodes {
    nodes: Vec<Handle<Node>>,
}

impl ViewNodes {
    /// Has `make` give a node for each view that lacks one, and removes those of views that are gone.
    /// Call it in `present`.
    pub fn fit(&mut self, tick: &mut Tick, mut make: impl FnMut(&mut Graph, usize) -> Handle<Node>) {
        let views = tick.shared.views;
        let graph = &mut tick.scene.graph;
        if self.nodes.len() == views && self.nodes.iter().all(|&node| graph.is_valid_handle(node)) {
            return;
        }
        graph.remove_nodes(self.nodes.get(views..).unwrap_or_default());
        self.nodes.resize(views, Handle::NONE);
        for (view, node) in self.nodes.iter_mut().enumerate() {
            if !graph.is_valid_handle(*node) {
                *node = make(graph, view);
            }
            let layers = if views == 1 { BitMask::all() } else { BitMask(view_layer(view)) };
            let branch: Vec<Handle<Node>> = nodes::in_tree_order(graph, *node).collect();
            branch.into_iter().for_each(|part| _ = graph[part].render_mask.set_value_silent(layers));
        }
    }

    /// The node of this frame's view. It is unset until the next [`Self::fit`] if the view is new.
    pub fn of(&self, frame: &Frame) -> Handle<Node> {
        self.nodes.get(frame.view).copied().unwrap_or_default()
    }
}
