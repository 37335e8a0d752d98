use std::fmt::Display;

/// The deepest nesting in a file, which the engine reads by recursion.
pub(super) const DEEPEST_REGION: usize = 200;

pub(super) fn damaged(cause: impl Display) -> String {
    format!("the scene is cut short or damaged ({cause}). Restore it, or save it again.")
}
