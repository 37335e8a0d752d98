use crate::support::*;
use pawnkit::pawns::Car;

const HUNDRED_KM_H: f32 = 100.0 / 3.6;
const MASSES: [f32; 3] = [800.0, 1500.0, 5000.0];

fn cars() -> impl Iterator<Item = (Rig, Handle<Node>)> {
    floors().map(|mut rig| {
        let car = rig.spawn("car", [0.0; 3]);
        (rig, car)
    })
}

fn reach_a_hundred(rig: &mut Rig, car: Handle<Node>) -> f32 {
    rig.hold(Key::W).run_until(15.0, |rig| rig.velocity(car).norm() >= HUNDRED_KM_H).unwrap()
}

/// Degrees between where it points and where it goes.
fn slide(rig: &Rig, car: Handle<Node>) -> f32 {
    level(rig.velocity(car)).angle(&level(rig.pose(car).forward())).to_degrees()
}

#[test]
fn at_full_lock_the_rear_axle_circles_as_its_wheelbase_says() {
    for (mut rig, wheelbase) in each([2.8, 3.4]) {
        rig.add(Block::floor(200.0));
        let car = rig.spawn("car", [0.0; 3]);
        for (name, x) in [("WheelFrontLeft", 0.8), ("WheelFrontRight", -0.8)] {
            rig.set(car, &format!("'{name}/local_position' = [{x}, 0.34, {}]", wheelbase - 1.4));
        }
        let (mut least, mut most) = (f32::MAX, f32::MIN);

        rig.hold(Key::A).watch(40.0, |rig| {
            let pedal = if rig.velocity(car).norm() < 1.5 { RawInput::Press } else { RawInput::Release };
            let rear = rig.input(pedal(Key::W)).pose(car).point(FORWARD * -1.4).x;
            (least, most) = if rig.time() > 3.0 { (least.min(rear), most.max(rear)) } else { (least, most) };
        });

        let expected = wheelbase / 30_f32.to_radians().tan();
        assert_near!((most - least) / 2.0, expected, expected * 0.05);
    }
}

#[test]
fn at_full_throttle_it_goes_straight_and_changes_up() {
    for (mut rig, drive) in each(["Front", "Rear", "All"]) {
        rig.add(Block::floor(2000.0));
        let car = rig.spawn("car", [0.0; 3]);

        assert_in!(reach_a_hundred(rig.set(car, &format!("drive = '{drive}'")), car), 6.0..10.0);

        assert_in!(rig.position(car).z, 80.0..200.0);
        assert_near!(rig.run(1.0).position(car).x, 0.0, 0.5);
        assert_in!(rig.script::<Car>(car).engine.gear(), 2..5);
    }
}

#[test]
fn it_brakes_straight_and_then_reverses() {
    for (mut rig, car) in cars() {
        reach_a_hundred(&mut rig, car);
        let from = rig.position(car);

        rig.release(Key::W).hold(Key::S).run_until(6.0, |rig| rig.velocity(car).z <= 0.0).unwrap();

        assert_in!(rig.position(car).z - from.z, 35.0..50.0);
        assert_near!(rig.position(car).x, from.x, 0.5);
        assert_in!(rig.run(2.0).velocity(car).z, -9.0..-2.0);
        assert!(rig.hud().contains("Gear R"));
    }
}

#[test]
fn full_lock_at_speed_neither_rolls_it_nor_spins_it() {
    for (mut rig, car) in cars() {
        reach_a_hundred(&mut rig, car);

        for key in [Key::A, Key::D, Key::A] {
            rig.hold(key).watch(3.0, |rig| {
                assert_in!(rig.angles(car).roll.abs(), 0.0..12.0);
                assert_in!(slide(rig, car), 0.0..20.0);
            });
            assert_in!(body(&mut rig, car).ang_vel().y.abs(), 0.15..1.0);
            rig.release(key);
        }
    }
}

#[test]
fn it_slides_under_the_handbrake_and_recovers() {
    for (mut rig, car) in cars() {
        rig.hold(Key::W).run_until(15.0, |rig| rig.velocity(car).norm() > 18.0).unwrap();

        assert_in!(slide(rig.hold(Key::A).hold(Key::Space).run(0.9), car), 15.0..70.0);

        rig.release(Key::A).release(Key::Space).run(2.5);
        assert_in!(slide(&rig, car), 0.0..3.0);
        assert!(rig.velocity(car).norm() > 8.0);
    }
}

#[test]
fn it_stays_parked_on_a_slope() {
    for mass in MASSES {
        for (mut rig, yaw) in each([0.0, 90.0]) {
            rig.add(slope([0.0; 3], 0.0, 15.0));
            // The player sits in the stock car, and has left the others.
            (mass != 1500.0).then(|| rig.spawn("travel", [9.0; 3]));
            let rotation = Angles::new(0.0, 15.0, 0.0).rotation() * Angles::from_yaw(yaw).rotation();
            let car = rig.spawn("car", Pose { position: ZERO, rotation });

            let parked = rig.set(car, &format!("mass = {mass}")).run(3.0).position(car);

            assert_near!(parked, ZERO, 0.05);
            assert_in!((rig.run(60.0).position(car) - parked).norm(), 0.0..0.01);
        }
    }
}

#[test]
fn after_a_drop_it_settles_and_the_wheels_carry_its_weight() {
    for (mut rig, mass) in each(MASSES) {
        rig.add(Block::floor(100.0));
        let car = rig.spawn("car", [0.0, 1.0, 0.0]);

        rig.set(car, &format!("mass = {mass}")).run(3.0).watch(3.0, |rig| {
            assert_near!(rig.velocity(car), ZERO, 0.01);
            let loads = rig.script::<Car>(car).wheels.wheels().map(|wheel| wheel.load);
            assert_near!(loads.iter().sum::<f32>(), mass * GRAVITY);
        });

        assert_near!(rig.position(car), ZERO, 0.03);
    }
}

#[test]
fn left_at_speed_it_stops_and_stays() {
    for (mut rig, car) in cars() {
        rig.spawn("travel", [9.0; 3]);
        reach_a_hundred(&mut rig, car);

        let parked = rig.tap(Key::Tab).release(Key::W).run(7.0).position(car);

        assert_near!(rig.run(10.0).position(car), parked, 0.01);
    }
}

#[test]
fn it_drives_after_it_has_long_been_parked() {
    for (mut rig, car) in cars() {
        rig.spawn("travel", [9.0; 3]);
        rig.tap(Key::Tab).run(20.0).tap(Key::Tab);

        assert_in!(rig.hold(Key::W).run(2.0).velocity(car).z, 4.0..15.0);
    }
}

#[test]
fn reset_rights_a_car_that_has_rolled_over() {
    for (mut rig, car) in cars() {
        rig.start().pawn_mut(car).teleport(Pose::new([9.0, 2.0, 0.0], Angles::new(30.0, 0.0, 180.0)));
        assert!((rig.run(3.0).pose(car).rotation * UP).y < -0.9);

        rig.tap(Key::R).run(1.0);

        assert_near!(rig.pose(car).rotation * UP, UP, 0.01);
        assert_near!(rig.position(car), ZERO, 0.02);
        assert_near!(rig.velocity(car), ZERO, 0.02);
    }
}

#[test]
fn it_crosses_the_seams_of_a_mesh_road_without_a_jolt() {
    for mut rig in rigs() {
        for piece in -2..80 {
            rig.add(Block::new([0.0, -0.5, piece as f32 * 4.0], [8.0, 1.0, 4.0]).as_mesh(true));
        }
        let car = rig.spawn("car", [0.0; 3]);
        reach_a_hundred(&mut rig, car);

        rig.release(Key::W).run(1.5).watch(3.0, |rig| {
            assert_near!(rig.velocity(car).y, 0.0, 0.01);
            assert_in!(rig.velocity(car).z, 24.0..29.0);
        });
    }
}

#[test]
fn it_rides_a_moving_platform() {
    for mut rig in rigs() {
        let platform = rig.add(Block::floor(12.0).moving(ZERO));
        let car = rig.spawn("car", [0.0; 3]);
        rig.run(8.0).watch(2.0, |rig| {
            let velocity = Vec3::new(1.5, 0.5, 1.0) * (rig.time() - 8.0);
            body(rig, platform).set_lin_vel(velocity);
        });

        rig.run(5.0);

        assert_near!(rig.position(car) - rig.position(platform), UP * 0.5, 0.15);
        assert_near!(rig.velocity(car), Vec3::new(3.0, 1.0, 2.0), 0.02);
    }
}

#[test]
fn it_presses_on_what_it_stands_on() {
    for mut rig in rigs() {
        let raft = rig.add(Block::floor(12.0).weighing(6000.0));
        body(&mut rig, raft).set_gravity_scale(0.0);
        let car = rig.spawn("car", [0.0; 3]);

        rig.run(1.0);

        // The car's weight is the only outside force on the two.
        assert_near!(rig.velocity(raft).y * 6000.0 + rig.velocity(car).y * 1500.0, -1500.0 * GRAVITY);
    }
}

#[test]
fn the_wheels_steer_by_ackermanns_rule_and_the_camera_settles_behind() {
    for (mut rig, car) in cars() {
        let radius = 2.8 / 30_f32.to_radians().tan();
        rig.hold(Key::A).run(1.0);
        for (name, across) in [("WheelFrontLeft", radius - 0.8), ("WheelFrontRight", radius + 0.8)] {
            let axle = rig.pose(rig.find(name)).rotation * LEFT;
            assert_near!(-axle.z / axle.x, 2.8 / across);
        }

        rig.hold(Key::W).mouse(900.0, 0.0).run(2.0).release(Key::A).run(4.0);
        assert_near!(wrap_degrees(rig.view().pose.angles().yaw - rig.angles(car).yaw), 0.0, 1.0);
    }
}
