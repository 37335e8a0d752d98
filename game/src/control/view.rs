use crate::{
    engine::*,
    math::{direction, Pose, Quat, Vec2, Vec3},
    nodes,
};
use fyrox::scene::camera::{Camera, PerspectiveProjection, Projection};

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

    /// The same lens, elsewhere.
    pub fn at(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// Half the height of the view, 1 m ahead.
    pub fn half_height(&self) -> f32 {
        (self.fov.to_radians() / 2.0).tan()
    }

    /// That of a Camera node. A lens that cannot be used gives the default one.
    pub fn of_camera(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let camera = graph.try_get_of_type::<Camera>(node).ok()?;
        let mut view = Self { pose: nodes::pose(graph, node), ..Self::default() };
        if let Projection::Perspective(lens) = camera.projection() {
            if (0.01..179.0).contains(&lens.fov.to_degrees())
                && lens.z_near > 0.0
                && lens.z_far.is_finite()
                && lens.z_far > lens.z_near
            {
                view = Self { fov: lens.fov.to_degrees(), near: lens.z_near, far: lens.z_far, ..view };
            }
        }
        Some(view)
    }

    /// Gives a Camera node this field of view and these clip planes.
    pub fn set_lens(&self, graph: &mut Graph, node: Handle<Node>) {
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

    /// Part of the way to `other`, turned to `rotation`.
    pub(crate) fn towards(&self, other: &Self, share: f32, rotation: Quat) -> Self {
        Self {
            pose: Pose { position: self.pose.position.lerp(&other.pose.position, share), rotation },
            fov: self.fov + (other.fov - self.fov) * share,
            near: self.near.min(other.near),
            far: self.far.max(other.far),
        }
    }
}
