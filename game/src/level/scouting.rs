//! Path finding in a level that is not in play.

use super::{collision::meshes, inherit_all_script_fields, StaticCollision};
use crate::{
    collide::{fingerprint, hash_mesh, sources_of, Solids},
    control::{pawn_at, pawn_holding, Handling},
    engine::*,
    environment::Ways,
    motion::Mass,
    navigation::{Scout, Standing},
    nodes,
    script::{Aids, Kinds, Waymarks},
};
use fyrox::{
    core::parking_lot::Mutex,
    fxhash::FxHasher,
    scene::{collider::Collider, rigidbody::RigidBody},
};
use std::{
    cell::OnceCell,
    hash::{Hash, Hasher},
    sync::Arc,
};

/// The last scout, with the shape of the level that it is for. An editor asks in every frame.
#[derive(Default)]
pub(crate) struct LastScout(Mutex<Option<(u64, Arc<Scout>)>>);

/// Has a scout ready when one is first asked for.
pub(crate) struct Scouting<'a> {
    graph: &'a Graph,
    kinds: &'a Kinds,
    last: &'a LastScout,
    scout: OnceCell<Arc<Scout>>,
}

impl<'a> Scouting<'a> {
    pub fn new(graph: &'a Graph, kinds: &'a Kinds, last: &'a LastScout) -> Self {
        Self { graph, kinds, last, scout: OnceCell::new() }
    }

    fn ready(&self) -> Arc<Scout> {
        let graph = self.graph;
        let shape = shape_of(graph);
        let mut last = self.last.0.lock();
        let scout = match last.take() {
            Some((known, scout)) if known == shape => scout,
            earlier => Arc::new(Scout::new(solids_in_play(graph), earlier.as_ref().map(|(_, scout)| &**scout))),
        };
        let mut ways = Ways::default();
        for (node, found) in graph.pair_iter().filter(|&(node, _)| nodes::is_live(graph, node)) {
            for (kind, script) in found.scripts().filter_map(|script| Some((self.kinds.of(script)?, script))) {
                (kind.mark_ways)(script, &mut Waymarks { node, graph, solids: scout.solids(), ways: &mut ways });
            }
        }
        scout.survey(ways, |body| standing_of(graph, body));
        last.insert((shape, scout)).1.clone()
    }
}

impl Aids for Scouting<'_> {
    fn scout(&self) -> Option<&Scout> {
        Some(self.scout.get_or_init(|| self.ready()))
    }
}

/// Of a body that stands still.
pub(crate) fn standing_of(graph: &Graph, body: Handle<Node>) -> Standing {
    let pawn = pawn_at(graph, body);
    // Walkers dodge each other.
    let walks = pawn.is_some_and(|pawn| pawn.handling() == Handling::Walks);
    let kilograms = if walks { 0.0 } else { Mass::of(graph, body).map_or(f32::INFINITY, |mass| mass.kilograms) };
    Standing { kilograms, is_pawn: pawn.is_some() }
}

/// Without the pawns, which need not stay where they are placed.
fn solids_in_play(graph: &Graph) -> Solids {
    let mut copy = nodes::copy_of(graph, |_| true);
    inherit_all_script_fields(&mut copy);
    // Removing them would put a line in the editor's log for each body and collider.
    for (pawn, _) in graph.pair_iter().filter(|&(node, _)| pawn_at(graph, node).is_some()) {
        copy[pawn].set_enabled(false);
    }
    copy.update_hierarchical_data();
    StaticCollision::build_all(&mut copy);
    Solids::of(&copy)
}

/// Changes only with what is solid, and so not with a pawn, a waypoint or the editor's own gizmos.
fn shape_of(graph: &Graph) -> u64 {
    let mut hasher = FxHasher::default();
    let is_scenery = |node: Handle<Node>| pawn_holding(graph, node).is_none();
    for (handle, node) in graph.pair_iter() {
        if let Some(collider) = node.cast::<Collider>().filter(|_| is_scenery(handle)) {
            let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok().map(RigidBody::body_type);
            format!("{:?}", (body, collider.shape(), collider.is_sensor(), collider.collision_groups()))
                .hash(&mut hasher);
            fingerprint(collider, graph).hash(&mut hasher);
            hash_placing(graph, handle, &mut hasher);
            for source in sources_of(collider.shape()).into_iter().flatten() {
                hash_placing(graph, source.0, &mut hasher);
            }
        }
        if node.has_script::<StaticCollision>() && is_scenery(handle) {
            for mesh in meshes(graph, handle) {
                hash_placing(graph, mesh, &mut hasher);
                hash_mesh(graph[mesh].as_mesh(), &mut hasher);
            }
        }
    }
    hasher.finish()
}

fn hash_placing(graph: &Graph, handle: Handle<Node>, hasher: &mut FxHasher) {
    let Ok(node) = graph.try_get_node(handle) else { return };
    (handle, node.is_globally_enabled()).hash(hasher);
    node.global_transform().iter().for_each(|number| number.to_bits().hash(hasher));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::Vec3;
    use fyrox::{
        core::algebra::Matrix4,
        scene::{
            base::BaseBuilder,
            collider::{ColliderBuilder, ColliderShape, GeometrySource},
            mesh::{
                surface::{Surface, SurfaceData, SurfaceResource},
                MeshBuilder,
            },
            rigidbody::{RigidBodyBuilder, RigidBodyType},
        },
    };

    fn cube(side: f32) -> Vec<Surface> {
        vec![Surface::new(SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::new_scaling(side))))]
    }

    fn is_scouted_again(base: BaseBuilder, change: impl Fn(&mut Node)) -> bool {
        let mut graph = Graph::new();
        let mesh = MeshBuilder::new(base).with_surfaces(cube(1.0)).build(&mut graph).to_base();
        is_scouted_again_in(graph, mesh, change)
    }

    fn is_scouted_again_in(mut graph: Graph, node: Handle<Node>, change: impl Fn(&mut Node)) -> bool {
        let (kinds, last) = (Kinds::default(), LastScout::default());
        graph.update_hierarchical_data();
        let before = Scouting::new(&graph, &kinds, &last).ready();
        change(&mut graph[node]);
        graph.update_hierarchical_data();
        !Arc::ptr_eq(&before, &Scouting::new(&graph, &kinds, &last).ready())
    }

    fn shift(node: &mut Node) {
        node.local_transform_mut().set_position(Vec3::new(3.0, 0.0, 0.0));
    }

    #[test]
    fn a_mesh_that_is_not_solid_moves_without_the_level_being_scouted_again() {
        assert!(!is_scouted_again(BaseBuilder::new(), shift));
    }

    #[test]
    fn any_change_to_a_solid_mesh_has_the_level_scouted_again() {
        let solid = || BaseBuilder::new().with_script(StaticCollision::default());
        assert!(!is_scouted_again(solid(), |_| {}));
        assert!(is_scouted_again(solid(), shift));
        assert!(is_scouted_again(solid().with_frustum_culling(false), shift));
        assert!(is_scouted_again(solid(), |node| _ = node.set_visibility(false)));
        assert!(is_scouted_again(solid(), |node| _ = node.as_mesh_mut().set_surfaces(cube(2.0))));
    }

    /// With a static body, and the mesh that its collider is made from.
    fn level_with_a_body() -> (Graph, Handle<Node>, Handle<Node>) {
        let mut graph = Graph::new();
        let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(cube(1.0)).build(&mut graph).to_base();
        let shape = ColliderShape::trimesh(vec![GeometrySource(mesh)]);
        let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(&mut graph);
        let base = BaseBuilder::new().with_child(mesh).with_child(collider);
        let body = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(&mut graph).to_base();
        (graph, body, mesh)
    }

    #[test]
    fn moving_the_mesh_that_a_collider_is_made_from_has_the_level_scouted_again() {
        let (graph, _, mesh) = level_with_a_body();
        assert!(is_scouted_again_in(graph, mesh, shift));
    }

    #[test]
    fn making_a_body_dynamic_has_the_level_scouted_again() {
        let (graph, body, _) = level_with_a_body();
        assert!(
            is_scouted_again_in(graph, body, |node| _ = node.as_rigid_body_mut().set_body_type(RigidBodyType::Dynamic))
        );
    }
}
