//! What the kit and the editor call.

use super::{
    airframe::{move_flaps, wings_of, Airframe},
    assists::Flight,
    fields::State,
    Plane,
};
use pawnkit::{
    motion::{BodyMotion, Drive, Mass, OwnMass, Pedals, Wheels, WheelsInput},
    nodes,
    parts::{spin_model, tune, Thruster},
    prelude::*,
    script::struct_editor,
};

/// Used when the rigid body's mass is no good, in kg.
const SPARE_MASS: f32 = 600.0;
/// Seconds for the stick to go from the middle to an end.
const STICK_TIME: f32 = 0.25;
/// On its wheels it turns no harder than this, in m/s².
const MOST_SWERVE: f32 = 3.0;
/// Below this speed, in m/s, a shut throttle parks it.
const CRAWL: f32 = 2.0;
/// To take off it needs so many times its stalling speed, and there this share of its weight in thrust.
const TAKE_OFF_SPEED: f32 = 1.2;
const TAKE_OFF_THRUST: f32 = 0.1;
/// How fast the propeller's model turns at full throttle, in degrees a second.
const FULL_SPIN: f32 = 2900.0;

const HINTS: &[Hint] = &[
    Hint::new("Throttle up, down", &[Action::SPRINT, Action::LIFT_DOWN]),
    Hint::new("Climb, dive", &[Action::MOVE_BACK, Action::MOVE_FORWARD]),
    Hint::new("Bank, steer", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Brake", &[Action::HANDBRAKE]),
    Hint::new("Look", &[Action::LOOK]),
];

impl Plane {
    fn is_braking(&self) -> bool {
        self.pawn.intent().is_held(Action::HANDBRAKE)
    }

    fn take_input(&mut self, dt: f32) {
        let intent = self.pawn.intent();
        // The key that lifts other pawns is the brake here.
        let lift = if self.is_braking() { intent.movement.y.min(0.0) } else { intent.movement.y };
        let lever = if self.pawn.is_driven() { (intent.value(Action::SPRINT) + lift).min(1.0) } else { -1.0 };
        self.live.stick =
            self.live.stick.zip_map(&intent.movement.xz(), |now, key| approach(now, key, dt / STICK_TIME));
        self.set_throttle(self.live.throttle + lever * dt / *self.throttle_time);
    }

    fn thrust_at(&self, airspeed: f32) -> f32 {
        let has_engine = f32::from(self.engine.is_some());
        has_engine * *self.max_thrust * (1.0 - airspeed / *self.thrust_speed).clamp(0.0, 1.0)
    }

    fn fly(&mut self, tick: &mut Tick, body: &BodyMotion, gravity: Vec3) {
        let wind = tick.wind_at(body.centre());
        let velocity = body.velocity - wind;
        let thrust = self.live.throttle * self.thrust_at(velocity.dot(&body.pose.forward()));
        self.thrust.set([(*self.engine, thrust)]);
        let drag = -velocity * (*self.air_drag * velocity.norm()).min(body.mass.kilograms / tick.dt);
        let other_force = drag + body.pose.forward() * thrust;
        let airframe = Airframe::new(tick.graph(), &self.live.wings, body, wind, tick.dt);
        let is_on_wheels = self.wheels.state().grounded_count() > 0;
        let stick = self.live.stick;
        let controls = if *self.assists || !self.pawn.is_possessed() {
            let flight = Flight { body, airframe: &airframe, velocity, gravity, other_force, is_on_wheels };
            self.assisted_controls(&flight, tick.dt)
        } else if is_on_wheels {
            Vec3::new(stick.y, stick.x, 0.0)
        } else {
            Vec3::new(stick.y, 0.0, -stick.x)
        };
        move_flaps(&mut tick.scene.graph, &self.live.wings, body, controls);
        self.live.airspeed = velocity.norm();
        self.live.is_stalled = airframe.stall_margin < 0.0 && !is_on_wheels && velocity.norm() > CRAWL;

        let input = WheelsInput::new(*body, self.pedals(body), other_force + airframe.force);
        self.wheels.step(tick, input).apply(tick, body);
        nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node).into_iter().for_each(|body| body.apply_force(drag));
    }

    fn pedals(&self, body: &BodyMotion) -> Pedals {
        let speed = (body.velocity - self.wheels.state().ground_velocity()).norm();
        let lock = (self.wheels.wheelbase() * MOST_SWERVE).atan2(speed * speed).to_degrees().min(*self.max_steer);
        let is_parked = self.live.throttle == 0.0 && (speed < CRAWL || !self.pawn.is_driven());
        let mut pedals = Pedals::driving(Drive::All, 0.0);
        pedals.steer = self.live.stick.x * lock;
        pedals.brake = f32::from(self.is_braking() || is_parked);
        pedals
    }

    fn check_wings(&self, check: &mut Check) {
        let Some(mass) = Mass::of(check.graph, check.node) else { return };
        let body = BodyMotion::new(check.pose(), mass);
        let airframe = Airframe::new(check.graph, &wings_of(check.graph, check.node), &body, ZERO, 1.0);
        if !check
            .require(airframe.most_lift > 0.0, "it has no wings, so it cannot fly. Add children with Wing scripts.")
        {
            return;
        }
        let weight = mass.kilograms * check.graph.physics.gravity.norm();
        let speed = airframe.stall_speed(weight) * TAKE_OFF_SPEED;
        check.require(
            self.engine.is_none() || self.thrust_at(speed) - *self.air_drag * speed * speed >= weight * TAKE_OFF_THRUST,
            format_args!(
                "it is too heavy for its thruster, which cannot keep it at the {speed:.0} m/s that it needs. \
                Raise `max_thrust` or its wings' `area`, or lower its mass."
            ),
        );
    }
}

impl ScriptTrait for Plane {}

impl Part for Plane {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Soars, HINTS);
        self.live.wings = wings_of(tick.graph(), tick.node);
        let mass = self.live.mass.get(tick, *self.center_of_mass, SPARE_MASS);
        self.wheels.measure(tick, mass.map_or(ZERO, |mass| mass.centre));
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            *self.live = State { wings: std::mem::take(&mut self.live.wings), ..State::default() };
            self.wheels.stop();
        }
        let mass = self.live.mass.get(tick, *self.center_of_mass, SPARE_MASS);
        let Some(body) = mass.and_then(|mass| BodyMotion::of(tick, mass)) else { return };
        let gravity = tick.gravity_at(body.centre());
        self.pawn.tip_view_against(gravity, tick.dt);
        self.take_input(tick.dt);
        let is_braking = self.is_braking();
        if !self.live.righting.step(tick, &body, gravity, is_braking) {
            self.fly(tick, &body, gravity * body.gravity_scale);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        if self.pawn.is_resting() {
            return;
        }
        self.wheels.show(tick);
        let pace = if self.pawn.is_driven() { 0.25 + 0.75 * self.live.throttle } else { self.live.throttle };
        spin_model(&mut tick.scene.graph, *self.propeller, FORWARD, pace * FULL_SPIN * tick.dt);
        let pitch = 0.4 + 1.1 * pace + 0.4 * self.live.airspeed / *self.thrust_speed;
        tune(&mut tick.scene.graph, *self.sound, pitch, 0.65 * pace.sqrt());
        self.pawn.show("Airspeed", self.live.airspeed * 3.6, "km/h");
        self.pawn.show("Height", tick.pose().position.y, "m");
        self.pawn.show("Throttle", self.live.throttle * 100.0, "%");
        if self.live.is_stalled {
            self.pawn.show_as("Wings", 1.0, "Stalled");
        } else {
            self.pawn.clear_readout("Wings");
        }
        self.live.righting.offer(tick);
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        OwnMass::check(check, SPARE_MASS);
        self.wheels.check(check);
        if self.engine.is_some() {
            check.child_with::<Thruster>("engine", *self.engine, "Thruster");
        }
        self.check_wings(check);
        check.optional_child("propeller", *self.propeller);
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.capsule(Capsule::ball(gizmos.pose().point(*self.center_of_mass), 0.08));
        self.wheels.gizmos(gizmos);
        self.pawn.gizmos(gizmos);
    }

    fn editors(editors: &Editors) {
        struct_editor::<Wheels>(editors);
    }
}
