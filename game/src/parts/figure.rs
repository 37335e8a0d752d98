use fyrox::{generic_animation::machine::Parameter, scene::animation::absm::AnimationBlendingStateMachine};
use pawnkit::{
    motion::GroundState,
    nodes,
    parts::{add_gait_machine, replay},
    prelude::*,
};

/// Metres from one footfall to the next.
const PACE: f32 = 1.8;
/// Slower than this, in m/s, it is shown standing.
const MOVING_SPEED: f32 = 0.2;

/// What is seen and heard of a walker: its animation and its footfalls. Keep it in a `Live`.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Figure {
    /// The state machine that it made for its model, if it did.
    made_machine: Handle<Node>,
    /// Footfalls so far. Its whole part tells left from right.
    paces: f32,
}

impl Figure {
    /// Makes a state machine from the clips of `model`, unless `chosen` is an enabled one. Call it in `start`.
    pub fn start(&mut self, tick: &mut Tick, model: Handle<Node>, chosen: Handle<Node>) {
        let graph = tick.graph();
        // The stock machine is disabled along with the stock model.
        let is_disabled =
            nodes::lineage(graph, chosen).take_while(|&node| node != tick.node).any(|node| !graph[node].is_enabled());
        let needs_machine = tick.is_presented() && (is_disabled || !graph.is_valid_handle(chosen));
        if tick.was_put_back() || !needs_machine {
            tick.scene.graph.remove_nodes(&[std::mem::take(&mut self.made_machine)]);
        }
        if needs_machine && !tick.graph().is_valid_handle(self.made_machine) {
            self.made_machine = add_gait_machine(&mut tick.scene.graph, model).unwrap_or_default();
        }
    }

    /// The state machine in use: the one that it made, or else `chosen`.
    pub fn machine(&self, chosen: Handle<Node>) -> Handle<Node> {
        if self.made_machine.is_some() {
            self.made_machine
        } else {
            chosen
        }
    }

    /// Gives that machine its parameters. `velocity` is over the ground, in the world.
    pub fn animate(&self, graph: &mut Graph, chosen: Handle<Node>, walker: &GroundState, velocity: Vec3) {
        let Ok(machine) = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(self.machine(chosen)) else {
            return;
        };
        let local_velocity = walker.pose.rotation.inverse() * velocity;
        let speed = local_velocity.norm();
        let parameters = [
            ("speed", Parameter::Weight(speed)),
            ("direction", Parameter::Weight(Angles::facing(local_velocity).yaw)),
            ("velocity", Parameter::SamplingPoint(local_velocity.xz())),
            ("moving", Parameter::Rule(speed > MOVING_SPEED)),
            ("grounded", Parameter::Rule(walker.is_grounded())),
            ("crouched", Parameter::Rule(walker.lowered_by() > 0.0)),
        ];
        for (name, value) in parameters {
            machine.machine_mut().get_value_mut_silent().set_parameter(name, value);
        }
    }

    /// Takes in `distance` m walked, and plays the Sound node `footstep` if a foot has come down.
    pub fn sound_footfalls(&mut self, graph: &mut Graph, footstep: Handle<Node>, distance: f32) {
        let foot = self.paces as u32;
        self.paces = (self.paces + distance / PACE) % 2.0;
        if self.paces as u32 != foot {
            replay(graph, footstep, 0.95 + 0.1 * foot as f32);
        }
    }
}
