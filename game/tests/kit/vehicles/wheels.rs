use super::*;
use pawnkit::pawns::Car;

/// Holds about so many m/s until it is 6 m on, and gives its lowest height and its hardest jolt, in m/s².
fn creep(rig: &mut Rig, car: Handle<Node>, speed: f32) -> (f32, f32) {
    let (mut lowest, mut hardest, mut before) = (0.0_f32, 0.0_f32, rig.run(1.0).velocity(car));
    while rig.position(car).z < 9.0 {
        let pedal = if rig.velocity(car).z < speed { RawInput::Press } else { RawInput::Release };
        let now = rig.input(pedal(Key::W)).tick().velocity(car);
        lowest = lowest.min(rig.position(car).y);
        hardest = hardest.max((now - std::mem::replace(&mut before, now)).norm() / rig.dt());
        assert!(rig.time() < 30.0, "it is stuck at {}", rig.position(car));
    }
    (lowest, hardest)
}

#[test]
fn it_rolls_over_a_gap_of_20_cm() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        for z in [-6.1, 14.1] {
            rig.add(Block::new([0.0, -0.5, z], [20.0, 1.0, 20.0]).as_mesh(is_mesh));
        }
        let car = rig.spawn("car", [0.0; 3]);

        let (lowest, hardest) = creep(&mut rig, car, 1.0);

        assert!(lowest > -0.03 && hardest < GRAVITY, "{lowest} m, {hardest} m/s²");
    }
}

#[test]
fn it_rolls_up_a_kerb_of_12_cm() {
    for (mut rig, (is_mesh, yaw, speed)) in each([(false, 0.0, 1.0), (true, 0.0, 1.5), (true, 35.0, 2.0)]) {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        let kerb = facing([0.0, 0.06, 4.0], yaw);
        rig.add(Block::new(kerb.point(FORWARD * 15.0), [30.0, 0.12, 30.0]).turned(kerb.angles()).as_mesh(is_mesh));
        let car = rig.spawn("car", [0.0; 3]);

        assert_in!(creep(&mut rig, car, speed).1, 0.0..GRAVITY);

        assert_near!(rig.run(2.0).position(car).y, 0.12, 0.01);
    }
}

fn braking_distance(rig: &mut Rig, floor: Block) -> f32 {
    rig.add(floor);
    let car = rig.spawn("car", [0.0; 3]);
    rig.run(0.5).pawn_mut(car).launch(FORWARD * 100.0 / 3.6);
    rig.tick().hold(Key::S).run_until(40.0, |rig| rig.velocity(car).z < 0.1).unwrap();
    rig.position(car).z
}

#[test]
fn on_ice_it_takes_over_200_m_to_stop() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        assert_in!(braking_distance(&mut rig, Block::floor(2000.0).with_friction(0.1).as_mesh(is_mesh)), 200.0..300.0);
    }
}

#[test]
fn ground_whose_friction_was_never_set_grips_as_a_road_does() {
    let [unset, road] =
        [0.0, 0.7].map(|it| braking_distance(&mut rig_at(60.0), Block::floor(2000.0).with_friction(it)));
    assert_eq!(unset, road);
}

#[test]
fn the_six_wheels_of_the_truck_bear_it_level_and_only_the_listed_ones_steer_and_drive() {
    for mut rig in floors() {
        let truck = rig.spawn("truck", [0.0; 3]);
        let wheels = |rig: &Rig| rig.script::<Car>(truck).wheels.state().all_wheels().to_vec();
        assert_near!(wheels(rig.run(1.0)).iter().map(|wheel| wheel.load).sum::<f32>(), 5000.0 * GRAVITY);
        assert!(wheels(&rig).iter().all(|wheel| wheel.load > 5000.0) && tilt(&rig, truck) < 0.1);

        let [left, right] = ["WheelRearLeft", "WheelRearRight"].map(|name| rig.find(name));
        *rig.script_mut::<Car>(truck).wheels.steered = vec![left, right];
        let steering: Vec<f32> = wheels(rig.hold(Key::A).run(1.0)).iter().map(|wheel| wheel.steer).collect();
        assert!(steering[2] < -10.0 && steering[3] < -10.0 && steering.iter().filter(|&&it| it == 0.0).count() == 4);
        assert!(rig.hold(Key::W).run(2.0).angles(truck).yaw > 10.0);
    }
}

#[test]
fn a_wheel_that_is_not_driven_does_not_push() {
    for (driven, is_on_ice) in [("WheelFrontLeft", true), ("WheelRearLeft", false)] {
        let mut rig = rig_at(60.0);
        rig.add(Block::new([0.0, -0.5, 50.0], [100.0, 1.0, 100.0]).with_friction(0.01));
        rig.add(Block::new([0.0, -0.5, -50.0], [100.0, 1.0, 100.0]));
        let car = rig.spawn("car", [0.0; 3]);
        *rig.script_mut::<Car>(car).wheels.driven = vec![rig.find(driven)];

        assert_eq!(rig.hold(Key::W).run(0.6).velocity(car).z < 0.1, is_on_ice);
    }
}

#[test]
fn the_check_names_a_listed_wheel_that_is_none_and_too_many() {
    let mut rig = floors().next().unwrap();
    let car = rig.spawn("car", [0.0; 3]);
    let body = rig.find("Body");
    let wheels = &mut rig.script_mut::<Car>(car).wheels;
    *wheels.steered = vec![body];
    *wheels.more_wheels = vec![*wheels.rear_left; 40];

    assert_fault(&mut rig, "`steered[0]` is \"Body\"");
    assert_fault(&mut rig, "44 wheels, and only 32");
    assert!(rig.hold(Key::W).run(1.0).pose(car).is_finite());
}

#[test]
fn what_lies_overturned_is_righted_where_it_is() {
    let cases = [
        ("car", 180.0, 1.4),
        ("car", 90.0, 0.95),
        ("truck", 180.0, 2.6),
        ("truck", -90.0, 1.25),
        ("plane", 180.0, 1.7),
    ];
    for (mut rig, (name, roll, height)) in each(cases) {
        rig.add(Block::floor(200.0).as_mesh(true));
        let vehicle = rig.spawn(name, turned_over([0.0, height, 0.0], roll));
        let lying = rig.run(4.0).position(vehicle);
        assert!(rig.hud().contains("Turn it over"), "{}", rig.hud());

        rig.tap(Key::Space).run(4.0);

        assert_in!(tilt(&rig, vehicle), 0.0..1.0);
        assert_near!(horizontal(rig.position(vehicle) - lying), ZERO, 1.0);
    }
}

#[test]
fn a_pad_that_throws_straight_up_lets_a_vehicle_roll_on() {
    for (mut rig, name) in each(["car", "truck"]) {
        rig.add(Block::floor(1000.0));
        rig.spawn("jump_pad", [0.0, 0.0, 20.0]);
        let vehicle = rig.spawn(name, [0.0; 3]);
        let mut speed = 0.0;

        let is_thrown = |rig: &Rig| {
            let velocity = rig.velocity(vehicle);
            speed = if velocity.y < 5.0 { velocity.z } else { speed };
            velocity.y >= 5.0
        };
        rig.hold(Key::W).run_until(10.0, is_thrown).unwrap();

        assert_near!(rig.velocity(vehicle).z, speed);
        assert!(rig.run(4.0).position(vehicle).z > 40.0);
    }
}
