use pawnkit::{motion::FloatingMovement, prelude::*};

/// Declared under `[buttons]` in `data/input.toml`.
pub const DASH: Action = Action::named("dash");

/// A light flyer that can dash, and must then recharge.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "6c1f0b7e-52d9-4e38-9a47-d3b80e5f21c6")]
#[visit(optional)]
pub struct Wasp {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// Its speed and size.
    pub movement: FloatingMovement,
    /// How fast it turns, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(110.0.into())]
    pub turn_rate: Setting<f32>,
    /// How many times faster it flies in a dash.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    #[default(2.5.into())]
    pub dash_boost: Setting<f32>,
    /// How long a dash lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(0.8.into())]
    pub dash_time: Setting<f32>,
    /// Seconds from the end of a dash until it can dash again.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(2.0.into())]
    pub recharge_time: Setting<f32>,
    /// Seconds until it can dash again.
    #[reflect(hidden)]
    wait: Live<f32>,
}

const HINTS: &[Hint] = &[
    Hint::new("Forward, back", &[Action::MOVE_FORWARD, Action::MOVE_BACK]),
    Hint::new("Turn", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Up, down", &[Action::LIFT_UP, Action::LIFT_DOWN]),
    Hint::new("Dash", &[DASH]),
    Hint::new("Look", &[Action::LOOK]),
];

impl ScriptTrait for Wasp {}

impl Part for Wasp {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, _: &mut Tick) {
        self.pawn.declare(Handling::Flies, HINTS);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.movement.stop();
            *self.wait = 0.0;
        }
        let intent = self.pawn.intent();
        *self.wait = (*self.wait - tick.dt).max(0.0);
        if intent.was_pressed(DASH) && *self.wait == 0.0 {
            *self.wait = *self.dash_time + *self.recharge_time;
        }
        let is_dashing = *self.wait > *self.recharge_time;
        let (throttle, boost) = if is_dashing { (1.0, *self.dash_boost) } else { (intent.movement.z, 1.0) };

        let turn = intent.movement.x * *self.turn_rate * tick.dt;
        let heading = Angles::from_yaw(tick.pose().angles().yaw + turn).rotation();
        self.movement.add_input(heading * FORWARD * throttle + UP * intent.movement.y);
        self.movement.step(tick, heading, boost);
        self.pawn.show("Speed", self.pawn.velocity().norm(), "m/s");
        self.pawn.show("Dash in", *self.wait, "s");
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.movement.after_physics(tick);
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        self.movement.check(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.capsule(self.movement.shape(gizmos.pose().position));
    }
}
