use crate::{engine::*, input::Action};
use fyrox_ui::{BuildContext, UiNode};
use std::{fmt, sync::Arc};

/// A place on the screen. What is at one place is stacked, in the order of adding.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit, strum_macros::VariantArray)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    AboveCentre,
    Centre,
    BelowCentre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// A whole panel of the kit's HUD.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
#[non_exhaustive]
pub enum StockPanel {
    /// The list of keys.
    #[default]
    Hints,
    /// The pawn's numbers.
    Readouts,
    /// The pawns that the player can switch to.
    PawnBar,
    /// The crosshair, and the mark on what a homing shot would go after.
    Sights,
}

type Building = dyn Fn(&mut BuildContext) -> Handle<UiNode> + Send + Sync;

#[derive(Clone)]
pub(crate) struct OwnWidget(pub Arc<Building>);

impl PartialEq for OwnWidget {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for OwnWidget {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("OwnWidget")
    }
}

/// Saved games hold these, so add a new one last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(crate) enum Content {
    #[default]
    Message,
    /// From 0 to 1.
    Bar(f32),
    Counter(i64),
    Prompt(Action),
    Marker(Handle<Node>),
    Tint,
    Widget,
    MenuRow,
    /// It keeps the hints, readouts and entries of its name off the screen.
    Hiding,
    HidingPanel(StockPanel),
}

/// Something that a game has put on the HUD. Chain these methods to the call that made it.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct HudEntry {
    pub(crate) name: String,
    /// A controller or a pawn. Unset, it is for every player.
    pub(crate) audience: Handle<Node>,
    pub(crate) content: Content,
    pub(crate) text: String,
    pub(crate) anchor: Anchor,
    pub(crate) color: Option<Color>,
    pub(super) seconds_left: Option<f32>,
    /// Whether it was put up in showing a tick, which each machine does for itself.
    pub(super) is_local: bool,
    #[visit(skip)]
    pub(crate) widget: Option<OwnWidget>,
}

impl HudEntry {
    /// Shows these words in place of its name.
    pub fn label(&mut self, text: &str) -> &mut Self {
        text.clone_into(&mut self.text);
        self
    }

    /// Puts it at another place on the screen.
    pub fn at(&mut self, anchor: Anchor) -> &mut Self {
        self.anchor = anchor;
        self
    }

    /// Gives it a colour.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.color = Some(color);
        self
    }

    /// Clears it after so many seconds of play. 0 shows it for this tick only, and `f32::INFINITY` until it is cleared.
    pub fn lasting(&mut self, seconds: f32) -> &mut Self {
        self.seconds_left = (seconds != f32::INFINITY).then_some(seconds.max(0.0));
        self
    }
}
