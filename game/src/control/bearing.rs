//! Where a pawn is, how it moves and where it looks, to be given to its like in another scene.

use super::{pawn_at, pawn_at_mut, Handling, Zoom};
use crate::{
    engine::*,
    math::{Angles, Pose, Vec3, ZERO},
    nodes,
    script::Live,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    pose: Pose,
    velocity: Vec3,
    spin: Vec3,
    control: Angles,
    seconds_since_look: f32,
    zoom: Zoom,
}

impl Bearing {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let pawn = pawn_at(graph, node)?;
        let body = nodes::dynamic_body(graph, node);
        let bearing = Self {
            pose: nodes::pose(graph, node),
            velocity: body.map_or(ZERO, |body| body.lin_vel()),
            spin: body.map_or(ZERO, |body| body.ang_vel()),
            control: pawn.control_rotation(),
            seconds_since_look: pawn.seconds_since_look(),
            zoom: graph[node].try_get_script_component::<Live<Zoom>>().map_or_else(Zoom::default, |zoom| **zoom),
        };
        bearing.pose.is_finite().then_some(bearing)
    }

    /// The pawn must have started, and keeps its reset point. One that cannot move stays where it was placed.
    pub fn give_to(&self, graph: &mut Graph, node: Handle<Node>) {
        let Some(pawn) = pawn_at_mut(graph, node) else { return };
        pawn.set_control_rotation(self.control);
        pawn.set_seconds_since_look(self.seconds_since_look);
        if pawn.handling() == Handling::Fixed {
            return;
        }
        pawn.set_motion(self.pose, self.velocity);
        nodes::set_pose(graph, node, self.pose);
        if let Some(body) = nodes::dynamic_body_mut(graph, node) {
            body.set_lin_vel(self.velocity);
            body.set_ang_vel(self.spin);
        }
    }

    /// For a pawn whose field of view is the player's doing.
    pub fn give_zoom_to(&self, graph: &mut Graph, node: Handle<Node>) {
        let zoom = graph.try_get_node_mut(node).ok().and_then(|node| node.try_get_script_component_mut::<Live<Zoom>>());
        if let Some(zoom) = zoom {
            **zoom = self.zoom;
        }
    }
}
