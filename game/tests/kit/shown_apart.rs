//! The stock scripts keep what is shown apart from what is simulated.

use crate::support::*;
use fyrox::scene::{base::BaseBuilder, mesh::MeshBuilder};
use pawnkit::{
    control::{PlayerController, View},
    parts::{Monitor, SpringArm, Thruster},
    pawns::{Car, Character, Drone, FixedCamera},
};

fn unpresented() -> Rig {
    Rig::with(Pawnkit::new().without_presentation().register::<Listener>(), 60.0)
}

fn local_pose(rig: &Rig, name: &str) -> Pose {
    let local = rig.graph()[rig.find(name)].local_transform();
    Pose { position: **local.position(), rotation: **local.rotation() }
}

#[test]
fn without_presentation_a_pawn_moves_the_same_and_its_models_do_not() {
    for (name, model) in [
        ("car", "WheelFrontLeft"),
        ("drone", "Body"),
        ("drone", "Rotor1"),
        ("third_person", "Body"),
        ("orbit", "Camera"),
    ] {
        let [shown, unshown] = [rig_at(60.0), unpresented()].map(|mut rig| {
            rig.add(Block::floor(200.0));
            rig.add(Block::new([0.0, 0.05, 23.0], [40.0, 0.1, 40.0]));
            let pawn = place_over_floor(&mut rig, name, 0.0);
            let placed = local_pose(rig.start(), model);
            let mut path = Vec::new();
            let mut has_moved = false;
            rig.hold(Key::W).hold(Key::MouseRight).watch(2.0, |rig| {
                path.push(rig.mouse(1.0, 0.0).pose(pawn));
                has_moved |= local_pose(rig, model) != placed;
            });
            (path, has_moved, rig.pawn(pawn).readouts().len())
        });

        assert_eq!(shown.0, unshown.0, "{name}");
        assert!(shown.1 && shown.2 > 0, "{name}");
        assert!(!unshown.1 && unshown.2 == 0, "{name}");
    }
}

#[test]
fn a_crouch_lowers_the_muzzle_without_presentation() {
    let mut rig = unpresented();
    rig.add(Block::floor(20.0));
    rig.spawn("first_person", [0.0; 3]);
    let muzzle = rig.find("Weapon");
    let standing = rig.run(0.5).position(muzzle).y;

    rig.hold(Key::ControlLeft).run(1.0);

    assert_near!(standing - rig.position(muzzle).y, 1.8 * (1.0 - 0.62), 0.001);
}

#[test]
fn an_arm_moves_without_presentation_only_if_it_carries_something_simulated() {
    for carries_script in [false, true] {
        let mut rig = unpresented();
        rig.spawn("travel", [0.0, 50.0, 0.0]);
        let arm = add_pivot(&mut rig, "arm", ZERO);
        rig.graph_mut()[arm].add_script(SpringArm::default());
        let end = add_pivot(&mut rig, "end", ZERO);
        let load = add_pivot(&mut rig, "load", ZERO);
        rig.graph_mut().link_nodes(end, arm);
        rig.graph_mut().link_nodes(load, end);
        rig.run(0.1);
        if carries_script {
            listen_on(&mut rig, load);
        }

        rig.add(wall([0.0, 0.0, -2.0], 180.0, 0.1));

        assert_near!(rig.tick().position(load).z, if carries_script { -2.0 + 0.12 } else { -3.0 }, 0.005);
    }
}

#[test]
fn a_monitor_follows_a_camera_on_an_arm_in_the_same_tick_whichever_was_registered_first() {
    let pawns = || Pawnkit::default().register::<PlayerController>().register::<Character>();
    for kit in
        [pawns().register::<Monitor>().register::<SpringArm>(), pawns().register::<SpringArm>().register::<Monitor>()]
    {
        let mut rig = Rig::with(kit, 60.0);
        rig.add(Block::floor(100.0));
        let hero = rig.spawn("third_person", [0.0; 3]);
        let mut monitor = Monitor::default();
        *monitor.source = hero;
        MeshBuilder::new(BaseBuilder::new().with_script(monitor)).build(rig.graph_mut());
        let camera = *rig.run(0.1).pawn(hero).camera;
        let picture = rig.find("Monitor Camera");
        let before = rig.position(camera);

        rig.add(wall([0.0, 0.0, -1.0], 180.0, 0.1));
        rig.tick();

        assert!(rig.position(camera).z > before.z + 1.0);
        assert_near!(rig.position(picture), rig.position(camera), 1e-5);
    }
}

#[test]
fn a_fixed_camera_zooms_without_presentation_and_leaves_its_lens_alone() {
    let mut rig = unpresented();
    let pawn = rig.spawn("fixed_camera", [0.0; 3]);
    let lens = |rig: &Rig| View::of_camera(rig.graph(), *rig.pawn(pawn).camera).unwrap().fov;
    let placed = lens(rig.start());

    rig.input(RawInput::Wheel(2.0)).tick();

    assert_near!(rig.script::<FixedCamera>(pawn).fov().unwrap(), placed * 0.81, 1e-3);
    assert_eq!(lens(&rig), placed);
}

#[test]
fn turning_the_view_of_a_pawn_that_no_one_drives_changes_nothing_of_its_motion() {
    for name in ["car", "drone"] {
        let [still, turned] = [0.0, 1.0].map(|degrees| {
            let mut rig = rig_at(60.0);
            rig.spawn("travel", [0.0, 50.0, 0.0]);
            rig.add(slope([0.0; 3], 0.0, 5.0));
            let pawn = rig.spawn(name, [0.0, 0.5, 0.0]);
            let mut path = Vec::new();
            let mut note = |rig: &mut Rig| {
                rig.pawn_mut(pawn).turn_view(degrees);
                path.push(rig.pose(pawn));
            };
            rig.watch(8.0, &mut note);
            assert_eq!(rig.pawn(pawn).is_resting(), degrees == 0.0, "{name}");
            body(&mut rig, pawn).set_lin_vel(FORWARD * 3.0);
            rig.watch(1.0, &mut note);
            path
        });

        assert!(still == turned, "{name}");
    }
}

#[test]
fn a_parked_car_notices_a_change_to_its_wheels() {
    let mut rig = rig_at(60.0);
    rig.spawn("travel", [0.0, 50.0, 0.0]);
    rig.add(Block::floor(100.0));
    let car = rig.spawn("car", [0.0; 3]);
    let parked = rig.run(6.0).position(car).y;

    *rig.script_mut::<Car>(car).wheels.wheel_radius += 0.05;

    assert_near!(rig.run(3.0).position(car).y, parked + 0.05, 0.002);
}

#[test]
fn a_drone_leaves_its_thrusters_strength_alone_and_one_that_it_lets_go_has_it_again() {
    let mut rig = rig_at(60.0);
    let drone = rig.spawn("drone", [0.0, 10.0, 0.0]);
    let node = rig.find("UpThruster");
    let thrust = |rig: &Rig| rig.script::<Thruster>(node).thrust(rig.graph(), node);
    *rig.script_mut::<Thruster>(node).strength = 100.0;

    assert_near!(rig.run(2.0).position(drone).y, 10.0, 0.01);
    assert_eq!(*rig.script::<Thruster>(node).strength, 100.0);
    assert_near!(thrust(&rig), body(&mut rig, drone).mass() * GRAVITY);

    *rig.script_mut::<Drone>(drone).up_thruster = Handle::NONE;
    assert!(rig.run(1.0).position(drone).y > 12.0);
    assert_eq!(thrust(&rig), 100.0);
}
