use super::{entry::Content, HudEntry, StockPanel};
use crate::engine::*;

/// More than a screen has room for. A script that makes up a new name in every tick would fill the memory.
pub(super) const MOST_ENTRIES: usize = 256;
/// Less than any tick, in seconds, so that a time that is used up but for a rounding is over.
const ROUNDING: f32 = 1e-4;

/// All that scripts have put on the HUD of one level.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct HudBoard {
    pub(super) entries: Vec<HudEntry>,
    /// The rows of the menu that were chosen just before this tick, each with the controller of whoever chose it.
    #[visit(skip)]
    pub(super) chosen: Vec<(String, Handle<Node>)>,
    /// Stands in for an entry that there is no room for.
    #[visit(skip)]
    pub(super) spare: HudEntry,
}

impl HudBoard {
    /// Call it as a tick begins.
    pub fn age(&mut self, graph: &Graph, dt: f32) {
        self.entries.retain_mut(|entry| {
            entry.seconds_left.iter_mut().for_each(|seconds| *seconds -= dt);
            let is_marker_lost = matches!(entry.content, Content::Marker(node) if !graph.is_valid_handle(node));
            let is_audience_lost = entry.audience.is_some() && !graph.is_valid_handle(entry.audience);
            entry.seconds_left.is_none_or(|seconds| seconds > ROUNDING) && !is_marker_lost && !is_audience_lost
        });
    }

    pub fn choose(&mut self, row: String, controller: Handle<Node>) {
        self.chosen.push((row, controller));
    }

    /// Call it as a tick ends.
    pub fn forget_choices(&mut self) {
        self.chosen.clear();
    }

    /// What the player with this controller and pawn is shown.
    pub fn seen_by(&self, player: [Handle<Node>; 2]) -> impl Iterator<Item = &HudEntry> {
        self.meant_for(player).filter(move |entry| !self.hides(player, &entry.name))
    }

    pub fn hides(&self, player: [Handle<Node>; 2], label: &str) -> bool {
        self.meant_for(player).any(|entry| entry.content == Content::Hiding && is_same_name(&entry.name, label))
    }

    pub fn hides_panel(&self, player: [Handle<Node>; 2], panel: StockPanel) -> bool {
        self.meant_for(player).any(|entry| entry.content == Content::HidingPanel(panel))
    }

    fn meant_for(&self, player: [Handle<Node>; 2]) -> impl Iterator<Item = &HudEntry> {
        self.entries.iter().filter(move |entry| entry.audience.is_none() || player.contains(&entry.audience))
    }
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}
