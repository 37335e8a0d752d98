//! Its checks and gizmos.

use super::fields::CameraRig;
use pawnkit::{nodes, prelude::*, view::Rail};

/// How long a box is drawn along an axis on which it is free, in m.
const ENDLESS: f32 = 200.0;

impl CameraRig {
    pub(super) fn check_fields(&self, check: &mut Check) {
        let Check { graph, node: own, .. } = *check;
        check.require(graph[own].is_camera(), "it is not on a Camera, so nothing can look through it. Put it on one.");
        let is_fine = |node: Handle<Node>| !nodes::lineage(graph, node).any(|above| above == own);
        let wanted = "a node that is neither this one nor under it, or clear the field";
        check.optional_node("follow", *self.follow, wanted, |_| is_fine(*self.follow));
        for (index, &node) in self.look_at.iter().enumerate() {
            let wanted = "a node that is neither this one nor under it, or remove the entry";
            check.node(&format!("look_at[{index}]"), node, wanted, |_| is_fine(node));
        }
        let wanted = "a node with a child at each point of the curve, or clear the field";
        check.optional_node("rail", *self.rail, wanted, |rail| rail.children().len() >= 2);
        check.optional_node("bounds_at", *self.bounds_at, "the middle of the box, or clear the field", |_| true);
        check.require(
            !*self.stays_put || self.rail.is_none(),
            "with `stays_put` on it never uses its `rail`. Clear one of them.",
        );
    }

    pub(super) fn draw_reach(&self, gizmos: &mut Gizmos) {
        let graph = gizmos.graph;
        let placed = gizmos.pose();
        let parent = nodes::pose(graph, graph[gizmos.node].parent());
        let offset = if *self.relative { parent.rotation * *self.offset } else { *self.offset };
        let target = Some(self.target(graph, gizmos.node, Handle::NONE)).filter(|target| target.is_some());
        let focus = target.map_or(placed.position - offset, |target| nodes::pose(graph, target).position);
        gizmos.color = Color::opaque(120, 200, 255);
        if *self.stays_put {
            gizmos.arrow(placed.position, placed.forward() * 2.0);
        } else {
            gizmos.arrow(focus + offset, -offset);
        }
        self.look_at.iter().for_each(|&subject| gizmos.link(subject));
        if *self.bounds != ZERO {
            gizmos.block(
                self.bounds_pose(graph, placed.position),
                self.bounds.map(|size| if size > 0.0 { size } else { ENDLESS }),
            );
        }
        let mut rail = Rail::default();
        rail.lay(self.rail_points(graph));
        gizmos.color = Color::opaque(255, 220, 80);
        gizmos.path(rail.places().filter_map(|place| rail.point(place)));
        if *self.dead_zone > 0.0 {
            gizmos.color = Color::opaque(255, 90, 70);
            gizmos.capsule(Capsule::ball(focus, *self.dead_zone));
        }
    }
}
