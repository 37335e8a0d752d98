//! What the window shows: a pawn's view, and the one camera and listener that follow it.

use super::pawn_at;
use crate::{
    engine::*,
    math::{direction, Angles, Pose, Quat, Vec2, Vec3},
    nodes,
};
use fyrox::scene::{
    base::BaseBuilder,
    camera::{Camera, CameraBuilder, Exposure, PerspectiveProjection, Projection},
    collider::BitMask,
    sound::listener::ListenerBuilder,
};

/// The render layer of a model that its own pawn's camera must not draw.
const OWN_BODY: u32 = 1 << 31;

/// A camera's place and lens.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct View {
    /// In the world.
    pub pose: Pose,
    /// The vertical field of view, in degrees.
    #[default(75.0)]
    pub fov: f32,
    /// The near clip plane, in m.
    #[default(0.05)]
    pub near: f32,
    /// The far clip plane, in m.
    #[default(2000.0)]
    pub far: f32,
}

impl View {
    /// The unit direction through a point of the window, given as in `Intent::pointer`.
    pub fn ray(&self, pointer: Vec2) -> Vec3 {
        let spread = pointer * self.half_height();
        self.pose.rotation * direction(Vec3::new(-spread.x, spread.y, 1.0))
    }

    /// The pixel at which a point shows in a window of size `screen`, if it is in front.
    pub fn project(&self, point: Vec3, screen: Vec2) -> Option<Vec2> {
        let local = self.pose.local_point(point);
        (local.z > 0.0).then(|| (screen - local.xy() * (screen.y / (local.z * self.half_height()))) / 2.0)
    }

    /// Half the height of the view, 1 m ahead.
    pub(crate) fn half_height(&self) -> f32 {
        (self.fov.to_radians() / 2.0).tan()
    }

    /// The view of the pawn at `node`.
    pub(crate) fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pawn = pawn_at(graph, node)?;
        let view = Self::of_camera(graph, *pawn.camera).unwrap_or_else(|| {
            let eye = if graph.is_valid_handle(*pawn.head) { *pawn.head } else { node };
            Self { pose: Pose::new(nodes::pose(graph, eye).position, pawn.control_rotation()), ..Self::default() }
        });
        view.pose.is_finite().then_some(view)
    }

    pub(crate) fn of_camera(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let camera = graph.try_get_of_type::<Camera>(node).ok()?;
        let mut view = Self { pose: nodes::pose(graph, node), ..Self::default() };
        if let Projection::Perspective(lens) = camera.projection() {
            if (0.01..179.0).contains(&lens.fov.to_degrees())
                && lens.z_near > 0.0
                && lens.z_far.is_finite()
                && lens.z_far > lens.z_near
            {
                (view.fov, view.near, view.far) = (lens.fov.to_degrees(), lens.z_near, lens.z_far);
            }
        }
        Some(view)
    }

    pub(crate) fn set_lens(&self, graph: &mut Graph, node: Handle<Node>) {
        let lens = Projection::Perspective(PerspectiveProjection {
            fov: self.fov.to_radians(),
            z_near: self.near,
            z_far: self.far,
        });
        if let Some(camera) =
            graph.try_get_mut_of_type::<Camera>(node).ok().filter(|camera| *camera.projection() != lens)
        {
            camera.set_projection(lens);
        }
    }

    /// Part of the way to `other`, turned to `angles`.
    pub(crate) fn towards(&self, other: &Self, share: f32, rotation: Quat) -> Self {
        Self {
            pose: Pose { position: self.pose.position.lerp(&other.pose.position, share), rotation },
            fov: self.fov + (other.fov - self.fov) * share,
            near: self.near.min(other.near),
            far: self.far.max(other.far),
        }
    }
}

/// A turn of the view about a pawn's head, as mouse look makes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swing {
    pub pivot: Vec3,
    pub turn: Quat,
}

impl Swing {
    pub fn between(pivot: Vec3, from: Angles, to: Angles) -> Self {
        Self { pivot, turn: to.rotation() * from.rotation().inverse() }
    }

    pub fn apply(&self, pose: Pose) -> Pose {
        Pose { position: self.pivot + self.turn * (pose.position - self.pivot), rotation: self.turn * pose.rotation }
    }
}

/// The camera that draws the window, with the listener under it.
#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Eye {
    pub camera: Handle<Node>,
    listener: Handle<Node>,
    source: Handle<Node>,
    hidden_model: Handle<Node>,
    /// The render masks that the hidden model had.
    masks: Vec<HiddenNode>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct HiddenNode {
    node: Handle<Node>,
    mask: u32,
}

impl Eye {
    /// Switches off any other camera that would draw the window, and any other listener.
    pub fn notice(&self, graph: &mut Graph, handle: Handle<Node>) {
        let Some(node) =
            graph.try_get_node_mut(handle).ok().filter(|_| handle != self.camera && handle != self.listener)
        else {
            return;
        };
        if let Some(camera) =
            node.cast_mut::<Camera>().filter(|camera| camera.is_enabled() && camera.render_target().is_none())
        {
            camera.set_enabled(false);
        } else if node.is_listener() && node.is_enabled() {
            node.set_enabled(false);
        }
    }

    pub fn show(&mut self, graph: &mut Graph, view: &View) {
        if !graph.is_valid_handle(self.camera) {
            self.listener =
                ListenerBuilder::new(BaseBuilder::new().with_name("Player Listener")).build(graph).to_base();
            let base = BaseBuilder::new().with_name("Player Camera").with_child(self.listener);
            self.camera = CameraBuilder::new(base).with_exposure(Exposure::Manual(1.0)).build(graph).to_base();
            self.source = Handle::NONE;
            (0..graph.capacity()).for_each(|index| self.notice(graph, graph.handle_from_index(index)));
        }
        nodes::set_pose(graph, self.camera, view.pose);
        view.set_lens(graph, self.camera);
    }

    /// Takes exposure, grading and layers from the pawn's own camera.
    pub fn copy_look_of(&mut self, graph: &mut Graph, source: Handle<Node>) {
        let is_new = std::mem::replace(&mut self.source, source) != source;
        let Some(from) = graph.try_get_of_type::<Camera>(source).ok().filter(|_| is_new) else { return };
        let look = (
            from.exposure(),
            from.environment_map(),
            from.color_grading_lut(),
            from.color_grading_enabled(),
            from.render_mask.0,
        );
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(self.camera) {
            camera.set_exposure(look.0);
            camera.set_environment(look.1);
            camera.set_color_grading_lut(look.2);
            camera.set_color_grading_enabled(look.3);
            camera.render_mask.set_value_silent(BitMask(look.4 & !OWN_BODY));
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
