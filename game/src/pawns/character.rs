use pawnkit::{
    motion::{CharacterInput, CharacterMovement, GroundMovement, Stride},
    parts::{use_nearest, use_nearest_now, Clips, Collapse, Figure},
    prelude::*,
    projectile::Weapon,
    script::{struct_editor, Unsent},
};
use std::f32::consts::SQRT_2;

/// How fast the eyes sink and rise in a crouch, per second.
const CROUCH_RATE: f32 = 14.0;
/// Within this many degrees, it faces the way that it walks.
const FACING: f32 = 1e-3;
/// A smaller change of height than this, in m, is not made.
const SAME_HEIGHT: f32 = 1e-6;
/// Easing ends this near to zero, in m, short of the tiny numbers that a processor is slow with.
const EASED_AWAY: f32 = 1e-15;
/// What is left of a push along a barred axis counts for nothing below this.
const LEAST_PUSH: f32 = 0.05;

/// A walking figure, seen from its eyes or from behind.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "90e6a2f5-d348-4b17-ac93-5f1b7e08c2d6")]
#[visit(optional)]
pub struct Character {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// How it walks and jumps.
    #[component(include)]
    pub movement: CharacterMovement,
    /// How fast the body turns towards where it walks, in degrees a second, unless it follows the view.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(720.0.into())]
    pub turn_rate: Setting<f32>,
    /// How fast the view catches up after a step, per second. Lower it for a softer climb.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    #[default(12.0.into())]
    pub step_smoothing: Setting<f32>,
    /// How far off a door, a switch or the like may be for `use`, in m.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(2.5.into())]
    pub reach: Setting<f32>,
    /// Its model, which steps are smoothed for too.
    pub body: Setting<Handle<Node>>,
    /// An Animation Blending State Machine, which is told its speed and what it is doing.
    /// Unset or disabled, or if `clips` names any, one is made from the model's clips.
    pub state_machine: Setting<Handle<Node>>,
    /// A Sound that is played at each footfall, if any.
    pub footstep: Setting<Handle<Node>>,
    /// Which of its model's clips it plays.
    pub clips: Clips,
    /// Whether it is animated in every tick, however small or far out of sight. Turn it on if a script reads its
    /// bones, or listens to its clips' signals.
    pub always_animates: Setting<bool>,
    #[reflect(hidden)]
    live: Live<State>,
    #[component(include)]
    #[reflect(hidden)]
    figure: Unsent<Figure>,
    #[reflect(hidden)]
    placed_model_height: Live<Option<f32>>,
    #[reflect(hidden)]
    collapse: Live<Collapse>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// How far the head's height is behind the true one, after steps.
    step_lag: f32,
    eye_drop: f32,
    placed_head_height: Option<f32>,
    /// How far it went by itself in this tick.
    gone: Vec3,
    faces_view: bool,
    barred: Vec3,
    /// For the next tick, with its movement in the world.
    lead: Option<Intent>,
}

const HINTS: &[Hint] = &[
    Hint::new("Walk", &Action::MOVE),
    Hint::new("Look", &[Action::LOOK]),
    Hint::new("Jump", &[Action::JUMP]),
    Hint::new("Sprint", &[Action::SPRINT]),
    Hint::new("Crouch", &[Action::CROUCH]),
    Hint::new("Use", &[Action::USE]),
];

const ARMED_HINTS: &[Hint] = &[
    HINTS[0],
    HINTS[1],
    HINTS[2],
    HINTS[3],
    HINTS[4],
    HINTS[5],
    Hint::new("Fire", &[Action::FIRE]),
    Hint::new("Next weapon", &[Action::NEXT_WEAPON]),
];

impl Character {
    /// The state machine that animates it: `state_machine`, or the one that it has made from its model's clips.
    pub fn machine(&self) -> Handle<Node> {
        self.figure.machine()
    }

    /// Plays its model's clip of this name once, and then goes on as before. A name that it lacks is reported.
    pub fn play_clip(&mut self, name: impl Into<String>) {
        self.figure.play_once(name);
    }

    /// The name of the clip with the most weight.
    pub fn clip<'a>(&self, graph: &'a Graph) -> Option<&'a str> {
        self.figure.clip(graph)
    }

    /// Has its body turn to where it looks, and not to where it walks, until it is told otherwise.
    pub fn face_view(&mut self, faces_view: bool) {
        self.live.faces_view = faces_view;
    }

    /// Stops it walking along a unit axis of the world, either way. Zero ends that.
    pub fn bar_axis(&mut self, axis: Vec3) {
        self.live.barred = axis;
    }

    /// Walks, jumps and uses as `intent` says for the next tick, wherever it looks, unless its player walks it.
    pub fn lead(&mut self, mut intent: Intent) {
        intent.movement = self.in_world(intent.movement, self.pawn.looked(intent.look));
        self.live.lead = Some(intent).filter(|intent| intent.movement.norm().is_finite());
    }

    fn in_world(&self, movement: Vec3, view: Angles) -> Vec3 {
        match horizontal(movement) {
            way if way == ZERO => ZERO,
            way => self.pawn.in_world(Angles::from_yaw(view.yaw)) * way,
        }
    }

    fn stride(&self, lead: Option<Intent>) -> Stride {
        let intent = self.pawn.intent();
        let way = lead.map_or(self.in_world(intent.movement, self.pawn.control_rotation()), |lead| lead.movement);
        Stride {
            direction: self.within_bars(way),
            sprint: intent.is_held(Action::SPRINT),
            crouch: intent.is_held(Action::CROUCH),
            jump: intent.was_pressed(Action::JUMP) || lead.is_some_and(|lead| lead.was_pressed(Action::JUMP)),
        }
    }

    /// A diagonal is as fast as the straight way.
    fn within_bars(&self, way: Vec3) -> Vec3 {
        if self.live.barred == ZERO {
            return way;
        }
        let free = way - self.live.barred * way.dot(&self.live.barred);
        if free.norm() < LEAST_PUSH {
            ZERO
        } else {
            (free * SQRT_2).cap_magnitude(way.norm())
        }
    }

    fn facing(&self, rotation: Quat, walk: Vec3, dt: f32) -> Quat {
        let walk = if self.live.faces_view { self.in_world(FORWARD, self.pawn.control_rotation()) } else { walk };
        if *self.pawn.use_controller_yaw || walk == ZERO {
            return rotation;
        }
        let body = self.pawn.in_frame(rotation);
        let to_go = wrap_degrees(Angles::facing(self.pawn.frame().inverse() * walk).yaw - body.yaw);
        if to_go.abs() < FACING {
            return rotation;
        }
        self.pawn.in_world(Angles { yaw: body.yaw + approach(0.0, to_go, *self.turn_rate * dt), ..body })
    }

    /// The head carries the muzzle, so its height is part of the simulation.
    fn move_head(&mut self, graph: &mut Graph, stepped: f32, dt: f32) {
        let state = &mut *self.live;
        let most_lag = *self.movement.ground.step_height * 2.0;
        let lag = (state.step_lag - stepped).clamp(-most_lag, most_lag);
        state.step_lag = ending_at_zero(lag * (1.0 - ease(*self.step_smoothing, dt)));
        let to_sink = self.movement.lowered_by() - state.eye_drop;
        state.eye_drop = ending_at_zero(state.eye_drop + to_sink * ease(CROUCH_RATE, dt));
        let placed = *state.placed_head_height.get_or_insert_with(|| height_of(graph, *self.pawn.head));
        set_height(graph, *self.pawn.head, placed + state.step_lag - state.eye_drop);
    }

    fn show(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        let placed = *self.placed_model_height.get_or_insert_with(|| height_of(graph, *self.body));
        set_height(graph, *self.body, placed + self.live.step_lag);
        self.collapse.show(graph, *self.body, self.pawn.is_dead(), tick.dt);
        let ground = self.movement.ground.state();
        let walked = ground.up().horizontal(self.live.gone).norm();
        if ground.is_grounded() {
            self.figure.sound_footfalls(graph, *self.footstep, walked);
        }
        self.figure.animate(tick, &self.movement, self.live.gone / tick.dt, &self.clips);
        self.pawn.show("Speed", walked / tick.dt, "m/s");
    }
}

fn ending_at_zero(metres: f32) -> f32 {
    if metres.abs() < EASED_AWAY {
        0.0
    } else {
        metres
    }
}

fn height_of(graph: &Graph, part: Handle<Node>) -> f32 {
    graph.try_get_node(part).map_or(0.0, |part| part.local_transform().position().y)
}

fn set_height(graph: &mut Graph, part: Handle<Node>, height: f32) {
    let Ok(part) = graph.try_get_node_mut(part) else { return };
    let position = **part.local_transform().position();
    if (position.y - height).abs() > SAME_HEIGHT && !part.is_rigid_body() {
        part.set_position(Vec3::new(position.x, height, position.z));
    }
}

impl ScriptTrait for Character {}

impl Part for Character {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        let is_armed = tick.graph().traverse_iter(tick.node).any(|(_, node)| node.has_script::<Weapon>());
        self.pawn.declare(Handling::Walks, if is_armed { ARMED_HINTS } else { HINTS });
        if tick.was_put_back() {
            self.live.placed_head_height = None;
            *self.placed_model_height = None;
        }
        self.figure.start(tick, *self.body, *self.state_machine, &self.clips);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.movement.stop();
            self.live.step_lag = 0.0;
        }
        self.pawn.tip_view(self.movement.stand_against_gravity(tick));
        let lead =
            self.live.lead.take().filter(|_| horizontal(self.pawn.intent().movement) == ZERO && !self.pawn.is_dead());
        let stride = self.stride(lead);
        let rotation = self.facing(tick.pose().rotation, stride.direction, tick.dt);
        let input = CharacterInput::new(stride, rotation).driven(
            self.pawn.intent(),
            self.pawn.control_rotation(),
            self.pawn.frame(),
        );
        let moved = self.movement.step_with(tick, input);
        self.live.gone = moved.offset;
        self.move_head(&mut tick.scene.graph, moved.stepped, tick.dt);
        use_nearest(tick, &self.pawn, *self.reach);
        if lead.is_some_and(|lead| lead.was_pressed(Action::USE)) {
            use_nearest_now(tick, &self.pawn, *self.reach);
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        let turned = self.movement.after_physics(tick);
        self.pawn.turn_view(turned);
        if !tick.is_presented() && !*self.always_animates {
            self.figure.spare(tick, &self.movement);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        if !self.pawn.is_resting() || self.figure.is_playing_once() {
            self.show(tick);
        }
        if !*self.always_animates {
            self.figure.spare(tick, &self.movement);
        }
    }

    fn check(&self, check: &mut Check) {
        Figure::check(check, *self.body, *self.state_machine, &self.clips);
        self.pawn.check(check);
        self.movement.check(check);
        check.optional_child("body", *self.body);
        check.optional_node("state_machine", *self.state_machine, "an Animation Blending State Machine", |node| {
            node.is_absm()
        });
        check.optional_node("footstep", *self.footstep, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        let ground = &self.movement.ground;
        gizmos.capsule(ground.shape_as_placed(pose));
        gizmos.circle(pose.point(UP * *ground.step_height), pose.rotation * UP, *ground.radius * 1.5);
        self.pawn.gizmos(gizmos);
    }

    fn editors(editors: &Editors) {
        struct_editor::<CharacterMovement>(editors);
        struct_editor::<GroundMovement>(editors);
        struct_editor::<Clips>(editors);
    }
}
