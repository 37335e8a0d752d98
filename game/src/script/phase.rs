//! The parts of a tick.

use crate::math::Pose;

/// When in a tick a script runs. Physics follows the last phase, and then they all come round again.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, strum_macros::VariantArray)]
#[non_exhaustive]
pub enum Phase {
    /// Players take and leave pawns.
    Players,
    /// Autopilots and a game's AI write intents.
    Controllers,
    /// Pawns turn intents into motion.
    Pawns,
    /// Thrusters, arms and triggers.
    Parts,
    /// Weapons fire, from where the parts have put them.
    Weapons,
    /// Shots fly.
    Projectiles,
    /// What shows the work of all the others, as a monitor does.
    Screens,
}

/// A picture that is about to be drawn, some way between the last two ticks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// Where it is seen from.
    pub eye: Pose,
    /// How many seconds before the end of the last tick it shows the world.
    pub ago: f32,
    /// Which of the window's views it is, from 0.
    pub view: usize,
}

/// Which of a script's methods is called.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Start,
    Tick,
    AfterPhysics,
    Present,
    Direct,
    Draw(Frame),
}

impl Stage {
    pub(super) fn bit(self) -> u8 {
        match self {
            Self::Start => 1,
            Self::Tick => 2,
            Self::AfterPhysics => 4,
            Self::Present => 8,
            Self::Draw(_) => 16,
            Self::Direct => 32,
        }
    }
}
