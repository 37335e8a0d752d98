use super::*;

/// A crowd takes long to play, so each rate has only boxes or only meshes.
fn slow_sites() -> impl Iterator<Item = Site> {
    [(30.0, false), (60.0, true), (144.0, false), (240.0, true)]
        .into_iter()
        .map(|(rate, is_mesh)| with_floor(Site::new(rig_at(rate), is_mesh)))
}

/// The seconds until each has arrived.
fn time_for(mut site: Site, trips: &[[Vec3; 2]]) -> f32 {
    let facing_goal = |[from, to]: [Vec3; 2]| Pose::new(from, Angles::facing(to - from));
    let walkers: Vec<_> = trips.iter().map(|&trip| site.walker(facing_goal(trip), trip[1])).collect();
    let is_there = |rig: &Rig, walker| rig.script::<Autopilot>(walker).status() == Status::Arrived;
    let seconds = site.rig.run_until(60.0, |rig| walkers.iter().all(|&walker| is_there(rig, walker)));
    let late = walkers.iter().filter(|&&walker| !is_there(&site.rig, walker));
    let late: Vec<_> = late.map(|&walker| site.rig.position(walker)).collect();
    assert_eq!((site.count(EventKind::NoPath), late), (0, Vec::new()));
    seconds.unwrap()
}

fn assert_under_three_times_one_alone(build: impl Fn(&mut Site), trips: &[[Vec3; 2]]) {
    for (mut full, mut empty) in slow_sites().zip(slow_sites()) {
        build(&mut full);
        build(&mut empty);
        let ratio = time_for(full, trips) / time_for(empty, &trips[..1]);
        println!("{ratio} times as long");
        assert_in!(ratio, 1.0..3.0);
    }
}

#[test]
fn twenty_cross_a_circle() {
    for radius in [5.0, 10.0] {
        let rim = (0..20).map(|index| Angles::from_yaw(18.0 * index as f32).rotation() * FORWARD * radius);
        assert_under_three_times_one_alone(|_| {}, &rim.map(|start| [start, -start]).collect::<Vec<_>>());
    }
}

#[test]
fn twenty_meet_twenty_in_a_corridor_of_4_m() {
    let corridor = |site: &mut Site| [-2.1, 2.1].into_iter().for_each(|x| _ = site.wall([x, -30.0], [x, 30.0]));
    // In the second, those in front stop first, in the way of the rest.
    for goal_of_row in [|row: f32| row - 12.0, |row: f32| -8.0 - row] {
        let trips = (0..40).map(|index| {
            let (side, x, row) = ([1.0, -1.0][index / 20], (index % 4) as f32 - 1.5, (index % 20 / 4) as f32);
            [Vec3::new(x, 0.0, side * (8.0 + row)), Vec3::new(x, 0.0, side * goal_of_row(row))]
        });
        assert_under_three_times_one_alone(corridor, &trips.collect::<Vec<_>>());
    }
}

#[test]
fn twenty_get_through_one_doorway_from_both_sides() {
    let trips: Vec<_> = (0..20)
        .map(|index| Vec3::new((index % 5) as f32 * 1.5 - 3.0, 0.0, [5.0, 6.5, -5.0, -6.5][index / 5]))
        .map(|start| [start, Vec3::new(start.x, 0.0, -1.6 * start.z)])
        .collect();
    for mut site in slow_sites() {
        site.wall([-30.0, 0.0], [-0.8, 0.0]);
        site.wall([0.8, 0.0], [30.0, 0.0]);
        // In single file, a second apart, the last would be there after 23 s.
        assert_in!(time_for(site, &trips), 3.0..23.0);
    }
}

#[test]
fn two_pass_head_on_without_touching_and_one_goes_round_the_player() {
    for mut site in sites() {
        let player = site.rig.spawn("third_person", [0.0, 0.0, 15.0]);
        let [one, other] = [site.walker(ZERO, FORWARD * 20.0), site.walker(FORWARD * 10.0, ZERO)];

        site.rig.start().possess(player).watch(7.0, |rig| {
            assert!([other, player].iter().all(|&pawn| (rig.position(pawn) - rig.position(one)).norm() > 0.61));
        });

        assert_eq!([one, other].map(|walker| site.status(walker)), [Status::Arrived; 2]);
        assert_near!(site.rig.position(player), FORWARD * 15.0, 0.01);
    }
}

#[test]
fn ten_that_share_a_loop_keep_going_round_it() {
    let mut site = site(false);
    let stops = [[8.0, 0.0, 0.0], [-8.0, 0.0, 0.0]].map(|stop| add_pivot(&mut site.rig, "stop", stop));
    for index in 0..10 {
        let walker = site.walker([0.0, 0.0, index as f32], ZERO);
        let autopilot = site.rig.script_mut::<Autopilot>(walker);
        *autopilot.waypoints = stops.to_vec();
        *autopilot.looped = true;
    }

    site.rig.run(60.0);

    // Alone, each would arrive 15 times.
    assert_in!(site.count(EventKind::Arrive), 75..=165);
    assert_eq!(site.count(EventKind::NoPath), 0);
}

#[test]
fn one_who_has_made_way_steps_back() {
    for mut site in sites() {
        site.wall([-0.9, -5.0], [-0.9, 25.0]);
        site.wall([0.9, -5.0], [0.9, 25.0]);
        let [idler, walker] = [site.walker(FORWARD * 8.0, FORWARD * 8.0), site.walker(ZERO, FORWARD * 20.0)];

        site.trail(walker, 8.0);

        assert_near!(site.rig.run(1.0).position(idler), FORWARD * 8.0, 0.2);
    }
}
