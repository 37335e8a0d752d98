//! An animation state machine for a walking figure, made from the names of its clips.

use fyrox::{
    core::algebra::Vector2,
    generic_animation::machine::Parameter,
    scene::{
        animation::{
            absm::{
                AndNode, AnimationBlendingStateMachineBuilder, LogicNode, Machine, MachineLayer, NotNode, PoseNode,
                State, Transition,
            },
            AnimationContainer, AnimationPlayer,
        },
        base::BaseBuilder,
    },
};
use pawnkit::prelude::*;

const BLEND_SECONDS: f32 = 0.12;

/// A state: its name, words of the clips that may serve it, best first, and the rules that call for it.
type Gait = (&'static str, &'static [&'static str], &'static [(&'static str, bool)]);

const GAITS: [Gait; 5] = [
    ("Idle", &["idle", "stand", ""], &[("grounded", true), ("crouched", false), ("moving", false)]),
    ("Run", &["run", "jog", "walk", ""], &[("grounded", true), ("crouched", false), ("moving", true)]),
    ("Crouch", &["crouch", "idle", ""], &[("grounded", true), ("crouched", true), ("moving", false)]),
    ("Sneak", &["sneak", "crouch", "walk", "run", ""], &[("grounded", true), ("crouched", true), ("moving", true)]),
    ("Jump", &["fall", "jump", "idle", ""], &[("grounded", false)]),
];

/// A machine that plays the clips with idle, run or walk, crouch, sneak and jump or fall in their
/// names, by the rules that `Character` writes. It loops and enables them. `None` if there is no clip.
pub fn gait_machine(clips: &mut AnimationContainer) -> Option<Machine> {
    let mut layer = MachineLayer::new();
    let states = add_states(&mut layer, clips)?;
    layer.set_name("Gait");
    layer.set_entry_state(states[0]);
    for (&to, (name, _, rules)) in states.iter().zip(GAITS) {
        let condition = all_of(rules)?;
        for &from in states.iter().filter(|&&from| from != to) {
            let mut transition = Transition::new(name, from, to, BLEND_SECONDS, "");
            transition.set_condition(condition.clone());
            layer.add_transition(transition);
        }
    }
    let mut machine = Machine::new();
    *machine.layers_mut().first_mut()? = layer;
    for (rule, value) in [("grounded", true), ("crouched", false), ("moving", false)] {
        machine.set_parameter(rule, Parameter::Rule(value));
    }
    Some(machine)
}

/// Adds a node with a [`gait_machine`] for the first animation player under `model`, if that has a clip.
pub fn add_gait_machine(graph: &mut Graph, model: Handle<Node>) -> Option<Handle<Node>> {
    graph.try_get_node(model).ok()?;
    let (player, _) = graph.traverse_iter(model).find(|(_, node)| node.is_animation_player())?;
    let machine = gait_machine(graph[player].cast_mut::<AnimationPlayer>()?.animations_mut())?;
    let builder = AnimationBlendingStateMachineBuilder::new(BaseBuilder::new().with_name("Gait")).with_machine(machine);
    let node = builder.with_animation_player(player.to_variant()).build(graph).to_base();
    graph.link_nodes(node, model);
    Some(node)
}

/// One for each of `GAITS`, laid out in two columns for the editor.
fn add_states(layer: &mut MachineLayer, clips: &mut AnimationContainer) -> Option<Vec<Handle<State>>> {
    let mut states = Vec::new();
    for (place, (name, words, _)) in GAITS.into_iter().enumerate() {
        let named = |word: &&str| {
            let matches = clips.pair_iter().filter(|(_, clip)| clip.name().to_lowercase().contains(word));
            matches.min_by_key(|(_, clip)| clip.name().len()).map(|(clip, _)| clip)
        };
        let clip = words.iter().find_map(named)?;
        clips.get_mut(clip).set_loop(true).set_enabled(true);
        let pose = layer.add_node(PoseNode::make_play_animation(clip));
        let position = Vector2::new(100.0 + 260.0 * (place % 2) as f32, 100.0 + 160.0 * (place / 2) as f32);
        let state = layer.add_state(State { position, ..State::new(name, pose) });
        layer.node_mut(pose).parent_state = state;
        states.push(state);
    }
    Some(states)
}

fn all_of(rules: &[(&str, bool)]) -> Option<LogicNode> {
    let terms = rules.iter().map(|&(rule, is_true)| match LogicNode::Parameter(rule.to_owned()) {
        term if is_true => term,
        term => LogicNode::Not(NotNode { lhs: Box::new(term) }),
    });
    terms.reduce(|lhs, rhs| LogicNode::And(AndNode { lhs: Box::new(lhs), rhs: Box::new(rhs) }))
}
