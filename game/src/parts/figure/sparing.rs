//! Animating a figure less often the smaller it is seen, and not at all while it is not.

use pawnkit::prelude::*;

/// Within so many m of a view it is always animated, as a turn of the head may bring it in.
const NEAR: f32 = 12.0;
/// Its shadow is seen up to so many of its own heights away.
const SHADOW: f32 = 2.0;
/// Under each share of a view's height it is animated in one tick of so many. At 720 rows that is 12 and 24 of them.
const INTERVALS: [(f32, u64); 2] = [(1.0 / 60.0, 4), (1.0 / 30.0, 2)];
/// So often one that is spared is looked at for what a script has added to it. It shares no factor with those intervals.
pub const TICKS_BETWEEN_CHECKS: u64 = 15;

/// Whether a figure of this shape need not be animated in the next tick.
pub fn can_be_spared(tick: &Tick, shape: Capsule) -> bool {
    let height = (shape.end - shape.start).norm() + 2.0 * shape.radius;
    if tick.is_viewed_from_near(shape.centre(), NEAR) {
        return false;
    }
    let share = tick.share_of_view(shape.centre(), SHADOW * height) / (2.0 * SHADOW);
    let interval = INTERVALS.iter().find(|&&(least, _)| share < least).map_or(1, |&(_, ticks)| ticks);
    share == 0.0 || !has_turn(tick, interval)
}

/// True in one tick of so many, and for each node in another.
pub fn has_turn(tick: &Tick, ticks: u64) -> bool {
    (tick.number() + u64::from(tick.node.index())).is_multiple_of(ticks)
}
