use pawnkit::{motion::GroundMovement, prelude::*};

/// How far above its foot it feels the wind, in m.
const WIND_HEIGHT: f32 = 0.5;
/// The cosine of the angle within which it meets a wall head on.
const HEAD_ON: f32 = 0.95;
/// The speed that it keeps against such a wall, in m/s, so that it can steer off.
const NUDGE_SPEED: f32 = 1.0;

/// A hovercraft with a hand-written motion model: a speed and a heading.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "4a7e90b2-c61d-4385-bf09-d82a5e1c6374")]
#[visit(optional)]
pub struct Cruiser {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// Its size, and what it can climb.
    pub ground: GroundMovement,
    /// How fast it gathers speed, in m/s².
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(6.0.into())]
    pub acceleration: Setting<f32>,
    /// Top speed, in m/s.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(30.0.into())]
    pub max_speed: Setting<f32>,
    /// How many times harder it brakes than it accelerates. Raise it for shorter stops.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(3.0.into())]
    pub brake_factor: Setting<f32>,
    /// How fast it turns, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(18.0.into())]
    pub turn_rate: Setting<f32>,
    /// The share of the wind's velocity that it drifts with.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.2.into())]
    pub wind_drift: Setting<f32>,
    #[reflect(hidden)]
    speed: Live<f32>,
}

const HINTS: &[Hint] = &[
    Hint::new("Speed up, brake", &[Action::MOVE_FORWARD, Action::MOVE_BACK]),
    Hint::new("Steer", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Look", &[Action::LOOK]),
];

impl ScriptTrait for Cruiser {}

impl Part for Cruiser {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, _: &mut Tick) {
        self.pawn.declare(Handling::Drives, HINTS);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            *self.speed = 0.0;
            self.ground.stop();
        }
        self.pawn.tip_view(self.ground.stand_against_gravity(tick));
        let up = self.ground.state().up();
        let input = self.pawn.intent().movement;
        let pose = tick.pose();
        let before = *self.speed;
        // With no one at the controls it brakes.
        let throttle = if self.pawn.is_driven() { input.z } else { -1.0 };
        let rate = *self.acceleration * if throttle < 0.0 { *self.brake_factor } else { 1.0 };
        *self.speed = (before + throttle * rate * tick.dt).clamp(0.0, *self.max_speed);

        let heading = up.turn(input.x * *self.turn_rate * tick.dt) * pose.rotation;
        let forward = direction(up.horizontal(heading * FORWARD));
        let drift = tick.wind_at(pose.position + up * WIND_HEIGHT) * *self.wind_drift;
        let moved = self.ground.step(tick, forward * (before + *self.speed) / 2.0 + drift, heading);

        // It glances off a wall, but one that it meets head on stops it.
        if moved.wall.is_some_and(|wall| direction(up.horizontal(wall.normal)).dot(&forward) < -HEAD_ON) {
            *self.speed = self.speed.min(moved.offset.norm() / tick.dt + NUDGE_SPEED);
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.ground.after_physics(tick);
    }

    fn present(&mut self, _: &mut Tick) {
        self.pawn.show("Speed", *self.speed * 3.6, "km/h");
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        self.ground.check(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.capsule(self.ground.shape_as_placed(gizmos.pose()));
        self.pawn.gizmos(gizmos);
    }
}
