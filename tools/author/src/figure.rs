//! The walking figure: a jointed model, its clips, and the state machine that plays them.

use crate::{
    model::Model,
    palette::Paint,
    prefab::{pivot, Prefab},
    Outcome,
};
use fyrox::{
    core::math::curve::{CurveKey, CurveKeyKind},
    generic_animation::track::TrackBinding,
    scene::{
        animation::{
            absm::AnimationBlendingStateMachineBuilder, Animation, AnimationContainer, AnimationPlayerBuilder, Track,
        },
        base::BaseBuilder,
    },
};
use pawnkit::{parts::figure_machine, pawns::Character, prelude::*};
use std::f32::consts::{PI, TAU};

const HIP_HEIGHT: f32 = 0.92;
const KEYS: u32 = 12;

/// The hips' height, the torso's lean, then shoulder, elbow, hip and knee of one side. Degrees swing a limb back.
type Posture = (f32, f32, [f32; 4]);

/// Its name, its seconds, and the posture at a phase.
type Clip = (&'static str, f32, fn(f32) -> Posture);

/// In any other clip, the right side is half a cycle on from the left.
const EVEN_CLIPS: [&str; 2] = ["mantle", "cheer"];

const CLIPS: [Clip; 12] = [
    ("idle", 5.0, |phase| {
        (HIP_HEIGHT - 0.004 * (1.0 + (2.0 * phase).cos()), 1.0, [2.0 * (2.0 * phase).cos(), -12.0, -3.0, 5.0])
    }),
    ("run", 0.6, |phase| {
        (
            0.88 + 0.035 * (2.0 * phase).cos(),
            10.0,
            [-42.0 * phase.sin(), -75.0, 42.0 * phase.sin() - 18.0, 48.0 - 40.0 * (phase + 0.6).cos()],
        )
    }),
    ("crouch", 5.0, |_| (0.42, 42.0, [-55.0, -60.0, -92.0, 132.0])),
    ("sneak", 0.7, |phase| {
        (0.46, 45.0, [-55.0 - 15.0 * phase.sin(), -60.0, -80.0 + 26.0 * phase.sin(), 118.0 - 14.0 * phase.cos()])
    }),
    ("jump", 1.6, |phase| (HIP_HEIGHT, 6.0, [-35.0 - 12.0 * phase.cos(), -50.0, -28.0 + 14.0 * phase.cos(), 55.0])),
    ("walk", 0.9, |phase| {
        (
            0.905 + 0.015 * (2.0 * phase).cos(),
            3.0,
            [-20.0 * phase.sin(), -20.0, 24.0 * phase.sin() - 8.0, 22.0 - 18.0 * (phase + 0.7).cos()],
        )
    }),
    ("swim", 1.3, |phase| {
        (1.2, 62.0, [-115.0 + 75.0 * phase.sin(), -35.0 - 30.0 * phase.cos(), 62.0 + 16.0 * (2.0 * phase).sin(), 18.0])
    }),
    ("tread", 1.8, |phase| {
        (
            HIP_HEIGHT + 0.06,
            8.0,
            [-60.0 + 14.0 * phase.sin(), -45.0, -25.0 + 20.0 * phase.sin(), 55.0 - 20.0 * phase.cos()],
        )
    }),
    ("climb", 0.6, |phase| {
        (
            0.9,
            4.0,
            [
                -125.0 + 30.0 * phase.sin(),
                -45.0 - 25.0 * phase.sin(),
                -42.0 - 26.0 * phase.sin(),
                68.0 + 34.0 * phase.sin(),
            ],
        )
    }),
    ("mantle", 0.55, |phase| {
        let done = phase / TAU;
        let tuck = (phase / 2.0).sin();
        (
            HIP_HEIGHT - 0.1 * tuck,
            38.0 * tuck,
            [-160.0 + 150.0 * done, -15.0 - 60.0 * tuck, -75.0 * tuck, 20.0 + 85.0 * tuck],
        )
    }),
    ("cheer", 1.2, |phase| {
        let raised = (phase / 2.0).sin().abs().sqrt();
        (HIP_HEIGHT - 0.02 * (2.0 * phase).sin().abs(), -5.0 * raised, [-170.0 * raised, -12.0, -3.0, 5.0])
    }),
    ("sit", 4.0, |phase| (0.45, -10.0 + 0.6 * phase.cos(), [-38.0, -48.0, -102.0, 26.0])),
];

/// Adds the figure, and gives `character` its body, state machine and footsteps.
pub fn add(prefab: &mut Prefab, character: &mut Character, shirt: Paint) -> Outcome {
    *character.body = prefab.add(prefab.root, "Body", [0.0; 3], pivot());
    let hips = prefab.model(
        *character.body,
        "Hips",
        [0.0, HIP_HEIGHT, 0.0],
        Model::default().block(Paint::Ink, [0.0, 0.02, 0.0], [0.32, 0.18, 0.2]),
    )?;
    let torso = prefab.model(hips, "Torso", [0.0, 0.1, 0.0], &torso(shirt))?;
    let mut sides = Vec::new();
    for (side, x) in [("Left", 1.0), ("Right", -1.0)] {
        let limb = |paint: Paint, width: f32, length: f32| {
            let mut model = Model::default();
            model.turned(paint, [0.0; 3], 8, &[[width * 0.8, -length], [width, -0.04], [width * 0.6, 0.04]]);
            model
        };
        let upper = prefab.model(torso, &format!("{side}Arm"), [0.26 * x, 0.4, 0.0], &limb(shirt, 0.068, 0.28))?;
        let fore = prefab.model(
            upper,
            &format!("{side}Forearm"),
            [0.0, -0.28, 0.0],
            limb(Paint::White, 0.054, 0.24).ball(Paint::Ink, [0.0, -0.28, 0.0], 0.058),
        )?;
        let thigh =
            prefab.model(hips, &format!("{side}Thigh"), [0.095 * x, -0.03, 0.0], &limb(Paint::Steel, 0.09, 0.43))?;
        let shin = prefab.model(
            thigh,
            &format!("{side}Shin"),
            [0.0, -0.43, 0.0],
            limb(Paint::Steel, 0.072, 0.38).block(Paint::Ink, [0.0, -0.41, 0.04], [0.12, 0.1, 0.26]),
        )?;
        sides.push([upper, fore, thigh, shin]);
    }
    let mut clips = AnimationContainer::new();
    for (name, seconds, posture) in CLIPS {
        let mut clip = Animation::default();
        let mut animate = |node: Handle<Node>, mut track: Track, axis: usize, value: &dyn Fn(f32) -> f32| {
            for share in (0..=KEYS).map(|key| key as f32 / KEYS as f32) {
                track.data_container_mut().curves_mut()[axis].add_key(CurveKey::new(
                    share * seconds,
                    value(share * TAU),
                    CurveKeyKind::Linear,
                ));
            }
            clip.add_track_with_binding(TrackBinding::new(node), track);
        };
        animate(hips, Track::new_position(), 1, &|phase| posture(phase).0);
        animate(torso, Track::new_rotation(), 0, &|phase| posture(phase).1.to_radians());
        for (joints, lead) in sides.iter().zip([0.0, if EVEN_CLIPS.contains(&name) { 0.0 } else { PI }]) {
            for (joint, &node) in joints.iter().enumerate() {
                animate(node, Track::new_rotation(), 0, &|phase| posture(phase + lead).2[joint].to_radians());
            }
        }
        clip.set_name(name);
        clip.set_enabled(false);
        clip.set_time_slice(0.0..seconds);
        clips.add(clip);
    }
    let machine = figure_machine(&mut clips);
    let player = prefab.add(
        *character.body,
        "Clips",
        [0.0; 3],
        AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(clips).with_auto_apply(false).build_node(),
    );
    let machine = AnimationBlendingStateMachineBuilder::new(BaseBuilder::new())
        .with_machine(machine)
        .with_animation_player(player.to_variant());
    *character.state_machine = prefab.add(*character.body, "Gait", [0.0; 3], machine.build_node());
    *character.footstep = prefab.sound(prefab.root, "Footstep", "step", 0.3, false)?;
    Ok(())
}

fn torso(shirt: Paint) -> Model {
    let mut model = Model::default();
    model.hull(
        shirt,
        [0.0; 3],
        &[[-0.11, 0.14, 0.19, 0.0, 0.44], [0.0, 0.16, 0.22, 0.0, 0.47], [0.12, 0.13, 0.18, 0.0, 0.43]],
    );
    model.block(Paint::White, [0.0, 0.27, -0.16], [0.26, 0.3, 0.12]).block(
        Paint::Glow,
        [0.0, 0.33, -0.22],
        [0.14, 0.03, 0.02],
    );
    model.drum(Paint::Ink, [0.0, 0.48, 0.0], 0.06, 0.08).ball(Paint::White, [0.0, 0.63, 0.0], 0.15).block(
        Paint::Ink,
        [0.0, 0.64, 0.1],
        [0.2, 0.09, 0.11],
    );
    model
}
