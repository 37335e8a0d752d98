use crate::{engine::*, math::Pose};

/// Something to climb.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rungs {
    /// Tells it from others from one tick to the next.
    pub node: Handle<Node>,
    /// Its foot, on the wall, with +Z away from that.
    pub pose: Pose,
    /// In m.
    pub height: f32,
    /// In m.
    pub width: f32,
}

impl Rungs {
    /// From its fields.
    pub fn new(node: Handle<Node>, pose: Pose, height: f32, width: f32) -> Self {
        Self { node, pose, height, width }
    }
}

/// All that can be climbed in a scene.
#[derive(Clone, Debug, Default)]
pub struct Ladders(pub(super) Vec<Rungs>);

impl Ladders {
    /// Adds one, unless it has no size.
    pub fn add(&mut self, rungs: Rungs) {
        self.0.extend((rungs.height > 0.0 && rungs.width > 0.0).then_some(rungs));
    }

    /// Each of them.
    pub fn all(&self) -> &[Rungs] {
        &self.0
    }
}
