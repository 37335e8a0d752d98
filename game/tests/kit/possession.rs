use crate::support::*;
use pawnkit::{control::PlayerController, script::Possess};

#[test]
fn a_held_switch_key_switches_once() {
    for mut rig in rigs() {
        let pawns = ["orbit", "travel", "drone"].map(|name| rig.spawn(name, [0.0, 10.0, 0.0]));

        rig.watch(2.0, |rig| {
            rig.hold(Key::Tab);
        });

        assert_eq!(rig.possessed(), pawns[1]);
        assert_eq!(rig.events(EventKind::Possess).len(), 2);
    }
}

#[test]
fn held_movement_passes_to_the_new_pawn_and_leaves_the_old() {
    for mut rig in rigs() {
        let (drone, travel) = (rig.spawn("drone", [0.0, 10.0, 0.0]), rig.spawn("travel", [9.0, 10.0, 0.0]));

        rig.hold(Key::W).run(0.5).tap(Key::Tab).tick();

        assert!(rig.position(travel).z > 0.0);
        assert_eq!(*rig.pawn(drone).intent(), Intent::default());
    }
}

#[test]
fn held_fire_needs_a_fresh_press_after_a_switch() {
    for mut rig in floors() {
        rig.spawn("floater", [5.0, 2.0, 0.0]);
        rig.spawn("first_person", [0.0; 3]);

        rig.hold(Key::MouseLeft).run(0.2).tap(Key::Tab).run(1.0);
        assert_eq!(rig.events(EventKind::Fire).len(), 0);

        rig.release(Key::MouseLeft).tick().tap(Key::MouseLeft).run(0.5);
        assert_eq!(rig.events(EventKind::Fire).len(), 1);
    }
}

#[test]
fn a_drag_ends_when_its_pawn_is_left() {
    for (mut rig, button) in each([Key::MouseLeft, Key::MouseRight]) {
        rig.add(Block::floor(200.0));
        rig.spawn("orbit", [0.0, 1.0, 0.0]);
        rig.spawn("travel", [50.0, 10.0, 0.0]);
        rig.hold(button).mouse(30.0, 0.0).run(0.2).tap(Key::Tab).tick().release(button).tick().tap(Key::Tab).run(2.0);
        let before = rig.view().pose;

        rig.mouse(200.0, 100.0).run(1.0);

        assert_near!(rig.view().pose.position, before.position, 1e-3);
    }
}

#[test]
fn a_removed_pawn_gives_way_to_the_one_before_and_the_last_to_a_travel_pawn() {
    for mut rig in rigs() {
        let pawns = [("travel", 0.0), ("floater", 5.0), ("drone", 10.0)]
            .map(|(name, x)| rig.spawn(name, facing([x, 9.0, 0.0], 40.0)));
        rig.tap(Key::Digit3).run(1.0).remove(pawns[2]).run(1.0);
        assert_eq!(rig.possessed(), pawns[0]);

        let view = rig.view().pose;
        rig.remove(pawns[0]).remove(pawns[1]).run(1.0);

        rig.script::<pawnkit::pawns::Travel>(rig.possessed());
        assert_near!(rig.view().pose.position, view.position, 1e-4);
        assert_near!(rig.view().pose.forward(), view.forward(), 1e-4);
        assert_eq!(rig.cameras(), 1);
    }
}

#[test]
fn a_disabled_pawn_is_left_and_skipped() {
    let mut rig = rig_at(60.0);
    let pawns = [0.0, 5.0, 10.0].map(|x| rig.spawn("floater", [x, 9.0, 0.0]));
    rig.tick().graph_mut()[pawns[0]].set_enabled(false);

    assert_eq!(rig.tick().possessed(), pawns[1]);
    assert_eq!(rig.tap(Key::Backquote).tick().possessed(), pawns[2]);
}

#[test]
fn the_view_never_jumps_when_a_blend_is_interrupted() {
    for mut rig in rigs() {
        for (x, yaw) in [(0.0, 0.0), (10.0, 90.0), (20.0, -60.0), (-10.0, 30.0)] {
            rig.spawn("travel", facing([x, 5.0, 0.0], yaw));
        }
        let mut before = rig.start().view().pose;

        for seconds in [0.2, 0.15, 1.0] {
            rig.tap(Key::Tab).watch(seconds, |rig| {
                // An eased blend peaks at 1.5 times its mean speed.
                let (now, share) = (rig.view().pose, 1.5 * rig.dt() / 0.6);
                assert_in!((now.position - before.position).norm(), 0.0..=30.0 * share);
                assert_in!(now.rotation.angle_to(&before.rotation).to_degrees(), 0.0..=150.0 * share);
                assert_eq!(rig.cameras(), 1);
                before = now;
            });
        }

        assert_near!(before.position.x, -10.0, 1e-4);
    }
}

#[test]
fn a_blend_time_of_zero_cuts() {
    let mut rig = rig_at(60.0);
    rig.spawn("travel", [0.0; 3]);
    rig.spawn("travel", [30.0, 0.0, 0.0]);
    let player = rig.start().player();

    rig.set(player, "blend_time = 0").tap(Key::Tab).tick();

    assert_eq!(rig.view().pose.position.x, 30.0);
    assert_eq!(rig.draw(0.1).pose.position.x, 30.0);
}

#[test]
fn a_pawn_gets_back_the_view_that_it_was_left_with() {
    for (mut rig, name) in each(MOVING_PAWNS.into_iter().chain(["fixed_camera"])) {
        rig.add(Block::floor(200.0));
        place_over_floor(&mut rig, name, 20.0);
        rig.spawn("travel", [50.0, 10.0, 0.0]);
        let first = rig.start().view().pose;
        let left = rig.hold(Key::MouseRight).mouse(150.0, 40.0).tick().release(Key::MouseRight).run(1.5).view().pose;
        assert!(left.rotation.angle_to(&first.rotation) > 0.1);

        rig.tap(Key::Tab).run(1.0).tap(Key::Tab).run(1.0);

        assert_near!(rig.view().pose.forward(), left.forward(), 1e-3);
        assert_near!(rig.view().pose.position, left.position, 0.01);
    }
}

#[test]
fn a_blend_takes_the_short_way_round_without_roll() {
    for mut rig in rigs() {
        rig.spawn("travel", Pose::new([0.0; 3], Angles::new(170.0, 30.0, 0.0)));
        rig.spawn("travel", Pose::new([3.0, 0.0, 0.0], Angles::new(-170.0, -30.0, 0.0)));
        let (mut yaw, mut turned) = (170.0, 0.0);

        rig.start().tap(Key::Tab).watch(1.0, |rig| {
            let angles = rig.view().pose.angles();
            turned += wrap_degrees(angles.yaw - yaw).abs();
            yaw = angles.yaw;
            assert_near!(angles.roll, 0.0, 0.01);
        });

        assert_near!(turned, 20.0);
    }
}

#[test]
fn of_two_controllers_that_ask_for_one_pawn_the_second_is_told() {
    for mut rig in rigs() {
        let controllers = [0; 2].map(|_| rig.spawn("player_controller", [0.0; 3]));
        rig.spawn("travel", [0.0; 3]);
        let wanted = rig.spawn("floater", [5.0, 0.0, 0.0]);
        listen_on(&mut rig, wanted);
        rig.tick();

        for controller in controllers {
            rig.script_mut::<PlayerController>(controller).possess(wanted);
        }
        rig.tick();

        let holder = rig.pawn(wanted).controller();
        let other = controllers[usize::from(holder == controllers[0])];
        assert_eq!(rig.script::<PlayerController>(holder).pawn(), wanted);
        assert_ne!(rig.script::<PlayerController>(other).pawn(), wanted);
        let refused = &rig.script::<Listener>(wanted).refused;
        assert_eq!(refused.iter().map(|it| (it.controller, it.pawn)).collect::<Vec<_>>(), [(other, wanted)]);
    }
}

#[test]
fn a_pawn_can_ask_for_itself_by_message_and_both_pawns_hear_of_it() {
    let mut rig = rig_at(60.0);
    let pawns = [0.0, 5.0].map(|x| rig.spawn("floater", [x, 0.0, 0.0]));
    pawns.into_iter().for_each(|pawn| _ = listen_on(&mut rig, pawn));
    rig.set(pawns[1], "selectable = false").tick().tap(Key::Tab).tick();
    assert_eq!(rig.possessed(), pawns[0]);

    rig.script_mut::<Listener>(pawns[1]).once = Some(|tick| tick.send(Possess::pawn(tick.node)));
    rig.tick().tick();

    assert_eq!(rig.possessed(), pawns[1]);
    for pawn in pawns {
        let heard = rig.script::<Listener>(pawn).possessed.last().unwrap();
        assert_eq!((heard.previous, heard.pawn), (pawns[0], pawns[1]));
    }
}

#[test]
fn the_first_pawn_is_the_start_pawn_then_auto_possess_then_the_lowest_order() {
    for (start, auto, first) in [("c", true, "c"), ("", true, "a"), ("", false, "b")] {
        let mut rig = rig_at(60.0);
        let [a, b, _] = [("a", 0.0), ("b", 5.0), ("c", 10.0)].map(|(name, x)| {
            let pawn = rig.spawn("floater", [x, 0.0, 0.0]);
            rig.graph_mut()[pawn].set_name(name);
            pawn
        });
        let player = rig.spawn("player_controller", [0.0; 3]);
        rig.set(player, &format!("start_pawn = '{start}'"))
            .set(a, &format!("auto_possess = {auto}"))
            .set(b, "order = -1");

        assert_eq!(rig.start().possessed(), rig.find(first));
    }
}

#[test]
fn the_possess_key_takes_the_pawn_under_the_cursor_but_not_through_a_wall() {
    let mut rig = rig_at(60.0);
    let travel = rig.spawn("travel", [0.0; 3]);
    let drone = rig.spawn("drone", [4.0, 1.0, 12.0]);
    let screen = rig.add(wall([0.0, 0.0, 6.0], 0.0, 0.2));
    let pixel = rig.start().view().project(rig.position(drone), Vec2::new(1280.0, 720.0)).unwrap();

    assert_eq!(rig.point(pixel).tap(Key::E).tick().possessed(), travel);
    assert_eq!(rig.remove(screen).tick().tap(Key::E).tick().possessed(), drone);
}

#[test]
fn every_pawn_moves_along_its_placed_facing() {
    for yaw in [0.0, 90.0, 180.0, -135.0] {
        for (mut rig, name) in each(MOVING_PAWNS) {
            rig.add(Block::floor(200.0));
            let pawn = place_over_floor(&mut rig, name, yaw);

            rig.hold(Key::W).run(1.0);

            let moved = level(rig.position(pawn));
            assert_in!(moved.norm(), 1.0..30.0);
            assert_near!(wrap_degrees(Angles::facing(moved).yaw - yaw), 0.0, 0.5);
            assert_eq!(rig.notices(), [""; 0]);
        }
    }
}

#[test]
fn every_pawn_works_under_a_moved_and_turned_parent() {
    for (mut rig, name) in each(MOVING_PAWNS) {
        rig.add(Block::new([0.0, 4.5, 0.0], [200.0, 1.0, 200.0]));
        let parent = add_pivot(&mut rig, "parent", facing([10.0, 5.0, -20.0], 70.0));
        let pawn = place_over_floor(&mut rig, name, 50.0);
        rig.graph_mut().link_nodes(pawn, parent);
        let start = rig.position(pawn);

        rig.hold(Key::W).run(1.0);

        let moved = rig.position(pawn) - start;
        assert_in!(moved.norm(), 1.0..30.0);
        assert_near!(Angles::facing(moved).yaw, 120.0, 0.5);
        assert_near!(moved.y, 0.0, 0.05);
    }
}

#[test]
fn a_pawn_that_falls_off_the_world_is_back_at_its_start_at_rest() {
    for is_possessed in [true, false] {
        for (mut rig, name) in each(MOVING_PAWNS) {
            rig.add(Block::floor(20.0));
            let pawn = place_over_floor(&mut rig, name, 30.0);
            let other = rig.spawn("travel", [0.0, 50.0, 0.0]);
            let start = rig.pose(pawn);
            rig.possess(if is_possessed { pawn } else { other }).tick();

            rig.pawn_mut(pawn).teleport([50.0, -101.0, 0.0].into());
            rig.run(1.0);

            assert_near!(rig.position(pawn), start.position, 0.02);
            assert_near!(rig.angles(pawn).yaw, 30.0, 0.1);
            assert_near!(rig.velocity(pawn), ZERO, 0.02);
        }
    }
}

#[test]
fn reset_goes_to_the_reset_point_unless_the_game_forbids_it() {
    let mut rig = rig_at(60.0);
    let drone = rig.spawn("drone", [0.0, 10.0, 0.0]);
    rig.spawn("travel", [9.0; 3]);
    rig.start().pawn_mut(drone).set_reset_point(facing([5.0, 20.0, 0.0], 180.0));

    rig.hold(Key::W).run(1.0).release(Key::W).tap(Key::R).run(1.0);
    assert_near!(rig.position(drone), Vec3::new(5.0, 20.0, 0.0), 0.01);
    assert_near!(rig.angles(drone).yaw.abs(), 180.0, 0.1);

    let player = rig.player();
    rig.set(player, "allow_reset = false, allow_switching = false, show_hud = false");
    rig.hold(Key::W).run(1.0).tap(Key::R).tap(Key::Tab).tick();
    assert_in!(rig.position(drone).z, -20.0..-1.0);
    assert_eq!((rig.possessed(), rig.hud().as_str()), (drone, ""));
}

#[test]
fn a_character_left_in_mid_jump_lands() {
    for mut rig in floors() {
        let character = rig.spawn("third_person", [0.0; 3]);
        rig.spawn("travel", [9.0; 3]);
        rig.run(0.1).hold(Key::W).tap(Key::Space).run(0.3);
        assert!(rig.position(character).y > 0.5);

        rig.tap(Key::Tab).run(1.5);

        assert_near!(rig.position(character).y, 0.0, 0.002);
        assert_eq!(rig.velocity(character), ZERO);
    }
}

#[test]
fn each_use_controller_switch_turns_the_body_on_its_own_axis() {
    for (mut rig, axis) in each([0, 1, 2]) {
        rig.add(Block::floor(20.0));
        let pawn = rig.spawn("third_person", [0.0; 3]);
        rig.set(pawn, &format!("use_controller_{} = true", ["yaw", "pitch", "roll"][axis])).start();

        rig.pawn_mut(pawn).set_control_rotation(Angles::new(40.0, 25.0, 10.0));
        let Angles { yaw, pitch, roll } = rig.run(0.2).angles(pawn);

        let expected = Vec3::ith(axis, [40.0, 25.0, 10.0][axis]);
        assert_near!(Vec3::new(yaw, pitch, roll), expected, 0.01);
    }
}

#[test]
fn a_script_can_suspend_input_and_change_the_cursor() {
    let mut rig = rig_at(60.0);
    let floater = rig.spawn("floater", [0.0; 3]);
    let player = rig.start().player();
    rig.script_mut::<PlayerController>(player).suspend_input(true);
    rig.script_mut::<PlayerController>(player).set_cursor(Some(Cursor::Confined));

    rig.hold(Key::W).run(0.5);
    assert_eq!((rig.position(floater), rig.cursor()), (ZERO, Cursor::Confined));

    rig.script_mut::<PlayerController>(player).suspend_input(false);
    assert!(rig.run(0.5).position(floater).z > 1.0);
}
