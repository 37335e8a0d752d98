//! Giving a playtest's cues.

use super::{
    cast::find_among,
    cues::Cue,
    setter::{no_such_node, Change, Target},
    trace::Afar,
    Playtest, Trace,
};
use crate::{
    control::{pawn_at, pawn_at_mut, pawn_holding, Pawn, PlayerController},
    engine::*,
    files::{Entry, FileError, LineError},
    input::RawInput,
    level::{Level, Loaders, Project},
    nodes,
    player::LocalPlayers,
    plugin::{PlayerState, Scenario, Staging},
    script::{Errand, Hit, Shared, Tick},
};
use fyrox::asset::manager::ResourceManager;
use std::path::PathBuf;

/// Which machine of a playtest a director runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Post {
    #[default]
    Alone,
    /// With each player's controller.
    Server(Vec<Handle<Node>>),
    /// With its player's index. It takes only their input.
    Client(u32),
    /// The same for the first player, on a server that knows nothing of the playtest.
    Visitor,
}

pub(crate) struct Director {
    pub(super) post: Post,
    /// Whether time 0 has yet to come.
    pub(super) is_held: bool,
    /// The `connected` cues that have come due, for whoever has the link.
    pub(super) rewirings: Vec<(u32, bool)>,
    pub(super) playtest: Playtest,
    trace: Option<Trace>,
    /// The ticks that have been played.
    pub(super) ticks: u64,
    pub(super) next_cue: usize,
    /// Spawns and named boxes, which win over a level's nodes of the same name.
    pub(super) cast: Vec<(String, Handle<Node>)>,
    /// The paths that no level has had so far, each with its refusal if none ever does.
    pub(super) unmet: Vec<(String, LineError)>,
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

    fn is_staged_like_server(&self) -> bool {
        self.post != Post::Visitor
    }

    fn cue(&mut self, tick: &mut Tick, players: &mut LocalPlayers) -> Result<bool, FileError> {
        if self.is_held {
            return Ok(true);
        }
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
        self.is_held &= self.post != Post::Visitor || shared.standing.own_pawn.is_none();
        match self.post {
            Post::Alone | Post::Visitor if !self.is_held => self.observe_with(graph, shared, players, &[]),
            _ => Ok(false),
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

    pub fn has_network(&self) -> bool {
        self.playtest.network.is_some()
    }

    pub fn new(playtest: Playtest, trace: Option<Trace>) -> Self {
        let mut trace = trace.or_else(|| (!playtest.expectations.is_empty()).then(Trace::default));
        trace.iter_mut().for_each(|trace| trace.expect(&playtest.expectations));
        let (post, is_held, rewirings) = Default::default();
        Self { post, is_held, rewirings, playtest, trace, ticks: 0, next_cue: 0, cast: Vec::new(), unmet: Vec::new() }
    }

    pub(super) fn unjudged(playtest: Playtest) -> Self {
        Self::new(Playtest { expectations: Vec::new(), ..playtest }, None)
    }

    /// For a client of another program's, which takes only the playtest's length and input.
    pub fn visiting(mut playtest: Playtest, trace: Option<Trace>) -> Self {
        playtest.keep_only_input();
        Self::new(playtest, trace).posted(Post::Visitor)
    }

    pub(super) fn posted(self, post: Post) -> Self {
        Self { post, is_held: true, ..self }
    }

    /// Returns whether the run is over.
    pub(super) fn observe_with(
        &mut self,
        graph: &Graph,
        shared: &mut Shared,
        players: &[PlayerState],
        clients: &[Afar],
    ) -> Result<bool, FileError> {
        if let Some((trace, journal)) = self.trace.as_mut().zip(shared.journal.as_mut()) {
            let time = self.ticks as f64 / self.playtest.rate;
            let level = shared.whereabouts.level.as_deref();
            trace.write((self.ticks, time), graph, (&shared.pawns, level), (players, clients), journal)?;
        }
        let is_over = self.ticks >= self.playtest.ticks;
        match self.unmet.first().filter(|_| is_over) {
            Some((_, refusal)) => Err(refusal.clone().in_file(&self.playtest.path)),
            None => Ok(is_over),
        }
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
                Cue::Input(index, event) if self.post == Post::Client(*index) => _ = players.hear_player(0, *event),
                _ if matches!(self.post, Post::Client(_)) => {}
                Cue::Input(..) if matches!(self.post, Post::Server(_)) => {}
                Cue::Connected(index, is_connected) => self.rewirings.push((*index, *is_connected)),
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
                    tick.shared.look_at_all();
                    self.set(graph, resources, entry).map_err(|error| error.in_file(&self.playtest.path))?
                }
                Cue::Launch(entry, velocity) => self.shove(graph, entry, |pawn| pawn.launch(*velocity))?,
                Cue::Push(entry, impulse) => self.shove(graph, entry, |pawn| pawn.push(*impulse))?,
                Cue::Damage(entry, amount) => {
                    let victim = find_among(&self.cast, graph, &entry.key);
                    victim.into_iter().for_each(|victim| tick.hit(victim, Hit::new(*amount, Handle::NONE)));
                }
                Cue::Shake(point, strength) => tick.shake(*point, *strength),
                Cue::Errand(errand) => return Ok(Some((**errand).clone())),
                Cue::Possess(index, entry) => {
                    let pawn = self.find(graph, entry).unwrap_or_default();
                    if pawn.is_some() && pawn_at(graph, pawn).is_none() {
                        return Err(entry
                            .error("names a node that is not a pawn. Name a pawn.")
                            .in_file(&self.playtest.path));
                    }
                    let node = match &self.post {
                        Post::Server(controllers) => controllers.get(*index as usize).copied(),
                        _ => players.seated().find(|player| player.index == *index).map(|player| player.controller),
                    };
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

    pub(super) fn tell_trace(&mut self) {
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

    pub(super) fn target<'a>(&self, graph: &Graph, entry: &'a Entry) -> Result<Target<'a>, LineError> {
        let (path, field) = node_and_field(entry)?;
        let node =
            find_among(&self.cast, graph, path).ok_or_else(|| no_such_node(graph, graph.get_root(), entry, path))?;
        let root = path.split('/').next().and_then(|first| find_among(&self.cast, graph, first)).unwrap_or(node);
        Ok(Target { root, node, field, is_in_play: true })
    }

    pub(super) fn find(&self, graph: &Graph, entry: &Entry) -> Option<Handle<Node>> {
        find_among(&self.cast, graph, entry.text().ok()?)
    }
}

pub(super) fn node_and_field(entry: &Entry) -> Result<(&str, &str), LineError> {
    let advice = || entry.error(&format!("names no node. Put one before the field, as in \"hero/{}\".", entry.key));
    entry.key.rsplit_once('/').ok_or_else(advice)
}
