use super::scenery::*;
use crate::support::*;
use pawnkit::projectile::{Projectile, Shot, ShotPool};
use proptest::{collection::vec, prelude::*};

/// Where it passes, its velocity, and when it gets there.
type Throw = (Vec3, Vec3, f32);

fn design(radius: f32, bounciness: Option<f32>, friction: f32) -> Projectile {
    let mut ball = Projectile::default();
    (*ball.radius, *ball.friction, *ball.should_bounce) = (radius, friction, bounciness.is_some());
    *ball.bounciness = bounciness.unwrap_or(0.0);
    ball
}

fn launch(rig: &mut Rig, design: &Projectile, throws: impl IntoIterator<Item = (Vec3, Vec3)>) -> Handle<Node> {
    let pool = ShotPool::find_or_add(rig.graph_mut());
    let script = rig.script_mut::<ShotPool>(pool);
    let kind = script.kind("ball", design);
    throws.into_iter().for_each(|(position, velocity)| script.launch(kind, position, velocity, Handle::NONE));
    pool
}

fn shots(rig: &Rig, pool: Handle<Node>) -> Vec<Shot> {
    rig.script::<ShotPool>(pool).shots().copied().collect()
}

#[test]
fn every_shot_hits_an_oncoming_car() {
    for (mut rig, speed) in each([150.0, 18.0]) {
        rig.add(Block::floor(500.0));
        let car = rig.spawn("car", facing([0.0, 0.0, 25.0], 180.0));
        body(&mut rig, car).set_lin_vel(FORWARD * -30.0);
        let mut level_shot = design(0.02, None, 0.0);
        *level_shot.gravity_scale = 0.0;
        launch(&mut rig, &level_shot, (0..30).map(|n| (Vec3::new(0.0, 0.66, n as f32 * 0.17), FORWARD * speed)));

        let hits = rig.hold(Key::W).run(0.7).events(EventKind::Hit);

        assert_eq!(hits.iter().filter(|hit| hit.other == "car" && hit.normal.z < -0.99).count(), 30);
    }
}

#[test]
fn a_perfectly_led_shot_hits_a_fast_crossing_target() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let target = |time: f32| Vec3::new(-20.0 + 60.0 * time, 0.0, 50.0);
        rig.add(Block::new(target(0.0), [0.3; 3]).moving([60.0, 0.0, 0.0]).as_mesh(is_mesh));
        let lead = |time: f32| (ZERO, target(time) / time + UP * (GRAVITY * time / 2.0));
        launch(&mut rig, &design(0.01, None, 0.0), (0..20).map(|n| lead(0.3 + n as f32 * 0.0037)));

        assert_eq!(rig.run(0.5).events(EventKind::Hit).len(), 20);
    }
}

#[test]
fn a_shot_hits_a_wall_that_a_script_moves() {
    for mut rig in rigs() {
        let wall = rig.add(Block::new([0.0, 0.0, 12.0], [20.0, 20.0, 0.02]));
        launch(&mut rig, &design(0.0, None, 0.0), (0..40).map(|n| (FORWARD * (n as f32 * 0.11), FORWARD * 20.0)));

        rig.watch(0.6, |rig| {
            // It speeds up all the time, so every forecast of it is wrong.
            let position = FORWARD * (12.0 - 40.0 * rig.time() * rig.time());
            rig.graph_mut()[wall].local_transform_mut().set_position(position);
        });

        assert_eq!(rig.events(EventKind::Hit).len(), 40);
    }
}

#[test]
fn a_bounce_on_a_lift_is_as_high_as_on_the_ground() {
    for velocity in [UP * 3.0, UP * -3.0, Vec3::new(20.0, 8.0, -5.0)] {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            let lift = rig.add(Block::new([0.0, -0.1, 0.0], [6.0, 0.2, 6.0]).moving(velocity).as_mesh(is_mesh));
            let pool = launch(&mut rig, &design(0.05, Some(0.6), 0.2), [(UP * 2.05, velocity)]);
            let over_deck = |rig: &Rig| shots(rig, pool)[0].position() - rig.position(lift) - UP * 0.15;
            let mut apex = 0.0_f32;

            rig.run(0.7).watch(0.7, |rig| apex = apex.max(over_deck(rig).y)).run(3.0);

            assert_near!(apex, 2.0 * 0.6 * 0.6);
            assert_near!(over_deck(&rig), ZERO, 0.005);
            assert_eq!(rig.events(EventKind::Stop).len(), 1);
        }
    }
}

#[test]
fn a_spinning_bat_hits_a_ball_with_its_speed_there() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let bat = Block::new([0.0; 3], [0.1, 1.0, 6.0]).turned(Angles::from_yaw(-40.0));
        rig.add(bat.spinning(360.0).as_mesh(is_mesh));
        let mut ball = design(0.05, Some(1.0), 0.0);
        *ball.gravity_scale = 0.0;
        let pool = launch(&mut rig, &ball, [(FORWARD * 2.0, ZERO)]);

        assert_near!(shots(rig.run(0.3), pool)[0].velocity().norm(), 2.0 * std::f32::consts::TAU * 2.0);
    }
}

#[test]
fn a_turntable_keeps_a_ball_only_where_friction_can() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        // At 2 radians a second, a friction of 0.5 holds out to 1.23 m.
        let table = rig.add(Block::floor(8.0).spinning(2.0_f32.to_degrees()).as_mesh(is_mesh));
        let riding = |radius: f32| (Vec3::new(0.0, 0.05, radius), LEFT * 2.0 * radius);
        let pool = launch(&mut rig, &design(0.05, Some(0.0), 0.5), [riding(1.0), riding(1.6)]);
        let on_table = |rig: &Rig, shot: usize| rig.pose(table).local_point(shots(rig, pool)[shot].position());

        let settled = on_table(rig.run(0.5), 0);
        rig.run(2.5);

        assert_near!(settled, Vec3::new(0.0, 0.55, 1.0), 0.02);
        assert_near!(on_table(&rig, 0), settled, 0.002);
        assert!(level(on_table(&rig, 1)).norm() > 4.0);
    }
}

#[test]
fn a_turntable_whose_collider_is_off_its_origin_keeps_a_ball_too() {
    for (mut rig, density) in each([0.0, 1.0]) {
        let table = rig.add(Block::floor(8.0).spinning(2.0_f32.to_degrees()));
        let top = pawnkit::nodes::first_collider(rig.graph(), table).unwrap().0;
        rig.graph_mut()[top].cast_mut::<fyrox::scene::collider::Collider>().unwrap().set_density(Some(density));
        rig.graph_mut()[top].set_position(LEFT * 3.0);
        let pool = launch(&mut rig, &design(0.05, Some(0.0), 0.5), [(Vec3::new(3.0, 0.05, 1.0), LEFT * 2.0)]);

        let ball = shots(rig.run(3.0), pool)[0].position();
        assert_near!(rig.pose(top).local_point(ball), Vec3::new(0.0, 0.55, 1.0), 0.02);
    }
}

#[test]
fn a_ball_slides_on_when_its_platform_stops() {
    for mut rig in rigs() {
        let deck = rig.add(Block::floor(40.0).moving([0.0, 0.0, 5.0]));
        let pool = launch(&mut rig, &design(0.05, Some(0.0), 0.5), [(UP * 0.05, FORWARD * 5.0)]);
        assert!(shots(rig.run(1.0), pool)[0].is_stopped());

        body(&mut rig, deck).set_lin_vel(ZERO);

        assert_near!(shots(rig.run(2.0), pool)[0].position().z - 5.0, 25.0 / (2.0 * 0.5 * GRAVITY));
    }
}

#[test]
fn a_wall_pushes_a_resting_ball_along() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        let wall = rig.add(Block::new([0.0, 1.0, -2.0], [4.0, 2.0, 0.1]).moving([0.0, 0.0, 2.0]).as_mesh(is_mesh));
        let pool = launch(&mut rig, &design(0.05, Some(0.0), 0.5), [(UP * 0.05, ZERO)]);
        assert!(shots(rig.run(0.5), pool)[0].is_stopped());

        assert_near!(shots(rig.run(2.5), pool)[0].position(), Vec3::new(0.0, 0.05, rig.position(wall).z + 0.1), 0.005);
        assert_eq!(rig.events(EventKind::Hit).iter().filter(|hit| hit.other == "box").count(), 1);
    }
}

#[test]
fn no_shot_misses_a_body_that_its_path_meets_or_hits_one_that_it_does_not() {
    const SECONDS: f32 = 0.5;
    let throws = vec((vector(2.0), prop_oneof![vector(20.0), vector(200.0)], 0.2_f32..0.4), 40);
    let cases =
        (vec(mover(ZERO, 2.0, 0.2..0.4, 30.0, 6.0), 1..4), throws, prop_oneof![Just(0.0), 0.0_f32..0.2], tick_rate());
    let hits = std::cell::Cell::new(0);
    let fly = |(movers, throws, radius, rate): (Vec<Mover>, Vec<Throw>, f32, f32)| {
        let mut rig = Rig::at(rate);
        let nodes: Vec<_> = movers.iter().map(|mover| mover.build(&mut rig)).collect();
        let mut paths: Vec<_> = throws.iter().map(|(at, velocity, time)| (at - velocity * *time, *velocity)).collect();
        paths.retain(|path| movers.iter().all(|mover| mover.distance(mover.pose, path.0) > radius + 0.01));
        let mut straight = design(radius, None, 0.0);
        *straight.gravity_scale = 0.0;
        let pool = launch(&mut rig, &straight, paths.clone());
        let mut nearest = vec![f32::MAX; paths.len()];
        for _ in 0..(SECONDS * rate) as u32 {
            let (start, before): (_, Vec<_>) = (rig.time(), nodes.iter().map(|&node| rig.pose(node)).collect());
            rig.tick();
            // Moments in which nothing closes by more than 2 cm.
            let moments = (400.0 * rig.dt() / 0.02) as u32;
            for ((mover, &node), before) in movers.iter().zip(&nodes).zip(before) {
                for share in (1..=moments).map(|moment| moment as f32 / moments as f32) {
                    let (pose, time) = (before.towards(&rig.pose(node), share), start + share * rig.dt());
                    for (path, nearest) in paths.iter().zip(&mut nearest) {
                        *nearest = nearest.min(mover.distance(pose, path.0 + path.1 * time) - radius);
                    }
                }
            }
            for (shot, &nearest) in shots(&rig, pool).iter().zip(&nearest) {
                assert!(
                    if shot.is_stopped() { nearest < 0.015 } else { nearest > -0.005 },
                    "{nearest} m from {shot:?}"
                );
            }
        }
        hits.set(hits.get() + rig.events(EventKind::Hit).len());
        Ok(())
    };
    seeded(24).run(&cases, fly).unwrap();
    assert!(hits.get() > 100, "too few paths met anything");
}

#[test]
fn no_shot_escapes_a_moving_drum_or_gains_energy_in_its_frame() {
    let ball = (prop_oneof![Just(0.0), 0.0_f32..0.3], 0.0_f32..1.0, 0.0_f32..1.0);
    let cases =
        (angles(), vector(30.0), prop_oneof![Just(ZERO), vector(2.0)], vec(vector(40.0), 30), ball, tick_rate());
    let fly = |(angles, velocity, spin, throws, (radius, bounciness, friction), rate): (_, _, _, Vec<Vec3>, _, _)| {
        let mut rig = Rig::at(rate);
        let drum = Mover { pose: Pose::new(ZERO, angles), size: Vec3::repeat(6.0), velocity, spin, is_mesh: true };
        let node = drum.build(&mut rig);
        let ball = design(radius, Some(bounciness), friction);
        let pool = launch(rig.forget_events(), &ball, throws.iter().map(|throw| (ZERO, throw + velocity)));
        rig.watch(3.0, |rig| {
            for (shot, throw) in shots(rig, pool).iter().zip(&throws) {
                assert_in!(drum.distance(rig.pose(node), shot.position()), -3.0..0.003 - radius);
                let height = shot.position().y - rig.position(node).y;
                let energy = (shot.velocity() - velocity).norm_squared() / 2.0 + GRAVITY * height;
                assert!(
                    spin != ZERO || energy < throw.norm_squared() / 2.0 * 1.002 + 0.05,
                    "{energy} J/kg for {throw:?}"
                );
            }
        });
        Ok(())
    };
    seeded(40).run(&cases, fly).unwrap();
}

#[test]
fn a_ball_that_is_pressed_onto_the_floor_stays_there_and_stops_hitting() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        rig.add(Block::new([0.0, 1.1, 0.0], [4.0, 1.0, 4.0]).moving(UP * -0.5).as_mesh(is_mesh));
        let pool = launch(&mut rig, &design(0.05, Some(0.5), 0.5), [(UP * 0.05, ZERO)]);

        let hits = rig.run(1.1).events(EventKind::Hit).len();

        assert_in!(hits, 1..12);
        assert_eq!(rig.run(3.0).events(EventKind::Hit).len(), hits);
        assert_near!(shots(&rig, pool)[0].position(), UP * 0.05, 0.002);
    }
}
