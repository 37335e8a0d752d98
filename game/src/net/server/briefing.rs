//! What one client alone is told: its own pawn, and its HUD.

use super::{guest::Stay, watch::bytes_of, world::World};
use crate::{
    control::{pawn_at, PlayerController},
    engine::*,
    net::{
        state::{frame_of, own_nodes, Ledger, Naming, READOUTS},
        wire::{changed, Brief, News, OwnState},
    },
    nodes,
    script::{HudEntry, Tick},
    sim::Simulation,
};

/// With more bytes of state than this, a pawn's seldom arrives whole.
const MOST_OWN_BYTES: usize = 16_384;

impl Stay {
    pub(super) fn brief(&self, sim: &mut Simulation, world: &mut World) -> Option<(Brief, OwnState)> {
        let graph = sim.tick.graph();
        let ids = &world.ledger.ids;
        let controller = graph.try_get_script_of::<PlayerController>(self.controller).ok()?;
        let pawn = pawn_at(graph, self.pawn)?;
        let base = world.bodies.base_of(graph, ids, self.pawn);
        let brief = Brief {
            pawn: ids.reference(self.pawn),
            epoch: self.epoch,
            played: self.queue.played,
            clock: (sim.tick.clock.ticks, sim.tick.clock.seconds),
            base: ids.reference(base),
            place: (frame_of(graph, self.pawn, base).inverse() * nodes::pose(graph, self.pawn)).into(),
            velocities: nodes::dynamic_body(graph, self.pawn).map(|body| [body.lin_vel(), body.ang_vel()]),
            is_seated: pawn.seat().is_some(),
            is_dead: pawn.is_dead(),
            is_suspended: controller.is_suspended(),
            cursor: controller.chosen_cursor().map(|cursor| cursor as u8),
            cutscene: controller.outlook().cutscene.map(|offer| (ids.reference(offer.camera), offer.blend_time)),
        };
        let mut state = OwnState::from([(READOUTS, world.ledger.readouts_of(pawn))]);
        for node in own_nodes(graph, self.pawn) {
            let found = &mut sim.tick.scene.graph[node];
            let schedule = &sim.index.schedule;
            if let Some(id) = Ledger::has_state(found, schedule).then(|| world.ledger.ids.id(node)).flatten() {
                state.insert(id, world.ledger.state_of(found.scripts_mut(), schedule, Naming::Number));
            }
        }
        if state.values().flat_map(|fields| fields.values()).map(Vec::len).sum::<usize>() > MOST_OWN_BYTES {
            sim.tick.report(format!(
                "Pawn \"{}\": it has over {MOST_OWN_BYTES} bytes of state, too many to send to its player. \
                Keep what they need not predict in `Unsent`.",
                nodes::name(sim.tick.graph(), self.pawn)
            ));
            state.clear();
        }
        Some((brief, state)).filter(|(brief, _)| brief.is_sound())
    }

    pub(super) fn notice_hud(&mut self, tick: &Tick, world: &mut World) {
        let mut entries: Vec<HudEntry> = tick.board.told_to([self.controller, self.pawn]).collect();
        if entries != self.hud.0 {
            let now = world.ledger.flatten(Naming::Number, |visitor| _ = entries.visit("Hud", visitor));
            let mut news = changed(&now, &self.hud.1);
            self.news.push((world.frame, News::Hud(bytes_of(&news))));
            self.hud.1.append(&mut news);
            self.hud.0 = entries;
        }
    }
}
