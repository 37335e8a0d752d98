use super::*;
use pawnkit::{input::Stick, parts::Wing, pawns::Plane};

fn flying(assists: bool, speed: f32) -> impl Iterator<Item = (Rig, Handle<Node>)> {
    rigs().map(move |mut rig| {
        let plane = rig.spawn("plane", [0.0, 1000.0, 0.0]);
        *rig.script_mut::<Plane>(plane).assists = assists;
        rig.start().pawn_mut(plane).launch(FORWARD * speed);
        rig.tick();
        (rig, plane)
    })
}

/// As a height, in m.
fn energy(rig: &Rig, plane: Handle<Node>) -> f32 {
    rig.pose(plane).point(UP).y + rig.velocity(plane).norm_squared() / (2.0 * GRAVITY)
}

#[test]
fn pulled_at_30_m_s_it_is_off_the_ground_within_300_m() {
    for (mut rig, assists) in each([true, false]) {
        rig.add(Block::floor(4000.0).as_mesh(assists));
        let plane = rig.spawn("plane", [0.0; 3]);
        *rig.script_mut::<Plane>(plane).assists = assists;
        assert_near!(rig.run(3.0).position(plane), ZERO, 0.02);

        rig.hold(Key::ShiftLeft).run(2.0).release(Key::ShiftLeft);
        rig.run_until(20.0, |rig| rig.velocity(plane).z >= 30.0).unwrap();
        // With no assists, a stick that is pulled right back stalls it.
        let pull = if assists { RawInput::Press(Key::S) } else { RawInput::Stick(Stick::Left, Vec2::new(0.0, -0.55)) };
        rig.input(pull).run_until(5.0, |rig| rig.position(plane).y > 2.0).unwrap();

        assert_in!(rig.position(plane).z, 100.0..300.0);
        assert_near!(rig.position(plane).x, 0.0, 0.5);
        if assists {
            assert_in!(rig.run(15.0).position(plane).y, 60.0..300.0);
        }
    }
}

#[test]
fn shift_and_ctrl_move_the_throttle_which_stays() {
    for (mut rig, plane) in flying(true, 40.0) {
        let throttle = |rig: &Rig| rig.script::<Plane>(plane).throttle();
        rig.set(plane, "throttle_time = 2");

        assert_near!(throttle(rig.hold(Key::ShiftLeft).run(1.5).release(Key::ShiftLeft).run(1.0)), 0.75);
        assert_near!(throttle(rig.hold(Key::ControlLeft).run(1.0).release(Key::ControlLeft).run(1.0)), 0.25);
    }
}

#[test]
fn with_the_throttle_off_it_glides_and_never_gains_energy() {
    for (mut rig, plane) in [true, false].into_iter().flat_map(|assists| flying(assists, 40.0)) {
        let mut before = energy(rig.run(1.0), plane);
        let start = rig.position(plane);

        rig.watch(60.0, |rig| {
            let now = energy(rig, plane);
            assert!(now < std::mem::replace(&mut before, now) + 1e-3, "at {} s", rig.time());
        });

        let way = rig.position(plane) - start;
        assert_in!(way.z / -way.y, 6.0..15.0);
    }
}

#[test]
fn pulled_hard_without_assists_it_stalls_and_recovers() {
    for (mut rig, plane) in flying(false, 38.0) {
        let is_stalled = |rig: &Rig| rig.script::<Plane>(plane).is_stalled();
        rig.hold(Key::S).run_until(5.0, is_stalled).unwrap();
        assert!(rig.hud().contains("Stalled"));
        assert!(rig.run(4.0).velocity(plane).y < -4.0);

        rig.release(Key::S).run(6.0);

        assert!(!is_stalled(&rig) && rig.velocity(plane).norm() > 25.0);
        assert_in!(rig.run(20.0).position(plane).y, 750.0..1050.0);
    }
}

#[test]
fn with_assists_it_never_stalls_banks_into_a_turn_and_levels_when_let_go() {
    for (mut rig, plane) in flying(true, 45.0) {
        rig.script_mut::<Plane>(plane).set_throttle(1.0);
        let height = rig.run(2.0).position(plane).y;

        rig.hold(Key::A).run(4.0);
        assert_near!(tilt(&rig, plane), 60.0, 4.0);
        assert_in!(rig.angles(plane).yaw, 40.0..90.0);
        assert_near!(rig.position(plane).y, height, 8.0);
        assert_near!(rig.release(Key::A).run(3.0).angles(plane).roll, 0.0, 1.0);

        rig.hold(Key::ControlLeft).hold(Key::S).hold(Key::D);
        rig.watch(20.0, |rig| assert!(!rig.script::<Plane>(plane).is_stalled()));
    }
}

#[test]
fn it_lands_brakes_and_steers_on_the_ground() {
    for mut rig in floors() {
        let plane = rig.spawn("plane", [0.0, 20.0, -900.0]);
        rig.start().pawn_mut(plane).launch(FORWARD * 35.0);

        rig.run_until(30.0, |rig| rig.position(plane).y < 0.1).unwrap();
        rig.hold(Key::Space).run(12.0).release(Key::Space);

        assert!(rig.velocity(plane).norm() < 0.01 && tilt(&rig, plane) < 1.0);
        assert!(
            rig.hold(Key::ShiftLeft).run(0.5).release(Key::ShiftLeft).hold(Key::A).run(5.0).angles(plane).yaw > 45.0
        );
    }
}

#[test]
fn a_wing_lifts_any_body_as_its_area_and_angle_say() {
    let mut rig = rig_at(60.0);
    let block = rig.add(Block::new([0.0, 100.0, 0.0], [2.0; 3]).weighing(1000.0));
    let wing = add_pivot(&mut rig, "wing", Pose::new(ZERO, Angles::new(0.0, 5.0, 0.0)));
    rig.graph_mut().link_nodes(wing, block);
    rig.graph_mut()[wing].add_script(Wing::default());
    body(rig.run(0.05), block).set_lin_vel(FORWARD * 30.0);

    let lift = (rig.tick().velocity(block).y * 60.0 + GRAVITY) * 1000.0;

    let slope = std::f32::consts::TAU * 6.5 / 8.5;
    assert_near!(lift, 0.5 * 1.225 * 900.0 * 8.0 * slope * 5_f32.to_radians());
}

#[test]
fn the_check_names_a_plane_too_heavy_for_its_thruster() {
    let mut rig = floors().next().unwrap();
    let plane = rig.spawn("plane", [0.0; 3]);
    body(&mut rig, plane).set_mass(3000.0);
    assert_fault(&mut rig, "too heavy for its thruster");
}
