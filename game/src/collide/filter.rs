use super::solid::{Nature, Solid};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{collider::InteractionGroups, node::Node},
};
use std::sync::Once;

/// How many nodes [`Filter::and_ignoring`] takes.
const USERS_ROOM: usize = 6;
/// With those that the kit adds to a filter that it is given.
const ROOM: usize = USERS_ROOM + 2;

/// What a query passes through. By default that is sensors only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    ignored: [Handle<Node>; ROOM],
    ignored_count: u8,
    groups: InteractionGroups,
    only_sensor: Handle<Node>,
    /// A bit for each `Nature` that it passes through.
    ignored_natures: u8,
}

impl Filter {
    /// Also passes through `node` and everything under it.
    #[inline]
    pub fn ignoring(node: Handle<Node>) -> Self {
        Self::default().and_ignoring(node)
    }

    /// Passes through one more node and everything under it, up to six in all. A seventh is met as before, and
    /// that is logged. An unset handle, or a node that it ignores already, takes no room.
    #[inline]
    pub fn and_ignoring(self, node: Handle<Node>) -> Self {
        self.with_ignored(node, USERS_ROOM)
    }

    /// The same for a filter that a game may have filled.
    pub(crate) fn and_passing(self, node: Handle<Node>) -> Self {
        self.with_ignored(node, ROOM)
    }

    #[inline]
    fn with_ignored(mut self, node: Handle<Node>, room: usize) -> Self {
        if node.is_none() || self.ignored().contains(&node) {
            return self;
        }
        if self.ignored().len() >= room {
            log_lack_of_room();
            return self;
        }
        self.ignored[usize::from(self.ignored_count)] = node;
        self.ignored_count += 1;
        self
    }

    #[inline]
    fn ignored(&self) -> &[Handle<Node>] {
        &self.ignored[..usize::from(self.ignored_count)]
    }

    /// Meets only what a collider with these groups would meet.
    pub fn with_groups(self, groups: InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    /// Meets nothing but the sensors at or under `node`.
    pub fn sensors_of(node: Handle<Node>) -> Self {
        Self { only_sensor: node, ..Self::default() }
    }

    pub(crate) fn without(self, nature: Nature) -> Self {
        Self { ignored_natures: self.ignored_natures | 1 << nature as u8, ..self }
    }

    pub(crate) fn only(self, nature: Nature) -> Self {
        Self { ignored_natures: self.ignored_natures | !(1 << nature as u8), ..self }
    }

    pub(super) fn meets(&self, solid: &Solid) -> bool {
        let is_under = |node: Handle<Node>| node.is_some() && (solid.collider == node || solid.lineage.contains(&node));
        if solid.is_sensor || self.only_sensor.is_some() {
            return solid.is_sensor && is_under(self.only_sensor);
        }
        self.groups.memberships.0 & solid.groups.filter.0 != 0
            && self.groups.filter.0 & solid.groups.memberships.0 != 0
            && self.ignored_natures & 1 << solid.nature as u8 == 0
            && !self.ignored().iter().copied().any(is_under)
    }
}

/// Once, as a filter is built afresh in every tick.
#[cold]
fn log_lack_of_room() {
    static LOGGED: Once = Once::new();
    LOGGED.call_once(|| {
        Log::err(format!(
            "A `Filter` ignores at most {USERS_ROOM} nodes, so queries still meet a further one. \
            Ignore a parent that they share, or use `with_groups`."
        ));
    });
}
