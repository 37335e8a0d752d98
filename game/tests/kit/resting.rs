//! Pawns that have long stood still do less work. They must still notice everything.

use crate::support::*;

/// The floor, and a pawn that no one has touched for a while.
fn resting(rig: &mut Rig, name: &str) -> (Handle<Node>, Handle<Node>) {
    rig.spawn("travel", [0.0, 50.0, 0.0]);
    let (floor, pawn) = (rig.add(Block::floor(100.0)), place_over_floor(rig, name, 0.0));
    rig.run(6.0);
    (floor, pawn)
}

#[test]
fn it_falls_when_its_floor_goes() {
    for (mut rig, name) in each(["third_person", "cruiser", "car"]) {
        let (floor, pawn) = resting(&mut rig, name);

        assert_near!(rig.remove(floor).run(3.0).velocity(pawn).y, -GRAVITY * 3.0, 1.0);
    }
}

#[test]
fn it_goes_down_with_a_static_floor_that_a_script_moves() {
    for (mut rig, name) in each(["third_person", "cruiser", "car"]) {
        let (floor, pawn) = resting(&mut rig, name);

        pawnkit::nodes::set_pose(rig.graph_mut(), floor, [0.0, -0.7, 0.0].into());

        assert_near!(rig.run(3.0).position(pawn).y, -0.2, 0.01);
    }
}

#[test]
fn it_gives_way_to_what_runs_into_it() {
    for (mut rig, name) in each(["third_person", "floater", "cruiser", "car", "drone"]) {
        let (_, pawn) = resting(&mut rig, name);

        let pusher = rig.add(Block::new([0.0, 2.5, -4.0], [9.0, 4.9, 1.0]).moving(FORWARD * 2.0));

        assert_in!(rig.run(5.0).position(pawn).z - rig.position(pusher).z, 0.7..5.0);
    }
}

#[test]
fn it_answers_at_once_when_it_is_taken_and_its_camera_sees_a_wall_built_meanwhile() {
    for (mut rig, name) in each(["third_person", "floater", "cruiser", "car", "drone"]) {
        let (_, pawn) = resting(&mut rig, name);
        let player = rig.player();
        rig.add(wall([0.0, 0.0, -2.5], 180.0, 0.1));

        rig.set(player, "blend_time = 0").tick().hold(Key::W).tap(Key::Tab).tick();

        assert!(rig.velocity(pawn).z > 0.0);
        assert_in!(rig.view().pose.position.z, -2.4..-2.0);
    }
}
