use super::*;

#[test]
fn a_launch_flies_its_parabola_whatever_is_held_along_it() {
    for key in [None, Some(Key::W), Some(Key::S)] {
        for (mut rig, hero, _) in heroes() {
            rig.run(0.2).pawn_mut(hero).launch(Vec3::new(0.0, 8.0, 12.0));
            key.map(|key| rig.hold(key));

            assert_near!(apex(&mut rig, hero, 1.0), 3.26, 0.01);
            assert_near!(landing(&mut rig, hero), FORWARD * 19.57, 0.03);
        }
    }
}

#[test]
fn input_turns_a_launch_and_leaves_its_speed() {
    for (mut rig, hero, _) in heroes() {
        rig.run(0.2).pawn_mut(hero).launch(Vec3::new(0.0, 8.0, 12.0));

        rig.hold(Key::A).watch(1.5, |rig| assert_near!(horizontal(rig.velocity(hero)).norm(), 12.0, 0.01));

        assert!(rig.velocity(hero).x > 11.0);
    }
}

#[test]
fn a_launch_earns_no_jump() {
    for (mut rig, hero, _) in heroes() {
        rig.run(0.2).pawn_mut(hero).launch(UP * 10.0);

        rig.run(0.1).tap(Key::Space);

        assert_near!(apex(&mut rig, hero, 1.5), 5.10, 0.01);
    }
}

#[test]
fn a_level_launch_goes_on_over_a_kerb_on_the_ground_or_just_off_it() {
    for (lift, has_stood) in [(0.0, true), (0.0, false), (0.9, true)] {
        for (mut rig, hero, is_mesh) in heroes() {
            rig.add(Block::new([0.0, 0.05, 21.5], [10.0, 0.1, 40.0]).as_mesh(is_mesh));
            rig.run(if has_stood { 0.2 } else { 0.0 }).pawn_mut(hero).launch(Vec3::new(0.0, lift, 12.0));

            let end = rig.run(2.0).position(hero);

            assert_near!(end.y, 0.1, 0.002);
            // It skids at 10 m/s², after a hop that the kerb may cut short.
            assert_in!(end.z, 7.0..7.25 + 12.0 * (2.0 * lift / GRAVITY + rig.dt()));
        }
    }
}

#[test]
fn a_thin_wall_or_a_ceiling_stops_a_launch_and_nothing_is_stored_up() {
    for launch in [FORWARD * 200.0, Vec3::new(0.0, 6.0, 200.0), UP * 200.0] {
        for (mut rig, hero, is_mesh) in heroes() {
            let wall = rig.add(wall([0.0, 0.0, 5.0], 0.0, 0.01).as_mesh(is_mesh));
            let ceiling = rig.add(Block::new([0.0, 5.005, 0.0], [40.0, 0.01, 40.0]).as_mesh(is_mesh));
            rig.run(0.2).pawn_mut(hero).launch(launch);

            let stopped = rig.run(0.1).position(hero);
            rig.remove(wall).remove(ceiling);

            assert!(stopped.z < 4.701 && stopped.y < 3.201, "{stopped:?}");
            assert_in!(apex(&mut rig, hero, 2.0), 0.0..3.201);
            assert_near!(rig.position(hero), horizontal(stopped), 0.01);
        }
    }
}

#[test]
fn every_moving_pawn_can_be_launched_and_pushed_by_its_mass() {
    let pawns = [
        ("first_person", 80.0),
        ("cruiser", 80.0),
        ("floater", 80.0),
        ("travel", 80.0),
        ("car", 1500.0),
        ("drone", 1.0),
    ];
    for (mut rig, (name, kilograms)) in each(pawns) {
        let pawn = rig.spawn(name, [0.0, 100.0, 0.0]);
        // That of the drone's damping in two ticks, and of the floater's drift.
        let loss = 2.0 * 10.0 * rig.dt();

        rig.tick().pawn_mut(pawn).launch(LEFT * 7.0);
        assert_near!(rig.tick().velocity(pawn).x, 7.0, loss);

        rig.pawn_mut(pawn).push(LEFT * -3.0 * kilograms);
        assert_near!(rig.tick().velocity(pawn).x, 4.0, loss);
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn one_that_rests_with_no_player_is_launched_too_and_a_teleport_forgets_a_launch() {
    for (mut rig, _, _) in heroes() {
        let other = rig.spawn("first_person", [5.0, 0.0, 0.0]);
        rig.run(2.0).pawn_mut(other).launch(UP * 10.0);
        assert_near!(apex(&mut rig, other, 2.5), 5.10, 0.01);

        rig.pawn_mut(other).launch(UP * 10.0);
        rig.pawn_mut(other).reset();
        assert_near!(apex(&mut rig, other, 1.0), 0.0, 0.001);
    }
}

#[test]
fn a_launch_or_a_push_that_is_no_number_is_named_and_left_out() {
    for name in ["third_person", "cruiser", "floater", "car", "drone"] {
        for bad in [f32::NAN, f32::INFINITY, 1e30] {
            let mut rig = rig_at(60.0);
            rig.add(Block::floor(50.0));
            let pawn = place_over_floor(&mut rig, name, 0.0);
            let before = rig.run(1.0).position(pawn);

            rig.pawn_mut(pawn).launch(LEFT * bad);
            rig.pawn_mut(pawn).push(UP * bad);

            assert_near!(rig.run(0.5).position(pawn), before, 0.01);
            let [launch, push] = rig.notices() else { panic!("{:?}", rig.notices()) };
            assert!(launch.contains(name) && launch.contains("a launch of") && push.contains("a push of"));
        }
    }
}

#[test]
fn a_pawn_that_cannot_be_launched_says_so() {
    let mut rig = rig_at(60.0);
    let camera = rig.spawn("fixed_camera", [0.0; 3]);

    rig.start().pawn_mut(camera).launch(UP);

    assert!(rig.tick().notices()[0].contains("\"fixed_camera\": it was launched"));
}
