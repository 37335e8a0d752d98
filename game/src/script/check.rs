use super::Aids;
use crate::{
    collide::{Capsule, Filter, Solids},
    math::{Pose, Vec3},
    nodes,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::ScriptTrait,
};
use std::fmt::Display;

/// How far inside a solid a pawn may be placed, in metres, before that is called a fault.
const PLACING_TOLERANCE: f32 = 0.05;

/// A mistake in how a level is set up.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Fault {
    /// Where it is.
    pub node: Handle<Node>,
    /// Names the script, the node, the cause and the cure.
    pub message: String,
}

/// What a script's set-up check is given.
pub struct Check<'a> {
    /// The node that the script is on.
    pub node: Handle<Node>,
    /// The scene's nodes.
    pub graph: &'a Graph,
    /// The scene's colliders.
    pub solids: &'a Solids,
    pub(crate) script: &'a str,
    pub(crate) aids: &'a dyn Aids,
    pub(crate) faults: &'a mut Vec<Fault>,
}

impl Check<'_> {
    /// Reports a fault. Give the cause, then the cure.
    pub fn fault(&mut self, cause_and_cure: impl Display) {
        let message = format!("{} \"{}\": {cause_and_cure}", self.script, nodes::name(self.graph, self.node));
        self.faults.push(Fault { node: self.node, message });
    }

    /// Reports a fault unless `is_fine`, and returns `is_fine`.
    pub fn require(&mut self, is_fine: bool, cause_and_cure: impl Display) -> bool {
        if !is_fine {
            self.fault(cause_and_cure);
        }
        is_fine
    }

    /// Where the node is in the world.
    pub fn pose(&self) -> Pose {
        nodes::pose(self.graph, self.node)
    }

    /// Requires that `field` is set to a node that `fits`. `wanted` describes one: "a Camera node".
    pub fn node(&mut self, field: &str, node: Handle<Node>, wanted: &str, fits: impl Fn(&Node) -> bool) -> bool {
        let problem = match self.graph.try_get_node(node) {
            Ok(found) if fits(found) => return true,
            Ok(found) => format!("is \"{}\", which will not do", found.name()),
            Err(_) if node.is_none() => "is not set".to_owned(),
            Err(_) => "is a node that was deleted".to_owned(),
        };
        self.require(false, format_args!("`{field}` {problem}. Pick {wanted}."))
    }

    /// The same for a field that may be left unset.
    pub fn optional_node(&mut self, field: &str, node: Handle<Node>, wanted: &str, fits: impl Fn(&Node) -> bool) {
        if node.is_some() {
            self.node(field, node, wanted, fits);
        }
    }

    /// Requires that `field`, if it is set, is a node under this one.
    pub fn optional_child(&mut self, field: &str, node: Handle<Node>) {
        let is_child = self.is_child(node);
        self.optional_node(field, node, "a node under this one, or clear the field", |_| is_child);
    }

    /// Requires that `field` is a node under this one with a script `T`, called `script`.
    pub fn child_with<T: ScriptTrait>(&mut self, field: &str, node: Handle<Node>, script: &str) {
        let is_child = self.is_child(node);
        self.node(field, node, &format!("a child that has a {script} script"), |node| {
            is_child && node.has_script::<T>()
        });
    }

    /// Whether `node` is somewhere under this one.
    pub fn is_child(&self, node: Handle<Node>) -> bool {
        nodes::lineage(self.graph, node).skip(1).any(|ancestor| ancestor == self.node)
    }

    /// Requires that one limit is not above the other.
    pub fn ordered(&mut self, least: (&str, f32), most: (&str, f32)) {
        let ((low_name, low), (high_name, high)) = (least, most);
        self.require(low <= high, format_args!("`{low_name}` ({low}) is above `{high_name}` ({high}). Swap them."));
    }

    /// Requires that a volume's `field` has some extent in every direction.
    pub fn has_size(&mut self, field: &str, extents: &[f32]) -> bool {
        let is_sized = extents.iter().all(|&extent| extent > 0.0);
        self.require(is_sized, format_args!("`{field}` has a 0 in it, so it does nothing. Give it a size."))
    }

    /// Requires that this node is not scaled, as only `field` says how large it is.
    pub fn sized_by(&mut self, field: &str) {
        let cure = format_args!(
            "it or a parent is scaled, which changes only its look. Set the scale to 1, and change `{field}`."
        );
        self.require(self.is_unscaled(), cure);
    }

    /// Requires that this node is an unscaled dynamic rigid body with a solid collider.
    pub fn dynamic_body(&mut self) {
        let is_dynamic = nodes::dynamic_body(self.graph, self.node).is_some();
        if self.require(is_dynamic, "it is not a dynamic rigid body, so forces cannot move it. Put the script on a Rigid Body whose Body Type is Dynamic.") {
            let mut children = self.graph[self.node].children().iter().map(|&child| self.graph[child].cast::<Collider>());
            let has_collider = children.any(|collider| collider.is_some_and(|collider| !collider.is_sensor()));
            self.require(has_collider, "it has no collider, so it passes through everything. Add a Collider as its child.");
        }
        self.unscaled();
    }

    /// Requires that this node is not a body that physics moves or holds, and is not scaled.
    pub fn swept_body(&mut self) {
        let body = self.graph.try_get_of_type::<RigidBody>(self.node);
        let is_free = body.ok().is_none_or(|body| body.body_type() == RigidBodyType::KinematicPositionBased);
        self.require(
            is_free,
            "the script moves this body, so physics must not. Set its Body Type to Kinematic Position Based.",
        );
        self.unscaled();
    }

    /// Requires that `shape` is not inside anything but this node's own colliders.
    pub fn clear_of_solids(&mut self, shape: Capsule) {
        if let Some(contact) = self.solids.overlap(shape, PLACING_TOLERANCE, Filter::ignoring(self.node)) {
            let depth = -contact.gap;
            let other = nodes::name(self.graph, contact.body);
            self.fault(format_args!("it starts {depth:.2} m inside \"{other}\". Move it into the open."));
        }
    }

    fn is_unscaled(&self) -> bool {
        (self.graph.global_scale(self.node) - Vec3::repeat(1.0)).amax() < 0.01
    }

    fn unscaled(&mut self) {
        self.require(self.is_unscaled(), "it or a parent is scaled, which physics ignores. Set the scale to 1, and change its size fields and its model instead.");
    }
}
