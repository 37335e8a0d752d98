use super::span::{Span, Twist};
use crate::{engine::*, math::Pose};

/// How a collider has moved, and how it is forecast to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Travel {
    /// From the end of one physics step to the end of the next.
    pub last: Span,
    pub was_teleported: bool,
    pub ahead: Span,
    /// Its true motion in this tick. `ahead` also makes up for the last forecast's error.
    pub twist: Twist,
    pub at_tick_start: Pose,
    pub at_forecast: Pose,
    /// How it moved in the last tick after the forecast, as a script or a ride will move it again.
    pub late: Span,
}

impl Travel {
    pub fn still(pose: Pose) -> Self {
        let span = Span::still(pose);
        Self {
            last: span,
            was_teleported: false,
            ahead: span,
            twist: Twist::default(),
            at_tick_start: pose,
            at_forecast: pose,
            late: span,
        }
    }
}

/// How far behind the present a shooter sees the world.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hindsight {
    pub ticks: usize,
    /// All at and under this is seen where it is, as the shooter's own body is.
    pub own: Handle<Node>,
}
