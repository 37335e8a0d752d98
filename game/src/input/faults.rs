//! What to tell a developer whose bindings do not fit their scripts.

use super::{clashes::Clash, mentions, Action, Hint, Layout, Situation};
use crate::files::{is_slip_of, nearest};
use fyrox::core::log::Log;

pub(crate) const BINDINGS_FILE: &str = "data/input.toml";

impl Layout {
    /// The keys that do two things on the pawn of this name, and the actions that it hints and the file lacks.
    pub fn faults(&self, situation: &Situation, pawn: &str) -> Vec<String> {
        let describe = |Clash { key, first, second }: Clash| {
            format!(
                "{BINDINGS_FILE}: {key} is both `{}` and `{}`. Give one of them another key.",
                first.name, second.name
            )
        };
        let undeclared = situation.hints.iter().filter_map(|hint| self.undeclared_in(hint, pawn));
        self.clashes(situation).into_iter().map(describe).chain(undeclared).collect()
    }

    fn undeclared_in(&self, hint: &Hint, pawn: &str) -> Option<String> {
        let action = *hint.actions.iter().find(|&&action| self.get(action).is_none())?;
        let cure = match self.meant_by(action) {
            Some(meant) => format!("Did you mean `{meant}`? If not, declare `{}`", action.spelling()),
            None => "Declare it".to_owned(),
        };
        Some(format!(
            "{BINDINGS_FILE}: \"{pawn}\" has no action for \"{}\". {cure} under [buttons] or [axes].",
            hint.label
        ))
    }

    fn nearest_to(&self, action: Action) -> &str {
        nearest(&action.spelling(), self.actions.iter().map(|bound| bound.name.as_str())).unwrap_or_default()
    }

    /// The nearest name, if it is near enough to have been meant.
    fn meant_by(&self, action: Action) -> Option<&str> {
        Some(self.nearest_to(action)).filter(|name| is_slip_of(&action.spelling(), &Action::named(name).spelling()))
    }
}

/// Finds the actions that scripts wait for from a player, and that nothing gives.
#[derive(Debug, Default)]
pub(crate) struct UnknownActions {
    written: Vec<Action>,
    told: Vec<Action>,
}

impl UnknownActions {
    /// Call it after each tick. `is_hinted` tells the actions that [`Layout::faults`] speaks of.
    pub fn review(&mut self, layout: &Layout, is_hinted: impl Fn(Action) -> bool) -> Vec<String> {
        mentions::take_written(|action| {
            if !self.written.contains(&action) {
                self.written.push(action);
            }
        });
        let mut faults: Vec<String> = Vec::new();
        mentions::take_asked(|action| {
            if layout.get(action).is_some() || self.written.contains(&action) || self.told.contains(&action) {
                return;
            }
            self.told.push(action);
            if !is_hinted(action) {
                faults.extend(tell_of(layout, action));
            }
        });
        faults
    }

    /// For when the notices so far have been withdrawn.
    pub fn tell_afresh(&mut self) {
        self.told.clear();
    }
}

/// A name that is like no other may be one that an AI has yet to write, so it is only logged.
fn tell_of(layout: &Layout, action: Action) -> Option<String> {
    let name = action.spelling();
    let message = format!(
        "{BINDINGS_FILE}: a script asks about `{name}`, which is not an action. Did you mean `{}`? \
        If not, declare it under [buttons] or [axes], with `[]` if only scripts give it.",
        layout.nearest_to(action)
    );
    if layout.meant_by(action).is_none() {
        Log::warn(message);
        return None;
    }
    Some(message)
}
