use crate::support::*;
use pawnkit::control::Autopilot;

/// An autopilot that takes `pawn` round a square. The player is elsewhere.
fn patrol(rig: &mut Rig, name: &str, side: f32) -> (Handle<Node>, Vec<Vec3>) {
    rig.add(Block::floor(2000.0));
    rig.spawn("fixed_camera", [0.0, 90.0, 0.0]);
    let pawn = place_over_floor(rig, name, 0.0);
    let (route, height) = (rig.spawn("autopilot", [0.0; 3]), rig.position(pawn).y);
    let climb = if ["drone", "floater", "travel"].contains(&name) { 4.0 } else { 0.0 };
    let corners =
        [[0.0, height, side], [side, height + climb, side], [side, height, 0.0], [0.0, height, 0.0]].map(Vec3::from);
    for corner in corners {
        let waypoint = add_pivot(rig, "waypoint", corner);
        rig.graph_mut().link_nodes(waypoint, route);
    }
    *rig.script_mut::<Autopilot>(route).pawn = pawn;
    (pawn, corners.to_vec())
}

fn assert_passes(rig: &mut Rig, pawn: Handle<Node>, corners: impl IntoIterator<Item = Vec3>, seconds_a_leg: f32) {
    for (index, corner) in corners.into_iter().enumerate() {
        let passed = rig.run_until(seconds_a_leg, |rig| (rig.position(pawn) - corner).norm() < 2.0);
        assert!(passed.is_some(), "stop {index}, {corner:?}, was missed: it is at {:?}", rig.position(pawn));
    }
}

#[test]
fn it_takes_every_moving_pawn_round_a_square_and_resumes_after_the_player() {
    for (mut rig, name) in each(MOVING_PAWNS) {
        // The cruiser's turning circle at 8 m/s is 51 m across.
        let side = if name == "cruiser" { 110.0 } else { 30.0 };
        let (pawn, corners) = patrol(&mut rig, name, side);
        let (leg, camera) = (side / 8.0 * 3.5, rig.start().possessed());

        assert_passes(&mut rig, pawn, corners.repeat(2), leg);
        rig.run(2.0).possess(pawn).tick().hold(Key::D).run(1.0);
        assert_eq!(rig.pawn(pawn).intent().movement, -LEFT);
        assert_passes(rig.release(Key::D).possess(camera), pawn, corners, leg * 1.5);
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn it_keeps_the_drone_and_the_cruiser_on_their_loops_in_gusts() {
    for (mut rig, (name, side)) in each([("drone", 40.0), ("cruiser", 110.0)]) {
        let (pawn, corners) = patrol(&mut rig, name, side);
        let wind = rig.spawn("wind", facing([0.0; 3], 60.0));

        assert_passes(rig.set(wind, "gust_speed = 3, seed = 7"), pawn, corners.repeat(3), side / 8.0 * 3.5);
    }
}

#[test]
fn it_goes_after_a_node_and_stops_short_of_it() {
    for (mut rig, name) in each(["third_person", "drone", "car", "floater"]) {
        let (pawn, _) = patrol(&mut rig, name, 30.0);
        let leader = rig.add(Block::new([15.0, 3.0, 15.0], [0.2; 3]).named("leader").moving([3.0, 0.0, 0.0]));
        let gap = |rig: &Rig| level(rig.position(leader) - rig.position(pawn)).norm();

        let pilot = rig.find("autopilot");
        assert_in!(gap(rig.set(pilot, "follow = 'leader'").run(20.0)), 3.0..6.0);

        body(&mut rig, leader).set_lin_vel(ZERO);
        assert_in!(gap(rig.run(10.0)), 1.5..5.0);
        assert_near!(rig.velocity(pawn), ZERO, 0.3);
    }
}

#[test]
fn it_skips_a_waypoint_that_is_deleted_during_play() {
    let mut rig = rig_at(60.0);
    let (pawn, corners) = patrol(&mut rig, "third_person", 20.0);

    let first = rig.find("waypoint");
    rig.run(1.0).remove(first);

    assert_passes(&mut rig, pawn, corners[1..].repeat(2), 8.0);
}

#[test]
fn the_playgrounds_patrols_keep_to_their_loops() {
    let mut rig = Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);
    let patrols = ["Patrol cruiser", "Patrol drone"].map(|name| (rig.find(name), rig.find(&format!("{name} route"))));
    let mut passed = [0; 2];

    rig.watch(150.0, |rig| {
        for ((pawn, route), passed) in patrols.into_iter().zip(&mut passed) {
            let stops = rig.graph()[route].children();
            *passed += usize::from((rig.position(stops[*passed % stops.len()]) - rig.position(pawn)).norm() < 2.0);
        }
    });

    // Two laps of 18 and of 8 waypoints.
    assert!(passed[0] >= 36 && passed[1] >= 16, "{passed:?}");
}
