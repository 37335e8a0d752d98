use crate::math::between;
use crate::{control::View, input::Drag, nodes, prelude::*};

/// How far above the floor the eye stays, as a share of its distance.
const GROUND_CLEARANCE: f32 = 0.02;
/// The share of the view that a framed target's bounding ball fills.
const FRAME_FILL: f32 = 0.95;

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

/// A way of looking at a point.
#[derive(Clone, Copy, Debug, Default, Visit)]
struct Shot {
    point: Vec3,
    angles: Angles,
    distance: f32,
}

impl Shot {
    fn eye(&self) -> Pose {
        let rotation = self.angles.rotation();
        Pose { position: self.point - rotation * FORWARD * self.distance, rotation }
    }
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    is_placed: bool,
    wanted: Shot,
    shown: Shot,
    /// The point that is being dragged, and the normal of the plane that it moves in.
    grabbed: Option<[Vec3; 2]>,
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
        let radius = bounds.half_extents().norm().max(1e-4);
        let narrowest = self.lens(self.live.wanted).half_height() * self.pawn.command().aspect.min(1.0);
        self.live.framed_radius = Some(radius);
        self.live.wanted.point = bounds.center();
        self.live.wanted.distance = radius / (narrowest * FRAME_FILL).atan().sin();
    }

    /// Looks from where `other` does.
    pub(crate) fn take_shot_of(&mut self, other: &Self) {
        *self.live = State { placed_lens: self.live.placed_lens, ..*other.live };
    }

    fn lens(&self, shot: Shot) -> View {
        View { pose: shot.eye(), ..self.live.placed_lens.unwrap_or_default() }
    }

    fn limited(&self, distance: f32) -> f32 {
        let (near, far) = (self.min_distance.min(*self.max_distance), self.min_distance.max(*self.max_distance));
        self.live.framed_radius.map_or(between(distance, near, far), |radius| {
            between(distance, near.min(radius * 0.3), far.max(radius * 12.0))
        })
    }

    fn begin(&mut self, tick: &Tick) {
        self.live.framed_radius = None;
        let shot = Shot {
            point: tick.pose().position,
            angles: self.pawn.control_rotation(),
            distance: self.limited(*self.distance),
        };
        (self.live.wanted, self.live.shown, self.live.grabbed, self.live.is_placed) = (shot, shot, None, true);
    }

    /// The surface under the cursor and its level plane, or else the view's plane through the point.
    fn under_cursor(&self, tick: &Tick, shot: Shot, pointer: Vec2) -> [Vec3; 2] {
        let view = self.lens(shot);
        let (eye, ray, forward) = (view.pose.position, view.ray(pointer), view.pose.forward());
        match tick.solids().ray(eye, ray * shot.distance * 30.0, Filter::ignoring(tick.node)) {
            // Seen edge on, a level plane would fling the view away.
            Some(hit) if ray.y.abs() > 0.05 => [hit.contact.point, UP],
            Some(hit) => [hit.contact.point, forward],
            None => [eye + ray * (shot.distance / ray.dot(&forward)), forward],
        }
    }

    fn drag(&mut self, tick: &Tick, drag: Option<Drag>) {
        if let Some(start) = drag.and_then(|drag| drag.start) {
            self.live.wanted = Shot { angles: self.live.wanted.angles, ..self.live.shown };
            self.live.grabbed = Some(self.under_cursor(tick, self.live.shown, start));
        }
        self.live.grabbed = self.live.grabbed.filter(|_| drag.is_some());
        if let (Some(drag), Some([point, normal])) = (drag, self.live.grabbed) {
            let view = self.lens(self.live.wanted);
            let (to_point, ray) = (point - view.pose.position, view.ray(drag.at));
            let reach = to_point.dot(&normal) / ray.dot(&normal);
            if reach > 0.0 && reach < self.live.wanted.distance * 60.0 {
                self.live.wanted.point += to_point - ray * reach;
            }
        }
    }

    /// Scales the whole shot about a point under the cursor, so that point stays under it.
    fn zoom(&mut self, notches: f32, pointer: Vec2) {
        let (shot, view) = (self.live.wanted, self.lens(self.live.wanted));
        let distance = self.limited(shot.distance * (1.0 - *self.zoom_step).powf(notches));
        let ray = view.ray(pointer);
        let (level_reach, plain_reach) =
            ((shot.point.y - view.pose.position.y) / ray.y, shot.distance / ray.dot(&view.pose.forward()));
        let reach = if level_reach > 0.0 && level_reach < plain_reach * 4.0 { level_reach } else { plain_reach };
        let anchor = view.pose.position + ray * reach;
        self.live.wanted =
            Shot { point: anchor + (shot.point - anchor) * (distance / shot.distance), distance, ..shot };
    }

    /// Tips the shot down until its eye is clear of the ground.
    fn raised(&self, tick: &Tick, mut shot: Shot) -> Shot {
        let clearance = shot.distance * GROUND_CLEARANCE;
        for _ in 0..4 {
            let eye = shot.eye().position;
            // From no higher than the point, a ray finds the floor but not a roof.
            let top = Vec3::new(eye.x, shot.point.y.max(eye.y) + 2.0 * clearance, eye.z);
            let floor = tick.solids().ray(top, eye - UP * clearance - top, Filter::ignoring(tick.node));
            let Some(floor) = floor.filter(|floor| floor.contact.normal.y > 0.3 && !floor.contact.can_move) else {
                break;
            };
            let height = floor.contact.point.y + clearance * 1.01 - shot.point.y;
            shot.angles.pitch = shot.angles.pitch.min(-(height / shot.distance).clamp(-1.0, 1.0).asin().to_degrees());
        }
        shot
    }

    fn show(&mut self, tick: &mut Tick) {
        let shown = self.live.shown;
        let mut view = self.lens(shown);
        view.near = view.near.min(shown.distance * 0.02).max(shown.distance * 0.001);
        view.far =
            view.far.max(shown.distance * 2.0 + 2.0 * self.live.framed_radius.unwrap_or(0.0)).min(view.near * 1e5);
        tick.set_pose(Pose { position: shown.point, ..tick.pose() });
        if *self.pawn.camera != tick.node {
            nodes::set_pose(&mut tick.scene.graph, *self.pawn.camera, view.pose);
            view.set_lens(&mut tick.scene.graph, *self.pawn.camera);
        }
        self.pawn.show("Distance", shown.distance, "m");
    }
}

impl ScriptTrait for Orbit {}

impl Part for Orbit {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Walks, HINTS);
        if !self.live.is_placed {
            // The prefab's camera looks down at the point, and so does the first view.
            self.live.placed_lens = View::of_camera(tick.graph(), *self.pawn.camera);
            self.live.placed_lens.inspect(|lens| self.pawn.set_first_view(Angles { roll: 0.0, ..lens.pose.angles() }));
            self.begin(tick);
            self.show(tick);
        } else if tick.was_put_back() {
            self.live.placed_lens = View::of_camera(tick.graph(), *self.pawn.camera);
            self.show(tick);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.begin(tick);
        }
        let (intent, control) = (*self.pawn.intent(), self.pawn.control_rotation());
        // The yaw is not wrapped, so that easing follows a long drag the long way round.
        let turned = intent.look.x + wrap_degrees(control.yaw - self.live.wanted.angles.yaw - intent.look.x);
        let turned = if *self.pawn.limit_yaw { wrap_degrees(turned) } else { turned };
        self.live.wanted.angles = Angles { yaw: self.live.wanted.angles.yaw + turned, ..control };
        if intent.was_pressed(Action::FRAME) {
            self.frame(tick);
        }
        let pan = Angles::from_yaw(control.yaw).rotation() * horizontal(intent.movement).cap_magnitude(1.0);
        let pan = pan * (*self.pan_speed * self.live.wanted.distance * tick.dt);
        self.live.wanted.point += pan;
        if intent.zoom != 0.0 {
            self.zoom(intent.zoom, intent.pointer);
        }
        self.drag(tick, intent.drag);
        if *self.stay_above_ground {
            self.live.wanted = self.raised(tick, self.live.wanted);
            self.pawn.set_control_rotation(Angles { pitch: self.live.wanted.angles.pitch, ..control });
        }
        let (wanted, shown, share) = (self.live.wanted, self.live.shown, ease(*self.ease_rate, tick.dt));
        let mix =
            |from: f32, to: f32| if (to - from).abs() < 1e-5 * to.abs() { to } else { from + (to - from) * share };
        let eased = Shot {
            point: shown.point.zip_map(&wanted.point, mix),
            angles: Angles::new(
                mix(shown.angles.yaw, wanted.angles.yaw),
                mix(shown.angles.pitch, wanted.angles.pitch),
                wanted.angles.roll,
            ),
            distance: mix(shown.distance, wanted.distance),
        };
        self.live.shown = if *self.stay_above_ground { self.raised(tick, eased) } else { eased };
        self.show(tick);
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        check.require(
            self.pawn.camera.is_some(),
            "`pawn.camera` is not set, so it has no eye to move. Pick its Camera node.",
        );
        check.optional_node("target", *self.target, "the node to frame, or clear the field", |_| true);
        check.ordered(("min_distance", *self.min_distance), ("max_distance", *self.max_distance));
        let (distance, limited) = (*self.distance, self.limited(*self.distance));
        check.require(distance == limited, format_args!("`distance` ({distance}) is outside `min_distance` and `max_distance`, so {limited} is used. Widen them."));
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let (point, camera) = (gizmos.pose().position, nodes::pose(gizmos.graph, *self.pawn.camera));
        let eye = point - camera.forward() * *self.distance;
        gizmos.arrow(eye, point - eye);
        gizmos.circle(Vec3::new(point.x, eye.y, point.z), UP, horizontal(eye - point).norm());
    }
}
