//! Pawns that ride in other pawns. The rider keeps the state, so that it outlasts its vehicle.

mod boarding;
mod carrying;
mod way_out;

pub use way_out::{way_out, SEAT_HEIGHT};

pub(super) use carrying::{before_tick, carry_all, lose_seat};
