//! The most that a file may ask of the engine.

/// The deepest nesting of nodes in a model. The engine walks them by recursion.
pub(super) const DEEPEST: usize = 500;
/// The largest number in a file. Physics squares and sums lengths, which overflows not far above this.
pub(super) const LARGEST: f32 = 1e12;
