use crate::engine::*;
use fyrox::scene::animation::{absm::AnimationBlendingStateMachine, AnimationPlayer};

/// The state machines that the engine is to leave out of its next step.
#[derive(Default)]
pub(crate) struct HeldMachines {
    pub asked: Vec<Handle<Node>>,
    /// Each with the player that has been taken from it, without which the engine does nothing for it.
    held: Vec<(Handle<Node>, Handle<AnimationPlayer>)>,
}

impl HeldMachines {
    pub fn hold(&mut self, graph: &mut Graph) {
        for node in self.asked.drain(..) {
            let machine = machine_at(graph, node).filter(|machine| machine.animation_player().is_some());
            if let Some(machine) = machine {
                self.held.push((node, machine.animation_player()));
                machine.set_animation_player(Handle::NONE);
            }
        }
    }

    pub fn release(&mut self, graph: &mut Graph) {
        for (node, player) in self.held.drain(..) {
            let machine = machine_at(graph, node).filter(|machine| machine.animation_player().is_none());
            machine.into_iter().for_each(|machine| machine.set_animation_player(player));
        }
    }
}

fn machine_at(graph: &mut Graph, node: Handle<Node>) -> Option<&mut AnimationBlendingStateMachine> {
    graph.try_get_node_mut(node).ok()?.cast_mut()
}
