//! `shoulder`, `top_down` and `side_scroller`.

use super::*;
use pawnkit::math::Random;

fn on_floors(prefab: &'static str, yaw: f32) -> impl Iterator<Item = (Rig, Handle<Node>)> {
    floors().map(move |mut rig| {
        let pawn = rig.spawn(prefab, facing([0.0; 3], yaw));
        assert_eq!(rig.faults(), [""; 0]);
        (rig, pawn)
    })
}

fn struck(rig: &Rig) -> Vec<String> {
    rig.events(EventKind::Hit).into_iter().map(|hit| hit.other).collect()
}

#[test]
fn aiming_brings_the_camera_in_narrows_the_view_slows_the_look_and_faces_the_body() {
    for (mut rig, pawn) in on_floors("shoulder", 0.0) {
        let loose = rig.hold(Key::A).run(1.0).view();
        assert_near!(rig.angles(pawn).yaw, 90.0, 0.1);

        let aimed = rig.hold(Key::MouseRight).run(0.5).view();
        assert_near!(rig.pose(pawn).local_point(aimed.pose.position), Vec3::new(-0.65, 1.65, -1.5), 0.01);
        assert_near!(loose.half_height() / aimed.half_height(), 1.7);
        assert_near!(rig.mouse(170.0, 0.0).run(0.2).angles(pawn).yaw, -10.0, 0.01);

        assert_eq!(rig.release(Key::MouseRight).run(0.5).view().fov, loose.fov);
        assert_near!(rig.input(RawInput::Analog(Key::PadLeftTrigger, 1.0)).run(0.5).view().fov, aimed.fov, 1e-3);
    }
}

#[test]
fn it_hits_10_cm_under_the_crosshair_at_3_and_50_m_unless_a_pillar_is_before_the_muzzle() {
    for (distance, has_pillar, aims) in
        [(3.0, false, true), (50.0, false, true), (20.0, false, false), (20.0, true, true)]
    {
        for (mut rig, pawn) in on_floors("shoulder", 30.0) {
            aims.then(|| rig.hold(Key::MouseRight));
            let view = rig.mouse(40.0, -20.0).run(0.6).view();
            let behind = (rig.position(pawn) + UP * 1.6 - view.pose.position).dot(&view.pose.forward());
            rig.add(Block::new(view.pose.point(FORWARD * (behind + distance)), [0.1; 3]).named("target"));
            let pillar = Block::new(rig.pose(pawn).point(Vec3::new(-0.15, 1.5, 1.5)), [0.5, 3.0, 0.5]);
            has_pillar.then(|| rig.add(pillar.turned(rig.angles(pawn)).named("pillar")));

            rig.tick().tap(Key::MouseLeft).run(1.5);

            assert_eq!(struck(&rig).first().unwrap(), if has_pillar { "pillar" } else { "target" });
        }
    }
}

#[test]
fn the_keys_take_the_top_down_pawn_across_the_screen_wherever_it_faces() {
    for (mut rig, pawn) in on_floors("top_down", 90.0) {
        assert_eq!(rig.point([200.0, 600.0]).run(0.2).cursor(), Cursor::Free);

        assert_near!(rig.hold(Key::W).run(1.0).velocity(pawn), LEFT * 6.0, 0.01);
        assert_near!(rig.release(Key::W).hold(Key::D).run(1.0).velocity(pawn), FORWARD * 6.0, 0.01);
        assert_near!(rig.view().pose.angles().yaw, 90.0, 0.01);
    }
}

#[test]
fn it_faces_and_fires_at_the_cursor_through_either_lens_or_along_the_right_stick() {
    for is_orthographic in [false, true] {
        for (mut rig, pawn) in on_floors("top_down", 0.0) {
            let camera = rig.find("top_down/Camera");
            is_orthographic.then(|| make_orthographic(&mut rig, camera, 9.0));
            rig.add(Block::new([-5.0, 0.5, -3.0], [0.3; 3]).named("target"));
            let pixel = rig.run(0.2).view().project(Vec3::new(-5.0, 0.5, -3.0), SCREEN).unwrap();

            rig.point(pixel).run(0.1).tap(Key::MouseLeft).run(0.5);
            assert_near!(rig.angles(pawn).yaw, (-5.0_f32).atan2(-3.0).to_degrees(), 2.0);
            assert_eq!(struck(&rig).first().unwrap(), "target");

            rig.input(RawInput::Stick(pawnkit::input::Stick::Right, Vec2::new(-1.0, 0.0))).run(0.2);
            rig.input(RawInput::Stick(pawnkit::input::Stick::Right, Vec2::zeros())).run(0.2);
            assert_near!(rig.angles(pawn).yaw, 90.0, 0.01);
        }
    }
}

#[test]
fn a_right_click_walks_it_there_round_a_wall_and_through_a_door_unless_a_key_stops_it() {
    for is_stopped in [false, true] {
        for (mut rig, pawn) in on_floors("top_down", 0.0) {
            for x in [-23.8, 17.8] {
                rig.add(Block::new([x, 1.0, 2.0], [40.0, 2.0, 0.2]));
            }
            rig.spawn("door", [-3.0, 0.0, 2.0]);
            let goal = Vec3::new(3.0, 0.0, 6.0);
            let pixel = rig.run(0.2).view().project(goal, SCREEN).unwrap();

            rig.point(pixel).tap(Key::MouseRight).run(0.3);
            is_stopped.then(|| rig.tap(Key::S));
            let end = rig.run(6.0).position(pawn);

            assert!(if is_stopped { end.z < 2.0 } else { (end - goal).norm() < 0.3 }, "{end}");
            assert_eq!((rig.cursor(), rig.velocity(pawn)), (Cursor::Free, ZERO));
        }
    }
}

#[test]
fn d_walks_the_side_scroller_along_its_facing_which_is_right_on_screen() {
    for (mut rig, pawn) in on_floors("side_scroller", 37.0) {
        let facing = Angles::from_yaw(37.0).rotation() * FORWARD;

        assert_eq!(rig.hold(Key::W).run(0.5).velocity(pawn), ZERO);
        assert_near!(rig.hold(Key::D).run(1.0).velocity(pawn), facing * 6.0, 0.01);
        assert_near!(rig.view().pose.rotation * -LEFT, facing, 1e-3);
        assert_near!(rig.release(Key::W).release(Key::D).hold(Key::A).run(1.0).velocity(pawn), facing * -6.0, 0.01);
    }
}

#[test]
fn it_has_a_jump_cut_and_an_air_jump() {
    let apex = |held_for: f32, jumps: u32| {
        let (mut rig, pawn) = on_floors("side_scroller", 0.0).nth(1).unwrap();
        let mut top = 0.0_f32;
        rig.run(0.2);
        for _ in 0..jumps {
            rig.hold(Key::Space).watch(held_for, |rig| top = top.max(rig.position(pawn).y)).release(Key::Space).tick();
        }
        rig.watch(1.0, |rig| top = top.max(rig.position(pawn).y));
        top
    };

    assert!(apex(0.05, 1) < 0.7 * apex(0.45, 1));
    assert!(apex(0.45, 2) > 1.8 * apex(0.45, 1));
}

#[test]
fn it_keeps_within_1_mm_of_its_plane_and_out_of_walls_through_a_minute_of_random_input_and_bursts() {
    for (seed, (mut rig, is_mesh)) in (0..).zip(boxes_and_meshes()) {
        let (plane, mut random) = (facing([3.0, 0.0, -2.0], 25.0 * seed as f32), Random::seeded(seed));
        rig.add(Block::floor(400.0).as_mesh(is_mesh));
        let pawn = rig.spawn("side_scroller", plane);
        for (along, yaw) in [(9.0, 50.0), (-9.0, -20.0)] {
            let turn = Angles::from_yaw(plane.angles().yaw + yaw);
            rig.add(Block::new(plane.point(FORWARD * along), [6.0, 40.0, 0.5]).turned(turn).as_mesh(is_mesh));
        }
        rig.add(
            Block::new(plane.point(FORWARD * 4.0), [2.0, 0.6, 2.0])
                .turned(Angles::new(10.0, 15.0, 25.0))
                .as_mesh(is_mesh),
        );
        rig.add(Block::new(plane.point(FORWARD * -4.0), [3.0, 0.3, 3.0]).spinning(60.0));
        for _ in 0..120 {
            for key in [Key::W, Key::A, Key::S, Key::D, Key::Space, Key::ShiftLeft, Key::ControlLeft] {
                _ = if random.unit() < 0.4 { rig.hold(key) } else { rig.release(key) };
            }
            if random.unit() < 0.3 {
                rig.start().pawn_mut(pawn).push(random.direction() * 400.0);
                rig.spawn("grenade", rig.position(pawn) + UP + random.direction() * 0.8);
            }
            rig.mouse(300.0 * random.signed(), 0.0).watch(0.5, |rig| {
                let place = plane.local_point(rig.position(pawn));
                assert!(place.x.abs() < 0.001 && place.z.abs() < 9.0 && place.y > -0.01, "{place}");
            });
        }
    }
}

#[test]
fn a_click_on_a_moving_deck_takes_it_to_that_place_on_the_deck() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let deck = rig.add(Block::new([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]).as_mesh(is_mesh).moving([4.0, 0.0, 0.0]));
        let pawn = rig.spawn("top_down", [0.0; 3]);
        let place = Vec3::new(2.0, 0.5, 6.0);
        let goal = rig.run(0.5).pose(deck).point(place);

        rig.script_mut::<pawnkit::ai::ClickToWalk>(pawn).set_goal(Some(goal));

        assert_near!(rig.run(4.0).pose(deck).local_point(rig.position(pawn)), place, 0.2);
    }
}
