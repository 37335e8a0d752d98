use super::*;
use pawnkit::script::{Damaged, Died};

#[test]
fn three_hits_of_40_with_two_in_one_tick_kill_once_and_it_is_back_whole_after_3_s() {
    for mut rig in floors() {
        let hero = mortal(&mut rig, "third_person", [2.0, 0.0, 1.0]);
        rig.hold(Key::W).run(1.0);
        hurt(&mut rig, hero, 40.0);
        assert_eq!(health(rig.tick(), hero), 60.0);
        (0..2).for_each(|_| hurt(&mut rig, hero, 40.0));
        assert_eq!(health(rig.tick(), hero), 0.0);
        hurt(&mut rig, hero, 40.0);

        let lies_at = rig.run(1.0).position(hero);
        assert_eq!(rig.tap(Key::Space).tap(Key::R).mouse(300.0, 0.0).run(1.0).position(hero), lies_at);
        assert!(rig.hud().contains("You died"));
        assert_eq!(health(rig.release(Key::W).run(2.0), hero), 100.0);

        let [deaths, respawns] = [EventKind::Death, EventKind::Respawn].map(|kind| rig.events(kind));
        assert_eq!((rig.events(EventKind::Damage).len(), deaths.len(), respawns.len()), (3, 1, 1));
        assert_near!(respawns[0].time - deaths[0].time, 3.0, 1e-4);
        assert_near!(rig.position(hero), Vec3::new(2.0, 0.0, 1.0), 0.01);
        assert!(rig.hold(Key::W).run(1.0).position(hero).z > 4.0 && !rig.hud().contains("You died"));
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn every_kind_of_pawn_dies_and_comes_back_where_it_was_placed() {
    for name in MOVING_PAWNS {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(2000.0));
        let pawn = place_over_floor(&mut rig, name, 0.0);
        spawn_under(&mut rig, "health", pawn);
        let placed = rig.position(pawn);
        rig.hold(Key::W).run(1.0);
        hurt(&mut rig, pawn, 100.0);
        assert_eq!(rig.run(0.1).pawn(pawn).intent().movement, ZERO, "{name}");
        rig.release(Key::W).run(2.95);
        assert_near!(rig.position(pawn), placed, 0.1);
        assert_eq!((health(&rig, pawn), rig.notices()), (100.0, &[][..]), "{name}");
    }
}

#[test]
fn shots_hurt_all_but_the_shooters_team() {
    for (teams, is_hurt) in [([0, 0], true), ([1, 2], true), ([0, 1], true), ([2, 2], false)] {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(100.0));
        let pawns =
            [("first_person", 0.0), ("third_person", 5.0)].map(|(name, z)| mortal(&mut rig, name, [0.0, 0.0, z]));
        for (pawn, team) in pawns.into_iter().zip(teams) {
            rig.set(pawn, &format!("'health/team' = {team}"));
        }
        rig.possess(pawns[0]).run(1.0).mouse(0.0, 40.0).tick().tap(Key::MouseLeft).run(0.5);

        assert_eq!(rig.events(EventKind::Hit)[0].other, "third_person");
        assert_eq!(health(&rig, pawns[1]) < 100.0, is_hurt, "{teams:?}");
        assert!(rig.events(EventKind::Damage).iter().all(|event| event.other == "first_person"));
    }
}

#[test]
fn a_burst_takes_less_with_distance_and_a_dead_prop_is_gone_for_good() {
    let mut rig = rig_at(60.0);
    *rig.graph_mut().physics.gravity = ZERO;
    let crates = [1.4, -3.4].map(|x| mortal(&mut rig, "crate", [x, 0.0, 0.0]));
    let grenade = rig.spawn("grenade", [0.0; 3]);
    rig.set(
        grenade,
        "initial_speed = 0, velocity = [0, 0, 0], lifetime = 0.1, 'payload.damage' = 160, 'payload.burst_radius' = 4",
    );

    // Their near faces are 1 m and 3 m off.
    assert_eq!(health(rig.run(0.2), crates[0]), 0.0);
    assert_near!(health(&rig, crates[1]), 100.0 - 160.0 * 0.25, 0.5);
    assert_eq!(crates.map(|node| rig.run(4.0).graph()[node].is_enabled()), [false, true]);
    assert_eq!((rig.events(EventKind::Death).len(), rig.events(EventKind::Respawn).len()), (1, 0));
}

#[test]
fn healing_stops_at_max_and_nan_is_named() {
    let mut rig = rig_at(60.0);
    let pawn = mortal(&mut rig, "floater", [0.0; 3]);
    for (damage, left) in
        [(30.0, 70.0), (-10.0, 80.0), (f32::NAN, 80.0), (-500.0, 100.0), (f32::INFINITY, 0.0), (-5.0, 0.0)]
    {
        hurt(&mut rig, pawn, damage);
        assert_eq!(health(rig.tick(), pawn), left, "after {damage}");
    }
    assert!(matches!(rig.notices(), [notice] if notice.contains("NaN")));
}

#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "b81c54e0-27d9-4f63-9a0e-c35d78f1b246")]
struct Mourner {
    lost: f32,
    deaths: u32,
}

impl ScriptTrait for Mourner {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damaged>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Died>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        self.lost += message.downcast_ref::<Damaged>().map_or(0.0, |damaged| damaged.amount);
        self.deaths += u32::from(message.downcast_ref::<Died>().is_some());
        Ok(())
    }
}

#[test]
fn a_props_own_script_hears_of_its_death_before_it_vanishes() {
    let mut rig = rig_at(60.0);
    let wooden = mortal(&mut rig, "crate", [0.0; 3]);
    rig.graph_mut()[wooden].add_script(Mourner::default());
    hurt(rig.run(0.1), wooden, 250.0);
    let mourner = rig.run(0.1).script::<Mourner>(wooden);
    assert_eq!((mourner.lost, mourner.deaths), (100.0, 1));
}

#[test]
fn a_snapshot_keeps_health_the_wait_and_a_hit_on_its_way() {
    let mut rig = rig_at(60.0);
    let pawn = mortal(&mut rig, "floater", [0.0; 3]);
    hurt(&mut rig, pawn, 100.0);
    let struck = rig.snapshot();
    let dead = rig.run(2.0).snapshot();
    assert_eq!(health(rig.run(2.0), pawn), 100.0);

    assert_eq!(health(rig.restore(&struck).unwrap().tick(), pawn), 0.0);
    assert_eq!(health(rig.restore(&dead).unwrap().run(0.9), pawn), 0.0);
    assert_eq!(health(rig.run(0.2), pawn), 100.0);
}

#[test]
fn a_checkpoint_moves_the_reset_point_of_a_pawn_that_enters_at_any_speed() {
    for (mut rig, speed) in each([5.0, 900.0]) {
        rig.add(Block::floor(4000.0));
        let hero = mortal(&mut rig, "third_person", [0.0; 3]);
        let beside = rig.spawn("third_person", [10.0, 0.0, 0.0]);
        rig.spawn("checkpoint", facing([0.5, 0.0, 5.0], 90.0));
        rig.run(0.1).pawn_mut(hero).launch(Vec3::new(0.0, 5.0, speed));
        assert!(rig.run(1.0).hud().contains("Checkpoint"));
        hurt(&mut rig, hero, 100.0);

        assert_near!(rig.run(3.5).position(hero), Vec3::new(0.5, 0.0, 5.0), 0.02);
        assert_near!(rig.angles(hero).yaw, 90.0, 0.1);
        assert_eq!(rig.pawn(beside).reset_point().position, Vec3::new(10.0, 0.0, 0.0));
    }
}

#[test]
fn mistakes_in_setting_up_are_named() {
    type SetUp = fn(&mut Rig) -> Handle<Node>;
    let cases: [(SetUp, &str, &str); 8] = [
        (|rig| rig.spawn("health", [0.0; 3]), "", "nothing can hurt it"),
        (|rig| rig.spawn("checkpoint", [0.0, -1.0, 0.0]), "", "would come back inside"),
        (|rig| rig.spawn("player_start", [0.0, -1.0, 0.0]), "", "would start inside"),
        (|rig| rig.spawn("player_start", [0.0; 3]), "pawn = 'data/props/crate.rgs'", "has no pawn in it"),
        (|rig| rig.spawn("exit", [0.0; 3]), "level = 'two.rgs'", "there is no level \"two.rgs\""),
        (|rig| rig.spawn("exit", [0.0; 3]), "size = [1, 0, 1]", "has a 0 in it"),
        (|rig| rig.spawn("door", [0.0; 3]), "travel = [0, 0, 0]", "never opens"),
        (|rig| rig.spawn("switch", [0.0; 3]), "targets = ['floor']", "`targets[0]` is \"floor\""),
    ];
    for (set_up, fields, fault) in cases {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(100.0).named("floor"));
        let node = set_up(&mut rig);
        let faults = rig.set(node, fields).faults();
        assert!(faults.iter().any(|found| found.contains(fault)), "{fault}: {faults:?}");
    }
}

#[test]
fn the_manuals_trap_hurts_once_a_visit_until_it_is_disarmed() {
    assert!(include_str!("../../../../docs/whole-game.md").contains(include_str!("trap.rs")));
    for rate in TICK_RATES {
        let mut rig = Rig::with(Pawnkit::new().register::<trap::Trap>(), rate);
        rig.add(Block::floor(100.0));
        let hero = mortal(&mut rig, "first_person", [0.0; 3]);
        let trap = add_pivot(&mut rig, "trap", [0.0, 0.0, 3.0]);
        rig.graph_mut()[trap].add_script(trap::Trap::default());

        assert!(rig.hold(Key::W).run(1.5).release(Key::W).hud().contains("A trap!"));
        assert_eq!(health(&rig, hero), 75.0);
        rig.with_tick(|tick| tick.switch(trap, true));
        assert!(rig.hold(Key::S).run(3.0).position(hero).z < 1.0);
        assert_eq!(health(&rig, hero), 75.0);
    }
}
