//! The prefabs in `data/pawns` of the quadcopter, the plane, the boat, the truck and the turret, and their parts'.

use crate::{
    craft,
    model::at,
    palette::Paint,
    pawn_parts::{add_passenger_seat, add_seat, chase, name, weapon},
    places::see_through,
    prefab::{body, collider, cuboid, pivot, Prefab},
    studio::Studio,
    Outcome,
};
use fyrox::scene::{
    collider::ColliderShape,
    rigidbody::RigidBodyType::{Dynamic, Static},
    Scene,
};
use pawnkit::{
    motion::Drive,
    parts::{Hull, Seat, Thruster, Wing},
    pawns::{Boat, Car, Plane, Quadcopter, Turret},
    prelude::*,
};

type Recipe = fn(Prefab) -> Outcome<Scene>;

pub fn write(studio: &Studio) -> Outcome {
    let weighing = |kilograms: f32| body(Dynamic).with_mass(kilograms).with_ccd_enabled(true);
    let recipes: [(&str, Node, Recipe); 5] = [
        ("quadcopter", weighing(1.0).with_lin_damping(0.35).with_can_sleep(false).build_node(), quadcopter),
        ("plane", weighing(600.0).build_node(), plane),
        ("boat", weighing(1200.0).build_node(), boat),
        ("turret", pivot(), turret),
        ("truck", weighing(5000.0).build_node(), truck),
    ];
    for (name, root, recipe) in recipes {
        studio.write_scene(&format!("data/pawns/{name}.rgs"), || recipe(Prefab::new(studio, name, root)))?;
    }
    studio.write_scene("data/parts/wing.rgs", || Prefab::new(studio, "wing", pivot()).finish(Wing::default()))?;
    studio.write_scene("data/parts/hull.rgs", || Prefab::new(studio, "hull", pivot()).finish(Hull::default()))?;
    studio.write_scene("data/parts/seat.rgs", || Prefab::new(studio, "seat", pivot()).finish(Seat::default()))
}

fn add_box(prefab: &mut Prefab, name: &str, place: [f32; 3], size: [f32; 3], friction: f32) {
    prefab.add(prefab.root, name, place, collider(cuboid(size), friction).build_node());
}

fn add_thruster(prefab: &mut Prefab, name: &str, place: [f32; 3], axis: Vec3) -> Handle<Node> {
    let node = prefab.add(prefab.root, name, place, pivot());
    prefab.script(node, Thruster { axis: axis.into(), ..Thruster::default() });
    node
}

fn quadcopter(mut prefab: Prefab) -> Outcome<Scene> {
    let mut craft = Quadcopter::default();
    name(&mut craft.pawn, "Quadcopter", "drone");
    chase(&mut craft.pawn, false, 3.0);
    *craft.pawn.view_follows_body = true;
    add_box(&mut prefab, "Collider", [0.0; 3], [0.66, 0.2, 0.66], 0.5);
    prefab.model(prefab.root, "Body", [0.0; 3], &craft::quadcopter())?;
    for (index, place) in craft::ROTOR_PLACES.into_iter().enumerate() {
        let rotor = add_thruster(&mut prefab, &format!("Rotor{}", index + 1), place, UP);
        prefab.model(rotor, "Blades", [0.0; 3], &craft::blades(Paint::White, 0.0, 0.15))?;
        prefab.sound(rotor, "Whine", "rotor", 0.09, true)?;
    }
    prefab.chase_camera(&mut craft.pawn, at([0.0, 0.05, 0.0], 0.0, -8.0, 0.0), 1.5, 0.35);
    prefab.finish(craft)
}

/// `size` is its span and its chord, and `aspect_ratio` that of the whole wing which it is part of.
fn add_wing(
    prefab: &mut Prefab,
    name: &str,
    pose: Pose,
    size: [f32; 2],
    aspect_ratio: f32,
    flap_angle: f32,
) -> Outcome {
    let [span, chord] = size;
    let flap = chord * 0.22;
    let node = prefab.model(prefab.root, name, pose, &craft::wing(span, chord, flap))?;
    let mut wing = Wing::default();
    *wing.area = span * chord;
    *wing.aspect_ratio = aspect_ratio;
    *wing.flap_angle = flap_angle;
    *wing.flap_model = prefab.model(node, "Flap", [0.0, 0.0, flap - 0.7 * chord], &craft::flap(span, flap))?;
    prefab.script(node, wing);
    Ok(())
}

fn plane(mut prefab: Prefab) -> Outcome<Scene> {
    let (mut plane, root) = (Plane::default(), prefab.root);
    name(&mut plane.pawn, "Plane", "plane");
    chase(&mut plane.pawn, true, 2.5);
    add_box(&mut prefab, "Collider", [0.0, 1.0, 0.1], [0.88, 0.78, 4.6], 0.3);
    add_box(&mut prefab, "TailCollider", [0.0, 1.4, -3.4], [0.4, 0.25, 2.4], 0.3);
    // Its 100 kg give the plane the inertia of its span.
    let wings = collider(cuboid([10.0, 0.1, 1.25]), 0.3).with_density(Some(80.0));
    prefab.add(root, "WingCollider", [0.0, 0.95, -0.1], wings.build_node());
    prefab.model(root, "Body", [0.0; 3], &craft::fuselage())?;
    see_through(&mut prefab, "Windscreen", &craft::windscreen([0.0, 1.36, 0.5], 0.36))?;
    add_wing(&mut prefab, "LeftWing", at([2.6, 0.9, -0.1], 0.0, 3.0, 0.0) * tilted(3.0), [5.0, 1.6], 6.5, 5.0)?;
    add_wing(&mut prefab, "RightWing", at([-2.6, 0.9, -0.1], 0.0, 3.0, 0.0) * tilted(-3.0), [5.0, 1.6], 6.5, 5.0)?;
    add_wing(&mut prefab, "Tailplane", at([0.0, 1.45, -4.0], 0.0, -4.0, 0.0), [3.3, 0.95], 4.0, 20.0)?;
    add_wing(&mut prefab, "Fin", Pose::from([0.0, 2.15, -4.0]) * tilted(90.0), [1.5, 1.1], 3.0, 15.0)?;
    *plane.engine = add_thruster(&mut prefab, "Engine", [0.0, 1.0, 2.36], FORWARD);
    *plane.propeller = prefab.model(*plane.engine, "Propeller", [0.0; 3], &craft::blades(Paint::Ink, 90.0, 0.75))?;
    let wheels = &mut plane.wheels;
    *wheels.wheel_radius = 0.26;
    *wheels.braking = 5.0;
    *wheels.damping = 0.8;
    *wheels.front_left = prefab.model(root, "NoseWheel", [0.0, 0.26, 1.7], &craft::wheel(0.26, 0.14))?;
    *wheels.front_right = *wheels.front_left;
    *wheels.rear_left = prefab.model(root, "WheelLeft", [1.28, 0.26, -0.45], &craft::wheel(0.26, 0.16))?;
    *wheels.rear_right = prefab.model(root, "WheelRight", [-1.28, 0.26, -0.45], &craft::wheel(0.26, 0.16))?;
    *plane.sound = prefab.sound(root, "EngineSound", "propeller", 0.0, true)?;
    prefab.chase_camera(&mut plane.pawn, at([0.0, 1.9, 0.0], 0.0, -8.0, 0.0), 10.5, 1.4);
    let seat = add_seat(&mut prefab, None, "PilotSeat", [0.0, 0.98, -0.25], "Fly");
    *prefab.script_of::<Seat>(seat)?.exit = prefab.add(root, "Exit", [1.1, 0.0, -2.0], pivot());
    prefab.finish(plane)
}

/// With its left end up by so many degrees.
fn tilted(degrees: f32) -> Pose {
    Pose { position: ZERO, rotation: Quat::from_scaled_axis(FORWARD * degrees.to_radians()) }
}

fn boat(mut prefab: Prefab) -> Outcome<Scene> {
    let (mut boat, root) = (Boat::default(), prefab.root);
    name(&mut boat.pawn, "Boat", "boat");
    chase(&mut boat.pawn, false, 2.5);
    add_box(&mut prefab, "Collider", [0.0, 0.35, 0.0], [1.7, 0.7, 4.0], 0.6);
    prefab.model(root, "Body", [0.0; 3], &craft::boat())?;
    see_through(&mut prefab, "Windscreen", &craft::windscreen([0.0, 0.72, 0.55], 0.74))?;
    let hull = prefab.add(root, "Hull", [0.0, 0.35, 0.0], pivot());
    prefab.script(hull, Hull::default());
    *boat.motor = add_thruster(&mut prefab, "Motor", [0.0, -0.15, -2.15], FORWARD);
    prefab.model(*boat.motor, "Outboard", [0.0; 3], &craft::outboard())?;
    *boat.screw = prefab.model(*boat.motor, "Screw", [0.0, 0.0, -0.17], &craft::blades(Paint::Yellow, 90.0, 0.15))?;
    *boat.sound = prefab.sound(root, "MotorSound", "outboard", 0.1, true)?;
    prefab.chase_camera(&mut boat.pawn, at([0.0, 1.3, 0.0], 0.0, -12.0, 0.0), 5.8, 0.5);
    add_seat(&mut prefab, None, "DriverSeat", [0.36, 0.52, -0.25], "Take the helm");
    add_passenger_seat(&mut prefab, [-0.36, 0.52, -0.25]);
    prefab.finish(boat)
}

fn turret(mut prefab: Prefab) -> Outcome<Scene> {
    let (mut turret, root) = (Turret::default(), prefab.root);
    name(&mut turret.pawn, "Turret", "turret");
    *turret.pawn.crosshair = true;
    *turret.pawn.min_pitch = -35.0;
    *turret.pawn.max_pitch = 65.0;
    *turret.stand = prefab.add(root, "Stand", [0.0; 3], body(Static).build_node());
    prefab.add(
        *turret.stand,
        "Collider",
        [0.0, 0.55, 0.0],
        collider(ColliderShape::cylinder(0.55, 0.55), 0.7).build_node(),
    );
    prefab.model(root, "Foot", [0.0; 3], &craft::turret_foot())?;
    *turret.mount = prefab.model(root, "Mount", [0.0; 3], &craft::turret_mount())?;
    *turret.barrel = prefab.add(*turret.mount, "Barrel", [0.0, 1.35, 0.0], pivot());
    let socket = prefab.add(*turret.barrel, "Weapon", [0.0, 0.0, 1.42], pivot());
    let mut gun = weapon(prefab.studio, &["bullet", "grenade"])?;
    *gun.max_aim_angle = 4.0;
    *gun.fire_rate = 8.0;
    *gun.spread = 0.4;
    prefab.model(*turret.barrel, "Gun", [0.0; 3], &craft::turret_barrel())?;
    prefab.script(socket, gun);
    *turret.sound = prefab.sound(root, "TurnSound", "servo", 0.0, true)?;
    prefab.chase_camera(&mut turret.pawn, at([0.0, 1.6, 0.0], 0.0, -3.0, 0.0), 3.2, 0.7);
    add_seat(&mut prefab, Some(*turret.mount), "GunnerSeat", [0.0, 0.66, -0.85], "Man the gun");
    prefab.finish(turret)
}

fn truck(mut prefab: Prefab) -> Outcome<Scene> {
    let (mut car, root) = (Car::default(), prefab.root);
    name(&mut car.pawn, "Truck", "car");
    chase(&mut car.pawn, false, 3.0);
    add_box(&mut prefab, "Collider", [0.0, 0.95, 0.0], [2.4, 0.66, 6.2], 0.1);
    add_box(&mut prefab, "CabCollider", [0.0, 1.88, 1.5], [2.1, 1.2, 1.8], 0.4);
    prefab.model(root, "Body", [0.0; 3], &craft::truck())?;
    see_through(&mut prefab, "Windows", &craft::truck_windows())?;
    let mut wheel = |name: &str, x: f32, z: f32| prefab.model(root, name, [x, 0.5, z], &craft::wheel(0.5, 0.38));
    let wheels = &mut car.wheels;
    *wheels.front_left = wheel("WheelFrontLeft", 1.02, 2.05)?;
    *wheels.front_right = wheel("WheelFrontRight", -1.02, 2.05)?;
    *wheels.rear_left = wheel("WheelRearLeft", 1.02, -2.2)?;
    *wheels.rear_right = wheel("WheelRearRight", -1.02, -2.2)?;
    *wheels.more_wheels = vec![wheel("WheelMiddleLeft", 1.02, -1.05)?, wheel("WheelMiddleRight", -1.02, -1.05)?];
    *wheels.wheel_radius = 0.5;
    *wheels.travel = 0.22;
    *wheels.grip = 0.9;
    *wheels.braking = 7.0;
    *car.engine.drive = Drive::All;
    *car.engine.torque_curve = [(700.0, 600.0), (1500.0, 900.0), (2400.0, 880.0), (3200.0, 650.0)]
        .map(|(rpm, torque)| Vec2::new(rpm, torque))
        .to_vec();
    *car.engine.gear_ratios = vec![17.0, 11.5, 8.0, 5.6];
    *car.engine.reverse_speed = 6.0;
    *car.max_steer = 34.0;
    *car.steer_time = 0.35;
    *car.center_of_mass = Vec3::new(0.0, 0.7, 0.1);
    *car.air_drag = 2.6;
    *car.sound = prefab.sound(root, "EngineSound", "diesel", 0.15, true)?;
    prefab.chase_camera(&mut car.pawn, at([0.0, 2.7, 0.0], 0.0, -12.0, 0.0), 8.0, 0.9);
    add_seat(&mut prefab, None, "DriverSeat", [0.5, 1.48, 1.15], "Drive");
    let gun = prefab.instance(root, "pawns/turret", "truck_turret", [0.0, 1.28, -1.5])?;
    let turret = prefab.script_of::<Turret>(gun)?;
    *turret.pawn.selectable = false;
    let stand = *turret.stand;
    prefab.scene.graph[stand].set_enabled(false);
    prefab.finish(car)
}
