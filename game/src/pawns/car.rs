use crate::{
    motion::{Drive, Drivetrain, Mass, OwnMass, Pedals, Wheels},
    nodes,
    parts::tune,
    prelude::*,
    script::{enum_editor, list_editor, struct_editor},
};

/// Used when the rigid body's mass is no good, in kg.
const SPARE_MASS: f32 = 1500.0;
/// Below this speed, in m/s, the other pedal stops braking and drives, and no pedal parks.
const CRAWL: f32 = 0.5;
/// Up to this speed, in m/s, it has its full lock.
const FULL_LOCK_SPEED: f32 = 3.0;
/// Wheels that push harder than this, in m/s², are taking a blow.
const MOST_STEADY_PUSH: f32 = 40.0;
/// Degrees of slide that the driver's aids leave alone.
const FREE_SLIDE: f32 = 6.0;

/// Four wheels on a rigid body, driven by throttle, steering, brake and handbrake.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "5e83f1a6-2bc7-4096-8d45-e9c0b37a61d8")]
#[visit(optional)]
pub struct Car {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// Its wheels, springs, tyres and brakes.
    pub wheels: Wheels,
    /// Its engine and gearbox.
    pub engine: Drivetrain,
    /// Full lock of an imagined centre wheel, in degrees. It has less above 3 m/s.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(30.0.into())]
    pub max_steer: Setting<f32>,
    /// Seconds from straight ahead to full lock. Raise it for calmer steering on a keyboard.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    #[default(0.22.into())]
    pub steer_time: Setting<f32>,
    /// How much it steers into a slide and straightens itself. At 0 the driver is on their own.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.7.into())]
    pub stability: Setting<f32>,
    /// In the car's frame, in m. The lower it is, the harder the car is to roll over.
    #[reflect(min_value = -100.0, max_value = 100.0)]
    #[default(Vec3::new(0.0, 0.45, 0.0).into())]
    pub center_of_mass: Setting<Vec3>,
    /// The air's drag, in N at 1 m/s. It grows with the square of speed.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(0.45.into())]
    pub air_drag: Setting<f32>,
    /// A looping Sound whose pitch follows the revs, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    steering: Live<f32>,
    #[reflect(hidden)]
    mass: Live<OwnMass>,
    #[reflect(hidden)]
    parking: Live<Parking>,
}

/// A car is put down with its brakes on, so that the drop onto a slope does not set it rolling.
#[derive(Clone, Copy, Debug, Default, Visit)]
enum Parking {
    #[default]
    JustPlaced,
    On {
        placed: Vec3,
        velocity: Vec3,
    },
    Off,
}

const HINTS: &[Hint] = &[
    Hint::new("Throttle", &[Action::MOVE_FORWARD]),
    Hint::new("Brake, reverse", &[Action::MOVE_BACK]),
    Hint::new("Steer", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Handbrake", &[Action::HANDBRAKE]),
    Hint::new("Look", &[Action::LOOK]),
];

impl Car {
    /// The throttle, negative in reverse, and the brake.
    fn throttle_and_brake(&self, speed: f32) -> (f32, f32) {
        let pedal = self.pawn.intent().movement.z;
        let is_parked = speed.abs() < CRAWL || matches!(*self.parking, Parking::On { .. });
        if !self.pawn.is_driven() || (pedal == 0.0 && is_parked) {
            (0.0, 1.0)
        } else if pedal * speed < 0.0 && speed.abs() > CRAWL {
            (0.0, pedal.abs())
        } else {
            (pedal, 0.0)
        }
    }

    /// The brakes come off with a pedal, or when it is suddenly faster than falling can have made it.
    fn update_parking(&mut self, position: Vec3, velocity: Vec3, gravity: Vec3, dt: f32) {
        let (placed, before) = match *self.parking {
            Parking::JustPlaced => (position, ZERO),
            Parking::On { placed, velocity } => (placed, velocity),
            Parking::Off => return,
        };
        let is_sudden = (velocity - before).norm() > CRAWL + 2.0 * gravity.norm() * dt;
        let is_fast = velocity.norm_squared() > 2.0 * gravity.dot(&(position - placed)).abs() + 4.0 * CRAWL * CRAWL;
        let is_off = (is_sudden && is_fast) || self.pawn.intent().movement.z != 0.0;
        *self.parking = if is_off { Parking::Off } else { Parking::On { placed, velocity } };
    }

    /// No more lock than the tyres can follow, so that a key held down is a fast, safe turn.
    fn lock(&self, speed: f32, gravity: f32) -> f32 {
        let eased = *self.max_steer / (1.0 + (speed.abs() - FULL_LOCK_SPEED).max(0.0) / 25.0);
        let tightest = *self.wheels.grip * gravity.max(1.0) / (speed * speed).max(1e-3);

        if speed.abs() <= FULL_LOCK_SPEED {
            eased
        } else {
            eased.min((self.wheels.wheelbase() * tightest).atan().to_degrees())
        }
    }

    /// How far the tail has stepped out, in degrees, beyond what is left alone. Positive slides to the left.
    fn slide(&self, local_velocity: Vec3, yaw_rate: f32) -> f32 {
        let tail = local_velocity.x - yaw_rate * self.wheels.wheelbase() / 2.0;
        let is_sliding = local_velocity.z > 2.0 && tail.abs() > local_velocity.z * FREE_SLIDE.to_radians();
        let angle = if is_sliding { tail.atan2(local_velocity.z).to_degrees() } else { 0.0 };
        angle - angle.clamp(-FREE_SLIDE, FREE_SLIDE)
    }
}

/// A body that is given a force never sleeps, so a parked car is simply held up until something moves it.
fn hold_still(tick: &mut Tick, mass: Mass) {
    let weight = tick.gravity() * mass.kilograms;
    if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) {
        body.apply_force(weight * -body.gravity_scale());
        if body.lin_vel().amax().max(body.ang_vel().amax()) > 1e-6 {
            body.set_lin_vel(ZERO);
            body.set_ang_vel(ZERO);
        }
    }
}

impl ScriptTrait for Car {}

impl Part for Car {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Drives, HINTS);
        let mass = self.mass.get(tick, *self.center_of_mass, SPARE_MASS);
        self.wheels.measure(tick, mass.map_or(ZERO, |mass| mass.centre));
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            *self.steering = 0.0;
            *self.parking = Parking::JustPlaced;
            self.wheels.stop();
            self.engine.stop();
        }
        let Some(mass) = self.mass.get(tick, *self.center_of_mass, SPARE_MASS) else {
            return;
        };
        let Some(body) = nodes::dynamic_body(tick.graph(), tick.node) else { return };
        // A script may have given it a velocity since it was last seen to rest.
        if self.pawn.is_resting()
            && body.lin_vel().amax().max(body.ang_vel().amax()) < 1e-3
            && self.wheels.have_same_ground(tick)
        {
            return hold_still(tick, mass);
        }
        let (pose, dt) = (tick.pose(), tick.dt);
        self.update_parking(pose.point(mass.centre), body.lin_vel(), tick.gravity() * body.gravity_scale(), dt);
        let intent = self.pawn.intent();
        let (up, velocity) = (pose.rotation * UP, body.lin_vel());
        let (local_velocity, yaw_rate) =
            (pose.rotation.inverse() * (velocity - self.wheels.ground_velocity()), body.ang_vel().dot(&up));
        let (speed, handbrake) = (local_velocity.z, intent.is_held(Action::HANDBRAKE));

        *self.steering = approach(*self.steering, intent.movement.x, dt / self.steer_time.max(1e-4));
        let aid = self.slide(local_velocity, yaw_rate) * *self.stability * if handbrake { 0.3 } else { 1.0 };
        let lock = self.lock(speed, tick.gravity().norm()).max(if handbrake { *self.max_steer * 0.5 } else { 0.0 });
        let (throttle, brake) = self.throttle_and_brake(speed);
        let pedals = Pedals {
            steer: (*self.steering * lock + aid).clamp(-*self.max_steer, *self.max_steer),
            push: self.engine.push(throttle, speed, *self.wheels.wheel_radius, dt),
            drive: *self.engine.drive,
            brake,
            handbrake,
        };
        let drag = -velocity * (*self.air_drag * velocity.norm()).min(mass.kilograms / dt);
        let (force, mut torque) = self.wheels.step(tick, mass, drag, pedals);
        if self.wheels.grounded_count() >= 3 && aid != 0.0 {
            let wanted_rate = aid.to_radians() * 4.0;
            torque += up
                * (mass.inertia.m22
                    * (wanted_rate - yaw_rate * f32::from(yaw_rate * aid < 0.0))
                    * 2.0
                    * *self.stability);
        }
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) {
            // The blow of a hard landing comes at once. As a force it would go on after the hull had been stopped too.
            let steady = (MOST_STEADY_PUSH * mass.kilograms / force.norm()).min(1.0);
            if steady < 1.0 {
                body.apply_impulse(force * ((1.0 - steady) * dt));
                body.apply_torque_impulse(torque * ((1.0 - steady) * dt));
            }
            body.apply_force(force * steady + drag);
            body.apply_torque(torque * steady);
            body.wake_up();
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        if self.pawn.is_resting() {
            return;
        }
        self.wheels.show(tick);
        let speed = (self.pawn.velocity() - self.wheels.ground_velocity()).dot(&tick.pose().forward());
        let loudness = if self.pawn.is_driven() { 0.35 + 0.3 * self.throttle_and_brake(speed).0.abs() } else { 0.15 };
        tune(&mut tick.scene.graph, *self.sound, 0.35 + 2.2 * self.engine.revs(), loudness);
        self.pawn.show("Speed", speed.abs() * 3.6, "km/h");
        match self.engine.gear() {
            reverse @ ..0 => self.pawn.show_as("Gear", reverse as f32, "R"),
            gear => self.pawn.show("Gear", gear as f32, ""),
        }
        self.pawn.show("Engine", self.engine.rpm(), "rpm");
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        Mass::check(check, SPARE_MASS);
        self.wheels.check(check);
        self.engine.check(check);
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.capsule(Capsule::ball(gizmos.pose().point(*self.center_of_mass), 0.08));
        self.wheels.gizmos(gizmos);
        self.pawn.gizmos(gizmos);
    }

    fn editors(editors: &Editors) {
        struct_editor::<Wheels>(editors);
        struct_editor::<Drivetrain>(editors);
        enum_editor::<Drive>(editors);
        list_editor::<f32>(editors);
        list_editor::<Vec2>(editors);
    }
}
