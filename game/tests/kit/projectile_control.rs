//! What scripts can do with a shot: push it, aim it, predict it, copy it and send it after something.

use crate::{projectiles::*, support::*};
use pawnkit::projectile::{arc_at, launch_angles, Projectile, ShotPool, ShotRecord};

const HOMING: &str = "gravity_scale = 0, homing_acceleration = 60, homing_target = 'target'";

fn add_target(rig: &mut Rig, centre: [f32; 3], velocity: Vec3) -> Handle<Node> {
    use fyrox::scene::collider::{Collider, ColliderShape};
    let target = rig.add(Block::new(centre, [1.0; 3]).named("target").moving(velocity));
    let collider = rig.find("target/Collider");
    rig.graph_mut()[collider].cast_mut::<Collider>().unwrap().set_shape(ColliderShape::ball(0.5));
    target
}

#[test]
fn a_force_acts_for_the_next_tick_only() {
    for mut rig in rigs() {
        let ball = ball(&mut rig, 0.05, [0.0; 3], ZERO, "gravity_scale = 0, mass = 2");

        rig.tick().script_mut::<Projectile>(ball).add_force(LEFT * 100.0);

        assert_near!(shot(rig.run(1.0), ball).current_velocity().x, 50.0 * rig.dt());
    }
}

#[test]
fn what_a_hit_handler_does_is_kept() {
    let throw_up: fn(&mut Graph, Handle<Node>) =
        |graph, node| graph[node].try_get_script_mut::<Projectile>().unwrap().set_velocity(UP * 7.0);
    for (mut rig, (removes, bounces)) in each([(false, false), (false, true), (true, false), (true, true)]) {
        rig.add(Block::floor(50.0));
        let ball =
            ball(&mut rig, 0.05, [0.0, 1.0, 0.0], UP * -5.0, &format!("gravity_scale = 0, should_bounce = {bounces}"));
        listen_on(&mut rig, ball);
        rig.script_mut::<Listener>(ball).on_hit =
            Some(if removes { |graph, node| graph.remove_node(node) } else { throw_up });

        rig.run(1.0);

        assert_eq!(rig.graph().is_valid_handle(ball), !removes);
        if !removes {
            assert_eq!(shot(&rig, ball).current_velocity(), UP * 7.0);
        }
    }
}

#[test]
fn a_script_can_stop_it_in_mid_air_and_restart_it() {
    for mut rig in rigs() {
        let ball = ball(&mut rig, 0.05, [0.0; 3], FORWARD * 4.0, "");
        listen_on(&mut rig, ball);
        let held = rig.run(0.5).position(ball);

        rig.script_mut::<Projectile>(ball).stop();
        assert_eq!(rig.run(1.0).position(ball), held);
        assert_eq!(rig.script::<Listener>(ball).stops.len(), 1);

        rig.script_mut::<Projectile>(ball).restart();
        assert_near!(rig.run(1.0).position(ball), arc_at(held, FORWARD * 4.0, UP * -GRAVITY, 1.0).0, 1e-3);
    }
}

#[test]
fn after_a_correction_the_visual_eases_to_the_true_position() {
    for mut rig in rigs() {
        let ball = ball(&mut rig, 0.0, [0.0; 3], ZERO, "gravity_scale = 0");
        rig.tick().script_mut::<Projectile>(ball).correct(LEFT);

        assert_eq!(rig.tick().position(ball), LEFT);
        assert_near!(rig.position(rig.find("Visual")).x, 1.0 - (-15.0 * rig.dt()).exp());
        rig.run(1.0);
        assert_near!(rig.position(rig.find("Visual")), LEFT, 1e-3);
    }
}

#[test]
fn a_homing_shot_hits_a_target_abeam_behind_or_crossing() {
    let targets = [
        ([20.0, 0.0, 0.0], ZERO),
        ([0.0, 0.0, 40.0], LEFT * 10.0),
        ([3.0, 1.0, -2.0], ZERO),
        ([8.0, 0.0, 0.0], UP * 5.0),
    ];
    for radius in RADII {
        for (mut rig, (centre, velocity)) in each(targets) {
            add_target(&mut rig, centre, velocity);
            ball(&mut rig, radius, [0.0; 3], FORWARD * 30.0, HOMING);

            assert_eq!(rig.run(6.0).events(EventKind::Hit).len(), 1);
        }
    }
}

#[test]
fn it_flies_on_when_its_target_and_its_shooter_are_removed() {
    for mut rig in rigs() {
        let (target, shooter) =
            (add_target(&mut rig, [90.0, 0.0, 40.0], ZERO), rig.add(Block::new([0.0; 3], [1.0; 3])));
        let ball = ball(&mut rig, 0.05, [0.0; 3], FORWARD * 30.0, HOMING);
        rig.script_mut::<Projectile>(ball).set_shooter(shooter);
        let (from, velocity) = (rig.run(0.3).position(ball), shot(&rig, ball).current_velocity());

        rig.remove(target).remove(shooter).run(1.0);

        assert!(velocity.x > 5.0);
        assert_near!(rig.position(ball), from + velocity, 1e-3);
    }
}

#[test]
fn launch_angles_reach_a_point_or_say_that_none_can() {
    let angles = launch_angles(FORWARD * 30.0, 20.0, GRAVITY).unwrap();
    assert_near!(angles.low.pitch, 23.685, 0.001);
    assert_near!(angles.high.pitch, 66.315, 0.001);
    assert_eq!(launch_angles(FORWARD * 50.0, 20.0, GRAVITY), None);

    seeded(200)
        .run(&(-30.0_f32..30.0, -20.0_f32..20.0, 5.0_f32..30.0, 20.0_f32..40.0), |(x, y, z, speed)| {
            let point = Vec3::new(x, y, z);
            for angles in launch_angles(point, speed, GRAVITY).into_iter().flat_map(|both| [both.low, both.high]) {
                let velocity = angles.rotation() * FORWARD * speed;
                assert_near!(arc_at(ZERO, velocity, UP * -GRAVITY, z / velocity.z).0, point, 0.01);
            }
            Ok(())
        })
        .unwrap();
}

#[test]
fn the_prediction_a_late_copy_and_a_pooled_copy_match_the_real_flight() {
    for (mut rig, radius) in each(RADII) {
        rig.add(Block::floor(400.0));
        let real = ball(&mut rig, radius, [0.0, 1.5, 0.0], thrown(20.0, 10.0), "should_bounce = true");
        let (pool, design) = (ShotPool::find_or_add(rig.graph_mut()), shot(&rig, real).clone());
        let kind = rig.script_mut::<ShotPool>(pool).kind("pooled", &design);
        rig.script_mut::<ShotPool>(pool).launch(kind, UP * (1.5 + radius), thrown(20.0, 10.0), Handle::NONE);

        let sent = serde_json::to_string(&shot(rig.run(0.25), real).record().unwrap()).unwrap();
        let (record, late): (ShotRecord, f32) = (serde_json::from_str(&sent).unwrap(), rig.time());
        let copy = rig.spawn("ball", [9.0; 3]);
        rig.script_mut::<Projectile>(copy).resume(&record, late);

        rig.watch(2.25, |rig| {
            let predicted = record.predict(rig.solids(), UP * -GRAVITY, Filter::default(), rig.time()).end;
            let pooled = rig.script::<ShotPool>(pool).shots().next().unwrap().position();
            for other in [predicted.position(), rig.position(copy), pooled] {
                assert_near!(other, rig.position(real), 0.01);
            }
        });

        assert_in!(record.predict(rig.solids(), UP * -GRAVITY, Filter::default(), 2.5).hits.len(), 3..5);
    }
}

#[test]
fn a_full_pool_reuses_its_oldest_shot() {
    let mut rig = rig_at(60.0);
    let pool = ShotPool::find_or_add(rig.graph_mut());
    let script = rig.set(pool, "capacity = 100").script_mut::<ShotPool>(pool);
    let kind = script.kind("shot", &Projectile::default());

    for index in 0..350 {
        script.launch(kind, LEFT * index as f32, ZERO, Handle::NONE);
    }

    let kept: Vec<f32> = rig.tick().script::<ShotPool>(pool).shots().map(|shot| shot.position().x).collect();
    assert_eq!(kept, (250..350).map(|index| index as f32).collect::<Vec<_>>());
}
