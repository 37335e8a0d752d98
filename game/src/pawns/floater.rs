use pawnkit::{motion::FloatingMovement, prelude::*};

/// A ball without gravity, moved by a movement component that any script can feed.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "b85d17c3-94fe-4a28-a06b-c7e3f52d9180")]
#[visit(optional)]
pub struct Floater {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// How it moves.
    #[component(include)]
    pub movement: FloatingMovement,
    /// How fast left and right turn it, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(60.0.into())]
    pub turn_rate: Setting<f32>,
}

const HINTS: &[Hint] = &[
    Hint::new("Move", &[Action::MOVE_FORWARD, Action::MOVE_BACK]),
    Hint::new("Turn", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Up, down", &[Action::LIFT_UP, Action::LIFT_DOWN]),
    Hint::new("Look", &[Action::LOOK]),
];

impl ScriptTrait for Floater {}

impl Part for Floater {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, _: &mut Tick) {
        self.pawn.declare(Handling::Flies, HINTS);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.movement.stop();
        }
        let input = self.pawn.intent().movement;
        let mut rotation = tick.pose().rotation;
        if input.x != 0.0 {
            rotation = Angles::from_yaw(input.x * *self.turn_rate * tick.dt).rotation() * rotation;
            rotation.renormalize_fast();
        }
        self.movement.add_input(rotation * FORWARD * input.z + UP * input.y);
        self.movement.step(tick, rotation, 1.0);
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.movement.after_physics(tick);
    }

    fn present(&mut self, _: &mut Tick) {
        self.pawn.show("Speed", self.pawn.velocity().norm(), "m/s");
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        self.movement.check(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.capsule(self.movement.shape(gizmos.pose().position));
        self.pawn.gizmos(gizmos);
    }
}
