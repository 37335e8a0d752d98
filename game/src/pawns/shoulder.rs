use pawnkit::{math::smoothstep, nodes, parts::SpringArm, pawns::Character, prelude::*, view::Shot};

/// Seconds after a shot for which the body goes on facing the view.
const READY_FOR: f32 = 0.8;

/// Has the armed Character that it is on aim over its shoulder while `aim` is held. Its head must be a spring arm.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "e8a25c91-47b3-4d06-9f1e-6c0b3d72a5f8")]
#[visit(optional)]
pub struct Shoulder {
    /// Where the camera is while it aims: left, up and forward of the arm's root, in m.
    #[reflect(min_value = -100.0, max_value = 100.0)]
    #[default(Vec3::new(-0.65, 0.05, -1.5).into())]
    pub camera_offset: Setting<Vec3>,
    /// How many times larger things look while it aims. The look slows by as much.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    #[default(1.7.into())]
    pub zoom: Setting<f32>,
    /// Seconds that it takes to aim, and to stop.
    #[reflect(min_value = 0.001, max_value = 10.0)]
    #[default(0.2.into())]
    pub aim_time: Setting<f32>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    progress: f32,
    ready_for: f32,
}

const HINTS: &[Hint] = &[
    Hint::new("Walk", &Action::MOVE),
    Hint::new("Look", &[Action::LOOK]),
    Hint::new("Aim", &[Action::AIM]),
    Hint::new("Fire", &[Action::FIRE]),
    Hint::new("Next weapon", &[Action::NEXT_WEAPON]),
    Hint::new("Jump", &[Action::JUMP]),
    Hint::new("Sprint", &[Action::SPRINT]),
    Hint::new("Crouch", &[Action::CROUCH]),
    Hint::new("Use", &[Action::USE]),
];

impl Shoulder {
    /// How far it has come into its aim, from 0 to 1.
    pub fn aim(&self) -> f32 {
        smoothstep(self.live.progress)
    }

    fn width(&self) -> f32 {
        self.zoom.powf(-self.aim())
    }
}

impl ScriptTrait for Shoulder {}

impl Part for Shoulder {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, tick: &mut Tick) {
        tick.with_script(tick.node, |character: &mut Character, _| character.pawn.declare(Handling::Walks, HINTS));
    }

    fn tick(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        let Ok(character) = graph.try_get_script_of_mut::<Character>(tick.node) else { return };
        let [aims, fires] = [Action::AIM, Action::FIRE].map(|action| character.pawn.intent().is_held(action));
        self.live.progress = approach(self.live.progress, f32::from(aims), tick.dt / *self.aim_time);
        self.live.ready_for = if fires { READY_FOR } else { (self.live.ready_for - tick.dt).max(0.0) };
        character.face_view(aims || self.live.ready_for > 0.0);
        character.pawn.slow_look(self.width());
        let head = *character.pawn.head;
        if let Ok(arm) = graph.try_get_script_of_mut::<SpringArm>(head) {
            arm.shift_tip((*self.camera_offset - arm.tip()) * self.aim());
        }
    }

    fn drive_view(&mut self, _: &mut Tick, shot: &mut Shot) {
        if self.live.progress > 0.0 {
            shot.view = shot.view.widened(self.width());
        }
    }

    fn check(&self, check: &mut Check) {
        let character = check.graph.try_get_script_of::<Character>(check.node).ok();
        if check.require(character.is_some(), "it is on no Character. Put it on a character's own node.") {
            let has_arm = character
                .is_some_and(|character| check.graph.try_get_script_of::<SpringArm>(*character.pawn.head).is_ok());
            check.require(
                has_arm,
                "the camera cannot come over the shoulder. Make `pawn.head` a node with a SpringArm.",
            );
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let Ok(character) = gizmos.graph.try_get_script_of::<Character>(gizmos.node) else { return };
        let root = nodes::pose(gizmos.graph, *character.pawn.head);
        gizmos.color = Color::opaque(120, 200, 255);
        gizmos.arrow(root.point(*self.camera_offset), root.forward());
    }
}
