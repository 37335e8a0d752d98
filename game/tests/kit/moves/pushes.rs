//! Swept pawns and dynamic bodies move each other by their masses.

use super::*;
use fyrox::scene::{
    base::BaseBuilder,
    joint::{JointBuilder, JointParams, RevoluteJoint},
};

/// A driven car, 5 m short of `z` at 15 m/s.
fn speeding_car(rig: &mut Rig, z: f32) -> Handle<Node> {
    let car = rig.spawn("car", [0.0, 0.0, z - 7.1]);
    rig.possess(car).run(1.0).pawn_mut(car).launch(FORWARD * 15.0);
    rig.hold(Key::W);
    car
}

#[test]
fn a_car_knocks_a_swept_pawn_clear_and_drives_on() {
    for (name, place) in [("third_person", [0.0; 3]), ("first_person", [-0.5, 0.0, 0.0]), ("floater", [0.2, 0.7, 0.0])]
    {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(Block::floor(600.0).as_mesh(is_mesh));
            let victim = rig.spawn(name, place);
            let car = speeding_car(&mut rig, 0.0);

            rig.watch(2.5, |rig| assert!(rig.velocity(car).z > 0.8 * 15.0, "{name}: {:?}", rig.velocity(car)));

            let behind = rig.pose(car).local_point(rig.position(victim));
            assert!(behind.z < -3.0 && behind.x.abs() > 1.3 && rig.position(victim).z > 3.0, "{name}: {behind:?}");
            let impacts = rig.events(EventKind::Impact).into_iter();
            let times: Vec<f64> = impacts.filter(|it| it.node == "car" && it.other == name).map(|it| it.time).collect();
            // A floater slows, and may be met again.
            assert!(times.len() == 1 || (name == "floater" && times[1] > times[0] + 0.05), "{name}: {times:?}");
        }
    }
}

#[test]
fn a_body_and_a_character_share_their_momentum() {
    for (mut rig, (kilograms, own)) in each([(80.0, 80.0), (20.0, 80.0), (400.0, 50.0)]) {
        *rig.graph_mut().physics.gravity = ZERO;
        let hero = rig.spawn("third_person", [0.0; 3]);
        rig.set(hero, &format!("'movement.mass' = {own}"));
        let block = rig.add(Block::new([0.0, 0.9, -2.0], [1.0, 3.0, 1.0]).weighing(kilograms));
        body(&mut rig, block).set_lin_vel(FORWARD * 1.5);
        body(&mut rig, block).lock_rotations(true);

        rig.run(2.0);

        let shared = 1.5 * kilograms / (kilograms + own);
        assert_near!(rig.velocity(hero).z, shared);
        assert_near!(body(&mut rig, block).lin_vel().z, shared);
    }
}

#[test]
fn a_car_does_not_push_a_character_through_a_wall() {
    for (mut rig, hero, is_mesh) in heroes() {
        rig.add(wall([0.0, 0.0, 0.31], 0.0, 0.05).as_mesh(is_mesh));
        let car = rig.spawn("car", [0.0, 0.0, -5.0]);

        rig.possess(car).hold(Key::W).watch(4.0, |rig| assert!(rig.position(hero).z < 0.02));

        assert!(rig.position(car).z < -1.7 && rig.events(EventKind::Crush).is_empty());
    }
}

#[test]
fn a_thrown_character_carries_a_crate_along() {
    for mut rig in rigs() {
        *rig.graph_mut().physics.gravity = ZERO;
        let hero = rig.spawn("third_person", [0.0; 3]);
        let block = rig.add(Block::new([0.0, 0.9, 3.0], [1.0, 3.0, 1.0]).weighing(20.0));

        rig.tick().pawn_mut(hero).launch(FORWARD * 10.0);

        assert_near!(rig.run(1.0).velocity(hero).z, 8.0);
        assert_near!(body(&mut rig, block).lin_vel().z, 8.0);
    }
}

#[test]
fn a_burst_pushes_a_character_away_unless_a_wall_is_between() {
    for is_sheltered in [false, true] {
        for (mut rig, hero, is_mesh) in heroes() {
            is_sheltered.then(|| rig.add(wall([0.0, 0.0, 1.0], 0.0, 0.1).as_mesh(is_mesh)));
            part(
                rig.run(0.2),
                "grenade",
                [0.0, 0.9, 2.0],
                "initial_speed = 0, velocity = [0, 0, 0], gravity_scale = 0, lifetime = 0.1",
            );
            let mut fastest: f32 = 0.0;

            rig.watch(1.0, |rig| fastest = fastest.max(-rig.velocity(hero).z));

            // 80 N·s, less with the 1.7 m to its skin, and 0.4 up for each 1 out.
            let expected = (1.0 - 1.7 / 5.0) / 1.16_f32.sqrt();
            assert_near!(fastest, if is_sheltered { 0.0 } else { expected }, 0.01);
        }
    }
}

#[test]
fn a_shot_pushes_a_character_by_their_masses() {
    for mut rig in rigs() {
        *rig.graph_mut().physics.gravity = ZERO;
        let hero = rig.spawn("third_person", [0.0; 3]);
        part(
            rig.tick(),
            "ball",
            [0.0, 1.0, -3.0],
            "initial_speed = 20, velocity = [0, 0, 1], mass = 20, should_bounce = false",
        );

        assert_near!(rig.run(0.5).velocity(hero).z, 20.0 * 20.0 / 100.0);
    }
}

#[test]
fn the_end_of_a_seesaw_that_it_stands_on_goes_down() {
    for (mut rig, (side, kilograms)) in each([(1.0, 30.0), (-1.0, 30.0), (1.0, 300.0)]) {
        rig.add(Block::floor(50.0));
        let post = rig.add(Block::new([0.0, 0.2, 0.0], [0.2, 0.4, 0.2]));
        let plank = rig.add(Block::new([0.0, 0.6, 0.0], [1.0, 0.1, 6.0]).weighing(kilograms));
        let hinge =
            JointBuilder::new(BaseBuilder::new()).with_params(JointParams::RevoluteJoint(RevoluteJoint::default()));
        let hinge = hinge.with_body1(post.to_variant()).with_body2(plank.to_variant()).build(rig.graph_mut()).to_base();
        pawnkit::nodes::set_pose(rig.graph_mut(), hinge, (UP * 0.6).into());
        let hero = rig.spawn("third_person", [0.0, 0.65, 2.5 * side]);

        rig.run(3.0);

        assert_near!(rig.pose(plank).point(Vec3::new(0.0, -0.05, 3.0 * side)).y, 0.0, 0.02);
        assert_eq!(mode(&rig, hero), "walk");
        assert_near!(rig.pose(plank).local_point(rig.position(hero)).z, 2.5 * side, 0.1);
    }
}

#[test]
fn a_drone_sinks_under_a_heavy_rider_and_climbs_with_a_light_one() {
    for (mut rig, kilograms) in each([80.0_f32, 0.5]) {
        let drone = rig.spawn("drone", [0.0, 50.0, 0.0]);
        let rider = rig.spawn("third_person", [0.0, 50.4, 0.0]);
        rig.set(rider, &format!("mass = {kilograms}")).set(drone, "lin_damping = 0");
        let before = rig.possess(drone).hold(Key::Space).run(0.5).velocity(drone).y;

        let gained = rig.run(1.0).velocity(drone).y - before;

        // It thrusts with 20 N.
        assert_near!(gained, 20.0 / (1.0 + kilograms) - GRAVITY, 0.2);
        assert_near!(rig.position(rider).y - rig.position(drone).y, 0.4, 0.02);
    }
}

#[test]
fn it_stands_still_on_a_light_crate() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(50.0).as_mesh(is_mesh));
        rig.spawn("crate", [0.0, 0.4, 0.0]);
        let hero = rig.spawn("third_person", [0.3, 1.5, 0.1]);

        rig.run(1.0).watch(3.0, |rig| assert_near!(rig.position(hero), Vec3::new(0.3, 0.8, 0.1), 0.02));
    }
}
