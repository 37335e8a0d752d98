//! How a shot flies, bounces and comes to rest.

use crate::support::*;
use pawnkit::projectile::Projectile;

pub const RADII: [f32; 2] = [0.0, 0.05];

/// A `ball` whose underside is at `position`.
pub fn ball(rig: &mut Rig, radius: f32, position: [f32; 3], velocity: Vec3, fields: &str) -> Handle<Node> {
    let ball = rig.spawn("ball", Vec3::from(position) + UP * radius);
    let script = rig.script_mut::<Projectile>(ball);
    (*script.radius, *script.velocity) = (radius, velocity);
    rig.set(ball, fields);
    ball
}

pub fn thrown(speed: f32, degrees: f32) -> Vec3 {
    Angles::new(0.0, degrees, 0.0).rotation() * FORWARD * speed
}

pub fn shot(rig: &Rig, ball: Handle<Node>) -> &Projectile {
    rig.script(ball)
}

/// Each tick rate and radius, on boxes and on meshes.
fn set_ups() -> impl Iterator<Item = (Rig, f32, bool)> {
    each(RADII.into_iter().flat_map(|radius| [(radius, false), (radius, true)]))
        .map(|(rig, (radius, is_mesh))| (rig, radius, is_mesh))
}

fn range_floor() -> Block {
    Block::new([0.0, -0.5, 201.0], [400.0, 1.0, 400.0])
}

#[test]
fn its_range_without_drag_is_exact_at_any_tick_rate() {
    for (mut rig, radius, is_mesh) in set_ups().chain(RADII.map(|radius| (rig_at(10.0), radius, false))) {
        rig.add(range_floor().as_mesh(is_mesh));
        ball(&mut rig, radius, [0.0; 3], thrown(40.0, 45.0), "");

        let hits = rig.run(7.0).events(EventKind::Hit);

        assert_eq!(hits.len(), 1);
        assert_near!(hits[0].position, FORWARD * 163.099, 0.01);
        assert_eq!(rig.events(EventKind::Stop).len(), 1);
    }
}

#[test]
fn a_baseball_lands_where_the_textbook_says() {
    for (mut rig, radius) in each(RADII) {
        *rig.graph_mut().physics.gravity = UP * -9.8;
        rig.add(range_floor());
        ball(&mut rig, radius, [0.0, 1.0, 0.0], thrown(40.0, 45.0), "drag = 0.005715");

        let hit = rig.run(6.0).events(EventKind::Hit).remove(0);

        assert_near!(hit.position.z, 99.31, 0.02);
        assert_near!(hit.time as f32, 5.005, rig.dt());
    }
}

#[test]
fn an_initial_speed_takes_only_the_direction_of_the_velocity() {
    for (mut rig, (is_local, way)) in each([(true, LEFT), (false, FORWARD)]) {
        let ball = rig.spawn("ball", facing([0.0; 3], 90.0));

        rig.set(
            ball,
            &format!("velocity = [0, 0, 500], initial_speed = 10, gravity_scale = 0, local_space = {is_local}"),
        );

        assert_near!(rig.run(1.0).position(ball), way * 10.0, 1e-3);
    }
}

#[test]
fn it_never_passes_its_max_speed() {
    for mut rig in rigs() {
        let ball = ball(&mut rig, 0.05, [0.0; 3], LEFT * 30.0, "max_speed = 5");
        let mut before = rig.position(ball);

        rig.watch(10.0, |rig| {
            assert_in!(shot(rig, ball).current_velocity().norm(), 4.9..5.0001);
            assert_in!((rig.position(ball) - before).norm() / rig.dt(), 4.9..5.002);
            before = rig.position(ball);
        });
    }
}

#[test]
fn a_bounce_scales_the_two_parts_of_its_velocity() {
    for (by_angle, along) in [(false, 8.0), (true, 9.6)] {
        for (mut rig, radius, is_mesh) in set_ups() {
            rig.add(Block::floor(100.0).as_mesh(is_mesh));
            let fields = format!("should_bounce = true, gravity_scale = 0, angle_affects_friction = {by_angle}");
            let ball = ball(&mut rig, radius, [0.0, 1.0, 0.0], Vec3::new(0.0, -2.0, 10.0), &fields);

            assert_near!(shot(rig.run(1.0), ball).current_velocity(), Vec3::new(0.0, 1.2, along), 0.001);
        }
    }
}

#[test]
fn a_dropped_ball_bounces_ever_lower_and_stops_once() {
    for (mut rig, radius, is_mesh) in set_ups() {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        let ball = ball(&mut rig, radius, [0.0, 2.0, 0.0], ZERO, "should_bounce = true");
        let mut apexes = [0.0_f32; 40];

        rig.watch(5.0, |rig| {
            let apex = &mut apexes[rig.events(EventKind::Hit).len()];
            *apex = apex.max(rig.position(ball).y - radius);
        });

        for (apex, expected) in apexes[1..].iter().zip([0.72, 0.259, 0.093]) {
            assert_near!(*apex, expected);
        }
        assert_eq!(rig.events(EventKind::Stop).len(), 1);
        assert_in!(rig.events(EventKind::Stop)[0].time, 2.3..2.6);
    }
}

#[test]
fn a_perfect_bounce_neither_gains_nor_loses_height() {
    for (mut rig, radius, is_mesh) in set_ups() {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        let ball = ball(&mut rig, radius, [0.0, 2.0, 0.0], ZERO, "should_bounce = true, bounciness = 1, friction = 0");

        rig.watch(60.0, |rig| assert_in!(rig.position(ball).y - radius, -0.001..2.02));

        assert!(rig.run_until(1.3, |rig| rig.position(ball).y - radius > 1.98).is_some());
    }
}

#[test]
fn it_slides_down_a_slope_that_friction_cannot_hold_it_on() {
    for degrees in [30.0_f32, 5.0] {
        for (mut rig, radius, is_mesh) in set_ups() {
            rig.add(slope([0.0; 3], 0.0, degrees).as_mesh(is_mesh));
            let lift = radius / degrees.to_radians().cos() - radius;
            let ball = ball(&mut rig, radius, [0.0, lift, 0.0], ZERO, "should_bounce = true");

            let speeds = [0; 2].map(|_| shot(rig.run(1.0), ball).current_velocity().norm());

            assert_near!(speeds[1] - speeds[0], if degrees > 10.0 { 3.21 } else { 0.0 });
            assert_eq!(
                (shot(&rig, ball).is_sliding(), shot(&rig, ball).is_stopped()),
                (degrees > 10.0, degrees < 10.0)
            );
        }
    }
}

#[test]
fn it_comes_to_rest_in_a_v_a_corner_and_a_wedge() {
    // The yaw and the rise of each face, all through the origin.
    let shapes: [&[(f32, f32)]; 3] =
        [&[(90.0, 50.0), (-90.0, 50.0)], &[(0.0, 55.0), (120.0, 55.0), (-120.0, 55.0)], &[(90.0, 86.0), (-90.0, 86.0)]];
    for faces in shapes {
        println!("between {faces:?}");
        for (mut rig, radius, is_mesh) in set_ups() {
            for &(yaw, degrees) in faces {
                rig.add(slope([0.0; 3], yaw, degrees).as_mesh(is_mesh));
            }
            let ball = ball(&mut rig, radius, [0.05, 4.0, 0.3], Vec3::new(3.0, -15.0, 1.0), "should_bounce = true");

            rig.watch(10.0, |rig| {
                for &(yaw, degrees) in faces {
                    let height = rig.position(ball).dot(&(Angles::new(yaw, degrees, 0.0).rotation() * UP));
                    assert_in!(height, radius - 0.001..9.0);
                }
            });

            assert!(shot(&rig, ball).is_stopped(), "{:?}", shot(&rig, ball).current_velocity());
            assert_eq!(rig.events(EventKind::Stop).len(), 1);
        }
    }
}

#[test]
fn at_1000_m_a_second_it_hits_a_thin_box_and_a_single_triangle() {
    use fyrox::scene::collider::{Collider, ColliderShape};
    for (mut rig, radius, is_triangle) in set_ups() {
        rig.add(Block::new([0.0, 0.0, 107.005], [2.0, 2.0, 0.01]).named("target"));
        if is_triangle {
            let (collider, corners) = (rig.find("target/Collider"), [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]]);
            let [a, b, c] = corners.map(|[x, y]| Vec3::new(x, y, -0.005));
            rig.graph_mut()[collider].cast_mut::<Collider>().unwrap().set_shape(ColliderShape::triangle(a, b, c));
        }
        ball(&mut rig, radius, [0.0; 3], FORWARD * 1000.0, "");

        let hit = rig.run(0.5).events(EventKind::Hit).remove(0);

        assert_near!(hit.position.z, 107.0, 0.001);
        assert_near!(hit.normal, -FORWARD, 1e-4);
    }
}

#[test]
fn a_sensor_does_not_hinder_it() {
    for (mut rig, radius) in each(RADII) {
        rig.add(Block::new([0.0, 0.0, 5.0], [2.0; 3]).sensor());
        let ball = ball(&mut rig, radius, [0.0; 3], FORWARD * 10.0, "gravity_scale = 0");

        assert_near!(rig.run(1.0).position(ball).z, 10.0, 1e-3);
    }
}

#[test]
fn one_long_tick_ends_where_sixty_short_ones_do() {
    for rate in [1.0, 60.0] {
        let mut rig = rig_at(rate);
        let ball = ball(&mut rig, 0.0, [0.0; 3], Vec3::new(3.0, 20.0, 9.0), "");

        assert_near!(rig.run(1.0).position(ball), Vec3::new(3.0, 20.0 - GRAVITY / 2.0, 9.0), 1e-4);
    }
}

#[test]
fn it_falls_when_what_it_rests_on_is_removed() {
    for (mut rig, radius, is_mesh) in set_ups() {
        let shelf = rig.add(Block::floor(2.0).as_mesh(is_mesh));
        let ball = ball(&mut rig, radius, [0.0, 0.1, 0.0], ZERO, "should_bounce = true");
        assert!(shot(rig.run(2.0), ball).is_stopped());

        assert_near!(rig.remove(shelf).run(1.0).position(ball).y - radius, -GRAVITY / 2.0);
    }
}

#[test]
fn starting_inside_something_it_stops_or_first_gets_out() {
    for (mut rig, bounces) in each([false, true]) {
        rig.add(Block::floor(50.0));
        let ball = ball(&mut rig, 0.05, [0.0, -0.2, 0.0], thrown(10.0, 45.0), &format!("should_bounce = {bounces}"));

        rig.run(0.5);

        assert_eq!((shot(&rig, ball).is_stopped(), rig.position(ball).y > 1.0), (!bounces, bounces));
    }
}

#[test]
fn in_a_wind_it_lands_where_a_fine_integration_says() {
    let (wind, drag, step) = (LEFT.cast::<f64>() * 5.0, 0.02, 1e-5);
    let (mut position, mut velocity) = (UP.cast::<f64>(), thrown(30.0, 40.0).cast::<f64>());
    while position.y > 0.0 {
        let through_air = velocity - wind;
        velocity += (UP.cast::<f64>() * -9.81 - through_air * through_air.norm() * drag) * step;
        position += velocity * step;
    }
    for (mut rig, radius) in each(RADII) {
        rig.add(range_floor());
        rig.spawn("wind", facing([0.0; 3], 90.0));
        ball(&mut rig, radius, [0.0, 1.0, 0.0], thrown(30.0, 40.0), "drag = 0.02");

        assert_near!(rig.run(5.0).events(EventKind::Hit)[0].position, position.cast(), 0.02);
    }
}

#[test]
fn gusts_repeat_for_one_seed_and_differ_for_another() {
    let ends = [1, 1, 2].map(|seed| {
        let mut rig = rig_at(60.0);
        let wind = rig.spawn("wind", [0.0; 3]);
        let ball = ball(&mut rig, 0.05, [0.0; 3], ZERO, "drag = 1, gravity_scale = 0");
        rig.set(wind, &format!("gust_speed = 3, seed = {seed}")).run(6.0).position(ball)
    });

    assert_eq!(ends[0], ends[1]);
    assert!((ends[0] - ends[2]).norm() > 0.5);
}

#[test]
fn it_keeps_to_its_plane_and_faces_its_velocity() {
    for (mut rig, is_upright) in each([false, true]) {
        rig.add(slope([0.0; 3], 60.0, 20.0));
        let fields = "should_bounce = true, plane_normal = [1, 0, 0], rotation_follows_velocity = true";
        let ball = ball(&mut rig, 0.05, [0.0, 3.0, 0.0], Vec3::new(4.0, 0.0, 9.0), fields);

        rig.set(ball, &format!("rotation_remains_vertical = {is_upright}")).watch(1.5, |rig| {
            let velocity = shot(rig, ball).current_velocity();
            assert_near!(rig.position(ball).x, 0.0, 1e-4);
            assert_near!(
                rig.pose(ball).forward(),
                direction(if is_upright { level(velocity) } else { velocity }),
                1e-3
            );
        });

        assert!(!rig.events(EventKind::Hit).is_empty());
    }
}

#[test]
fn it_is_removed_when_old_or_out_of_the_world() {
    for (mut rig, (fields, seconds)) in each([("lifetime = 1.5", 1.5), ("", (200.0 / GRAVITY).sqrt())]) {
        let ball = ball(&mut rig, 0.0, [0.0; 3], ZERO, fields);

        let lived = rig.run_until(9.0, |rig| !rig.graph().is_valid_handle(ball)).unwrap();

        assert_near!(lived, seconds, rig.dt() * 1.01);
    }
}

#[test]
fn it_gives_its_momentum_to_a_body_that_it_hits() {
    for mut rig in rigs() {
        *rig.graph_mut().physics.gravity = ZERO;
        let block = rig.add(Block::new([0.0, 0.05, 5.0], [1.0; 3]).weighing(20.0));
        ball(&mut rig, 0.05, [0.0; 3], FORWARD * 50.0, "mass = 0.5");

        assert_near!(rig.run(0.5).velocity(block).z, 0.5 * 50.0 / 20.5);
    }
}
