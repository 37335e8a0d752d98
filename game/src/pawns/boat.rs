use pawnkit::{
    motion::{BodyMotion, OwnMass, Righting},
    nodes,
    parts::{spin_model, tune, turn_part, Hull, Throttle, Thruster},
    prelude::*,
};

/// Used when the rigid body's mass is no good, in kg.
const SPARE_MASS: f32 = 1200.0;
/// Seconds from idle to full throttle, and from straight ahead to full lock.
const THROTTLE_TIME: f32 = 0.6;
const STEER_TIME: f32 = 0.35;
/// The share of its thrust that it has astern.
const ASTERN: f32 = 0.5;
/// The motor's leg is a rudder too: it turns the boat by so many radians a second per second, at full lock and 1 m/s.
const RUDDER: f32 = 0.12;
/// In degrees a second, at full throttle.
const SCREW_RATE: f32 = 1500.0;

/// A rigid body that floats by a `Hull`, and is pushed and steered by a thruster that works only under water.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "d52a70c6-38fb-4e97-b1a5-7c4e90f3d28b")]
#[visit(optional)]
pub struct Boat {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// A child at the stern, below the waterline, with a Thruster along +Z. Play turns it to steer.
    pub motor: Setting<Handle<Node>>,
    /// The push at full throttle, in N.
    #[reflect(min_value = 0.0, max_value = 100000000.0)]
    #[default(6000.0.into())]
    pub max_thrust: Setting<f32>,
    /// How far the motor turns each way, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0)]
    #[default(18.0.into())]
    pub max_steer: Setting<f32>,
    /// In the boat's frame, in m. The lower it is, the less the boat heels.
    #[reflect(min_value = -100.0, max_value = 100.0)]
    #[default(Vec3::new(0.0, 0.15, 0.0).into())]
    pub center_of_mass: Setting<Vec3>,
    /// A model that spins about its Z axis with the throttle, if any.
    pub screw: Setting<Handle<Node>>,
    /// A looping Sound whose pitch follows the throttle, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
    #[component(include)]
    #[reflect(hidden)]
    throttle: Live<Throttle>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// Each from -1 to 1: ahead, and to the left.
    lever: f32,
    helm: f32,
    is_wet: bool,
    mass: OwnMass,
    righting: Righting,
}

const HINTS: &[Hint] = &[
    Hint::new("Ahead", &[Action::MOVE_FORWARD]),
    Hint::new("Astern", &[Action::MOVE_BACK]),
    Hint::new("Steer", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Look", &[Action::LOOK]),
];

impl Boat {
    /// Whether its thruster is under water.
    pub fn is_afloat(&self) -> bool {
        self.live.is_wet
    }

    fn work_motor(&mut self, tick: &mut Tick, body: &BodyMotion) {
        let movement = self.pawn.intent().movement;
        let state = &mut *self.live;
        state.lever = approach(state.lever, movement.z, tick.dt / THROTTLE_TIME);
        state.helm = approach(state.helm, movement.x, tick.dt / STEER_TIME);
        let place = nodes::pose(tick.graph(), *self.motor).position;
        let water = tick.environment().waters.at(place).filter(|_| tick.graph().is_valid_handle(*self.motor));
        state.is_wet = water.is_some();
        let share = if state.lever < 0.0 { state.lever * ASTERN } else { state.lever };
        self.throttle.set([(*self.motor, if state.is_wet { share * *self.max_thrust } else { 0.0 })]);

        turn_part(&mut tick.scene.graph, *self.motor, Angles::from_yaw(-state.helm * *self.max_steer));
        let speed = water.map_or(0.0, |water| (body.velocity - water.current).dot(&body.pose.forward()));
        let turn = body.pose.rotation * UP * (state.helm * speed * RUDDER * body.mass.inertia.m22);
        nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node).into_iter().for_each(|body| body.apply_torque(turn));
    }
}

impl ScriptTrait for Boat {}

impl Part for Boat {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Sails, HINTS);
        self.live.mass.get(tick, *self.center_of_mass, SPARE_MASS);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            *self.live = State { mass: self.live.mass, ..State::default() };
        }
        let mass = self.live.mass.get(tick, *self.center_of_mass, SPARE_MASS);
        let Some(body) = mass.and_then(|mass| BodyMotion::of(tick, mass)) else { return };
        let gravity = tick.gravity_at(body.centre());
        self.pawn.tip_view_against(gravity, tick.dt);
        self.live.righting.step(tick, &body, gravity, self.pawn.intent().is_held(Action::HANDBRAKE));
        self.work_motor(tick, &body);
    }

    fn present(&mut self, tick: &mut Tick) {
        if self.pawn.is_resting() {
            return;
        }
        let lever = self.live.lever;
        // Out of the water it races.
        let pitch = 0.6 + lever.abs() * if self.live.is_wet { 1.2 } else { 1.9 };
        let loudness = if self.pawn.is_driven() { 0.3 + 0.3 * lever.abs() } else { 0.1 };
        tune(&mut tick.scene.graph, *self.sound, pitch, loudness);
        spin_model(&mut tick.scene.graph, *self.screw, FORWARD, lever * SCREW_RATE * tick.dt);
        self.pawn.show("Speed", self.pawn.velocity().norm() * 3.6, "km/h");
        if self.live.is_wet {
            self.pawn.show("Throttle", lever * 100.0, "%");
        } else {
            self.pawn.show_as("Throttle", lever * 100.0, "Dry");
        }
        self.live.righting.offer(tick);
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        OwnMass::check(check, SPARE_MASS);
        check.child_with::<Thruster>("motor", *self.motor, "Thruster");
        let has_hull = check.graph.traverse_iter(check.node).any(|(_, node)| node.has_script::<Hull>());
        check.require(has_hull, "it has no hull, so it drifts like a crate. Add a child with a Hull script.");
        check.optional_child("screw", *self.screw);
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.capsule(Capsule::ball(gizmos.pose().point(*self.center_of_mass), 0.08));
        gizmos.link(*self.motor);
        self.pawn.gizmos(gizmos);
    }
}
