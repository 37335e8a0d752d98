use fyrox::{
    core::math::curve::{CurveKey, CurveKeyKind},
    generic_animation::track::TrackBinding,
    scene::animation::{Animation, AnimationPlayer, Track},
};
use pawnkit::{parts::tune, prelude::*};
use std::f32::consts::TAU;

/// The name of the animation that it adds to the player. One second of it is one turn.
const ANIMATION: &str = "Pawnkit rotors";
/// How fast their speed follows the thrust, per second.
const SPIN_UP_RATE: f32 = 10.0;

/// Spins any number of rotors through an animation player, with a sound that follows their speed.
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct Rotors {
    /// The rotors, in order around the body. Each spins about its own Y axis, against its neighbours.
    pub rotors: Setting<Vec<Handle<Node>>>,
    /// How fast they turn in a hover, in degrees a second. They turn faster with thrust.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    #[default(500.0.into())]
    pub rotor_speed: Setting<f32>,
    /// The Animation Player that turns them.
    pub animation_player: Setting<Handle<Node>>,
    /// A looping Sound whose pitch follows them, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    extra_pace: Live<f32>,
}

impl Rotors {
    /// Adds the animation to the player. Call it in `start`.
    pub fn start(&self, graph: &mut Graph) {
        if self.animation(graph).is_some() {
            return;
        }
        let mut animation = Animation::default();
        animation.set_name(ANIMATION);
        animation.set_time_slice(0.0..1.0);
        for (index, &rotor) in self.rotors.iter().enumerate() {
            let Ok(node) = graph.try_get_node_mut(rotor) else { continue };
            // The track replaces the node's rotation, so how the designer turned it moves one step out.
            let placed = **node.local_transform().pre_rotation() * **node.local_transform().rotation();
            node.local_transform_mut().set_pre_rotation(placed).set_rotation(Quat::identity());
            let mut track = Track::new_rotation();
            for (time, angle) in [(0.0, 0.0), (1.0, if index % 2 == 0 { TAU } else { -TAU })] {
                track.data_container_mut().curves_mut()[1].add_key(CurveKey::new(time, angle, CurveKeyKind::Linear));
            }
            animation.add_track_with_binding(TrackBinding::new(rotor), track);
        }
        animation.set_loop(true).set_enabled(true).set_speed(*self.rotor_speed / 360.0);
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(*self.animation_player) {
            player.animations_mut().add(animation);
        }
    }

    /// Takes the animation out of `node`, if it is a player that has it, so that `start` makes it anew.
    pub fn remove_animation(graph: &mut Graph, node: Handle<Node>) {
        let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(node) else { return };
        if let Some((animation, _)) = player.animations().find_by_name_ref(ANIMATION) {
            let _ = player.animations_mut().remove(animation);
        }
    }

    /// Follows the thrust. `effort` is 1 in a hover; thrust grows with the square of rotor speed.
    /// Call it from `present`.
    pub fn spin(&mut self, tick: &mut Tick, effort: f32) {
        let wanted_pace = effort.clamp(0.3, 9.0).sqrt();
        *self.extra_pace += (wanted_pace - 1.0 - *self.extra_pace) * ease(SPIN_UP_RATE, tick.dt);
        let pace = 1.0 + *self.extra_pace;
        if let Some(animation) = self.animation(&mut tick.scene.graph) {
            animation.set_speed(pace * *self.rotor_speed / 360.0);
        }
        tune(&mut tick.scene.graph, *self.sound, pace, 0.35 * pace);
    }

    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        for (index, &rotor) in self.rotors.iter().enumerate() {
            let is_child = check.is_child(rotor);
            check.node(&format!("rotors[{index}]"), rotor, "a node of its model, or remove the entry", |_| is_child);
        }
        if !self.rotors.is_empty() {
            check.node("animation_player", *self.animation_player, "an Animation Player", |node| {
                node.is_animation_player()
            });
        }
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
    }

    fn animation<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut Animation> {
        let player = graph.try_get_mut_of_type::<AnimationPlayer>(*self.animation_player).ok()?;
        Some(player.animations_mut().get_value_mut_silent().find_by_name_mut(ANIMATION)?.1)
    }
}
