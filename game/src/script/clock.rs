use fyrox::core::visitor::prelude::*;

/// How far a level has been played.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Clock {
    /// To the end of the present tick, or between two ticks of the last one.
    pub seconds: f64,
    pub ticks: u64,
    /// How many seeds scripts have been given.
    pub seeds: u64,
}
