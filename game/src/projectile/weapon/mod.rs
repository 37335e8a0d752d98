//! `Weapon`: what fires projectiles.

mod aiming;
mod ammunition;
mod cadence;
mod fields;
mod firing;
mod muzzle;
mod part;
mod recoil;

pub use fields::Weapon;
