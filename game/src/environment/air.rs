use crate::math::{Pose, Vec3};

/// Moving air, in a box or everywhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draught {
    pub velocity: Vec3,
    /// The box's pose and half extents.
    pub within: Option<(Pose, Vec3)>,
}

/// All the moving air of a scene. Where draughts overlap they add up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Air(pub Vec<Draught>);

impl Air {
    pub fn at(&self, point: Vec3) -> Vec3 {
        let holds = |(pose, half): (Pose, Vec3)| (pose.local_point(point).abs() - half).max() <= 0.0;
        self.0.iter().filter(|draught| draught.within.is_none_or(holds)).map(|draught| draught.velocity).sum()
    }
}
