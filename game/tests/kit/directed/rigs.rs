use super::*;
use proptest::prelude::*;

const OFFSET: Vec3 = Vec3::new(0.0, 4.0, -8.0);

#[test]
fn dropped_into_a_level_it_is_the_view_from_the_start() {
    let (mut rig, hero) = stage();
    let camera = add_rig(&mut rig, "");

    assert_eq!(rig.faults(), [""; 0]);
    assert_near!(eye(&rig), OFFSET, 1e-4);
    assert_near!(eye(rig.hold(Key::A).run(1.0)), rig.position(hero) + OFFSET, 1e-4);
    assert_near!(rig.view().project(rig.position(hero) + UP * 0.9, SCREEN).unwrap(), SCREEN / 2.0, 0.5);
    assert_eq!((rig.position(camera), rig.cameras()), (eye(&rig), 1));
}

#[test]
fn at_6_m_a_second_it_trails_by_its_damping_less_its_look_ahead() {
    for (fields, trail) in
        [("damping = 0.5", 3.0), ("damping = 0.5, look_ahead = 0.5", 0.0), ("look_ahead = 0.25", -1.5)]
    {
        for (mut rig, hero) in stages() {
            add_rig(&mut rig, fields);

            rig.hold(Key::W).run(5.0);

            assert_near!(rig.position(hero) + OFFSET - eye(&rig), FORWARD * trail, 0.005);
        }
    }
}

#[test]
fn damping_takes_the_same_course_at_every_tick_rate() {
    for mut rig in floors() {
        rig.spawn("fixed_camera", [0.0; 3]);
        let target = rig.add(Block::new([0.0, 1.0, 0.0], [1.0; 3]).named("target").moving([6.0, 0.0, 0.0]));
        add_rig(&mut rig, "damping = 0.5, follow = 'target'");

        let moved = rig.run(0.5).position(target).x;

        assert_near!(moved - eye(&rig).x, 3.0 * (1.0 - (-moved / 3.0).exp()), 0.001);
    }
}

#[test]
fn it_stays_still_while_the_target_paces_within_its_dead_zone() {
    for (mut rig, hero) in stages() {
        add_rig(&mut rig, "dead_zone = 2");
        let first = rig.run(0.2).view();
        for (key, way) in [(Key::A, 1.0), (Key::D, -1.0), (Key::A, 1.0)] {
            rig.hold(key).run_until(3.0, |rig| rig.position(hero).x * way > 0.9).unwrap();
            assert_eq!(rig.release(key).run(0.3).view(), first);
        }

        rig.hold(Key::W).run(3.0);

        assert_near!((rig.position(hero) + OFFSET - eye(&rig)).norm(), 2.0, 0.001);
    }
}

#[test]
fn two_that_part_to_60_m_stay_in_view_in_any_window_by_any_means() {
    let screens = [Vec2::new(1920.0, 600.0), Vec2::new(500.0, 1200.0)];
    let cases = screens.into_iter().flat_map(|screen| [0.0, 50.0, 90.0].map(|yaw| (screen, yaw)));
    let cases = cases.flat_map(|case| ["backing", "size", "lens"].map(|means| (case, means)));
    for ((mut rig, _), ((screen, yaw), means)) in cases.flat_map(|case| stages().map(move |stage| (stage, case))) {
        println!("{screen:?} at {yaw} by {means}");
        let way = Angles::from_yaw(yaw).rotation() * LEFT * 5.0;
        let nodes =
            [way, -way].map(|velocity| rig.add(Block::new([0.0, 3.0, 0.0], [0.5; 3]).sensor().moving(velocity)));
        let camera = add_rig(&mut rig, if means == "lens" { "offset = [0, 20, -40], bounds = [1, 1, 80]" } else { "" });
        *rig.script_mut::<CameraRig>(camera).look_at = nodes.to_vec();
        (means == "size").then(|| make_orthographic(&mut rig, camera, 3.0));

        rig.input(RawInput::Screen(screen)).watch(6.0, |rig| {
            assert!(nodes.iter().all(|&node| is_in_view(&rig.view(), rig.position(node), screen)), "{:?}", rig.view());
        });

        assert_near!((rig.position(nodes[0]) - rig.position(nodes[1])).norm(), 60.0);
    }
}

fn lay_rail(rig: &mut Rig, points: &[Vec3]) {
    let rail = add_pivot(rig, "rail", ZERO);
    for &point in points {
        let node = add_pivot(rig, "point", point);
        rig.graph_mut().link_nodes(node, rail);
    }
}

#[test]
fn it_keeps_to_a_rail_round_a_right_angle_from_either_side_with_no_jump() {
    let points = [[0.0, 3.0, 0.0], [0.0, 3.0, 20.0], [20.0, 3.0, 20.0]].map(Vec3::from);
    for (mut rig, side) in each([-4.0, 1.0, 9.0]) {
        rig.spawn("fixed_camera", [0.0; 3]);
        let target = rig.add(Block::new([side, 0.0, 0.0], [0.5; 3]).named("target").moving(FORWARD * 6.0));
        lay_rail(&mut rig, &points);
        add_rig(&mut rig, "rail = 'rail', follow = 'target', offset = [0, 0, 0]");
        let (mut nearest, mut trail) = ([f32::MAX; 3], vec![eye(rig.tick())]);
        for (velocity, metres) in [(FORWARD, 20.0 - side), (LEFT, 30.0)] {
            body(&mut rig, target).set_lin_vel(velocity * 6.0);
            for _ in 0..(metres / 6.0 / rig.dt()) as u32 {
                let dt = rig.dt();
                assert_in!(fastest(&mut rig, dt)[0], 0.0..18.0);
                let off = |ends: &[Vec3]| {
                    (Capsule { start: ends[0], end: ends[1], radius: 0.0 }.nearest_on_axis(eye(&rig)) - eye(&rig))
                        .norm()
                };
                // A Catmull-Rom curve bulges by 4/27 of half a leg.
                assert!(points.windows(2).any(|ends| off(ends) < 1.5) && (eye(&rig).y - 3.0).abs() < 1e-4);
                nearest = [0, 1, 2].map(|index| nearest[index].min((points[index] - eye(&rig)).norm()));
                trail.extend(Some(eye(&rig)).filter(|now| (now - trail[trail.len() - 1]).norm() > 0.1));
            }
        }
        // The straight legs would turn it by 90° in two steps at most.
        for steps in trail.windows(3) {
            assert_in!((steps[1] - steps[0]).angle(&(steps[2] - steps[1])).to_degrees(), 0.0..20.0);
        }
        assert!(nearest[1] < 0.3 && nearest[2] < 1e-3, "{nearest:?}");
    }
}

#[test]
fn it_keeps_within_its_box_and_one_that_stays_put_only_turns() {
    for (fields, end) in
        [("bounds = [0, 0, 10]", Vec3::new(0.0, 4.0, 0.0)), ("stays_put = true", Vec3::new(0.0, 5.0, -5.0))]
    {
        let (mut rig, hero) = stage();
        add_rig(&mut rig, fields);

        assert_near!(eye(rig.hold(Key::W).run(4.0)), end, 1e-4);
        assert_near!(rig.view().project(rig.position(hero) + UP * 0.9, SCREEN).unwrap(), SCREEN / 2.0, 0.5);
    }
}

#[test]
fn a_target_that_passes_straight_under_or_over_it_gives_no_flip() {
    for (mut rig, (height, aside)) in each([(-5.0, 0.0), (5.0, 0.0), (-5.0, 0.01), (-5.0, 0.3)]) {
        rig.spawn("fixed_camera", [0.0; 3]);
        let target = rig.add(Block::new([aside, 5.0 + height, -15.0], [0.5; 3]).named("target").moving(FORWARD * 5.0));
        add_rig(&mut rig, "stays_put = true, follow = 'target'");

        assert_in!(fastest(&mut rig, 4.0)[1], 0.0..360.0);
        assert_near!(rig.view().project(rig.position(target), SCREEN).unwrap(), SCREEN / 2.0, 0.5);
        assert_near!(rig.view().pose.angles().roll, 0.0, 0.01);
    }
}

#[test]
fn from_straight_above_it_keeps_its_bearing_and_the_keys_go_across_the_screen() {
    let (mut rig, hero) = stage();
    let camera = rig.spawn("camera_rig", facing([0.0; 3], 90.0));
    rig.set(camera, "offset = [0, 20, 0], damping = 0.5").hold(Key::W);

    assert_in!(fastest(&mut rig, 2.0)[1], 0.0..0.1);
    assert_near!(rig.velocity(hero), LEFT * 6.0, 0.01);
}

#[test]
fn a_bad_set_up_is_reported_and_gives_a_steady_view() {
    let cases = [
        ("rail = 'rail'", "`rail`"),
        ("follow = 'camera_rig'", "`follow`"),
        ("look_at = ['camera_rig']", "`look_at[0]`"),
    ];
    for (fields, fault) in cases {
        let (mut rig, _) = stage();
        lay_rail(&mut rig, &[Vec3::new(3.0, 3.0, 3.0)]);
        add_rig(&mut rig, fields);

        assert!(matches!(&rig.faults()[..], [only] if only.contains(fault)), "{:?}", rig.faults());
        let first = rig.view();
        rig.watch(1.0, |rig| assert_eq!(rig.view(), first));
    }
}

#[test]
fn when_its_target_or_a_subject_is_removed_it_does_not_jump() {
    for fields in ["follow = 'one', damping = 0.2", "look_at = ['one', 'other']"] {
        let (mut rig, _) = stage();
        let one = rig.add(Block::new([9.0, 1.0, 0.0], [1.0; 3]).named("one").moving(FORWARD));
        rig.add(Block::new([-9.0, 1.0, 0.0], [1.0; 3]).named("other"));
        add_rig(&mut rig, fields);

        let [speed, turn] = fastest(rig.run(1.0).remove(one), 2.0);

        assert!(speed < 20.0 && turn < 180.0, "{speed} {turn}");
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn no_settings_give_a_view_that_is_not_finite() {
    let metres = || prop::sample::select(vec![0.0, 1e-6, 3.0, 1e4]);
    let seconds = || prop::sample::select(vec![0.0, 1e-9, 0.5, 60.0]);
    let cases = ([metres(), metres(), metres(), metres()], [seconds(), seconds()], any::<[bool; 3]>(), 0..4_usize);
    let property = |([x, y, zone, bounds], [damping, ahead], [puts, turns, looks], points): (
        [f32; 4],
        [f32; 2],
        [bool; 3],
        usize,
    )| {
        let (mut rig, _) = stage();
        lay_rail(&mut rig, &[ZERO, ZERO, LEFT * x][..points]);
        let subjects = if looks { "['third_person', 'rail']" } else { "[]" };
        add_rig(
            &mut rig,
            &format!(
            "offset = [{x:?}, {y:?}, 0], dead_zone = {zone:?}, bounds = [{bounds:?}, 0, 1], damping = {damping:?}, \
            look_ahead = {ahead:?}, stays_put = {puts}, turns = {turns}, look_at = {subjects}, rail = 'rail'"
        ),
        );
        fastest(rig.hold(Key::W).tap(Key::Space), 0.5);
        prop_assert!(rig.notices().iter().all(|notice| notice.contains("`rail`")), "{:?}", rig.notices());
        Ok(())
    };
    seeded(60).run(&cases, property).unwrap();
}

#[test]
fn a_followed_pawn_is_steady_on_screen_to_1_mm_at_144_frames_over_60_ticks() {
    for fields in ["", "damping = 0.5", "look_ahead = 0.4, dead_zone = 1", "damping = 0.2, rail = 'rail'"] {
        let (mut rig, hero) = stage();
        lay_rail(&mut rig, &[[0.0, 4.0, -20.0], [0.0, 4.0, 30.0], [0.0, 4.0, 200.0]].map(Vec3::from));
        add_rig(&mut rig, fields);
        rig.hold(Key::W).draw(1.0);
        let model = rig.run(6.0).find("third_person/Body");
        let places: Vec<Vec3> = (1..144)
            .map(|frame| {
                let due = 6.0 + frame as f32 / 144.0;
                while rig.time() < due {
                    rig.tick();
                }
                let view = rig.draw(1.0 - (rig.time() - due) * 60.0);
                view.pose.local_point(rig.position(model))
            })
            .collect();

        assert!(rig.position(hero).z > 40.0);
        places.iter().for_each(|place| assert_near!(*place, places[0], 0.001));
    }
}

#[test]
fn each_player_has_a_view_of_their_own_through_one_rig() {
    let mut rig = Rig::with(Pawnkit::new().with_players(2), 60.0);
    rig.add(Block::floor(200.0));
    let pawns = [0.0, 10.0].map(|x| rig.spawn("third_person", [x, 0.0, 0.0]));
    add_rig(&mut rig, "damping = 0.2");

    rig.hold(Key::W).run(3.0);

    let eyes = [1, 2].map(|player| rig.script::<PlayerController>(rig.controller_of(player)).view().pose.position);
    assert_near!(eyes[0], rig.position(pawns[0]) + OFFSET - FORWARD * 1.2, 0.005);
    assert_near!(eyes[1], LEFT * 10.0 + OFFSET, 1e-4);
}

#[test]
fn a_snapshot_brings_back_its_trail() {
    let (mut rig, _) = stage();
    add_rig(&mut rig, "damping = 1, dead_zone = 1");
    let kept = rig.hold(Key::W).run(1.0).snapshot();
    let [at_once, later] = [rig.view(), rig.run(0.5).view()];

    assert_eq!(rig.restore(&kept).unwrap().view(), at_once);
    assert_eq!(rig.run(0.5).view(), later);
}
