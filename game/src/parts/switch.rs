use pawnkit::{
    environment::Volume,
    nodes,
    parts::{replay, Door, Trigger},
    prelude::*,
    script::Runs,
};

/// One with no targets works the nearest door within so many m.
const DOOR_RANGE: f32 = 15.0;
/// The radius of what a hand must reach, in m.
const GRIP: f32 = 0.05;
/// How far its lever tips each way, in degrees, and how fast, in degrees a second.
const THROW: f32 = 35.0;
const THROW_RATE: f32 = 500.0;

/// A lever that turns other nodes on and off: doors, movers, exits and a game's own scripts.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "20b1fd31-a91a-4c6b-99b6-9515c962b83f")]
#[visit(optional)]
pub struct Switch {
    /// What it switches. With none, it is the nearest door within 15 m.
    pub targets: Setting<Vec<Handle<Node>>>,
    /// What the HUD says of it. Clear it for a switch that `use` does not work.
    #[default("Pull the lever".to_owned().into())]
    pub prompt: Setting<String>,
    /// Whether it is on as the level begins. Its targets are told only when it changes.
    pub starts_on: Setting<bool>,
    /// Seconds that it stays on before it springs back. 0 is never.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub resets_after: Setting<f32>,
    /// A Trigger that holds it on while a pawn is inside, as a plate in the floor would. Unset, a child that is one does.
    pub trigger: Setting<Handle<Node>>,
    /// A child that tips about its X axis. A hand must reach its origin, or else this node's.
    pub lever: Setting<Handle<Node>>,
    /// A Sound that is played as it changes, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// Whether it is the other way than `starts_on`, and whether its targets were last told so.
    is_flipped: bool,
    was_flipped: bool,
    on_for: f32,
    is_held: bool,
    /// In degrees.
    tip: f32,
    was_heard_flipped: bool,
}

impl Switch {
    /// Whether it is on.
    pub fn is_on(&self) -> bool {
        *self.starts_on != self.live.is_flipped
    }

    /// Turns it on or off. Its targets are told after physics.
    pub fn set_on(&mut self, is_on: bool) {
        self.live.is_flipped = is_on != *self.starts_on;
        self.live.on_for = 0.0;
    }

    fn targets(&self, graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
        if !self.targets.is_empty() {
            return self.targets.to_vec();
        }
        let distance =
            |other: Handle<Node>| (nodes::pose(graph, other).position - nodes::pose(graph, node).position).norm();
        let doors = graph.pair_iter().filter(|(_, other)| other.has_script::<Door>()).map(|(door, _)| door);
        let nearest = doors.min_by(|&one, &other| distance(one).total_cmp(&distance(other)));
        nearest.filter(|&door| distance(door) <= DOOR_RANGE).into_iter().collect()
    }
}

impl ScriptTrait for Switch {}

impl Part for Switch {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::Everywhere;

    fn tick(&mut self, tick: &mut Tick) {
        if !self.prompt.trim().is_empty() {
            let handle = if tick.graph().is_valid_handle(*self.lever) { *self.lever } else { tick.node };
            let centre = nodes::pose(tick.graph(), handle).position;
            tick.offer_use(&self.prompt, Volume::Sphere { centre, radius: GRIP });
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        if !tick.has_authority() {
            return;
        }
        let is_held =
            Trigger::chosen_or_child(tick.graph(), *self.trigger, tick.node).is_some_and(Trigger::is_occupied);
        if std::mem::replace(&mut self.live.is_held, is_held) != is_held {
            self.set_on(is_held || (self.is_on() && *self.resets_after > 0.0));
        }
        if let Some(is_on) = tick.switched().or(tick.user().map(|_| !self.is_on())) {
            self.set_on(is_on);
        }
        if self.is_on() && *self.resets_after > 0.0 && !is_held {
            self.live.on_for += tick.dt;
            if self.live.on_for >= *self.resets_after {
                self.set_on(false);
            }
        }
        let is_flipped = self.live.is_flipped;
        if std::mem::replace(&mut self.live.was_flipped, is_flipped) != is_flipped {
            self.targets(tick.graph(), tick.node).into_iter().for_each(|target| tick.switch(target, self.is_on()));
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let is_flipped = self.live.was_flipped;
        if std::mem::replace(&mut self.live.was_heard_flipped, is_flipped) != is_flipped {
            replay(&mut tick.scene.graph, *self.sound, 1.3);
        }
        let tip = approach(self.live.tip, if self.is_on() { THROW } else { -THROW }, THROW_RATE * tick.dt);
        let has_moved = std::mem::replace(&mut self.live.tip, tip) != tip;
        if let Some(lever) = tick.scene.graph.try_get_node_mut(*self.lever).ok().filter(|_| has_moved) {
            lever.set_rotation(Angles::new(0.0, tip, 0.0).rotation());
        }
    }

    fn check(&self, check: &mut Check) {
        for (index, &target) in self.targets.iter().enumerate() {
            let wanted = "a door, a Mover, an exit or a node with a script of your own";
            check.node(&format!("targets[{index}]"), target, wanted, |node| node.script_count() > 0);
        }
        check.optional_node("trigger", *self.trigger, "a Trigger, or clear the field", |node| {
            node.has_script::<Trigger>()
        });
        check.optional_child("lever", *self.lever);
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.circle(gizmos.pose().position, UP, 0.4);
        self.targets(gizmos.graph, gizmos.node).into_iter().for_each(|target| gizmos.link(target));
        gizmos.link(*self.trigger);
    }
}
