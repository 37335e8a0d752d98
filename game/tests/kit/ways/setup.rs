//! Checks, and what is drawn.

use super::*;

#[test]
fn the_checks_name_a_waypoint_that_cannot_be_reached() {
    for is_mesh in [false, true] {
        let mut site = site(is_mesh);
        site.solid([-3.0, 0.0, 10.0], [3.0, 4.0, 16.0]);
        let walker = site.walker(ZERO, FORWARD * 20.0);
        let roof = add_pivot(&mut site.rig, "roof", [0.0, 4.0, 13.0]);
        site.rig.script_mut::<Autopilot>(walker).waypoints.push(roof);

        let in_editor: Vec<_> = Pawnkit::new().check(site.rig.scene_mut()).into_iter().map(|it| it.message).collect();
        assert!(matches!(&in_editor[..], [it] if it.contains("cannot reach the waypoint \"roof\"")), "{in_editor:?}");
        assert_eq!(site.rig.faults(), in_editor);

        site.rig.spawn("ladder", [0.0, 0.0, 16.0]);
        assert_eq!(site.rig.tick().faults(), [""; 0]);
    }
}

#[test]
fn a_guard_that_lacks_a_part_says_which() {
    let mut site = site(false);
    site.rig.spawn("guard", [0.0; 3]);
    let senses = site.rig.find("guard/senses");

    assert!(matches!(&site.rig.remove(senses).faults()[..], [fault] if fault.contains("`senses` prefab")));
}

#[test]
fn the_game_shows_the_path_and_the_mesh_only_when_asked() {
    let mut site = site(false);
    site.wall([-5.0, 8.0], [5.0, 8.0]);
    let walker = site.walker(ZERO, FORWARD * 20.0);
    let mut lines_with = |show_path: bool, show_mesh: bool| {
        let autopilot = site.rig.script_mut::<Autopilot>(walker);
        *autopilot.show_path = show_path;
        *autopilot.show_mesh = show_mesh;
        site.rig.run(0.3).scene_mut().drawing_context.lines.clone()
    };

    assert!(lines_with(true, false).iter().any(|line| horizontal(line.end - FORWARD * 20.0).norm() < 0.01));
    let mesh = lines_with(false, true);
    let is_clear_of_wall = |point: Vec3| point.y > 1.0 || point.x.abs() > 5.1 || (point.z - 8.0).abs() > 0.3;
    assert!(mesh.len() > 10 && mesh.iter().all(|line| is_clear_of_wall(line.begin)));
    assert!(lines_with(false, false).is_empty());
}

#[test]
fn the_playgrounds_guards_walk_their_rounds_and_keep_to_their_yard() {
    let mut rig = Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);
    assert_eq!(rig.faults(), [""; 0]);
    let guards = ["Ground guard", "Terrace guard"].map(|name| rig.find(name));

    rig.watch(40.0, |rig| assert!(guards.iter().all(|&guard| rig.position(guard).z < -16.0)));

    let arrivals = rig.events(EventKind::Arrive);
    for stop in ["Ground guard's stop 4", "Terrace guard's stop 2"] {
        assert!(arrivals.iter().any(|event| event.other == stop), "{stop}");
    }
    assert_eq!((rig.events(EventKind::NoPath).len(), rig.notices()), (0, &[][..]));
}
