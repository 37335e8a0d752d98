use pawnkit::{
    ai::{Guide, Spot, Trip},
    pawns::Character,
    prelude::*,
    script::Waymarks,
};

/// Within so many m of the point it has arrived, and it slows by `SLOWING` m/s for each m before.
const THERE: f32 = 0.15;
const SLOWING: f32 = 8.0;
/// A point by a wall or on a crate is reached within so many m.
const NEAR_ENOUGH: f32 = 1.0;

/// Walks the Character that it is on, by a path, to where its player aims while `walk_to` is held. Any move key stops that.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "6b0f3e59-d2c4-48a7-b381-9e5a7f14c20d")]
#[visit(optional)]
pub struct ClickToWalk {
    #[reflect(hidden)]
    goal: Live<Option<Vec3>>,
    /// Where that is on its ground. `None` for a new goal.
    #[reflect(hidden)]
    spot: Live<Option<Spot>>,
    #[reflect(hidden)]
    guide: Live<Guide>,
}

const HINTS: &[Hint] = &[
    Hint::new("Walk", &Action::MOVE),
    Hint::new("Walk there", &[Action::WALK_TO]),
    Hint::new("Face", &[Action::LOOK_UP, Action::LOOK_LEFT, Action::LOOK_DOWN, Action::LOOK_RIGHT]),
    Hint::new("Fire", &[Action::FIRE]),
    Hint::new("Next weapon", &[Action::NEXT_WEAPON]),
    Hint::new("Jump", &[Action::JUMP]),
    Hint::new("Sprint", &[Action::SPRINT]),
    Hint::new("Crouch", &[Action::CROUCH]),
    Hint::new("Use", &[Action::USE]),
];

impl ClickToWalk {
    /// The point that it is walking to.
    pub fn goal(&self) -> Option<Vec3> {
        *self.goal
    }

    /// Sends it as a click would. `None` stops it.
    pub fn set_goal(&mut self, goal: Option<Vec3>) {
        *self.goal = goal.filter(|goal| goal.norm().is_finite());
        *self.spot = None;
    }
}

impl ScriptTrait for ClickToWalk {}

impl Part for ClickToWalk {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, tick: &mut Tick) {
        tick.with_script(tick.node, |character: &mut Character, _| character.pawn.declare(Handling::Walks, HINTS));
    }

    /// The character takes its lead in the next tick.
    fn tick(&mut self, tick: &mut Tick) {
        let node = tick.node;
        let Ok(character) = tick.graph().try_get_script_of::<Character>(node) else { return };
        let pawn = &character.pawn;
        let top_speed = *character.movement.speed;
        if let Some(aim) = pawn.command().aim.filter(|_| pawn.intent().is_held(Action::WALK_TO)) {
            self.set_goal(Some(aim));
        }
        let is_called_off = horizontal(pawn.intent().movement) != ZERO || pawn.was_teleported() || pawn.is_dead();
        let Some(goal) = self.goal.take().filter(|_| !is_called_off) else {
            *self.guide = Guide::default();
            return;
        };
        let goal = self.spot.get_or_insert_with(|| Spot::at(tick, goal.into())).pose(tick.graph()).position;
        self.guide.plan(tick, node, &Trip::new(goal, NEAR_ENOUGH));
        let left = self.guide.distance_left().unwrap_or(f32::MAX);
        if left > THERE && !self.guide.is_stranded() {
            *self.goal = Some(goal);
            let intent = self.guide.intent(tick, node, top_speed.min(left * SLOWING));
            tick.with_script(node, |character: &mut Character, _| character.lead(intent));
        }
    }

    fn mark_ways(&self, marks: &mut Waymarks) {
        self.guide.mark_snags(marks);
    }

    fn check(&self, check: &mut Check) {
        let character = check.graph.try_get_script_of::<Character>(check.node);
        let aims = character.is_ok_and(|character| *character.pawn.aims_at_cursor || *character.pawn.crosshair);
        check.require(aims, "there is nothing to point with. Put it on a Character with `pawn.aims_at_cursor` on.");
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::opaque(255, 120, 220);
        gizmos.circle(pose.position, pose.rotation * UP, NEAR_ENOUGH);
    }
}
