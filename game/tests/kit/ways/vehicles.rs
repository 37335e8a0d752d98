//! Those that drive and those that fly.

use super::*;

#[test]
fn a_car_that_starts_nose_to_a_wall_arrives() {
    for goal in [[0.0, 0.0, 20.0], [0.0, 0.0, -20.0], [20.0, 0.0, 0.0]] {
        for mut site in sites() {
            site.wall([-8.0, 2.3], [8.0, 2.3]);
            let car = site.send("car", [0.0; 3], goal);

            site.trail(car, 40.0);
        }
    }
}

#[test]
fn a_cruiser_that_takes_ten_seconds_to_turn_round_does_not_give_up() {
    for mut site in sites() {
        site.wall([-4.0, -20.0], [4.0, -20.0]);
        let cruiser = site.send("cruiser", [0.0; 3], [0.0, 0.0, -40.0]);

        site.trail(cruiser, 40.0);

        assert_eq!(site.count(EventKind::NoPath), 0);
    }
}

#[test]
fn a_car_backs_out_of_a_garage() {
    for mut site in sites() {
        site.wall([-2.0, 2.5], [2.0, 2.5]);
        site.wall([-2.0, -4.0], [-2.0, 2.5]);
        site.wall([2.0, -4.0], [2.0, 2.5]);
        let car = site.send("car", [0.0; 3], [0.0, 0.0, 20.0]);

        site.trail(car, 50.0);
    }
}

#[test]
fn a_vehicle_backs_out_of_a_bay_or_an_alley_of_any_width() {
    let cars = [3.2, 4.0, 5.0, 6.0, 6.5, 7.0, 7.6, 9.0].map(|width| ("car", width));
    let cases = cars.into_iter().chain([4.5, 7.0, 9.5, 12.0].map(|width| ("truck", width)));
    let starts = [(8.0, 0.0, [0.0, 0.0, -30.0]), (25.0, 4.0, [20.0, 0.0, -45.0]), (10.0, -3.0, [-15.0, 0.0, 20.0])];
    for ((prefab, width), (depth, yaw, goal)) in cases.flat_map(|case| starts.map(|start| (case, start))) {
        println!("a {prefab} in {width} by {depth} m");
        let mut site = site(depth > 9.0);
        let side = width / 2.0 + 0.1;
        site.wall([-side, 4.5], [side, 4.5]);
        [-side, side].into_iter().for_each(|x| _ = site.wall([x, 4.5 - depth], [x, 4.5]));
        let vehicle = site.send(prefab, facing([0.0; 3], yaw), goal);

        site.trail(vehicle, 70.0);

        assert_eq!(site.count(EventKind::NoPath), 0);
    }
}

#[test]
fn a_vehicle_finds_its_way_through_streets() {
    for prefab in ["car", "cruiser"] {
        for mut site in sites() {
            site.solid([4.0, 0.0, -10.0], [30.0, 5.0, 20.0]);
            site.solid([-12.0, 0.0, -10.0], [-4.0, 5.0, 60.0]);
            site.solid([-4.0, 0.0, 28.0], [22.0, 5.0, 60.0]);
            site.solid([30.0, 0.0, -10.0], [38.0, 5.0, 60.0]);
            let vehicle = site.send(prefab, [0.0; 3], [26.0, 0.0, 50.0]);

            assert_in!(length(&site.trail(vehicle, 40.0)), 60.0..90.0);
        }
    }
}

#[test]
fn a_car_goes_round_a_gap_that_is_only_wide_enough_to_walk() {
    for mut site in sites() {
        site.wall([-10.0, 15.0], [-0.8, 15.0]);
        site.wall([0.8, 15.0], [10.0, 15.0]);
        let car = site.send("car", [0.0; 3], [0.0, 0.0, 30.0]);

        assert!(site.trail(car, 25.0).iter().any(|point| point.x.abs() > 10.9));
    }
}

#[test]
fn a_car_stops_short_of_a_cliff() {
    for mut site in voids() {
        site.solid([-20.0, -1.0, -10.0], [20.0, 0.0, 40.0]);
        site.solid([-20.0, -1.0, 50.0], [20.0, 0.0, 70.0]);
        let car = site.send("car", [0.0; 3], [0.0, 0.0, 60.0]);

        assert_near!(site.rig.run(25.0).position(car), FORWARD * 36.5, 2.0);
        assert_eq!((site.status(car), site.count(EventKind::NoPath)), (Status::NoPath, 1));
    }
}

#[test]
fn a_flier_gets_past_a_tower_a_long_wall_and_out_of_a_hangar() {
    let scenes: [&[[[f32; 3]; 2]]; 3] = [
        &[[[-4.0, 0.0, 16.0], [4.0, 60.0, 24.0]]],
        &[[[-150.0, 0.0, 20.0], [150.0, 12.0, 21.0]]],
        &[
            [[-8.0, 0.0, 8.0], [8.0, 9.0, 8.5]],
            [[-8.0, 9.0, -8.0], [8.0, 9.5, 8.5]],
            [[-8.5, 0.0, -8.0], [-8.0, 9.0, 8.0]],
            [[8.0, 0.0, -8.0], [8.5, 9.0, 8.0]],
        ],
    ];
    for (prefab, scene) in ["drone", "floater"].into_iter().flat_map(|prefab| scenes.map(|scene| (prefab, scene))) {
        for mut site in sites() {
            println!("{prefab} among {scene:?}");
            scene.iter().for_each(|&[from, to]| _ = site.solid(from, to));
            let flier = site.send(prefab, [0.0, 4.0, 0.0], [0.0, 4.0, 40.0]);

            assert_in!(length(&site.trail(flier, 45.0)), 38.0..100.0);
        }
    }
}

#[test]
fn a_drone_whose_goal_is_shut_in_stops_near_it_and_says_so() {
    let mut site = site(false);
    site.solid([-3.0, 0.0, 17.0], [3.0, 8.0, 23.0]);
    let drone = site.send("drone", [0.0, 4.0, 0.0], [0.0, 4.0, 20.0]);

    assert_in!((site.rig.run(25.0).position(drone) - Vec3::new(0.0, 4.0, 20.0)).norm(), 3.5..8.0);
    assert_eq!((site.status(drone), site.count(EventKind::NoPath)), (Status::NoPath, 1));
}
