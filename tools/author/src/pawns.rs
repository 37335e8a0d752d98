//! The prefabs in `data/pawns`.

use crate::{
    bodies,
    characters::{first_person, guard, shoulder, side_scroller, third_person, top_down},
    model::{at, Model},
    palette::Paint,
    pawn_parts::{add_capsule, add_passenger_seat, add_seat, chase, name, weapon},
    places::see_through,
    prefab::{body, collider, cuboid, pivot, Prefab},
    studio::Studio,
    Outcome,
};
use fyrox::scene::{
    animation::AnimationPlayerBuilder,
    base::BaseBuilder,
    collider::ColliderShape,
    node::Node,
    rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased},
    Scene,
};
use pawnkit::{parts::Thruster, pawns::*, prelude::*};

type Recipe = fn(Prefab) -> Outcome<Scene>;

pub fn write(studio: &Studio) -> Outcome {
    let swept = || body(KinematicPositionBased).build_node();
    let hovering = body(Dynamic).with_mass(1.0).with_lin_damping(1.0).with_ang_damping(10.0).with_can_sleep(false);
    let recipes: [(&str, Node, Recipe); 13] = [
        ("orbit", pivot(), orbit),
        ("travel", pivot(), travel),
        (
            "drone",
            hovering.with_x_rotation_locked(true).with_z_rotation_locked(true).with_ccd_enabled(true).build_node(),
            drone,
        ),
        ("first_person", swept(), first_person),
        ("third_person", swept(), third_person),
        ("floater", swept(), floater),
        ("cruiser", swept(), cruiser),
        ("car", body(Dynamic).with_mass(1500.0).with_ccd_enabled(true).build_node(), car),
        ("fixed_camera", pivot(), fixed_camera),
        ("guard", swept(), guard),
        ("shoulder", swept(), shoulder),
        ("top_down", swept(), top_down),
        ("side_scroller", swept(), side_scroller),
    ];
    for (name, root, recipe) in recipes {
        studio.write_scene(&format!("data/pawns/{name}.rgs"), || recipe(Prefab::new(studio, name, root)))?;
    }
    Ok(())
}

fn orbit(mut prefab: Prefab) -> Outcome<Scene> {
    let mut orbit = Orbit::default();
    name(&mut orbit.pawn, "Orbit", "orbit");
    (*orbit.pawn.cursor, *orbit.pawn.look_scale) = (Cursor::Free, 0.8);
    let eye = at([0.0; 3], 0.0, -25.0, 0.0) * Pose::from([0.0, 0.0, -*orbit.distance]);
    *orbit.pawn.camera = prefab.camera(prefab.root, eye, 55.0);
    *orbit.pawn.hidden_from_own_view = prefab.model(prefab.root, "Body", [0.0; 3], &bodies::gimbal())?;
    prefab.finish(orbit)
}

fn travel(mut prefab: Prefab) -> Outcome<Scene> {
    let mut travel = Travel::default();
    name(&mut travel.pawn, "Travel", "travel");
    *travel.pawn.camera = prefab.camera(prefab.root, [0.0; 3], 75.0);
    *travel.pawn.hidden_from_own_view = prefab.model(prefab.root, "Body", [0.0; 3], &bodies::camera(Paint::Blue))?;
    prefab.finish(travel)
}

fn drone(mut prefab: Prefab) -> Outcome<Scene> {
    let (mut drone, root) = (Drone::default(), prefab.root);
    name(&mut drone.pawn, "Drone", "drone");
    chase(&mut drone.pawn, true, 1.5);
    (*drone.min_lift, *drone.turn_acceleration, *drone.pawn.crosshair) = (0.0, 926.0, true);
    prefab.add(root, "Collider", [0.0; 3], collider(cuboid([1.8, 0.8, 1.8]), 0.5).build_node());
    for (field, name, axis) in
        [(&mut drone.up_thruster, "UpThruster", UP), (&mut drone.forward_thruster, "ForwardThruster", FORWARD)]
    {
        **field = prefab.add(root, name, [0.0; 3], pivot());
        prefab.script(**field, Thruster { axis: axis.into(), ..Thruster::default() });
    }
    *drone.body = prefab.model(root, "Body", [0.0; 3], &bodies::drone())?;
    for (index, place) in bodies::ROTOR_PLACES.into_iter().enumerate() {
        drone.spin.rotors.push(prefab.model(*drone.body, &format!("Rotor{}", index + 1), place, &bodies::rotor())?);
    }
    *drone.spin.animation_player =
        prefab.add(root, "RotorAnimation", [0.0; 3], AnimationPlayerBuilder::new(BaseBuilder::new()).build_node());
    *drone.spin.sound = prefab.sound(root, "RotorSound", "rotor", 0.35, true)?;
    prefab.chase_camera(&mut drone.pawn, at([0.0, 0.2, 0.0], 0.0, -5.0, 0.0), 3.6, 0.9);
    let (socket, mut launcher) =
        (prefab.add(root, "FireSocket", [0.0, -0.22, 0.7], pivot()), weapon(prefab.studio, &["missile"])?);
    (*launcher.fire_rate, *launcher.inherit_velocity) = (2.0, 0.5);
    prefab.script(socket, launcher);
    prefab.finish(drone)
}

fn floater(mut prefab: Prefab) -> Outcome<Scene> {
    let mut floater = Floater::default();
    name(&mut floater.pawn, "Floater", "floater");
    chase(&mut floater.pawn, true, 1.5);
    *floater.movement.collider =
        prefab.add(prefab.root, "Collider", [0.0; 3], collider(ColliderShape::ball(0.4), 0.0).build_node());
    prefab.model(prefab.root, "Body", [0.0; 3], &bodies::floater())?;
    prefab.sound(prefab.root, "Hum", "hover", 0.06, true)?;
    prefab.chase_camera(&mut floater.pawn, at([0.0, 0.2, 0.0], 0.0, -10.0, 0.0), 3.0, 0.5);
    prefab.finish(floater)
}

fn cruiser(mut prefab: Prefab) -> Outcome<Scene> {
    let mut cruiser = Cruiser::default();
    name(&mut cruiser.pawn, "Cruiser", "cruiser");
    chase(&mut cruiser.pawn, true, 1.5);
    let ground = &mut cruiser.ground;
    (*ground.radius, *ground.height, *ground.step_height, *ground.push_force) = (0.8, 1.6, 0.3, 3000.0);
    add_capsule(&mut prefab, ground);
    prefab.model(prefab.root, "Body", [0.0; 3], &bodies::cruiser())?;
    prefab.sound(prefab.root, "Hum", "hover", 0.15, true)?;
    prefab.chase_camera(&mut cruiser.pawn, at([0.0, 1.2, 0.0], 0.0, -10.0, 0.0), 4.5, 0.5);
    add_seat(&mut prefab, None, "DriverSeat", [0.0, 0.42, -0.2], "Drive");
    prefab.finish(cruiser)
}

fn car(mut prefab: Prefab) -> Outcome<Scene> {
    let (mut car, root) = (Car::default(), prefab.root);
    name(&mut car.pawn, "Car", "car");
    chase(&mut car.pawn, false, 3.5);
    prefab.add(root, "Collider", [0.0, 0.66, 0.0], collider(cuboid([1.84, 0.62, 4.2]), 0.1).build_node());
    prefab.add(root, "CabinCollider", [0.0, 1.17, -0.35], collider(cuboid([1.3, 0.44, 1.8]), 0.4).build_node());
    prefab.model(root, "Body", [0.0; 3], &bodies::car())?;
    let wheels = &mut car.wheels;
    for (field, name, x, z) in [
        (&mut wheels.front_left, "WheelFrontLeft", 0.8, 1.4),
        (&mut wheels.front_right, "WheelFrontRight", -0.8, 1.4),
        (&mut wheels.rear_left, "WheelRearLeft", 0.8, -1.4),
        (&mut wheels.rear_right, "WheelRearRight", -0.8, -1.4),
    ] {
        **field = prefab.model(root, name, [x, 0.34, z], &bodies::wheel())?;
    }
    *car.sound = prefab.sound(root, "EngineSound", "engine", 0.15, true)?;
    prefab.chase_camera(&mut car.pawn, at([0.0, 1.3, 0.0], 0.0, -10.0, 0.0), 5.6, 0.4);
    see_through(&mut prefab, "Windows", &bodies::car_windows())?;
    add_seat(&mut prefab, None, "DriverSeat", [0.33, 0.47, -0.3], "Drive");
    add_passenger_seat(&mut prefab, [-0.33, 0.47, -0.3]);
    prefab.finish(car)
}

fn fixed_camera(mut prefab: Prefab) -> Outcome<Scene> {
    let mut camera = FixedCamera::default();
    name(&mut camera.pawn, "Security camera", "fixed_camera");
    *camera.pawn.limit_yaw = true;
    *camera.pawn.head = prefab.add(prefab.root, "Head", [0.0; 3], pivot());
    *camera.pawn.camera = prefab.camera(*camera.pawn.head, [0.0; 3], 60.0);
    *camera.pawn.hidden_from_own_view =
        prefab.model(*camera.pawn.head, "Body", [0.0; 3], &bodies::camera(Paint::White))?;
    prefab.model(
        prefab.root,
        "Mount",
        [0.0; 3],
        Model::default().bar(Paint::Steel, [0.0, -0.1, -0.25], [0.0, -0.4, -0.5], 0.06),
    )?;
    prefab.finish(camera)
}
