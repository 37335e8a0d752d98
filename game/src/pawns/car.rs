use pawnkit::{
    motion::{
        BodyMotion, Drive, Drivetrain, DrivetrainInput, OwnMass, Pedals, Righting, Stillness, Surroundings, Wheels,
        WheelsInput,
    },
    nodes,
    parts::tune,
    prelude::*,
    script::{enum_editor, list_editor, struct_editor},
};

/// Used when the rigid body's mass is no good, in kg.
const SPARE_MASS: f32 = 1500.0;
/// Below this speed, in m/s, the other pedal stops braking and drives, and no pedal parks.
const CRAWL: f32 = 0.5;
/// Up to this speed, in m/s, it has its full lock. So much faster, it has half.
const FULL_LOCK_SPEED: f32 = 3.0;
const HALF_LOCK_SPEED: f32 = 25.0;
/// Stands in for a `steer_time` of 0, in seconds.
const AT_ONCE: f32 = 1e-4;
/// Degrees of slide that the driver's aids leave alone, and the speed in m/s below which they leave any.
const FREE_SLIDE: f32 = 6.0;
const LEAST_SLIDE_SPEED: f32 = 2.0;
/// Seconds for which it stands still with no driver before it is held so.
const HOLD_AFTER: f32 = 1.5;
/// A held car that has more than this, in m/s or radians a second, has been given it. Less than that is no motion.
const SET_MOVING: f32 = 1e-3;
const NO_MOTION: f32 = 1e-6;

/// Wheels on a rigid body, driven by throttle, steering, brake and handbrake.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "5e83f1a6-2bc7-4096-8d45-e9c0b37a61d8")]
#[visit(optional)]
pub struct Car {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// Its wheels, springs, tyres and brakes.
    #[component(include)]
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
    #[reflect(hidden)]
    stillness: Live<Stillness>,
    #[reflect(hidden)]
    righting: Live<Righting>,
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
    /// Whether it has long stood with no driver, and nothing has changed about it or under it.
    fn is_settled(&mut self, tick: &Tick, body: &BodyMotion) -> bool {
        self.stillness.note(body, tick.dt);
        if self.pawn.is_driven() || self.pawn.is_possessed() || self.pawn.was_teleported() {
            self.stillness.disturb();
        }
        self.stillness.seconds() > HOLD_AFTER
            && body.velocity.amax().max(body.spin.amax()) < SET_MOVING
            && self.wheels.stand_as_before(self.wheels.state(), &Surroundings::of(tick).with_gravity_at(body.centre()))
    }

    /// The brakes come off with a pedal, or when it is suddenly faster than falling can have made it.
    fn update_parking(&mut self, body: &BodyMotion, gravity: Vec3, dt: f32) {
        let position = body.centre();
        let velocity = body.velocity;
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

    fn drive(&mut self, tick: &mut Tick, body: BodyMotion) {
        let dt = tick.dt;
        let over_ground = body.pose.rotation.inverse() * (body.velocity - self.wheels.state().ground_velocity());
        let aid = self.steering_aid(over_ground, yaw_rate(&body));
        let mut pedals = self.press_pedals(over_ground.z, dt);
        pedals.steer = self.steer(over_ground.z, aid, tick.gravity_at(body.centre()).norm(), dt);
        let drag = -body.velocity * (*self.air_drag * body.velocity.norm()).min(body.mass.kilograms / dt);
        let mut traction = self.wheels.step(tick, WheelsInput::new(body, pedals, drag));
        if self.wheels.state().grounded_count() >= 3 && aid != 0.0 {
            traction.torque += self.straightening(&body, aid);
        }
        traction.apply(tick, &body);
        nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node).into_iter().for_each(|body| body.apply_force(drag));
    }

    fn has_handbrake_on(&self) -> bool {
        self.pawn.intent().is_held(Action::HANDBRAKE)
    }

    fn press_pedals(&mut self, speed: f32, dt: f32) -> Pedals {
        let (throttle, brake) = self.throttle_and_brake(speed);
        let push = self.engine.step(DrivetrainInput::new(throttle, speed, *self.wheels.wheel_radius), dt);
        let mut pedals = Pedals::driving(*self.engine.drive, push);
        pedals.brake = brake;
        pedals.handbrake = self.has_handbrake_on();
        pedals
    }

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

    /// Turns the steering wheel, and returns the degrees that the wheels point to the left.
    fn steer(&mut self, speed: f32, aid: f32, gravity: f32, dt: f32) -> f32 {
        *self.steering = approach(*self.steering, self.pawn.intent().movement.x, dt / self.steer_time.max(AT_ONCE));
        let least_lock = if self.has_handbrake_on() { *self.max_steer * 0.5 } else { 0.0 };
        let lock = self.lock(speed, gravity).max(least_lock);
        (*self.steering * lock + aid).clamp(-*self.max_steer, *self.max_steer)
    }

    /// No more lock than the tyres can follow, so that a key held down is a fast, safe turn.
    fn lock(&self, speed: f32, gravity: f32) -> f32 {
        if speed.abs() <= FULL_LOCK_SPEED {
            return *self.max_steer;
        }
        let eased = *self.max_steer / (1.0 + (speed.abs() - FULL_LOCK_SPEED) / HALF_LOCK_SPEED);
        let tightest_curvature = *self.wheels.grip * gravity.max(1.0) / (speed * speed);
        eased.min((self.wheels.wheelbase() * tightest_curvature).atan().to_degrees())
    }

    /// The degrees to the left by which it steers into a slide of its tail.
    fn steering_aid(&self, local_velocity: Vec3, yaw_rate: f32) -> f32 {
        let ahead = local_velocity.z;
        let tail = local_velocity.x - yaw_rate * self.wheels.wheelbase() / 2.0;
        let is_sliding = ahead > LEAST_SLIDE_SPEED && tail.abs() > ahead * FREE_SLIDE.to_radians();
        let angle = if is_sliding { tail.atan2(ahead).to_degrees() } else { 0.0 };
        let slide = angle - angle.clamp(-FREE_SLIDE, FREE_SLIDE);
        slide * *self.stability * if self.has_handbrake_on() { 0.3 } else { 1.0 }
    }

    /// The torque that turns it into a slide, and stops it from turning further out.
    fn straightening(&self, body: &BodyMotion, aid: f32) -> Vec3 {
        let wanted_rate = aid.to_radians() * 4.0;
        let yaw_rate = yaw_rate(body);
        let wrong_rate = if yaw_rate * aid < 0.0 { yaw_rate } else { 0.0 };
        body.pose.rotation * UP * (body.mass.inertia.m22 * (wanted_rate - wrong_rate) * 2.0 * *self.stability)
    }

    fn show_gauges(&mut self, speed: f32) {
        self.pawn.show("Speed", speed.abs() * 3.6, "km/h");
        match self.engine.gear() {
            reverse @ ..0 => self.pawn.show_as("Gear", reverse as f32, "R"),
            gear => self.pawn.show("Gear", gear as f32, ""),
        }
        self.pawn.show("Engine", self.engine.rpm(), "rpm");
    }
}

/// In radians a second, to its own left.
fn yaw_rate(body: &BodyMotion) -> f32 {
    body.spin.dot(&(body.pose.rotation * UP))
}

/// A body that is given a force never sleeps, so a parked car is simply held up until something moves it.
fn hold_still(tick: &mut Tick, motion: &BodyMotion) {
    let weight = tick.gravity_at(motion.centre()) * motion.mass.kilograms;
    let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) else { return };
    body.apply_force(weight * -motion.gravity_scale);
    if motion.velocity.amax().max(motion.spin.amax()) > NO_MOTION {
        body.set_lin_vel(ZERO);
        body.set_ang_vel(ZERO);
    }
}

impl ScriptTrait for Car {}

impl Part for Car {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Drives, HINTS);
        let mass = self.mass.get(tick, *self.center_of_mass, SPARE_MASS);
        self.wheels.measure(tick, mass.map_or(ZERO, |mass| mass.centre));
        // A saved prefab may have moved its wheels.
        self.stillness.disturb();
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            *self.steering = 0.0;
            *self.parking = Parking::JustPlaced;
            self.wheels.stop();
            self.engine.stop();
            *self.righting = Righting::default();
        }
        let mass = self.mass.get(tick, *self.center_of_mass, SPARE_MASS);
        let Some(body) = mass.and_then(|mass| BodyMotion::of(tick, mass)) else { return };
        let gravity = tick.gravity_at(body.centre());
        self.pawn.tip_view_against(gravity, tick.dt);
        if self.is_settled(tick, &body) {
            hold_still(tick, &body);
        } else if self.righting.step(tick, &body, gravity, self.pawn.intent().is_held(Action::HANDBRAKE)) {
            self.wheels.stop();
        } else {
            self.update_parking(&body, gravity * body.gravity_scale, tick.dt);
            self.drive(tick, body);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        if self.pawn.is_resting() {
            return;
        }
        self.wheels.show(tick);
        let speed = (self.pawn.velocity() - self.wheels.state().ground_velocity()).dot(&tick.pose().forward());
        let (throttle, _) = self.throttle_and_brake(speed);
        let loudness = if self.pawn.is_driven() { 0.35 + 0.3 * throttle.abs() } else { 0.15 };
        tune(&mut tick.scene.graph, *self.sound, 0.35 + 2.2 * self.engine.revs(), loudness);
        self.show_gauges(speed);
        self.righting.offer(tick);
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        OwnMass::check(check, SPARE_MASS);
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
