use crate::{control::pawn_at, engine::*, nodes, projectile::Projectile};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use std::collections::BTreeSet;

/// A global transform that is nearer than this to the true one is left alone.
const ROUNDING: f32 = 1e-5;

/// Pawns, projectiles and bodies that are not static, by index and generation.
#[derive(Clone, Default)]
pub(super) struct Movers(BTreeSet<(u32, u32)>);

impl Movers {
    pub fn notice(&mut self, graph: &Graph, handle: Handle<Node>) {
        let Ok(node) = graph.try_get_node(handle) else { return };
        let is_moving_body = node.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Static);
        if is_moving_body || node.has_script::<Projectile>() || pawn_at(graph, handle).is_some() {
            self.0.insert((handle.index(), handle.generation()));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.0.iter().map(|&(index, generation)| Handle::new(index, generation))
    }

    /// Brings their global transforms up to date, which the engine would do only in the next tick.
    pub fn refresh(&mut self, graph: &mut Graph) {
        self.0.retain(|&(index, generation)| graph.is_valid_handle(Handle::<Node>::new(index, generation)));
        for mover in self.iter() {
            if (graph[mover].global_transform() - nodes::matrix(graph, mover)).amax() > ROUNDING {
                graph.update_hierarchical_data_for_descendants(mover);
            }
        }
    }
}
