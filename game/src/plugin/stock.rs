//! The scripts that the kit comes with.

use super::Pawnkit;
use crate::{
    control::PlayerController,
    level::{Belonging, PlayerStart, StaticCollision},
    parts::{
        Checkpoint, Door, Exit, GravityZone, Health, JumpPad, Ladder, Monitor, SpringArm, Switch, Thruster, Trigger,
        Water, Wind,
    },
    pawns::{Car, Character, Cruiser, Drone, FixedCamera, Floater, Orbit, Travel},
    projectile::{Projectile, ShotPool, Weapon},
};

macro_rules! with {
    ($kit:expr; $($script:ty),*) => { $kit$(.register::<$script>())* };
}

impl Pawnkit {
    /// With the stock scripts, the HUD and the menu. It loads no level: it plays the scene that the game adds.
    pub fn new() -> Self {
        let kit = with!(Self::default(); PlayerController);
        #[cfg(feature = "ai")]
        let kit = with!(kit; crate::ai::Autopilot);
        let kit = with!(kit; Wind, Orbit, Travel, Drone, Character, Floater, Cruiser, Car, FixedCamera);
        let kit = with!(kit; Thruster, SpringArm, Trigger, Weapon, Monitor, StaticCollision, Projectile, ShotPool);
        let kit = with!(kit; Water, Ladder, JumpPad, GravityZone);
        let kit = with!(kit; Health, PlayerStart, Checkpoint, Exit, Belonging, Door, Switch);
        #[cfg(feature = "playground")]
        let kit = with!(kit; crate::playground::Mover, crate::playground::Target, crate::playground::Windsock);
        kit
    }
}
