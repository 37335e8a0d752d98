use crate::{engine::*, math::Vec3};

/// A ball that stays still while a point is inside it, and is dragged along by one that would leave.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct DeadZone {
    centre: Option<Vec3>,
}

impl DeadZone {
    /// Its centre, now that the point is here. It begins on the point.
    pub fn centre(&mut self, point: Vec3, radius: f32) -> Vec3 {
        let centre = self.centre.get_or_insert(point);
        if (*centre - point).norm() > radius {
            *centre = point + (*centre - point).cap_magnitude(radius);
        }
        *centre
    }
}
