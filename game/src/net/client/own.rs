//! The client's own pawn, which answers at once and is put right by the server's word.

use super::{
    easing::{Easing, Motion},
    fade::Fade,
    following::Following,
    merging::Merging,
    replay::{Replay, Step},
};
use crate::{
    control::{pawn_at, pawn_at_mut, Command, Cursor, PlayerController},
    engine::*,
    level::Loaders,
    math::{Pose, Vec3, ZERO},
    net::{
        state::{frame_of, support_of, Ledger, READOUTS},
        wire::{ticks_in, Brief, Id, OwnState},
    },
    nodes,
    script::Tick,
    sim::Simulation,
};

/// So many seconds can be played again.
const LONGEST_REPLAY: f32 = 1.5;
/// A swept pawn is drawn where it was, and eased to where it is, over up to so many m more than its speed explains.
/// One that is further off has been put there.
const MOST_EASED: f32 = 3.0;
const FADE: Fade = Fade { rate: 12.0, least: 1e-4 };
/// A pawn that the server has put further off than this, in m, has been teleported.
const TELEPORT: f32 = 0.5;

#[derive(Default)]
pub(super) struct Own {
    pub epoch: u8,
    /// How far the server's word has moved it in this tick, in m.
    pub correction: f32,
    steps: Vec<Step>,
    easing: Easing,
    /// Whether it is still where its file put it, as when this machine has only just joined.
    is_unplaced: bool,
    merging: Merging,
    /// The nodes that the server has told of in this tick.
    told: Vec<Id>,
    readouts: Vec<&'static str>,
    /// From where it is to where it is drawn.
    offset: Vec3,
    /// Where it is, and where it is drawn, from the end of a tick to the start of the next.
    displaced: Option<[Pose; 2]>,
}

/// What is needed to act on a brief.
pub(super) struct Means<'a> {
    pub ledger: &'a mut Ledger,
    pub following: &'a Following,
    pub loaders: Loaders<'a>,
}

impl Means<'_> {
    fn was_at(&self, node: Handle<Node>, ticks_ago: usize) -> Option<Pose> {
        self.following.tracks.get(&self.ledger.ids.id(node)?)?.was_at(ticks_ago)
    }
}

/// The server's word, and how it stands to the steps that are kept.
struct Heard<'a> {
    brief: &'a Brief,
    told: &'a OwnState,
    /// The place of the first step that the server has yet to play.
    first: usize,
    has_jumped: bool,
}

impl Own {
    pub fn open_tick(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        let pawn = tick.shared.standing.own_pawn;
        if let Some([pose, _]) = self.displaced.take().filter(|&[_, drawn]| nodes::pose(graph, pawn) == drawn) {
            nodes::set_exact_pose(graph, pawn, pose);
        }
        self.correction = 0.0;
        self.told.clear();
    }

    pub fn hear(&mut self, sim: &mut Simulation, means: Means, node: Handle<Node>, brief: &Brief, told: &OwnState) {
        let is_new = std::mem::replace(&mut sim.tick.shared.standing.own_pawn, node) != node;
        let has_jumped = std::mem::replace(&mut self.epoch, brief.epoch) != brief.epoch || is_new;
        self.steps.retain(|step| step.number >= brief.played.saturating_sub(ticks_in(LONGEST_REPLAY, sim.tick.dt) / 2));
        self.told = told.keys().copied().collect();
        if is_new {
            (self.easing, self.merging, self.offset) = Default::default();
            self.is_unplaced = means.was_at(node, 0).is_none();
            self.steps.iter_mut().for_each(|step| (step.motion, step.shove) = (None, None));
        }
        obey(sim, &means, node, brief);
        if let Some((pawn, fields)) = pawn_at_mut(&mut sim.tick.scene.graph, node).zip(told.get(&READOUTS)) {
            means.ledger.give_readouts(pawn, fields, &mut self.readouts, means.loaders);
        }
        let first = self.steps.partition_point(|step| step.number <= brief.played);
        let graph = sim.tick.graph();
        let is_seated = brief.is_seated && pawn_at(graph, node).is_some_and(|pawn| pawn.seat().is_some());
        let is_swept = nodes::dynamic_body(graph, node).is_none() && !is_seated;
        let dt = f64::from(sim.tick.dt);
        let ahead = if is_swept { 0 } else { self.steps.len() - first };
        sim.tick.clock.ticks = brief.clock.0 + ahead as u64;
        sim.tick.clock.seconds = brief.clock.1 + ahead as f64 * dt;
        let heard = Heard { brief, told, first, has_jumped };
        if is_swept {
            self.replay(sim, means, heard);
        } else {
            self.merge(sim, means, heard);
        }
    }

    /// Call it once the server's word of this tick has been heard.
    pub fn ease(&mut self, tick: &mut Tick) {
        self.correction += self.easing.apply(&mut tick.scene.graph, tick.shared.standing.own_pawn, tick.dt);
        if std::mem::take(&mut self.easing.has_begun_afresh) {
            self.steps.iter_mut().for_each(|step| step.motion = None);
        }
    }

    pub fn begin_step(&mut self, tick: &mut Tick, number: u32, command: Command) {
        let pawn = pawn_at_mut(&mut tick.scene.graph, tick.shared.standing.own_pawn);
        self.steps.drain(..self.steps.len().saturating_sub(ticks_in(LONGEST_REPLAY, tick.dt) as usize));
        self.steps.push(Step { number, command, shove: pawn.and_then(|pawn| *pawn.shove_mut()), ..Step::default() });
    }

    pub fn end_step(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        let node = tick.shared.standing.own_pawn;
        let Some((step, pawn)) = self.steps.last_mut().zip(pawn_at(graph, node)) else { return };
        step.support = support_of(graph, node);
        step.has_teleported = pawn.was_teleported();
        step.motion = Motion::of(graph, node).map(|motion| (motion, self.easing.applied));
        if step.has_teleported {
            self.easing.forget();
        }
        FADE.step(&mut self.offset, step.has_teleported, tick.dt);
        if self.offset != ZERO {
            let pose = nodes::pose(graph, node);
            nodes::set_exact_pose(graph, node, Pose { position: pose.position + self.offset, ..pose });
            self.displaced = Some([pose, nodes::pose(graph, node)]);
        }
    }

    pub fn before_showing(&mut self, sim: &mut Simulation, ledger: &mut Ledger) {
        self.merging.notice_stirred(sim, ledger, &self.told, self.last_number());
    }

    pub fn after_showing(&mut self, sim: &mut Simulation, ledger: &mut Ledger) {
        self.merging.notice_shown(sim, ledger, &self.told);
    }

    fn last_number(&self) -> u32 {
        self.steps.last().map_or(0, |step| step.number)
    }

    fn replay(&mut self, sim: &mut Simulation, means: Means, heard: Heard) {
        let Heard { brief, told, first, has_jumped } = heard;
        let graph = &mut sim.tick.scene.graph;
        let node = sim.tick.shared.standing.own_pawn;
        let before = nodes::pose(graph, node).position;
        let Some((look, shove)) = pawn_at_mut(graph, node).map(|it| (it.control_rotation(), *it.shove_mut())) else {
            return;
        };
        let speed = |sim: &Simulation| pawn_at(sim.tick.graph(), node).map_or(0.0, |pawn| pawn.velocity().norm());
        let own_speed = speed(sim);
        self.merging.take_all(sim, means.ledger, means.loaders, told);
        let most_eased = MOST_EASED + own_speed.max(speed(sim)) * LONGEST_REPLAY;
        if has_jumped {
            self.adopt_view(sim.tick.graph(), node, first);
        }
        let Means { ledger: Ledger { ids, .. }, following, .. } = means;
        let pose = brief.place.pose().unwrap_or_default();
        let base = ids.find(sim.tick.graph(), brief.base);
        Replay { pawn: node, pose, base, steps: &self.steps[first..], following, ids }.play(sim);
        if let Some(pawn) = pawn_at_mut(&mut sim.tick.scene.graph, node).filter(|_| !has_jumped) {
            pawn.set_control_rotation(look);
            *pawn.shove_mut() = pawn.shove_mut().or(shove);
        }
        let error = before - nodes::pose(sim.tick.graph(), node).position;
        self.correction = error.norm();
        let is_eased = if has_jumped { (self.offset + error).norm() < TELEPORT } else { error.norm() < most_eased };
        self.offset = if is_eased { self.offset + error } else { ZERO };
    }

    fn merge(&mut self, sim: &mut Simulation, means: Means, heard: Heard) {
        let Heard { brief, told, first, has_jumped } = heard;
        let node = sim.tick.shared.standing.own_pawn;
        // What the server has yet to do to the body shows in a later brief.
        let Some(pending) = pawn_at(sim.tick.graph(), node).map(|pawn| pawn.pending()) else { return };
        if has_jumped {
            self.merging.take_all(sim, means.ledger, means.loaders, told);
        } else {
            self.merging.take_settled(sim, means.ledger, means.loaders, told, [brief.played, self.last_number()]);
        }
        pawn_at_mut(&mut sim.tick.scene.graph, node).into_iter().for_each(|pawn| pawn.set_pending(pending));
        let graph = sim.tick.graph();
        let then = self.steps[..first].last().filter(|step| step.number == brief.played).and_then(|step| step.motion);
        let is_outdated = self.steps[first..].iter().any(|step| step.has_teleported);
        let is_sudden = has_jumped || self.is_unplaced;
        let now = || Some((Motion::of(graph, node)?, self.easing.applied));
        let ours = then.or_else(|| self.is_unplaced.then(now).flatten());
        self.is_unplaced &= then.is_none();
        if let (Some(ours), Some(velocities), false) = (ours, brief.velocities, is_outdated) {
            let base = means.ledger.ids.find(graph, brief.base);
            // Its base must be of the same tick as ours.
            let frame = then.and_then(|_| means.was_at(base, self.steps.len() - first));
            let pose = frame.unwrap_or_else(|| frame_of(graph, node, base)) * brief.place.pose().unwrap_or_default();
            let has_teleported = is_sudden && (pose.position - ours.0.pose.position).norm() > TELEPORT;
            self.easing.hear(&Motion { pose, velocities }, &ours, has_teleported);
        }
    }

    /// The server has paid no heed to where the orders since then looked.
    fn adopt_view(&mut self, graph: &Graph, node: Handle<Node>, first: usize) {
        let Some(pawn) = pawn_at(graph, node) else { return };
        for step in &mut self.steps[first..] {
            step.command = Command { control_rotation: pawn.control_rotation(), aim: None, ..step.command };
        }
    }
}

/// Gives the client's controller the pawn, and what the server's scripts have done to that controller.
fn obey(sim: &mut Simulation, means: &Means, node: Handle<Node>, brief: &Brief) {
    let cutscene = brief.cutscene.map(|(camera, blend)| (means.ledger.ids.find(sim.tick.graph(), camera), blend));
    sim.tick.with_script(*sim.first_controller, |controller: &mut PlayerController, tick| {
        controller.be_given(tick, node);
        controller.suspend_input(brief.is_suspended);
        let cursors = [Cursor::Free, Cursor::Locked, Cursor::Confined];
        controller.set_cursor(cursors.into_iter().find(|&cursor| Some(cursor as u8) == brief.cursor));
        match cutscene {
            Some((camera, blend_time)) => controller.take_view(camera, blend_time),
            None => controller.give_view_back(),
        }
    });
    pawn_at_mut(&mut sim.tick.scene.graph, node).into_iter().for_each(|pawn| pawn.set_dead(brief.is_dead));
}
