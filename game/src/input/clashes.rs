//! Two actions on one key.

use super::{action::Purpose, hint::is_hinted, Action, Bound, Hint, Layout, Stroke};

/// What decides which actions do anything while a player has one pawn.
pub(crate) struct Situation {
    pub hints: &'static [Hint],
    /// The game's own actions that any pawn hints.
    pub hinted_in_scene: Vec<Action>,
    pub allows_switching: bool,
    pub allows_reset: bool,
    pub allows_saving: bool,
    /// How many share the screen, and whether this one may leave.
    pub players: usize,
    pub may_leave: bool,
    /// Whether the menu offers to host and to join.
    pub offers_network: bool,
    /// In a game over a network, its players' names.
    pub company: Option<Vec<String>>,
}

impl Situation {
    pub fn answers_to(&self, bound: &Bound) -> bool {
        let is_allowed = match bound.action.purpose().filter(|_| !bound.is_own) {
            Some(Purpose::Switching) => self.allows_switching,
            Some(Purpose::Reset) => self.allows_reset,
            Some(Purpose::Saving) => self.allows_saving,
            Some(Purpose::Movement | Purpose::Button | Purpose::Interface) => true,
            // A game's action that no pawn hints may be read by any script.
            None => is_hinted(self.hints, bound.action) || !self.hinted_in_scene.contains(&bound.action),
        };
        is_allowed && bound.applies_to(self.hints)
    }
}

pub(crate) struct Clash<'a> {
    pub key: Stroke,
    pub first: &'a Bound,
    pub second: &'a Bound,
}

impl Layout {
    pub fn clashes(&self, situation: &Situation) -> Vec<Clash<'_>> {
        let used: Vec<&Bound> = self.actions.iter().filter(|bound| situation.answers_to(bound)).collect();
        let mut clashes: Vec<Clash> = Vec::new();
        for (index, &first) in used.iter().enumerate() {
            for &second in &used[index + 1..] {
                let shared = first.keys.strokes().filter(|own| second.keys.strokes().any(|other| other.is_like(own)));
                clashes.extend(shared.map(|key| Clash { key, first, second }));
            }
        }
        clashes
    }
}
