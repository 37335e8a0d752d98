//! The surfaces that a node draws. Nodes with the same mesh share them.

use super::{
    accessors::Column,
    file::File,
    geometry::{Attribute, Geometry},
    json::{label, whole},
    materials::{Look, Materials},
    primitives::Reader,
    vertices,
};
use crate::{level::limits::LARGEST, math::Quat};
use fyrox::{
    core::algebra::{Matrix4, Quaternion},
    scene::mesh::surface::SurfaceResource,
};
use gltf::Semantic;
use std::{collections::HashMap, rc::Rc};

/// Roughly what a triangle takes at each place where it is solid.
const TRIANGLE_BYTES: usize = 64;
const VERTEX_BYTES: usize = 64;
const MORPHED_VERTEX_BYTES: usize = 18;

/// One primitive, ready to draw.
pub(super) struct Piece {
    pub data: SurfaceResource,
    pub look: Look,
    /// The skin's joint for each bone.
    pub joints: Vec<usize>,
    triangles: usize,
    /// The largest of its coordinates.
    reach: f32,
}

/// What makes one node's surfaces differ from another's.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
struct Use {
    mesh: usize,
    is_mirrored: bool,
    skin_size: Option<usize>,
    /// The node, if it has instances.
    instanced_by: Option<usize>,
}

pub(super) struct Meshes<'a> {
    file: &'a File,
    materials: Materials<'a>,
    made: HashMap<Use, Rc<[Piece]>>,
}

impl<'a> Meshes<'a> {
    pub fn new(file: &'a File, materials: Materials<'a>) -> Self {
        Self { file, materials, made: HashMap::new() }
    }

    pub fn of(&mut self, node: &gltf::Node, world: &Matrix4<f32>) -> Result<Rc<[Piece]>, String> {
        let Some(mesh) = node.mesh() else { return Ok(Rc::default()) };
        let file = self.file;
        let about_node = |cause: String| format!("{} {cause}", label(&file.json, "nodes", node.index()));
        let instances = instances(file, node.index()).map_err(about_node)?;
        let usage = Use {
            mesh: mesh.index(),
            is_mirrored: node.skin().is_none() && world.fixed_view::<3, 3>(0, 0).determinant() < 0.0,
            skin_size: node.skin().map(|skin| skin.joints().len()),
            instanced_by: instances.as_ref().map(|_| node.index()),
        };
        let pieces = match self.made.get(&usage) {
            Some(pieces) => pieces.clone(),
            None => self.make(&mesh, usage, instances.as_deref())?,
        };
        self.made.insert(usage, pieces.clone());

        for piece in pieces.iter() {
            file.budget.spend(piece.triangles, TRIANGLE_BYTES).map_err(about_node)?;
            if piece.reach * world.fixed_view::<3, 3>(0, 0).amax() > LARGEST {
                return Err(about_node(format!("is over {LARGEST:e} m across. Scale it down.")));
            }
        }
        Ok(pieces)
    }

    fn make(
        &mut self,
        mesh: &gltf::Mesh,
        usage: Use,
        instances: Option<&[Matrix4<f32>]>,
    ) -> Result<Rc<[Piece]>, String> {
        let file = self.file;
        let label = label(&file.json, "meshes", mesh.index());
        let in_mesh = |cause: String| format!("in {label}, {cause}");
        let mut pieces = Vec::new();
        for primitive in mesh.primitives() {
            let json = &file.json["meshes"][mesh.index()]["primitives"][primitive.index()];
            let look = self.materials.get(primitive.material().index(), primitive.get(&Semantic::Colors(0)).is_some());
            let reader = Reader { file, primitive: &primitive, json, label: &label };
            if let Some(geometry) = reader.read(&look, usage.skin_size.is_some()).map_err(in_mesh)? {
                pay(file, &geometry, &look, instances.map_or(1, <[_]>::len))
                    .map_err(|cause| format!("{label} {cause}"))?;
                pieces.extend(finish(geometry, look, usage, instances).map_err(in_mesh)?);
            }
        }
        Ok(pieces.into())
    }
}

fn pay(file: &File, geometry: &Geometry, look: &Look, instances: usize) -> Result<(), String> {
    let copies = instances.saturating_mul(if look.is_double_sided { 2 } else { 1 });
    let triangles = geometry.triangles.len();
    let vertices = if geometry.has(Attribute::Normal) { geometry.vertex_count() } else { triangles * 3 };
    let vertex_bytes = VERTEX_BYTES + geometry.targets.len() * MORPHED_VERTEX_BYTES;
    file.budget.spend(vertices.saturating_mul(copies), vertex_bytes)?;
    file.budget.spend(triangles.saturating_mul(copies), size_of::<[u32; 3]>())
}

fn finish(
    mut geometry: Geometry,
    look: Look,
    usage: Use,
    instances: Option<&[Matrix4<f32>]>,
) -> Result<Option<Piece>, String> {
    let joints = vertices::number_bones(&mut geometry, usage.skin_size.unwrap_or(0))?;
    if !geometry.has(Attribute::Normal) {
        geometry.attributes.remove(&Attribute::Tangent);
        geometry.add_flat_normals();
    }
    let lacks_tangents = !geometry.has(Attribute::Tangent);
    if lacks_tangents || !look.has_normal_map {
        geometry.add_any_tangents();
    }
    if usage.is_mirrored {
        geometry.reverse_winding();
    }
    if look.is_double_sided {
        geometry.add_back_faces();
    }
    if let Some(places) = instances {
        let Some(repeated) = geometry.repeated(places) else { return Ok(None) };
        geometry = repeated;
    }
    let mut data = vertices::surface_data(&geometry)?;
    if lacks_tangents && look.has_normal_map {
        vertices::fit_tangents_to_uvs(&mut data).map_err(|error| error.to_string())?;
    }
    let reach = geometry.attributes[&Attribute::Position].numbers.iter().fold(0.0, |most, part| part.abs().max(most));
    Ok(Some(Piece {
        data: SurfaceResource::new_embedded(data),
        look,
        joints,
        triangles: geometry.triangles.len(),
        reach,
    }))
}

/// Where each of a node's instances is in the node's frame, if it has any.
fn instances(file: &File, node: usize) -> Result<Option<Vec<Matrix4<f32>>>, String> {
    let attributes = &file.json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    let damaged = || "has instances whose data is missing or does not match. Export it again.".to_owned();
    let accessor = |index: &serde_json::Value| file.document.accessors().nth(whole(index)?);
    let Some(first) = attributes.as_object().and_then(|all| all.values().next()) else { return Ok(None) };
    let count = accessor(first).ok_or_else(damaged)?.count();
    file.budget.spend(count, size_of::<Matrix4<f32>>())?;
    let column = |name: &str, default: &[f32]| {
        let Some(index) = attributes.get(name) else { return Ok(Column::filled(default, count)) };
        let column = file.column(&accessor(index).ok_or_else(damaged)?);
        let column = column.map_err(|cause| format!("has instances whose {cause}"))?;
        Some(column).filter(|column| (column.len(), column.width) == (count, default.len())).ok_or_else(damaged)
    };
    let positions = column("TRANSLATION", &[0.0; 3])?;
    let rotations = column("ROTATION", &[0.0, 0.0, 0.0, 1.0])?;
    let scales = column("SCALE", &[1.0; 3])?;
    let place = |instance: usize| {
        let rotation = Quaternion::from(std::array::from_fn::<f32, 4, _>(|part| rotations.row(instance)[part]));
        let turned = Quat::try_new(rotation, f32::EPSILON).unwrap_or_default().to_homogeneous();
        turned.prepend_nonuniform_scaling(&scales.vector(instance)).append_translation(&positions.vector(instance))
    };
    Ok(Some((0..count).map(place).collect()))
}
