//! Senses, and the guard.

use super::*;
use crate::whole_game::{health, hurt, mortal, spawn_under};
use pawnkit::ai::{Duty, Guard, Senses};

/// A guard at the origin who faces along Z, and the player.
fn post(site: &mut Site, player_at: impl Into<Pose>) -> [Handle<Node>; 2] {
    let guard = site.rig.spawn("guard", [0.0; 3]);
    let player = mortal(&mut site.rig, "first_person", player_at);
    assert_eq!(site.rig.start().possess(player).faults(), [""; 0]);
    [guard, player]
}

fn duty(site: &Site, guard: Handle<Node>) -> Duty {
    site.rig.script::<Guard>(guard).duty()
}

#[test]
fn a_guard_does_not_see_a_player_behind_it_or_behind_a_wall() {
    for is_walled in [false, true] {
        for mut site in sites() {
            is_walled.then(|| site.wall([-3.0, 5.0], [3.0, 5.0]));
            let [guard, _] = post(&mut site, FORWARD * if is_walled { 10.0 } else { -3.0 });

            assert_near!(site.rig.run(4.0).position(guard), ZERO, 0.01);
            assert_eq!((site.count(EventKind::See), site.count(EventKind::Fire)), (0, 0));
        }
    }
}

#[test]
fn a_guard_chases_and_shoots_a_player_in_the_open() {
    for mut site in sites() {
        let [guard, player] = post(&mut site, [6.0, 0.0, 20.0]);
        site.rig.set(site.rig.find("first_person/health"), "max = 1000");

        assert_eq!(site.rig.run(0.55).events(EventKind::Fire).len(), 0);
        assert_near!((site.rig.run(6.0).position(guard) - site.rig.position(player)).norm(), 8.0, 0.6);

        assert_eq!((duty(&site, guard), site.count(EventKind::See)), (Duty::Chase(player), 1));
        assert!(site.count(EventKind::Fire) >= 15 && health(&site.rig, player) < 900.0);
    }
}

#[test]
fn it_searches_where_it_last_saw_the_player_and_goes_back() {
    for mut site in sites() {
        let [guard, player] = post(&mut site, FORWARD * 20.0);
        site.rig.run(0.5).pawn_mut(player).teleport((FORWARD * -100.0).into());
        site.rig.run(0.3);
        assert!(matches!(duty(&site, guard), Duty::Search(point) if (point - FORWARD * 20.0).norm() < 0.5));

        assert_near!(site.rig.run(7.0).position(guard), FORWARD * 20.0, 0.6);
        assert_near!(site.rig.run(20.0).position(guard), ZERO, 0.6);
        assert_near!(site.rig.angles(guard).yaw, 0.0, 2.0);
        assert_eq!((duty(&site, guard), site.count(EventKind::Lose)), (Duty::Patrol, 1));
    }
}

#[test]
fn it_comes_round_a_wall_to_a_shot_that_it_hears() {
    for (distance, is_heard) in [(15.0, true), (30.0, false)] {
        let mut site = site(true);
        site.wall([-3.0, 5.0], [3.0, 5.0]);
        post(&mut site, FORWARD * distance);

        site.rig.run(0.5).tap(Key::MouseLeft).run(4.0);

        assert_eq!(site.count(EventKind::See), usize::from(is_heard));
    }
}

#[test]
fn it_patrols_and_leaves_other_guards_and_unpossessed_pawns_alone() {
    let mut site = site(false);
    site.wall([-3.0, 5.0], [3.0, 5.0]);
    let stops = [FORWARD * 10.0, ZERO].map(|stop| add_pivot(&mut site.rig, "stop", stop));
    let guard = site.rig.spawn("guard", [0.0; 3]);
    *site.rig.script_mut::<Autopilot>(guard).waypoints = stops.to_vec();
    site.rig.spawn("guard", facing([8.0, 0.0, 12.0], -120.0));
    site.rig.spawn("third_person", [0.0, 0.0, 15.0]);

    site.rig.run(29.0);

    // A leg is 12 m less twice its reach, at 2 m/s. The other is at its post at once.
    assert_eq!((site.count(EventKind::Arrive), site.count(EventKind::Fire)), (5 + 1, 0));
    assert!(site.count(EventKind::See) >= 3);
}

#[test]
fn a_dead_guard_sees_and_shoots_nothing() {
    let mut site = site(false);
    let [guard, _] = post(&mut site, FORWARD * 10.0);
    hurt(site.rig.run(0.3), guard, 1000.0);

    site.rig.run(2.0);

    assert_eq!(site.count(EventKind::Fire), 0);
}

#[test]
fn senses_end_at_their_range_and_their_angle() {
    let cases = [(0.0, 24.5, true), (0.0, 25.5, false), (57.0, 10.0, true), (-57.0, 10.0, true), (63.0, 10.0, false)];
    for (yaw, distance, is_seen) in cases {
        let mut site = site(false);
        let looker = site.rig.spawn("first_person", facing([0.0; 3], 140.0));
        spawn_under(&mut site.rig, "senses", looker);
        let other = site.rig.spawn("third_person", Angles::from_yaw(140.0 + yaw).rotation() * FORWARD * distance);

        let seen = Senses::of(site.rig.run(0.3).graph(), looker).unwrap().seen().to_vec();

        assert_eq!(seen, Vec::from_iter(is_seen.then_some(other)), "at {yaw}° and {distance} m");
    }
}

#[test]
fn senses_tell_once_of_each_coming_and_going_behind_a_moving_wall() {
    for mut site in sites() {
        site.rig.spawn("senses", [0.0, 1.5, 0.0]);
        let car = site.rig.spawn("car", FORWARD * 15.0);
        site.add(Block::new([-6.0, 2.0, 5.0], [4.0, 4.0, 0.2]).moving([2.0, 0.0, 0.0]));

        site.rig.run(6.0).remove(car).run(0.5);

        let times = |kind| site.rig.events(kind).iter().map(|event| event.time.round()).collect::<Vec<_>>();
        assert_eq!((times(EventKind::See), times(EventKind::Lose)), (vec![0.0, 4.0], vec![2.0, 6.0]));
    }
}

fn seat(site: &mut Site, name: &str, rider: Handle<Node>) {
    let seat = site.rig.find(name);
    site.rig.script_mut::<pawnkit::parts::Seat>(seat).take_in(rider);
    assert_eq!(site.rig.run(0.1).pawn(rider).seat(), seat);
}

#[test]
fn a_guard_goes_for_whatever_carries_a_player_and_not_for_what_carries_another() {
    let seats = [("turret", "GunnerSeat"), ("truck", "GunnerSeat"), ("car", "PassengerSeat"), ("car", "DriverSeat")];
    for ((prefab, name), is_played) in seats.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut site = site(false);
        let [guard, player] = post(&mut site, FORWARD * -50.0);
        let other = site.rig.spawn("third_person", [5.0, 0.0, -50.0]);
        let vehicle = site.rig.spawn(prefab, facing([0.0, 0.0, 18.0], 90.0));
        spawn_under(&mut site.rig, "health", vehicle);
        site.rig.set(site.rig.find(&format!("{prefab}/health")), "max = 1000");

        seat(&mut site, name, if is_played { player } else { other });

        site.rig.run(5.0);
        let expected = if is_played { Duty::Chase(vehicle) } else { Duty::Patrol };
        assert_eq!((duty(&site, guard), health(&site.rig, vehicle) < 1000.0), (expected, is_played), "{name}");
    }
}

#[test]
fn a_guard_at_a_trucks_gun_does_not_shoot_the_cab() {
    for (place, is_clear) in [([0.0, 0.0, 20.0], false), ([13.0, 0.0, 13.0], true)] {
        let mut site = site(false);
        let [guard, player] = post(&mut site, FORWARD * -50.0);
        site.rig.set(site.rig.find("first_person/health"), "max = 1000");
        site.rig.spawn("truck", [0.0, 0.0, 100.0]);
        seat(&mut site, "GunnerSeat", guard);

        site.rig.pawn_mut(player).teleport((Vec3::from(place) + FORWARD * 100.0).into());

        assert!(site.rig.run(5.0).events(EventKind::Hit).iter().all(|hit| hit.other != "truck"));
        assert_eq!((duty(&site, guard), health(&site.rig, player) < 1000.0), (Duty::Chase(player), is_clear));
    }
}

#[test]
fn on_a_ferry_a_guard_searches_the_deck_and_goes_back_to_its_post_there() {
    for mut site in voids() {
        let deck = site.add(Block::new([0.0, -0.5, 0.0], [30.0, 1.0, 30.0]).moving([3.0, 0.0, 0.0]).spinning(5.0));
        let guard = site.rig.spawn("guard", [2.0, 0.0, 0.0]);
        let on_deck = |rig: &Rig| rig.pose(deck).local_point(rig.position(guard)).xz();
        let alarm = site.rig.run(1.0).pose(deck).point(Vec3::new(0.0, 0.5, 9.0));
        let reach = *site.rig.script::<Autopilot>(guard).reach_radius + 0.3;

        site.rig.script_mut::<Guard>(guard).alert(alarm);

        assert_in!((on_deck(site.rig.run(4.0)) - Vec2::new(0.0, 9.0)).norm(), 0.0..reach);
        assert_in!((on_deck(site.rig.run(12.0)) - Vec2::new(2.0, 0.0)).norm(), 0.0..reach);
        assert!(duty(&site, guard) == Duty::Patrol && site.count(EventKind::Arrive) <= 4);
    }
}
