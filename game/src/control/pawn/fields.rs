//! What a designer sets on a pawn.

use super::state::{Display, Driving, Looking, Placing, Rest, Riding};
use crate::{
    engine::*,
    script::{enum_editor, struct_editor, Check, Live, Setting, Unsent},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What the mouse cursor does.
#[derive(
    AsRefStr, Clone, Copy, Debug, Default, EnumString, Eq, PartialEq, Reflect, TypeUuidProvider, VariantNames, Visit,
)]
#[type_uuid(id = "8f21c9a4-6d03-47be-a5e8-3b97d1c40f62")]
#[strum(ascii_case_insensitive)]
pub enum Cursor {
    /// It moves freely. The mouse looks only while the `look` button is held.
    Free,
    /// It is held still and hidden, and the mouse looks.
    #[default]
    Locked,
    /// As free, but it cannot leave the window.
    Confined,
}

/// What makes a script a pawn. Embed it as `#[component(include)] pub pawn: Pawn`.
///
/// ```
/// use pawnkit::{prelude::*, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.spawn("orbit", [0.0; 3]);
/// let other = rig.spawn("floater", [0.0, 5.0, 0.0]);
/// rig.start().pawn_mut(other).teleport([10.0, 5.0, 0.0].into());
/// for _ in 0..60 {
///     rig.pawn_mut(other).drive(Intent::moving(FORWARD));
///     rig.tick();
/// }
/// assert_eq!(rig.position(other).x, 10.0);
/// assert!(rig.pawn(other).velocity().z > 5.9);
/// ```
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct Pawn {
    /// Its name in the HUD. Empty uses the node's name.
    pub title: Setting<String>,
    /// Its place in the player's order, lowest first. Equal ones follow the scene tree.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0)]
    pub order: Setting<i32>,
    /// Makes it the first pawn, unless the controller has a `start_pawn`.
    pub auto_possess: Setting<bool>,
    /// Turn it off to leave it out of the order and the HUD. Scripts can still possess it.
    #[default(true.into())]
    pub selectable: Setting<bool>,
    /// Which `[pawns.NAME]` table of `data/input.toml` changes its keys.
    pub bindings: Setting<String>,
    /// The Camera that gives its view, field of view and clip planes. Unset, it looks from its origin.
    pub camera: Setting<Handle<Node>>,
    /// A child that takes the whole control rotation, such as its camera or a spring arm.
    pub head: Setting<Handle<Node>>,
    /// The model that its own camera does not see.
    pub hidden_from_own_view: Setting<Handle<Node>>,
    /// Whether the body turns left and right with the view.
    #[reflect(display_name = "Yaw: Use Controller")]
    pub use_controller_yaw: Setting<bool>,
    /// Whether the body tips up and down with the view.
    #[reflect(display_name = "Pitch: Use Controller")]
    pub use_controller_pitch: Setting<bool>,
    /// Whether the body rolls with the view.
    #[reflect(display_name = "Roll: Use Controller")]
    pub use_controller_roll: Setting<bool>,
    /// How far down it can look, in degrees.
    #[reflect(min_value = -90.0, max_value = 90.0)]
    #[default((-89.9).into())]
    pub min_pitch: Setting<f32>,
    /// How far up it can look, in degrees.
    #[reflect(min_value = -90.0, max_value = 90.0)]
    #[default(89.9.into())]
    pub max_pitch: Setting<f32>,
    /// How far the view can roll to the left, in degrees.
    #[reflect(min_value = -180.0, max_value = 180.0)]
    #[default((-89.9).into())]
    pub min_roll: Setting<f32>,
    /// How far the view can roll to the right, in degrees.
    #[reflect(min_value = -180.0, max_value = 180.0)]
    #[default(89.9.into())]
    pub max_roll: Setting<f32>,
    /// Whether `min_yaw` and `max_yaw` hold.
    pub limit_yaw: Setting<bool>,
    /// How far right of its placed facing it can look, in degrees below 0.
    #[reflect(min_value = -180.0, max_value = 180.0)]
    #[default((-60.0).into())]
    pub min_yaw: Setting<f32>,
    /// How far left of its placed facing it can look, in degrees.
    #[reflect(min_value = -180.0, max_value = 180.0)]
    #[default(60.0.into())]
    pub max_yaw: Setting<f32>,
    /// How many times the player's sensitivity the view turns with.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(0.4.into())]
    pub look_scale: Setting<f32>,
    /// Whether the view turns with the body, as a chase camera does.
    pub view_follows_body: Setting<bool>,
    /// How fast the view swings back behind a moving body once the player stops looking, per second. 0 is never.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub view_settle_rate: Setting<f32>,
    /// What the mouse cursor does while it is possessed.
    pub cursor: Setting<Cursor>,
    /// Whether a free or confined cursor is drawn.
    #[default(true.into())]
    pub show_cursor: Setting<bool>,
    /// Whether it faces and fires at a free cursor, or along the right stick, in a view from a camera rig or a zone.
    pub aims_at_cursor: Setting<bool>,
    /// Whether the HUD draws a crosshair for it.
    pub crosshair: Setting<bool>,
    #[reflect(hidden)]
    pub(super) driving: Unsent<Driving>,
    #[reflect(hidden)]
    pub(super) looking: Live<Looking>,
    #[reflect(hidden)]
    pub(super) placing: Live<Placing>,
    #[reflect(hidden)]
    pub(super) rest: Unsent<Rest>,
    #[reflect(hidden)]
    pub(super) display: Unsent<Display>,
    #[reflect(hidden)]
    pub(super) riding: Live<Riding>,
}

impl Pawn {
    /// Call it from the script's set-up check.
    pub fn check(&self, check: &mut Check) {
        check.optional_node("pawn.camera", *self.camera, "a Camera node", |node| node.is_camera());
        check.optional_child("pawn.head", *self.head);
        check.optional_child("pawn.hidden_from_own_view", *self.hidden_from_own_view);
        check.ordered(("pawn.min_pitch", *self.min_pitch), ("pawn.max_pitch", *self.max_pitch));
        check.ordered(("pawn.min_yaw", *self.min_yaw), ("pawn.max_yaw", *self.max_yaw));
        check.ordered(("pawn.min_roll", *self.min_roll), ("pawn.max_roll", *self.max_roll));
    }

    pub(crate) fn editors(editors: &Editors) {
        struct_editor::<Self>(editors);
        enum_editor::<Cursor>(editors);
    }
}
