use super::{
    choosing::{find_clip, Choice},
    gait::Gait,
    in_place::in_place,
    machine::{add_machine, RootSpeed, BLEND_SECONDS, LAYER},
    moment::Moment,
    playing::{clip_of, clips_of, clips_of_mut, machine_at, machine_at_mut, player_of_state, weightiest_clip},
    sparing::{can_be_spared, has_turn, TICKS_BETWEEN_CHECKS},
    Clips,
};
use fyrox::{
    generic_animation::machine::Parameter,
    scene::animation::{absm::PoseNode, Animation, AnimationPlayer},
};
use pawnkit::{motion::CharacterMovement, nodes, parts::replay, prelude::*};

/// Metres from one footfall to the next.
const PACE: f32 = 1.8;
/// A clip plays at up to so many times the pace that it was made with.
const MOST_RATE: f32 = 3.0;
/// And at no less than this, unless it is of a climb, which stops.
const LEAST_RATE: f32 = 0.25;
/// A smaller change of a clip's rate is not seen.
const LEAST_RATE_CHANGE: f32 = 1e-3;

/// What is seen and heard of a walker: its animation and its footfalls. Keep it in an `Unsent`.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Figure {
    machine: Handle<Node>,
    /// Whether it made that for its model.
    has_made_machine: bool,
    model: Handle<Node>,
    /// The model's own animation player.
    source: Handle<Node>,
    root_speeds: Vec<RootSpeed>,
    /// As it was last shown. `None` has all of it told to the machine afresh.
    moment: Option<Moment>,
    playing: Playing,
    /// The clip that a script has asked for, until it begins.
    request: Option<String>,
    /// Its copy of that, and the seconds that are left of it.
    once: Handle<Animation>,
    once_left: f32,
    /// Footfalls so far. Its whole part tells left from right.
    paces: f32,
    /// Whether its machine has come to the state that was called for.
    is_settled: bool,
    /// Seconds for which it has not been animated.
    spared_for: f32,
}

/// What it has last called for, in a machine that has a state for each gait.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Playing {
    wanted: Option<Gait>,
    /// That, or what stands in for it.
    shown: Gait,
    player: Handle<Node>,
    clip: Handle<Animation>,
    rate: f32,
}

impl Figure {
    /// Takes up the state machine `chosen`. If that is unset or disabled, or `clips` names any, it makes one from the
    /// clips of `model` instead. Call it in `start`.
    pub fn start(&mut self, tick: &mut Tick, model: Handle<Node>, chosen: Handle<Node>, clips: &Clips) {
        let pawn = tick.node;
        let was_put_back = tick.was_put_back();
        let needs_machine = tick.is_presented() && !uses_chosen(tick.graph(), pawn, chosen, clips);
        let graph = &mut tick.scene.graph;
        self.moment = None;
        self.playing.wanted = None;
        self.is_settled = false;
        if self.has_made_machine && needs_machine && !was_put_back && graph.is_valid_handle(self.machine) {
            return;
        }
        if self.has_made_machine {
            graph.remove_nodes(&[self.machine]);
        }
        *self = Self { machine: chosen, model, request: self.request.take(), ..Self::default() };
        self.source = player_of(graph, model);
        let source = clips_of(graph, self.source).filter(|clips| needs_machine && clips.alive_count() > 0).cloned();
        let Some(source) = source else { return };
        (self.machine, self.root_speeds) = add_machine(graph, model, &source, clips);
        self.has_made_machine = true;
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(self.source) {
            player.set_auto_apply(false);
        }
        if let Some(chosen) = graph.try_get_node_mut(chosen).ok().filter(|_| clips.names_any()) {
            chosen.set_enabled(false);
        }
    }

    /// Says which clip it cannot find, and what it stands in for want of one. Call it from the pawn's set-up check.
    pub fn check(check: &mut Check, model: Handle<Node>, chosen: Handle<Node>, clips: &Clips) {
        if !uses_chosen(check.graph, check.node, chosen, clips) {
            let none = Default::default();
            let source = clips_of(check.graph, player_of(check.graph, model)).unwrap_or(&none);
            Choice::new(source, clips).complaints.into_iter().for_each(|complaint| check.fault(complaint));
        }
    }

    /// The state machine in use.
    pub fn machine(&self) -> Handle<Node> {
        self.machine
    }

    /// The name of the clip with the most weight.
    pub fn clip<'a>(&self, graph: &'a Graph) -> Option<&'a str> {
        let (machine, player) = machine_at(graph, self.machine).filter(|_| nodes::is_live(graph, self.machine))?;
        // One that is held lacks its player.
        let player = if player.is_some() { player } else { self.playing.player };
        Some(clips_of(graph, player)?.try_get(weightiest_clip(machine)?).ok()?.name())
    }

    /// Has it play its model's clip of this name once, and then go on as before.
    pub fn play_once(&mut self, clip: impl Into<String>) {
        self.request = Some(clip.into());
    }

    /// Whether such a clip is playing, or about to.
    pub fn is_playing_once(&self) -> bool {
        self.request.is_some() || self.once_left > 0.0
    }

    /// Shows the tick that has just ended. `velocity` is its own, without what carries it, in the world.
    pub fn animate(&mut self, tick: &mut Tick, movement: &CharacterMovement, velocity: Vec3, clips: &Clips) {
        self.once_left -= tick.dt;
        if let Some(Err(cause)) = self.request.take().map(|name| self.begin_once(tick, &name)) {
            tick.report(format!("Pawn \"{}\" cannot play a clip: {cause}", nodes::name(tick.graph(), tick.node)));
        }
        let middle = movement.ground.shape_of(movement.ground.state()).centre();
        let water = (movement.mode() == "swim").then(|| tick.environment().waters.at(middle)).flatten();
        let moment = Moment::of(movement, velocity - water.map_or(ZERO, |water| water.current), self.moment, tick.dt);
        let wanted = if self.once_left > 0.0 { Gait::Once } else { moment.gait };
        let before = self.moment.replace(moment);
        let has_changed = self.playing.wanted.replace(wanted) != Some(wanted);
        self.is_settled &= !has_changed && before.is_some_and(|before| before.has_same_rules(&moment));
        let was_spared = self.spared_for > 0.0;
        if was_spared && self.is_settled && can_be_spared(tick, movement.ground.shape_of(movement.ground.state())) {
            return;
        }
        let graph = &mut tick.scene.graph;
        let Some(machine) = machine_at_mut(graph, self.machine) else { return };
        moment.tell(machine, before.filter(|_| !was_spared));
        if has_changed {
            self.call_for(graph, wanted);
        }
        self.match_pace(graph, moment.pace, clips);
    }

    /// Holds its animation for the next tick, if it is unseen, or small and has had its turn. Call it at the end of
    /// each `present`, or of each `after_physics` where nothing is presented. It leaves alone a machine of the game's own,
    /// and a model that carries a collider or a script.
    pub fn spare(&mut self, tick: &mut Tick, movement: &CharacterMovement) {
        let is_wanted = can_be_spared(tick, movement.ground.shape_of(movement.ground.state()));
        if is_wanted && (!self.is_settled || has_turn(tick, TICKS_BETWEEN_CHECKS)) {
            self.is_settled = self.has_settled(tick).unwrap_or(false);
        }
        if is_wanted && self.is_settled {
            self.spared_for += tick.dt;
            return tick.hold_animation(self.machine);
        }
        if self.spared_for > 0.0 {
            let missed = std::mem::take(&mut self.spared_for);
            self.catch_up(&mut tick.scene.graph, missed);
        }
    }

    fn has_settled(&self, tick: &Tick) -> Option<bool> {
        let (machine, _) = machine_at(tick.graph(), self.machine)?;
        let [layer] = machine.layers() else { return None };
        let state = layer.states().try_borrow(layer.active_state()).ok()?;
        let is_there = layer.active_transition().is_none() && state.name == self.playing.shown.name();
        let is_gait = |name: &str| Gait::STEADY.into_iter().chain([Gait::Once]).any(|gait| gait.name() == name);
        let is_stock = || layer.name() == LAYER && layer.states().iter().all(|state| is_gait(&state.name));
        let has_script = tick.graph().try_get_node(self.model).is_ok_and(|model| model.script_count() > 0);
        let is_only_seen = || !has_script && !nodes::carries_more_than_looks(tick.graph(), self.model);
        Some(is_there && !self.is_playing_once() && is_stock() && is_only_seen())
    }

    fn catch_up(&self, graph: &mut Graph, seconds: f32) -> Option<()> {
        let clip = clips_of_mut(graph, self.playing.player)?.try_get_mut(self.playing.clip).ok()?;
        clip.set_time_position(clip.time_position() + seconds * clip.speed());
        Some(())
    }

    /// Takes in `distance` m walked, and plays the Sound node `footstep` if a foot has come down.
    pub fn sound_footfalls(&mut self, graph: &mut Graph, footstep: Handle<Node>, distance: f32) {
        let foot = self.paces as u32;
        self.paces = (self.paces + distance / PACE) % 2.0;
        if self.paces as u32 != foot {
            replay(graph, footstep, 0.95 + 0.1 * foot as f32);
        }
    }

    fn call_for(&mut self, graph: &mut Graph, wanted: Gait) -> Option<()> {
        let (machine, player) = machine_at(graph, self.machine)?;
        let layer = machine.layers().first().filter(|layer| layer.name() == LAYER)?;
        let (shown, node) = wanted.with_stand_ins().find_map(|it| Some((it, player_of_state(machine, it.name())?)))?;
        self.playing = Playing { wanted: Some(wanted), shown, player, clip: clip_of(layer, node)?, rate: f32::MAX };
        let machine = machine_at_mut(graph, self.machine)?;
        for gait in Gait::STEADY.into_iter().chain([Gait::Once]) {
            if let Some(rule) = machine.parameters_mut().get_mut(gait.name()) {
                *rule = Parameter::Rule(gait == shown);
            }
        }
        Some(())
    }

    fn match_pace(&mut self, graph: &mut Graph, pace: f32, clips: &Clips) -> Option<()> {
        let Playing { wanted, shown, player, clip, .. } = self.playing;
        let usual = shown.usual_speed().filter(|_| player.is_some())?;
        let by_root = || self.root_speeds.iter().find(|root| root.gait == shown).map(|root| root.speed);
        let rate = pace / clips.speed_for(shown).or_else(by_root).unwrap_or(usual);
        let rate = rate.clamp(if wanted == Some(Gait::Climb) { -MOST_RATE } else { LEAST_RATE }, MOST_RATE);
        if (rate - self.playing.rate).abs() > LEAST_RATE_CHANGE {
            self.playing.rate = rate;
            clips_of_mut(graph, player)?.try_get_mut(clip).ok()?.set_speed(rate);
        }
        Some(())
    }

    fn begin_once(&mut self, tick: &mut Tick, name: &str) -> Result<(), String> {
        let none = Default::default();
        let source = clips_of(tick.graph(), self.source).unwrap_or(&none);
        let (mut copy, _) = in_place(tick.graph(), self.model, source.get(find_clip(source, name)?), false);
        copy.set_loop(false).set_enabled(true).set_speed(1.0).rewind();
        let seconds = copy.length();
        let no_state = "its `state_machine` has no state \"Once\". Clear that field, to have a machine made.";
        let graph = &mut tick.scene.graph;
        let (machine, player) = machine_at(graph, self.machine).ok_or(no_state)?;
        let node = player_of_state(machine, Gait::Once.name()).ok_or(no_state)?;
        let clips = clips_of_mut(graph, player).ok_or(no_state)?;
        let _ = clips.remove(self.once);
        self.once = clips.add(copy);
        let layer = machine_at_mut(graph, self.machine).and_then(|machine| machine.layers_mut().first_mut());
        if let Some(PoseNode::PlayAnimation(playing)) = layer.map(|layer| layer.node_mut(node)) {
            playing.animation = self.once;
        }
        // It blends out over its last moments.
        self.once_left = (seconds - BLEND_SECONDS).max(2.0 * BLEND_SECONDS);
        Ok(())
    }
}

/// The stock machine is disabled along with the stock model.
fn uses_chosen(graph: &Graph, pawn: Handle<Node>, chosen: Handle<Node>, clips: &Clips) -> bool {
    let is_enabled =
        nodes::lineage(graph, chosen).take_while(|&node| node != pawn).all(|node| graph[node].is_enabled());
    graph.is_valid_handle(chosen) && is_enabled && !clips.names_any()
}

/// The one nearest to the top of `model`, which is not one that a figure has made.
fn player_of(graph: &Graph, model: Handle<Node>) -> Handle<Node> {
    let under = graph.is_valid_handle(model).then(|| graph.traverse_iter(model)).into_iter().flatten();
    let players = under.filter(|(_, node)| node.is_animation_player() && !graph[node.parent()].is_absm());
    players.map(|(node, _)| node).min_by_key(|&node| nodes::lineage(graph, node).count()).unwrap_or_default()
}
