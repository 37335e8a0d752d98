//! What a game's scripts hear: hits, impacts and crossings of a `Trigger`.

use crate::support::*;
use approx::assert_abs_diff_eq;
use pawnkit::parts::Trigger;

/// Each pawn that moves, and a height at which it is clear of the floor or on it.
const MOVERS: [(&str, f32); 6] =
    [("travel", 2.0), ("drone", 2.0), ("floater", 2.0), ("third_person", 0.0), ("cruiser", 0.0), ("car", 0.0)];

fn listening(rig: &mut Rig, block: Block) -> Handle<Node> {
    let node = rig.add(block);
    listen_on(rig, node)
}

/// A wall whose near face is at `z`.
fn wall_at(z: f32) -> Block {
    Block::new([0.0, 5.0, z + 1.0], [60.0, 10.0, 2.0])
}

/// A trigger across the way, from `z` to `z + depth`.
fn gate(rig: &mut Rig, z: f32, depth: f32) -> Handle<Node> {
    trigger(rig, Block::new([0.0, 2.0, z + depth / 2.0], [6.0, 6.0, depth]))
}

fn trigger(rig: &mut Rig, block: Block) -> Handle<Node> {
    let node = listening(rig, block.sensor());
    rig.graph_mut()[node].add_script(Trigger::default());
    node
}

/// True for each entry and false for each exit. What a tick ends with is heard in the next.
fn crossings(rig: &mut Rig, trigger: Handle<Node>, pawn: Handle<Node>) -> Vec<bool> {
    let heard = rig.tick().script::<Listener>(trigger).crossings.iter();
    heard.filter(|it| (it.trigger, it.pawn) == (trigger, pawn)).map(|it| it.entered).collect()
}

#[track_caller]
fn only<T: Copy + std::fmt::Debug>(heard: &[T], case: &str) -> T {
    assert_eq!(heard.len(), 1, "{case}: {heard:#?}");
    heard[0]
}

#[test]
fn a_pooled_bullet_is_heard_by_what_it_strikes_and_by_what_that_is_under() {
    for rate in TICK_RATES {
        let mut rig = rig_at(rate);
        let (floor, wall) = (listening(&mut rig, Block::floor(100.0)), listening(&mut rig, wall_at(10.0)));
        let house = add_pivot(&mut rig, "house", [0.0; 3]);
        listen_on(&mut rig, house);
        rig.graph_mut().link_nodes(wall, house);
        let shooter = rig.spawn("first_person", [0.0; 3]);

        rig.run(0.2).tap(Key::MouseLeft).run(1.0);

        let hit = only(&rig.script::<Listener>(wall).hits, "the wall");
        assert_eq!((hit.shooter, hit.other, hit.projectile), (shooter, wall, Handle::NONE));
        assert_eq!((hit.damage, hit.is_burst), (10.0, false));
        // The crosshair is at eye height, and the bullet drops 2 cm in 10 m.
        assert_abs_diff_eq!(hit.point, Vec3::new(0.0, 1.65, 10.0), epsilon = 0.03);
        assert_abs_diff_eq!(hit.normal, -FORWARD, epsilon = 1e-3);
        assert_eq!(rig.script::<Listener>(house).hits, [hit]);
        assert_eq!(rig.script::<Listener>(floor).hits, []);
    }
}

#[test]
fn a_shot_with_a_node_hears_its_own_hit() {
    for rate in TICK_RATES {
        let mut rig = rig_at(rate);
        let (wall, ball) = (listening(&mut rig, wall_at(10.0)), rig.spawn("ball", [1.0, 8.0, 0.0]));
        rig.set(ball, "velocity = [0, 0, 20], initial_speed = 0, radius = 0, damage = 7");
        listen_on(&mut rig, ball);

        rig.run(1.0);

        // It flies for half a second.
        let hit = only(&rig.script::<Listener>(wall).hits, "the wall");
        assert_eq!((hit.projectile, hit.shooter, hit.damage), (ball, Handle::NONE, 7.0));
        assert_abs_diff_eq!(hit.point, Vec3::new(1.0, 8.0 - 9.81 / 8.0, 10.0), epsilon = 0.01);
        assert_abs_diff_eq!(hit.velocity, Vec3::new(0.0, -9.81 / 2.0, 20.0), epsilon = 0.01);
        assert_eq!(rig.script::<Listener>(ball).hits, [hit]);
    }
}

#[test]
fn a_burst_is_heard_within_its_radius_unless_a_wall_is_between() {
    let mut rig = rig_at(60.0);
    let [near, sheltered, far] =
        [[2.5, 0.0, 0.0], [4.5, 0.0, 0.0], [-5.6, 0.0, 0.0]].map(|at| listening(&mut rig, Block::new(at, [1.0; 3])));
    let grenade = rig.spawn("grenade", [0.0; 3]);
    rig.set(grenade, "velocity = [0, 0, 0], initial_speed = 0, gravity_scale = 0, burst_radius = 5, damage = 60");

    rig.run(4.0);

    let hit = only(&rig.script::<Listener>(near).hits, "the near block");
    assert!(hit.is_burst);
    assert_abs_diff_eq!(hit.damage, 60.0 * (1.0 - 2.0 / 5.0), epsilon = 0.01);
    assert_abs_diff_eq!(hit.point, LEFT * 2.0, epsilon = 1e-3);
    assert_abs_diff_eq!(hit.normal, -LEFT, epsilon = 1e-3);
    assert_eq!((rig.script::<Listener>(sheltered).hits.len(), rig.script::<Listener>(far).hits.len()), (0, 0));
}

#[test]
fn a_pawn_struck_by_a_missile_hears_who_fired_it_from_the_shot_and_the_burst() {
    let mut rig = rig_at(60.0);
    let (shooter, victim) = (rig.spawn("drone", [0.0, 5.0, 0.0]), rig.spawn("drone", [0.0, 5.0, 25.0]));
    listen_on(&mut rig, victim);

    rig.run(0.2).tap(Key::MouseLeft).run(2.0);

    let heard: Vec<_> = rig.script::<Listener>(victim).hits.iter().map(|hit| (hit.shooter, hit.is_burst)).collect();
    assert_eq!(heard, [(shooter, false), (shooter, true)]);
}

#[test]
fn every_pawn_reports_a_wall_once_with_the_speed_that_it_had() {
    for (rate, (prefab, height)) in TICK_RATES.into_iter().flat_map(|rate| MOVERS.map(|mover| (rate, mover))) {
        let (mut rig, case) = (rig_at(rate), format!("{prefab} at {rate} Hz"));
        rig.add(Block::floor(100.0));
        let (wall, pawn) = (listening(&mut rig, wall_at(12.0)), rig.spawn(prefab, [0.0, height, 0.0]));

        let mut fastest = 0.0f32;
        rig.hold(Key::W).watch(5.0, |rig| fastest = fastest.max(rig.velocity(pawn).z));

        let impact = only(&rig.script::<Listener>(wall).impacts, &case);
        assert_eq!((impact.pawn, impact.other), (pawn, wall), "{case}");
        // None gains more than 10 m/s² by then, and the wall comes within a tick.
        assert!((impact.speed - fastest).abs() < 10.0 / rate, "{case}: {impact:?} after {fastest} m/s");
        assert!((impact.normal + FORWARD).norm() < 0.02, "{case}: {impact:?}");
        assert!((impact.point.z - 12.0).abs() < 0.02 && impact.point.x.abs() < 1.0, "{case}: {impact:?}");
    }
}

#[test]
fn a_glancing_impact_has_the_speed_along_the_normal() {
    for (prefab, height) in [("floater", 2.0), ("third_person", 0.0)] {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(100.0));
        let wall = listening(&mut rig, wall_at(4.0));
        rig.spawn(prefab, Pose::new([0.0, height, 0.0], Angles::from_yaw(60.0)));

        rig.hold(Key::W).run(3.0);

        assert_abs_diff_eq!(only(&rig.script::<Listener>(wall).impacts, prefab).speed, 6.0 * 0.5, epsilon = 0.01);
    }
}

#[test]
fn a_landing_is_an_impact_at_the_speed_of_the_fall() {
    for rate in TICK_RATES {
        let mut rig = rig_at(rate);
        let floor = listening(&mut rig, Block::floor(100.0));
        rig.spawn("third_person", [0.0, 5.0, 0.0]);

        rig.run(3.0);

        let impact = only(&rig.script::<Listener>(floor).impacts, "the floor");
        assert_abs_diff_eq!(impact.speed, (2.0f32 * 9.81 * 5.0).sqrt(), epsilon = 9.81 / rate);
        assert_abs_diff_eq!(impact.normal, UP, epsilon = 1e-3);
    }
}

#[test]
fn the_speed_of_an_oncoming_wall_counts() {
    for prefab in ["drone", "floater"] {
        let mut rig = rig_at(60.0);
        let wall = listening(&mut rig, wall_at(20.0).moving([0.0, 0.0, -4.0]));
        let pawn = rig.spawn(prefab, [0.0, 5.0, 0.0]);

        let mut fastest = 0.0f32;
        rig.hold(Key::W).watch(3.0, |rig| fastest = fastest.max(rig.velocity(pawn).z));

        let impact = only(&rig.script::<Listener>(wall).impacts, prefab);
        assert!((impact.speed - (fastest + 4.0)).abs() < 10.0 / 60.0, "{prefab}: {impact:?} after {fastest} m/s");
    }
}

#[test]
fn every_pawn_enters_and_leaves_a_trigger_once_and_is_not_stopped_by_it() {
    for (rate, (prefab, height)) in TICK_RATES.into_iter().flat_map(|rate| MOVERS.map(|mover| (rate, mover))) {
        let mut rig = rig_at(rate);
        rig.add(Block::floor(400.0));
        let (gate, pawn) = (gate(&mut rig, 5.0, 2.0), rig.spawn(prefab, [0.0, height, 0.0]));

        rig.hold(Key::W).run_until(5.0, |rig| rig.position(pawn).z > 6.0).unwrap();
        assert_eq!(rig.script::<Trigger>(gate).inside(), [pawn], "{prefab} at {rate} Hz");
        rig.run(2.0);

        assert_eq!(crossings(&mut rig, gate, pawn), [true, false], "{prefab} at {rate} Hz");
        assert!(rig.script::<Trigger>(gate).inside().is_empty());
        assert_eq!(rig.script::<Listener>(gate).impacts, [], "{prefab} at {rate} Hz");
    }
}

#[test]
fn a_pawn_that_creeps_through_crosses_once_as_its_skin_does() {
    let mut rig = rig_at(240.0);
    let (gate, pawn) = (gate(&mut rig, 0.45, 0.05), rig.spawn("floater", [0.0, 2.0, 0.0]));

    rig.set(pawn, "max_speed = 0.1").hold(Key::W).run(10.0);

    assert_eq!(crossings(&mut rig, gate, pawn), [true, false]);
    // Its radius is 0.4 m.
    assert_abs_diff_eq!(rig.events(EventKind::Enter)[0].position.z, 0.45 - 0.4, epsilon = 0.005);
    assert_abs_diff_eq!(rig.events(EventKind::Leave)[0].position.z, 0.5 + 0.4, epsilon = 0.005);
}

#[test]
fn a_pawn_that_passes_right_through_within_a_tick_enters_and_leaves() {
    for prefab in ["floater", "drone"] {
        let mut rig = rig_at(30.0);
        let beside = trigger(&mut rig, Block::new([4.2, 2.0, 15.0], [6.0, 6.0, 0.05]));
        let (gate, pawn) = (gate(&mut rig, 15.0, 0.05), rig.spawn(prefab, [0.0, 2.0, 0.0]));
        if prefab == "drone" {
            rig.set(pawn, "lin_vel = [0, 0, 300]");
        } else {
            rig.set(pawn, "max_speed = 600, acceleration = 100000").hold(Key::W);
        }

        rig.watch(0.5, |rig| assert!((rig.position(pawn).z - 15.0).abs() > 2.0, "{prefab} ends a tick near it"));

        assert_eq!(crossings(&mut rig, gate, pawn), [true, false], "{prefab}");
        assert_eq!(rig.events(EventKind::Enter)[0].time, rig.events(EventKind::Leave)[0].time);
        assert_eq!(crossings(&mut rig, beside, pawn), [false; 0], "{prefab}");
    }
}

#[test]
fn the_side_of_a_wide_pawn_counts() {
    // Both are about 0.9 m from middle to side.
    for (prefab, height) in [("drone", 0.7), ("car", 0.0)] {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(400.0));
        let [brushed, missed] = [0.9, -1.1].map(|x| trigger(&mut rig, Block::new([x, 0.7, 8.0], [0.2; 3])));
        let pawn = rig.spawn(prefab, [0.0, height, 0.0]);

        rig.hold(Key::W).run(4.0);

        assert_eq!(crossings(&mut rig, brushed, pawn), [true, false], "{prefab}");
        assert_eq!(crossings(&mut rig, missed, pawn), [false; 0], "{prefab}");
    }
}

#[test]
fn a_teleport_crosses_only_what_it_ends_in_or_starts_from() {
    let mut rig = rig_at(60.0);
    let (passed, reached) = (gate(&mut rig, 5.0, 2.0), gate(&mut rig, 20.0, 2.0));
    let pawn = rig.spawn("floater", [0.0, 2.0, 0.0]);

    rig.tick().pawn_mut(pawn).teleport([0.0, 2.0, 21.0].into());
    assert_eq!(crossings(rig.tick(), reached, pawn), [true]);
    rig.tap(Key::R).run(0.2);

    assert_eq!(crossings(&mut rig, reached, pawn), [true, false]);
    assert_eq!(crossings(&mut rig, passed, pawn), [false; 0]);
}

#[test]
fn a_pawn_that_starts_inside_enters_and_one_that_is_removed_or_disabled_leaves() {
    let mut rig = rig_at(60.0);
    rig.spawn("orbit", [0.0, 0.0, -20.0]);
    let gate = gate(&mut rig, -1.0, 2.0);
    let [removed, disabled] = [1.0, -1.0].map(|x| rig.spawn("floater", [x, 2.0, 0.0]));

    rig.run(0.1).remove(removed).graph_mut()[disabled].set_enabled(false);
    rig.run(0.1);

    assert_eq!(crossings(&mut rig, gate, removed), [true, false]);
    assert_eq!(crossings(&mut rig, gate, disabled), [true, false]);
}

#[test]
fn the_stock_trigger_can_be_for_players_only() {
    let mut rig = rig_at(60.0);
    let [player, other] = [0.5, -0.5].map(|x| rig.spawn("floater", [x, 0.0, 0.0]));
    let trigger = rig.spawn("trigger", [0.0; 3]);

    rig.set(trigger, "players_only = true").run(0.1);
    assert_eq!(rig.script::<Trigger>(trigger).inside(), [player]);
    rig.possess(other).run(0.1);
    assert_eq!(rig.script::<Trigger>(trigger).inside(), [other]);
}

#[test]
fn a_trigger_without_a_sensor_is_a_fault() {
    let mut rig = rig_at(60.0);
    let solid = rig.add(wall_at(5.0).named("Door"));
    rig.graph_mut()[solid].add_script(Trigger::default());

    let faults = rig.faults();

    assert!(matches!(&faults[..], [fault] if fault.starts_with("Trigger \"Door\": it has no sensor")), "{faults:?}");
}
