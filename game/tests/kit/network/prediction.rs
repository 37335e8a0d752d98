use super::*;
use pawnkit::{motion::CharacterMovement, pawns::Character};
use std::collections::BTreeMap;

#[test]
fn every_pawn_moves_in_the_same_tick_as_it_would_alone() {
    let others = ["shoulder", "top_down", "side_scroller", "truck", "quadcopter", "boat", "plane"];
    for (name, link) in MOVING_PAWNS.into_iter().chain(others).flat_map(|name| LINKS.map(|link| (name, link))) {
        let key = match name {
            "side_scroller" => Key::D,
            "plane" => Key::ShiftLeft,
            _ => Key::W,
        };
        let place = |rig: &mut Rig| {
            if name == "boat" {
                let sea = rig.spawn("water", [0.0, 2.5, 0.0]);
                rig.set(sea, "size = [400, 5, 400]");
                return rig.spawn(name, [0.0, 4.8, 0.0]);
            }
            rig.spawn(name, [0.0, if ["orbit", "travel", "drone", "floater"].contains(&name) { 3.0 } else { 0.0 }, 0.0])
        };
        let mut alone = rig_at(60.0);
        alone.add(Block::floor(4000.0));
        let own = place(&mut alone);
        let mut net = net_with_floor(link);
        let pawn = place(net.server());
        net.join(1).run(4.0).client(1).hold(key);
        alone.run(6.0).hold(key);
        let starts = [alone.position(own), seen(&mut net, 1, pawn)];

        for tick in 0..30 {
            let gone = [alone.tick().position(own) - starts[0], seen(net.tick(), 1, pawn) - starts[1]];
            assert!((gone[0] - gone[1]).norm() <= 0.002 + 0.02 * gone[0].norm(), "{name}, tick {tick}: {gone:?}");
        }
        assert!((seen(&mut net, 1, pawn) - starts[1]).norm() > 0.01, "{name}");
    }
}

#[test]
fn a_turret_turns_in_the_same_tick_as_it_would_alone() {
    let turns = |rig: &Rig, turret| rig.graph().traverse_handle_iter(turret).map(|node| rig.pose(node)).collect();
    for link in LINKS {
        let mut alone = rig_at(60.0);
        alone.add(Block::floor(4000.0));
        let own = alone.spawn("turret", [0.0; 3]);
        let (mut net, [turret]) = playing(["turret"], link);
        let twin = net.twin(1, turret);
        let before: Vec<Pose> = turns(alone.run(1.0).mouse(600.0, -100.0), own);
        net.client(1).mouse(600.0, -100.0);

        for tick in 0..90 {
            let poses: [Vec<Pose>; 2] = [turns(alone.tick(), own), turns(net.tick().client(1), twin)];
            for (place, (here, there)) in poses[0].iter().zip(&poses[1]).enumerate() {
                assert!((here.point(FORWARD) - there.point(FORWARD)).norm() < 0.02, "node {place}, tick {tick}");
            }
        }
        assert!(turns(&alone, own) != before);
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
        let (mut random, mut corrected, mut modes) = (Random::seeded(7), 0, BTreeMap::new());

        for tick in 0..3600 {
            // Random keys seldom find the ladder, so it is put before it again and again.
            if tick == 2400 {
                net.server().pawn_mut(hero).teleport([100.0, 8.0, 0.0].into());
            } else if tick < 1800 && tick % 300 == 0 {
                net.server().pawn_mut(hero).teleport([0.0, 0.0, 2.4].into());
                ON_FOOT.into_iter().for_each(|key| _ = net.client(1).release(key));
                net.client(1).hold(Key::W);
            } else {
                fidget(net.client(1), &mut random, &ON_FOOT);
            }
            corrected += u32::from(net.tick().correction(1) > 0.01);
            let movement = net.server().graph()[hero].try_get_script_component::<CharacterMovement>().unwrap();
            *modes.entry(movement.mode().to_owned()).or_insert(0) += 1;
        }

        println!("{corrected} corrections on {link:?}");
        assert!(["air", "climb", "swim", "walk"].iter().all(|mode| modes.get(*mode) > Some(&180)), "{modes:?}");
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
        // The case allows 10 cm, but easing stops at 9 cm however wrong it is. At 5 cm it is half a metre off.
        assert!(worst <= 0.05, "{name}: {worst}");
        assert!(net.server().position(pawn).norm() > 10.0);
        assert_agree(net.run(2.0), [1]);
    }
}

#[test]
fn a_blow_that_only_the_server_knows_of_is_never_seen_as_a_jump() {
    let blows = [(Link::FAIR, 5.0), (Link::BAD, 10.0), (Link::BAD, 25.0)];
    for (name, (link, speed)) in
        ["third_person", "car", "drone"].into_iter().flat_map(|it| blows.map(|blow| (it, blow)))
    {
        let (mut net, [pawn]) = playing([name], link);
        net.server().pawn_mut(pawn).launch(Vec3::new(0.8, 0.6, 0.0) * speed);

        assert_catches_up(&mut net, pawn, speed, 12.0);

        assert!(net.server().position(pawn).x > 1.0, "{name}");
    }
}

#[test]
fn a_sprung_vehicle_stops_bobbing_when_the_servers_has() {
    let cases = [(Link::BAD, UP * 2.0), (Link::BAD, Vec3::new(6.0, 8.0, 0.0)), (Link::new(0.2, 0.025, 0.1), UP * 2.0)];
    for (name, (link, blow)) in
        ["car", "truck", "plane", "boat"].into_iter().flat_map(|it| cases.map(|case| (it, case)))
    {
        let mut net = NetRig::new(Pawnkit::new(), link);
        if name == "boat" {
            let sea = net.server().spawn("water", [0.0, -5.0, 0.0]);
            net.server().set(sea, "size = [400, 10, 400]");
        } else {
            net.server().add(Block::floor(400.0).as_mesh(name == "truck"));
        }
        let pawn = net.server().spawn(name, [0.0; 3]);
        net.join(1).run(2.0).server().pawn_mut(pawn).launch(blow);
        let mut still_for = 0;

        net.run_until(20.0, |net| {
            still_for = if net.server().velocity(pawn).norm() < 0.01 { still_for + 1 } else { 0 };
            still_for == 120
        })
        .unwrap();

        net.watch(3.0, |net| assert_agree(net, [1]));
    }
}

#[test]
fn a_parked_vehicle_that_is_a_little_off_is_put_right_along_any_axis() {
    for (shift, yaw) in [(Vec3::new(0.0115, 0.0, 0.0115), 0.0), (ZERO, 0.55), (ZERO, -3.0)] {
        let (mut net, [truck]) = playing(["truck"], Link::FAIR);
        let twin = net.twin(1, truck);

        pawnkit::nodes::set_pose(net.server().graph_mut(), truck, facing(shift.into(), yaw));

        assert_near!(net.run(2.0).server().angles(truck).yaw, yaw, 0.01);
        assert_near!(net.client(1).angles(twin).yaw, yaw, 0.2);
        assert_agree(&mut net, [1]);
    }
}

#[test]
fn a_car_that_is_driven_at_random_among_crates_and_walls_ends_where_the_server_has_it() {
    for (link, seed) in [Link::FAIR, Link::BAD].into_iter().flat_map(|link| [1, 2, 3].map(|seed| (link, seed))) {
        let (mut net, [car]) = playing(["car"], link.seeded(seed));
        let mut random = Random::seeded(seed);
        for yaw in [0.0, 90.0, 180.0, 270.0] {
            net.server().add(wall((Angles::from_yaw(yaw).rotation() * FORWARD * 25.0).into(), yaw, 1.0));
        }
        for _ in 0..25 {
            let place = [20.0 * random.signed(), 0.4, 13.0 + 9.0 * random.signed()];
            net.server().add(Block::new(place, [0.8; 3]).weighing(40.0));
        }
        let (keys, mut worst) = ([Key::W, Key::W, Key::A, Key::S, Key::D], 0.0f32);

        net.client(1).hold(Key::W);
        net.watch(20.0, |net| {
            fidget(net.client(1), &mut random, &keys);
            worst = worst.max(net.correction(1));
        });
        keys.into_iter().for_each(|key| _ = net.client(1).release(key));
        net.client(1).hold(Key::Space);
        net.run(1.0).run_until(60.0, |net| net.server().velocity(car).norm() < 0.002).unwrap();

        println!("at worst {worst} m");
        assert!(worst <= 0.1);
        assert_agree(net.run(2.0), [1]);
    }
}

/// It is drawn going at no more than `speed`, and the 12 m/s at which it is put right.
#[track_caller]
fn assert_catches_up(net: &mut NetRig, pawn: Handle<Node>, speed: f32, seconds: f32) {
    let (mut last, name) = (seen(net, 1, pawn), net.server().graph()[pawn].name_owned());
    net.watch(seconds, |net| {
        let now = seen(net, 1, pawn);
        let drawn = (now - std::mem::replace(&mut last, now)).norm() * 60.0;
        assert!(drawn < 1.02 * (speed + 12.0), "{name} at {drawn} m/s, for {speed}");
    });
    assert_near!(last, net.server().position(pawn), 0.01);
}

#[test]
fn a_runner_that_the_server_has_stopped_is_eased_back_but_one_that_a_script_has_moved_far_jumps() {
    let (mut net, [hero]) = playing(["third_person"], Link::new(0.3, 0.0, 0.0));
    net.client(1).hold(Key::W).hold(Key::ShiftLeft);
    let ahead = net.run(3.0).server().position(hero) + FORWARD * 0.5;
    let speed = net.server().velocity(hero).norm();
    net.server().add(wall(ahead.into(), 0.0, 0.2));
    assert_catches_up(&mut net, hero, speed, 4.0);

    net.client(1).release(Key::W);
    let there = net.run(2.0).server().position(hero) + LEFT * 10.0;
    pawnkit::nodes::set_pose(net.server().graph_mut(), hero, there.into());
    net.watch(2.0, |net| assert!(!(0.1..9.9).contains(&seen(net, 1, hero).x)));
    assert_near!(seen(&mut net, 1, hero), there, 0.01);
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
fn a_jump_on_a_ferry_is_seen_over_the_place_that_it_left() {
    for (link, is_mesh) in [(Link::FAIR, false), (Link::BAD, true)] {
        let mut net = NetRig::new(Pawnkit::new(), link);
        let deck = Block::new([0.0, -0.5, 0.0], [12.0, 1.0, 12.0]).as_mesh(is_mesh).moving([0.0, 0.0, 10.0]);
        let deck = net.server().add(deck);
        let [jumper, _] = [3.0, -3.0].map(|x| net.server().spawn("third_person", [x, 0.0, 0.0]));
        net.join(2).run(1.5).client(1).hold(Key::Space);
        let place = net.server().pose(deck).local_point(net.server().position(jumper));
        let mut highest = [place.y; 2];

        net.watch(2.5, |net| {
            for number in [1, 2] {
                let (twin, there) = (net.twin(number, deck), seen(net, number, jumper));
                let now = net.client(number).pose(twin).local_point(there);
                assert_near!(now.xz(), place.xz(), 0.05);
                highest[number - 1] = highest[number - 1].max(now.y);
            }
        });

        assert!(highest.iter().all(|height| height - place.y > 0.8), "{highest:?}");
    }
}

#[test]
fn a_vehicle_is_steady_on_a_ferry_a_lift_and_a_turntable() {
    for name in ["car", "truck"] {
        let deck = || Block::new([0.0, -0.5, 0.0], [14.0, 1.0, 14.0]).as_mesh(name == "truck");
        let decks = [([0.0, 0.0, 10.0], 0.0), ([0.0, 2.0, 0.0], 0.0), ([3.0, -1.0, 0.0], 0.0), ([0.0; 3], 15.0)];
        for (velocity, spin) in decks {
            let mut net = NetRig::new(Pawnkit::new(), Link::BAD);
            let deck = net.server().add(deck().moving(velocity).spinning(spin));
            let vehicle = net.server().spawn(name, [0.0, 0.0, 2.5]);
            body(net.server(), vehicle).set_lin_vel(velocity.into());
            net.server().spawn("fixed_camera", [0.0, 9.0, 0.0]);
            net.join(2).run(4.0);
            assert_eq!(net.possessed_by(1), vehicle);

            net.watch(8.0, |net| {
                let place = net.server().pose(deck).local_point(net.server().position(vehicle));
                for number in [1, 2] {
                    let (twin, there) = (net.twin(number, deck), seen(net, number, vehicle));
                    assert_near!(net.client(number).pose(twin).local_point(there), place, 0.02);
                }
            });
        }
    }
}

#[test]
fn one_who_joins_has_their_vehicle_where_it_has_got_to_and_not_where_it_was_placed() {
    let project = crate::own_project::OwnProject::with_stock_files();
    let mut designer = Rig::with(project.kit(), 60.0);
    designer.add(Block::floor(400.0));
    designer.add(wall([0.0, 0.0, 5.0], 0.0, 1.0));
    designer.spawn("car", [0.0; 3]);
    project.save(&mut designer, "data/yard.rgs");
    let mut net = NetRig::new(project.kit().with_level("data/yard.rgs"), Link::BAD);
    let car = net.run(0.5).server().find("car");
    net.server().pawn_mut(car).teleport([0.0, 0.0, 12.0].into());

    net.run(1.0).join(1);

    assert_eq!(net.possessed_by(1), car);
    assert_agree(&mut net, [1]);
}

#[test]
fn a_vehicle_with_a_wall_between_it_and_the_servers_jumps_there_in_the_end() {
    for link in LINKS {
        let (mut net, [car]) = playing(["car"], link);
        net.server().add(wall([0.0, 0.0, 2.5], 0.0, 3.0));

        pawnkit::nodes::set_pose(net.run(1.0).server().graph_mut(), car, [0.0, 0.0, 10.0].into());

        assert_agree(net.run(8.0), [1]);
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
