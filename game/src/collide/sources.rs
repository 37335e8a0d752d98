//! Noticing that the mesh or the terrain behind a collider has been edited.

use crate::nodes;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHasher,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::Mesh,
        node::Node,
        terrain::Terrain,
    },
};
use std::hash::{Hash, Hasher};

/// The meshes or the terrain that a shape is built from. `None` for a plain shape.
pub(crate) fn sources_of(shape: &ColliderShape) -> Option<&[GeometrySource]> {
    match shape {
        ColliderShape::Trimesh(shape) => Some(&shape.sources),
        ColliderShape::Polyhedron(shape) => Some(std::slice::from_ref(&shape.geometry_source)),
        ColliderShape::Heightfield(shape) => Some(std::slice::from_ref(&shape.geometry_source)),
        _ => None,
    }
}

/// Changes with the data that the collider is built from. `None` if that is a plain shape, or is gone.
pub(crate) fn fingerprint(collider: &Collider, graph: &Graph) -> Option<u64> {
    let sources = sources_of(collider.shape())?;
    let mut hasher = FxHasher::default();
    for source in sources {
        let node = graph.try_get_node(source.0).ok()?;
        if let Some(mesh) = node.cast::<Mesh>() {
            hash_mesh(mesh, &mut hasher);
            hash_place(graph, source.0, collider.parent(), &mut hasher);
        } else if let Some(terrain) = node.cast::<Terrain>() {
            hash_terrain(terrain, &mut hasher);
        }
    }
    Some(hasher.finish())
}

pub(crate) fn hash_mesh(mesh: &Mesh, hasher: &mut FxHasher) {
    for surface in mesh.surfaces() {
        let mut state = surface.data_ref().state();
        if let Some(data) = state.data() {
            let vertices = &data.vertex_buffer;
            let triangles = &data.geometry_buffer;
            (surface.data_ref().key(), vertices.vertex_count(), triangles.len()).hash(hasher);
            (vertices.modifications_count(), triangles.modifications_count()).hash(hasher);
        }
    }
}

/// Its scale in the body. Drawing between ticks moves a mesh and puts it back, so its pose says nothing.
fn hash_place(graph: &Graph, mesh: Handle<Node>, body: Handle<Node>, hasher: &mut FxHasher) {
    if nodes::lineage(graph, mesh).any(|ancestor| ancestor == body) {
        for node in nodes::lineage(graph, mesh) {
            graph[node].local_transform().scale().iter().for_each(|scale| scale.to_bits().hash(hasher));
        }
    }
}

fn hash_terrain(terrain: &Terrain, hasher: &mut FxHasher) {
    let size = terrain.chunk_size();
    let scale = terrain.local_transform().scale();
    size.iter().chain(scale.iter()).for_each(|number| number.to_bits().hash(hasher));
    terrain.holes_enabled().hash(hasher);
    for chunk in terrain.chunks_ref() {
        for map in [Some(chunk.heightmap()), chunk.hole_mask()].into_iter().flatten() {
            map.key().hash(hasher);
            map.state().data().map(|texture| texture.modifications_count()).hash(hasher);
        }
    }
}
