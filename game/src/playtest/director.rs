//! Setting a playtest's scene, and giving its cues.

use super::{
    cast::find_among,
    cues::Cue,
    set_fields,
    setter::{no_such_node, Change, Target},
    Playtest, Trace,
};
use crate::{
    control::{pawn_at, pawn_at_mut, pawn_holding, Pawn, PlayerController},
    engine::*,
    files::{Entry, FileError, LineError},
    input::RawInput,
    level::{instantiate, open_level, open_prefab, prefabs_in, Level, Loaders, Project},
    math::UP,
    nodes,
    parts::Exit,
    player::LocalPlayers,
    plugin::{PlayerState, Scenario, Staging},
    script::{Errand, Hit, Shared, Tick},
};
use fyrox::asset::manager::ResourceManager;
use std::path::{Path, PathBuf};

/// Nodes that play adds, which a playtest may name before they exist.
const ADDED_BY_PLAY: [&str; 3] = ["player", "player camera", "travel"];

pub(crate) struct Director {
    playtest: Playtest,
    trace: Option<Trace>,
    /// The ticks that have been played.
    ticks: u64,
    next_cue: usize,
    /// Spawns and named boxes, which win over a level's nodes of the same name.
    cast: Vec<(String, Handle<Node>)>,
    /// The paths that no level has had so far, each with its refusal if none ever does.
    unmet: Vec<(String, LineError)>,
}

impl Scenario for Director {
    fn staging(&self) -> Staging<'_> {
        Staging {
            rate: self.playtest.rate as f32,
            screen: self.playtest.screen,
            players: self.playtest.players,
            settings: &self.playtest.settings,
            file: &self.playtest.path,
            folder: &self.playtest.folder,
        }
    }

    /// The level with the boxes and spawns in it.
    fn set_scene(&mut self, loaders: Loaders) -> Result<Level, FileError> {
        self.build(loaders).map_err(|error| error.in_file(&self.playtest.path))
    }

    fn level(&self, project: &Project) -> Option<PathBuf> {
        self.locate(self.playtest.level.as_ref()?, project).ok()
    }

    fn cue(&mut self, tick: &mut Tick, players: &mut LocalPlayers) -> Result<bool, FileError> {
        if let Some(errand) = self.give_cues(tick, players)? {
            tick.ask(errand);
            return Ok(false);
        }
        self.ticks += 1;
        Ok(true)
    }

    fn follow_into(&mut self, graph: &Graph, is_staged: bool) {
        // They were added after the level's own nodes.
        let last_named =
            |name: &str| nodes::in_tree_order(graph, graph.get_root()).filter(|&it| graph[it].name() == name).last();
        for (name, node) in &mut self.cast {
            let is_unmoved = nodes::name(graph, *node) == name;
            *node = is_staged
                .then(|| is_unmoved.then_some(*node).or_else(|| last_named(name)))
                .flatten()
                .unwrap_or_default();
        }
        self.unmet.retain(|(path, _)| find_among(&self.cast, graph, path).is_none());
        self.tell_trace();
    }

    fn observe(&mut self, graph: &Graph, shared: &mut Shared, players: &[PlayerState]) -> Result<bool, FileError> {
        if let Some((trace, journal)) = self.trace.as_mut().zip(shared.journal.as_mut()) {
            let time = self.ticks as f64 / self.playtest.rate;
            trace.write(
                (self.ticks, time),
                graph,
                (&shared.pawns, shared.whereabouts.level.as_deref()),
                players,
                journal,
            )?;
        }
        let is_over = self.ticks >= self.playtest.ticks;
        match self.unmet.first().filter(|_| is_over) {
            Some((_, refusal)) => Err(refusal.clone().in_file(&self.playtest.path)),
            None => Ok(is_over),
        }
    }

    fn finish(&mut self) -> Result<(), FileError> {
        self.trace.as_mut().map_or(Ok(()), Trace::finish)
    }

    fn failures(&self) -> Vec<FileError> {
        let failures = self.trace.iter().flat_map(Trace::failures);
        failures.map(|failure| failure.clone().in_file(&self.playtest.path)).collect()
    }
}

impl Director {
    /// Whether it reads the journal of events.
    pub fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    pub fn new(playtest: Playtest, trace: Option<Trace>) -> Self {
        let mut trace = trace.or_else(|| (!playtest.expectations.is_empty()).then(Trace::default));
        trace.iter_mut().for_each(|trace| trace.expect(&playtest.expectations));
        Self { playtest, trace, ticks: 0, next_cue: 0, cast: Vec::new(), unmet: Vec::new() }
    }

    /// Gives the cues of the tick that is about to start, up to the first that is an errand.
    fn give_cues(&mut self, tick: &mut Tick, players: &mut LocalPlayers) -> Result<Option<Errand>, FileError> {
        let resources = tick.resources;
        if self.ticks == 0 {
            players.hear_player(0, RawInput::Screen(self.playtest.screen));
        }
        while let Some((_, cue)) = self.playtest.cues.get(self.next_cue).filter(|(due, _)| *due <= self.ticks) {
            self.next_cue += 1;
            let graph = &mut tick.scene.graph;
            match cue {
                Cue::Input(index, event) => {
                    if !players.hear_player(*index, *event) {
                        self.tell_of_missing_player(tick, *index);
                    }
                }
                Cue::Remove(entry) => {
                    if let Some(node) = self.find(graph, entry).filter(|&node| node != graph.get_root()) {
                        graph.remove_node(node);
                    }
                }
                Cue::Set(entry) => {
                    self.set(graph, resources, entry).map_err(|error| error.in_file(&self.playtest.path))?
                }
                Cue::Launch(entry, velocity) => self.shove(graph, entry, |pawn| pawn.launch(*velocity))?,
                Cue::Push(entry, impulse) => self.shove(graph, entry, |pawn| pawn.push(*impulse))?,
                Cue::Damage(entry, amount) => {
                    let victim = find_among(&self.cast, graph, &entry.key);
                    victim.into_iter().for_each(|victim| tick.hit(victim, Hit::new(*amount, Handle::NONE)));
                }
                Cue::Errand(errand) => return Ok(Some((**errand).clone())),
                Cue::Possess(index, entry) => {
                    let pawn = self.find(graph, entry).unwrap_or_default();
                    if pawn.is_some() && pawn_at(graph, pawn).is_none() {
                        return Err(entry
                            .error("names a node that is not a pawn. Name a pawn.")
                            .in_file(&self.playtest.path));
                    }
                    let node = players.seated().find(|player| player.index == *index).map(|player| player.controller);
                    match graph.try_get_script_of_mut::<PlayerController>(node.unwrap_or_default()) {
                        Ok(controller) => controller.possess(pawn),
                        Err(_) => self.tell_of_missing_player(tick, *index),
                    }
                }
            }
        }
        Ok(None)
    }

    fn tell_of_missing_player(&self, tick: &mut Tick, index: u32) {
        tick.report(format!(
            "{}: player {} is not in the game, so an [[at]] of theirs was left out. \
            Raise `players`, or have them press \"PadStart\" in a game that lets players join.",
            self.playtest.path.display(),
            index + 1
        ));
    }

    fn tell_trace(&mut self) {
        if let Some(trace) = &mut self.trace {
            trace.follow(&self.cast, self.playtest.watch.iter().filter_map(|entry| entry.text().ok()));
        }
    }

    /// One that has been removed is left alone, as it is by `possess`.
    fn shove(&self, graph: &mut Graph, entry: &Entry, action: impl FnOnce(&mut Pawn)) -> Result<(), FileError> {
        let Some(node) = find_among(&self.cast, graph, &entry.key) else { return Ok(()) };
        let no_pawn = || entry.error("names a node that is not a pawn. Name a pawn.").in_file(&self.playtest.path);
        pawn_at_mut(graph, node).map(action).ok_or_else(no_pawn)
    }

    fn set(&self, graph: &mut Graph, resources: &ResourceManager, entry: &Entry) -> Result<(), LineError> {
        let target = self.target(graph, entry)?;
        Change::new(graph, resources, target, entry)?.apply(graph, entry)?;
        let pawn = pawn_holding(graph, target.node);
        pawn_at_mut(graph, pawn).into_iter().for_each(|pawn| pawn.disturb());
        Ok(())
    }

    fn target<'a>(&self, graph: &Graph, entry: &'a Entry) -> Result<Target<'a>, LineError> {
        let (path, field) = node_and_field(entry)?;
        let node =
            find_among(&self.cast, graph, path).ok_or_else(|| no_such_node(graph, graph.get_root(), entry, path))?;
        let root = path.split('/').next().and_then(|first| find_among(&self.cast, graph, first)).unwrap_or(node);
        Ok(Target { root, node, field, is_in_play: true })
    }

    fn link(&self, graph: &mut Graph, node: Handle<Node>, entry: &Entry) -> Result<(), LineError> {
        let path = entry.text()?;
        let parent = self.find(graph, entry).ok_or_else(|| no_such_node(graph, graph.get_root(), entry, path))?;
        if nodes::lineage(graph, parent).any(|ancestor| ancestor == node) {
            return Err(entry.error("names this spawn, or a node under it. Name another."));
        }
        graph.link_nodes(node, parent);
        graph.update_hierarchical_data_for_descendants(node);
        Ok(())
    }

    fn find(&self, graph: &Graph, entry: &Entry) -> Option<Handle<Node>> {
        find_among(&self.cast, graph, entry.text().ok()?)
    }

    fn locate(&self, entry: &Entry, project: &Project) -> Result<PathBuf, LineError> {
        Ok(project.locate(&self.playtest.folder, Path::new(entry.text()?)))
    }

    fn build(&mut self, loaders: Loaders) -> Result<Level, LineError> {
        let unusable = |entry: &Entry, error: FileError| entry.error(&format!("names {error}"));
        let mut level = match &self.playtest.level {
            Some(entry) => {
                open_level(&self.locate(entry, loaders.project)?, loaders).map_err(|error| unusable(entry, error))?
            }
            None => Level::empty(),
        };
        let scene = &mut level.scene;
        if let Some(gravity) = self.playtest.gravity {
            *scene.graph.physics.gravity = UP * -gravity;
        }
        let mut cast: Vec<(String, Handle<Node>)> = Vec::new();
        let mut spawned = Vec::new();
        for spawn in &self.playtest.spawns {
            let prefab = open_prefab(&self.locate(&spawn.prefab, loaders.project)?, loaders.resources)
                .map_err(|error| unusable(&spawn.prefab, error))?;
            let node = instantiate(&prefab, scene, spawn.pose);
            spawn.name.iter().for_each(|name| scene.graph[node].set_name(name));
            cast.push((scene.graph[node].name_owned(), node));
            spawned.push(node);
        }
        for block in &self.playtest.boxes {
            let node = block.build(&mut scene.graph);
            cast.extend(block.name.clone().map(|name| (name, node)));
        }
        let in_play = std::mem::replace(&mut self.cast, cast);
        for (spawn, &node) in self.playtest.spawns.iter().zip(&spawned) {
            spawn.parent.iter().try_for_each(|parent| self.link(&mut scene.graph, node, parent))?;
        }
        for (spawn, node) in self.playtest.spawns.iter().zip(spawned) {
            set_fields(&mut scene.graph, loaders.resources, node, &spawn.set)?;
        }
        let unmet = self.check_names(&mut scene.graph, loaders)?;
        if self.next_cue == 0 && self.ticks == 0 {
            self.unmet = unmet;
            self.tell_trace();
        } else {
            // The scene in play stays if this one is refused.
            self.cast = in_play;
        }
        Ok(level)
    }

    /// A misspelt name or field is refused at once. A node with a prefab's name may yet appear. Returns the names
    /// that only another level could have.
    fn check_names(&self, graph: &mut Graph, loaders: Loaders) -> Result<Vec<(String, LineError)>, LineError> {
        let prefabs = prefabs_in("data", loaders.resources);
        let may_travel = graph.linear_iter().any(|node| node.has_script::<Exit>())
            || self
                .playtest
                .cues
                .iter()
                .any(|(_, cue)| matches!(cue, Cue::Errand(it) if !matches!(**it, Errand::Save(_))));
        let mut unmet: Vec<(String, LineError)> = Vec::new();
        let mut is_there = |graph: &Graph, entry: &Entry, path: &str| {
            let first = path.split('/').next().unwrap_or(path).trim().to_lowercase();
            let is_prefab =
                prefabs.iter().any(|prefab| prefab.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(&first)));
            let may_appear = (is_prefab || ADDED_BY_PLAY.contains(&first.as_str()))
                && find_among(&self.cast, graph, &first).is_none();
            let is_found = find_among(&self.cast, graph, path).is_some();
            if !is_found && !may_appear {
                let refusal = no_such_node(graph, graph.get_root(), entry, path);
                if !may_travel {
                    return Err(refusal);
                }
                unmet.push((path.to_owned(), refusal));
            }
            Ok(is_found)
        };
        for entry in &self.playtest.watch {
            is_there(graph, entry, entry.text()?)?;
        }
        for (_, cue) in &self.playtest.cues {
            match cue {
                Cue::Possess(_, entry) | Cue::Remove(entry) => _ = is_there(graph, entry, entry.text()?)?,
                Cue::Launch(entry, _) | Cue::Push(entry, _) | Cue::Damage(entry, _) => {
                    _ = is_there(graph, entry, &entry.key)?
                }
                Cue::Set(entry) if is_there(graph, entry, node_and_field(entry)?.0)? => {
                    let target = self.target(graph, entry)?;
                    Change::new(graph, loaders.resources, target, entry)?;
                }
                Cue::Set(_) | Cue::Input(..) | Cue::Errand(_) => {}
            }
        }
        Ok(unmet)
    }
}

fn node_and_field(entry: &Entry) -> Result<(&str, &str), LineError> {
    let advice = || entry.error(&format!("names no node. Put one before the field, as in \"hero/{}\".", entry.key));
    entry.key.rsplit_once('/').ok_or_else(advice)
}
