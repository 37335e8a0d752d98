use super::{
    Directions, Errand, Event, Gaze, HeldMachines, Offers, Roster, Shove, Signals, Sketch, Standing, Whereabouts,
};
use crate::{collide::Solids, engine::*, environment::Environment};
use fyrox::{core::log::Log, fxhash::FxHashSet, script::ScriptMessage};

/// After so many, a level is broken enough that more messages do not help.
const MOST_NOTICES: usize = 200;

/// What the scripts of one scene share. It is rebuilt from the scene after a hot reload.
#[derive(SmartDefault)]
pub(crate) struct Shared {
    pub solids: Solids,
    pub roster: Roster,
    /// Every node with a `Pawn`, in the player's order.
    pub pawns: Vec<Handle<Node>>,
    /// The same, to look one up.
    pub pawn_set: FxHashSet<Handle<Node>>,
    /// Those of them that were not resting at the end of this tick.
    pub awake_pawns: Vec<Handle<Node>>,
    /// Those that are in a seat or have just left one, with whether they are in it.
    pub riders: Vec<(Handle<Node>, bool)>,
    /// The bodies that a script floats in this tick.
    pub hulled: Vec<Handle<Node>>,
    pub outbox: Vec<ScriptMessage>,
    /// Kept only for a trace or a test.
    pub journal: Option<Vec<Event>>,
    /// The faults so far, for the HUD.
    pub notices: Vec<String>,
    /// Below this, pawns are reset and shots are gone.
    #[default(f32::MIN)]
    pub kill_height: f32,
    pub environment: Environment,
    /// What swept pawns are to take in, in this tick's `Phase::Pawns`.
    pub shoves: Vec<(Handle<Node>, Shove)>,
    /// While scripts start again after a save, the nodes that it has put back as they were placed.
    pub put_back: FxHashSet<Handle<Node>>,
    pub is_presented: bool,
    /// Whether the next tick is to look for new scripts on every node, however many there are.
    pub are_all_nodes_due: bool,
    /// How many the window shows.
    #[default(1)]
    pub views: usize,
    /// They are met before the next tick, when no script is running.
    pub snapshot_requests: Vec<SnapshotRequest>,
    pub errands: Vec<Errand>,
    pub whereabouts: Whereabouts,
    pub signals: Signals,
    pub offers: Offers,
    pub sketch: Sketch,
    pub gazes: Vec<Gaze>,
    pub held_machines: HeldMachines,
    pub directions: Directions,
    pub standing: Standing,
    #[cfg(feature = "ai")]
    pub planner: crate::navigation::Planner,
}

/// With the snapshot's name.
#[derive(Clone, Debug)]
pub(crate) enum SnapshotRequest {
    Keep(String),
    Restore(String),
}

impl Shared {
    /// Takes the place of the one that the same scene had before.
    pub fn succeed(&mut self, earlier: Self) {
        self.solids.succeed(&earlier.solids);
        self.notices = earlier.notices;
        self.journal = earlier.journal;
        self.outbox = earlier.outbox;
        self.errands = earlier.errands;
        self.signals = earlier.signals;
        self.sketch = earlier.sketch;
        self.put_back = earlier.put_back;
        self.snapshot_requests = earlier.snapshot_requests;
    }

    pub fn look_at_all(&mut self) {
        self.solids.look_at_all();
        self.are_all_nodes_due = true;
    }

    /// Logs a fault and shows it on the HUD, once.
    pub fn report(&mut self, notice: String) {
        if self.notices.len() < MOST_NOTICES && !self.notices.contains(&notice) {
            Log::err(&notice);
            self.notices.push(notice);
        }
    }
}
