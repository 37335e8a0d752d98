//! What is shown of the wheels.

use super::{PerWheel, Wheels};
use crate::{
    math::{wrap_degrees, Angles, Pose, UP},
    nodes,
    script::Tick,
};

impl Wheels {
    /// Steers, spins and lifts the wheel nodes. Call it from `present`.
    pub fn show(&mut self, tick: &mut Tick) {
        let car = tick.pose();
        let graph = &mut tick.scene.graph;
        let nodes: PerWheel<_> = self.nodes().collect();
        self.rolled.resize(nodes.len(), 0.0);
        for (index, (node, wheel)) in nodes.into_iter().zip(&self.live.wheels).enumerate() {
            let turned = (wheel.rolling_speed / *self.wheel_radius * tick.dt).to_degrees();
            self.rolled[index] = wrap_degrees(self.rolled[index] + turned);
            let local = Pose {
                position: wheel.rest.position + UP * wheel.compression,
                rotation: Angles::new(wheel.steer, -self.rolled[index], 0.0).rotation() * wheel.rest.rotation,
            };
            let depth = nodes::lineage(graph, node).position(|ancestor| ancestor == tick.node);
            match depth {
                None | Some(0) => {}
                Some(1) => {
                    graph[node].local_transform_mut().set_position(local.position).set_rotation(local.rotation);
                }
                Some(_) => nodes::set_pose(graph, node, car * local),
            }
        }
    }
}
