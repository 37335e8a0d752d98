use crate::engine::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Which wheels the engine turns.
#[derive(
    AsRefStr, Clone, Copy, Debug, Default, EnumString, Eq, PartialEq, Reflect, TypeUuidProvider, VariantNames, Visit,
)]
#[type_uuid(id = "1d8e4b77-92c5-4a03-b6f1-58c3e07a9d24")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Drive {
    /// The front wheels.
    Front,
    /// The rear wheels.
    #[default]
    Rear,
    /// All of them.
    All,
}

/// What the driver and the engine ask of the wheels.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Pedals {
    /// Of an imagined centre wheel, in degrees to the left.
    pub steer: f32,
    /// In N, over the driven wheels. Below 0 it reverses.
    pub push: f32,
    /// Which wheels those are.
    pub drive: Drive,
    /// From 0 to 1.
    pub brake: f32,
    /// Whether the rear wheels are locked.
    pub handbrake: bool,
}

impl Pedals {
    /// Straight ahead with the brakes off, and `push` N over the wheels of `drive`.
    pub fn driving(drive: Drive, push: f32) -> Self {
        Self { drive, push, ..Self::default() }
    }
}
