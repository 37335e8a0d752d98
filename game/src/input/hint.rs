use super::Action;

/// A line of the HUD's key list: what a pawn calls some actions. It shows their live keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint {
    pub(crate) label: &'static str,
    pub(crate) actions: &'static [Action],
}

impl Hint {
    /// For example `Hint::new("Steer", &[Action::MOVE_LEFT, Action::MOVE_RIGHT])`.
    pub const fn new(label: &'static str, actions: &'static [Action]) -> Self {
        Self { label, actions }
    }
}

pub(crate) fn is_hinted(hints: &[Hint], action: Action) -> bool {
    hints.iter().any(|hint| hint.actions.contains(&action))
}
