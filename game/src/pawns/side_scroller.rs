use pawnkit::{parts::CameraRig, pawns::Character, prelude::*};

/// Nearer to its plane than this, in m, it is left alone.
const ON_PLANE: f32 = 1e-4;
/// It may be put so many m into a solid, which it then leaves by itself.
const SNUG: f32 = 0.005;
/// Faster across its plane than this, in m/s, it has been thrown.
const THROWN: f32 = 2.0;

/// Keeps the Character that it is on in the upright plane that it is placed in, which runs along its +Z.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "31b6d8e4-9a70-4f25-8c3d-d54e0a19b7c6")]
#[visit(optional)]
pub struct SideScroller {
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    plane: Option<Pose>,
    /// Where it last stood in the plane.
    last: Vec3,
}

const HINTS: &[Hint] = &[
    Hint::new("Walk", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Jump", &[Action::JUMP]),
    Hint::new("Sprint", &[Action::SPRINT]),
    Hint::new("Crouch", &[Action::CROUCH]),
    Hint::new("Use", &[Action::USE]),
];

impl SideScroller {
    /// Gives it another plane: through `pose`, along its +Z. Teleport the pawn there too.
    pub fn set_plane(&mut self, pose: Pose) {
        if pose.is_finite() {
            self.live.plane = Some(Pose::new(pose.position, Angles::from_yaw(pose.angles().yaw)));
            self.live.last = pose.position;
        }
    }

    /// Undoes what a slanting wall, a burst or a platform has done across the plane.
    fn keep_to_plane(&mut self, tick: &mut Tick) {
        let Some(plane) = self.live.plane else { return };
        let across = plane.rotation * LEFT;
        tick.with_script(tick.node, |character: &mut Character, tick| {
            if character.pawn.seat().is_some() {
                return;
            }
            character.bar_axis(across);
            let pose = tick.pose();
            let drift = (pose.position - plane.position).dot(&across);
            let mut position = pose.position;
            if drift.abs() > ON_PLANE {
                let back = pose.position - across * drift;
                let last = if character.pawn.was_teleported() { back } else { self.live.last };
                let outline = pawnkit::nodes::outline(tick.graph(), tick.node);
                let is_free = |place: &Vec3| {
                    tick.solids()
                        .overlap(outline.moved(place - pose.position), SNUG, Filter::ignoring(tick.node))
                        .is_none()
                };
                position = [back, Vec3::new(last.x, back.y, last.z), last].into_iter().find(is_free).unwrap_or(back);
                tick.set_pose(Pose { position, ..pose });
                // Left as it is, its speed across would take it off again in each tick.
                let velocity = character.movement.velocity();
                if velocity.dot(&across).abs() > THROWN && character.movement.mode() == "air" {
                    character.movement.set_velocity(velocity - across * velocity.dot(&across));
                }
            }
            self.live.last = position;
        });
    }
}

impl ScriptTrait for SideScroller {}

impl Part for SideScroller {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, tick: &mut Tick) {
        if self.live.plane.is_none() {
            self.set_plane(tick.pose());
        }
        tick.with_script(tick.node, |character: &mut Character, _| character.pawn.declare(Handling::Walks, HINTS));
        self.keep_to_plane(tick);
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.keep_to_plane(tick);
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.keep_to_plane(tick);
    }

    fn direct(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        let camera =
            graph.try_get_script_of::<Character>(tick.node).map_or(Handle::NONE, |character| *character.pawn.camera);
        if let Some((rig, plane)) = graph.try_get_script_of_mut::<CameraRig>(camera).ok().zip(self.live.plane) {
            rig.set_frame(plane.rotation);
        }
    }

    fn check(&self, check: &mut Check) {
        check.require(
            check.graph[check.node].has_script::<Character>(),
            "it is on no Character. Put it on a character's own node.",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::opaque(120, 200, 255);
        gizmos.path(
            [[0.0, -20.0], [4.0, -20.0], [4.0, 20.0], [0.0, 20.0], [0.0, -20.0]]
                .map(|[y, z]| pose.point(Vec3::new(0.0, y, z))),
        );
        gizmos.arrow(pose.point(UP), pose.forward() * 3.0);
    }
}
