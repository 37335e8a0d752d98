//! Reading a state machine in play.

use fyrox::{
    generic_animation::machine::Parameter,
    scene::animation::{
        absm::{AnimationBlendingStateMachine, Machine, MachineLayer, PoseNode},
        Animation, AnimationContainer, AnimationPlayer,
    },
};
use pawnkit::prelude::*;

/// A machine that leads round in a circle is followed no further than this.
const DEEPEST: usize = 16;

pub fn clips_of(graph: &Graph, player: Handle<Node>) -> Option<&AnimationContainer> {
    Some(graph.try_get_of_type::<AnimationPlayer>(player).ok()?.animations())
}

/// What play does to them is no edit, so they go on following their prefab.
pub fn clips_of_mut(graph: &mut Graph, player: Handle<Node>) -> Option<&mut AnimationContainer> {
    Some(graph.try_get_mut_of_type::<AnimationPlayer>(player).ok()?.animations_mut().get_value_mut_silent())
}

/// With the node of its player.
pub fn machine_at(graph: &Graph, node: Handle<Node>) -> Option<(&Machine, Handle<Node>)> {
    let found = graph.try_get_of_type::<AnimationBlendingStateMachine>(node).ok()?;
    Some((found.machine(), found.animation_player().to_base()))
}

pub fn machine_at_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Machine> {
    Some(graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(node).ok()?.machine_mut().get_value_mut_silent())
}

/// The clip with the most weight in the first layer.
pub fn weightiest_clip(machine: &Machine) -> Option<Handle<Animation>> {
    let layer = machine.layers().first()?;
    let state = match layer.transitions().try_borrow(layer.active_transition()) {
        Ok(change) if change.blend_factor() > 0.5 => change.dest(),
        Ok(change) => change.source(),
        Err(_) => layer.active_state(),
    };
    clip_of(layer, player_under(machine, layer, layer.states().try_borrow(state).ok()?.root)?)
}

/// The node that plays the clip of the state of this name.
pub fn player_of_state(machine: &Machine, name: &str) -> Option<Handle<PoseNode>> {
    let layer = machine.layers().first()?;
    player_under(machine, layer, layer.find_state_by_name_ref(name)?.1.root)
}

pub fn clip_of(layer: &MachineLayer, node: Handle<PoseNode>) -> Option<Handle<Animation>> {
    match layer.nodes().try_borrow(node).ok()? {
        PoseNode::PlayAnimation(playing) => Some(playing.animation),
        _ => None,
    }
}

fn player_under(machine: &Machine, layer: &MachineLayer, root: Handle<PoseNode>) -> Option<Handle<PoseNode>> {
    let next = |&node: &Handle<PoseNode>| weightiest_input(machine, layer.nodes().try_borrow(node).ok()?);
    std::iter::successors(Some(root), next).take(DEEPEST).last()
}

/// Of equals the last, which is mixed in over the others.
fn weightiest_input(machine: &Machine, node: &PoseNode) -> Option<Handle<PoseNode>> {
    let parameters = machine.parameters();
    let heavier = |first: &(Handle<PoseNode>, f32), second: &(Handle<PoseNode>, f32)| first.1.total_cmp(&second.1);
    match node {
        PoseNode::PlayAnimation(_) => None,
        PoseNode::BlendAnimations(blend) => {
            let inputs = blend.pose_sources.iter();
            Some(inputs.filter_map(|it| Some((it.pose_source, it.weight.value(parameters)?))).max_by(heavier)?.0)
        }
        PoseNode::BlendAnimationsByIndex(blend) => {
            let Parameter::Index(index) = parameters.get(&blend.index_parameter)? else { return None };
            Some(blend.inputs.get(*index as usize)?.pose_source)
        }
        PoseNode::BlendSpace(space) => {
            let Parameter::SamplingPoint(point) = parameters.get(space.sampling_parameter())? else { return None };
            let weights = space.fetch_weights(*point)?.into_iter();
            Some(
                weights
                    .filter_map(|(at, weight)| Some((space.points().get(at)?.pose_source, weight)))
                    .max_by(heavier)?
                    .0,
            )
        }
    }
}
