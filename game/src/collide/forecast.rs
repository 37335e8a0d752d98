//! How each collider moved in the last physics step, and how it is going to move in the next.
//!
//! Shots fly before physics, so they need a forecast. Each begins where the last one ended, right or
//! wrong. So no surface ever skips a stretch, and nothing can slip through the gap.

use super::{
    solid::{Nature, Solid},
    span::{Span, Twist},
    Solids,
};
use crate::{
    math::{is_finite, Pose, Quat, Vec3, ZERO},
    nodes,
};
use fyrox::{
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        rigidbody::{RigidBody, RigidBodyMassPropertiesType},
    },
};

/// A collider that is nearer to its body's origin, in m, is on it but for a rounding.
const OFF_CENTRE: f32 = 1e-4;

impl Solids {
    /// Takes in a physics step of `dt` seconds.
    pub(crate) fn after_physics(&mut self, graph: &mut Graph, dt: f32) {
        self.step_seconds = dt;
        self.read_due(graph);
        for &slot in &self.movers {
            let Some(Solid { travel, pose, geometry, .. }) = &mut self.solids[slot] else { continue };
            let known = if travel.was_teleported { travel.last.twist(dt) } else { travel.twist };
            travel.last = Span { from: travel.last.to, to: *pose };
            let has_moved = !travel.last.is_still();
            travel.was_teleported = has_moved && travel.last.is_jump(known, dt);
            if has_moved && !travel.was_teleported {
                self.moving.put(slot, travel.last.bounds(&geometry.bounds()));
            }
        }
        self.settle();
    }

    /// Call it once the pawns have ridden their platforms.
    pub(crate) fn end_tick(&mut self) {
        self.riders.clear();
        for &slot in &self.movers {
            let Some(Solid { travel, pose, .. }) = &mut self.solids[slot] else { continue };
            travel.late = Span { from: if travel.was_teleported { *pose } else { travel.at_forecast }, to: *pose };
            travel.at_tick_start = *pose;
        }
    }

    /// Call it once the pawns have moved, before shots fly for `dt` seconds.
    pub(crate) fn forecast(&mut self, graph: &Graph, dt: f32) {
        self.is_anything_moving = false;
        self.fastest_driven = 0.0;
        for &slot in &self.movers {
            let Some(end) = self.solids[slot].as_ref().map(|solid| self.pose_after(solid, graph, dt)) else { continue };
            let Some(solid) = &mut self.solids[slot] else { continue };
            let Solid { travel, pose, geometry, .. } = solid;
            travel.at_forecast = *pose;
            if travel.ahead.to == end && travel.at_tick_start == end {
                travel.ahead = Span::still(end);
                travel.twist = Twist::default();
                continue;
            }
            let unless_jumped =
                |from: Pose| if (Span { from, to: *pose }).is_jump(travel.twist, dt) { *pose } else { from };
            let believed = unless_jumped(travel.ahead.to);
            let start = unless_jumped(travel.at_tick_start);
            travel.ahead = Span { from: believed, to: end };
            travel.twist = Span { from: start, to: end }.twist(dt);
            self.moving.put(slot, travel.ahead.bounds(&geometry.bounds()));
            self.is_anything_moving = true;
            if solid.nature == Nature::Driven {
                self.fastest_driven = self.fastest_driven.max(solid.speed_ahead());
            }
        }
        self.settle();
    }

    fn pose_after(&self, solid: &Solid, graph: &Graph, dt: f32) -> Pose {
        let body =
            graph.try_get_of_type::<RigidBody>(solid.lineage[0]).ok().filter(|body| nodes::is_moved_by_physics(body));
        let pose = solid.pose;
        let late = solid.travel.late;
        let (shift, turn) = match body {
            Some(body) if body.ang_vel() == ZERO => (body.lin_vel() * dt, ZERO),
            Some(body) => {
                let turn = body.ang_vel() * dt;
                let arm = pose.position - self.centre_of_mass(graph, body);
                (body.lin_vel() * dt + (Quat::from_scaled_axis(turn) * arm - arm), turn)
            }
            None => (late.shift(), late.turn()),
        };
        let rotation = if turn == ZERO { pose.rotation } else { Quat::from_scaled_axis(turn) * pose.rotation };
        let end = Pose { position: pose.position + shift, rotation };
        if end.is_finite() {
            end
        } else {
            pose
        }
    }

    /// In the world. A body spins about it, a kinematic one too.
    fn centre_of_mass(&self, graph: &Graph, body: &RigidBody) -> Vec3 {
        let origin = nodes::pose(graph, body.handle());
        let mut kilograms = 0.0;
        let mut moment = ZERO;
        let mut weightless = ZERO;
        if let RigidBodyMassPropertiesType::Additional { center_of_mass, .. } = body.mass_properties_type() {
            kilograms = body.mass();
            moment = origin.rotation * center_of_mass * kilograms;
        }
        for collider in body.children().iter().filter_map(|&child| graph[child].cast::<Collider>()) {
            let Some(solid) = self.solid(collider.handle()) else { continue };
            let density = collider.density().unwrap_or(1.0);
            let (volume, centre) = solid.volume();
            let offset = centre - origin.position;
            if density > 0.0 {
                kilograms += volume * density;
                moment += offset * (volume * density);
            } else if offset.amax() > OFF_CENTRE {
                // Where nothing has weight, physics takes one collider's centre, and that of two for the origin.
                weightless = if weightless == ZERO { offset } else { ZERO };
            }
        }
        origin.position + Some(moment / kilograms).filter(|offset| is_finite(*offset)).unwrap_or(weightless)
    }
}
