//! A level that changes while a pawn is on its way.

use super::*;

#[test]
fn it_goes_round_a_wall_that_is_dropped_across_its_way() {
    let walls: [fn(Block) -> Block; 3] = [|wall| wall, |wall| wall.weighing(2000.0), |wall| wall.moving(ZERO)];
    for (kind, make) in walls.into_iter().enumerate() {
        for mut site in sites() {
            let walker = site.walker([0.0; 3], [0.0, 0.0, 20.0]);
            site.rig.run(1.0);
            site.is_mesh &= kind != 1;
            site.add(make(Block::new([0.0, if kind == 1 { 3.0 } else { 1.0 }, 10.0], [12.0, 2.0, 1.0])));

            assert!(site.trail(walker, 9.0).iter().any(|point| point.x.abs() > 6.0));
        }
    }
}

#[test]
fn it_goes_on_when_a_wall_is_taken_away_or_a_bridge_is_laid() {
    for mut site in voids() {
        site.solid([-5.0, -1.0, -5.0], [5.0, 0.0, 10.0]);
        site.solid([-5.0, -1.0, 14.0], [5.0, 0.0, 20.0]);
        let wall = site.wall([-5.0, 5.0], [5.0, 5.0]);
        let walker = site.walker([0.0; 3], [0.0, 0.0, 17.0]);

        assert_in!(site.rig.run(4.0).position(walker).z, 4.0..4.7);
        assert_in!(site.rig.remove(wall).run(4.0).position(walker).z, 9.0..10.0);
        site.solid([2.0, -0.2, 10.0], [4.0, 0.0, 14.0]);

        site.trail(walker, 6.0);
        assert_eq!(site.count(EventKind::NoPath), 1);
    }
}

#[test]
fn it_stops_when_the_bridge_ahead_is_taken_away() {
    for mut site in voids() {
        site.solid([-5.0, -1.0, -5.0], [5.0, 0.0, 10.0]);
        site.solid([-5.0, -1.0, 14.0], [5.0, 0.0, 20.0]);
        let bridge = site.solid([-1.0, -0.2, 10.0], [1.0, 0.0, 14.0]);
        let walker = site.walker([0.0; 3], [0.0, 0.0, 17.0]);
        site.rig.run_until(5.0, |rig| rig.position(walker).z > 9.0).unwrap();

        assert_near!(site.rig.remove(bridge).run(4.0).position(walker), FORWARD * 9.6, 0.4);
        assert_eq!(site.status(walker), Status::NoPath);
    }
}

#[test]
fn it_pushes_through_a_crate_and_goes_round_a_parked_car() {
    for mut site in sites() {
        site.wall([-0.6, -1.0], [-0.6, 5.0]);
        site.wall([0.6, -1.0], [0.6, 5.0]);
        site.wall([-0.6, -1.0], [0.6, -1.0]);
        site.rig.spawn("crate", [0.0, 0.4, 4.0]);
        let car = site.rig.spawn("car", facing([0.0, 0.0, 12.0], 90.0));
        let walker = site.walker([0.0; 3], [0.0, 0.0, 16.0]);

        site.trail(walker, 12.0);
        assert_near!(horizontal(site.rig.position(car)), FORWARD * 12.0, 0.05);
    }
}

#[test]
fn it_follows_one_who_goes_round_a_corner() {
    for mut site in sites() {
        site.solid([-6.0, 0.0, 4.0], [6.0, 3.0, 6.0]);
        let leader = site.walker([0.0, 0.0, 2.0], [0.0, 0.0, 8.0]);
        let follower = site.walker([0.0, 0.0, -6.0], ZERO);
        *site.rig.script_mut::<Autopilot>(follower).follow = leader;

        let end = site.rig.run(12.0).position(follower);

        // It is 4 m behind along the way, not through the wall.
        assert!(end.z > 6.0 && (end - site.rig.position(leader)).norm() < 4.6, "{end}");
        assert_eq!(site.status(follower), Status::Arrived);
    }
}

#[test]
fn when_something_that_no_mesh_shows_holds_it_up_it_says_so() {
    let mut site = Site::new(rig_at(60.0), false);
    site.solid([-0.6, -1.0, -2.0], [0.6, 0.0, 12.0]);
    site.wall([-0.7, -2.0], [-0.7, 12.0]);
    site.wall([0.7, -2.0], [0.7, 12.0]);
    site.add(Block::new([0.0, 1.5, 6.0], [2.0, 3.0, 2.0]).spinning(20.0));
    let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);

    assert!(site.rig.run_until(45.0, |rig| rig.script::<Autopilot>(walker).status() == Status::NoPath).is_some());
    assert_eq!(site.count(EventKind::NoPath), 1);
}

#[test]
fn it_finds_another_way_round_what_no_mesh_shows() {
    for mut site in sites() {
        site.wall([-30.0, 6.0], [-0.8, 6.0]);
        site.wall([0.8, 6.0], [6.0, 6.0]);
        site.rig.add(Block::new([0.0, 1.5, 6.3], [2.0, 3.0, 2.0]).spinning(10.0));
        let walker = site.walker([0.0; 3], [0.0, 0.0, 12.0]);

        assert!(site.trail(walker, 40.0).iter().any(|point| point.x > 6.0));
    }
}
