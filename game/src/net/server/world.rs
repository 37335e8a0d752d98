//! All that a server knows of one level, and has told of it.

use super::{births::describe, bodies::Bodies, shots::Shots, watch::Watch};
use crate::{
    engine::*,
    net::{
        level::Offer,
        state::{own_nodes, Ids, Ledger},
        wire::{Born, Id, News},
    },
    nodes,
    projectile::Projectile,
    sim::Simulation,
};
use fyrox::scene::graph::event::GraphEvent;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct World {
    pub offer: Offer,
    pub ledger: Ledger,
    pub bodies: Bodies,
    pub watch: Watch,
    pub shots: Shots,
    /// Its count of ticks. Each that is a multiple of `interval` ends with a snapshot.
    pub frame: u32,
    pub interval: u32,
    /// Since the last snapshot, each with its frame.
    pub news: Vec<(u32, News)>,
    pub paths_told: usize,
    /// Each player's name and pawn as they were last told, by number.
    pub players: BTreeMap<u32, (String, u32)>,
    /// The scene's index and its clock, as the last tick left them.
    pub scene: (Uuid, u64),
    /// The nodes that play has added, by the first of those that came together.
    added: BTreeMap<Id, Vec<Born>>,
    level_nodes: Id,
    next_id: Id,
}

impl World {
    pub fn new(sim: &mut Simulation, placed: &Graph, offer: Offer, interval: u32) -> Self {
        let scene = (sim.index.identity, sim.tick.clock.ticks);
        let mut world = Self { offer, frame: interval, interval, scene, ..Self::default() };
        sim.absorb_changes(true);
        sim.tick.shared.standing.changes.clear();
        let mut level = Ids::default();
        for (id, node) in Ids::of_level(placed) {
            level.add(id, node);
            world.level_nodes = id + 1;
            if let Ok(found) = sim.tick.graph().try_get_node(node) {
                world.ledger.ids.add(id, node);
                world.bodies.add(id, node, &placed[node], level.id(placed[node].parent()).unwrap_or(id));
                if Ledger::has_state(found, &sim.index.schedule) {
                    world.watch.add(id, node, placed[node].scripts().cloned().collect());
                }
            }
        }
        world.next_id = world.level_nodes;
        let all: Vec<Handle<Node>> = nodes::in_tree_order(sim.tick.graph(), sim.tick.graph().get_root()).collect();
        all.into_iter().for_each(|node| world.bear(sim, node, false));
        world.shots.learn_kinds(&sim.tick, &mut world.ledger);
        world
    }

    pub fn tell(&mut self, news: impl IntoIterator<Item = News>) {
        self.news.extend(news.into_iter().map(|news| (self.frame, news)));
    }

    /// Takes in what a tick has added, removed and stirred up.
    pub fn notice_tick(&mut self, sim: &mut Simulation) {
        for change in std::mem::take(&mut sim.tick.shared.standing.changes) {
            match change {
                GraphEvent::Added(node) => self.bear(sim, node, true),
                // What is moved under another parent may be told of as gone.
                GraphEvent::Removed(node) if sim.tick.graph().is_valid_handle(node) => {}
                GraphEvent::Removed(node) => self.bury(node),
            }
        }
        let graph = sim.tick.graph();
        let mut hasten = |node: Handle<Node>, however_large: bool| {
            self.ledger.ids.id(node).into_iter().for_each(|id| self.watch.hasten(id, however_large));
        };
        for &pawn in
            sim.tick.shared.awake_pawns.iter().filter(|&&pawn| self.bodies.notice_deeds(graph, pawn, sim.tick.dt))
        {
            own_nodes(graph, pawn).into_iter().for_each(|node| hasten(node, true));
        }
        let reached = sim.tick.shared.signals.addressees().flat_map(|node| nodes::lineage(graph, node));
        for node in reached.filter(|&node| node != graph.get_root()) {
            graph[node].children().iter().chain([&node]).for_each(|&near| hasten(near, false));
        }
        self.scene = (sim.index.identity, sim.tick.clock.ticks);
    }

    /// Looks for changes of flags and of scripts' state.
    pub fn survey(&mut self, sim: &mut Simulation) {
        let (news, rescripted) = self.bodies.survey(sim.tick.graph(), &self.ledger.ids, &sim.index.schedule);
        self.tell(news);
        rescripted.into_iter().for_each(|(id, node)| self.watch.add(id, node, Vec::new()));
        let news = self.watch.look_at_due(sim, &mut self.ledger, self.frame);
        self.tell(news);
    }

    /// All that has happened in the level, for one who joins now.
    pub fn story(&mut self, sim: &mut Simulation) -> Vec<News> {
        let is_there = |id: Id| self.ledger.ids.node(id).is_some();
        let living = |group: &Vec<Born>| group.iter().filter(|born| is_there(born.id)).cloned().collect();
        let mut news: Vec<News> = self.added.values().map(|group| News::Born(living(group), 0)).collect();
        news.extend(self.players.iter().map(|(&number, (name, pawn))| News::Player(number, name.clone(), *pawn)));
        // What has been moved out of a node must be so before that goes.
        news.extend(self.bodies.changed_flags());
        news.extend((0..self.level_nodes).filter(|&id| !is_there(id)).map(News::Removed));
        news.extend(self.watch.all_told(sim, &mut self.ledger));
        news.extend(self.shots.in_air(&sim.tick, &self.ledger));
        news
    }

    /// Tells of the topmost new node above `node`, and of all under that.
    fn bear(&mut self, sim: &mut Simulation, node: Handle<Node>, is_fresh: bool) {
        let ids = &mut self.ledger.ids;
        let Some(top) = nodes::lineage(sim.tick.graph(), node).take_while(|&it| ids.id(it).is_none()).last() else {
            return;
        };
        let births = describe(&mut sim.tick, ids, &mut self.next_id, top, is_fresh);
        let Some(first) = births.first().map(|birth| birth.born.id) else { return };
        let shot = sim.tick.graph()[top].try_get_script::<Projectile>();
        let shooter = ids.reference(shot.map(Projectile::shooter).unwrap_or_default());
        let group: Vec<Born> = births.iter().map(|birth| birth.born.clone()).collect();
        self.tell([News::Born(group.clone(), shooter)]);
        self.added.insert(first, group);
        for birth in births {
            let id = birth.born.id;
            let found = &sim.tick.graph()[birth.node];
            self.bodies.add(id, birth.node, found, birth.born.parent);
            if Ledger::has_state(found, &sim.index.schedule) {
                self.watch.add(id, birth.node, birth.scripts);
                let news = self.watch.look_at(sim, &mut self.ledger, id, self.frame);
                self.tell(news);
            }
        }
    }

    fn bury(&mut self, node: Handle<Node>) {
        let Some(id) = self.ledger.ids.remove(node) else { return };
        self.watch.remove(id);
        let is_gone = |born: &Born| self.ledger.ids.node(born.id).is_none();
        let group = self.added.range(..=id).next_back().filter(|(_, group)| group.iter().all(is_gone));
        group.map(|(&first, _)| first).into_iter().for_each(|first| _ = self.added.remove(&first));
        self.tell([News::Removed(id)]);
    }
}
