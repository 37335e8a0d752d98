//! Random input in every mode, under gravity that points any way.

use super::{own_modes::Levitation, *};
use crate::apart::yard::{bits, play, Fidget};
use pawnkit::math::Random;
use std::collections::BTreeSet;

const HALF: f32 = 7.0;

/// A closed room in `frame`, with a pool, ladders on blocks, a pad, and a corner that pulls another way.
fn build_gym(rig: &mut Rig, frame: Pose, random: &mut Random, is_mesh: bool) {
    let mut add = |pose: Pose, size: Vec3| {
        let pose = frame * pose;
        rig.add(Block::new(pose.position, size).turned(pose.angles()).as_mesh(is_mesh));
    };
    for way in [LEFT, UP, FORWARD].into_iter().flat_map(|axis| [axis, -axis]) {
        add((UP * HALF + way * (HALF + 0.25)).into(), Vec3::repeat(3.0 * HALF) - way.abs() * (3.0 * HALF - 0.5));
    }
    let blocks: Vec<(Pose, f32)> = (0..5)
        .map(|place| {
            let outward = Pose::new([0.0; 3], Angles::from_yaw(72.0 * place as f32 + 20.0 * random.signed()));
            (outward * Pose::from(FORWARD * 2.2), 1.2 + 1.5 * random.unit())
        })
        .collect();
    blocks
        .iter()
        .for_each(|&(face, height)| add(face * Pose::from([0.0, height / 2.0, 1.0]), Vec3::new(2.0, height, 2.0)));
    for (face, height) in blocks.into_iter().step_by(2) {
        part(rig, "ladder", frame * face * facing([0.0; 3], 180.0), &format!("height = {height}, width = 2"));
    }
    part(rig, "water", frame * Pose::from([HALF, 1.0, 0.0]), "size = [11, 2, 14], current = [0, 0, 0.5]");
    part(rig, "jump_pad", frame * Pose::from([-5.5, 0.0, 0.0]), "velocity = [2, 9, 0]");
    part(rig, "gravity_zone", frame, "size = [50, 50, 50]");
    let corner =
        Pose { position: Vec3::new(-HALF, 0.0, -HALF), rotation: Quat::from_scaled_axis(random.direction() * 2.5) };
    part(rig, "gravity_zone", frame * corner, "size = [7, 7, 7]");
}

#[test]
fn it_is_never_inside_anything_or_lost_and_replays_from_the_middle() {
    let mut modes: BTreeSet<String> = BTreeSet::new();
    let mut has_turned = false;
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap());
    for (seed, rate) in (0..cases).zip(TICK_RATES.into_iter().cycle()) {
        println!("for seed {seed} at {rate}");
        let mut random = Random::seeded(seed);
        let mut rig = Rig::with(Pawnkit::new().register::<Levitation>(), rate);
        let frame =
            Pose { position: ZERO, rotation: Quat::from_scaled_axis(random.direction() * (seed % 3) as f32 * 1.4) };
        build_gym(&mut rig, frame, &mut random, seed % 8 < 4);
        let hero = rig.spawn("third_person", frame);
        rig.set(hero, "air_jumps = 1, jump_cut = 0.7, mantle_height = 2").graph_mut()[hero]
            .add_script(Levitation::default());
        let mut player = Fidget::new(seed, if seed % 4 == 0 { &[Key::Q] } else { &[] });
        let mut play_on = |rig: &mut Rig, seconds: f32| -> Vec<_> {
            let mut before = rig.position(hero);
            let tick = |_| {
                let command = player.tick(rig);
                assert_is_clear(rig, hero);
                assert_in!((frame.local_point(rig.position(hero)) - UP * HALF).amax(), 0.0..HALF + 0.15);
                let step = (rig.position(hero) - std::mem::replace(&mut before, rig.position(hero))).norm();
                assert_in!(step, 0.0..0.5 + 35.0 * rig.dt());
                modes.insert(mode(rig, hero).to_owned());
                has_turned |= up(rig, hero).dot(&(frame.rotation * UP)) < 0.7;
                (command, bits(rig, &[hero]))
            };
            (0..(seconds * rate) as u32).map(tick).collect()
        };

        play_on(&mut rig, 10.0);
        let kept = rig.snapshot();
        let played = play_on(&mut rig, 10.0);

        rig.restore(&kept).unwrap();
        for (command, first_time) in played {
            play(&mut rig, command);
            assert_eq!(bits(&rig, &[hero]), first_time, "in tick {}", command.tick);
        }
    }
    assert_eq!(Vec::from_iter(&modes), ["air", "climb", "levitate", "mantle", "swim", "walk"]);
    assert!(has_turned);
}
