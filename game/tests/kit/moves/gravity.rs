use super::*;
use fyrox::scene::collider::{Collider, ColliderShape};
use pawnkit::projectile::Projectile;

/// A ball of radius 10 m about the origin, with its own gravity.
fn planet(rig: &mut Rig) {
    let block = rig.add(Block::new([0.0; 3], [1.0; 3]));
    let collider = pawnkit::nodes::first_collider(rig.graph(), block).unwrap().0;
    rig.graph_mut()[collider].cast_mut::<Collider>().unwrap().set_shape(ColliderShape::ball(10.0));
    part(rig, "gravity_zone", [0.0; 3], "shape = 'Sphere', radius = 30");
}

/// A zone round the origin whose own up is `up`.
fn zone(rig: &mut Rig, up: Vec3, fields: &str) -> Handle<Node> {
    let rotation = pawnkit::motion::Up::along(up).unwrap().frame();
    part(rig, "gravity_zone", Pose { position: ZERO, rotation }, &format!("size = [100, 100, 100], {fields}"))
}

#[test]
fn it_walks_round_a_planet_on_the_ground_and_its_view_turns_evenly() {
    let starts = [Angles::default(), Angles::new(40.0, 70.0, 110.0), Angles::new(0.0, 0.0, 180.0)];
    for (mut rig, (name, start)) in
        each(["first_person", "third_person"].into_iter().flat_map(|name| starts.map(|start| (name, start))))
    {
        planet(&mut rig);
        let start = Pose::new(start.rotation() * UP * 10.0, start);
        let hero = rig.spawn(name, start);
        assert_eq!(rig.faults(), [""; 0]);
        let mut view = rig.run(0.2).hold(Key::W).run(0.5).view().pose.rotation;

        let lap = rig.run_until(12.0, |rig| {
            assert_eq!(mode(rig, hero), "walk");
            let turn = (rig.view().pose.rotation * std::mem::replace(&mut view, rig.view().pose.rotation).inverse())
                .scaled_axis();
            assert_near!(turn / rig.dt(), start.rotation * LEFT * 0.6, 0.012);
            rig.time() > 5.0 && (rig.position(hero) - start.position).norm() < 0.15
        });

        assert_near!(0.5 + lap.unwrap(), 10.5);
    }
}

#[test]
fn mouse_look_works_on_the_underside_of_a_planet() {
    for mut rig in rigs() {
        planet(&mut rig);
        let hero = rig.spawn("first_person", Pose::new(UP * -10.0, Angles::new(0.0, 0.0, 180.0)));

        // 0.1° a count: 90° to its own left, which is -X, and 30° up, which is -Y.
        let forward = rig.run(0.2).mouse(-900.0, -300.0).run(0.1).view().pose.forward();

        assert_near!(forward, Vec3::new(-(0.75_f32.sqrt()), -0.5, 0.0), 0.001);
        assert_near!(rig.pose(hero).forward(), -LEFT, 0.001);
    }
}

#[test]
fn in_a_zone_it_stands_on_the_ceiling_or_the_wall_and_jumps_from_it() {
    for way in [-UP, LEFT, -FORWARD] {
        for (mut rig, hero, is_mesh) in heroes() {
            rig.add(Block::new(way * -6.5, Vec3::repeat(80.0) - way.abs() * 79.0).as_mesh(is_mesh));
            let zone = zone(rig.run(0.2), way, "");
            let height = |rig: &Rig| rig.position(hero).dot(&way) + 6.0;
            let mut view = rig.view().pose.rotation;

            rig.watch(3.0, |rig| {
                assert_is_clear(rig, hero);
                let now = rig.view().pose.rotation;
                assert_in!(std::mem::replace(&mut view, now).angle_to(&now).to_degrees() / rig.dt(), 0.0..365.0);
            });

            assert_eq!(mode(&rig, hero), "walk");
            assert_near!(height(&rig), 0.0, 0.002);
            assert_near!(up(&rig, hero), way, 1e-4);
            assert_near!(rig.pose(hero).rotation * UP, way, 1e-3);
            let mut highest: f32 = 0.0;
            rig.tap(Key::Space).watch(1.0, |rig| highest = highest.max(height(rig)));
            assert_near!(highest, 0.899);

            rig.remove(zone).run(3.0);
            assert_eq!((up(&rig, hero), rig.pawn(hero).frame(), mode(&rig, hero)), (UP, Quat::identity(), "walk"));
            assert_near!(rig.view().pose.angles().roll, 0.0, 0.01);
        }
    }
}

#[test]
fn standing_at_the_edge_of_a_tilted_zone_does_not_flicker() {
    for (mut rig, hero, _) in heroes() {
        let tilted = Pose::new([0.0, 0.9, 0.0], Angles::new(0.0, 30.0, 0.0)) * Pose::from(FORWARD * 4.95);
        part(&mut rig, "gravity_zone", tilted, "size = [10, 10, 10]");

        let place = rig.run(1.0).pose(hero);

        rig.watch(1.0, |rig| assert_near!(rig.pose(hero).point(UP), place.point(UP), 1e-3));
    }
}

#[test]
fn the_highest_priority_wins_and_then_the_smallest() {
    for mut rig in rigs() {
        zone(&mut rig, LEFT, "strength = 1");
        let small = part(&mut rig, "gravity_zone", [0.0; 3], "size = [30, 30, 30], strength = 2");
        let block = rig.add(Block::new([0.0; 3], [1.0; 3]).weighing(3.0));
        let before = body(rig.run(0.2), block).lin_vel();
        assert_near!(body(rig.run(1.0), block).lin_vel() - before, UP * -2.0, 0.01);

        let before = body(rig.set(small, "priority = -1"), block).lin_vel();
        assert_near!(body(rig.run(1.0), block).lin_vel() - before, -LEFT, 0.01);
    }
}

#[test]
fn crates_and_shots_fall_to_a_planet_from_any_side() {
    for (mut rig, way) in each([-UP, LEFT]) {
        planet(&mut rig);
        let block = rig.spawn("crate", way * 12.0);
        let ball = part(&mut rig, "ball", way * -20.0, "initial_speed = 0, velocity = [0, 0, 0]");

        assert_near!(rig.run(1.0).script::<Projectile>(ball).current_velocity(), way * GRAVITY, 0.01);
        assert_near!(rig.run(2.0).position(block), way * 10.4, 0.02);
    }
}

#[test]
fn vehicles_drive_on_a_wall_and_their_cameras_stand_on_it_too() {
    for (name, least) in [("car", 8.0), ("cruiser", 26.0)] {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(Block::new(LEFT * -0.5, [1.0, 200.0, 200.0]).as_mesh(is_mesh));
            zone(&mut rig, LEFT, "");
            let pawn =
                rig.spawn(name, Pose { position: ZERO, rotation: pawnkit::motion::Up::along(LEFT).unwrap().frame() });
            assert_near!(rig.run(3.0).position(pawn), ZERO, 0.05);

            let end = rig.hold(Key::W).run(3.0).position(pawn);

            assert!(end.z > least && end.xy().norm() < 0.1, "{name}: {end:?}");
            let view = rig.view().pose;
            assert!(
                (view.rotation * UP).x > 0.95 && view.position.x > 1.0 && view.position.z < end.z - 3.0,
                "{view:?}"
            );
        }
    }
}

#[test]
fn an_autopilot_walks_a_character_to_its_goal_on_a_wall() {
    for mut rig in rigs() {
        rig.add(Block::new(LEFT * -0.5, [1.0, 200.0, 200.0]));
        zone(&mut rig, LEFT, "");
        rig.spawn("travel", [20.0; 3]);
        let hero = rig.spawn("third_person", [2.0, 0.0, 0.0]);
        let goal = add_pivot(&mut rig, "goal", [0.0, 12.0, -5.0]);
        let pilot = rig.spawn("autopilot", [0.0; 3]);
        let pilot = rig.script_mut::<pawnkit::ai::Autopilot>(pilot);
        *pilot.pawn = hero;
        *pilot.waypoints = vec![goal];
        *pilot.looped = false;

        assert_in!((rig.run(8.0).position(hero) - rig.position(goal)).norm(), 0.0..1.6);
    }
}

/// Where a character ends, in the level's own frame, after walking at these blocks with all of it turned.
fn walk_turned(rig: &mut Rig, blocks: &[(Pose, [f32; 3])], turn: Quat, by_zone: bool, is_mesh: bool) -> Vec3 {
    let frame = Pose { position: ZERO, rotation: turn };
    for (pose, size) in blocks {
        let pose = frame * *pose;
        rig.add(Block::new(pose.position, *size).turned(pose.angles()).as_mesh(is_mesh));
    }
    match by_zone {
        true => _ = part(rig, "gravity_zone", frame, "size = [100, 100, 100]"),
        false => *rig.graph_mut().physics.gravity = turn * UP * -GRAVITY,
    }
    let hero = rig.spawn("first_person", frame);
    turn.inverse() * rig.hold(Key::W).run(2.0).position(hero)
}

#[test]
fn steps_slopes_and_corners_are_the_same_with_level_and_gravity_turned_together() {
    let floor = (Pose::from([0.0, -0.5, 0.0]), [60.0, 1.0, 60.0]);
    let step = |height: f32| (Pose::from([0.0, height / 2.0, 13.0]), [20.0, height, 20.0]);
    let ramp = |degrees: f32| {
        (Pose::new(FORWARD * 3.0, Angles::new(0.0, degrees, 0.0)) * Pose::from([0.0, -0.5, 9.0]), [20.0, 1.0, 20.0])
    };
    let wall = |yaw: f32| (facing([0.0, 0.0, 5.0], yaw) * Pose::from([0.0, 0.0, 0.5]), [20.0, 9.0, 1.0]);
    let courses = [vec![step(0.4)], vec![step(0.5)], vec![ramp(40.0)], vec![ramp(50.0)], vec![wall(45.0), wall(-45.0)]];
    let mut random = pawnkit::math::Random::seeded(16);
    for (course, (rate, is_mesh)) in courses
        .iter()
        .flat_map(|course| TICK_RATES.into_iter().zip([true, false, true, false]).map(move |it| (course, it)))
    {
        let blocks = [&[floor], &course[..]].concat();
        let upright = walk_turned(&mut rig_at(rate), &blocks, Quat::identity(), false, is_mesh);
        assert!(upright.z > 2.5);
        for by_zone in [false, true] {
            let turn = Quat::from_scaled_axis(random.direction() * random.unit() * 3.1);

            assert_near!(walk_turned(&mut rig_at(rate), &blocks, turn, by_zone, is_mesh), upright, 0.02);
        }
    }
}
