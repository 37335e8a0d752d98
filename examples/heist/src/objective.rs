use crate::{thieves, Loot};
use pawnkit::{nodes, parts::Switch, prelude::*};

/// One step of a mission: take the loot and pull the levers that are its children, and come to it.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "c95e07a3-1d48-4b6f-82c9-e4f7a30b5d16")]
#[visit(optional)]
pub struct Objective {
    /// What the players are told to do.
    pub text: Setting<String>,
    /// A thief must come within so many m of this node. With 0 no one need.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub radius: Setting<f32>,
    /// Whether they must come in a vehicle.
    pub needs_vehicle: Setting<bool>,
    /// What is switched on once it is met, such as a gate.
    pub switches: Setting<Vec<Handle<Node>>>,
}

impl Objective {
    /// The nodes that the players must still go to, for the objective on `node`. With none it is met.
    pub fn places_left(&self, tick: &Tick, node: Handle<Node>) -> Vec<Handle<Node>> {
        let graph = tick.graph();
        let is_left = |&child: &Handle<Node>| {
            let is_untaken = graph[child].try_get_script::<Loot>().is_some_and(|loot| !loot.is_taken());
            is_untaken || graph[child].try_get_script::<Switch>().is_some_and(|lever| !lever.is_on())
        };
        let mut places: Vec<Handle<Node>> = graph[node].children().iter().copied().filter(is_left).collect();
        let has_come = |(thief, pawn): (Handle<Node>, &Pawn)| {
            let distance = (nodes::pose(graph, thief).position - nodes::pose(graph, node).position).norm();
            distance < *self.radius && (!*self.needs_vehicle || pawn.handling() != Handling::Walks)
        };
        if places.is_empty() && *self.radius > 0.0 && !thieves(tick).any(has_come) {
            places.push(node);
        }
        places
    }
}

impl ScriptTrait for Objective {}

impl Part for Objective {
    const PHASE: Phase = Phase::Parts;

    fn check(&self, check: &mut Check) {
        check.require(!self.text.trim().is_empty(), "the players are told nothing. Give it a `text`.");
        let is_task = |&child: &Handle<Node>| {
            check.graph[child].has_script::<Loot>() || check.graph[child].has_script::<Switch>()
        };
        let has_task = *self.radius > 0.0 || check.graph[check.node].children().iter().any(is_task);
        check.require(has_task, "it is met at once. Give it a `radius`, or make loot or a switch its child.");
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.circle(gizmos.pose().position, UP, *self.radius);
        self.switches.iter().for_each(|&target| gizmos.link(target));
    }
}
