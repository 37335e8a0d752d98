//! Every rigid body keeps its rotation, its speed and sound numbers.

use super::scenery::*;
use crate::support::*;
use fyrox::{
    core::math::curve::{CurveKey, CurveKeyKind},
    generic_animation::track::TrackBinding,
    scene::{
        animation::{Animation, AnimationContainer, AnimationPlayerBuilder, Track},
        base::BaseBuilder,
        rigidbody::RigidBodyType,
    },
};
use proptest::{collection::vec, prelude::*};

/// In degrees. The engine cannot be given a rotation of about half a turn more exactly.
const NEAREST: f32 = 0.05;

/// Its angles, spin and scale, and whether it is dynamic and has a parent.
type Spinner = (Angles, Vec3, [f32; 3], bool, bool);

fn degrees_between(first: Quat, second: Quat) -> f32 {
    2.0 * (first.inverse() * second).imag().norm().min(1.0).asin().to_degrees()
}

#[test]
fn any_body_turns_evenly_whatever_its_scale_and_parent() {
    let scale = prop_oneof![Just([1.0; 3]), [0.1_f32..10.0, 0.1_f32..10.0, 0.1_f32..10.0]];
    let bodies = vec((angles(), prop_oneof![Just(ZERO), vector(6.0)], scale, any::<bool>(), any::<bool>()), 20);
    let spin = |(bodies, frame, rate): (Vec<Spinner>, Angles, f32)| {
        let mut rig = Rig::at(rate);
        *rig.graph_mut().physics.gravity = ZERO;
        let parent = add_pivot(&mut rig, "parent", Pose::new([3.0, 1.0, 2.0], frame));
        let mut spinning = Vec::new();
        for (index, (angles, spin, scale, is_dynamic, is_child)) in bodies.into_iter().enumerate() {
            let block = Block::new([0.0; 3], [0.8; 3]).moving(ZERO);
            let node = rig.add(if is_dynamic { block.weighing(5.0) } else { block });
            if is_child {
                rig.graph_mut().link_nodes(node, parent);
            }
            pawnkit::nodes::set_pose(rig.graph_mut(), node, Pose::new(LEFT * 3.0 * index as f32, angles));
            rig.graph_mut()[node].local_transform_mut().set_scale(scale.into());
            body(&mut rig, node).set_ang_vel(spin);
            body(&mut rig, node).set_can_sleep(false);
            spinning.push((node, spin, rig.pose(node)));
        }
        rig.watch(3.0, |rig| {
            for (node, spin, before) in &mut spinning {
                let (now, turn) = (rig.pose(*node), *spin * rig.dt());
                let error = degrees_between(Quat::from_scaled_axis(turn) * before.rotation, now.rotation);
                assert_in!(error, 0.0..0.02 * turn.norm().to_degrees() + NEAREST);
                assert_near!(now.position, before.position, 1e-4);
                *before = now;
            }
        });
        Ok(())
    };
    seeded(16).run(&(bodies, angles(), tick_rate()), spin).unwrap();
}

#[test]
fn a_body_keeps_any_rotation_that_a_script_gives_it() {
    let turn = |(rotations, is_scaled): (Vec<Angles>, bool)| {
        let mut rig = Rig::at(60.0);
        let node = rig.add(Block::new([0.0; 3], [1.0; 3]).moving(ZERO));
        rig.graph_mut()[node].local_transform_mut().set_scale(Vec3::new(1.0, if is_scaled { 6.0 } else { 1.0 }, 1.0));
        for angles in rotations.into_iter().chain([Angles::from_yaw(180.0)]) {
            rig.graph_mut()[node].local_transform_mut().set_rotation(angles.rotation());
            assert_in!(degrees_between(rig.tick().tick().pose(node).rotation, angles.rotation()), 0.0..NEAREST);
        }
        Ok(())
    };
    seeded(6).run(&(vec(angles(), 200), any::<bool>()), turn).unwrap();
}

#[test]
fn a_wall_that_is_scaled_and_turned_is_where_it_was_put() {
    let mut rig = Rig::at(60.0);
    *rig.graph_mut().physics.gravity = ZERO;
    let wall = rig.add(Block::new([0.0, 0.0, 3.0], [10.0, 10.0, 0.2]).turned(Angles::from_yaw(180.0)));
    rig.graph_mut()[wall].local_transform_mut().set_scale(Vec3::new(1.0, 10.0, 1.0));
    let block = rig.add(Block::new([3.0, 0.0, 0.0], [0.5; 3]).weighing(1.0).moving([0.0, 0.0, 2.0]));

    assert_near!(rig.run(1.5).position(block), Vec3::new(3.0, 0.0, 2.65), 0.05);
}

#[test]
fn a_body_under_a_moving_one_goes_with_it() {
    let mut rig = Rig::at(60.0);
    *rig.graph_mut().physics.gravity = ZERO;
    let (train, buffer) =
        (rig.add(Block::floor(1.0).moving([0.0, 0.0, 1.0])), rig.add(Block::new([0.0, 3.0, 0.0], [1.0; 3])));
    rig.graph_mut().link_nodes(buffer, train);
    let block = rig.add(Block::new([0.0, 2.5, 2.0], [1.0; 3]).weighing(1.0));

    assert_near!(rig.run(3.0).position(buffer), Vec3::new(0.0, 2.5, 3.0), 0.01);
    assert!(rig.position(block).z > 3.8);
}

#[test]
fn an_animation_moves_and_turns_a_body_in_physics_too() {
    for body_type in
        [RigidBodyType::Static, RigidBodyType::KinematicPositionBased, RigidBodyType::KinematicVelocityBased]
    {
        // It slides 4 m to the left, or turns a quarter, and its far end is then under the same point.
        for (mut track, axis, end) in
            [(Track::new_position(), 0, 4.0), (Track::new_rotation(), 1, 90.0_f32.to_radians())]
        {
            let mut rig = Rig::at(60.0);
            let plank = rig.add(Block::new([0.0; 3], [1.0, 0.2, 10.0]));
            body(&mut rig, plank).set_body_type(body_type);
            for (time, value) in [(0.0, 0.0), (1.0, end)] {
                track.data_container_mut().curves_mut()[axis].add_key(CurveKey::new(time, value, CurveKeyKind::Linear));
            }
            let (mut clip, mut clips) = (Animation::default(), AnimationContainer::new());
            clip.add_track_with_binding(TrackBinding::new(plank), track);
            clip.set_time_slice(0.0..9.0);
            clips.add(clip);
            AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(clips).build(rig.graph_mut());

            let block = rig.run(1.2).add(Block::new([4.0, 1.0, 0.0], [0.4; 3]).weighing(1.0));

            assert_near!(rig.run(1.0).position(block), Vec3::new(4.0, 0.3, 0.0), 0.02);
        }
    }
}

#[test]
fn the_drone_covers_ground_at_the_speed_that_it_shows() {
    for mut rig in rigs() {
        let drone = rig.spawn("drone", [0.0, 10.0, 0.0]);

        let before = rig.hold(Key::W).run(10.0).position(drone);

        assert_near!(rig.run(1.0).position(drone) - before, FORWARD * 20.0, 0.02);
        assert_near!(rig.velocity(drone), FORWARD * 20.0, 0.02);
    }
}

#[test]
fn a_car_that_is_dropped_onto_a_hill_stays_until_a_pedal_is_touched() {
    for (mut rig, (height, degrees)) in each([(0.6, 12.0), (1.5, 12.0), (0.9, -20.0)]) {
        rig.add(slope([0.0; 3], 0.0, degrees));
        let car = rig.spawn("car", [0.0, height, 0.0]);

        let landed = rig.run(3.0).position(car);

        assert_in!(level(landed).norm(), 0.0..1.0);
        assert_near!(rig.run(2.0).position(car), landed, 0.01);
        assert!(rig.hold(Key::W).run(2.0).position(car).z > landed.z + 2.0);
    }
}

#[test]
fn a_car_that_starts_with_a_speed_coasts() {
    for mut rig in floors() {
        let car = rig.spawn("car", [0.0; 3]);
        body(&mut rig, car).set_lin_vel(FORWARD * 10.0);

        assert_in!(rig.run(1.0).velocity(car).z, 9.5..10.0);
    }
}

#[test]
fn a_body_whose_numbers_break_is_reported_and_reset() {
    let spoilers: [fn(&mut fyrox::scene::rigidbody::RigidBody); 5] = [
        |body| _ = body.set_ang_vel(Vec3::repeat(1e30)),
        |body| _ = body.set_lin_vel(Vec3::repeat(f32::NAN)),
        |body| body.apply_force(Vec3::repeat(f32::NAN)),
        |body| body.apply_impulse(UP * f32::INFINITY),
        |body| body.apply_torque(UP * 1e38),
    ];
    for (spoil, name, is_mesh) in spoilers.into_iter().flat_map(|spoil| [(spoil, "car", false), (spoil, "crate", true)])
    {
        let mut rig = Rig::at(60.0);
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        let start = Vec3::new(2.0, if name == "car" { 0.0 } else { 0.4 }, 0.0);
        let node = rig.spawn(name, start);

        spoil(body(rig.run(0.1), node));
        rig.watch(1.0, |rig| assert!((rig.position(node) + rig.velocity(node)).norm().is_finite()));

        assert_near!(rig.position(node), start, 0.02);
        assert!(
            matches!(rig.notices(), [notice] if notice.contains(name) && notice.contains("reset")),
            "{:?}",
            rig.notices()
        );
    }
}

#[test]
fn a_press_that_goes_through_the_floor_leaves_a_body_on_it() {
    for (name, height, speed) in [("crate", 0.4, 1.0), ("crate", 0.4, 0.3), ("car", 0.0, 1.0)] {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(Block::floor(100.0).as_mesh(is_mesh));
            rig.add(Block::new([0.0, 1.6, 0.0], [8.0, 0.2, 8.0]).moving(UP * -speed));
            let node = rig.spawn(name, [0.0, height, 0.0]);

            // The car is pressed down on its springs, and hops as they are let go.
            rig.watch(2.2 / speed + 2.5, |rig| assert_in!(rig.position(node).y, height - 0.45..2.0));
            assert_near!(rig.position(node).y, height, 0.02);
        }
    }
}

#[test]
fn a_car_that_falls_far_does_not_bounce_like_rubber() {
    for (mut rig, height) in each([10.0, 20.0, 30.0, 30.3]) {
        rig.add(Block::floor(100.0));
        let (car, mut rebound) = (rig.spawn("car", [0.0, height, 0.0]), 0.0_f32);

        rig.run((2.0 * height / GRAVITY).sqrt() + 0.1).watch(3.0, |rig| rebound = rebound.max(rig.position(car).y));

        // Dampers at 0.55 of critical give back an eighth of the speed. A third is allowed, for the bump stops.
        assert_in!(rebound, 0.0..height / 9.0);
    }
}

#[test]
fn a_parked_car_goes_with_a_ferry_that_sets_off() {
    for mut rig in rigs() {
        let (ferry, car) = (rig.add(Block::floor(40.0).moving(ZERO)), rig.spawn("car", [0.0; 3]));

        body(rig.run(1.0), ferry).set_lin_vel(FORWARD * 3.0);

        assert_near!(rig.run(2.0).velocity(car), FORWARD * 3.0, 0.02);
    }
}
