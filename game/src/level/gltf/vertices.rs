//! Geometry in the engine's buffers.

use super::geometry::{Attribute, Columns, Geometry};
use fyrox::{
    core::{algebra::Vector3, math::TriangleDefinition},
    fxhash::FxHashMap,
    material::shader::ShaderDefinition,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage,
            VertexBuffer, VertexFetchError, VertexReadTrait, VertexWriteTrait,
        },
        surface::{BlendShapesContainer, InputBlendShapeData, SurfaceData},
    },
};
use half::f16;
use std::collections::BTreeSet;

const MOST_BONES: usize = ShaderDefinition::MAX_BONE_MATRICES;

/// The skin's joint for each of the surface's bones. Joints keep their numbers if the engine can count that far.
pub(super) fn number_bones(geometry: &mut Geometry, skin_size: usize) -> Result<Vec<usize>, String> {
    let Some(weights) = geometry.attributes.get(&Attribute::Weights).cloned() else { return Ok(Vec::new()) };
    let Some(joints) = geometry.attributes.get_mut(&Attribute::Joints) else { return Ok(Vec::new()) };
    let influences = joints.numbers.iter().zip(&weights.numbers).filter(|(_, &weight)| weight != 0.0);
    let used: BTreeSet<usize> = influences.map(|(&joint, _)| joint as usize).collect();
    if used.last().is_some_and(|&last| last >= skin_size) {
        return Err("it names a joint that its skin lacks. Export it again.".to_owned());
    }
    if used.len() > MOST_BONES {
        return Err(format!("{} bones move it, and the engine draws {MOST_BONES}. Split the mesh up.", used.len()));
    }
    let bones: Vec<usize> = if skin_size <= MOST_BONES { (0..skin_size).collect() } else { used.into_iter().collect() };
    for joint in &mut joints.numbers {
        *joint = bones.binary_search(&(*joint as usize)).unwrap_or(0) as f32;
    }
    Ok(bones)
}

pub(super) fn surface_data(geometry: &Geometry) -> Result<SurfaceData, String> {
    let vertices = vertex_buffer(geometry)?;
    let triangles = TriangleBuffer::new(geometry.triangles.iter().copied().map(TriangleDefinition).collect());
    let mut data = SurfaceData::new(vertices, triangles);
    if !geometry.targets.is_empty() {
        let shapes: Vec<InputBlendShapeData> = geometry.targets.iter().map(blend_shape).collect::<Result<_, _>>()?;
        data.blend_shapes_container = Some(BlendShapesContainer::from_lists(&data.vertex_buffer, &shapes));
    }
    Ok(data)
}

/// The engine's tangents take a normal map's green for the way that V grows, and glTF's is the other way.
pub(super) fn fit_tangents_to_uvs(data: &mut SurfaceData) -> Result<(), VertexFetchError> {
    data.calculate_tangents()?;
    for mut vertex in data.vertex_buffer.modify().iter_mut() {
        let mut tangent = vertex.read_4_f32(VertexAttributeUsage::Tangent)?;
        tangent.w = if tangent.w > 0.0 { -1.0 } else { 1.0 };
        if tangent.iter().any(|part| part.is_nan()) {
            tangent = Vector3::x().push(1.0);
        }
        vertex.write_4_f32(VertexAttributeUsage::Tangent, tangent)?;
    }
    Ok(())
}

fn vertex_buffer(geometry: &Geometry) -> Result<VertexBuffer, String> {
    let layout: Vec<VertexAttributeDescriptor> =
        geometry.attributes.iter().map(|(&attribute, column)| descriptor(attribute, column.width)).collect();
    // Whole words, since the engine reads the buffer as floats, which must be aligned.
    let mut words: Vec<u32> = Vec::new();
    for vertex in 0..geometry.vertex_count() {
        for (attribute, column) in &geometry.attributes {
            let row = column.row(vertex);
            match attribute {
                Attribute::Joints => words.push(u32::from_ne_bytes(std::array::from_fn(|place| row[place] as u8))),
                _ => words.extend(row.iter().map(|number| number.to_bits())),
            }
        }
    }
    words.shrink_to_fit();
    VertexBuffer::new_with_layout(&layout, geometry.vertex_count(), BytesStorage::new(words))
        .map_err(|error| format!("its vertices cannot be stored ({error}). Export it again."))
}

/// Up to 6, the locations are those of the engine's shaders, so any of its materials can be put on the mesh.
fn descriptor(attribute: Attribute, width: usize) -> VertexAttributeDescriptor {
    let (usage, shader_location) = match attribute {
        Attribute::Position => (VertexAttributeUsage::Position, 0),
        Attribute::Uv => (VertexAttributeUsage::TexCoord0, 1),
        Attribute::Normal => (VertexAttributeUsage::Normal, 2),
        Attribute::Tangent => (VertexAttributeUsage::Tangent, 3),
        Attribute::Weights => (VertexAttributeUsage::BoneWeight, 4),
        Attribute::Joints => (VertexAttributeUsage::BoneIndices, 5),
        Attribute::Color => (VertexAttributeUsage::Color, 7),
        Attribute::SecondUv => (VertexAttributeUsage::TexCoord2, 8),
    };
    let data_type =
        if attribute == Attribute::Joints { VertexAttributeDataType::U8 } else { VertexAttributeDataType::F32 };
    VertexAttributeDescriptor { usage, data_type, size: width as u8, divisor: 0, shader_location, normalized: false }
}

fn blend_shape(target: &Columns) -> Result<InputBlendShapeData, String> {
    if target.values().flat_map(|column| &column.numbers).any(|offset| offset.abs() > f16::MAX.to_f32()) {
        return Err(format!("a morph target moves a vertex by over {}. Scale the mesh down.", f16::MAX));
    }
    let offsets = |attribute: Attribute| -> FxHashMap<u32, Vector3<f16>> {
        let Some(column) = target.get(&attribute) else { return FxHashMap::default() };
        let moved = (0..column.len()).filter(|&vertex| column.row(vertex) != [0.0; 3]);
        moved.map(|vertex| (vertex as u32, column.vector(vertex).map(f16::from_f32))).collect()
    };
    Ok(InputBlendShapeData {
        default_weight: 0.0,
        name: String::new(),
        positions: offsets(Attribute::Position),
        normals: offsets(Attribute::Normal),
        tangents: offsets(Attribute::Tangent),
    })
}
