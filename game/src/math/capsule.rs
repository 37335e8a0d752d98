use super::{Pose, Vec3};

/// The shape of every query: all points within `radius` of a line. It serves as a ball and a ray too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The centre of one end.
    pub start: Vec3,
    /// The centre of the other.
    pub end: Vec3,
    /// In metres.
    pub radius: f32,
}

impl Capsule {
    /// A ball. Swept with a radius of 0, it is a ray.
    pub fn ball(centre: Vec3, radius: f32) -> Self {
        Self { start: centre, end: centre, radius }
    }

    /// The same shape, moved.
    pub fn moved(self, offset: Vec3) -> Self {
        Self { start: self.start + offset, end: self.end + offset, ..self }
    }

    /// Half way between its ends.
    pub fn centre(&self) -> Vec3 {
        (self.start + self.end) / 2.0
    }

    /// The point between its ends that is nearest to `point`.
    pub fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let axis = self.end - self.start;
        self.start
            + axis * ((point - self.start).dot(&axis) / axis.norm_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The same shape, in the frame of `pose`.
    pub(crate) fn within(&self, pose: &Pose) -> Self {
        let start = pose.local_point(self.start);
        let is_ball = self.start == self.end;
        Self { start, end: if is_ball { start } else { pose.local_point(self.end) }, ..*self }
    }
}
