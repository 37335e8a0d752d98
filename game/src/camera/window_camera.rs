use crate::{control::View, engine::*, math::Vec2, nodes};
use fyrox::scene::{
    base::BaseBuilder,
    camera::{Camera, CameraBuilder, Exposure},
    collider::BitMask,
    sound::listener::ListenerBuilder,
};

/// The render layer of a model that its own pawn's camera must not draw.
const OWN_BODY: u32 = 1 << 31;
/// So many nodes are looked at in each tick, in turn.
const NODES_REVISITED: u32 = 8;

/// The camera that draws the window, with the listener under it.
#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct WindowCamera {
    camera: Handle<Node>,
    listener: Handle<Node>,
    source: Handle<Node>,
    hidden_model: Handle<Node>,
    /// The render masks that the hidden model had.
    masks: Vec<HiddenNode>,
    next_revisit: u32,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct HiddenNode {
    node: Handle<Node>,
    mask: u32,
}

impl WindowCamera {
    /// Switches off any other camera that would draw the window, and any other listener.
    pub fn notice(&self, graph: &mut Graph, handle: Handle<Node>) {
        let is_rival = self.camera.is_some() && handle != self.camera && handle != self.listener;
        let Some(node) = graph.try_get_node_mut(handle).ok().filter(|_| is_rival) else { return };
        if let Some(camera) =
            node.cast_mut::<Camera>().filter(|camera| camera.is_enabled() && camera.render_target().is_none())
        {
            camera.set_enabled(false);
        } else if node.is_listener() && node.is_enabled() {
            node.set_enabled(false);
        }
    }

    /// A script may have switched one on, of which the engine has no event.
    pub fn revisit_nodes(&mut self, graph: &mut Graph) {
        for _ in 0..NODES_REVISITED {
            self.next_revisit = (self.next_revisit + 1) % graph.capacity();
            self.notice(graph, graph.handle_from_index(self.next_revisit));
        }
    }

    pub fn show(&mut self, graph: &mut Graph, view: &View, screen: Vec2) {
        if !graph.is_valid_handle(self.camera) {
            self.listener =
                ListenerBuilder::new(BaseBuilder::new().with_name("Player Listener")).build(graph).to_base();
            let base =
                BaseBuilder::new().with_name("Player Camera").with_tag(nodes::UNSAVED.into()).with_child(self.listener);
            self.camera = CameraBuilder::new(base).with_exposure(Exposure::Manual(1.0)).build(graph).to_base();
            self.source = Handle::NONE;
            (0..graph.capacity()).for_each(|index| self.notice(graph, graph.handle_from_index(index)));
        }
        nodes::set_pose(graph, self.camera, view.pose);
        view.set_lens(graph, self.camera);
        graph.update_hierarchical_data_for_descendants(self.camera);
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(self.camera) {
            camera.calculate_matrices(screen);
        }
    }

    /// Takes exposure, grading and layers from the pawn's own camera.
    pub fn copy_look_of(&mut self, graph: &mut Graph, source: Handle<Node>) {
        let is_new = std::mem::replace(&mut self.source, source) != source;
        let Some(from) = graph.try_get_of_type::<Camera>(source).ok().filter(|_| is_new) else { return };
        let exposure = from.exposure();
        let environment = from.environment_map();
        let grading = from.color_grading_lut();
        let is_graded = from.color_grading_enabled();
        let layers = from.render_mask.0;
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(self.camera) {
            camera.set_exposure(exposure);
            camera.set_environment(environment);
            camera.set_color_grading_lut(grading);
            camera.set_color_grading_enabled(is_graded);
            camera.render_mask.set_value_silent(BitMask(layers & !OWN_BODY));
        }
    }

    /// Hides `model` from this camera alone, and shows the one that was hidden before.
    pub fn hide(&mut self, graph: &mut Graph, model: Handle<Node>) {
        if std::mem::replace(&mut self.hidden_model, model) != model {
            self.note_masks(graph, model);
        }
        // Each time, as the engine gives every node its prefab's mask again when it has read a model anew.
        for hidden in &self.masks {
            if let Ok(node) = graph.try_get_node_mut(hidden.node) {
                node.render_mask.set_value_silent(BitMask(OWN_BODY));
            }
        }
    }

    /// Has the pawn's camera and model looked at again, as they may have changed.
    pub fn forget_pawn(&mut self, graph: &mut Graph) {
        self.source = Handle::NONE;
        self.hide(graph, Handle::NONE);
    }

    fn note_masks(&mut self, graph: &mut Graph, model: Handle<Node>) {
        for hidden in self.masks.drain(..) {
            if let Ok(node) = graph.try_get_node_mut(hidden.node) {
                node.render_mask.set_value_silent(BitMask(hidden.mask));
            }
        }
        if graph.is_valid_handle(model) {
            self.masks
                .extend(graph.traverse_iter(model).map(|(node, found)| HiddenNode { node, mask: found.render_mask.0 }));
        }
    }
}
