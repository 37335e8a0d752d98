//! Its checks and gizmos.

use super::Autopilot;
use pawnkit::{
    ai::Physique,
    navigation::{Ending, Gauge, Path, Request, Scout},
    nodes,
    prelude::*,
};

/// The mesh is drawn within so many m of the pawn.
pub const MESH_RANGE: f32 = 30.0;

impl Autopilot {
    pub(super) fn check_fields(&self, check: &mut Check) {
        let Check { graph, node: own, .. } = *check;
        let pawn = self.pawn(graph, own);
        if check.node("pawn", pawn, "the pawn to drive", |node| node.try_get_script_component::<Pawn>().is_some()) {
            let mut others = graph.pair_iter().filter(|&(other, _)| other != own);
            let rival = others.find(|&(other, node)| {
                node.try_get_script::<Self>().is_some_and(|rival| rival.pawn(graph, other) == pawn)
            });
            if let Some((_, rival)) = rival {
                check.fault(format_args!("\"{}\" drives the same pawn. Remove one of them.", rival.name()));
            }
        }
        check.optional_node("follow", *self.follow, "a node that is not part of the pawn, or clear the field", |_| {
            !nodes::lineage(graph, *self.follow).any(|node| node == pawn)
        });
        check.optional_node("route", *self.route, "a node whose children are waypoints, or clear the field", |route| {
            !route.children().is_empty() || !self.waypoints.is_empty()
        });
        if self.follow.is_none() {
            let waypoints = self.waypoints(graph, own);
            check.require(
                !waypoints.is_empty() || *self.scripted,
                "it has no waypoints and nothing to follow. Fill `waypoints`, or set `route`, `follow` or `scripted`.",
            );
            for (index, &waypoint) in waypoints.iter().enumerate() {
                let stays = !nodes::lineage(graph, waypoint).any(|node| node == pawn);
                check.node(
                    &format!("waypoints[{index}]"),
                    waypoint,
                    "a node that is not part of the pawn, or remove the entry",
                    |_| stays,
                );
            }
        }
    }

    pub(super) fn draw_stops(&self, gizmos: &mut Gizmos) {
        let graph = gizmos.graph;
        let stops = if self.follow.is_some() {
            std::slice::from_ref(&*self.follow)
        } else {
            self.waypoints(graph, gizmos.node)
        };
        let stops = stops.iter().filter(|&&stop| graph.is_valid_handle(stop));
        let back_to_first = stops.clone().take(usize::from(*self.looped));
        let mut from = nodes::pose(graph, self.pawn(graph, gizmos.node)).position;
        gizmos.color = Color::opaque(255, 120, 220);
        for &stop in stops.chain(back_to_first) {
            let to = nodes::pose(graph, stop).position;
            gizmos.arrow(from, to - from);
            gizmos.circle(to, Vec3::y(), *self.reach_radius);
            from = to;
        }
    }

    pub(super) fn check_ways(&self, check: &mut Check) {
        let Some((gauge, scout)) = self.gauge(check.graph, check.node).zip(check.scout()) else { return };
        let graph = check.graph;
        let mut paths = self.paths(graph, check.node, gauge, scout);
        paths.retain(|(_, path)| path.ending == Ending::Nearest);
        paths.sort_by_key(|&([_, to], _)| to.index());
        paths.dedup_by_key(|&mut ([_, to], _)| to);
        for ([from, to], path) in paths {
            let [pawn, from_name, to_name] =
                [self.pawn(graph, check.node), from, to].map(|node| nodes::name(graph, node));
            let short_by = (nodes::pose(graph, to).position - path.end()).norm();
            let start = if from_name == pawn { String::new() } else { format!(" from \"{from_name}\"") };
            check.fault(format_args!(
                "\"{pawn}\" cannot reach the waypoint \"{to_name}\"{start}, but stops {short_by:.1} m short. \
                Move the waypoint, or open a way that is {:.1} m wide. `show_mesh` draws where it can go.",
                3.0 * gauge.radius
            ));
        }
    }

    pub(super) fn draw_ways(&self, gizmos: &mut Gizmos) {
        let graph = gizmos.graph;
        let is_wanted = *self.show_mesh || !self.waypoints(graph, gizmos.node).is_empty();
        let Some(gauge) = self.gauge(graph, gizmos.node).filter(|_| is_wanted) else { return };
        let Some(scout) = gizmos.scout() else { return };
        if *self.show_mesh {
            gizmos.lines(scout.mesh_lines(
                gauge,
                nodes::pose(graph, self.pawn(graph, gizmos.node)).position,
                MESH_RANGE,
            ));
        }
        for (_, path) in self.paths(graph, gizmos.node, gauge, scout) {
            gizmos.lines(path.lines());
        }
    }

    /// Of a pawn on the ground that finds its way.
    pub(super) fn gauge(&self, graph: &Graph, own: Handle<Node>) -> Option<Gauge> {
        let mut gauge = Physique::of_movement(graph, self.pawn(graph, own)).filter(|_| *self.find_path)?.gauge;
        gauge.max_drop = *self.max_drop;
        Some(gauge)
    }

    /// Each with the nodes that it is from and to. After a waypoint out of reach, it goes on from the one before.
    fn paths(&self, graph: &Graph, own: Handle<Node>, gauge: Gauge, scout: &Scout) -> Vec<([Handle<Node>; 2], Path)> {
        let pawn = self.pawn(graph, own);
        let stops = if self.follow.is_some() { &[] } else { self.waypoints(graph, own) };
        let stops = stops.iter().copied().filter(|&stop| graph.is_valid_handle(stop));
        let back_to_first = stops.clone().take(usize::from(*self.looped));
        let mut from = (pawn, nodes::pose(graph, pawn).position);
        let paths = stops.chain(back_to_first).map(|stop| {
            let mut request = Request::new(gauge, from.1, nodes::pose(graph, stop).position);
            request.reach = *self.reach_radius;
            request.ignored = [pawn, stop];
            let path = scout.path(request);
            let ends = [from.0, stop];
            if path.ending != Ending::Nearest {
                from = (stop, path.end());
            }
            (ends, path)
        });
        paths.collect()
    }
}
