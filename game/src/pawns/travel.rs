use pawnkit::{motion::FloatingMovement, prelude::*, script::struct_editor};

/// What one wheel notch multiplies the speed by.
const PACE_PER_NOTCH: f32 = 1.2;
const MOST_NOTCHES: f32 = 25.0;

/// A free-flying camera. It flies where it looks.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "6c41a8d7-e3b0-4925-9f7c-05d2b8e6a143")]
#[visit(optional)]
pub struct Travel {
    /// How it is possessed and how it looks around.
    #[component(include)]
    #[default(Self::stock_pawn())]
    pub pawn: Pawn,
    /// How it flies.
    #[component(include)]
    #[default(Self::stock_movement())]
    pub movement: FloatingMovement,
    /// How many times faster it flies while sprinting.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    #[default(3.0.into())]
    pub sprint_factor: Setting<f32>,
    #[reflect(hidden)]
    notches: Live<f32>,
}

const HINTS: &[Hint] = &[
    Hint::new("Fly", &Action::MOVE),
    Hint::new("Up, down", &[Action::LIFT_UP, Action::LIFT_DOWN]),
    Hint::new("Look", &[Action::LOOK]),
    Hint::new("Sprint", &[Action::SPRINT]),
    Hint::new("Speed", &[Action::ZOOM_IN, Action::ZOOM_OUT]),
];

impl Travel {
    fn stock_pawn() -> Pawn {
        let mut pawn = Pawn::default();
        *pawn.bindings = "travel".to_owned();
        *pawn.cursor = Cursor::Free;
        *pawn.look_scale = 0.2;
        *pawn.use_controller_yaw = true;
        *pawn.use_controller_pitch = true;
        pawn
    }

    fn stock_movement() -> FloatingMovement {
        let mut movement = FloatingMovement::default();
        *movement.max_speed = 12.0;
        *movement.radius = 0.3;
        movement
    }

    /// How many times its `max_speed` it may fly at.
    fn boost(&self) -> f32 {
        let sprint = if self.pawn.intent().is_held(Action::SPRINT) { *self.sprint_factor } else { 1.0 };
        sprint * PACE_PER_NOTCH.powf(*self.notches)
    }
}

impl ScriptTrait for Travel {}

impl Part for Travel {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, _: &mut Tick) {
        self.pawn.declare(Handling::Glides, HINTS);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.movement.stop();
        }
        let intent = *self.pawn.intent();
        *self.notches = (*self.notches + intent.zoom).clamp(-MOST_NOTCHES, MOST_NOTCHES);
        let view = Angles { roll: 0.0, ..self.pawn.control_rotation() }.rotation();
        self.movement.add_input(view * horizontal(intent.movement) + UP * intent.movement.y);
        self.movement.step(tick, tick.pose().rotation, self.boost());
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.movement.after_physics(tick);
    }

    fn present(&mut self, tick: &mut Tick) {
        self.pawn.show("Top speed", *self.movement.max_speed * self.boost(), "m/s");
        self.pawn.show("Height", tick.pose().position.y, "m");
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        self.movement.check(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.capsule(self.movement.shape(gizmos.pose().position));
        self.pawn.gizmos(gizmos);
    }

    fn editors(editors: &Editors) {
        struct_editor::<FloatingMovement>(editors);
    }
}
