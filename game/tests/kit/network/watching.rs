use super::*;
use pawnkit::{
    parts::{Door, Health},
    projectile::Projectile,
};

#[test]
fn another_player_is_drawn_smoothly_and_not_far_behind() {
    let (mut net, [runner, _]) = playing(["third_person"; 2], Link::FAIR);
    net.client(1).hold(Key::W);
    let mut last = seen(net.run(1.5), 2, runner);
    let mut rough = 0;

    net.watch(20.0, |net| {
        let now = seen(net, 2, runner);
        rough += u32::from(!(4.5..=7.5).contains(&((now - std::mem::replace(&mut last, now)).norm() * 60.0)));
        assert_in!((net.server().position(runner).z - now.z) / 6.0, 0.05..0.25);
    });

    assert!(rough <= 12, "{rough} of 1,200 ticks");
}

#[test]
fn when_everyone_has_stopped_all_agree() {
    for link in LINKS {
        let (mut net, pawns) = playing(["first_person", "third_person", "car", "cruiser"], link);
        let crates = [0.0, 5.0, 10.0].map(|x| net.server().add(Block::new([x, 0.5, 6.0], [1.0; 3]).weighing(10.0)));
        let mut random = Random::seeded(5);
        (1..=4).for_each(|number| _ = net.client(number).hold(Key::W));
        net.run(1.5).watch(6.0, |net| (1..=4).for_each(|number| fidget(net.client(number), &mut random, &ON_FOOT)));
        (1..=4).for_each(|number| ON_FOOT.into_iter().for_each(|key| _ = net.client(number).release(key)));

        net.run(1.0)
            .run_until(120.0, |net| pawns.iter().all(|&pawn| net.server().velocity(pawn).norm() < 0.002))
            .unwrap();

        assert_agree(net.run(2.0), 1..=4);
        for (number, block) in (1..=4).flat_map(|number| crates.map(|block| (number, block))) {
            assert_near!(seen(&mut net, number, block), net.server().position(block), 0.01);
        }
    }
}

#[test]
fn one_who_joins_late_sees_the_door_open_the_crate_gone_and_the_grenade_in_the_air() {
    let project = crate::own_project::OwnProject::with_stock_files();
    let mut designer = Rig::with(project.kit(), 60.0);
    designer.add(Block::floor(400.0));
    designer.add(Block::new([9.0, 0.5, 0.0], [1.0; 3]).weighing(5.0).named("crate"));
    designer.spawn("door", [-9.0, 0.0, 0.0]);
    designer.spawn("player_start", [0.0; 3]);
    project.save(&mut designer, "data/yard.rgs");
    let mut net = NetRig::new(project.kit().with_level("data/yard.rgs"), Link::FAIR);
    let server = net.join(1).server();
    let (door, block) = (server.find("door"), server.find("crate"));
    server.remove(block).with_tick(|tick| tick.switch(door, true));
    let grenade = net.run(2.0).server().spawn("grenade", Pose::new([0.0, 300.0, 30.0], Angles::default()));
    net.server().set(grenade, "lifetime = 20");

    net.run(0.5).join(1);

    let there = net.twin(2, door);
    assert!(net.client(2).script::<Door>(there).is_open());
    for (part, _) in net.server().graph().traverse_iter(door).map(|(part, _)| (part, ())).collect::<Vec<_>>() {
        let twin = net.twin(2, part);
        assert!(twin.is_none() || (net.client(2).position(twin) - net.server().position(part)).norm() < 0.01);
    }
    assert!(net.client(2).graph().linear_iter().all(|node| node.name() != "crate"));
    let (here, there) = (seen(&mut net, 2, grenade), net.server().position(grenade));
    assert!(there.y < 295.0 && there.y > 100.0 && (here - there).norm() < 0.25 * 35.0, "{here} {there}");
    assert!(seen(net.run(0.5), 2, grenade).y < here.y - 3.0);
}

#[test]
fn health_death_and_coming_back_reach_everyone() {
    let (mut net, [victim, _]) = playing(["third_person"; 2], Link::FAIR);
    let health = net.server().spawn("health", [0.0; 3]);
    net.server().graph_mut().link_nodes(health, victim);
    let hurt = |net: &mut NetRig, damage| {
        net.server().with_tick(|tick| tick.hit(victim, pawnkit::script::Hit::new(damage, Handle::NONE)))
    };
    let seen_by = |net: &mut NetRig, number| {
        let twin = net.twin(number, victim);
        (Health::of(net.client(number).graph(), twin).unwrap().current(), net.client(number).pawn(twin).is_dead())
    };

    hurt(net.run(0.6), 30.0);
    assert_eq!([1, 2].map(|number| seen_by(net.run(0.8), number)), [(70.0, false); 2]);
    hurt(&mut net, 500.0);
    assert_eq!([1, 2].map(|number| seen_by(net.run(0.8), number)), [(0.0, true); 2]);
    net.run_until(10.0, |net| !net.server().pawn(victim).is_dead()).unwrap();
    assert_eq!([1, 2].map(|number| seen_by(net.run(0.5), number)), [(100.0, false); 2]);
}

#[test]
fn a_guard_is_seen_to_chase_a_client() {
    let (mut net, [hero]) = playing(["third_person"], Link::FAIR);
    let guard = net.server().spawn("guard", facing([0.0, 0.0, 18.0], 180.0));

    net.run(1.0).watch(3.0, |net| assert!((seen(net, 1, guard) - net.server().position(guard)).norm() < 1.6));

    assert!((seen(&mut net, 1, guard) - seen(&mut net, 1, hero)).norm() < 15.0);
}

fn rates_of(net: &mut NetRig, clients: usize, seconds: f32, each_tick: impl FnMut(&mut NetRig)) -> [f32; 2] {
    let before: Vec<[u64; 2]> = (1..=clients).map(|number| net.bytes(number)).collect();
    net.watch(seconds, each_tick);
    let most = |way: usize| (1..=clients).map(|number| net.bytes(number)[way] - before[number - 1][way]).max().unwrap();
    let rates = [0, 1].map(|way| most(way) as f32 / seconds);
    println!("{rates:?} bytes a second");
    rates
}

#[test]
fn sixteen_players_who_run_and_fire_need_little_traffic() {
    let (mut net, pawns) = playing(["first_person"; 16], Link::FAIR);
    let mut random = Random::seeded(2);
    // They run in circles, as what is over 40 m away costs less.
    let mut run = |net: &mut NetRig| {
        for number in 1..=16 {
            fidget(net.client(number), &mut random, &[Key::W]);
            net.client(number).hold(Key::W).mouse(25.0, 0.0);
        }
    };
    for (place, pawn) in (0..).zip(pawns) {
        net.server().pawn_mut(pawn).teleport([5.0 * (place % 4) as f32, 0.0, 5.0 * (place / 4) as f32].into());
    }
    net.watch(1.0, &mut run);

    let [down, up] = rates_of(&mut net, 16, 5.0, &mut run);
    assert!(down < 6000.0 && up < 5000.0);

    (1..=16).for_each(|number| _ = net.client(number).hold(Key::MouseLeft));
    let [down, _] = rates_of(&mut net, 16, 5.0, &mut run);
    assert!(net.server().events(EventKind::Fire).len() > 16 * 5 * 9);
    assert!(down < 10_000.0);
    assert!(pawns.iter().all(|&pawn| (net.server().position(pawn) - Vec3::new(7.5, 0.0, 7.5)).norm() < 20.0));
}

#[test]
fn one_who_joins_late_sees_a_grenade_that_was_fired_on_its_arc_and_under_a_quarter_second_behind() {
    let (mut net, _) = playing(["first_person"], Link::FAIR);
    let grenades = |rig: &mut Rig| {
        let nodes: Vec<_> = rig.with_tick(|tick| tick.all::<Projectile>().map(|(node, _)| node).collect());
        nodes.into_iter().map(|node| rig.position(node)).collect::<Vec<Vec3>>()
    };
    net.client(1).tap(Key::Q).mouse(0.0, -600.0);
    net.run(0.5).client(1).tap(Key::MouseLeft);

    net.run(0.3).join(1);

    let mut arc = grenades(net.server());
    net.watch(0.25, |net| arc.extend(grenades(net.server())));
    let [late] = grenades(net.client(2))[..] else { panic!("it is not seen once") };
    let off =
        |ends: &[Vec3]| (Capsule { start: ends[0], end: ends[1], radius: 0.0 }.nearest_on_axis(late) - late).norm();
    assert!(late.y > 3.0 && arc.windows(2).any(|ends| off(ends) < 0.02), "{late:?} {arc:?}");
}

#[test]
fn what_rests_costs_nothing_and_what_is_far_costs_less() {
    let cost_of = |distance: f32, speed: f32| {
        let (mut net, _) = playing(["third_person"], Link::GOOD);
        for place in 0..30 {
            net.server().add(Block::new([distance, 5.0 + place as f32, 0.0], [0.5; 3]).moving([0.0, 0.0, speed]));
        }
        rates_of(net.run(2.0), 1, 3.0, |_| {})[0]
    };
    let (mut bare, _) = playing(["third_person"], Link::GOOD);
    let bare = rates_of(bare.run(2.0), 1, 3.0, |_| {})[0];

    assert_near!(cost_of(5.0, 0.0), bare, 0.05 * bare);
    assert!(cost_of(200.0, 1.0) - bare < (cost_of(5.0, 1.0) - bare) / 3.0);
}
