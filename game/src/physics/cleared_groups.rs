use crate::engine::*;
use fyrox::scene::collider::{BitMask, Collider, InteractionGroups};

const NO_GROUPS: InteractionGroups = InteractionGroups { memberships: BitMask(0), filter: BitMask(0) };

/// Colliders that have lost their groups of one kind for a step.
pub(super) struct ClearedGroups {
    get: fn(&Collider) -> InteractionGroups,
    set: fn(&mut Collider, InteractionGroups) -> InteractionGroups,
    own: Vec<(Handle<Node>, InteractionGroups)>,
}

impl ClearedGroups {
    /// The engine still finds their contacts, but does not solve them.
    pub fn solver() -> Self {
        Self { get: Collider::solver_groups, set: Collider::set_solver_groups, own: Vec::new() }
    }

    /// The engine forgets their contacts.
    pub fn collision() -> Self {
        Self { get: Collider::collision_groups, set: Collider::set_collision_groups, own: Vec::new() }
    }

    /// Notes colliders for [`Self::clear`].
    pub fn add(&mut self, colliders: impl IntoIterator<Item = Handle<Node>>) {
        self.own.extend(colliders.into_iter().map(|collider| (collider, NO_GROUPS)));
    }

    pub fn clear(&mut self, graph: &mut Graph) {
        for (collider, groups) in &mut self.own {
            if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(*collider) {
                *groups = (self.set)(collider, NO_GROUPS);
            }
        }
    }

    /// A collider that a script has given new groups since keeps those.
    pub fn restore(&mut self, graph: &mut Graph) {
        for (collider, groups) in self.own.drain(..) {
            let collider = graph.try_get_mut_of_type::<Collider>(collider).ok();
            if let Some(collider) = collider.filter(|collider| (self.get)(collider) == NO_GROUPS) {
                (self.set)(collider, groups);
            }
        }
    }
}
