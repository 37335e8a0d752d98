use crate::{
    math::{Pose, Vec2, Vec3},
    view::View,
};

/// One picture of the scene: a player's, or that of a camera which draws to a texture.
#[derive(Clone, Copy)]
pub(crate) struct Gaze {
    pub eye: Pose,
    /// Half its width and height at the eye, in m, and what those grow by with each m.
    half: Vec2,
    spread: Vec2,
    /// How much further to the side than its radius a ball can be and still touch the picture's edge.
    slant: Vec2,
}

impl Gaze {
    pub fn new(view: &View, aspect: f32) -> Self {
        let shape = Vec2::new(aspect, 1.0);
        let spread = shape * view.half_height();
        Self { eye: view.pose, half: shape * view.size, spread, slant: spread.map(|tangent| tangent.hypot(1.0)) }
    }

    pub fn share_of(&self, centre: Vec3, radius: f32) -> f32 {
        let local = self.eye.local_point(centre);
        let half = self.half + self.spread * local.z;
        let is_inside = local.z > -radius && (local.xy().abs() - half - self.slant * radius).max() < 0.0;
        f32::from(is_inside) * radius / half.y.max(radius)
    }
}
