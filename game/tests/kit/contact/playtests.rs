//! The playtests in `fixtures/contact`, at every tick rate. Their own `[[expect]]` entries count too.

use crate::support::*;
use std::fs;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/contact");

fn at_each_rate(name: &str, check: impl Fn(&mut Rig)) {
    let text = fs::read_to_string(format!("{FOLDER}/{name}.toml")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FOLDER}/flat_2m_grid.glb"), folder.path().join("flat_2m_grid.glb")).unwrap();
    for rate in TICK_RATES {
        println!("{name} at {rate} ticks a second");
        let path = folder.path().join(format!("{name}.toml"));
        fs::write(&path, format!("rate = {rate}\n{text}")).unwrap();
        let mut rig = Rig::playtest(Pawnkit::new(), path);
        check(&mut rig);
        rig.play_out();
    }
}

/// The velocity and the rate of yaw of a node in each tick of the next seconds, from its poses.
fn motion(rig: &mut Rig, name: &str, seconds: f32) -> Vec<(Vec3, f32)> {
    let node = rig.find(name);
    let (mut before, mut ticks) = (rig.pose(node), Vec::new());
    rig.watch(seconds, |rig| {
        let now = rig.pose(node);
        let turn = wrap_degrees(now.angles().yaw - before.angles().yaw);
        ticks.push(((now.position - before.position) / rig.dt(), turn / rig.dt()));
        before = now;
    });
    ticks
}

#[test]
fn those_that_check_themselves_pass() {
    for name in [
        "drone_under_roof",
        "fast_wall",
        "grenade_on_lift",
        "jump_on_train",
        "car_lands_on_mesh",
        "crate_on_mesh",
        "scaled_crate",
    ] {
        at_each_rate(name, |_| {});
    }
}

#[test]
fn a_spinning_crate_never_jumps() {
    at_each_rate("spinning_crate", |rig| motion(rig, "c19", 1.3).iter().for_each(|tick| assert_near!(tick.1, 252.688)));
}

#[test]
fn the_drone_turns_as_fast_as_its_fields_say() {
    at_each_rate("drone_turn", |rig| {
        motion(rig.run(2.0), "drone", 1.0).iter().for_each(|tick| assert_near!(tick.1, 92.6, 0.1));
    });
}

#[test]
fn a_slide_along_a_far_wall_is_even() {
    at_each_rate("far_wall_slide", |rig| {
        // Positions there are rounded to half a millimetre.
        let (speed, rounding) = (6.0 * 40.0_f32.to_radians().sin(), 0.0007 / rig.dt());
        motion(rig.run(1.0), "p", 1.0).iter().for_each(|tick| assert_near!(tick.0.norm(), speed, rounding));
    });
}

#[test]
fn fifty_characters_on_one_spot_part_within_a_second() {
    at_each_rate("fifty_on_one_spot", |rig| {
        rig.play_out();
        let pawns = rig.graph().pair_iter().filter(|(_, node)| node.has_script::<pawnkit::pawns::Character>());
        let places: Vec<_> = pawns.map(|(node, _)| rig.position(node)).collect();
        assert_eq!(places.len(), 50);
        for (index, place) in places.iter().enumerate() {
            assert!(place.norm() <= 4.0 && place.y.abs() < 0.001, "{place:?}");
            places[..index].iter().for_each(|other| assert_in!((place - other).norm(), 0.598..8.0));
        }
    });
}

#[test]
fn a_car_carries_on_round_a_loop() {
    at_each_rate("car_in_loop", |rig| {
        let car = rig.find("p");
        // The climb of 5 m leaves 36.7 m/s of 38, and scraping at a friction of 0.4 through 45° leaves 73% of that.
        rig.watch(0.6, |rig| assert_in!(rig.velocity(car).norm(), 26.8..39.0));
    });
}

#[test]
fn a_character_under_a_lift_is_crushed_once() {
    at_each_rate("lift_on_character", |rig| {
        let crushes = rig.play_out().events(EventKind::Crush);
        assert_eq!(crushes.iter().map(|crush| (&*crush.node, &*crush.other)).collect::<Vec<_>>(), [("p", "l")]);
        // The lift has a metre to come, and then 2 cm into its head.
        assert_near!(crushes[0].time as f32, 1.02 / 0.8, rig.dt() * 1.01);
    });
}

#[test]
fn a_bullet_hits_an_oncoming_slab() {
    at_each_rate("shot_at_oncoming_slab", |rig| {
        let hits = rig.play_out().events(EventKind::Hit);
        assert_eq!(hits.len(), 1);
        assert_near!(hits[0].position.z, 17.18 * 150.0 / 175.0, 0.01);
    });
}

#[test]
fn a_character_leaves_a_steep_slope_along_it_with_the_speed_of_its_drop() {
    at_each_rate("steep_slide", |rig| {
        let pawn = rig.find("p");
        let (top, mut level_speed) = (rig.position(pawn).y, 0.0);
        for _ in 0..(1.6 / rig.dt()) as u32 {
            let before = rig.position(pawn);
            let after = rig.tick().position(pawn);
            let velocity = (after - before) / rig.dt();
            assert_in!(velocity.norm_squared(), 0.0..2.0 * GRAVITY * (top - after.y) + 0.01);
            assert_in!(level(velocity).norm(), level_speed - 0.01..7.0);
            level_speed = level(velocity).norm();
        }
        assert_in!(level_speed, 6.3..6.9);
    });
}
