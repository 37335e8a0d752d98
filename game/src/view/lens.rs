use crate::{
    engine::*,
    math::{direction, Pose, Quat, Vec2, Vec3},
    nodes,
};
use fyrox::scene::camera::{Camera, OrthographicProjection, PerspectiveProjection, Projection};

/// A lens that has a size, and a field of view of fewer degrees than this, is drawn as orthographic.
const NARROWEST: f32 = 0.2;

/// A camera's place and lens.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct View {
    /// In the world.
    pub pose: Pose,
    /// The vertical field of view, in degrees. It is 0 for an orthographic lens.
    #[default(75.0)]
    pub fov: f32,
    /// Half the height of an orthographic lens, in m, and else 0. Between the two kinds, a lens has this and `fov`.
    pub size: f32,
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

    /// Where that ray begins. Only in an orthographic view does that depend on the point.
    pub fn ray_start(&self, pointer: Vec2) -> Vec3 {
        self.pose.point(Vec3::new(-pointer.x, pointer.y, 0.0) * self.size)
    }

    /// The pixel at which a point shows in a window of size `screen`, if it is in front.
    pub fn project(&self, point: Vec3, screen: Vec2) -> Option<Vec2> {
        let local = self.pose.local_point(point);
        (local.z > 0.0).then(|| (screen - local.xy() * (screen.y / self.half_height_at(local.z))) / 2.0)
    }

    /// The same lens, elsewhere.
    pub fn at(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// So many times as high and wide.
    pub fn widened(self, factor: f32) -> Self {
        Self { fov: 2.0 * (self.half_height() * factor).atan().to_degrees(), size: self.size * factor, ..self }
    }

    /// Half the height of the view, so many m ahead.
    pub fn half_height_at(&self, depth: f32) -> f32 {
        self.size + depth * self.half_height()
    }

    /// What half the height of the view grows by with each m.
    pub fn half_height(&self) -> f32 {
        (self.fov.to_radians() / 2.0).tan()
    }

    /// That of a Camera node. A lens that cannot be used gives the default one.
    pub fn of_camera(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let camera = graph.try_get_of_type::<Camera>(node).ok()?;
        let plain = Self { pose: nodes::pose(graph, node), ..Self::default() };
        let view = match camera.projection() {
            Projection::Perspective(lens) if (0.01..179.0).contains(&lens.fov.to_degrees()) && lens.z_near > 0.0 => {
                Self { fov: lens.fov.to_degrees(), near: lens.z_near, far: lens.z_far, ..plain }
            }
            Projection::Orthographic(lens) if lens.vertical_size > 0.0 => {
                Self { fov: 0.0, size: lens.vertical_size, near: lens.z_near, far: lens.z_far, ..plain }
            }
            _ => plain,
        };
        Some(if (view.near + view.far + view.size).is_finite() && view.far > view.near { view } else { plain })
    }

    /// Gives a Camera node this lens and these clip planes.
    pub fn set_lens(&self, graph: &mut Graph, node: Handle<Node>) {
        let Self { near: z_near, far: z_far, .. } = *self;
        let lens = if self.size > 0.0 && self.fov < NARROWEST {
            Projection::Orthographic(OrthographicProjection { vertical_size: self.size, z_near, z_far })
        } else {
            Projection::Perspective(PerspectiveProjection { fov: self.fov.to_radians(), z_near, z_far })
        };
        if let Some(camera) =
            graph.try_get_mut_of_type::<Camera>(node).ok().filter(|camera| *camera.projection() != lens)
        {
            camera.set_projection(lens);
        }
    }

    /// The same picture through a lens that the engine has. One between the two kinds is a perspective from further back.
    pub(crate) fn drawable(self) -> Self {
        if self.size <= 0.0 || self.fov < NARROWEST {
            return self;
        }
        let back = self.size / self.half_height();
        let pose = Pose { position: self.pose.position - self.pose.forward() * back, ..self.pose };
        Self { pose, size: 0.0, near: self.near.max(0.0) + back, far: self.far + back, ..self }
    }

    pub(crate) fn is_usable(&self) -> bool {
        let has_lens = (0.0..180.0).contains(&self.fov) && self.size >= 0.0 && self.fov + self.size > 0.0;
        self.pose.is_finite() && has_lens && (self.size + self.near + self.far).is_finite() && self.far > self.near
    }

    /// Part of the way to `other`, turned to `rotation`.
    pub(crate) fn towards(&self, other: &Self, share: f32, rotation: Quat) -> Self {
        Self {
            pose: Pose { position: self.pose.position.lerp(&other.pose.position, share), rotation },
            fov: self.fov + (other.fov - self.fov) * share,
            size: self.size + (other.size - self.size) * share,
            near: if self.size > 0.0 || other.size > 0.0 {
                self.near.max(other.near)
            } else {
                self.near.min(other.near)
            },
            far: self.far.max(other.far),
        }
    }
}
