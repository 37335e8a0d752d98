use super::solid::{Nature, Solid};
use fyrox::{
    core::pool::Handle,
    scene::{collider::InteractionGroups, node::Node},
};

/// What a query passes through. By default that is sensors only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    ignored: [Handle<Node>; 2],
    groups: InteractionGroups,
    only_sensor: Handle<Node>,
    /// A bit for each `Nature` that it passes through.
    ignored_natures: u8,
}

impl Filter {
    /// Also passes through `node` and everything under it.
    pub fn ignoring(node: Handle<Node>) -> Self {
        Self::default().and_ignoring(node)
    }

    /// Passes through a second node and everything under it.
    pub fn and_ignoring(self, node: Handle<Node>) -> Self {
        Self { ignored: [node, self.ignored[0]], ..self }
    }

    /// Meets only what a collider with these groups would meet.
    pub fn with_groups(self, groups: InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    /// Meets nothing but the sensors at or under `node`.
    pub(crate) fn sensors_of(node: Handle<Node>) -> Self {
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
            && !self.ignored.into_iter().any(is_under)
    }
}
