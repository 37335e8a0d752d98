use super::{
    board::{is_same_name, MOST_ENTRIES},
    entry::{Content, OwnWidget},
    Anchor, HudBoard, HudEntry, StockPanel,
};
use crate::{engine::*, input::Action, script::Shared};
use fyrox_ui::{BuildContext, UiNode};
use std::sync::Arc;

const MESSAGE_SECONDS: f32 = 3.0;

/// The HUD of one player or of all, from `tick.hud()` or `tick.hud_for(node)`.
///
/// An entry goes by its name, which is also its label. It stays until it is cleared, and the same call changes it.
///
/// ```
/// use pawnkit::{script::Anchor, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.with_tick(|tick| {
///     tick.hud().counter("Coins", 3);
///     tick.hud().bar("Fuel", 0.5).at(Anchor::Right);
///     tick.hud().message("Find the key").lasting(1.0);
/// });
/// assert!(rig.hud().contains("Coins 3") && rig.hud().contains("Find the key"));
/// assert!(!rig.run(1.1).hud().contains("Find the key"));
/// ```
pub struct Hud<'a> {
    pub(in crate::script) board: &'a mut HudBoard,
    pub(in crate::script) shared: &'a mut Shared,
    pub(in crate::script) audience: Handle<Node>,
}

impl<'a> Hud<'a> {
    /// A bar that is `share` full, from 0 to 1.
    pub fn bar(self, name: &str, share: f32) -> &'a mut HudEntry {
        self.set(name, Content::Bar(if share > 0.0 { share.min(1.0) } else { 0.0 }), Anchor::Bottom)
    }

    /// A whole number.
    pub fn counter(self, name: &str, count: impl Into<i64>) -> &'a mut HudEntry {
        self.set(name, Content::Counter(count.into()), Anchor::TopRight)
    }

    /// Words that go by themselves after 3 s.
    pub fn message(self, text: &str) -> &'a mut HudEntry {
        self.set(text, Content::Message, Anchor::AboveCentre).lasting(MESSAGE_SECONDS)
    }

    /// Words after the key that the player has for `action`.
    pub fn prompt(self, name: &str, action: Action) -> &'a mut HudEntry {
        self.set(name, Content::Prompt(action), Anchor::BelowCentre)
    }

    /// A label over a node, with how far off that is. It goes when the node does.
    pub fn marker(self, name: &str, node: Handle<Node>) -> &'a mut HudEntry {
        self.set(name, Content::Marker(node), Anchor::Centre)
    }

    /// A colour over the whole view. Give it some transparency.
    pub fn tint(self, name: &str, color: Color) -> &'a mut HudEntry {
        self.set(name, Content::Tint, Anchor::Centre).color(color)
    }

    /// Widgets of the game's own, which `build` makes for each player, and again when the window changes size.
    /// Each call replaces them. A hot reload or a saved game keeps no code, so call it in `start`.
    pub fn widget(
        self,
        name: &str,
        build: impl Fn(&mut BuildContext) -> Handle<UiNode> + Send + Sync + 'static,
    ) -> &'a mut HudEntry {
        let entry = self.set(name, Content::Widget, Anchor::Left);
        entry.widget = Some(OwnWidget(Arc::new(build)));
        entry
    }

    /// A row of the menu. Choosing it closes the menu, and [`Self::chooser_of`] tells of that in the next tick.
    pub fn menu_row(self, name: &str) -> &'a mut HudEntry {
        self.set(name, Content::MenuRow, Anchor::Centre)
    }

    /// The controller of the player who has just chosen this row, if anyone has.
    pub fn chooser_of(&self, row: &str) -> Option<Handle<Node>> {
        self.board.chosen.iter().find(|(name, _)| is_same_name(name, row)).map(|&(_, controller)| controller)
    }

    /// Takes away the entries of this name. That of all players takes away each player's own too.
    pub fn clear(self, name: &str) {
        self.remove(|entry| !is_hiding(entry) && is_same_name(&entry.name, name));
    }

    /// The same for every entry.
    pub fn clear_all(self) {
        self.remove(|entry| !is_hiding(entry));
    }

    /// Keeps the hint, readout or entry with this label off the screen, such as "Jump", "Speed" or "Health".
    pub fn hide(self, label: &str) -> &'a mut HudEntry {
        self.set(label, Content::Hiding, Anchor::Centre)
    }

    /// Undoes [`Self::hide`].
    pub fn unhide(self, label: &str) {
        self.remove(|entry| entry.content == Content::Hiding && is_same_name(&entry.name, label));
    }

    /// Hides or shows a whole panel of the kit's.
    pub fn show_panel(self, panel: StockPanel, is_shown: bool) {
        if is_shown {
            self.remove(|entry| entry.content == Content::HidingPanel(panel));
        } else {
            self.set(&format!("{panel:?}"), Content::HidingPanel(panel), Anchor::Centre);
        }
    }

    fn remove(self, is_meant: impl Fn(&HudEntry) -> bool) {
        let is_own = |entry: &HudEntry| self.audience.is_none() || entry.audience == self.audience;
        self.board.entries.retain(|entry| !(is_own(entry) && is_meant(entry)));
    }

    fn set(self, name: &str, content: Content, anchor: Anchor) -> &'a mut HudEntry {
        let Self { board, shared, audience } = self;
        let place =
            board.entries.iter().position(|entry| entry.is(audience, &content, name)).unwrap_or(board.entries.len());
        if place == MOST_ENTRIES {
            shared.report(format!("The HUD has {MOST_ENTRIES} entries, and takes no more. Clear some, or time them."));
            return &mut board.spare;
        }
        if place == board.entries.len() {
            let [name, text] = [name; 2].map(str::to_owned);
            board.entries.push(HudEntry { name, text, audience, anchor, ..HudEntry::default() });
        }
        board.entries[place].content = content;
        board.entries[place].is_local = shared.standing.is_showing;
        &mut board.entries[place]
    }
}

fn is_hiding(entry: &HudEntry) -> bool {
    matches!(entry.content, Content::Hiding | Content::HidingPanel(_))
}
