//! Switching off any other camera that would draw the window, and any other listener.

use crate::{engine::*, nodes};
use fyrox::scene::{camera::Camera, graph::event::GraphEvent};
use std::sync::mpsc::Receiver;

/// So many nodes are looked at in each tick, in turn.
const NODES_REVISITED: u32 = 8;

#[derive(Default, Visit)]
#[visit(optional)]
pub(super) struct Rivals {
    /// The first player's camera and listener.
    own: [Handle<Node>; 2],
    next_revisit: u32,
    #[visit(skip)]
    changes: Option<Receiver<GraphEvent>>,
}

impl Rivals {
    /// Looks at every node if `own` are new, and otherwise at those that have been added.
    pub fn switch_off(&mut self, graph: &mut Graph, own: [Handle<Node>; 2]) {
        if std::mem::replace(&mut self.own, own) != own {
            (0..graph.capacity()).for_each(|index| notice(graph, graph.handle_from_index(index), own));
        }
        for change in self.changes.get_or_insert_with(|| nodes::comings_and_goings(graph)).try_iter() {
            if let GraphEvent::Added(node) = change {
                notice(graph, node, own);
            }
        }
    }

    /// A script may have switched one on, of which the engine has no event.
    pub fn revisit_nodes(&mut self, graph: &mut Graph) {
        for _ in 0..NODES_REVISITED {
            self.next_revisit = (self.next_revisit + 1) % graph.capacity();
            notice(graph, graph.handle_from_index(self.next_revisit), self.own);
        }
    }
}

fn notice(graph: &mut Graph, handle: Handle<Node>, own: [Handle<Node>; 2]) {
    let is_rival = own[0].is_some() && !own.contains(&handle);
    let Some(node) = graph.try_get_node_mut(handle).ok().filter(|_| is_rival) else { return };
    if let Some(camera) =
        node.cast_mut::<Camera>().filter(|camera| camera.is_enabled() && camera.render_target().is_none())
    {
        camera.set_enabled(false);
    } else if node.is_listener() && node.is_enabled() {
        node.set_enabled(false);
    }
}
