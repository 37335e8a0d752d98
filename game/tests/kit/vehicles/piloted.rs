//! Each under an autopilot.

use super::*;
use pawnkit::ai::Autopilot;

#[test]
fn an_autopilot_takes_each_round_a_square_twice() {
    let cases = [("truck", 60.0, 0.0), ("boat", 60.0, 0.0), ("quadcopter", 30.0, 8.0), ("plane", 900.0, 80.0)];
    for (mut rig, (name, side, height)) in each(cases).filter(|(rig, _)| rig.dt() > 0.01) {
        if name == "boat" {
            add_sea(&mut rig);
        } else {
            rig.add(Block::floor(4000.0));
        }
        rig.spawn("fixed_camera", [0.0, 300.0, 0.0]);
        let pawn = rig.spawn(name, [0.0, if name == "quadcopter" { 1.0 } else { 0.0 }, 0.0]);
        let route = rig.spawn("autopilot", [0.0; 3]);
        *rig.script_mut::<Autopilot>(route).pawn = pawn;
        let corners = [[0.0, height, side], [side, height * 1.5, side], [side, height, 0.0], [0.0, height, 0.0]];
        for corner in corners {
            let waypoint = add_pivot(&mut rig, "waypoint", corner);
            rig.graph_mut().link_nodes(waypoint, route);
        }

        for corner in corners.repeat(2) {
            let is_there = |rig: &Rig| (rig.position(pawn) - Vec3::from(corner)).norm() < side / 15.0;
            assert!(rig.run_until(50.0, is_there).is_some(), "{corner:?} was missed: it is at {}", rig.position(pawn));
        }

        assert_eq!((rig.events(EventKind::Impact).len(), rig.notices()), (0, &[][..]));
    }
}
