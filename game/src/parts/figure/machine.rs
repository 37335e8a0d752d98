//! Animation state machines for a walking figure.

use super::{
    choosing::{loops, Choice},
    gait::Gait,
    in_place::in_place,
    rest_pose::{needs, rest_pose},
    Clips,
};
use fyrox::{
    generic_animation::machine::Parameter,
    scene::{
        animation::{
            absm::{
                AndNode, AnimationBlendingStateMachineBuilder, BlendPose, LogicNode, Machine, MachineLayer, NotNode,
                PoseNode, State, StateAction, StateActionWrapper, Transition,
            },
            Animation, AnimationContainer, AnimationPlayerBuilder,
        },
        base::BaseBuilder,
    },
};
use pawnkit::prelude::*;

/// The name of a layer whose states `Figure` calls for, each by the rule of its own name.
pub const LAYER: &str = "Gaits";
pub const BLEND_SECONDS: f32 = 0.12;

/// The states of [`gait_machine`], and what `grounded`, `crouched` and `moving` are in each.
const PLAIN_GAITS: [(Gait, &[bool]); 5] = [
    (Gait::Idle, &[true, false, false]),
    (Gait::Run, &[true, false, true]),
    (Gait::Crouch, &[true, true, false]),
    (Gait::Sneak, &[true, true, true]),
    (Gait::Jump, &[false]),
];
const PLAIN_RULES: [&str; 3] = ["grounded", "crouched", "moving"];

/// A machine that stands, runs, crouches, sneaks and jumps by the rules `grounded`, `crouched` and `moving`, with
/// the clips whose names say so. It loops and enables them. `None` if there is no clip.
pub fn gait_machine(clips: &mut AnimationContainer) -> Option<Machine> {
    let choice = Choice::new(clips, &Clips::default());
    let any = clips.pair_iter().next()?.0;
    let mut layer = named_layer("Gait");
    for (gait, _) in PLAIN_GAITS {
        let clip = gait.with_stand_ins().find_map(|gait| choice.clip_for(gait)).unwrap_or(any);
        clips.get_mut(clip).set_loop(true).set_enabled(true);
        add_state(&mut layer, gait, clip, None);
    }
    link_states(&mut layer, |place, _| all_of(PLAIN_GAITS[place].1));
    Some(machine_of(layer, PLAIN_RULES.into_iter().zip([true, false, false])))
}

/// The machine that a [`Figure`](super::Figure) drives, with a state for each gait that one of `clips` is named for.
/// It is for clips that play in place and all have the same tracks.
pub fn figure_machine(clips: &mut AnimationContainer) -> Machine {
    let chosen = Choice::new(clips, &Clips::default()).clips;
    machine_for(&chosen, clips, None)
}

/// Adds a machine under `model`, with a player that has its own copy of each chosen clip of `source`.
/// Returns it, and the speed at which the root went in each clip that moved it.
pub fn add_machine(
    graph: &mut Graph,
    model: Handle<Node>,
    source: &AnimationContainer,
    named: &Clips,
) -> (Handle<Node>, Vec<RootSpeed>) {
    let mut clips = AnimationContainer::new();
    let rest = clips.add(rest_pose(graph, source));
    let mut chosen = Choice::new(source, named).clips;
    let mut speeds: Vec<RootSpeed> = Vec::new();
    for (gait, clip) in &mut chosen {
        let is_upwards_too = matches!(gait, Gait::Jump | Gait::Fall | Gait::Climb | Gait::Mantle | Gait::Swim);
        let (copy, speed) = in_place(graph, model, source.get(*clip), is_upwards_too);
        speeds.extend(speed.map(|speed| RootSpeed { gait: *gait, speed }));
        *clip = clips.add(copy);
    }
    if chosen.first().is_none_or(|&(gait, _)| gait != Gait::Idle) {
        chosen.insert(0, (Gait::Idle, rest));
    }
    let machine = machine_for(&chosen, &mut clips, Some(rest));
    let player = AnimationPlayerBuilder::new(BaseBuilder::new().with_name("Gait clips"));
    let player = player.with_animations(clips).with_auto_apply(false).build(graph);
    let base = BaseBuilder::new().with_name("Gait").with_tag(pawnkit::nodes::UNSAVED.into());
    let builder = AnimationBlendingStateMachineBuilder::new(base.with_child(player));
    let node = builder.with_machine(machine).with_animation_player(player.to_variant()).build(graph).to_base();
    graph.link_nodes(node, model);
    (node, speeds)
}

/// In m/s.
#[derive(Clone, Copy, Debug, Default, Visit)]
pub struct RootSpeed {
    pub gait: Gait,
    pub speed: f32,
}

fn machine_for(
    chosen: &[(Gait, Handle<Animation>)],
    clips: &mut AnimationContainer,
    rest: Option<Handle<Animation>>,
) -> Machine {
    let mut layer = named_layer(LAYER);
    for &(gait, clip) in chosen {
        let is_looped = loops(gait, clips.get(clip));
        clips.get_mut(clip).set_loop(is_looped).set_enabled(true).set_speed(1.0).rewind();
        let state = add_state(&mut layer, gait, clip, rest.filter(|&rest| needs(clips.get(clip), clips.get(rest))));
        if !is_looped {
            let mut rewind = StateActionWrapper::default();
            *rewind = StateAction::RewindAnimation(clip);
            layer.state_mut(state).on_enter_actions.push(rewind);
        }
    }
    add_state(&mut layer, Gait::Once, Handle::NONE, rest);
    link_states(&mut layer, |_, state| LogicNode::Parameter(state.name.clone()));
    let gaits = chosen.iter().map(|&(gait, _)| gait).chain([Gait::Once]);
    machine_of(layer, gaits.map(|gait| (gait.name(), gait == Gait::Idle)))
}

fn named_layer(name: &str) -> MachineLayer {
    let mut layer = MachineLayer::new();
    layer.set_name(name);
    layer
}

/// The first is the entry. They are laid out in three columns for the editor.
fn add_state(
    layer: &mut MachineLayer,
    gait: Gait,
    clip: Handle<Animation>,
    over: Option<Handle<Animation>>,
) -> Handle<State> {
    let place = layer.states().alive_count();
    let position = Vec2::new(100.0 + 260.0 * (place % 3) as f32, 100.0 + 160.0 * (place / 3) as f32);
    let state = layer.add_state(State { position, ..State::new(gait.name(), Handle::NONE) });
    if place == 0 {
        layer.set_entry_state(state);
    }
    let mut add = |mut pose: PoseNode| {
        pose.parent_state = state;
        layer.add_node(pose)
    };
    let mut root = add(PoseNode::make_play_animation(clip));
    if let Some(rest) = over {
        // Each pose of a blend is mixed into those before it, so the clip has its way wherever it has a track.
        let poses = [add(PoseNode::make_play_animation(rest)), root];
        root =
            add(PoseNode::make_blend_animations(poses.map(|pose| BlendPose::with_constant_weight(1.0, pose)).into()));
    }
    layer.state_mut(state).root = root;
    state
}

/// From each state to each other, by the condition of the one that it leads to.
fn link_states(layer: &mut MachineLayer, condition_of: impl Fn(usize, &State) -> LogicNode) {
    let states: Vec<Handle<State>> = layer.states().pair_iter().map(|(state, _)| state).collect();
    for (place, &to) in states.iter().enumerate() {
        for &from in states.iter().filter(|&&from| from != to) {
            let mut transition = Transition::new(&layer.state(to).name, from, to, BLEND_SECONDS, "");
            transition.set_condition(condition_of(place, layer.state(to)));
            layer.add_transition(transition);
        }
    }
}

fn machine_of(layer: MachineLayer, rules: impl Iterator<Item = (&'static str, bool)>) -> Machine {
    let mut machine = Machine::new();
    machine.pop_layer();
    machine.add_layer(layer);
    for (rule, value) in rules {
        machine.set_parameter(rule, Parameter::Rule(value));
    }
    machine
}

fn all_of(values: &[bool]) -> LogicNode {
    let terms = PLAIN_RULES.iter().zip(values).map(|(&rule, &is_true)| match LogicNode::Parameter(rule.to_owned()) {
        term if is_true => term,
        term => LogicNode::Not(NotNode { lhs: Box::new(term) }),
    });
    terms.reduce(|lhs, rhs| LogicNode::And(AndNode { lhs: Box::new(lhs), rhs: Box::new(rhs) })).unwrap_or_default()
}
