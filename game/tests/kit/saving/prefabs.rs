use super::*;
use pawnkit::{
    nodes,
    parts::SpringArm,
    pawns::{Car, Character, Drone},
    playground::Windsock,
    projectile::{Projectile, ShotPool},
};

fn max_forward(rig: &Rig, drone: Handle<Node>) -> f32 {
    *rig.script::<Drone>(drone).max_forward
}

#[test]
fn every_pawn_goes_on_through_a_save_as_its_twin_does_without_one() {
    let studio = Studio::new();
    for name in MOVING_PAWNS {
        let [mut rig, mut twin] = [studio.rig(), rig_at(60.0)];
        let [pawn, _] = [&mut rig, &mut twin].map(|rig| {
            rig.add(Block::floor(4000.0));
            let pawn = place_over_floor(rig, name, 0.0);
            rig.hold(Key::MouseRight).hold(Key::W).run(1.0).mouse(90.0, 20.0).run(0.2);
            pawn
        });

        studio.set(&format!("data/pawns/{name}.rgs"), "'pawn.title' = 'Saved'");

        let mut ticks_since = 0;
        play_until(&mut rig, |rig| {
            twin.tick();
            assert_eq!((rig.possessed(), rig.cameras()), (pawn, 1), "{name}");
            assert_near!(rig.position(pawn), twin.position(pawn), 0.005);
            assert_near!(rig.velocity(pawn), twin.velocity(pawn), 0.005);
            assert_near!(rig.view().pose.position, twin.view().pose.position, 0.005);
            assert_near!(rig.view().pose.forward(), twin.view().pose.forward(), 0.001);
            ticks_since += u32::from(rig.hud().contains("Saved"));
            ticks_since > 20
        });
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn a_drone_in_flight_takes_its_new_thrust_damping_and_mass() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    let drone = rig.spawn("drone", [0.0, 10.0, 0.0]);
    rig.hold(Key::W).run(1.0);

    studio.set(DRONE, "max_forward = 12, lin_damping = 2, mass = 3");
    play_until(&mut rig, |rig| max_forward(rig, drone) == 12.0);

    assert_near!(rig.run(5.0).velocity(drone).z, 12.0 / 2.0);
    assert_eq!(body(&mut rig, drone).mass(), 3.0);
    assert_near!(rig.position(drone).y, 10.0, 0.2);
}

#[test]
fn an_instance_keeps_what_the_level_or_a_script_changed_on_it_through_many_saves() {
    let studio = Studio::new();
    studio.create(LEVEL, |rig| {
        for (name, x, fields) in
            [("plain", 0.0, ""), ("tuned", 5.0, "max_forward = 30, mass = 2"), ("scripted", 10.0, "")]
        {
            let drone = rig.spawn("drone", [x, 10.0, 0.0]);
            rig.set(drone, fields).graph_mut()[drone].set_name(name);
        }
    });
    let mut rig = studio.play(LEVEL);
    let drones = ["plain", "tuned", "scripted"].map(|name| rig.find(name));
    rig.run(0.1).set(drones[2], "max_forward = 7, mass = 9");

    // The prefab passes through the very values that the level gives.
    for (thrust, mass) in [(30.0, 2.0), (40.0, 4.0)] {
        studio.set(DRONE, &format!("max_forward = {thrust}, mass = {mass}, max_tilt = {thrust}"));
        play_until(&mut rig, |rig| max_forward(rig, drones[0]) == thrust);
    }

    assert_eq!(drones.map(|drone| max_forward(&rig, drone)), [40.0, 30.0, 7.0]);
    assert_eq!(drones.map(|drone| body(&mut rig, drone).mass()), [4.0, 2.0, 9.0]);
    assert_eq!(drones.map(|drone| *rig.script::<Drone>(drone).max_tilt), [40.0; 3]);
}

#[test]
fn nodes_and_scripts_come_go_and_move_with_the_prefab() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    let drone = rig.spawn("drone", [0.0, 10.0, 0.0]);
    let (socket, model) = (rig.find("FireSocket"), rig.find("Body"));
    rig.hold(Key::W).run(1.0);

    studio.edit(DRONE, |rig, root| {
        let (mast, socket, sound) =
            (add_pivot(rig, "Mast", [0.0, 1.0, 0.0]), rig.find("FireSocket"), rig.find("RotorSound"));
        rig.graph_mut().link_nodes(socket, mast);
        rig.graph_mut()[socket].remove_all_scripts();
        rig.graph_mut()[root].add_script(Listener::default());
        rig.set(root, "'pawn.hidden_from_own_view' = 'Mast', 'Arm/length' = 8").remove(sound);
        *rig.script_mut::<Drone>(root).spin.sound = Handle::NONE;
    });
    play_until(&mut rig, |rig| has_node(rig, "Mast"));

    let mast = rig.find("drone/Mast");
    assert_eq!((rig.graph()[socket].parent(), *rig.pawn(drone).hidden_from_own_view), (mast, mast));
    assert_near!(rig.position(mast) - rig.position(drone), UP, 1e-3);
    assert!(!has_node(&rig, "RotorSound") && rig.graph()[drone].has_script::<Listener>());
    assert_eq!(*rig.script::<SpringArm>(rig.find("Arm")).length, 8.0);
    assert!(rig.tap(Key::MouseLeft).run(0.2).events(EventKind::Fire).is_empty());
    // It leant when the prefab was saved, which must not become its rest.
    assert_near!(rig.release(Key::W).run(12.0).angles(model).pitch, 0.0, 0.01);
    let rotor = rig.find("Rotor1");
    assert!((rig.angles(rotor).yaw - rig.tick().angles(rotor).yaw).abs() > 1.0);
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn a_node_that_is_replaced_by_another_kind_works_as_that_kind() {
    const THING: &str = "data/props/thing.rgs";
    let studio = Studio::new();
    studio.create(THING, |rig| _ = add_pivot(rig, "slab", [0.0; 3]));
    let mut rig = studio.rig();
    rig.spawn("orbit", [0.0, 20.0, 0.0]);
    rig.spawn(THING, [0.0, 2.0, 0.0]);
    rig.run(0.1);

    let mut other = studio.rig();
    other.add(Block::floor(40.0));
    studio.save(THING, other.scene_mut());
    play_until(&mut rig, |rig| ground_at(rig, 0.0) == Some(2.0));

    let load = rig.add(Block::new([0.0, 4.0, 0.0], [1.0; 3]).weighing(1.0));
    assert_near!(rig.run(2.0).position(load).y, 2.5, 0.02);
}

#[test]
fn what_a_pawn_has_measured_of_its_prefab_is_measured_again() {
    let studio = Studio::new();
    let mut rig = studio.rig();
    rig.add(Block::floor(200.0));
    let (walker, car) = (rig.spawn("first_person", [0.0; 3]), rig.spawn("car", [9.0, 0.0, 0.0]));
    rig.hold(Key::ControlLeft).run(3.0);

    studio.set(
        "data/pawns/first_person.rgs",
        "'Camera/local_position' = [0, 1.2, 0], 'Gun/local_position' = [0, 0.1, 0], 'pawn.title' = 'Short'",
    );
    studio.set("data/pawns/car.rgs", "'WheelFrontLeft/local_position' = [0.8, 0.34, 2], 'pawn.title' = 'Long'");
    play_until(&mut rig, |rig| rig.hud().contains("Short") && rig.hud().contains("Long"));
    rig.release(Key::ControlLeft).run(3.0);

    assert_near!(rig.view().pose.position.y - rig.position(walker).y, 1.2, 1e-3);
    assert_near!(**rig.graph()[rig.find("Gun")].local_transform().position(), UP * 0.1, 1e-3);
    let wheel = *rig.script::<Car>(car).wheels.front_left;
    assert_near!(rig.pose(car).local_point(rig.position(wheel)).z, 2.0, 1e-3);
}

#[test]
fn a_saved_lens_shows_and_a_walker_goes_on_swinging_its_legs() {
    let studio = Studio::new();
    for name in ["orbit", "fixed_camera", "third_person"] {
        let mut rig = studio.rig();
        rig.add(Block::floor(2000.0));
        let pawn = place_over_floor(&mut rig, name, 0.0);
        rig.hold(Key::W).run(0.5);

        studio.edit(&format!("data/pawns/{name}.rgs"), |rig, _| {
            let node = rig.find("Camera");
            let camera: &mut fyrox::scene::camera::Camera = rig.graph_mut()[node].cast_mut().unwrap();
            camera.set_projection(camera.projection_value().with_z_far(3000.0));
        });
        play_until(&mut rig, |rig| rig.view().far == 3000.0);

        assert_eq!(rig.tap(Key::R).run(0.5).view().far, 3000.0);
        if let Ok(walker) = rig.graph().try_get_script_of::<Character>(pawn) {
            let limbs: Vec<Handle<Node>> = rig.graph().traverse_handle_iter(*walker.body).collect();
            let turns =
                |rig: &Rig| limbs.iter().map(|&limb| nodes::pose(rig.graph(), limb).rotation).collect::<Vec<Quat>>();
            let before = turns(&rig);
            assert!(turns(rig.run(0.15)).iter().zip(before).any(|(now, before)| now.angle_to(&before) > 0.1));
        }
    }
}

#[test]
fn a_save_reaches_through_nested_prefabs_and_one_with_a_script_more() {
    const PAIR: &str = "data/props/pair.rgs";
    const FLEET: &str = "data/props/fleet.rgs";
    let studio = Studio::new();
    studio.create(PAIR, |rig| {
        let [_, second] = [0.0, 5.0].map(|x| rig.spawn("drone", [x, 10.0, 0.0]));
        rig.set(second, "max_forward = 3").graph_mut()[second].add_script(Listener::default());
    });
    studio.create(FLEET, |rig| _ = rig.spawn(PAIR, [0.0; 3]));
    let mut rig = studio.rig();
    rig.spawn(FLEET, [0.0; 3]);
    let drones = |rig: &Rig| -> Vec<(f32, f32)> {
        let scripts = rig.graph().linear_iter().filter_map(|node| node.try_get_script::<Drone>());
        scripts.map(|drone| (*drone.max_forward, *drone.max_tilt)).collect()
    };
    let flown = rig.hold(Key::W).run(1.0).possessed();
    let reached = rig.position(flown).z;

    studio.edit(DRONE, |rig, root| {
        rig.set(root, "max_forward = 33, max_tilt = 11");
        add_pivot(rig, "Lamp", [0.0; 3]);
    });
    play_until(&mut rig, |rig| drones(rig) == [(33.0, 11.0), (3.0, 11.0)]);

    assert!(rig.possessed() == flown && rig.position(flown).z > reached);
    rig.spawn(FLEET, [0.0, 0.0, -30.0]);
    assert_eq!(drones(rig.tick())[2..], [(33.0, 11.0), (3.0, 11.0)]);
    assert_eq!(rig.graph().linear_iter().filter(|node| node.name() == "Lamp").count(), 4);
}

#[test]
fn shots_follow_their_prefab_in_the_air_and_from_the_muzzle_pooled_or_not() {
    let studio = Studio::new();
    for (pawn, shot) in [("drone", "missile"), ("first_person", "bullet")] {
        let prefab = format!("data/projectiles/{shot}.rgs");
        studio.set(
            &prefab,
            "initial_speed = 10, max_speed = 0, gravity_scale = 0, lifetime = 0, homing_acceleration = 0",
        );
        let mut rig = studio.rig();
        rig.add(Block::floor(4.0));
        place_over_floor(&mut rig, pawn, 0.0);
        let speeds = |rig: &Rig| -> Vec<f32> {
            let pools = rig.graph().linear_iter().filter_map(|node| node.try_get_script::<ShotPool>());
            let own = rig.graph().linear_iter().filter_map(|node| node.try_get_script::<Projectile>());
            let velocities = pools.flat_map(|pool| pool.shots()).map(|shot| shot.velocity());
            velocities.chain(own.map(Projectile::current_velocity)).map(|velocity| velocity.norm().round()).collect()
        };
        assert_eq!(speeds(rig.run(0.5).tap(Key::MouseLeft).run(0.2)), [10.0]);

        studio.set(&prefab, "initial_speed = 2, max_speed = 5");
        play_until(&mut rig, |rig| speeds(rig) == [5.0]);

        assert_eq!(speeds(rig.run(3.0).tap(Key::MouseLeft).run(0.2)), [5.0, 2.0]);
    }
}

#[test]
fn a_new_prefab_can_be_dropped_and_a_new_file_named_by_a_saved_one_is_found() {
    const FLAG: &str = "data/new folder/flag.rgs";
    let studio = Studio::new();
    let mut rig = studio.rig();
    let drone = rig.spawn("drone", [0.0, 10.0, 0.0]);
    rig.tick();

    studio.write("data/pawns/hornet.rgs", studio.read(DRONE));
    studio.create(FLAG, |rig| _ = rig.spawn("windsock", [0.0; 3]));
    studio.edit(DRONE, |rig, root| _ = add_instance(rig, FLAG, root));

    play_until(&mut rig, |rig| rig.graph().traverse_iter(drone).any(|(_, node)| node.has_script::<Windsock>()));
    play_until(&mut rig, |rig| rig.tap(Key::T).tick().hud().contains("Drop: hornet"));
}

#[test]
fn no_save_changes_a_playtest() {
    let studio = Studio::new();
    studio.write("test.toml", "seconds = 600\n[[spawn]]\nprefab = 'data/pawns/drone.rgs'");
    let (mut playtest, mut game) = (Rig::playtest(studio.kit(), studio.path("test.toml")), studio.rig());
    let drone = game.spawn("drone", [0.0; 3]);
    game.tick();

    studio.set(DRONE, "max_forward = 1");
    play_until(&mut game, |game| {
        playtest.tick();
        max_forward(game, drone) == 1.0
    });

    playtest.run(1.0);
    assert_eq!(max_forward(&playtest, playtest.find("drone")), 20.0);
}
