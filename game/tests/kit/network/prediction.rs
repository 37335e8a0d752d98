use super::*;
use pawnkit::{motion::CharacterMovement, pawns::Character};
use std::collections::BTreeSet;

#[test]
fn every_pawn_moves_in_the_same_tick_as_it_would_alone() {
    let others = ["shoulder", "top_down", "truck", "quadcopter"];
    for (name, link) in MOVING_PAWNS.into_iter().chain(others).flat_map(|name| LINKS.map(|link| (name, link))) {
        let place = |rig: &mut Rig| {
            rig.spawn(name, [0.0, if ["orbit", "travel", "drone", "floater"].contains(&name) { 3.0 } else { 0.0 }, 0.0])
        };
        let mut alone = rig_at(60.0);
        alone.add(Block::floor(4000.0));
        let own = place(&mut alone);
        let mut net = net_with_floor(link);
        let pawn = place(net.server());
        net.join(1).run(4.0).client(1).hold(Key::W);
        alone.run(6.0).hold(Key::W);
        let starts = [alone.position(own), seen(&mut net, 1, pawn)];

        for tick in 0..30 {
            let gone = [alone.tick().position(own) - starts[0], seen(net.tick(), 1, pawn) - starts[1]];
            assert!((gone[0] - gone[1]).norm() <= 0.002 + 0.02 * gone[0].norm(), "{name}, tick {tick}: {gone:?}");
        }
    }
}

#[test]
fn running_jumping_climbing_and_swimming_are_seldom_corrected() {
    for ((link, most), is_mesh) in [(Link::FAIR, 0.01), (Link::BAD, 0.05)].into_iter().zip([true, false]) {
        let mut net = NetRig::new(Pawnkit::new(), link);
        let server = net.server();
        server.add(Block::floor(400.0).as_mesh(is_mesh));
        server.add(Block::new([0.0, 2.0, 5.0], [8.0, 4.0, 4.0]).as_mesh(is_mesh));
        server.spawn("ladder", facing([0.0, 0.0, 3.0], 180.0));
        let sea = server.spawn("water", [100.0, 5.0, 0.0]);
        server.set(sea, "size = [60, 10, 60]");
        let hero = server.spawn("third_person", [0.0; 3]);
        net.join(1).run(1.0).client(1).hold(Key::W);
        let (mut random, mut corrected, mut modes) = (Random::seeded(7), 0, BTreeSet::new());

        for tick in 0..3600 {
            if tick == 2400 {
                net.server().pawn_mut(hero).teleport([100.0, 8.0, 0.0].into());
            } else if tick > 100 {
                fidget(net.client(1), &mut random, &ON_FOOT);
            }
            corrected += u32::from(net.tick().correction(1) > 0.01);
            modes.insert(
                net.server().graph()[hero].try_get_script_component::<CharacterMovement>().unwrap().mode().to_owned(),
            );
        }

        println!("{corrected} corrections on {link:?}");
        assert!(["air", "climb", "swim", "walk"].iter().all(|mode| modes.contains(*mode)), "{modes:?}");
        assert!(corrected as f32 <= most * 3600.0, "{corrected} on {link:?}");
    }
}

#[test]
fn a_rigid_body_runs_ahead_and_is_eased_to_where_the_server_has_it() {
    for name in ["car", "drone", "truck", "quadcopter"] {
        let (mut net, [pawn]) = playing([name], Link::FAIR);
        let (mut random, mut worst) = (Random::seeded(3), 0.0f32);
        let keys = [Key::W, Key::W, Key::A, Key::S, Key::D, Key::Space];

        net.watch(20.0, |net| {
            fidget(net.client(1), &mut random, &keys);
            worst = worst.max(net.correction(1));
        });
        keys.into_iter().for_each(|key| _ = net.client(1).release(key));
        net.run(1.0).run_until(120.0, |net| net.server().velocity(pawn).norm() < 0.002).unwrap();

        println!("{name}: at worst {worst} m");
        assert!(worst <= 0.1, "{name}: {worst}");
        assert!(net.server().position(pawn).norm() > 10.0);
        assert_agree(net.run(2.0), [1]);
    }
}

#[test]
fn a_blow_that_only_the_server_knows_of_is_never_seen_as_a_jump() {
    for name in ["third_person", "car", "drone"] {
        let (mut net, [pawn]) = playing([name], Link::FAIR);
        net.server().pawn_mut(pawn).launch(Vec3::new(4.0, 3.0, 0.0));
        let mut last = seen(&mut net, 1, pawn);

        net.watch(8.0, |net| {
            let now = seen(net, 1, pawn);
            assert!((now - std::mem::replace(&mut last, now)).norm() < 0.4, "{name}");
        });

        assert!(last.x > 1.0, "{name}");
        assert_near!(last, net.server().position(pawn), 0.01);
    }
}

#[test]
fn a_teleport_is_one_jump_and_turns_the_view() {
    for name in ["first_person", "car"] {
        let (mut net, [pawn]) = playing([name], Link::BAD);
        net.server().pawn_mut(pawn).teleport(facing([8.0, 0.0, 0.0], 90.0));

        net.watch(3.0, |net| assert!(!(0.1..7.9).contains(&seen(net, 1, pawn).x), "{name}"));

        assert_near!(seen(&mut net, 1, pawn).x, 8.0, 0.02);
        assert_near!(net.client(1).view().pose.angles().yaw, 90.0, 0.5);
        assert_near!(net.server().pawn(pawn).control_rotation().yaw, 90.0, 0.5);
    }
}

#[test]
fn a_rider_is_steady_on_a_lift_and_a_turntable() {
    for is_mesh in [false, true] {
        let deck = || Block::new([0.0, -0.5, 0.0], [12.0, 1.0, 12.0]).as_mesh(is_mesh);
        for block in [deck().moving([0.0, 2.0, 0.0]), deck().moving([3.0, -1.0, 0.0]), deck().spinning(45.0)] {
            let mut net = NetRig::new(Pawnkit::new(), Link::BAD);
            let deck = net.server().add(block);
            let riders = [3.0, -3.0].map(|x| net.server().spawn("third_person", [x, 0.0, 0.0]));
            net.join(2).run(1.5);
            let on_deck = |net: &mut NetRig, rider| {
                let deck = net.twin(1, deck);
                net.client(1).pose(deck).local_point(seen(net, 1, rider))
            };
            let places = riders.map(|rider| net.server().pose(deck).local_point(net.server().position(rider)));

            net.watch(8.0, |net| {
                (0..2).for_each(|place| assert_near!(on_deck(net, riders[place]), places[place], 0.02))
            });
        }
    }
}

#[test]
fn a_jump_pad_and_a_reset_are_predicted() {
    let (mut net, [hero]) = playing(["third_person"], Link::new(0.1, 0.0, 0.0));
    net.server().spawn("jump_pad", [0.0, 0.0, 4.0]);
    let (mut worst, mut highest) = (0.0f32, 0.0f32);
    let mut watch = |net: &mut NetRig| {
        worst = worst.max(net.correction(1));
        highest = highest.max(seen(net, 1, hero).y);
    };

    net.run(1.0).client(1).hold(Key::W);
    net.watch(4.0, &mut watch).client(1).release(Key::W).tap(Key::R);
    assert_near!(seen(net.tick(), 1, hero), ZERO, 0.02);
    net.watch(1.0, &mut watch);

    assert!(highest > 2.0 && worst < 0.01, "{highest} m high, {worst} m off");
}

#[test]
fn a_setting_that_the_server_changes_is_predicted_from_then_on() {
    let (mut net, [hero]) = playing(["third_person"], Link::GOOD);
    net.server().set(hero, "'movement.speed' = 3");
    net.run(1.0).client(1).hold(Key::W);

    net.watch(2.0, |net| assert!(net.correction(1) < 0.001));

    let own = net.twin(1, hero);
    assert_near!(net.client(1).script::<Character>(own).pawn.velocity().z, 3.0);
}

#[test]
fn it_is_so_at_every_tick_rate() {
    for rate in TICK_RATES {
        let mut net = NetRig::with(Pawnkit::new(), Link::GOOD, rate);
        net.server().add(Block::floor(100.0));
        let hero = net.server().spawn("third_person", [0.0; 3]);
        net.join(2).run(1.0).client(1).hold(Key::W).tap(Key::Space);

        net.watch(2.0, |net| assert!(net.correction(1) < 0.01, "at {rate}")).client(1).release(Key::W);

        assert_agree(net.run(1.5), [1, 2]);
        assert_in!(net.server().position(hero).z, 8.0..12.5);
    }
}
