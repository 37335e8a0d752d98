//! The pawn that docs/own-pawn.md builds from the cruiser.

use pawnkit::{motion::GroundMovement, prelude::*};

const HOP: Action = Action::named("hop");

/// A hovercraft that coasts to a stop, and can hop.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "b3e81f64-0a7d-4c92-9f35-d6c2a48e7b10")]
#[visit(optional)]
pub struct Skiff {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// Its size, and what it can climb.
    pub ground: GroundMovement,
    /// Top speed, in m/s.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(10.0.into())]
    pub max_speed: Setting<f32>,
    #[reflect(hidden)]
    speed: Live<f32>,
}

const HINTS: &[Hint] = &[Hint::new("Drive", &Action::MOVE), Hint::new("Hop", &[HOP])];

impl ScriptTrait for Skiff {}

impl Part for Skiff {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, _: &mut Tick) {
        self.pawn.declare(Handling::Drives, HINTS);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            *self.speed = 0.0;
            self.ground.stop();
        }
        let intent = self.pawn.intent();
        if intent.was_pressed(HOP) && self.ground.is_grounded() {
            self.ground.jump(5.0);
        }
        *self.speed = approach(*self.speed, intent.movement.z * *self.max_speed, 8.0 * tick.dt);
        let heading = Angles::from_yaw(tick.pose().angles().yaw + intent.movement.x * 90.0 * tick.dt).rotation();
        self.ground.step(tick, heading * FORWARD * *self.speed, heading);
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
}
