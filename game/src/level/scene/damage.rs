use std::fmt::Display;

pub(super) fn damaged(cause: impl Display) -> String {
    format!("the scene is cut short or damaged ({cause}). Restore it, or save it again.")
}
