//! Getting in and out.

use super::*;
use pawnkit::pawns::Character;

fn mode(rig: &Rig, hero: Handle<Node>) -> String {
    rig.script::<Character>(hero).movement.mode().to_owned()
}

#[track_caller]
fn assert_stands_free(rig: &mut Rig, hero: Handle<Node>) {
    let shape = rig.script::<Character>(hero).movement.ground.shape(rig.position(hero));
    assert_eq!((mode(rig, hero).as_str(), rig.pawn(hero).seat()), ("walk", Handle::NONE));
    assert!(tilt(rig, hero) < 0.1 && rig.solids().overlap(shape, 0.01, Filter::ignoring(hero)).is_none());
    assert_eq!(rig.solids().overlap(shape, 0.01, Filter::default()).map(|it| it.body), Some(hero), "it is not solid");
}

#[test]
fn every_vehicle_with_a_seat_is_got_into_and_out_of() {
    for (mut rig, name) in each(SEATED) {
        let [hero, vehicle] = driving(&mut rig, name);
        let parked = rig.run(1.0).position(vehicle);
        assert_eq!((mode(&rig, hero).as_str(), rig.pawn(hero).vehicle()), ("seated", vehicle));
        assert_eq!(rig.script::<Character>(hero).clip(rig.graph()), Some("sit"));
        assert!(rig.hud().contains("Get out"));

        assert_eq!(rig.tap(Key::F).run(1.0).possessed(), hero);

        assert_stands_free(&mut rig, hero);
        assert_in!(rig.position(hero).x, 0.8..2.2);
        assert_near!(rig.position(vehicle), parked, 0.01);
        let told = [EventKind::Seat, EventKind::Unseat].map(|kind| rig.events(kind).remove(0));
        assert!(told.iter().all(|event| event.node == "third_person" && event.other == name));
        assert_eq!(rig.tap(Key::F).run(0.2).notices(), [""; 0]);
    }
}

#[test]
fn the_car_is_out_of_reach_from_afar_and_through_a_wall() {
    for (mut rig, (away, has_wall)) in each([(6.0, false), (2.0, true)]) {
        let [hero, _] = beside(&mut rig, "car", away);
        if has_wall {
            rig.add(wall([1.2, 0.0, 0.0], 90.0, 0.1));
        }
        assert_eq!(rig.tick().tap(Key::F).run(0.2).possessed(), hero);
    }
}

#[test]
fn with_a_wall_on_its_side_it_gets_out_on_the_other() {
    for (mut rig, (is_mesh, x)) in each([(false, 1.0), (true, 1.0), (false, 1.5), (true, 1.5)]) {
        let [hero, _] = driving(&mut rig, "car");
        rig.add(wall([x, 0.0, 0.0], 90.0, 0.02).as_mesh(is_mesh));

        rig.tick().tap(Key::F).run(0.5);

        assert_stands_free(&mut rig, hero);
        assert_in!(rig.position(hero).x, -2.0..-1.2);
    }
}

fn wall_in(rig: &mut Rig, is_mesh: bool) {
    for (point, yaw) in
        [([1.1, 0.0, 0.0], 90.0), ([-1.1, 0.0, 0.0], -90.0), ([0.0, 0.0, 2.3], 0.0), ([0.0, 0.0, -2.3], 180.0)]
    {
        rig.add(wall(point, yaw, 0.05).as_mesh(is_mesh));
    }
}

#[test]
fn walled_in_it_climbs_onto_the_roof_and_under_a_lid_it_stays_in_and_says_so() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let [hero, car] = driving(&mut rig, "car");
        wall_in(&mut rig, is_mesh);
        let lid = rig.add(Block::new([0.0, 1.7, 0.0], [9.0, 0.05, 9.0]).as_mesh(is_mesh));

        assert_eq!(rig.tick().tap(Key::F).run(0.2).possessed(), car);
        assert!(rig.hud().contains("no room to get out"));

        assert_eq!(rig.remove(lid).tick().tap(Key::F).run(0.1).possessed(), hero);
        assert_near!(rig.position(hero).y, 1.39, 0.05);
    }
}

#[test]
fn the_check_names_a_seat_with_no_way_out() {
    let [mut open, mut roofed] = [(); 2].map(|()| {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(100.0));
        rig.spawn("car", [0.0; 3]);
        wall_in(&mut rig, false);
        rig
    });
    roofed.add(Block::new([0.0, 1.7, 0.0], [9.0, 0.05, 9.0]));

    assert_eq!(open.faults(), [""; 0]);
    assert_fault(&mut roofed, "Seat \"DriverSeat\": there is no way out");
}

#[test]
fn out_of_an_overturned_car_it_stands_upright() {
    for (mut rig, roll) in each([180.0, 90.0, -90.0]) {
        let [hero, car] = driving(&mut rig, "car");
        rig.pawn_mut(car).teleport(turned_over([0.0, if roll == 180.0 { 1.4 } else { 0.95 }, 0.0], roll));

        rig.run(1.0).tap(Key::F).run(0.5);

        assert_stands_free(&mut rig, hero);
        assert_near!(rig.position(hero).y, 0.0, 0.02);
    }
}

#[test]
fn at_the_edge_of_a_drop_it_gets_out_where_there_is_ground() {
    let mut rig = rig_at(60.0);
    rig.add(Block::new([-4.0, -0.5, 0.0], [10.0, 1.0, 20.0]));
    let hero = rig.spawn("third_person", facing([-2.0, 0.0, 0.0], 90.0));
    rig.spawn("car", [0.0; 3]);

    rig.run(0.3).tap(Key::F).run(0.3).tap(Key::F).run(1.0);

    assert_stands_free(&mut rig, hero);
    assert_eq!(rig.events(EventKind::Unseat).len(), 1);
}

#[test]
fn it_gets_in_as_it_walks_along_the_side_but_not_with_its_back_to_it() {
    for (yaw, gets_in) in [(0.0, true), (10.0, true), (170.0, true), (-170.0, true), (45.0, false), (90.0, false)] {
        let mut rig = floors().nth(1).unwrap();
        rig.spawn("third_person", facing([1.8, 0.0, 0.0], yaw));
        let car = rig.spawn("car", [0.0; 3]);

        assert_eq!(rig.run(0.3).tap(Key::F).run(0.1).possessed() == car, gets_in, "facing {yaw}");
    }
}

#[test]
fn at_20_m_s_it_leaves_at_the_cars_velocity_and_is_not_run_over() {
    for mut rig in rigs() {
        let [hero, car] = driving(&mut rig, "car");
        rig.hold(Key::W).run_until(10.0, |rig| rig.velocity(car).z >= 20.0).unwrap();

        rig.tap(Key::F).release(Key::W).tick();

        assert_eq!(rig.possessed(), hero);
        assert_near!(rig.velocity(hero), rig.velocity(car), 0.02 * 20.0);
        assert_near!(rig.velocity(car).z, 20.0);
        rig.run(5.0);
        assert_eq!([EventKind::Impact, EventKind::Crush].map(|kind| rig.events(kind).len()), [0, 0]);
        assert_near!(rig.position(car).x, 0.0, 0.05);
        assert_stands_free(&mut rig, hero);
    }
}

#[test]
fn when_the_vehicle_is_removed_both_stand_where_it_was() {
    for mut rig in rigs() {
        rig.spawn("floater", [0.0, 9.0, 50.0]);
        rig.add(Block::floor(400.0));
        let [hero, friend] = [2.0, 9.0].map(|x| rig.spawn("third_person", facing([x, 0.0, 0.0], -90.0)));
        let car = rig.spawn("car", [0.0; 3]);
        rig.possess(hero).run(0.2).tap(Key::F).tick();
        put_in(&mut rig, "PassengerSeat", friend);
        rig.hold(Key::W).run(2.0).release(Key::W).hold(Key::Space);
        rig.run_until(20.0, |rig| rig.velocity(car).norm() < 0.01).unwrap();
        let place = rig.release(Key::Space).position(car);

        assert_eq!(rig.remove(car).run(1.0).possessed(), hero);

        for rider in [hero, friend] {
            assert_stands_free(&mut rig, rider);
            assert_near!(rig.position(rider), place, 0.7);
        }
    }
}

#[test]
fn a_reset_or_a_fall_keeps_both_aboard() {
    for (mut rig, falls) in each([false, true]) {
        let [hero, car] = driving(&mut rig, "car");
        let friend = rig.spawn("first_person", [9.0, 0.0, 0.0]);
        put_in(&mut rig, "PassengerSeat", friend);
        rig.hold(Key::W).run(2.0).release(Key::W);

        if falls {
            rig.pawn_mut(car).teleport([0.0, -95.0, 0.0].into());
        } else {
            rig.tap(Key::R);
        }

        assert_near!(rig.run(2.0).position(car), ZERO, 0.05);
        assert_eq!(rig.possessed(), car);
        for (rider, x) in [(hero, 0.33), (friend, -0.33)] {
            assert_eq!(rig.pawn(rider).carrier(), car);
            assert_near!(rig.position(rider), Vec3::new(x, 0.02, -0.3), 0.05);
        }
    }
}
