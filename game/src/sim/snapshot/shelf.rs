use super::Snapshot;
use crate::{files::nearest, script::SnapshotRequest, sim::Simulation};
use std::collections::BTreeMap;

/// Each is a copy of the scene, so a script that names a new one in every tick would fill the memory.
const MOST_SNAPSHOTS: usize = 64;

/// The snapshots that scripts have asked for, by name.
#[derive(Default)]
pub(crate) struct Shelf(BTreeMap<String, Snapshot>);

impl Shelf {
    /// Meets the scripts' requests in order, as far as it can in this tick. Returns whether one was restored.
    pub fn serve(&mut self, sim: &mut Simulation) -> bool {
        let mut requests = std::mem::take(&mut sim.tick.shared.snapshot_requests).into_iter().peekable();
        let mut has_restored = false;
        while let Some(request) = requests.next_if(|request| !self.must_wait(request, sim)) {
            match request {
                SnapshotRequest::Keep(name) => self.keep(name, sim),
                SnapshotRequest::Restore(name) => has_restored |= self.restore(&name, sim),
            }
        }
        sim.tick.shared.snapshot_requests = requests.collect();
        has_restored
    }

    fn must_wait(&self, request: &SnapshotRequest, sim: &mut Simulation) -> bool {
        let SnapshotRequest::Restore(name) = request else { return false };
        self.0.get(name).is_some_and(|snapshot| sim.must_wait_to_restore(snapshot))
    }

    fn keep(&mut self, name: String, sim: &mut Simulation) {
        if self.0.len() == MOST_SNAPSHOTS && !self.0.contains_key(&name) {
            return sim.tick.report(format!(
                "No more snapshots are kept, as there are {MOST_SNAPSHOTS} already. Use one of their names again."
            ));
        }
        self.0.insert(name, sim.snapshot());
    }

    fn restore(&self, name: &str, sim: &mut Simulation) -> bool {
        let complaint = match self.0.get(name).map(|snapshot| sim.restore(snapshot)) {
            Some(Ok(())) => return true,
            Some(Err(error)) => format!("\"{name}\" cannot be restored: {error}"),
            None => match nearest(name, self.0.keys()) {
                Some(other) => format!("There is no snapshot \"{name}\". Did you mean \"{other}\"?"),
                None => format!("There is no snapshot \"{name}\". Keep one first; a hot reload forgets them."),
            },
        };
        sim.tick.report(complaint);
        false
    }
}
