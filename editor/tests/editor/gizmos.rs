//! What is drawn for the selection.

use crate::{
    rows::registered,
    studio::{rig, scene, Studio},
};
use fyrox::scene::{base::BaseBuilder, debug::Line, pivot::PivotBuilder};
use pawnkit::{control::Autopilot, prelude::*, Block, Pawnkit, Rig};

fn lines(rig: &Rig, node: Handle<Node>) -> Vec<Line> {
    Pawnkit::new().gizmos(rig.graph(), &[node])
}

#[track_caller]
fn assert_reaches(lines: &[Line], point: Vec3) {
    let ends = lines.iter().flat_map(|line| [line.begin, line.end]);
    let gap = ends.map(|end| (end - point).norm()).fold(f32::INFINITY, f32::min);
    assert!(gap < 0.01, "the nearest line ends {gap} m from {point:?}");
}

#[test]
fn the_editor_draws_them_for_the_selection_only_and_once() {
    let studio = Studio::open();
    let arrow_lines = || {
        studio.with(|editor| {
            scene(editor).drawing_context.lines.iter().filter(|line| line.color == Color::ORANGE).count()
        })
    };
    studio.new_scene();
    let drone = studio.instantiate("data/pawns/drone.rgs", "drone", [0.0, 5.0, 0.0]);
    assert_eq!(arrow_lines(), 0);
    studio.select(vec![drone]);
    // Two thrusters, each a shaft and four barbs.
    assert_eq!([arrow_lines(), arrow_lines()], [10, 10]);
    studio.select(vec![]);
    assert_eq!(arrow_lines(), 0);
}

#[test]
fn a_turned_drone_shows_its_thrust_arm_and_view_limits() {
    let mut rig = rig();
    let place = Vec3::new(3.0, 10.0, 0.0);
    let drone = rig.spawn("drone", Pose::new(place, Angles::from_yaw(90.0)));
    rig.set(drone, "'pawn.min_pitch' = 0, 'pawn.max_pitch' = 90, 'Arm/length' = 7, 'Arm/offset' = [0, 0]");
    let (lines, arm) = (lines(&rig, drone), rig.pose(rig.find("drone/Arm")));
    assert_reaches(&lines, place + UP * 1.8);
    assert_reaches(&lines, place + Vec3::x() * 1.8);
    assert_reaches(&lines, arm.position - arm.forward() * 7.0);
    assert_reaches(&lines, arm.position + Vec3::x() * 1.5);
    assert_reaches(&lines, arm.position + UP * 1.5);
}

#[test]
fn a_car_shows_the_travel_of_each_wheel() {
    let mut rig = rig();
    let car = rig.spawn("car", [0.0; 3]);
    let lines = lines(rig.set(car, "'wheels.travel' = 0.25"), car);
    let rises =
        lines.iter().filter(|line| line.color == Color::RED && (line.end - line.begin - UP * 0.25).norm() < 1e-4);
    assert_eq!(rises.count(), 4);
}

#[test]
fn wind_shows_its_box_and_velocity_and_a_trigger_its_sensor() {
    let mut rig = rig();
    let (wind, trigger) = (rig.spawn("wind", [0.0; 3]), rig.spawn("trigger", [5.0, 0.0, 0.0]));
    rig.set(wind, "everywhere = false, size = [2, 4, 6], velocity = [0, 0, 9]");
    assert_reaches(&lines(&rig, wind), Vec3::new(1.0, 2.0, 3.0));
    assert_reaches(&lines(&rig, wind), Vec3::new(0.0, 0.0, 9.0));
    assert_reaches(&lines(&rig, trigger), Vec3::new(6.0, 1.0, 1.0));
}

#[test]
fn an_autopilot_shows_the_way_through_its_waypoints() {
    let mut rig = rig();
    let (car, pilot) = (rig.spawn("car", [0.0; 3]), rig.spawn("autopilot", [0.0; 3]));
    let stops = [[10.0, 0.0, 0.0], [10.0, 0.0, 20.0]];
    let waypoints = stops.map(|stop| rig.spawn("crate", stop)).to_vec();
    let script = rig.script_mut::<Autopilot>(pilot);
    (*script.pawn, *script.waypoints) = (car, waypoints);
    let legs = [([0.0; 3], stops[0]), (stops[0], stops[1])].map(|(from, to)| (Vec3::from(from), Vec3::from(to)));
    assert!(legs.iter().all(|&leg| lines(&rig, pilot).iter().any(|line| (line.begin, line.end) == leg)));
}

#[test]
fn a_weapons_arc_ends_on_the_wall_in_its_way() {
    let mut rig = rig();
    rig.add(Block::new([0.0, 10.0, 20.5], [10.0, 10.0, 1.0]));
    rig.spawn("drone", [0.0, 10.0, 0.0]);
    let socket = rig.find("drone/FireSocket");
    let arc = lines(&rig, socket);
    assert_eq!(arc[0].begin, rig.position(socket));
    // The missile's radius short of the wall.
    assert_reaches(&arc[arc.len() - 1..], Vec3::new(0.0, arc[0].begin.y, 19.92));
}

#[test]
fn a_script_that_is_not_wired_yet_draws_only_finite_lines() {
    let mut rig = rig();
    for (script, source) in registered(rig.engine()) {
        let node: Handle<Node> =
            PivotBuilder::new(BaseBuilder::new().with_script(Autopilot::default())).build(rig.graph_mut()).to_base();
        *rig.graph_mut()[node].script_mut(0).unwrap() = script;
        assert!(lines(&rig, node).iter().all(|line| (line.begin + line.end).sum().is_finite()), "{source}");
    }
}

#[test]
fn a_part_with_a_box_shows_it_as_it_is_turned() {
    for prefab in ["water", "gravity_zone", "checkpoint", "exit", "jump_pad"] {
        let mut rig = rig();
        let part = rig.spawn(prefab, Pose::new([10.0, 0.0, 0.0], Angles::from_yaw(90.0)));
        let shape = if prefab == "gravity_zone" { ", shape = 'box'" } else { "" };
        rig.set(part, &format!("size = [2, 4, 6]{shape}"));
        assert_reaches(&lines(&rig, part), Vec3::new(13.0, 2.0, 1.0));
    }
}

#[test]
fn a_ladder_shows_its_top_and_a_pad_the_flight_to_its_target() {
    let mut rig = rig();
    let (ladder, pad) = (rig.spawn("ladder", [0.0; 3]), rig.spawn("jump_pad", [10.0, 0.0, 0.0]));
    rig.spawn("belonging", [10.0, 2.0, 8.0]);
    rig.set(ladder, "height = 7, width = 2");
    assert_reaches(&lines(&rig, ladder), Vec3::new(1.0, 7.0, 0.0));

    let target = rig.find("belonging");
    *rig.script_mut::<pawnkit::parts::JumpPad>(pad).target = target;
    assert_reaches(&lines(&rig, pad), Vec3::new(10.0, 2.0, 8.0));
}

#[test]
fn a_door_shows_where_it_opens_to_and_a_switch_the_door_that_it_works() {
    let mut rig = rig();
    let (door, switch) = (rig.spawn("door", [0.0; 3]), rig.spawn("switch", [4.0, 0.0, 3.0]));
    rig.set(door, "travel = [0, 3, 0]");
    assert_reaches(&lines(&rig, door), Vec3::new(0.8, 5.4, 0.06));
    assert!(lines(&rig, switch).iter().any(|line| (line.begin, line.end) == (Vec3::new(4.0, 0.0, 3.0), ZERO)));
}

#[test]
fn a_start_shows_which_way_it_faces_and_health_its_owner() {
    let mut rig = rig();
    let start = rig.spawn("player_start", Pose::new([5.0, 0.0, 0.0], Angles::from_yaw(90.0)));
    let (pawn, health) = (rig.spawn("third_person", [0.0, 0.0, 9.0]), rig.spawn("health", [0.0, 50.0, 0.0]));
    rig.graph_mut().link_nodes(health, pawn);
    assert_reaches(&lines(&rig, start), Vec3::new(6.0, 1.0, 0.0));
    let outline = lines(&rig, health);
    assert!(!outline.is_empty() && outline.iter().all(|line| (line.end - Vec3::new(0.0, 0.9, 9.0)).norm() < 1.0));
}

#[test]
fn a_guard_shows_its_sight_its_path_round_a_wall_and_its_mesh() {
    let mut rig = rig();
    rig.add(Block::floor(100.0));
    rig.add(Block::new([0.0, 1.0, 5.0], [8.0, 2.0, 0.2]));
    let guard = rig.spawn("guard", [0.0; 3]);
    let stop = rig.spawn("senses", [0.0, 0.0, 10.0]);
    *rig.script_mut::<Autopilot>(guard).waypoints = vec![stop];
    let plain = lines(&rig, guard);
    assert_reaches(&plain, Vec3::new(0.0, 1.65, 25.0));
    assert!(plain.iter().any(|line| (4.3..5.0).contains(&line.end.x.abs()) && (line.end.z - 5.0).abs() < 1.0));

    *rig.script_mut::<Autopilot>(guard).show_mesh = true;
    assert!(lines(&rig, guard).len() > plain.len() + 50);
}

#[test]
fn a_rig_shows_its_rail_dead_zone_and_bounds_and_a_zone_its_box() {
    let mut rig = rig();
    let rail = rig.spawn("senses", [0.0; 3]);
    let points = [[0.0, 3.0, 0.0], [0.0, 3.0, 20.0], [20.0, 3.0, 20.0]];
    for point in points {
        let node = rig.spawn("wind", point);
        rig.graph_mut().link_nodes(node, rail);
    }
    let (camera, zone) = (rig.spawn("camera_rig", [50.0, 4.0, -8.0]), rig.spawn("camera_zone", [0.0; 3]));

    let drawn = lines(rig.set(camera, "rail = 'senses', dead_zone = 2, bounds = [2, 4, 6]"), camera);

    points.into_iter().for_each(|point| assert_reaches(&drawn, point.into()));
    assert_reaches(&drawn, Vec3::new(52.0, 0.0, 0.0));
    assert_reaches(&drawn, Vec3::new(51.0, 6.0, -5.0));
    assert_reaches(&lines(&rig, zone), Vec3::new(4.0, 3.0, 4.0));
}
