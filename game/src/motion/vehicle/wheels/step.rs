//! The pure step.

use super::{
    state::Stance,
    suspension::grip_share,
    tyres::{self, Chassis, Patch, Row},
    PerWheel, Wheel, Wheels, WheelsState,
};
use crate::{
    collide::Contact,
    engine::Handle,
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
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Traction {
    /// On the body, in N.
    pub force: Vec3,
    /// About its centre of mass, in N·m.
    pub torque: Vec3,
    /// What the wheels do to the dynamic bodies that they stand on.
    pub pushes: Vec<Push>,
}

impl Wheels {
    /// Takes `state` through `dt` seconds. It reads only the settings of `self`.
    pub fn advance(&self, state: &mut WheelsState, input: WheelsInput, around: &Surroundings, dt: f32) -> Traction {
        let WheelsInput { body, pedals, other_force } = input;
        let BodyMotion { pose, mass, .. } = body;
        let gravity = around.gravity * body.gravity_scale;
        if state.wheels.len() < 4 || state.wheels.len() > Self::MOST {
            return Traction::default();
        }
        let roles = self.roles(state, pedals.drive);
        let axles = state.steer(roles, pedals.steer);
        let mut contacts: PerWheel<Option<Contact>> = PerWheel::new();
        self.feel_ground(state, &pose, gravity.norm(), (around, dt), &mut contacts);
        let mut ground_velocities: PerWheel<Option<Vec3>> = PerWheel::new();
        state.note_ground(&contacts, around, &mut ground_velocities);
        let mut touched = contacts.iter().flatten();
        let is_alike = |one: &Contact, other: &Contact| one.body == other.body || !(one.can_move || other.can_move);
        let first = touched.next().filter(|first| touched.all(|other| is_alike(first, other)));
        state.deck = first.map_or(Handle::NONE, |first| first.body);
        let is_fixed = contacts.iter().all(|ground| ground.is_some_and(|ground| !ground.can_move));
        state.fixed_ground = is_fixed.then(|| self.stance(around));

        let turn = pose.rotation.to_rotation_matrix().into_inner();
        let centre = pose.point(mass.centre);
        let coasting = body.velocity + (gravity + other_force / mass.kilograms) * dt;
        let inverse_inertia = mass.inertia.try_inverse().unwrap_or_default();
        let mut chassis = Chassis::new(coasting, body.spin, mass.kilograms, &inverse_inertia, &turn);
        let mut patches: PerWheel<Option<Patch>> = PerWheel::new();
        let mut surface = (Handle::NONE, 1.0);
        for (index, (contact, &ground)) in contacts.iter().zip(&ground_velocities).enumerate() {
            patches.push(contact.as_ref().zip(ground).map(|(contact, ground)| {
                if surface.0 != contact.collider {
                    surface = (contact.collider, grip_share(around.friction_of(contact.collider)));
                }
                let wheel = &state.wheels[index];
                let along = direction((turn * axles[index]).cross(&contact.normal));
                let mut row =
                    |axis: Vec3, force: f32| Row::new(&mut chassis, axis, contact.point - centre, ground, force * dt);
                let patch = self.patch((state, roles), index, mass.kilograms, gravity.norm(), pedals, dt);
                Patch {
                    up: row(contact.normal, wheel.load),
                    along: row(along, wheel.force_along),
                    across: row(contact.normal.cross(&along), wheel.force_across),
                    grip: patch.grip * surface.1,
                    ..patch
                }
            }));
        }

        let (force, torque) = tyres::solve(&mut chassis, &mut patches, dt);
        let mut pushes: Vec<Push> = Vec::new();
        for (index, wheel) in state.wheels.iter_mut().enumerate() {
            let patch = patches[index].unwrap_or_default();
            wheel.take_in(&patch, &chassis, dt);
            if let Some(contact) = &contacts[index] {
                let is_locked = pedals.handbrake && wheel.is_rear;
                wheel.rolling_speed = if is_locked { 0.0 } else { patch.along.speed(&chassis) };
                pushes.extend(push_back(contact, &patch, around, dt));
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
    /// Adds the velocity of the ground under each wheel to `velocities`.
    fn note_ground(
        &mut self,
        contacts: &[Option<Contact>],
        around: &Surroundings,
        velocities: &mut PerWheel<Option<Vec3>>,
    ) {
        let velocity_of = |ground: Contact| match ground.can_move {
            true => around.solids.velocity_at(ground.collider, ground.point),
            false => ZERO,
        };
        velocities.extend(contacts.iter().map(|contact| contact.map(velocity_of)));
        let count = velocities.iter().flatten().count();
        if count > 0 {
            self.ground_velocity = velocities.iter().flatten().sum::<Vec3>() / count as f32;
        }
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
