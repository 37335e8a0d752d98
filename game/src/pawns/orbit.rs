use pawnkit::{
    control::View,
    input::Drag,
    math::between,
    nodes,
    parts::{Grip, Vantage},
    prelude::*,
};

/// The share of the view that a framed target's bounding ball fills.
const FRAME_FILL: f32 = 0.95;
/// The radius that it frames something with no size by, in m.
const LEAST_RADIUS: f32 = 1e-4;
/// Whatever its limits, it zooms so near to what it has framed and so far from it, in radii of that.
const NEAREST_RADII: f32 = 0.3;
const FURTHEST_RADII: f32 = 12.0;
/// The near clip plane is kept between these shares of the distance, and the far one within so many times that.
const NEAREST_CLIP: f32 = 0.001;
const FURTHEST_CLIP: f32 = 0.02;
const DEPTH_RANGE: f32 = 1e5;

/// A camera that turns around a point, which is this node's origin. It also serves as a model viewer.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "c2d7598b-a14e-4f3c-b680-71e9f4d5a02c")]
#[visit(optional)]
pub struct Orbit {
    /// How it is possessed, and how far it turns.
    #[component(include)]
    pub pawn: Pawn,
    /// From the point to the eye at the start, in m.
    #[reflect(min_value = 0.001, max_value = 1000000.0)]
    #[default(20.0.into())]
    pub distance: Setting<f32>,
    /// The nearest that it zooms, in m.
    #[reflect(min_value = 0.001, max_value = 1000000.0)]
    #[default(1.0.into())]
    pub min_distance: Setting<f32>,
    /// The furthest that it zooms, in m.
    #[reflect(min_value = 0.001, max_value = 1000000.0)]
    #[default(400.0.into())]
    pub max_distance: Setting<f32>,
    /// The share of the distance that one wheel notch takes off.
    #[reflect(min_value = 0.0, max_value = 0.9)]
    #[default(0.1.into())]
    pub zoom_step: Setting<f32>,
    /// How fast the move keys pan, in distances a second.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(0.8.into())]
    pub pan_speed: Setting<f32>,
    /// How fast the view catches up, per second. Lower it for a softer feel.
    #[reflect(min_value = 0.5, max_value = 1000.0)]
    #[default(16.0.into())]
    pub ease_rate: Setting<f32>,
    /// Whether it tips down rather than look from inside or under the floor.
    #[default(true.into())]
    pub stay_above_ground: Setting<bool>,
    /// What the `frame` action fits in the view. Unset, that is the whole level.
    pub target: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    is_placed: bool,
    wanted: Vantage,
    /// Eased towards `wanted`. The node is at its point.
    reached: Vantage,
    grip: Option<Grip>,
    /// The radius of what was last framed, which widens the limits and the clip planes.
    framed_radius: Option<f32>,
    placed_lens: Option<View>,
}

const HINTS: &[Hint] = &[
    Hint::new("Drag to pan", &[Action::PAN]),
    Hint::new("Turn", &[Action::LOOK]),
    Hint::new("Zoom", &[Action::ZOOM_IN, Action::ZOOM_OUT]),
    Hint::new("Pan", &Action::MOVE),
    Hint::new("Frame", &[Action::FRAME]),
];

impl Orbit {
    /// Fits `target` in the view, or the whole level if that is unset.
    pub fn frame(&mut self, tick: &Tick) {
        let graph = tick.graph();
        let target = if graph.is_valid_handle(*self.target) { *self.target } else { graph.get_root() };
        let Some(bounds) = nodes::drawn_bounds(graph, target) else {
            self.live.wanted.point = nodes::pose(graph, target).position;
            return;
        };
        let radius = bounds.half_extents().norm().max(LEAST_RADIUS);
        let lens = self.lens();
        let narrowest = lens.half_height_at(1.0) * self.pawn.command().aspect.min(1.0);
        self.live.framed_radius = Some(radius);
        self.live.wanted.point = bounds.center();
        self.live.wanted.distance =
            radius / if lens.size > 0.0 { narrowest * FRAME_FILL } else { (narrowest * FRAME_FILL).atan().sin() };
    }

    /// Looks from where `other` does, through its own lens.
    pub fn take_vantage_of(&mut self, other: &Self) {
        *self.live = State { placed_lens: self.live.placed_lens, ..*other.live };
    }

    /// An orthographic one has its placed size at `distance`.
    fn lens(&self) -> View {
        let mut lens = self.live.placed_lens.unwrap_or_default();
        lens.size /= *self.distance;
        lens
    }

    fn limited(&self, distance: f32) -> f32 {
        let mut nearest = self.min_distance.min(*self.max_distance);
        let mut furthest = self.min_distance.max(*self.max_distance);
        if let Some(radius) = self.live.framed_radius {
            nearest = nearest.min(radius * NEAREST_RADII);
            furthest = furthest.max(radius * FURTHEST_RADII);
        }
        between(distance, nearest, furthest)
    }

    fn begin(&mut self, tick: &Tick) {
        *self.live = State { is_placed: true, placed_lens: self.live.placed_lens, ..State::default() };
        let distance = self.limited(*self.distance);
        self.live.wanted = Vantage { point: tick.pose().position, angles: self.pawn.control_rotation(), distance };
        self.live.reached = self.live.wanted;
    }

    /// The yaw is not wrapped, so that easing follows a long drag the long way round.
    fn turn(&mut self, look: Vec2) {
        let control = self.pawn.control_rotation();
        let yaw = self.live.wanted.angles.yaw;
        let turned = look.x + wrap_degrees(control.yaw - yaw - look.x);
        let turned = if *self.pawn.limit_yaw { wrap_degrees(turned) } else { turned };
        self.live.wanted.angles = Angles { yaw: yaw + turned, ..control };
    }

    fn pan(&mut self, movement: Vec3, dt: f32) {
        let way =
            Angles::from_yaw(self.pawn.control_rotation().yaw).rotation() * horizontal(movement).cap_magnitude(1.0);
        let length = *self.pan_speed * self.live.wanted.distance * dt;
        self.live.wanted.point += way * length;
    }

    fn zoom(&mut self, notches: f32, pointer: Vec2) {
        let distance = self.limited(self.live.wanted.distance * (1.0 - *self.zoom_step).powf(notches));
        self.live.wanted = self.live.wanted.zoomed(distance, self.lens(), pointer);
    }

    fn drag(&mut self, tick: &Tick, drag: Option<Drag>) {
        let lens = self.lens();
        let state = &mut *self.live;
        let Some(drag) = drag else {
            state.grip = None;
            return;
        };
        if let Some(start) = drag.start {
            state.wanted = Vantage { angles: state.wanted.angles, ..state.reached };
            state.grip = Some(state.reached.grab(tick, lens, start));
        }
        if let Some(grip) = state.grip {
            state.wanted = state.wanted.dragged(grip, lens, drag.at);
        }
    }

    fn catch_up(&mut self, tick: &Tick) {
        let state = &mut *self.live;
        if *self.stay_above_ground {
            state.wanted = state.wanted.above_ground(tick);
            self.pawn.set_control_rotation(Angles { pitch: state.wanted.angles.pitch, ..self.pawn.control_rotation() });
        }
        let eased = state.reached.towards(state.wanted, ease(*self.ease_rate, tick.dt));
        state.reached = if *self.stay_above_ground { eased.above_ground(tick) } else { eased };
    }

    fn place_node(&self, tick: &mut Tick) {
        tick.set_pose(Pose { position: self.live.reached.point, ..tick.pose() });
    }

    fn place_camera(&self, tick: &mut Tick) {
        if *self.pawn.camera == tick.node {
            return;
        }
        let distance = self.live.reached.distance;
        let depth_needed = distance * 2.0 + 2.0 * self.live.framed_radius.unwrap_or(0.0);
        let mut view = self.live.reached.view(self.lens());
        view.near = view.near.min(distance * FURTHEST_CLIP).max(distance * NEAREST_CLIP);
        view.far = view.far.max(depth_needed).min(view.near * DEPTH_RANGE);
        nodes::set_pose(&mut tick.scene.graph, *self.pawn.camera, view.pose);
        view.set_lens(&mut tick.scene.graph, *self.pawn.camera);
    }
}

impl ScriptTrait for Orbit {}

impl Part for Orbit {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Walks, HINTS);
        if self.live.is_placed && !tick.was_put_back() {
            return;
        }
        self.live.placed_lens = View::of_camera(tick.graph(), *self.pawn.camera);
        if !self.live.is_placed {
            // The prefab's camera looks down at the point, and so does the first view.
            if let Some(lens) = self.live.placed_lens {
                self.pawn.set_first_view(Angles { roll: 0.0, ..lens.pose.angles() });
            }
            self.begin(tick);
        }
        self.place_node(tick);
        self.place_camera(tick);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.begin(tick);
        }
        let intent = *self.pawn.intent();
        self.turn(intent.look);
        if intent.was_pressed(Action::FRAME) {
            self.frame(tick);
        }
        self.pan(intent.movement, tick.dt);
        if intent.zoom != 0.0 {
            self.zoom(intent.zoom, intent.pointer);
        }
        self.drag(tick, intent.drag);
        self.catch_up(tick);
        self.place_node(tick);
    }

    fn present(&mut self, tick: &mut Tick) {
        self.place_camera(tick);
        self.pawn.show("Distance", self.live.reached.distance, "m");
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        check.require(
            self.pawn.camera.is_some(),
            "`pawn.camera` is not set, so it has no eye to move. Pick its Camera node.",
        );
        check.optional_node("target", *self.target, "the node to frame, or clear the field", |_| true);
        check.ordered(("min_distance", *self.min_distance), ("max_distance", *self.max_distance));
        let distance = *self.distance;
        let limited = self.limited(distance);
        check.require(
            distance == limited,
            format_args!(
                "`distance` ({distance}) is outside `min_distance` and `max_distance`, so {limited} is used. \
                Widen them."
            ),
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let point = gizmos.pose().position;
        let camera = nodes::pose(gizmos.graph, *self.pawn.camera);
        let eye = point - camera.forward() * *self.distance;
        gizmos.arrow(eye, point - eye);
        gizmos.circle(Vec3::new(point.x, eye.y, point.z), UP, horizontal(eye - point).norm());
    }
}
