//! The scripts that the kit comes with.

use super::Pawnkit;
use crate::{
    control::PlayerController,
    level::{Belonging, PlayerStart, StaticCollision},
    parts::{
        CameraRig, CameraZone, Checkpoint, Door, Exit, GravityZone, Health, Hull, JumpPad, Ladder, Monitor, Seat,
        SpringArm, Switch, Thruster, Trigger, Water, Wind, Wing,
    },
    pawns::{
        Boat, Car, Character, Cruiser, Drone, FixedCamera, Floater, Orbit, Plane, Quadcopter, Shoulder, SideScroller,
        Travel, Turret,
    },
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
        let kit = with!(kit; crate::ai::Guard, crate::ai::Autopilot, crate::ai::Senses, crate::ai::ClickToWalk);
        let kit = with!(kit; Wind, Orbit, Travel, Drone, Character, Floater, Cruiser, Car, FixedCamera);
        let kit = with!(kit; Thruster, SpringArm, Trigger, Weapon, Monitor, StaticCollision, Projectile, ShotPool);
        let kit = with!(kit; Shoulder, SideScroller, CameraRig, CameraZone);
        let kit = with!(kit; Seat, Wing, Hull, Quadcopter, Plane, Boat, Turret);
        let kit = with!(kit; Water, Ladder, JumpPad, GravityZone);
        let kit = with!(kit; Health, PlayerStart, Checkpoint, Exit, Belonging, Door, Switch);
        #[cfg(feature = "playground")]
        let kit = with!(kit; crate::playground::Mover, crate::playground::Target, crate::playground::Windsock);
        kit
    }
}
