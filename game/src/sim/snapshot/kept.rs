use super::scripts::KeptScripts;
use crate::{
    collide::Solids,
    control::Lineup,
    engine::*,
    environment::Environment,
    physics::SettledBodies,
    script::{Clock, HudBoard, KeptMessage, Roster, Signals},
    sim::movers::Movers,
};
use std::fmt;

/// The whole simulation between two ticks: every node, the clock, and each script's fields and `Live` state,
/// a game's own included.
///
/// With the same commands, swept pawns and shots then do the same again to the bit. Dynamic bodies come back with
/// their places and velocities, but the engine's physics cannot be rewound, so they drift from what they did before.
///
/// ```
/// use pawnkit::{input::Key, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(100.0));
/// let hero = rig.spawn("third_person", [0.0; 3]);
/// rig.run(0.5).tap(Key::Space).run(0.2);
/// let in_mid_jump = rig.snapshot();
/// let first_time = rig.run(0.3).position(hero);
///
/// rig.restore(&in_mid_jump).unwrap();
/// assert_eq!(rig.run(0.3).position(hero), first_time);
/// ```
pub struct Snapshot {
    pub(super) index_identity: Uuid,
    pub(super) clock: Clock,
    pub(super) first_controller: Handle<Node>,
    /// A copy with the same handles. Its scripts have no state, which is in `scripts`.
    pub(super) graph: Graph,
    pub(super) scripts: KeptScripts,
    pub(super) settled_bodies: SettledBodies,
    pub(super) undelivered: Vec<KeptMessage>,
    pub(super) signals: Signals,
    pub(super) hud: HudBoard,
    // These could be found out again, but in another order, which would break ties another way.
    pub(super) solids: Solids,
    pub(super) roster: Roster,
    pub(super) lineup: Lineup,
    pub(super) movers: Movers,
    pub(super) pawns: Vec<Handle<Node>>,
    pub(super) awake_pawns: Vec<Handle<Node>>,
    pub(super) environment: Environment,
    /// What is baked decides the tick in which a search ends.
    #[cfg(feature = "ai")]
    pub(super) planner: crate::navigation::Planner,
}

impl Snapshot {
    /// The number of the tick that it was taken after.
    pub fn tick(&self) -> u64 {
        self.clock.ticks
    }

    /// The seconds that had been played.
    pub fn time(&self) -> f64 {
        self.clock.seconds
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

/// Why a snapshot cannot be brought back. The game in play is untouched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It is not of the scene in play.
    #[error("the snapshot is of another scene, or from before a hot reload or a saved file. Take a new one.")]
    OtherScene,
}
