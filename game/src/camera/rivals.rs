//! Switching off any other camera that would draw the window, and any other listener.

use crate::{engine::*, nodes, script::Gaze, view::View};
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
    /// The cameras that draw to a texture of their own, and so may stay on.
    #[visit(skip)]
    screens: Vec<Handle<Node>>,
}

impl Rivals {
    /// Looks at every node if `own` are new, and otherwise at those that have been added.
    pub fn switch_off(&mut self, graph: &mut Graph, own: [Handle<Node>; 2]) {
        if std::mem::replace(&mut self.own, own) != own {
            (0..graph.capacity()).for_each(|index| self.notice(graph, graph.handle_from_index(index)));
        }
        let changes = self.changes.take().unwrap_or_else(|| nodes::comings_and_goings(graph));
        for change in changes.try_iter() {
            if let GraphEvent::Added(node) = change {
                self.notice(graph, node);
            }
        }
        self.changes = Some(changes);
    }

    /// A script may have switched one on, of which the engine has no event.
    pub fn revisit_nodes(&mut self, graph: &mut Graph) {
        self.screens.retain(|&camera| graph.is_valid_handle(camera));
        for _ in 0..NODES_REVISITED {
            self.next_revisit = (self.next_revisit + 1) % graph.capacity();
            self.notice(graph, graph.handle_from_index(self.next_revisit));
        }
    }

    /// Of the cameras that draw to a texture.
    pub fn gazes<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Gaze> + 'a {
        self.screens.iter().filter_map(|&node| {
            let camera = graph.try_get_of_type::<Camera>(node).ok().filter(|camera| camera.is_enabled())?;
            let size = camera.render_target()?.state().data()?.kind().rectangle_size()?;
            Some(Gaze::new(&View::of_camera(graph, node)?, size.x as f32 / size.y.max(1) as f32))
        })
    }

    fn notice(&mut self, graph: &mut Graph, handle: Handle<Node>) {
        let is_rival = self.own[0].is_some() && !self.own.contains(&handle);
        let Some(node) = graph.try_get_node_mut(handle).ok().filter(|_| is_rival) else { return };
        if let Some(camera) = node.cast_mut::<Camera>() {
            if camera.render_target().is_some() {
                self.screens.extend((!self.screens.contains(&handle)).then_some(handle));
            } else if camera.is_enabled() {
                camera.set_enabled(false);
            }
        } else if node.is_listener() && node.is_enabled() {
            node.set_enabled(false);
        }
    }
}
