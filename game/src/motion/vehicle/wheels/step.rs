//! The pure step.

use super::{
    state::Stance,
    suspension::is_locked,
    tyres::{self, Chassis, Patch, Row},
    Wheel, Wheels, WheelsState,
};
use crate::{
    collide::Contact,
    math::{direction, Vec3, ZERO},
    motion::{BodyMotion, Pedals, Push, Surroundings},
};

/// The most that a wheel accelerates what it drives over, in m/s², so that it does not fire off pebbles.
const MOST_PUSH_BACK: f32 = 200.0;

/// What [`Wheels`] are told in one step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WheelsInput {
    /// The rigid body that they are on.
    pub body: BodyMotion,
    /// What the driver and the engine ask.
    pub pedals: Pedals,
    /// What else pushes the body in this step, apart from gravity, in N.
    pub other_force: Vec3,
}

impl WheelsInput {
    /// From its fields.
    pub fn new(body: BodyMotion, pedals: Pedals, other_force: Vec3) -> Self {
        Self { body, pedals, other_force }
    }
}

/// What the tyres do in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Traction {
    /// On the body, in N.
    pub force: Vec3,
    /// About its centre of mass, in N·m.
    pub torque: Vec3,
    /// What each wheel does to a dynamic body that it stands on.
    pub pushes: [Option<Push>; 4],
}

impl Wheels {
    /// Takes `state` through `dt` seconds. It reads only the settings of `self`.
    pub fn advance(&self, state: &mut WheelsState, input: WheelsInput, around: &Surroundings, dt: f32) -> Traction {
        let WheelsInput { body, pedals, other_force } = input;
        let BodyMotion { pose, mass, .. } = body;
        let gravity = around.gravity * body.gravity_scale;
        let axles = state.steer(pedals.steer);
        let contacts = self.feel_ground(state, &pose, gravity.norm(), around, dt);
        let ground_velocities = state.note_ground(&contacts, around);
        let is_fixed = contacts.iter().all(|ground| ground.is_some_and(|ground| !ground.can_move));
        state.fixed_ground = is_fixed.then(|| self.stance(around));

        let turn = pose.rotation.to_rotation_matrix().into_inner();
        let centre = pose.point(mass.centre);
        let coasting = body.velocity + (gravity + other_force / mass.kilograms) * dt;
        let inverse_inertia = mass.inertia.try_inverse().unwrap_or_default();
        let mut chassis = Chassis::new(coasting, body.spin, mass.kilograms, &inverse_inertia, &turn);
        let mut patches: [Option<Patch>; 4] = [None; 4];
        for (index, patch) in patches.iter_mut().enumerate() {
            let (Some(contact), Some(ground)) = (&contacts[index], ground_velocities[index]) else { continue };
            let wheel = &state.wheels[index];
            let along = direction((turn * axles[index]).cross(&contact.normal));
            let mut row =
                |axis: Vec3, force: f32| Row::new(&mut chassis, axis, contact.point - centre, ground, force * dt);
            *patch = Some(Patch {
                up: row(contact.normal, wheel.load),
                along: row(along, wheel.force_along),
                across: row(contact.normal.cross(&along), wheel.force_across),
                ..self.patch(state, index, mass.kilograms, gravity.norm(), pedals, dt)
            });
        }

        let (force, torque) = tyres::solve(&mut chassis, &mut patches, dt);
        let mut pushes = [None; 4];
        for (index, wheel) in state.wheels.iter_mut().enumerate() {
            let patch = patches[index].unwrap_or_default();
            wheel.take_in(&patch, &chassis, dt);
            if let Some(contact) = &contacts[index] {
                wheel.rolling_speed = if is_locked(index, pedals) { 0.0 } else { patch.along.speed(&chassis) };
                pushes[index] = push_back(contact, &patch, around, dt);
            }
        }
        Traction { force, torque, pushes }
    }

    /// Whether nothing that holds the wheels of `state` up can have changed since its last step:
    /// not the ground, nor gravity, nor a setting.
    pub fn stand_as_before(&self, state: &WheelsState, around: &Surroundings) -> bool {
        state.fixed_ground == Some(self.stance(around))
    }

    fn stance(&self, around: &Surroundings) -> Stance {
        let settings =
            [*self.wheel_radius, *self.travel, *self.spring_frequency, *self.anti_roll, *self.grip, *self.braking];
        Stance { solids_version: around.solids.fixed_version(), gravity: around.gravity, settings }
    }
}

impl WheelsState {
    /// Returns the velocity of the ground under each wheel.
    fn note_ground(&mut self, contacts: &[Option<Contact>; 4], around: &Surroundings) -> [Option<Vec3>; 4] {
        let velocity_of = |ground: Contact| match ground.can_move {
            true => around.solids.velocity_at(ground.collider, ground.point),
            false => ZERO,
        };
        let velocities = contacts.map(|contact| contact.map(velocity_of));
        let count = velocities.iter().flatten().count();
        if count > 0 {
            self.ground_velocity = velocities.iter().flatten().sum::<Vec3>() / count as f32;
        }
        velocities
    }
}

impl Wheel {
    fn take_in(&mut self, solved: &Patch, chassis: &Chassis, dt: f32) {
        self.load = solved.up.impulse / dt;
        self.force_along = solved.along.impulse / dt;
        self.force_across = solved.across.impulse / dt;
        self.slip = solved.across.speed(chassis);
    }
}

fn push_back(ground: &Contact, solved: &Patch, around: &Surroundings, dt: f32) -> Option<Push> {
    let mass = ground.can_move.then(|| around.mass_of(ground.body))??;
    let force = (-solved.impulse() / dt).cap_magnitude(mass.kilograms * MOST_PUSH_BACK);
    Some(Push::Force { body: ground.body, force, point: ground.point })
}
