use super::View;
use crate::{
    engine::*,
    input::{Hint, Intent},
    math::{Angles, Pose, Vec3},
    nodes,
    script::{enum_editor, struct_editor, Check, Live, Setting},
};
use fyrox::core::arrayvec::ArrayVec;
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;
use strum_macros::{AsRefStr, EnumString, VariantNames};

const REST_AFTER: f32 = 1.5;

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

/// How a pawn answers an intent, so that an autopilot can drive it without knowing what it is.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Handling {
    /// Left and right turn it, and it keeps to the ground.
    #[default]
    Drives,
    /// Left and right turn it, and lift moves it up and down.
    Flies,
    /// It moves in any level direction, relative to the view.
    Walks,
    /// It moves in any direction, relative to the view.
    Glides,
    /// It does not move.
    Fixed,
}

/// A number for the HUD to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Readout {
    /// For example "Speed".
    pub label: &'static str,
    /// The number.
    pub value: f32,
    /// For example "km/h".
    pub unit: &'static str,
}

/// What makes a script a pawn. Embed it as `#[component(include)] pub pawn: Pawn`.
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
    /// Whether the HUD draws a crosshair for it.
    pub crosshair: Setting<bool>,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub is_placed: bool,
    pub controller: Handle<Node>,
    pub control: Angles,
    pub home: Pose,
    pub home_view: Angles,
    pub last_pose: Pose,
    pub velocity: Vec3,
    pub seconds_since_look: f32,
    pub wants_reset: bool,
    pub destination: Option<Pose>,
    pub was_teleported: bool,
    pub was_driven: bool,
    /// Seconds for which no one has driven it, and neither it nor its view has moved.
    #[visit(skip)]
    pub still_for: f32,
    #[visit(skip)]
    pub last_control: Angles,
    /// The body is turning to the view, so the view must not turn with the body.
    pub view_leads: bool,
    #[visit(skip)]
    pub next_intent: Option<Intent>,
    #[visit(skip)]
    pub intent: Intent,
    #[visit(skip)]
    pub hints: &'static [Hint],
    #[visit(skip)]
    pub handling: Handling,
    #[visit(skip)]
    pub readouts: ArrayVec<Readout, 6>,
    #[visit(skip)]
    pub view: Option<View>,
}

impl Pawn {
    /// Says how it handles, and which actions it answers to. Call it in `start`.
    pub fn declare(&mut self, handling: Handling, hints: &'static [Hint]) {
        (self.live.handling, self.live.hints) = (handling, hints);
    }

    /// What its controller wants in this tick. Neutral if it has none.
    pub fn intent(&self) -> &Intent {
        &self.live.intent
    }

    /// Drives it for its next tick. A player who possesses it overrules this.
    pub fn drive(&mut self, intent: Intent) {
        if !self.is_possessed() {
            self.live.next_intent = Some(intent);
        }
    }

    /// Whether a player, an autopilot or a script drove it in this tick.
    pub fn is_driven(&self) -> bool {
        self.live.was_driven
    }

    /// Whether a player has it.
    pub fn is_possessed(&self) -> bool {
        self.live.controller.is_some()
    }

    /// The node of the `PlayerController` that has it, if one does.
    pub fn controller(&self) -> Handle<Node> {
        self.live.controller
    }

    /// Its velocity over the last tick, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.live.velocity
    }

    /// Where its eyes were at the end of the last tick.
    pub fn eye(&self) -> Pose {
        self.live.view.map_or(self.live.last_pose, |view| view.pose)
    }

    /// Puts it back at its reset point, at rest, before its next tick.
    pub fn reset(&mut self) {
        self.live.wants_reset = true;
    }

    /// Puts it at `pose`, at rest and looking that way, before its next tick.
    pub fn teleport(&mut self, pose: Pose) {
        self.live.destination = pose.is_finite().then_some(pose);
    }

    /// Whether it was reset or teleported just before this tick. A pawn script forgets its motion then.
    pub fn was_teleported(&self) -> bool {
        self.live.was_teleported
    }

    /// Where a reset puts it. At first that is where it was placed.
    pub fn reset_point(&self) -> Pose {
        self.live.home
    }

    /// Moves its reset point, as at a checkpoint.
    pub fn set_reset_point(&mut self, pose: Pose) {
        if pose.is_finite() {
            self.live.home_view = self.view_at(pose);
            self.live.home = pose;
        }
    }

    /// Shows a number on the HUD while it is possessed. Up to six, by label.
    pub fn show(&mut self, label: &'static str, value: f32, unit: &'static str) {
        let (readouts, readout) = (&mut self.live.readouts, Readout { label, value, unit });
        match readouts.iter_mut().find(|old| old.label == label) {
            Some(old) => *old = readout,
            None => drop(readouts.try_push(readout)),
        }
    }

    /// What it shows.
    pub fn readouts(&self) -> &[Readout] {
        &self.live.readouts
    }

    /// Call it from the script's set-up check.
    pub fn check(&self, check: &mut Check) {
        check.optional_node("pawn.camera", *self.camera, "a Camera node", |node| node.is_camera());
        check.optional_child("pawn.head", *self.head);
        check.optional_child("pawn.hidden_from_own_view", *self.hidden_from_own_view);
        check.ordered(("pawn.min_pitch", *self.min_pitch), ("pawn.max_pitch", *self.max_pitch));
        check.ordered(("pawn.min_yaw", *self.min_yaw), ("pawn.max_yaw", *self.max_yaw));
        check.ordered(("pawn.min_roll", *self.min_roll), ("pawn.max_roll", *self.max_roll));
    }

    /// Whether it has been still for so long that its camera, model and sounds have settled.
    pub(crate) fn is_resting(&self) -> bool {
        self.live.still_for > REST_AFTER
    }

    /// Ends its rest, as something about it has changed.
    pub(crate) fn disturb(&mut self) {
        self.live.still_for = 0.0;
    }

    pub(crate) fn hints(&self) -> &'static [Hint] {
        self.live.hints
    }

    pub(crate) fn shown_title<'a>(&'a self, node: &'a Node) -> &'a str {
        if self.title.trim().is_empty() {
            node.name()
        } else {
            &self.title
        }
    }

    pub(crate) fn editors(editors: &PropertyEditorDefinitionContainer) {
        struct_editor::<Self>(editors);
        enum_editor::<Cursor>(editors);
    }
}

pub(crate) fn pawn_at(graph: &Graph, node: Handle<Node>) -> Option<&Pawn> {
    graph.try_get_node(node).ok()?.try_get_script_component()
}

pub(crate) fn pawn_at_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Pawn> {
    graph.try_get_node_mut(node).ok()?.try_get_script_component_mut()
}

/// The pawn at or above `node`.
pub(crate) fn pawn_holding(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    nodes::lineage(graph, node).find(|&node| pawn_at(graph, node).is_some()).unwrap_or_default()
}
