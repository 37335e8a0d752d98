use crate::support::*;
use pawnkit::pawns::Floater;

#[test]
fn the_floater_turns_at_its_rate_and_does_not_fall() {
    for mut rig in rigs() {
        let floater = rig.spawn("floater", [0.0; 3]);

        assert_near!(rig.hold(Key::A).run(1.5).angles(floater).yaw, 90.0);
        assert_eq!(rig.position(floater), ZERO);
        assert_near!(rig.run(1.5).angles(floater).yaw.abs(), 180.0);
    }
}

#[test]
fn the_floater_slides_along_a_wall() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(wall([0.0, 0.0, 2.0], 0.0, 0.01).as_mesh(is_mesh));
        let floater = rig.spawn("floater", facing([0.0; 3], 45.0));

        rig.hold(Key::W).run(2.0);

        assert_near!(rig.position(floater).z, 1.6, 0.002);
        assert_near!(rig.velocity(floater).x, 4.24);
    }
}

#[test]
fn any_script_can_feed_the_floaters_movement_and_it_is_used_up_once() {
    for mut rig in rigs() {
        let floater = rig.spawn("floater", [0.0; 3]);

        rig.watch(1.0, |rig| rig.script_mut::<Floater>(floater).movement.add_input(LEFT * 0.5));
        assert_near!(rig.velocity(floater), LEFT * 3.0, 0.01);

        assert_eq!(rig.run(0.3).velocity(floater), ZERO);
    }
}

#[test]
fn the_cruiser_holds_its_speed_brakes_and_never_reverses() {
    for mut rig in floors() {
        let cruiser = rig.spawn("cruiser", [0.0; 3]);

        assert_near!(rig.hold(Key::W).run(2.0).velocity(cruiser).z, 12.0);
        assert_near!(rig.release(Key::W).run(10.0).velocity(cruiser).z, 12.0);

        let from = rig.position(cruiser).z;
        let braking = rig.hold(Key::S).run_until(5.0, |rig| rig.velocity(cruiser).z < 1e-3).unwrap() - rig.dt();
        rig.watch(4.0, |rig| assert!(rig.velocity(cruiser).z >= 0.0));
        assert_near!(braking, 0.667, rig.dt());
        assert_near!(rig.position(cruiser).z - from, 4.0);
    }
}

#[test]
fn the_cruiser_turns_at_its_rate() {
    for mut rig in floors() {
        let cruiser = rig.spawn("cruiser", [0.0; 3]);

        assert_near!(rig.hold(Key::A).run(5.0).angles(cruiser).yaw, 90.0);
    }
}

#[test]
fn a_thin_wall_stops_the_cruiser() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(400.0).as_mesh(is_mesh));
        rig.add(wall([0.0, 0.0, 120.0], 0.0, 0.01).as_mesh(is_mesh));
        let cruiser = rig.spawn("cruiser", [0.0; 3]);

        assert_near!(rig.hold(Key::W).run(6.0).velocity(cruiser).z, 30.0);
        assert_near!(rig.run(2.0).position(cruiser), FORWARD * 119.2, 0.002);
    }
}

#[test]
fn the_cruiser_follows_the_ground_falls_off_an_edge_and_brakes_when_left() {
    for mut rig in floors() {
        rig.add(Block::new([0.0, 1.0, 0.0], [20.0, 2.0, 20.0]));
        rig.add(slope([0.0, 0.0, 30.0], 0.0, 15.0));
        let cruiser = rig.spawn("cruiser", [0.0, 2.0, 0.0]);
        rig.spawn("travel", [9.0; 3]);

        assert_near!(rig.hold(Key::W).run(2.9).position(cruiser).y, 0.0, 0.002);
        let end = rig.run(1.1).tap(Key::Tab).run(3.0).position(cruiser);

        assert_near!(end.y, (end.z - 30.0) * 15_f32.to_radians().tan(), 0.05);
        assert_eq!(rig.velocity(cruiser), ZERO);
    }
}

#[test]
fn wind_moves_the_cruiser_only_inside_its_box() {
    for mut rig in floors() {
        let [inside, outside] = [0.0, 40.0].map(|x| rig.spawn("cruiser", [x, 0.0, 0.0]));
        let wind = rig.spawn("wind", [0.0; 3]);

        rig.set(wind, "everywhere = false").run(2.0);

        // Its `wind_drift` of the 5 m/s.
        assert_near!(rig.velocity(inside).z, 1.0);
        assert_eq!(rig.velocity(outside), ZERO);
    }
}
