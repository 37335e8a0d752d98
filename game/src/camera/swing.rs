use crate::math::{Pose, Quat, Vec3};

/// A turn of the view about a pawn's head, as mouse look makes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swing {
    pub pivot: Vec3,
    pub turn: Quat,
}

impl Swing {
    pub fn between(pivot: Vec3, from: Quat, to: Quat) -> Self {
        Self { pivot, turn: to * from.inverse() }
    }

    pub fn apply(&self, pose: Pose) -> Pose {
        Pose { position: self.pivot + self.turn * (pose.position - self.pivot), rotation: self.turn * pose.rotation }
    }
}
