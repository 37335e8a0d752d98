use pawnkit::{
    control::{View, Zoom},
    math::between,
    nodes,
    prelude::*,
};

/// How fast the move keys pan and tilt it, in degrees a second.
const KEY_TURN_RATE: f32 = 45.0;
/// How fast it swings onto the node that it tracks, per second.
const TRACK_RATE: f32 = 6.0;
/// Seconds after the player's last look before it tracks again.
const TRACK_PAUSE: f32 = 2.0;
/// An orthographic lens zooms as if it had been placed with so many degrees.
const NOMINAL_FOV: f32 = 60.0;

/// A security camera: it pans, tilts and zooms, and can track a node.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "d92f6b08-7351-4ec4-81ad-3c5e0a74b9f6")]
#[visit(optional)]
pub struct FixedCamera {
    /// How it is possessed, and how far it pans and tilts.
    #[component(include)]
    pub pawn: Pawn,
    /// A node to keep in view while no one is turning it.
    pub track: Setting<Handle<Node>>,
    /// The field of view when zoomed right in, in degrees.
    #[reflect(min_value = 0.5, max_value = 170.0)]
    #[default(10.0.into())]
    pub min_fov: Setting<f32>,
    /// The field of view when zoomed right out, in degrees.
    #[reflect(min_value = 0.5, max_value = 170.0)]
    #[default(90.0.into())]
    pub max_fov: Setting<f32>,
    /// The share of the field of view that one wheel notch takes off.
    #[reflect(min_value = 0.0, max_value = 0.9)]
    #[default(0.1.into())]
    pub zoom_step: Setting<f32>,
    #[component(include)]
    #[reflect(hidden)]
    zoom: Live<Zoom>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    placed_fov: Option<f32>,
    placed_size: f32,
    tracking_paused_for: f32,
    /// What its camera was last given.
    shown_fov: Option<f32>,
}

const HINTS: &[Hint] = &[
    Hint::new("Pan, tilt", &Action::MOVE),
    Hint::new("Look", &[Action::LOOK]),
    Hint::new("Zoom", &[Action::ZOOM_IN, Action::ZOOM_OUT]),
];

impl FixedCamera {
    /// Its field of view, in degrees. `None` if it has no camera, or has not started.
    pub fn fov(&self) -> Option<f32> {
        self.zoom.fov.or(self.live.placed_fov)
    }

    fn pan_and_track(&mut self, tick: &Tick) {
        let intent = self.pawn.intent();
        let keys = Vec2::new(intent.movement.x, intent.movement.z) * KEY_TURN_RATE * tick.dt;
        let is_turned = keys != Vec2::zeros() || intent.look != Vec2::zeros();
        self.live.tracking_paused_for = if is_turned { TRACK_PAUSE } else { self.live.tracking_paused_for - tick.dt };
        let mut view = self.pawn.looked(keys);
        if self.live.tracking_paused_for <= 0.0 && tick.graph().is_valid_handle(*self.track) {
            let offset = nodes::pose(tick.graph(), *self.track).position - tick.pose().position;
            view = view.towards(Angles::facing(offset), ease(TRACK_RATE, tick.dt));
        }
        self.pawn.set_control_rotation(view);
    }

    fn zoom_by(&mut self, notches: f32) {
        let factor = (1.0 - *self.zoom_step).powf(notches);
        self.zoom.fov = self.fov().map(|fov| between(fov * factor, *self.min_fov, *self.max_fov));
    }
}

impl ScriptTrait for FixedCamera {}

impl Part for FixedCamera {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Fixed, HINTS);
        let lens = View::of_camera(tick.graph(), *self.pawn.camera);
        let camera_fov = lens.map(|lens| if lens.size > 0.0 { NOMINAL_FOV } else { lens.fov });
        if self.live.placed_fov.is_none() || tick.was_put_back() {
            self.live.placed_fov = camera_fov;
            self.live.placed_size = lens.map_or(0.0, |lens| lens.size);
        }
        self.live.shown_fov = camera_fov.filter(|_| self.live.placed_size == 0.0);
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.pan_and_track(tick);
        let notches = self.pawn.intent().zoom;
        if self.pawn.was_teleported() {
            self.zoom.fov = None;
        } else if notches != 0.0 {
            self.zoom_by(notches);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let Some(fov) = self.fov() else { return };
        self.pawn.show("Field of view", fov, "°");
        if self.live.shown_fov.replace(fov) == Some(fov) {
            return;
        }
        if let Some(mut view) = View::of_camera(tick.graph(), *self.pawn.camera) {
            let half_height = |degrees: f32| (degrees.to_radians() / 2.0).tan();
            view.size = self.live.placed_size * half_height(fov) / half_height(NOMINAL_FOV);
            view.fov = if view.size > 0.0 { 0.0 } else { fov };
            view.set_lens(&mut tick.scene.graph, *self.pawn.camera);
        }
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        check.require(self.pawn.camera.is_some(), "`pawn.camera` is not set, so it cannot zoom. Pick its Camera node.");
        check.optional_node("track", *self.track, "a node to watch, or clear the field", |_| true);
        check.ordered(("min_fov", *self.min_fov), ("max_fov", *self.max_fov));
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.link(*self.track);
        self.pawn.gizmos(gizmos);
    }
}
