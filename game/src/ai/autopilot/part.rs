use super::{
    aiming::{aimed, would_hit_its_mount},
    setup::MESH_RANGE,
    Autopilot, Status,
};
use pawnkit::{
    ai::{Guide, Pilot},
    control::{pawn_at, pawn_at_mut},
    navigation::Path,
    nodes,
    prelude::*,
    script::{Runs, Waymarks},
};

impl ScriptTrait for Autopilot {}

impl Part for Autopilot {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::OnServer;

    fn tick(&mut self, tick: &mut Tick) {
        let node = self.pawn(tick.graph(), tick.node);
        let is_free = |pawn: &Pawn| !pawn.is_possessed() && !pawn.is_dead() && pawn.seat().is_none();
        let before = std::mem::replace(&mut self.live.driven, node);
        let has_changed = before.is_some() && before != node;
        if has_changed || !pawn_at(tick.graph(), node).is_some_and(is_free) || !tick.graph()[node].is_globally_enabled()
        {
            self.live.pilot = Pilot::default();
            self.live.guide = Guide::default();
            self.live.status = Status::Idle;
            return;
        }
        let intent = self.steer(tick, node);
        let is_armed = self.live.aim.is_some() || self.live.is_firing;
        let command = pawn_at(tick.graph(), node).filter(|_| is_armed).map(|pawn| {
            let eye = pawn.sight(tick.graph(), node);
            let fires = self.live.is_firing && !would_hit_its_mount(tick, node, self.live.aim);
            aimed(pawn, eye, intent.unwrap_or_default(), self.live.aim, fires, tick.dt)
        });
        match (pawn_at_mut(&mut tick.scene.graph, node), command, intent) {
            (Some(pawn), Some(command), _) => pawn.send(command),
            (Some(pawn), None, Some(intent)) => pawn.drive(intent),
            _ => {}
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        if *self.show_path {
            tick.show_lines(self.path().into_iter().flat_map(Path::lines));
        }
        if let Some(gauge) = self.show_mesh.then(|| self.gauge(tick.graph(), tick.node)).flatten() {
            tick.show_mesh(gauge, nodes::pose(tick.graph(), self.pawn(tick.graph(), tick.node)).position, MESH_RANGE);
        }
    }

    fn mark_ways(&self, marks: &mut Waymarks) {
        self.live.guide.mark_snags(marks);
    }

    fn check(&self, check: &mut Check) {
        self.check_fields(check);
        self.check_ways(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        self.draw_stops(gizmos);
        self.draw_ways(gizmos);
    }
}
