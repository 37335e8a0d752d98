use super::fields::{is_apart, CameraRig, Follower};
use pawnkit::{
    control::{pawn_holding, PlayerController},
    nodes,
    parts::{CameraZone, Monitor},
    prelude::*,
    script::Runs,
    view::{Shot, View, ViewOffer},
};

/// Seconds that the view takes to get to one that nothing names.
const BLEND_TIME: f32 = 0.6;

impl CameraRig {
    /// Makes the shot's view, and puts this node there for monitors and traces.
    fn take(&mut self, tick: &mut Tick, shot: &mut Shot) {
        let graph = tick.graph();
        let now = tick.number();
        let points = self.rail_points(graph);
        self.live.rail.lay(points);
        self.live.followers.retain(|follower| follower.last_tick + 1 >= now);
        let known = self.live.followers.iter().position(|follower| follower.controller == shot.controller);
        let mut follower = known.map_or(Follower::default(), |place| self.live.followers.remove(place));
        follower.controller = shot.controller;
        follower.last_tick = now;
        let placed = nodes::pose(graph, graph[tick.node].parent()) * self.live.placed.unwrap_or_default();
        shot.view = self.shoot(graph, &mut follower, shot, placed);
        shot.is_directed = true;
        self.live.followers.push(follower);
        let carries = |node: Handle<Node>| graph.is_valid_handle(node) && !is_apart(graph, node, tick.node);
        if !carries(*self.rail) && !carries(*self.bounds_at) && tick.is_presented() && shot.view.pose.is_finite() {
            tick.set_pose(shot.view.pose);
        }
    }
}

/// Whether a zone, a pawn or a monitor has it for its camera.
fn is_named(graph: &Graph, camera: Handle<Node>) -> bool {
    graph.linear_iter().any(|node| {
        node.try_get_scripts::<CameraZone>().any(|zone| *zone.camera == camera)
            || node.try_get_scripts::<Monitor>().any(|monitor| *monitor.source == camera)
            || node.try_get_script_component::<Pawn>().is_some_and(|pawn| *pawn.camera == camera)
    })
}

impl ScriptTrait for CameraRig {}

impl Part for CameraRig {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::Apart;

    fn start(&mut self, tick: &mut Tick) {
        if self.live.placed.is_none() || tick.was_put_back() {
            let parent = nodes::pose(tick.graph(), tick.graph()[tick.node].parent());
            self.live.frame = if *self.relative && self.live.placed.is_none() { parent } else { self.live.frame };
            self.live.placed = Some(nodes::local_pose(&tick.graph()[tick.node]));
            self.live.is_unclaimed = *self.takes_view && !is_named(tick.graph(), tick.node);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let is_watched = |follower: &Follower| follower.controller.is_some() && follower.last_tick + 1 >= tick.number();
        if let Some(view) =
            View::of_camera(tick.graph(), tick.node).filter(|_| !self.live.followers.iter().any(is_watched))
        {
            let mut shot = Shot::new(view, tick.node, tick.dt);
            shot.pawn = tick.all::<PlayerController>().next().map(|(_, first)| first.pawn()).unwrap_or_default();
            self.take(tick, &mut shot);
        }
    }

    fn direct(&mut self, tick: &mut Tick) {
        if !self.live.is_unclaimed || !*self.takes_view {
            return;
        }
        let mut offer = ViewOffer::new(tick.node, BLEND_TIME);
        offer.priority = i32::MIN;
        let holder = pawn_holding(tick.graph(), tick.node);
        for place in 0..tick.all::<PlayerController>().count() {
            let pawn = tick.all::<PlayerController>().nth(place).map(|(_, controller)| controller.pawn());
            pawn.filter(|&pawn| holder.is_none() || holder == pawn)
                .into_iter()
                .for_each(|pawn| tick.offer_view(pawn, offer));
        }
    }

    fn drive_view(&mut self, tick: &mut Tick, shot: &mut Shot) {
        if shot.camera == tick.node {
            self.take(tick, shot);
        }
    }

    fn check(&self, check: &mut Check) {
        self.check_fields(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        self.draw_reach(gizmos);
    }
}
