use crate::support::*;
use pawnkit::input::Stick;

fn floater(rig: &mut Rig) -> Handle<Node> {
    rig.spawn("floater", [0.0, 5.0, 0.0])
}

#[test]
fn losing_focus_releases_everything_and_frees_the_cursor() {
    for mut rig in rigs() {
        let pawn = floater(&mut rig);
        assert_eq!(rig.hold(Key::W).run(0.2).cursor(), Cursor::Locked);

        assert_eq!(rig.input(RawInput::Focus(false)).run(0.2).cursor(), Cursor::Free);
        rig.input(RawInput::Focus(true)).run(0.2);

        assert_eq!(*rig.pawn(pawn).intent(), Intent::default());
    }
}

#[test]
fn the_click_that_brings_the_window_back_does_not_fire() {
    for mut rig in rigs() {
        rig.spawn("drone", [0.0, 5.0, 0.0]);

        rig.input(RawInput::Focus(false)).run(0.5).input(RawInput::Focus(true)).hold(Key::MouseLeft).run(1.0);
        assert!(rig.events(EventKind::Fire).is_empty());

        rig.release(Key::MouseLeft).tick().tap(Key::MouseLeft).tick();
        assert_eq!(rig.events(EventKind::Fire).len(), 1);
    }
}

#[test]
fn opposite_keys_cancel_and_releasing_one_leaves_the_other() {
    for mut rig in rigs() {
        let pawn = rig.spawn("travel", [0.0; 3]);

        assert_eq!(rig.hold(Key::A).hold(Key::D).run(0.5).position(pawn), ZERO);
        assert_near!(rig.release(Key::A).run(0.5).velocity(pawn), LEFT * -12.0, 0.01);
    }
}

#[test]
fn two_keys_hold_one_action_until_both_are_up() {
    for mut rig in rigs() {
        let pawn = rig.spawn("travel", [0.0; 3]);

        rig.hold(Key::W).hold(Key::ArrowUp).run(0.5).release(Key::ArrowUp).run(0.5);
        assert_near!(rig.velocity(pawn).z, 12.0);
        assert_eq!(rig.release(Key::W).run(0.5).velocity(pawn), ZERO);
    }
}

#[test]
fn steering_takes_nothing_from_a_vehicles_throttle() {
    for (mut rig, name) in each(["drone", "cruiser", "car"]) {
        rig.add(Block::floor(200.0));
        let pawn = place_over_floor(&mut rig, name, 0.0);

        rig.hold(Key::W).hold(Key::A).run(1.5);

        assert_eq!(rig.pawn(pawn).intent().movement, Vec3::new(1.0, 0.0, 1.0));
        assert!(rig.angles(pawn).yaw > 20.0);
    }
}

#[test]
fn a_press_and_release_within_a_tick_fires_once() {
    for mut rig in floors() {
        rig.spawn("first_person", [0.0; 3]);

        rig.tap(Key::MouseLeft).run(1.0);

        assert_eq!(rig.events(EventKind::Fire).len(), 1);
    }
}

#[test]
fn mouse_look_is_per_count_however_the_counts_arrive() {
    for mut rig in floors() {
        let pawn = rig.spawn("first_person", [0.0; 3]);
        assert_near!(rig.mouse(400.0, 0.0).tick().angles(pawn).yaw, -40.0, 0.01);

        let mut sent = 0;
        for tick in 1..=(1.0 / rig.dt()).round() as u32 {
            while sent < (400.0 * tick as f32 * rig.dt()).round() as u32 {
                rig.input(RawInput::Motion(Vec2::x()));
                sent += 1;
            }
            rig.tick();
        }

        assert_near!(rig.angles(pawn).yaw, -80.0, 0.01);
    }
}

#[test]
fn a_stick_has_a_round_dead_zone_with_no_step_at_its_edge() {
    let mut rig = rig_at(60.0);
    let pawn = floater(&mut rig);
    for (tilt, expected) in [(0.19, 0.0), (0.21, 0.0125), (0.6, 0.5), (1.0, 1.0)] {
        rig.input(RawInput::Stick(Stick::Left, Vec2::new(0.6, 0.8) * tilt)).tick();

        assert_near!(rig.pawn(pawn).intent().movement, Vec3::new(-0.6, 0.0, 0.8) * expected, 1e-5);
    }
}

#[test]
fn stick_look_is_per_second() {
    for mut rig in floors() {
        let pawn = rig.spawn("first_person", [0.0; 3]);

        rig.input(RawInput::Stick(Stick::Right, Vec2::x())).run(0.5);

        // 400° a second at full tilt, times the pawn's `look_scale`.
        assert_near!(rig.angles(pawn).yaw, -400.0 * 0.4 * 0.5);
    }
}

#[test]
fn each_pawn_has_its_own_gamepad_layout() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(200.0));
    let (car, drone) = (rig.spawn("car", [0.0; 3]), rig.spawn("drone", [9.0; 3]));

    rig.input(RawInput::Analog(Key::PadRightTrigger, 0.4)).tick();
    assert_eq!(rig.pawn(car).intent().movement.z, 0.4);

    rig.tap(Key::PadRightBumper).tick();
    assert_eq!(rig.pawn(drone).intent().movement, UP * 0.4);
    rig.input(RawInput::Analog(Key::PadRightTrigger, 0.0))
        .tick()
        .input(RawInput::Analog(Key::PadRightTrigger, 1.0))
        .tick();
    assert!(rig.events(EventKind::Fire).is_empty());
    assert_eq!(rig.tap(Key::PadSouth).tick().events(EventKind::Fire).len(), 1);
}

#[test]
fn unplugging_a_pad_releases_everything_and_frees_the_cursor() {
    let mut rig = rig_at(60.0);
    let pawn = floater(&mut rig);
    rig.input(RawInput::Stick(Stick::Left, Vec2::y())).run(0.2);

    rig.input(RawInput::PadUnplugged).run(0.5);
    assert_eq!((rig.velocity(pawn), rig.cursor()), (ZERO, Cursor::Free));

    assert_eq!(rig.tap(Key::PadSouth).tick().cursor(), Cursor::Locked);
}

#[test]
fn input_that_is_not_a_number_changes_nothing() {
    let mut rig = rig_at(60.0);
    rig.spawn("orbit", [0.0; 3]);
    let before = rig.hold(Key::MouseRight).tick().view();

    rig.mouse(f32::NAN, 1.0).input(RawInput::Wheel(f32::INFINITY));
    rig.input(RawInput::Stick(Stick::Right, Vec2::repeat(f32::NAN))).run(0.2);

    assert_eq!(rig.view(), before);
}
