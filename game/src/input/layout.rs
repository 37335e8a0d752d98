//! The bindings in force for one pawn.

use super::{bindings::Binding, Action, Bindings, Hint, Key, STOCK};
use crate::files::plain_name;

/// The stock pawns' own gamepad layouts, for actions that the project's file does not name.
const STOCK_FOR_PAWNS: [(&str, Action, Key); 5] = [
    ("drone", Action::FIRE, Key::PadSouth),
    ("cruiser", Action::MOVE_FORWARD, Key::PadRightTrigger),
    ("cruiser", Action::MOVE_BACK, Key::PadLeftTrigger),
    ("car", Action::MOVE_FORWARD, Key::PadRightTrigger),
    ("car", Action::MOVE_BACK, Key::PadLeftTrigger),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bound {
    pub action: Action,
    pub name: String,
    pub keys: Binding,
    /// Declared by a game, not by the kit.
    pub is_own: bool,
    pub carries_over: bool,
}

impl Bound {
    pub fn all_keys(&self) -> impl Iterator<Item = Key> + '_ {
        self.keys.negative.iter().chain(&self.keys.positive).copied()
    }

    /// "Next weapon" for `next_weapon`.
    pub fn title(&self) -> String {
        let mut letters = self.name.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect::<String>().replace('_', " ")
    }

    /// Whether a pawn with these hints answers to it.
    pub fn applies_to(&self, hints: &[Hint]) -> bool {
        let is_hinted = |action: Action| hints.iter().any(|hint| hint.actions.contains(&action));
        let is_stick_look = !self.is_own && self.name.starts_with("look_") && is_hinted(Action::LOOK);
        let is_bound_by_game = self.is_own && self.all_keys().next().is_some();
        self.action.is_for_every_pawn() || is_hinted(self.action) || is_stick_look || is_bound_by_game
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub actions: Vec<Bound>,
}

impl Layout {
    /// Stock keys, then the project's, then the player's; a pawn's own over the common ones.
    pub fn new(project: &Bindings, player: &Bindings, pawn: &str) -> Self {
        let bound = |name: &str, keys: &[Key], is_own: bool| Bound {
            action: Action::named(name),
            name: name.to_owned(),
            keys: Binding { positive: keys.to_vec(), negative: Vec::new() },
            is_own,
            carries_over: Action::named(name).carries_over(),
        };
        let stock = STOCK.iter().map(|stock| {
            // A project that names an action gives all of its keys.
            let keys = if project.common.contains_key(stock.name) { &[] } else { stock.keys };
            bound(stock.name, keys, false)
        });
        let own = project.common.keys().filter(|name| STOCK.iter().all(|stock| stock.name != *name));
        let mut actions: Vec<Bound> = stock.chain(own.map(|name| bound(name, &[], true))).collect();

        let pawn = plain_name(pawn);
        for &(_, action, key) in STOCK_FOR_PAWNS.iter().filter(|(name, ..)| *name == pawn) {
            if let Some(bound) =
                actions.iter_mut().find(|bound| bound.action == action && !project.common.contains_key(&bound.name))
            {
                bound.keys.replace_with(&Binding { positive: vec![key], negative: Vec::new() });
            }
        }
        let layers = [project, player].map(|file| [Some(&file.common), file.pawns.get(&pawn)]);
        for section in layers.into_iter().flatten().flatten() {
            for bound in &mut actions {
                if let Some(newer) = section.get(&bound.name) {
                    bound.keys.replace_with(newer);
                }
            }
        }
        Self { actions }
    }

    pub fn get(&self, action: Action) -> Option<&Bound> {
        self.actions.iter().find(|bound| bound.action == action)
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.get(action).map_or(&[], |bound| &bound.keys.positive)
    }

    /// The pairs of actions that share a key on a pawn with these hints.
    pub fn conflicts(&self, hints: &[Hint]) -> Vec<(Key, &Bound, &Bound)> {
        let used: Vec<&Bound> = self.actions.iter().filter(|bound| bound.applies_to(hints)).collect();
        let mut conflicts = Vec::new();
        for (index, &first) in used.iter().enumerate() {
            for &second in &used[index + 1..] {
                let shared = first.all_keys().filter(|key| second.all_keys().any(|other| other == *key));
                conflicts.extend(shared.map(|key| (key, first, second)));
            }
        }
        conflicts
    }
}
