use crate::support::*;

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

fn orbit_distance(rig: &Rig, orbit: Handle<Node>) -> f32 {
    (rig.view().pose.position - rig.position(orbit)).norm()
}

#[test]
fn a_right_drag_turns_by_each_cameras_own_scale_and_puts_the_cursor_back() {
    for (mut rig, (name, degrees)) in each([("orbit", 20.0), ("travel", 5.0)]) {
        rig.spawn(name, [0.0; 3]);

        assert_eq!(rig.hold(Key::MouseRight).mouse(100.0, 0.0).tick().cursor(), Cursor::Locked);
        assert_eq!(rig.release(Key::MouseRight).run(1.0).cursor(), Cursor::Free);

        assert_near!(rig.view().pose.angles().yaw, -degrees);
        assert_eq!(rig.pawn(rig.possessed()).intent().pointer, Vec2::zeros());
    }
}

#[test]
fn the_mouse_alone_turns_neither_camera() {
    for (mut rig, name) in each(["orbit", "travel"]) {
        rig.spawn(name, [0.0; 3]);
        let before = rig.start().view().pose;

        rig.mouse(100.0, 50.0).run(0.5);

        assert_near!(rig.view().pose.forward(), before.forward(), 1e-6);
    }
}

#[test]
fn a_notch_out_undoes_a_notch_in_and_the_point_under_the_cursor_stays() {
    for mut rig in floors() {
        let orbit = rig.spawn("orbit", [0.0; 3]);
        let (spot, start) = (Vec3::new(4.0, 0.0, 3.0), rig.start().view().pose.position);
        let pixel = rig.view().project(spot, SCREEN).unwrap();

        rig.point(pixel).input(RawInput::Wheel(1.0)).run(1.0);
        assert_near!(orbit_distance(&rig, orbit), 18.0, 0.01);
        assert_near!(rig.view().project(spot, SCREEN).unwrap(), pixel, 1.0);

        rig.input(RawInput::Wheel(-1.0)).run(1.0);
        assert_near!(orbit_distance(&rig, orbit), 20.0, 0.01);
        assert_near!(rig.view().pose.position, start, 0.01);
    }
}

#[test]
fn the_orbit_eases_without_overshoot_and_stops_at_its_limits() {
    for mut rig in rigs() {
        let orbit = rig.spawn("orbit", [0.0; 3]);
        rig.set(orbit, "min_distance = 4, max_distance = 50");
        let mut before = 20.001;

        rig.input(RawInput::Wheel(500.0)).watch(1.5, |rig| {
            assert_in!(orbit_distance(rig, orbit), 3.999..=before);
            before = orbit_distance(rig, orbit) + 1e-4;
        });

        assert_near!(before, 4.0);
        assert_near!(orbit_distance(rig.input(RawInput::Wheel(-500.0)).run(1.5), orbit), 50.0);
    }
}

#[test]
fn a_dragged_point_stays_under_the_cursor() {
    for (mut rig, spot) in each([[-6.0, 0.0, -2.0], [5.0, 3.0, 4.0]]) {
        rig.add(Block::floor(500.0));
        rig.add(Block::new([5.0, 1.5, 4.0], [3.0; 3]));
        rig.spawn("orbit", [0.0; 3]);
        let from = rig.start().view().project(spot.into(), SCREEN).unwrap();
        let to = Vec2::new(SCREEN.x - from.x, 600.0);

        rig.point(from).hold(Key::MouseLeft).tick();
        for step in 1..=20 {
            rig.point(from.lerp(&to, step as f32 / 20.0)).tick();
        }
        rig.release(Key::MouseLeft).run(1.0);

        assert_near!(rig.view().project(spot.into(), SCREEN).unwrap(), to, 2.0);
    }
}

#[test]
fn framing_fills_the_view_with_a_tiny_or_a_huge_target() {
    for (mut rig, size) in each([0.05, 500.0]) {
        let centre = Vec3::new(3.0, 2.0, 1.0);
        rig.add(Block::new(centre, [size; 3]).named("model"));
        let orbit = rig.spawn("orbit", [0.0, 600.0, 0.0]);

        let view = rig.set(orbit, "target = 'model'").tap(Key::F).run(3.0).view();

        let mut heights = Vec::new();
        for bits in 0..8 {
            let corner = centre + Vec3::from_fn(|axis, _| ((bits >> axis) & 1) as f32 - 0.5) * size;
            let pixel = view.project(corner, SCREEN).unwrap();
            assert_in!(pixel.x, 0.0..SCREEN.x);
            assert_in!(pixel.y, 0.0..SCREEN.y);
            assert_in!(view.pose.local_point(corner).z, view.near..view.far);
            heights.push(pixel.y);
        }
        heights.sort_by(f32::total_cmp);
        assert_in!((heights[7] - heights[0]) / SCREEN.y, 0.6..1.0);
    }
}

#[test]
fn the_view_holds_at_its_limit_and_answers_at_once() {
    for (mut rig, (name, degrees)) in each([("orbit", 2.0), ("travel", 0.5), ("floater", 1.0)]) {
        let pawn = rig.spawn(name, [0.0; 3]);

        rig.hold(Key::MouseRight).mouse(0.0, -100_000.0).watch(1.5, |rig| {
            assert_near!(rig.view().pose.rotation * LEFT, LEFT, 1e-3);
        });
        assert_near!(rig.view().pose.angles().pitch, 89.9, 0.01);

        rig.mouse(0.0, 10.0).tick();
        assert_near!(rig.pawn(pawn).control_rotation().pitch, 89.9 - degrees, 0.01);
    }
}

#[test]
fn the_orbit_stays_above_the_ground() {
    for mut rig in floors() {
        rig.spawn("orbit", [0.0, 1.0, 0.0]);

        rig.hold(Key::MouseRight).mouse(0.0, -2000.0).watch(1.5, |rig| assert!(rig.view().pose.position.y > 0.05));

        assert_in!(rig.view().pose.position.y, 0.05..1.0);
    }
}

#[test]
fn the_travel_camera_flies_where_it_looks_sprints_and_slides_along_walls() {
    for mut rig in rigs() {
        let travel = rig.spawn("travel", Pose::new([0.0; 3], Angles::new(45.0, 0.0, 0.0)));
        rig.add(wall([0.0, 0.0, 60.0], 0.0, 0.1));

        assert_near!(rig.hold(Key::W).hold(Key::A).run(1.0).velocity(travel).norm(), 12.0);
        assert_near!(rig.release(Key::A).hold(Key::ShiftLeft).run(1.0).velocity(travel).norm(), 36.0);
        rig.run(1.6);
        assert_near!(rig.position(travel).z, 59.7, 0.01);
        assert_near!(rig.velocity(travel).x, 36.0 * 0.5_f32.sqrt());

        assert!(rig.set(travel, "collide = false").run(0.2).position(travel).z > 61.0);
    }
}

#[test]
fn the_security_camera_pans_to_its_limits_across_the_half_turn() {
    for mut rig in rigs() {
        rig.spawn("fixed_camera", facing([0.0; 3], 170.0));

        assert_near!(rig.mouse(5000.0, 0.0).tick().view().pose.angles().yaw, 110.0, 0.01);
        assert_near!(rig.mouse(-5000.0, 0.0).tick().view().pose.angles().yaw, -130.0, 0.01);
        assert_near!(rig.hold(Key::D).run(5.0).view().pose.angles().yaw, 110.0, 0.01);
    }
}

#[test]
fn the_security_camera_zooms_and_tracks() {
    let mut rig = rig_at(60.0);
    let camera = rig.spawn("fixed_camera", [0.0; 3]);
    rig.add(Block::new([10.0, 0.0, 10.0], [1.0; 3]).named("thief"));

    let view = rig.set(camera, "track = 'thief'").input(RawInput::Wheel(1.0)).run(2.0).view();

    assert_near!(view.fov, 54.0);
    assert_near!(view.pose.angles().yaw, 45.0, 0.1);
}

#[test]
fn the_chase_camera_is_never_in_or_behind_a_wall() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        rig.add(wall([0.0, 0.0, -4.0], 180.0, 0.05).as_mesh(is_mesh));
        rig.add(wall([4.0, 0.0, 0.0], 90.0, 0.05).as_mesh(is_mesh));
        let pawn = rig.spawn("third_person", [0.0; 3]);
        let is_inside_the_room = |rig: &mut Rig| {
            let eye = rig.view().pose.position;
            assert!(eye.z > -3.9 && eye.x < 3.9 && eye.y > 0.1, "the camera is at {eye:?}");
        };

        rig.hold(Key::S)
            .watch(1.5, is_inside_the_room)
            .hold(Key::A)
            .watch(1.5, is_inside_the_room)
            .release(Key::S)
            .release(Key::A);
        for _ in 0..36 {
            rig.mouse(100.0, -20.0).watch(0.05, is_inside_the_room);
        }

        assert_near!(level(rig.position(pawn)), Vec3::new(3.7, 0.0, -3.7), 0.01);
    }
}

#[test]
fn a_spring_arm_eases_back_over_half_a_second() {
    for mut rig in floors() {
        let behind = rig.add(wall([0.0, 0.0, -1.0], 180.0, 0.1));
        rig.spawn("third_person", [0.0; 3]);
        let arm = |rig: &Rig| (rig.view().pose.position - rig.position(rig.find("Arm"))).norm();
        assert_in!(arm(rig.run(0.1)), 0.8..1.0);

        assert_in!(arm(rig.remove(behind).run(0.25)), 1.5..2.5);
        assert_near!(arm(rig.run(0.3)), 3.0, 1e-3);
    }
}

#[test]
fn one_camera_draws_the_window_whatever_cameras_the_level_holds() {
    use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, sound::listener::ListenerBuilder};
    let mut rig = rig_at(60.0);
    rig.spawn("travel", [0.0; 3]);

    for _ in 0..2 {
        CameraBuilder::new(BaseBuilder::new()).build(rig.graph_mut());
        ListenerBuilder::new(BaseBuilder::new()).build(rig.graph_mut());

        assert_eq!(rig.tick().cameras(), 1);
        assert_eq!(rig.graph().linear_iter().filter(|node| node.is_listener() && node.is_enabled()).count(), 1);
    }
}
