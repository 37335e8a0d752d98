use super::*;

#[test]
fn in_the_open_it_goes_as_it_does_without_a_path() {
    for prefab in MOVING_PAWNS {
        let [with, without] = [true, false].map(|find_path| {
            let mut site = site(false);
            let height = if ["first_person", "third_person", "cruiser", "car"].contains(&prefab) { 0.0 } else { 3.0 };
            let pawn = site.send(prefab, [0.0, height, 0.0], [15.0, height, 90.0]);
            *site.rig.script_mut::<Autopilot>(pawn).find_path = find_path;
            site.rig.run(6.0).position(pawn)
        });
        println!("{prefab}");
        assert!(without.z > 10.0);
        assert_near!(with, without, 0.001);
    }
}

#[test]
fn it_gets_out_of_a_u_and_round_it_within_15_percent_of_the_shortest() {
    for mut site in sites() {
        site.wall([-5.0, 8.0], [5.0, 8.0]);
        site.wall([-5.0, 2.0], [-5.0, 8.0]);
        site.wall([5.0, 2.0], [5.0, 8.0]);
        let walker = site.walker([0.0, 0.0, 6.0], [0.0, 0.0, 12.0]);

        let shortest = 2.0 * 5.0_f32.hypot(4.0) + 6.0;
        assert_in!(length(&site.trail(walker, 10.0)) + REACH, shortest..shortest * 1.15);
        assert_eq!((site.count(EventKind::Arrive), site.count(EventKind::NoPath)), (1, 0));
    }
}

#[test]
fn without_find_path_it_stays_at_the_wall() {
    let mut site = site(false);
    site.wall([-5.0, 8.0], [5.0, 8.0]);
    let walker = site.walker([0.0; 3], [0.0, 0.0, 12.0]);
    *site.rig.script_mut::<Autopilot>(walker).find_path = false;

    assert_near!(site.rig.run(8.0).position(walker), FORWARD * 7.6, 0.05);
}

#[test]
fn it_takes_the_stairs_to_the_floor_above_and_does_not_stop_underneath() {
    for mut site in sites() {
        site.solid([-4.0, 2.8, -4.0], [4.0, 3.0, 4.0]);
        for step in 0..15 {
            let (top, near) = (3.0 - 0.2 * step as f32, 4.0 + 0.3 * step as f32);
            site.solid([2.0, 0.0, near], [3.5, top, near + 0.3]);
        }
        let walker = site.walker([0.0; 3], [0.0, 3.0, 0.0]);

        assert_near!(site.trail(walker, 12.0).last().unwrap().y, 3.0, 0.02);
    }
}

#[test]
fn its_own_step_and_slope_decide_whether_there_is_a_way() {
    let cases = [("step_height", 0.2, 0.6), ("max_slope", 25.0, 40.0)];
    for ((field, too_little, enough), is_mesh) in cases.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        for (value, arrives) in [(too_little, false), (enough, true)] {
            let mut site = site(is_mesh);
            let goal = if field == "step_height" {
                site.solid([-5.0, 0.0, 4.0], [5.0, 0.5, 12.0]);
                Vec3::new(0.0, 0.5, 8.0)
            } else {
                let ramp = Pose::new([0.0, 0.0, 4.0], Angles::new(0.0, 33.0, 0.0));
                site.add(Block::new(ramp.point(Vec3::new(0.0, -0.1, 4.0)), [6.0, 0.2, 8.0]).turned(ramp.angles()));
                ramp.point(FORWARD * 6.0)
            };
            let walker = site.walker([0.0; 3], goal);

            site.rig.set(walker, &format!("'movement.ground.{field}' = {value}")).run(8.0);

            let counts = [EventKind::Arrive, EventKind::NoPath].map(|kind| site.count(kind));
            assert_eq!(counts, [usize::from(arrives), usize::from(!arrives)], "{field} = {value}");
        }
    }
}

#[test]
fn it_takes_a_ramp_that_it_can_climb_and_not_a_nearer_one_that_is_too_steep() {
    for mut site in sites() {
        site.solid([-10.0, 0.0, 10.0], [10.0, 3.0, 16.0]);
        for (x, degrees) in [(0.0, 55.0_f32), (8.0, 40.0)] {
            let turn = Angles::new(0.0, degrees, 0.0);
            let centre = Vec3::new(x, 3.0, 10.0) + turn.rotation() * Vec3::new(0.0, -0.1, -3.0);
            site.add(Block::new(centre, [2.0, 0.2, 6.0]).turned(turn));
        }
        let walker = site.walker([0.0; 3], [0.0, 3.0, 13.0]);

        assert!(site.trail(walker, 12.0).iter().all(|point| point.y < 0.5 || point.y > 2.95 || point.x > 6.5));
    }
}

#[test]
fn of_gaps_of_50_and_90_cm_it_takes_only_the_wider() {
    for mut site in sites() {
        for [from, to] in [[-30.0, -0.25], [0.25, 5.0], [5.9, 30.0]] {
            site.wall([from, 5.0], [to, 5.0]);
        }
        let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);

        let trail = site.trail(walker, 6.0);
        assert_in!(trail.iter().find(|point| point.z > 5.0).unwrap().x, 5.0..5.9);
        assert!(trail.iter().all(|point| (point - FORWARD * 5.0).norm() > 2.0));
    }
}

#[test]
fn it_goes_round_what_is_too_low_to_pass_under() {
    for mut site in sites() {
        site.solid([-4.0, 1.5, 4.0], [4.0, 1.7, 6.0]);
        let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);

        assert!(site.trail(walker, 6.0).iter().any(|point| point.x.abs() > 4.2));
    }
}

#[test]
fn with_its_goal_on_an_island_it_stops_at_the_edge_and_says_so_once() {
    for mut site in voids() {
        site.solid([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]);
        site.solid([2.0, -1.0, 14.0], [8.0, 0.0, 20.0]);
        let walker = site.walker([0.0; 3], [5.0, 0.0, 17.0]);

        let stop = site.rig.run(20.0).position(walker);

        assert_near!(stop, Vec3::new(5.0, 0.0, 9.5), 0.5);
        assert_near!(site.rig.velocity(walker), ZERO, 0.001);
        assert_eq!(
            (site.status(walker), site.count(EventKind::NoPath), site.count(EventKind::Arrive)),
            (Status::NoPath, 1, 0)
        );
        assert!(matches!(site.rig.notices(), [notice] if notice.contains("has no way to \"goal\"")));
    }
}

#[test]
fn it_says_so_of_a_walled_goal_on_an_endless_floor() {
    let mut site = Site::new(rig_at(60.0), false);
    site.add(Block::floor(20_000.0));
    site.solid([-3.0, 0.0, 10.0], [3.0, 5.0, 16.0]);
    let walker = site.walker([0.0; 3], [0.0, 5.0, 11.0]);

    assert_near!(site.rig.run(6.0).position(walker), FORWARD * 9.5, 0.5);
    assert_eq!(site.count(EventKind::NoPath), 1);
}

#[test]
fn it_gets_to_a_goal_beyond_the_range_of_one_search() {
    let mut site = Site::new(rig_at(30.0), false);
    site.add(Block::floor(40_000.0));
    site.wall([-5.0, 8.0], [5.0, 8.0]);
    let walker = site.walker([0.0; 3], [0.0, 0.0, 11_000.0]);
    site.rig.set(walker, "'movement.speed' = 100");
    *site.rig.script_mut::<Autopilot>(walker).cruise_speed = 100.0;

    site.trail(walker, 140.0);
    assert_eq!(site.count(EventKind::NoPath), 0);
}

#[test]
fn a_small_pawn_takes_the_gap_that_a_large_one_goes_round() {
    for (radius, is_through) in [(0.15, true), (0.6, false)] {
        let mut site = site(true);
        site.wall([-6.0, 5.0], [-0.4, 5.0]);
        site.wall([0.4, 5.0], [6.0, 5.0]);
        let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);
        site.rig.set(walker, &format!("'movement.ground.radius' = {radius}"));

        assert_eq!(length(&site.trail(walker, 8.0)) < 10.0, is_through);
    }
}

#[test]
fn on_a_moving_deck_it_goes_straight() {
    for mut site in voids() {
        site.add(Block::new([0.0, -0.5, 0.0], [30.0, 1.0, 30.0]).moving([1.0, 0.0, 0.0]));
        let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);

        site.trail(walker, 5.0);
    }
}
