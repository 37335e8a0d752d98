use super::{entry::Content, HudEntry, StockPanel};
use crate::engine::*;
use std::mem::discriminant;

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

    /// What a server tells that player's machine to show. How long each has left is for the server to say.
    pub fn told_to(&self, player: [Handle<Node>; 2]) -> impl Iterator<Item = HudEntry> + '_ {
        let told = self.meant_for(player).filter(|entry| !entry.is_local && entry.content != Content::Widget);
        told.map(|entry| HudEntry { seconds_left: None, ..entry.clone() })
    }

    /// Shows what the server has told of `now`, in place of what it told of `before`.
    pub fn take_from_server(&mut self, before: &[HudEntry], now: &[HudEntry]) {
        self.entries.retain(|entry| !before.iter().chain(now).any(|told| told.is_like(entry)));
        self.entries.extend(now.iter().take(MOST_ENTRIES - self.entries.len()).cloned());
    }

    pub fn offers_row(&self, player: [Handle<Node>; 2], row: &str) -> bool {
        self.seen_by(player).any(|entry| entry.content == Content::MenuRow && entry.name == row)
    }

    pub fn take_choices(&mut self) -> impl Iterator<Item = String> + '_ {
        self.chosen.drain(..).map(|(row, _)| row)
    }

    pub fn meant_for(&self, player: [Handle<Node>; 2]) -> impl Iterator<Item = &HudEntry> {
        self.entries.iter().filter(move |entry| entry.audience.is_none() || player.contains(&entry.audience))
    }
}

impl HudEntry {
    /// Whether it takes the place of one with this audience, kind of content and name.
    pub(super) fn is(&self, audience: Handle<Node>, content: &Content, name: &str) -> bool {
        self.audience == audience
            && discriminant(&self.content) == discriminant(content)
            && is_same_name(&self.name, name)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.is(other.audience, &other.content, &other.name)
    }
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}
