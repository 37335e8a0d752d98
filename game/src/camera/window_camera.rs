use super::Viewport;
use crate::{
    control::{View, MOST_PLAYERS},
    engine::*,
    math::{Vec2, FORWARD},
    nodes,
    script::view_layer,
};
use fyrox::{
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, Exposure},
        collider::BitMask,
        sound::listener::ListenerBuilder,
    },
};

const CAMERA_NAME: &str = "Player Camera";

pub(crate) fn is_window_camera(node: &Node) -> bool {
    node.is_camera() && node.name() == CAMERA_NAME && nodes::is_unsaved(node)
}

/// The render layer of a model that the view at this place must not draw.
fn own_body_layer(place: usize) -> u32 {
    1 << (31 - place)
}

/// The camera that draws one of the window's views. The first has the listener under it.
#[derive(Debug, SmartDefault, Visit)]
#[visit(optional)]
pub(super) struct WindowCamera {
    pub camera: Handle<Node>,
    pub listener: Handle<Node>,
    source: Handle<Node>,
    /// Those that the source draws.
    #[default(u32::MAX)]
    layers: u32,
    hidden_model: Handle<Node>,
    /// The render masks that the hidden model had.
    masks: Vec<HiddenNode>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct HiddenNode {
    node: Handle<Node>,
    mask: u32,
}

impl WindowCamera {
    pub fn show(&mut self, graph: &mut Graph, view: &View, viewport: Viewport, place: usize) {
        if !graph.is_valid_handle(self.camera) {
            self.add_nodes(graph, place);
        }
        let drawn = view.drawable();
        nodes::set_pose(graph, self.camera, drawn.pose);
        drawn.set_lens(graph, self.camera);
        if let Ok(listener) = graph.try_get_node_mut(self.listener) {
            listener.set_position(FORWARD * (view.pose.position - drawn.pose.position).norm());
        }
        graph.update_hierarchical_data_for_descendants(self.camera);
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(self.camera) {
            fit_picture(camera, viewport);
            camera.render_mask.set_value_silent(BitMask(self.drawn_layers(viewport, place)));
            camera.calculate_matrices(viewport.size());
        }
    }

    /// Takes exposure, grading and layers from the camera that is looked through.
    pub fn copy_look_of(&mut self, graph: &mut Graph, source: Handle<Node>, viewport: Viewport, place: usize) {
        let is_new = std::mem::replace(&mut self.source, source) != source;
        let Some(from) = graph.try_get_of_type::<Camera>(source).ok().filter(|_| is_new) else { return };
        let exposure = from.exposure();
        let environment = from.environment_map();
        let grading = from.color_grading_lut();
        let is_graded = from.color_grading_enabled();
        self.layers = from.render_mask.0;
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(self.camera) {
            camera.set_exposure(exposure);
            camera.set_environment(environment);
            camera.set_color_grading_lut(grading);
            camera.set_color_grading_enabled(is_graded);
            camera.render_mask.set_value_silent(BitMask(self.drawn_layers(viewport, place)));
        }
    }

    /// Shows the model that it has hidden, unless that is `model`.
    pub fn show_all_but(&mut self, graph: &mut Graph, model: Handle<Node>) {
        if self.hidden_model == model {
            return;
        }
        self.hidden_model = Handle::NONE;
        for hidden in self.masks.drain(..) {
            if let Ok(node) = graph.try_get_node_mut(hidden.node) {
                node.render_mask.set_value_silent(BitMask(hidden.mask));
            }
        }
    }

    /// Hides `model` from this camera alone. Call [`Self::show_all_but`] on every camera first.
    pub fn hide(&mut self, graph: &mut Graph, model: Handle<Node>, place: usize) {
        if std::mem::replace(&mut self.hidden_model, model) != model && graph.is_valid_handle(model) {
            self.masks
                .extend(graph.traverse_iter(model).map(|(node, found)| HiddenNode { node, mask: found.render_mask.0 }));
        }
        // Each time, as the engine gives every node its prefab's mask again when it has read a model anew.
        for hidden in &self.masks {
            if let Ok(node) = graph.try_get_node_mut(hidden.node) {
                node.render_mask.set_value_silent(BitMask(own_body_layer(place)));
            }
        }
    }

    /// Has the pawn's camera and model looked at again, as they may have changed.
    pub fn forget_pawn(&mut self, graph: &mut Graph) {
        self.source = Handle::NONE;
        self.show_all_but(graph, Handle::NONE);
    }

    pub fn remove(mut self, graph: &mut Graph) {
        self.forget_pawn(graph);
        graph.remove_nodes(&[self.camera]);
    }

    fn add_nodes(&mut self, graph: &mut Graph, place: usize) {
        let mut base = BaseBuilder::new().with_name(CAMERA_NAME).with_tag(nodes::UNSAVED.into());
        if place == 0 {
            self.listener =
                ListenerBuilder::new(BaseBuilder::new().with_name("Player Listener")).build(graph).to_base();
            base = base.with_child(self.listener);
        }
        self.camera = CameraBuilder::new(base).with_exposure(Exposure::Manual(1.0)).build(graph).to_base();
        self.source = Handle::NONE;
    }

    fn drawn_layers(&self, viewport: Viewport, place: usize) -> u32 {
        if viewport.is_whole() {
            return self.layers & !own_body_layer(place);
        }
        let all = |layer: fn(usize) -> u32| (0..MOST_PLAYERS).map(layer).sum::<u32>();
        let with_bodies = (self.layers | all(own_body_layer)) & !own_body_layer(place);
        (with_bodies & !all(view_layer)) | view_layer(place)
    }
}

/// The engine's own viewports draw garbled strips, so a part of the window is drawn to a picture of its size.
fn fit_picture(camera: &mut Camera, viewport: Viewport) {
    let wanted = (!viewport.is_whole()).then(|| viewport.size());
    let size_of = |picture: &TextureResource| picture.data_ref().kind().rectangle_size().map(|size| size.cast::<f32>());
    if camera.render_target().and_then(size_of) != wanted {
        camera.set_render_target(
            wanted.map(|size: Vec2| TextureResource::new_render_target(size.x as u32, size.y as u32)),
        );
    }
}
