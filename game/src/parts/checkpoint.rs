use pawnkit::{
    control::pawn_at_mut,
    environment::Volume,
    nodes,
    parts::{replay, Threshold},
    prelude::*,
    script::{Crossing, EventKind, Subject},
};

/// The room that a stock character needs above its feet.
const STANDING: Capsule = Capsule { start: Vec3::new(0.0, 0.4, 0.0), end: Vec3::new(0.0, 1.4, 0.0), radius: 0.35 };

/// Moves the reset point of a pawn that enters to this node, facing its +Z.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "c342401f-5675-4607-a512-5876d0eecaeb")]
#[visit(optional)]
pub struct Checkpoint {
    /// The full extents of the box round this node, in m.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(Vec3::new(3.0, 4.0, 3.0).into())]
    pub size: Setting<Vec3>,
    /// What the player is told. Clear it for nothing.
    #[default("Checkpoint".to_owned().into())]
    pub message: Setting<String>,
    /// Whether a player who reaches it also saves the game, as `quick_save` does.
    pub saves_game: Setting<bool>,
    /// A Sound that is played for a player, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    threshold: Live<Threshold>,
    /// How many times a player has reached it, and how many of those have been heard.
    #[reflect(hidden)]
    reached: Live<u32>,
    #[reflect(hidden)]
    heard: Live<u32>,
}

impl Checkpoint {
    fn mark(&mut self, tick: &mut Tick, node: Handle<Node>) -> Option<()> {
        let place = tick.pose();
        let point = Pose { position: place.point(UP * origin_height(tick.graph(), node)), ..place };
        tick.send(Crossing::new(tick.node, node, true));
        tick.record(EventKind::Enter, Subject::Node(node), tick.node, place.position, ZERO);
        let pawn = pawn_at_mut(&mut tick.scene.graph, node)?;
        let is_new = (pawn.reset_point().position - point.position).norm() > STANDING.radius;
        pawn.set_reset_point(point);
        (is_new && pawn.is_possessed()).then_some(())?;
        if *self.saves_game {
            tick.save_game("quick");
        }
        *self.reached += 1;
        if !self.message.trim().is_empty() {
            tick.hud_for(node).message(&self.message);
        }
        Some(())
    }
}

/// How far above the ground a pawn's origin must be, in m. A character's is at its feet, and a drone's in its middle.
fn origin_height(graph: &Graph, pawn: Handle<Node>) -> f32 {
    let outline = nodes::outline(graph, pawn);
    let pose = nodes::pose(graph, pawn);
    (outline.radius - pose.local_point(outline.start).y.min(pose.local_point(outline.end).y)).max(0.0)
}

impl ScriptTrait for Checkpoint {}

impl Part for Checkpoint {
    const PHASE: Phase = Phase::Parts;

    fn after_physics(&mut self, tick: &mut Tick) {
        let volume = Volume::Box { pose: tick.pose(), size: *self.size };
        for pawn in self.threshold.entrants(tick, volume, |_| true) {
            self.mark(tick, pawn);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        if std::mem::replace(&mut *self.heard, *self.reached) != *self.reached {
            replay(&mut tick.scene.graph, *self.sound, 1.0);
        }
    }

    fn check(&self, check: &mut Check) {
        check.has_size("size", self.size.as_slice());
        check.sized_by("size");
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
        let pose = check.pose();
        let room = Capsule { start: pose.point(STANDING.start), end: pose.point(STANDING.end), ..STANDING };
        let wall = check.solids.overlap(room, 0.05, Filter::default()).filter(|contact| !contact.can_move);
        if let Some(wall) = wall {
            let name = nodes::name(check.graph, wall.body);
            check.fault(format_args!("a pawn would come back inside \"{name}\". Put it on the ground, in the open."));
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.block(pose, *self.size);
        gizmos.arrow(pose.point(UP), pose.forward());
    }
}
