//! Being in a seat: with other players, as an AI, and through snapshots, saves and levels.

use super::*;
use crate::{
    own_project::OwnProject,
    whole_game::{health, hurt, make_level, mortal, play, spawn_under},
};
use pawnkit::ai::Autopilot;

#[test]
fn a_rider_is_carried_exactly_and_does_not_change_how_the_car_drives() {
    for rate in TICK_RATES {
        let [with, without] = [true, false].map(|has_rider| {
            let mut rig = rig_at(rate);
            let [hero, car] = beside(&mut rig, "car", if has_rider { 2.0 } else { -200.0 });
            if has_rider {
                rig.tap(Key::F);
            } else {
                rig.possess(car).tick();
            }
            rig.run(0.2).hold(Key::W).hold(Key::A).watch(4.0, |rig| {
                if has_rider {
                    assert_near!(rig.pose(car).local_point(rig.position(hero)), Vec3::new(0.33, 0.02, -0.3), 1e-3);
                    assert_near!(rig.velocity(hero), rig.velocity(car), 1e-3);
                }
            });
            rig.position(car)
        });
        assert_near!(with, without, 0.02);
    }
}

#[test]
fn a_second_player_rides_along_and_stays_when_the_driver_gets_out() {
    let mut rig = Rig::with(Pawnkit::new().with_players(2), 60.0);
    rig.add(Block::floor(400.0));
    let [first, second] = [2.0, -2.0].map(|x| rig.spawn("third_person", facing([x, 0.0, 0.0], -45.0 * x)));
    let car = rig.spawn("car", [0.0; 3]);
    let press_use = |rig: &mut Rig| {
        rig.input_of(2, RawInput::Press(Key::PadDown)).input_of(2, RawInput::Release(Key::PadDown)).run(0.2);
    };

    press_use(rig.run(0.3).tap(Key::F).run(0.1));
    assert_eq!([1, 2].map(|player| rig.possessed_by(player)), [car, second]);
    rig.hold(Key::W).run(2.0).release(Key::W).hold(Key::Space).run(3.0).release(Key::Space).tap(Key::F).run(0.2);
    assert_eq!((rig.possessed(), rig.pawn(second).carrier()), (first, car));
    assert!(rig.position(second).z > 5.0);
    let view = rig.script::<pawnkit::control::PlayerController>(rig.controller_of(2)).view();
    assert!((view.pose.position - rig.position(second)).norm() > 3.0, "the car pushes the camera in");

    press_use(&mut rig);
    assert_in!(rig.position(second).x, -2.0..-1.2);
}

#[test]
fn switching_pawn_passes_over_a_driver_who_is_got_back_through_the_car() {
    let mut rig = rig_at(60.0);
    let [hero, car] = driving(&mut rig, "car");
    let floater = rig.spawn("floater", [0.0, 9.0, 0.0]);

    assert_eq!([(); 2].map(|()| rig.tick().tap(Key::Tab).tick().possessed()), [floater, car]);
    assert_eq!(rig.tap(Key::F).tick().possessed(), hero);
}

#[test]
fn a_rider_who_dies_or_is_teleported_is_out_and_the_player_with_them() {
    for dies in [true, false] {
        let mut rig = rig_at(60.0);
        let [hero, _] = driving(&mut rig, "car");
        spawn_under(&mut rig, "health", hero);
        rig.tick();

        if dies {
            hurt(&mut rig, hero, 1000.0);
        } else {
            rig.pawn_mut(hero).teleport([30.0, 0.0, 0.0].into());
        }

        assert_eq!((rig.run(0.2).possessed(), rig.pawn(hero).seat()), (hero, Handle::NONE));
        assert_near!(rig.position(hero).x, if dies { 1.6 } else { 30.0 }, 0.2);
    }
}

#[test]
fn a_character_with_an_autopilot_drives_what_it_sits_in_and_walks_on() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(400.0));
    rig.spawn("fixed_camera", [0.0, 30.0, 0.0]);
    let driver = rig.spawn("third_person", [5.0, 0.0, 0.0]);
    let car = rig.spawn("car", [0.0; 3]);
    let pilot = spawn_under(&mut rig, "autopilot", driver);
    let seat = rig.find("DriverSeat");
    *rig.script_mut::<Seat>(seat).first_rider = driver;
    rig.set(pilot, "scripted = true").run(0.2);

    for (goal, mover) in [(Vec3::new(20.0, 0.0, 40.0), car), (Vec3::new(40.0, 0.0, 40.0), driver)] {
        rig.script_mut::<Autopilot>(pilot).go_to(goal);
        assert_near!(rig.run(20.0).position(mover), goal, 2.5);
        rig.pawn_mut(driver).get_out();
        rig.run(0.2);
    }

    assert_near!(rig.position(car).x, 20.0, 2.5);
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn a_seat_refuses_a_second_rider_and_its_own_vehicle() {
    let mut rig = rig_at(60.0);
    let [hero, car] = driving(&mut rig, "car");
    let other = rig.spawn("first_person", [9.0, 0.0, 0.0]);
    for (seat, rider) in [("DriverSeat", other), ("PassengerSeat", car), ("PassengerSeat", hero)] {
        let seat = rig.find(seat);
        rig.script_mut::<Seat>(seat).take_in(rider);
        assert_ne!(rig.tick().pawn(rider).seat(), seat);
    }
    assert!(rig.notices().len() == 3 && rig.notices().iter().all(|notice| notice.contains("cannot get in")));
}

#[test]
fn every_vehicle_goes_on_the_same_from_a_snapshot_and_from_a_saved_game() {
    let project = OwnProject::with_stock_files();
    for name in ["car", "cruiser", "truck", "plane", "boat", "turret", "quadcopter"] {
        println!("for {name}");
        make_level(&project, "one.rgs", |rig| {
            let hero = rig.spawn("third_person", [20.0, 0.0, 0.0]);
            let vehicle = rig.spawn(name, [0.0, if name == "quadcopter" { 3.0 } else { 0.0 }, 0.0]);
            if name == "boat" {
                let sea = rig.spawn("water", [0.0, 0.5, 0.0]);
                rig.set(sea, "size = [300, 1, 300]");
            }
            let seat = rig.graph().traverse_iter(vehicle).filter(|(_, node)| node.name() != "PassengerSeat");
            let seat = seat.filter(|(_, node)| node.has_script::<Seat>()).map(|(seat, _)| seat).last();
            seat.into_iter().for_each(|seat| *rig.script_mut::<Seat>(seat).first_rider = hero);
        });
        let mut rig = play(&project, "one.rgs", 60.0);
        let (hero, vehicle) = (rig.run(0.2).find("third_person"), rig.find(name));
        rig.possess(vehicle).tick().hold(Key::W).hold(Key::ShiftLeft).mouse(300.0, 0.0).run(1.5);
        let snapshot = rig.snapshot();
        rig.save(project.path("game.save")).unwrap();
        let go_on = |rig: &mut Rig| {
            rig.release(Key::W).release(Key::ShiftLeft).run(1.0).tap(Key::F).run(1.0);
            [hero, vehicle].map(|pawn| rig.position(pawn))
        };
        let first = go_on(&mut rig);

        // The engine's physics cannot be rewound, so a dynamic body does not go on bit for bit.
        let restored = go_on(rig.restore(&snapshot).unwrap());
        (0..2).for_each(|index| assert_near!(restored[index], first[index], 0.001));

        let loaded = go_on(rig.load(project.path("game.save")).unwrap());
        (0..2).for_each(|index| assert_near!(loaded[index], first[index], 0.02));
        assert_eq!(
            rig.solids().overlap(Capsule::ball(loaded[0] + UP, 0.1), 0.0, Filter::default()).unwrap().body,
            hero
        );
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn a_driver_comes_along_to_the_next_level() {
    let project = OwnProject::with_stock_files();
    make_level(&project, "one.rgs", |rig| {
        mortal(rig, "third_person", facing([2.0, 0.0, 0.0], -90.0));
        rig.spawn("car", [0.0; 3]);
    });
    make_level(&project, "two.rgs", |_| {});
    let mut rig = play(&project, "one.rgs", 60.0);
    let hero = rig.run(0.2).possessed();
    hurt(rig.tap(Key::F).tick(), hero, 30.0);

    let car = rig.tick().open_level("two.rgs").unwrap().run(0.5).possessed();
    let hero = rig.tap(Key::F).run(0.5).possessed();

    assert_eq!([car, hero].map(|pawn| rig.graph()[pawn].name()), ["car", "third_person"]);
    assert_eq!((health(&rig, hero), rig.notices()), (70.0, &[][..]));
}

#[test]
fn a_player_who_is_given_a_seated_driver_drives_and_gets_out_as_that() {
    for (vehicle, seat, driven) in [("car", "DriverSeat", "car"), ("truck", "GunnerSeat", "truck_turret")] {
        let mut rig = rig_at(60.0);
        beside(&mut rig, vehicle, 30.0);
        let rider = rig.spawn("third_person", [-9.0, 0.0, 0.0]);
        rig.set(rider, "'pawn.selectable' = false");
        put_in(&mut rig, seat, rider);

        let driven = rig.find(driven);
        assert_eq!(rig.possess(rider).run(0.1).possessed(), driven);

        assert_eq!(rig.tap(Key::F).run(0.1).possessed(), rider);
    }
}

#[test]
fn a_side_scroller_is_carried_off_its_plane_and_gets_out_on_it() {
    for mut rig in floors() {
        let hero = rig.spawn("side_scroller", facing([0.0; 3], 90.0));
        let car = rig.spawn("car", [2.0, 0.0, 0.0]);
        rig.run(0.3).tap(Key::F).run(0.2).hold(Key::W).watch(2.0, |rig| {
            assert_near!(rig.pose(car).local_point(rig.position(hero)), Vec3::new(0.33, 0.02, -0.3), 1e-3);
        });
        rig.release(Key::W).hold(Key::Space).run_until(10.0, |rig| rig.velocity(car).norm() < 0.01).unwrap();
        assert!(rig.position(hero).z > 5.0);

        assert_eq!(rig.release(Key::Space).tap(Key::F).run(0.5).possessed(), hero);
        assert_near!(rig.position(hero).yz(), Vec2::zeros(), 0.02);
    }
}

#[test]
fn a_second_player_does_not_take_the_car_that_the_first_begins_in() {
    let mut rig = Rig::with(Pawnkit::new().with_players(2), 60.0);
    rig.add(Block::floor(400.0));
    let pawns = [("third_person", 3.0), ("car", 0.0), ("third_person", 20.0)];
    let [hero, car, spare] = pawns.map(|(name, x)| rig.spawn(name, [x, 0.0, 0.0]));
    rig.set(hero, "'pawn.auto_possess' = true").set(car, "'pawn.order' = -5");
    let seat = rig.find("DriverSeat");
    *rig.script_mut::<Seat>(seat).first_rider = hero;

    rig.run(0.2);

    assert_eq!(([1, 2].map(|player| rig.possessed_by(player)), rig.notices()), ([car, spare], &[][..]));
}
