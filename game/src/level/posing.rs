//! A mesh as its bones and morph targets draw it. The engine's colliders see only the vertices at rest.

use crate::{
    engine::*,
    math::{Vec3, ZERO},
    nodes,
};
use fyrox::{
    core::{algebra::Matrix4, math::TriangleDefinition},
    resource::texture::TextureKind,
    scene::mesh::{
        buffer::{TriangleBuffer, VertexAttributeUsage, VertexBuffer, VertexReadTrait, VertexViewRef},
        surface::{Surface, SurfaceData},
        vertex::SimpleVertex,
        Mesh,
    },
};
use half::f16;

/// The engine keeps an offset for the position, the normal and the tangent, as a texel of three `f16` each.
const TEXELS_PER_VERTEX: usize = 3;
const TEXEL_BYTES: usize = 3 * size_of::<f16>();
/// Smaller coordinates become 0. Physics divides by the distance between triangles, and panics if that overflows.
const SMALLEST: f32 = 1e-25;
/// The engine's weight for a morph target that is fully applied.
pub(super) const FULL_WEIGHT: f32 = 100.0;

/// Its triangles in the world. `None` if its own will do: nothing bends it, and physics can take every corner.
pub(super) fn posed(graph: &Graph, node: Handle<Node>) -> Option<SurfaceData> {
    let mesh = graph[node].cast::<Mesh>()?;
    let is_skinned = mesh.surfaces().iter().any(|surface| !surface.bones().is_empty());
    let is_morphed = mesh.blend_shapes().iter().any(|shape| shape.weight != 0.0);
    if !is_skinned && !is_morphed && has_ordinary_corners(mesh) {
        return None;
    }
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for surface in mesh.surfaces().iter().filter(|surface| surface.data_ref().is_ok()) {
        let data = surface.data_ref().data_ref();
        let positions = placed(graph, node, surface, &data, morphed(mesh, &data));
        let is_usable = |corner: &u32| is_in_range(positions[*corner as usize]);
        let first = vertices.len() as u32;
        let usable = data.geometry_buffer.iter().filter(|triangle| triangle.0.iter().all(is_usable));
        triangles.extend(usable.map(|triangle| TriangleDefinition(triangle.0.map(|corner| corner + first))));
        vertices.extend(positions.iter().map(|&position| SimpleVertex { position: rounded(position) }));
    }
    Some(SurfaceData::new(VertexBuffer::new(vertices.len(), vertices).ok()?, TriangleBuffer::new(triangles)))
}

fn has_ordinary_corners(mesh: &Mesh) -> bool {
    let world = mesh.global_transform();
    let is_ordinary = |vertex: VertexViewRef| {
        let position = (world * at_rest(vertex).push(1.0)).xyz();
        is_in_range(position) && rounded(position) == position
    };
    let mut surfaces = mesh.surfaces().iter().map(Surface::data_ref).filter(|data| data.is_ok());
    surfaces.all(|data| data.data_ref().vertex_buffer.iter().all(is_ordinary))
}

fn is_in_range(position: Vec3) -> bool {
    position.iter().all(|part| part.abs() <= super::limits::LARGEST)
}

fn rounded(position: Vec3) -> Vec3 {
    position.map(|part| if part.abs() < SMALLEST { 0.0 } else { part })
}

fn at_rest(vertex: VertexViewRef) -> Vec3 {
    vertex.read_3_f32(VertexAttributeUsage::Position).unwrap_or(ZERO)
}

fn morphed(mesh: &Mesh, data: &SurfaceData) -> Vec<Vec3> {
    let mut positions: Vec<Vec3> = data.vertex_buffer.iter().map(at_rest).collect();
    let storage = data.blend_shapes_container.as_ref().and_then(|shapes| shapes.blend_shape_storage.as_ref());
    let Some(storage) = storage.filter(|storage| storage.is_ok()).map(|storage| storage.data_ref()) else {
        return positions;
    };
    let TextureKind::Volume { width, height, .. } = storage.kind() else { return positions };
    let layers = storage.data().chunks_exact((width as usize * height as usize).max(1) * TEXEL_BYTES);
    for (shape, layer) in mesh.blend_shapes().iter().zip(layers) {
        for (position, texels) in positions.iter_mut().zip(layer.chunks_exact(TEXELS_PER_VERTEX * TEXEL_BYTES)) {
            let offset = Vec3::from_fn(|axis, _| f16::from_ne_bytes([texels[2 * axis], texels[2 * axis + 1]]).to_f32());
            *position += offset * (shape.weight / FULL_WEIGHT);
        }
    }
    positions
}

/// Bones alone place a skinned surface, wherever its node is.
fn placed(graph: &Graph, node: Handle<Node>, surface: &Surface, data: &SurfaceData, local: Vec<Vec3>) -> Vec<Vec3> {
    let own = nodes::matrix(graph, node);
    let of_bone = |&bone: &Handle<Node>| match graph.try_get_node(bone) {
        Ok(found) => nodes::matrix(graph, bone) * found.inv_bind_pose_transform(),
        Err(_) => Matrix4::identity(),
    };
    let bones: Vec<Matrix4<f32>> = surface.bones().iter().map(of_bone).collect();
    let skin = |vertex: VertexViewRef| -> Option<Matrix4<f32>> {
        let indices = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).ok()?;
        let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).ok()?;
        indices.iter().zip(&weights).map(|(&index, &weight)| Some(bones.get(usize::from(index))? * weight)).sum()
    };
    let place = |(vertex, position): (VertexViewRef, Vec3)| (skin(vertex).unwrap_or(own) * position.push(1.0)).xyz();
    data.vertex_buffer.iter().zip(local).map(place).collect()
}
