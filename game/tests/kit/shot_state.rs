//! The state of shots and weapons: apart from their settings and from what is shown, and whole in a snapshot.

use crate::{aiming::loose_weapon, projectiles::*, support::*};
use pawnkit::{
    motion::flight::{Airspace, Flight, Shot, ShotRecord},
    projectile::{Projectile, ShotPool, Weapon},
};

/// A missile that a drone has just fired, and the target that it locked on.
fn fired_missile(rig: &mut Rig) -> (Handle<Node>, Handle<Node>) {
    rig.add(Block::floor(200.0));
    rig.spawn("drone", [0.0, 3.0, 0.0]);
    let target = rig.spawn("target", [6.0, 0.0, 60.0]);
    (rig.run(0.1).tap(Key::MouseLeft).tick().find("missile"), target)
}

/// The position and velocity of every shot, pooled or not.
fn shots(rig: &Rig) -> Vec<[Vec3; 2]> {
    let pools = rig.graph().linear_iter().filter_map(|node| node.try_get_script::<ShotPool>());
    let pooled = pools.flat_map(ShotPool::shots).map(|shot| [shot.position(), shot.velocity()]);
    let nodes = rig.graph().pair_iter().filter(|(_, node)| node.has_script::<Projectile>());
    let mut all: Vec<[Vec3; 2]> =
        pooled.chain(nodes.map(|(node, _)| [rig.position(node), shot(rig, node).current_velocity()])).collect();
    all.sort_by_key(|shot| shot.map(|vector| <[u32; 3]>::from(vector.map(f32::to_bits))));
    all
}

/// A yard with a weapon for each of bullets, grenades and missiles, all with spread.
fn firing_range(rig: &mut Rig, is_mesh: bool) -> [Handle<Node>; 3] {
    rig.add(Block::floor(200.0).as_mesh(is_mesh));
    rig.add(wall([0.0, 0.0, 30.0], 0.0, 1.0).as_mesh(is_mesh));
    rig.add(Block::new([-6.0, 2.0, 25.0], [2.0; 3]).moving(LEFT * 2.0));
    rig.spawn("fixed_camera", [0.0, 20.0, -20.0]);
    [("first_person", 0), ("first_person", 1), ("drone", 0)].map(|(like, place)| {
        let weapon = loose_weapon(rig, like, [0.0, 2.0, 0.0]);
        rig.set(weapon, "spread = 4, fire_rate = 7").script_mut::<Weapon>(weapon).select(place);
        weapon
    })
}

/// The shots after each tick of so many seconds' fire.
fn fire_for(rig: &mut Rig, weapons: &[Handle<Node>], seconds: f32) -> Vec<Vec<[Vec3; 2]>> {
    let mut seen = Vec::new();
    rig.watch(seconds, |rig| {
        seen.push(shots(rig));
        weapons.iter().for_each(|&weapon| rig.script_mut::<Weapon>(weapon).pull_trigger());
    });
    seen
}

#[test]
fn a_fired_shot_keeps_its_prefabs_settings() {
    let mut rig = rig_at(60.0);

    let (missile, target) = fired_missile(&mut rig);

    let script = shot(&rig, missile);
    assert_eq!((*script.velocity, *script.initial_speed, *script.local_space), (FORWARD, 40.0, true));
    assert_eq!((*script.homing_target, script.current_target()), (Handle::NONE, target));
}

#[test]
fn a_script_that_sets_homing_target_overrules_the_lock() {
    for is_cleared in [false, true] {
        let mut rig = rig_at(60.0);
        let (missile, _) = fired_missile(&mut rig);
        let decoy = rig.add(Block::new([-20.0, 10.0, 40.0], [1.0; 3]).named("decoy"));
        let target = if is_cleared { Handle::NONE } else { decoy };

        *rig.script_mut::<Projectile>(missile).homing_target = target;

        assert_eq!(shot(&rig, missile).current_target(), target);
        let velocity = shot(&rig, missile).current_velocity();
        if is_cleared {
            assert_eq!(shot(rig.run(0.3), missile).current_velocity(), velocity);
        } else {
            assert_eq!(rig.run(2.0).events(EventKind::Hit)[0].other, "decoy");
        }
    }
}

#[test]
fn a_launch_field_that_is_set_after_the_launch_velocity_counts() {
    let mut rig = rig_at(60.0);
    let ball = ball(&mut rig, 0.05, [0.0; 3], FORWARD, "gravity_scale = 0");
    let script = rig.script_mut::<Projectile>(ball);

    script.set_launch_velocity(LEFT * 3.0);
    *script.initial_speed = 8.0;

    assert_eq!(shot(rig.tick(), ball).current_velocity(), LEFT * 8.0);
}

#[test]
fn a_resumed_shot_flies_by_its_record_until_a_field_is_set() {
    for mut rig in rigs() {
        let mut record = ShotRecord { velocity: FORWARD * 10.0, ..ShotRecord::default() };
        record.flight.gravity_scale = 0.0;
        record.flight.radius = 0.3;
        let copy = rig.spawn("ball", [9.0; 3]);

        rig.script_mut::<Projectile>(copy).resume(&record, 1.0);

        assert_near!(rig.run(1.0).position(copy), FORWARD * 20.0, 1e-3);
        assert_eq!((*shot(&rig, copy).gravity_scale, *shot(&rig, copy).radius), (1.0, 0.05));
        *rig.script_mut::<Projectile>(copy).gravity_scale = 1.0;
        assert_near!(shot(rig.run(1.0), copy).current_velocity().y, -GRAVITY);
        assert_eq!(shot(&rig, copy).flight().radius, 0.3);
    }
}

#[test]
fn without_presentation_shots_have_the_same_bits_and_nothing_is_made_to_show_them() {
    let [(shown, shown_nodes), (unshown, unshown_nodes)] = [true, false].map(|is_presented| {
        let kit = if is_presented { Pawnkit::new() } else { Pawnkit::new().without_presentation() };
        let mut rig = Rig::with(kit, 60.0);
        let weapons = firing_range(&mut rig, true);
        let seen = fire_for(&mut rig, &weapons, 4.0);
        let is_for_show = |node: &&Node| ["Shot Sound", "Shot Sprites"].contains(&node.name());
        (seen, rig.graph().linear_iter().filter(is_for_show).count())
    });

    assert!(shown.last().unwrap().len() > 5);
    assert!(shown == unshown);
    assert_eq!([shown_nodes, unshown_nodes], [17, 0]);
}

#[test]
fn a_snapshot_brings_back_shots_in_flight_and_the_weapons_that_fire_them() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let weapons = firing_range(&mut rig, is_mesh);
        fire_for(&mut rig, &weapons, 1.0);
        let snapshot = rig.snapshot();
        let kept = shots(&rig);
        let first = fire_for(&mut rig, &weapons, 3.0);
        rig.script_mut::<Weapon>(weapons[0]).select(1);
        assert_eq!(rig.tick().script::<Weapon>(weapons[0]).round_name(), Some("grenade"));

        rig.restore(&snapshot).unwrap();

        assert!(kept.len() > 5);
        assert_eq!(shots(&rig), kept);
        assert_eq!(rig.script::<Weapon>(weapons[0]).round_name(), Some("bullet"));
        assert!(fire_for(&mut rig, &weapons, 3.0) == first);
    }
}

#[test]
fn a_snapshot_brings_back_ten_thousand_pooled_shots() {
    let mut rig = rig_at(30.0);
    rig.add(Block::floor(500.0));
    let node = ShotPool::find_or_add(rig.graph_mut());
    let pool = rig.script_mut::<ShotPool>(node);
    let mut ball = Projectile::default();
    *ball.should_bounce = true;
    let kind = pool.kind("ball", &ball);
    for index in 0..10_000 {
        pool.launch(kind, UP * (0.1 + index as f32 / 1000.0), LEFT * (index % 5) as f32, Handle::NONE);
    }
    let snapshot = rig.forget_events().run(1.0).snapshot();
    let later = shots(rig.run(0.5));

    rig.restore(&snapshot).unwrap();

    assert_eq!(later.len(), 10_000);
    assert!(shots(rig.run(0.5)) == later);
}

#[test]
fn a_shot_that_is_read_in_place_forgets_the_open_air_that_it_had_found() {
    let flight = Flight::default();
    // Each has one fixed solid, so they have the same version, as two futures of one snapshot may.
    let [open, walled] = [50.0, 3.0].map(|distance| {
        let mut rig = rig_at(60.0);
        rig.add(wall([0.0, 0.0, distance], 0.0, 1.0));
        pawnkit::collide::Solids::of(rig.graph())
    });
    let fly = |shot: &mut Shot, solids, seconds: f32| {
        shot.fly(&flight, &Airspace::still(solids, ZERO, Filter::default()), seconds, |_, _| ZERO, |_| ());
    };
    let mut shot = Shot::launched(&flight, ZERO, FORWARD * 20.0);
    let mut visitor = Visitor::new();
    shot.visit("Shot", &mut visitor).unwrap();
    fly(&mut shot, &open, 0.05);

    let bytes = visitor.save_binary_to_vec().unwrap();
    shot.visit("Shot", &mut Visitor::load_binary_from_memory(&bytes).unwrap()).unwrap();
    fly(&mut shot, &walled, 0.2);

    assert_near!(shot.position(), FORWARD * (3.0 - flight.radius), 1e-3);
}

#[test]
fn bad_numbers_neither_panic_nor_lose_a_shot() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(20.0));
    let airspace = Airspace::still(rig.start().solids(), UP * -GRAVITY, Filter::default());
    let mut flight = Flight::default();
    flight.max_step = -1.0;
    let mut shot = Shot::launched(&flight, UP, -UP * 20.0);

    shot.move_to(UP * f32::NAN);
    shot.fly(&flight, &airspace, 0.1, |_, _| UP * f32::NAN, |_| ());

    assert_near!(shot.position(), UP * flight.radius, 1e-3);
    assert!(Shot::from_bits([u64::MAX; Shot::WORDS]).is_none());
}

#[test]
fn a_grenades_arc_is_drawn_only_while_it_is_selected() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    rig.spawn("first_person", [0.0; 3]);
    let is_drawn = |rig: &mut Rig| {
        rig.run(0.1).draw(1.0);
        let sprites = rig.graph()[rig.find("Shot Sprites")].cast::<fyrox::scene::mesh::Mesh>().unwrap();
        let is_empty = sprites.surfaces()[0].data_ref().data_ref().geometry_buffer.is_empty();
        !is_empty
    };

    assert_eq!([is_drawn(&mut rig), is_drawn(rig.tap(Key::Q)), is_drawn(rig.tap(Key::Q))], [false, true, false]);
}

#[test]
fn shots_that_are_shared_among_the_cores_fly_to_the_bit_as_a_few_do() {
    let fly = |numbers: std::ops::Range<u32>| {
        let (mut rig, mut ball) = (rig_at(60.0), Projectile::default());
        rig.add(Block::floor(20.0).as_mesh(true));
        rig.add(Block::new([-3.0, 1.0, 0.0], [2.0; 3]).moving(LEFT * 2.0).spinning(90.0));
        *ball.should_bounce = true;
        let node = ShotPool::find_or_add(rig.graph_mut());
        let pool = rig.script_mut::<ShotPool>(node);
        let kind = pool.kind("ball", &ball);
        for number in numbers {
            let mut random = pawnkit::math::Random::seeded(number.into());
            // Every seventh soon leaves the world.
            let velocity = if number % 7 == 0 { LEFT * 1e5 } else { random.direction() * 8.0 };
            pool.launch(kind, UP * 4.0 + random.direction(), velocity, Handle::NONE);
        }
        let left = rig.run(1.5).script::<ShotPool>(node).shots().map(|shot| [shot.position(), shot.velocity()]);
        (left.collect::<Vec<_>>(), rig.events(EventKind::Hit).len())
    };

    let [all, first, second] = [0..6000, 0..3000, 3000..6000].map(fly);

    assert!(all.0 == [first.0, second.0].concat() && all.1 == first.1 + second.1);
    assert!(all.0.len() == 6000 - 858 && all.1 > 3000, "{} shots, {} hits", all.0.len(), all.1);
}
