use crate::support::*;

const SWEPT: [&str; 3] = ["third_person", "cruiser", "floater"];

/// Plays, and returns the greatest speed of the pawn in any tick.
fn top_speed(rig: &mut Rig, pawn: Handle<Node>, seconds: f32) -> f32 {
    let (mut before, mut top) = (rig.position(pawn), 0.0_f32);
    rig.watch(seconds, |rig| {
        top = top.max((rig.position(pawn) - before).norm() / rig.dt());
        before = rig.position(pawn);
    });
    top
}

#[test]
fn a_fast_thin_wall_pushes_any_swept_pawn() {
    for name in SWEPT {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(Block::floor(400.0).as_mesh(is_mesh));
            let wall =
                rig.add(Block::new([0.0, 3.0, -7.3], [20.0, 6.0, 0.05]).moving([0.0, 0.0, 80.0]).as_mesh(is_mesh));
            let pawn = place_over_floor(&mut rig, name, 0.0);

            assert_in!(top_speed(&mut rig, pawn, 1.0), 79.0..80.5);
            assert_in!(rig.position(pawn).z - rig.position(wall).z, 0.3..1.5);
        }
    }
}

#[test]
fn a_swinging_arm_sweeps_a_character_off() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0));
        let arm = Block::new([0.0, 1.0, 0.0], [0.1, 2.0, 10.0]).turned(Angles::from_yaw(-60.0));
        let arm = rig.add(arm.spinning(400.0).as_mesh(is_mesh));
        let pawn = rig.spawn("third_person", [0.0, 0.0, 4.0]);

        rig.watch(0.3, |rig| {
            let place = rig.pose(arm).local_point(rig.position(pawn));
            let past_tip = (place.z - 5.0).max(0.0);
            assert!((place.x - 0.05).max(0.0).hypot(past_tip) > 0.298, "{place:?}");
        });

        assert!(rig.events(EventKind::Crush).is_empty());
    }
}

#[test]
fn a_wall_pushes_a_character_up_a_slope_and_a_step() {
    for (mut rig, is_step) in each([false, true]) {
        rig.add(Block::floor(100.0));
        rig.add(if is_step {
            Block::new([0.0, 0.15, 12.0], [9.0, 0.3, 20.0])
        } else {
            slope([0.0, 0.0, 2.0], 0.0, 30.0)
        });
        rig.add(Block::new([0.0, 4.0, -1.0], [6.0, 8.0, 0.2]).moving([0.0, 0.0, 2.0]));
        let pawn = rig.spawn("third_person", [0.0; 3]);

        let height =
            if is_step { 0.3 } else { 3.4 * 30.0_f32.to_radians().tan() + 0.3 / 30.0_f32.to_radians().cos() - 0.3 };
        assert_near!(rig.run(3.0).position(pawn), Vec3::new(0.0, height, 5.4), 0.01);
        assert!(rig.events(EventKind::Crush).is_empty());
    }
}

#[test]
fn a_pawn_between_two_walls_stays_and_is_crushed_once() {
    for name in SWEPT {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(Block::floor(100.0));
            rig.add(wall([0.0, 0.0, 2.0], 0.0, 0.2).as_mesh(is_mesh));
            rig.add(
                Block::new([0.0, 3.0, -3.5], [20.0, 6.0, 3.0]).moving([0.0, 0.0, 2.0]).named("ram").as_mesh(is_mesh),
            );
            let pawn = place_over_floor(&mut rig, name, 0.0);
            let start = rig.position(pawn);

            assert_in!(top_speed(&mut rig, pawn, 3.2), 1.9..2.0 + 0.002 / rig.dt());

            assert_in!(rig.position(pawn).z, 1.0..1.701);
            assert_near!(rig.position(pawn).xy(), start.xy(), 0.002);
            assert_eq!(rig.events(EventKind::Crush).iter().map(|crush| &*crush.other).collect::<Vec<_>>(), ["ram"]);
        }
    }
}

#[test]
fn a_lift_that_crushes_a_character_on_a_roof_brings_it_down_again() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let lift = rig.add(Block::floor(6.0).moving(UP).as_mesh(is_mesh));
        rig.add(Block::new([0.0, 3.3, 0.0], [20.0, 1.0, 20.0]).as_mesh(is_mesh));
        let pawn = rig.spawn("first_person", [0.4, 0.0, 0.0]);
        listen_on(&mut rig, pawn);

        assert_near!(rig.run(1.8).position(pawn), Vec3::new(0.4, 1.0, 0.0), 0.002);
        body(&mut rig, lift).set_lin_vel(-UP);
        assert_near!(rig.run(2.0).position(pawn), Vec3::new(0.4, -0.2, 0.0), 0.002);

        let heard = &rig.script::<Listener>(pawn).crushes;
        assert_eq!(heard.iter().map(|crush| (crush.pawn, crush.other)).collect::<Vec<_>>(), [(pawn, lift)]);
    }
}

#[test]
fn a_crushed_character_can_walk_out() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0));
        let press = rig.add(Block::new([0.0, 2.2, 0.0], [6.0, 0.4, 6.0]).moving(-UP).as_mesh(is_mesh));
        let pawn = rig.spawn("first_person", [0.0; 3]);
        body(rig.run(1.2), press).set_lin_vel(ZERO);

        assert_in!(top_speed(rig.run(1.0).hold(Key::W), pawn, 1.0), 5.9..6.01);

        assert_in!(rig.position(pawn).z, 5.5..6.0);
        assert_eq!(rig.events(EventKind::Crush).len(), 1);
    }
}

#[test]
fn a_sloping_press_does_not_squirt_a_character_out() {
    for (mut rig, degrees) in each([5.0, 20.0, 40.0, 60.0]) {
        rig.add(Block::floor(100.0));
        rig.add(Block::new([0.0, 3.0, 0.0], [10.0, 0.4, 10.0]).turned(Angles::new(0.0, degrees, 0.0)).moving(-UP));
        let pawn = rig.spawn("first_person", [0.0; 3]);

        assert_in!(top_speed(&mut rig, pawn, 2.0), 0.0..1.0 + 0.002 / rig.dt());
    }
}

#[test]
fn a_falling_crate_neither_crushes_nor_throws_a_character() {
    for mut rig in floors() {
        let pawn = rig.spawn("first_person", [0.0; 3]);
        rig.add(Block::new([0.0, 5.0, 0.0], [3.0, 0.5, 3.0]).weighing(20.0));

        assert_near!(rig.run(1.2).position(pawn), ZERO, 0.05);
        assert!(rig.events(EventKind::Crush).is_empty());
    }
}

#[test]
fn characters_in_a_row_ride_a_fast_train_and_jump_by_its_front_wall() {
    for mut rig in rigs() {
        let deck = rig.add(Block::floor(10.0).moving([0.0, 0.0, 40.0]));
        rig.add(Block::new([0.0, 2.0, 0.4], [10.0, 4.0, 0.2]).moving([0.0, 0.0, 40.0]));
        let places = [-0.002, -1.22, -0.61].map(|z| FORWARD * z);
        let pawns = places.map(|place| rig.spawn("third_person", place));

        rig.run(0.5).tap(Key::Space).run(1.5);

        for (pawn, place) in pawns.into_iter().zip(places) {
            assert_near!(rig.position(pawn) - rig.position(deck), place + UP * 0.5, 0.005);
        }
    }
}

#[test]
fn a_body_that_is_teleported_past_a_character_does_not_take_it_along() {
    for mut rig in floors() {
        let block = rig.add(Block::new([0.0, 1.0, -10.0], [2.0; 3]).moving(ZERO));
        let pawn = rig.spawn("first_person", [0.0; 3]);

        rig.run(0.2).graph_mut()[block].local_transform_mut().set_position(Vec3::new(0.0, 1.0, 10.0));

        assert_near!(rig.run(0.2).position(pawn), ZERO, 0.001);
    }
}

#[test]
fn a_character_that_is_pushed_into_a_crate_pushes_it_until_it_meets_a_wall() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0));
        rig.add(wall([0.0, 0.0, 4.0], 0.0, 0.1).as_mesh(is_mesh));
        rig.add(Block::new([0.0, 1.0, -0.5], [4.0, 2.0, 0.2]).moving(FORWARD));
        let (pawn, block) = (rig.spawn("first_person", [0.0; 3]), rig.spawn("crate", [0.0, 0.4, 1.0]));

        assert!(rig.run(2.5).events(EventKind::Crush).is_empty());
        assert_near!(rig.run(1.1).position(block), Vec3::new(0.0, 0.4, 3.6), 0.1);
        assert_near!(rig.position(pawn).z, 2.9, 0.15);
        assert_eq!(rig.events(EventKind::Crush).len(), 1);
    }
}

#[test]
fn a_character_that_is_a_child_of_its_ferry_rides_it_once() {
    for mut rig in rigs() {
        let (ferry, pawn) = (
            rig.add(Block::floor(10.0).moving([2.0, 0.0, 0.0]).spinning(20.0)),
            rig.spawn("first_person", [1.0, 0.5, 2.0]),
        );
        rig.graph_mut().link_nodes(pawn, ferry);

        rig.run(1.0).tap(Key::Space).run(2.0);

        assert_near!(rig.pose(ferry).local_point(rig.position(pawn)), Vec3::new(1.0, 0.5, 2.0), 0.02);
    }
}

#[test]
fn a_character_slips_out_along_a_swinging_arm_alike_at_any_rate() {
    for mut rig in floors() {
        let arm = rig.add(Block::new([0.0, 1.0, 0.0], [0.1, 2.0, 14.0]).spinning(360.0));
        let pawn = rig.spawn("first_person", [0.35, 0.0, 3.0]);

        // It is pushed square to the arm, whose line is 0.35 m beside it.
        assert_near!(rig.run(1.0).pose(arm).local_point(rig.position(pawn)).z, 3.0 + 0.35 * std::f32::consts::TAU);
    }
}

#[test]
fn every_landing_is_an_impact() {
    for mut rig in floors() {
        (0..40).for_each(|n| _ = rig.spawn("first_person", [n as f32, 1.0 + n as f32 * 0.01, 0.0]));

        assert_eq!(rig.run(1.0).events(EventKind::Impact).len(), 40);
    }
}
