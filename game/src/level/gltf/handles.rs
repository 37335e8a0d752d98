use crate::engine::*;

/// What one of the file's nodes has become.
pub(super) struct Handles {
    pub node: Handle<Node>,
    /// Its child that draws what is see-through or gives light, or none.
    pub overlay: Handle<Node>,
    pub is_shown: bool,
}
