//! A client's copy of one level, and acting on the news of it.

use super::{
    births::{bear, move_under},
    company::Company,
    following::Following,
    inbox::Inbox,
    own::Own,
    shots::Shots,
    view_clock::ViewClock,
};
use crate::{
    control::{pawn_at_mut, pawn_holding, Member},
    engine::*,
    level::Loaders,
    net::{
        state::{is_machines_own, own_nodes, Ids, Ledger},
        wire::{take_fields, ticks_in, Fields, Id, News, Orders, Reference},
    },
    nodes,
    projectile::{KindSettings, Projectile},
    script::{HudEntry, Letter, Tick},
    sim::Simulation,
};
use fyrox::{fxhash::FxHashMap, scene::graph::event::GraphEvent};
use std::collections::VecDeque;

/// A shot that the server has removed has so many seconds to come to its own end here, and show it.
const SHOT_GRACE: f32 = 0.2;
/// News from further ahead of the view than this, in seconds, does not wait.
const LONGEST_WAIT: f32 = 2.0;

pub(super) const UNREADABLE: &str = "the server has sent a message that cannot be read. Run the same version on both.";

#[derive(Default)]
pub(super) struct Mirror {
    pub era: u32,
    pub ledger: Ledger,
    pub inbox: Inbox,
    pub clock: ViewClock,
    pub following: Following,
    pub own: Own,
    pub shots: Shots,
    pub company: Company,
    /// The last few, which are sent again and again.
    pub orders: Orders,
    /// Each piece waits until its frame is on the screen.
    pub news: VecDeque<(u32, News)>,
    /// The fields of each node's scripts that the server has changed.
    told: FxHashMap<Id, Fields>,
    hud: (Vec<HudEntry>, Fields),
    /// Shots, each with the ticks that it has left.
    doomed: Vec<(Handle<Node>, u32)>,
}

impl Mirror {
    pub fn new(era: u32, placed: &Graph) -> Self {
        let mut mirror = Self { era, ..Self::default() };
        Ids::of_level(placed).for_each(|(id, node)| mirror.ledger.ids.add(id, node));
        mirror
    }

    /// The error is a cause and its cure.
    pub fn act_on_news(&mut self, sim: &mut Simulation, loaders: Loaders) -> Result<(), String> {
        let (Some(now), dt) = (self.clock.now, sim.tick.dt) else { return Ok(()) };
        let seconds_since = |frame: u32| (now - f64::from(frame)) as f32 * dt;
        while self.news.front().is_some_and(|news| !(-LONGEST_WAIT..0.0).contains(&seconds_since(news.0))) {
            let Some((frame, news)) = self.news.pop_front() else { break };
            match news {
                News::Born(_, shooter) if self.shots.was_foreseen(&sim.tick, self.node_of(sim, shooter), true) => {}
                News::Born(group, _) => {
                    bear(&mut sim.tick, &mut self.ledger.ids, loaders, group)?;
                    sim.absorb_changes(false);
                }
                news => self
                    .act_on(sim, loaders, news, if frame == 0 { 0.0 } else { seconds_since(frame) })
                    .ok_or(UNREADABLE)?,
            }
        }
        self.doomed.iter_mut().for_each(|(_, ticks_left)| *ticks_left -= 1);
        for (node, _) in self.doomed.extract_if(.., |(_, ticks_left)| *ticks_left == 0) {
            sim.tick.scene.graph.remove_nodes(&[node]);
        }
        Ok(())
    }

    /// Gives a pawn that is no longer the client's own all that others have been told of it.
    pub fn let_go_of(&self, sim: &mut Simulation, loaders: Loaders, pawn: Handle<Node>) {
        for id in own_nodes(sim.tick.graph(), pawn).into_iter().filter_map(|node| self.ledger.ids.id(node)) {
            self.give_told(sim, loaders, id);
        }
    }

    /// Removes what scripts have added here, as the server adds it too. The client's own shots stay.
    pub fn vet_changes(&mut self, tick: &mut Tick) {
        for change in std::mem::take(&mut tick.shared.standing.changes) {
            let GraphEvent::Added(node) = change else { continue };
            let graph = &mut tick.scene.graph;
            let Ok(found) = graph.try_get_node(node) else { continue };
            if self.ledger.ids.id(node).is_some()
                || self.ledger.ids.id(found.parent()).is_none()
                || is_machines_own(found)
            {
                continue;
            }
            let shooter = found.try_get_script::<Projectile>().map(Projectile::shooter);
            if shooter.is_some_and(|shooter| shooter.is_some() && shooter == tick.shared.standing.own_pawn) {
                self.shots.foresee(true, tick.dt);
            } else {
                graph.remove_node(node);
            }
        }
    }

    pub fn node_of(&self, sim: &Simulation, reference: Reference) -> Handle<Node> {
        self.ledger.ids.find(sim.tick.graph(), reference)
    }

    /// `None` for news that no server sends.
    fn act_on(&mut self, sim: &mut Simulation, loaders: Loaders, news: News, elapsed: f32) -> Option<()> {
        let fields = |bytes: Vec<u8>| take_fields(&mut &bytes[..]);
        match news {
            News::Paths(_) | News::Born(..) => {}
            News::Removed(id) => self.remove(sim, id),
            News::Flags(id, flags) => {
                let Some(node) = self.living(sim, id) else { return Some(()) };
                let graph = &mut sim.tick.scene.graph;
                move_under(graph, node, self.ledger.ids.node(flags.parent).unwrap_or_default());
                graph[node].set_enabled(flags.is_enabled);
                flags.is_visible.into_iter().for_each(|is_visible| _ = graph[node].set_visibility(is_visible));
                graph.update_hierarchical_data_for_descendants(node);
                graph.traverse_iter(node).for_each(|(node, _)| sim.tick.shared.solids.notice(graph, node));
            }
            News::Put(id, place) => {
                let pose = place.pose()?;
                let Some(node) = self.living(sim, id) else { return Some(()) };
                nodes::set_local_pose(&mut sim.tick.scene.graph[node], pose);
                sim.tick.notice_changes();
            }
            News::State(id, bytes) => {
                let (mut fields, Some(node)) = (fields(bytes)?, self.living(sim, id)) else { return Some(()) };
                fields.keys().all(|&path| self.ledger.paths.has(path)).then_some(())?;
                self.told.entry(id).or_default().append(&mut fields);
                if pawn_holding(sim.tick.graph(), node) != sim.tick.shared.standing.own_pawn
                    || sim.tick.shared.standing.own_pawn.is_none()
                {
                    self.give_told(sim, loaders, id);
                }
            }
            News::Welcome(number) => self.company.own_number = number,
            News::Player(number, name, pawn) => {
                self.company.meet(sim, &mut self.ledger.ids, Member::new(number, &name), pawn)?
            }
            News::Left(number) => self.company.part_with(&mut sim.tick.scene.graph, &mut self.ledger.ids, number),
            News::Kind(bytes) => {
                let mut settings = KindSettings::default();
                self.ledger.lay_over(&fields(bytes)?, loaders, |visitor| _ = settings.visit("Kind", visitor))?;
                self.shots.add_kind(&mut sim.tick, settings)?;
            }
            News::Fired(fired) => {
                let shooter = self.node_of(sim, fired.shooter);
                self.shots.fly(&mut sim.tick, fired, shooter, elapsed.max(0.0))?;
            }
            News::Hud(bytes) => {
                self.hud.1.append(&mut fields(bytes)?);
                let mut entries: Vec<HudEntry> = Vec::new();
                self.ledger.lay_over(&self.hud.1, loaders, |visitor| _ = entries.visit("Hud", visitor))?;
                // All that it is told is for its player, whichever pawn they have by now.
                entries.iter_mut().for_each(|entry| entry.audience = Handle::NONE);
                sim.tick.board.take_from_server(&self.hud.0, &entries);
                self.hud.0 = entries;
            }
            News::Letter(topic, body) => sim.tick.shared.standing.post.arriving.push(Letter {
                topic,
                body,
                player: Handle::NONE,
                is_for_server: false,
            }),
        }
        Some(())
    }

    fn living(&self, sim: &Simulation, id: Id) -> Option<Handle<Node>> {
        self.ledger.ids.node(id).filter(|&node| sim.tick.graph().is_valid_handle(node))
    }

    fn give_told(&self, sim: &mut Simulation, loaders: Loaders, id: Id) {
        let Some((node, told)) = self.living(sim, id).zip(self.told.get(&id)) else { return };
        let graph = &mut sim.tick.scene.graph;
        self.ledger.give_state(&mut graph[node], told, &sim.index.schedule, loaders);
        pawn_at_mut(graph, pawn_holding(graph, node)).into_iter().for_each(|pawn| pawn.disturb());
    }

    fn remove(&mut self, sim: &mut Simulation, id: Id) {
        let living = self.living(sim, id).filter(|&node| node != sim.tick.graph().get_root());
        self.ledger.ids.node(id).into_iter().for_each(|node| _ = self.ledger.ids.remove(node));
        self.told.remove(&id);
        self.following.tracks.remove(&id);
        let Some(node) = living else { return };
        let graph = &mut sim.tick.scene.graph;
        if nodes::lineage(graph, node).any(|above| graph[above].has_script::<Projectile>()) {
            self.doomed.push((node, ticks_in(SHOT_GRACE, sim.tick.dt)));
        } else {
            graph.remove_node(node);
        }
    }
}
