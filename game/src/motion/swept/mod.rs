//! What all that moves by its own sweeps has in common.

mod bumper;
mod collider;
mod giving_way;
mod overlaps;
mod parting;
mod sliding;
mod squeeze;
mod velocity;

pub use collider::fit_collider;
pub(crate) use collider::let_rest;
pub use overlaps::escape;
pub use sliding::{slide, Slid};
pub use velocity::MOST_SPEED;

pub(super) use bumper::Bumper;
pub(super) use giving_way::{give_way, pass_push_on, GivenWay};
pub(super) use overlaps::{ease_out, is_inside, overlap_tolerance, short_way_out};
pub(super) use parting::Parting;
pub(super) use squeeze::Squeeze;
pub(super) use velocity::can_be_set;
