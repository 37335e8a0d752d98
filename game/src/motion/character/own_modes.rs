//! Reaching the scripts that are a character's own modes.

use crate::{engine::*, motion::modes::Mode, script::take_script};
use fyrox::{core::arrayvec::ArrayVec, script::Script};

pub(super) const MOST_OWN_MODES: usize = 16;

/// A kind of script on a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct OwnMode {
    pub node: Handle<Node>,
    pub kind: Uuid,
    pub as_mode: fn(&mut Script) -> Option<&mut dyn Mode>,
}

/// Those scripts, out of the scene so that they can look at it.
pub(super) struct Borrowed(ArrayVec<(OwnMode, usize, Script), MOST_OWN_MODES>);

impl Borrowed {
    /// One that is gone or disabled is left out.
    pub fn take(graph: &mut Graph, modes: &[OwnMode]) -> Self {
        let take = |mode: &OwnMode| {
            let node = graph.try_get_node_mut(mode.node).ok().filter(|node| node.is_globally_enabled())?;
            let is_it = |&index: &usize| node.script(index).is_some_and(|script| script.id() == mode.kind);
            let index = (0..node.script_count()).find(is_it)?;
            Some((*mode, index, take_script(node.script_mut(index)?)))
        };
        Self(modes.iter().filter_map(take).collect())
    }

    pub fn modes(&mut self) -> ArrayVec<&mut dyn Mode, MOST_OWN_MODES> {
        self.0.iter_mut().filter_map(|(mode, _, script)| (mode.as_mode)(script)).collect()
    }

    pub fn put_back(self, graph: &mut Graph) {
        for (mode, index, script) in self.0 {
            if let Some(place) = graph.try_get_node_mut(mode.node).ok().and_then(|node| node.script_mut(index)) {
                *place = script;
            }
        }
    }
}
