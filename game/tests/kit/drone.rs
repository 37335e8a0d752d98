use crate::support::*;
use fyrox::scene::sound::{Sound, Status};
use pawnkit::parts::Thruster;

fn drone(rig: &mut Rig) -> Handle<Node> {
    rig.spawn("drone", [0.0, 10.0, 0.0])
}

fn thrust(rig: &Rig, name: &str) -> f32 {
    let node = rig.find(name);
    rig.script::<Thruster>(node).thrust(rig.graph(), node)
}

fn lean(rig: &Rig) -> f32 {
    -rig.angles(rig.find("Body")).pitch
}

/// The degrees that each rotor turns in so many seconds.
fn rotor_turns(rig: &mut Rig, seconds: f32) -> [f32; 4] {
    let yaws = |rig: &Rig| [1, 2, 3, 4].map(|number| rig.angles(rig.find(&format!("Rotor{number}"))).yaw);
    let (mut before, mut turned) = (yaws(rig), [0.0; 4]);
    rig.watch(seconds, |rig| {
        let now = yaws(rig);
        turned = std::array::from_fn(|index| turned[index] + wrap_degrees(now[index] - before[index]));
        before = now;
    });
    turned
}

#[test]
fn it_hovers_for_a_minute_at_any_mass_and_gravity() {
    for (mut rig, (mass, gravity, scale)) in
        each([(0.027, GRAVITY, 1.0), (1.0, GRAVITY, 1.0), (50.0, GRAVITY, 0.5), (1.0, 1.62, 1.0)])
    {
        *rig.graph_mut().physics.gravity = UP * -gravity;
        let drone = drone(&mut rig);

        rig.set(drone, &format!("mass = {mass}, gravity_scale = {scale}")).run(60.0);

        assert_near!(rig.position(drone), UP * 10.0, 0.01);
        assert_near!(thrust(&rig, "UpThruster"), mass * gravity * scale);
        assert_eq!(thrust(&rig, "ForwardThruster"), 0.0);
    }
}

#[test]
fn one_that_appears_during_play_hovers_too() {
    for mut rig in rigs() {
        let drone = drone(rig.run(0.5));

        assert_near!(rig.run(10.0).position(drone).y, 10.0, 0.01);
    }
}

#[test]
fn forward_ramps_to_full_thrust_and_tops_out_level() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);

        let ramp = rig.hold(Key::W).run_until(1.0, |rig| thrust(rig, "ForwardThruster") > 19.999).unwrap();
        rig.run(10.0 - ramp);

        assert_near!(ramp, 0.4, rig.dt());
        assert_near!(rig.velocity(drone).z, 20.0);
        assert_near!(rig.position(drone).y, 10.0, 0.01);
    }
}

#[test]
fn it_climbs_and_sinks_at_what_its_thrust_leaves_over() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);

        assert_near!(rig.hold(Key::Space).run(10.0).velocity(drone).y, 10.19);
        assert_near!(rig.release(Key::Space).hold(Key::ControlLeft).run(10.0).velocity(drone).y, -GRAVITY);
    }
}

#[test]
fn it_turns_level_and_stops_turning_soon() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);

        rig.hold(Key::A).watch(10.0, |rig| {
            assert_near!(rig.pose(drone).rotation * UP, UP, 1e-4);
        });
        assert_near!(body(&mut rig, drone).ang_vel().y.to_degrees(), 92.6);

        let yaw = rig.angles(drone).yaw;
        assert_in!(wrap_degrees(rig.release(Key::A).run(3.0).angles(drone).yaw - yaw), 0.0..15.0);
    }
}

#[test]
fn it_turns_evenly_through_every_heading() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);
        let mut yaw = rig.hold(Key::A).run(2.0).angles(drone).yaw;

        rig.watch(120.0, |rig| {
            let now = rig.angles(drone).yaw;
            assert_in!(wrap_degrees(now - yaw) / rig.dt(), 88.0..125.0);
            yaw = now;
        });
    }
}

#[test]
fn the_model_leans_into_forward_and_recovers() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);

        let full = rig.hold(Key::W).run_until(1.0, |rig| lean(rig) > 29.999).unwrap();
        assert_near!(full, 0.357, rig.dt());
        assert_near!(rig.angles(drone).pitch, 0.0, 1e-3);

        assert_near!(lean(rig.run(0.5).release(Key::W).run(1.0)), 11.04);
    }
}

#[test]
fn at_full_lean_it_leans_back_at_once() {
    for mut rig in rigs() {
        drone(&mut rig);

        rig.hold(Key::W).run(3.0).release(Key::W).hold(Key::S).tick();

        // The tilt rate and the recovery of 30° both take it back.
        assert_near!(30.0 - lean(&rig), 130.0 * rig.dt());
    }
}

#[test]
fn neighbouring_rotors_turn_against_each_other_and_faster_with_thrust() {
    for mut rig in rigs() {
        drone(&mut rig);
        let pitch = |rig: &Rig| rig.graph()[rig.find("RotorSound")].cast::<Sound>().unwrap().pitch();

        for (turned, expected) in rotor_turns(rig.run(1.0), 1.0).into_iter().zip([500.0, -500.0, 500.0, -500.0]) {
            assert_near!(turned, expected);
        }
        let hum = pitch(&rig);

        assert_in!(rotor_turns(rig.hold(Key::Space).run(1.0), 1.0)[0], 600.0..900.0);
        assert!(pitch(&rig) > hum * 1.2);
    }
}

#[test]
fn a_drone_left_at_speed_slows_to_a_hover() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);
        rig.spawn("travel", [0.0; 3]);

        rig.hold(Key::W).hold(Key::Space).run(8.0).tap(Key::Tab).run(10.0);

        assert_near!(rig.velocity(drone), ZERO, 0.01);
        assert_near!(rotor_turns(&mut rig, 1.0)[0], 500.0);
        assert_eq!(rig.graph()[rig.find("RotorSound")].cast::<Sound>().unwrap().status(), Status::Playing);
    }
}

#[test]
fn it_takes_off_after_a_rest() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        let drone = drone(&mut rig);

        rig.hold(Key::ControlLeft).run(4.0).release(Key::ControlLeft).run(10.0);
        assert_near!(rig.position(drone).y, 0.4, 0.02);

        assert!(rig.hold(Key::Space).run(1.0).position(drone).y > 3.0);
    }
}

#[test]
fn it_stays_on_its_side_of_a_thin_wall() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(wall([0.0, 0.0, 120.3], 0.0, 0.05).as_mesh(is_mesh));
        let drone = drone(&mut rig);

        rig.hold(Key::W).watch(10.0, |rig| assert_in!(rig.position(drone).z, 0.0..120.0));

        assert_near!(rig.position(drone).z, 119.4, 0.05);
        assert_eq!(rig.events(EventKind::Impact)[0].other, "wall");
    }
}

#[test]
fn an_idle_drone_drifts_with_the_wind() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);
        rig.spawn("wind", facing([0.0; 3], 90.0));

        assert_near!(rig.run(10.0).velocity(drone), LEFT * 5.0, 0.1);
    }
}

#[test]
fn steering_by_mouse_turns_it_to_the_view() {
    for mut rig in rigs() {
        let drone = drone(&mut rig);

        rig.set(drone, "steer_by_mouse = true").mouse(-600.0, 0.0).run(4.0);

        assert_near!(rig.angles(drone).yaw, 60.0, 1.0);
        assert_near!(rig.view().pose.angles().yaw, 60.0, 1.0);
    }
}

#[test]
fn a_thruster_pushes_any_body_at_its_own_place() {
    for mut rig in rigs() {
        *rig.graph_mut().physics.gravity = ZERO;
        let block = rig.add(Block::new([0.0; 3], [2.0; 3]).weighing(6.0));
        let nozzle = add_pivot(&mut rig, "nozzle", LEFT * 0.01);
        rig.graph_mut()[nozzle].add_script(Thruster { strength: 12.0.into(), axis: FORWARD.into() });
        rig.graph_mut().link_nodes(nozzle, block);

        rig.run(1.0);

        // A cube's moment of inertia is its mass times its side squared over 6.
        assert_near!(rig.velocity(block).z, 12.0 / 6.0);
        assert_near!(body(&mut rig, block).ang_vel().y, -12.0 * 0.01 / 4.0);
    }
}
