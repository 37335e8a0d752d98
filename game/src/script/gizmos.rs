use super::Aids;
use crate::{
    collide::{Capsule, Solids},
    math::{direction, Pose, Vec3, LEFT, UP},
    nodes,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        debug::Line,
        graph::Graph,
        node::Node,
    },
};
use std::{cell::OnceCell, f32::consts::TAU};

/// Vectors with a shorter cross product are parallel.
const PARALLEL: f32 = 1e-6;

/// What a script draws with in the editor. Everything is in world space.
pub struct Gizmos<'a> {
    /// The node that the script is on.
    pub node: Handle<Node>,
    /// The scene's nodes.
    pub graph: &'a Graph,
    /// The colour of the lines to come.
    pub color: Color,
    pub(crate) lines: &'a mut Vec<Line>,
    pub(crate) solids: &'a OnceCell<Solids>,
    pub(crate) aids: &'a dyn Aids,
}

impl<'a> Gizmos<'a> {
    /// Where the node is.
    pub fn pose(&self) -> Pose {
        nodes::pose(self.graph, self.node)
    }

    /// The scene's colliders.
    pub fn solids(&self) -> &'a Solids {
        self.solids.get_or_init(|| Solids::of(self.graph))
    }

    /// A line through `points`.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>) {
        points.into_iter().reduce(|begin, end| {
            self.lines.push(Line { begin, end, color: self.color });
            end
        });
    }

    /// Lines that have their own colours.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.lines.extend(lines);
    }

    /// An arrow from `from` to `from + vector`.
    pub fn arrow(&mut self, from: Vec3, vector: Vec3) {
        let tip = from + vector;
        let head = (vector.norm() * 0.2).min(0.5);
        self.path([from, tip]);
        for side in across(vector) {
            let base = tip - direction(vector) * head;
            self.path([base + side * head * 0.4, tip, base - side * head * 0.4]);
        }
    }

    /// A circle about `axis`.
    pub fn circle(&mut self, centre: Vec3, axis: Vec3, radius: f32) {
        let [first, second] = across(axis);
        let turns = (0..=32).map(|step| step as f32 * TAU / 32.0);
        self.path(turns.map(|turn| centre + (first * turn.cos() + second * turn.sin()) * radius));
    }

    /// The outline of a capsule or a ball.
    pub fn capsule(&mut self, capsule: Capsule) {
        for axis in [Vec3::x(), Vec3::y(), Vec3::z()] {
            self.circle(capsule.start, axis, capsule.radius);
            self.circle(capsule.end, axis, capsule.radius);
        }
        for side in across(capsule.end - capsule.start).into_iter().flat_map(|side| [side, -side]) {
            self.path([capsule.start + side * capsule.radius, capsule.end + side * capsule.radius]);
        }
    }

    /// The edges of a box with these full extents.
    pub fn block(&mut self, pose: Pose, size: Vec3) {
        let corner =
            |bits: usize| pose.point(Vec3::from_fn(|axis, _| (((bits >> axis) & 1) as f32 - 0.5) * size[axis]));
        for (bits, axis) in (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis))) {
            if bits & axis == 0 {
                self.path([corner(bits), corner(bits | axis)]);
            }
        }
    }

    /// The outline of a Collider node, if it is a box, a ball or a capsule.
    pub fn collider(&mut self, node: Handle<Node>) {
        let pose = nodes::pose(self.graph, node);
        match self.graph.try_get_of_type::<Collider>(node).map(Collider::shape) {
            Ok(ColliderShape::Cuboid(shape)) => self.block(pose, shape.half_extents * 2.0),
            Ok(ColliderShape::Ball(shape)) => self.capsule(Capsule::ball(pose.position, shape.radius)),
            Ok(ColliderShape::Capsule(shape)) => self.capsule(Capsule {
                start: pose.point(shape.begin),
                end: pose.point(shape.end),
                radius: shape.radius,
            }),
            _ => {}
        }
    }

    /// An arrow to the node that a field names, if it is set.
    pub fn link(&mut self, node: Handle<Node>) {
        if self.graph.is_valid_handle(node) {
            let from = self.pose().position;
            self.arrow(from, nodes::pose(self.graph, node).position - from);
        }
    }
}

/// Two unit vectors at right angles to `axis` and to each other.
fn across(axis: Vec3) -> [Vec3; 2] {
    let first = axis.cross(&UP).try_normalize(PARALLEL).unwrap_or(LEFT);
    [first, direction(axis.cross(&first))]
}
