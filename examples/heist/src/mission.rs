use crate::{thieves, Objective, Tally};
use pawnkit::{
    control::PlayerController,
    nodes,
    prelude::*,
    script::{Anchor, Destination},
};

const GOLD: Color = Color::opaque(255, 206, 84);
/// Seconds that the view takes to get to the ending's camera.
const BLEND: f32 = 2.5;

/// The rules of a level. Its node's children are the objectives, in order.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "3e8a6f50-c72b-49d1-a6e4-0b95d1c8f273")]
#[visit(optional)]
pub struct Mission {
    /// The level that follows. After the ending, the one to begin again in.
    pub next_level: Setting<String>,
    /// The Camera that the ending is seen through. Unset, the game goes on to the next level at once.
    pub ending: Setting<Handle<Node>>,
    #[reflect(hidden)]
    objectives_met: Live<u32>,
    #[reflect(hidden)]
    is_done: Live<bool>,
    #[reflect(hidden)]
    marked: Live<Vec<Handle<Node>>>,
}

impl Mission {
    pub fn objectives_met(&self) -> u32 {
        *self.objectives_met
    }

    fn pursue(&mut self, tick: &mut Tick, node: Handle<Node>, objective: &Objective) {
        let places = objective.places_left(tick, node);
        if places.is_empty() {
            *self.objectives_met += 1;
            objective.switches.iter().for_each(|&target| tick.switch(target, true));
        }
        if places != *self.marked {
            tick.hud().message("Objective").label(&objective.text).at(Anchor::Top).color(GOLD).lasting(f32::INFINITY);
            self.mark(tick, places);
        }
    }

    fn mark(&mut self, tick: &mut Tick, places: Vec<Handle<Node>>) {
        (0..self.marked.len()).for_each(|number| tick.hud().clear(&format!("Place {number}")));
        for (number, &place) in places.iter().enumerate() {
            let name = nodes::name(tick.graph(), place).to_owned();
            tick.hud().marker(&format!("Place {number}"), place).label(&name).color(GOLD);
        }
        *self.marked = places;
    }

    fn finish(&mut self, tick: &mut Tick) {
        *self.is_done = true;
        tick.hud().clear("Objective");
        if self.ending.is_none() {
            return tick.open_level(self.next_level.as_str());
        }
        let verdict = Tally::with(tick, Tally::close).unwrap_or_default();
        tick.hud().message("Ending").label(&verdict).color(GOLD).lasting(f32::INFINITY);
        tick.hud().prompt("Play again", Action::USE);
        let controllers: Vec<Handle<Node>> = tick.players().map(|(node, _)| node).collect();
        for node in controllers {
            tick.with_script(node, |player: &mut PlayerController, _| player.take_view(*self.ending, BLEND));
        }
    }
}

impl ScriptTrait for Mission {}

impl Part for Mission {
    const PHASE: Phase = Phase::Parts;

    fn after_physics(&mut self, tick: &mut Tick) {
        let graph = tick.graph();
        let next = graph[tick.node].children().get(*self.objectives_met as usize);
        match next.and_then(|&node| Some((node, graph[node].try_get_script::<Objective>()?.clone()))) {
            Some((node, objective)) => self.pursue(tick, node, &objective),
            None if !*self.is_done => self.finish(tick),
            None if thieves(tick).any(|(_, pawn)| pawn.intent().was_pressed(Action::USE)) => {
                tick.open_level(Destination::new(self.next_level.as_str()).afresh())
            }
            None => {}
        }
    }

    fn check(&self, check: &mut Check) {
        let graph = check.graph;
        let children = graph[check.node].children();
        check.require(!children.is_empty(), "there is nothing to do. Put an Objective under it.");
        for child in children.iter().map(|&child| &graph[child]).filter(|child| !child.has_script::<Objective>()) {
            check.fault(format_args!("its child \"{}\" is no Objective. Make it one, or move it out.", child.name()));
        }
        check.optional_node("ending", *self.ending, "a Camera, or clear the field", |node| node.is_camera());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.link(*self.ending);
    }
}
