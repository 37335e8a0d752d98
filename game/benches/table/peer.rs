//! rapier's own character and vehicle controllers, in a rapier world of the same boxes.

use crate::{
    measure::{medians, milliseconds, RATE},
    scenes::{self, Slab},
};
use rapier3d::{
    control::{
        CharacterAutostep, CharacterLength, DynamicRayCastVehicleController, KinematicCharacterController, WheelTuning,
    },
    prelude::*,
};

#[derive(Default)]
struct World {
    pipeline: PhysicsPipeline,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    solver: CCDSolver,
}

fn vector(from: pawnkit::math::Vec3) -> Vector {
    Vector::from_array(from.into())
}

impl World {
    fn of(slabs: &[Slab]) -> Self {
        let mut world = Self::default();
        for Slab { pose, size } in slabs {
            let shape = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
            world
                .colliders
                .insert(shape.translation(vector(pose.position)).rotation(vector(pose.rotation.scaled_axis())));
        }
        world.step();
        world
    }

    fn step(&mut self) {
        self.pipeline.step(
            Vector::Y * -9.81,
            &IntegrationParameters::default(),
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut ImpulseJointSet::new(),
            &mut MultibodyJointSet::new(),
            &mut self.solver,
            &(),
            &(),
        );
    }
}

pub fn characters(count: usize) -> f64 {
    let (world, capsule, step) =
        (World::of(&scenes::course(count)), Capsule::new_y(0.6, 0.3), CharacterLength::Absolute(0.45));
    let autostep = CharacterAutostep {
        max_height: step,
        min_width: CharacterLength::Absolute(0.1),
        include_dynamic_bodies: false,
    };
    let controller =
        KinematicCharacterController { autostep: Some(autostep), snap_to_ground: Some(step), ..Default::default() };
    let dispatcher = world.narrow_phase.query_dispatcher();
    let queries =
        world.broad_phase.as_query_pipeline(dispatcher, &world.bodies, &world.colliders, QueryFilter::default());
    let mut walkers: Vec<(Vector, f32)> =
        (0..count).map(|index| (vector(scenes::start(index)) + Vector::Y * 0.92, 0.0)).collect();
    let mut seconds = 0.0;
    medians(|| {
        seconds += 1.0 / RATE;
        [milliseconds(|| {
            for (index, (position, falling)) in walkers.iter_mut().enumerate() {
                *falling += 9.81 / RATE;
                let wish = (vector(scenes::heading(index, seconds)) * 6.0 - Vector::Y * *falling) / RATE;
                let moved = controller.move_shape(
                    1.0 / RATE,
                    &queries,
                    &capsule,
                    &Pose::from_translation(*position),
                    wish,
                    |_| {},
                );
                (*position, *falling) = (*position + moved.translation, if moved.grounded { 0.0 } else { *falling });
            }
        })]
    })[0]
}

/// Each call of the result plays a tick, and gives the time of its controllers.
pub fn cars(count: usize) -> impl FnMut() -> f64 {
    let mut world = World::of(&[scenes::floor()]);
    let tuning = WheelTuning {
        suspension_stiffness: 30.0,
        suspension_compression: 3.0,
        suspension_damping: 3.0,
        ..Default::default()
    };
    let add = |index: usize| {
        let chassis = world
            .bodies
            .insert(RigidBodyBuilder::dynamic().translation(vector(scenes::start(index)) + Vector::Y * 0.66));
        world.colliders.insert_with_parent(
            ColliderBuilder::cuboid(0.92, 0.31, 2.1).mass(1500.0),
            chassis,
            &mut world.bodies,
        );
        let mut car = DynamicRayCastVehicleController::new(chassis);
        car.index_forward_axis = 2;
        for (x, z) in [(0.8, 1.4), (-0.8, 1.4), (0.8, -1.4), (-0.8, -1.4)] {
            let wheel = car.add_wheel(Vector::new(x, 0.0, z), -Vector::Y, -Vector::X, 0.4, 0.34, &tuning);
            (wheel.steering, wheel.engine_force) = if z > 0.0 { (0.1, 0.0) } else { (0.0, 2500.0) };
        }
        car
    };
    let mut cars: Vec<DynamicRayCastVehicleController> = (0..count).map(add).collect();
    let mut ticks = 0;
    move || {
        ticks += 1;
        assert!(
            ticks < 120 || cars.iter().all(|car| car.current_vehicle_speed.abs() > 3.0),
            "the peer's cars do not drive"
        );
        world.step();
        milliseconds(|| {
            for car in &mut cars {
                let (dispatcher, filter) =
                    (world.narrow_phase.query_dispatcher(), QueryFilter::new().exclude_rigid_body(car.chassis));
                car.update_vehicle(
                    1.0 / RATE,
                    world.broad_phase.as_query_pipeline_mut(
                        dispatcher,
                        &mut world.bodies,
                        &mut world.colliders,
                        filter,
                    ),
                );
            }
        })
    }
}
