use crate::math::{Pose, Vec3};

/// Moving air, in a box or everywhere.
#[derive(Clone, Copy, Debug)]
pub struct Draught {
    velocity: Vec3,
    /// The box's pose and half extents.
    within: Option<(Pose, Vec3)>,
}

impl Draught {
    /// At `velocity` in the world, in m/s.
    pub fn everywhere(velocity: Vec3) -> Self {
        Self { velocity, within: None }
    }

    /// The same, only inside a box with the full extents `size` about `pose`.
    pub fn in_box(velocity: Vec3, pose: Pose, size: Vec3) -> Self {
        Self { velocity, within: Some((pose, size / 2.0)) }
    }

    fn reaches(&self, point: Vec3) -> bool {
        self.within.is_none_or(|(pose, half)| (pose.local_point(point).abs() - half).max() <= 0.0)
    }
}

/// All the moving air of a scene. Where draughts overlap they add up.
#[derive(Clone, Debug, Default)]
pub struct Air(pub(super) Vec<Draught>);

impl Air {
    /// Adds a wind.
    pub fn add(&mut self, draught: Draught) {
        self.0.push(draught);
    }

    /// Its velocity at a point, in m/s.
    pub fn at(&self, point: Vec3) -> Vec3 {
        self.0.iter().filter(|draught| draught.reaches(point)).map(|draught| draught.velocity).sum()
    }
}
