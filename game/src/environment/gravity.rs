use super::Volume;
use crate::{
    engine::*,
    math::{direction, Vec3, UP},
};
use std::cmp::Ordering;

/// The gravity in one volume: along a box's own -Y, or towards a sphere's centre.
#[derive(Clone, Copy, Debug)]
pub struct Pull {
    node: Handle<Node>,
    volume: Volume,
    strength: f32,
    priority: i32,
}

impl Pull {
    /// Of `strength` m/s². `node` tells it from others from one tick to the next.
    pub fn new(node: Handle<Node>, volume: Volume, strength: f32, priority: i32) -> Self {
        Self { node, volume, strength, priority }
    }

    /// The node that makes it.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    /// In m/s², wherever `point` is.
    pub fn at(&self, point: Vec3) -> Vec3 {
        match self.volume {
            Volume::Box { pose, .. } => pose.rotation * UP * -self.strength,
            Volume::Sphere { centre, .. } => direction(centre - point) * self.strength,
        }
    }

    /// The greater wins.
    fn rank(&self, other: &Self, point: Vec3, kept: Handle<Node>) -> Ordering {
        let distance = |pull: &Self| (pull.volume.centre() - point).norm_squared();
        (self.priority.cmp(&other.priority))
            .then(other.volume.cubic_metres().total_cmp(&self.volume.cubic_metres()))
            .then((self.node == kept).cmp(&(other.node == kept)))
            .then(distance(other).total_cmp(&distance(self)))
    }
}

/// The places where gravity is not the scene's. Where they overlap, the highest priority wins, then the smallest,
/// then the one whose middle is nearest.
#[derive(Clone, Debug, Default)]
pub struct Gravity(pub(super) Vec<Pull>);

impl Gravity {
    /// Adds a zone.
    pub fn add(&mut self, pull: Pull) {
        self.0.push(pull);
    }

    /// Whether the scene's gravity holds everywhere.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In m/s². `elsewhere` is the scene's own.
    #[inline]
    pub fn at(&self, point: Vec3, elsewhere: Vec3) -> Vec3 {
        if self.is_empty() {
            return elsewhere;
        }
        self.zone_at(point, Handle::NONE, 0.0).map_or(elsewhere, |pull| pull.at(point))
    }

    /// The zone that rules at `point`. That of the node `kept` reaches `slack` m further, so its edge does not flicker.
    pub fn zone_at(&self, point: Vec3, kept: Handle<Node>, slack: f32) -> Option<&Pull> {
        let reaches = |pull: &&Pull| pull.volume.is_within(point, if pull.node == kept { slack } else { 0.0 });
        self.0.iter().filter(reaches).max_by(|first, second| first.rank(second, point, kept))
    }
}
