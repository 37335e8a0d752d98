//! Orthographic lenses.

use super::*;

fn window_camera(rig: &Rig) -> &Camera {
    rig.graph()[rig.find("Player Camera")].cast().unwrap()
}

/// By the engine's own matrices.
fn drawn_at(rig: &Rig, point: Vec3) -> Vec2 {
    let place = window_camera(rig).view_projection_matrix().transform_point(&point.into());
    Vec2::new(1.0 + place.x, 1.0 - place.y).component_mul(&SCREEN) / 2.0
}

#[test]
fn a_blend_to_one_moves_nothing_on_screen_by_a_jump_and_the_engine_draws_what_the_view_says() {
    let (mut rig, hero) = stage();
    let [_, camera] = add_zone(
        &mut rig,
        [0.0, 0.0, 50.0],
        "blend_time = 2",
        Pose::new([0.0, 6.0, 40.0], Angles::new(0.0, -30.0, 0.0)),
    );
    make_orthographic(&mut rig, camera, 5.0);
    let point = Vec3::new(1.0, 0.5, 52.0);
    rig.start().pawn_mut(hero).teleport([0.0, 0.0, 45.0].into());
    let mut last = drawn_at(rig.run(0.5).hold(Key::W).run(0.4).release(Key::W), point);

    rig.watch(2.5, |rig| {
        let now = drawn_at(rig, point);
        assert_near!(now, rig.view().project(point, SCREEN).unwrap(), 3.0);
        assert_near!(now, last, 8.0);
        last = now;
    });

    assert!(matches!(window_camera(&rig).projection(), Projection::Orthographic(lens) if lens.vertical_size == 5.0));
    assert_near!(last.x, 640.0 - 360.0 / 5.0, 0.01);
}

fn orbit() -> (Rig, Handle<Node>) {
    let mut rig = floors().nth(1).unwrap();
    let orbit = rig.spawn("orbit", [0.0; 3]);
    let camera = rig.find("orbit/Camera");
    make_orthographic(&mut rig, camera, 10.0);
    rig.run(0.1);
    (rig, orbit)
}

#[test]
fn the_orbit_zooms_at_the_cursor_and_drags_the_ground_with_it() {
    let (mut rig, _) = orbit();
    let point = Vec3::new(6.0, 0.0, 3.0);
    let pixel = drawn_at(&rig, point);

    rig.point(pixel).input(RawInput::Wheel(5.0)).run(2.0);
    assert_near!(rig.view().size, 10.0 * 0.9_f32.powi(5));
    assert_near!(drawn_at(&rig, point), pixel, 0.5);

    rig.hold(Key::MouseLeft).tick().point([800.0, 400.0]).run(2.0);
    assert_near!(drawn_at(&rig, point), Vec2::new(800.0, 400.0), 0.5);
}

#[test]
fn the_pawn_under_the_cursor_is_the_one_taken() {
    let (mut rig, _) = orbit();
    let pawns = [-9.0, 0.0, 9.0].map(|x| rig.spawn("third_person", [x, 0.0, 0.0]));
    let pixel = drawn_at(rig.tick(), Vec3::new(9.0, 1.0, 0.0));

    assert_eq!(rig.point(pixel).tap(Key::E).tick().possessed(), pawns[2]);
}

#[test]
fn the_fixed_camera_zooms() {
    let mut rig = rig_at(60.0);
    rig.spawn("fixed_camera", [0.0; 3]);
    let camera = rig.find("fixed_camera/Camera");
    make_orthographic(&mut rig, camera, 10.0);
    assert_near!(rig.run(0.1).view().size, 10.0, 1e-4);

    let view = rig.input(RawInput::Wheel(4.0)).run(0.1).view();

    assert!(view.fov == 0.0 && (5.0..7.0).contains(&view.size), "{view:?}");
}
