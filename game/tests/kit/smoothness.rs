//! What is drawn between ticks.

use crate::support::*;

/// A pawn that goes straight ahead at a steady speed.
fn cruising(rig: &mut Rig, name: &str) -> Handle<Node> {
    rig.add(Block::floor(2000.0));
    let pawn = place_over_floor(rig, name, 0.0);
    match name {
        // Its speed is steady only where its drag has caught up with its engine.
        "car" => rig.set(pawn, "air_drag = 60"),
        "cruiser" => rig.set(pawn, "max_speed = 12"),
        _ => rig,
    };
    rig.draw(1.0);
    rig.hold(Key::W).run(12.0);
    pawn
}

/// Calls `look` with each frame of a second at 144 Hz.
fn draw_a_second(rig: &mut Rig, mut look: impl FnMut(&Rig, Pose)) {
    let mut lag = 0.0;
    for _ in 0..144 {
        lag += 1.0 / 144.0;
        while lag >= rig.dt() {
            lag -= rig.tick().dt();
        }
        let view = rig.draw(lag / rig.dt());
        look(rig, view.pose);
    }
}

#[test]
fn a_followed_pawn_keeps_its_place_on_screen() {
    for (mut rig, name) in each(MOVING_PAWNS) {
        let pawn = cruising(&mut rig, name);
        let model = rig.find(&format!("{name}/Body"));
        let place = rig.view().pose.local_point(rig.position(model));
        assert!(rig.velocity(pawn).z > 5.0);

        rig.watch(0.5, |rig| assert_near!(rig.view().pose.local_point(rig.position(model)), place, 0.001));
        draw_a_second(&mut rig, |rig, eye| {
            assert_near!(eye.local_point(rig.graph()[model].global_position()), place, 0.001);
        });
    }
}

#[test]
fn every_frame_shows_equal_movement() {
    for name in MOVING_PAWNS {
        let mut rig = rig_at(60.0);
        let pawn = cruising(&mut rig, name);
        let (step, mut places) = (rig.velocity(pawn).z / 144.0, Vec::new());

        draw_a_second(&mut rig, |_, eye| places.push(eye.position.z));

        places.windows(2).for_each(|pair| assert_near!(pair[1] - pair[0], step));
    }
}

#[test]
fn wheels_rotors_and_shots_move_in_every_frame() {
    let mut rig = rig_at(60.0);
    rig.spawn("drone", [9.0; 3]);
    let car = cruising(&mut rig, "car");
    rig.possess(car).run(12.0);
    let ball = rig.spawn("ball", [0.0, 5.0, 0.0]);
    rig.set(ball, "velocity = [0, 0, 36], gravity_scale = 0").run(0.1);
    let (nodes, mut poses) = ([rig.find("Rotor1"), rig.find("WheelRearLeft"), ball], Vec::new());

    draw_a_second(&mut rig, |rig, _| {
        poses.push(nodes.map(|node| Pose::of_matrix(&rig.graph()[node].global_transform())))
    });

    for pair in poses.windows(2) {
        let turned = |index: usize| pair[0][index].rotation.angle_to(&pair[1][index].rotation) * 144.0;
        assert_near!(turned(0).to_degrees(), 500.0);
        assert_near!(turned(1), rig.velocity(car).z / 0.34);
        assert_near!((pair[1][2].position - pair[0][2].position).z * 144.0, 36.0);
    }
}

#[test]
fn mouse_look_shows_in_the_frame_that_it_arrives_and_only_once() {
    for name in ["first_person", "third_person", "drone", "car", "travel", "fixed_camera"] {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(200.0));
        let pawn = place_over_floor(&mut rig, name, 0.0);
        rig.draw(1.0);
        rig.hold(Key::MouseRight).run(1.0);
        let expected = -100.0 * 0.25 * *rig.pawn(pawn).look_scale;

        assert_near!(rig.mouse(100.0, 0.0).draw(0.4).pose.angles().yaw, expected, 0.01);
        for share in [0.0, 0.5, 1.0] {
            assert_near!(rig.tick().draw(share).pose.angles().yaw, expected, 0.01);
        }
    }
}

#[test]
fn a_reset_does_not_streak() {
    let mut rig = rig_at(60.0);
    rig.spawn("drone", [0.0, 9.0, 0.0]);
    let home = rig.draw(1.0).pose.position;

    let view = rig.hold(Key::W).run(1.0).release(Key::W).tap(Key::R).tick().draw(0.3);

    assert_near!(view.pose.position, home, 0.01);
    assert_near!(rig.graph()[rig.find("Body")].global_position(), UP * 9.0, 0.01);
}

#[test]
fn drawing_changes_nothing_of_what_happens() {
    let ends = [false, true].map(|is_drawn| {
        let mut rig = Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);
        for key in [Key::Digit3, Key::Digit4, Key::Digit8] {
            rig.tap(key).tick().hold(Key::W).hold(Key::A).hold(Key::MouseLeft).watch(2.0, |rig| {
                rig.mouse(3.0, 0.0);
                is_drawn.then(|| rig.draw(0.4));
            });
            rig.release(Key::MouseLeft);
        }
        rig.tick();
        ["drone", "first_person", "car", "Patrol drone"].map(|name| rig.pose(rig.find(name)))
    });

    assert_eq!(ends[0], ends[1]);
}
