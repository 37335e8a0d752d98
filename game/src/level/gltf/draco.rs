//! Primitives that are compressed with Draco.

use super::{accessors::Column, file::File, json::whole};
use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use gltf::Accessor;
use serde_json::Value;

/// Bytes that Draco's decoder needs for a face or a point, with its tables.
const DRACO_WORKING_BYTES: usize = 100;

/// One primitive's decoded data.
pub(super) struct Draco<'a> {
    mesh: Mesh,
    /// Draco's number for each attribute, by its name in glTF.
    ids: &'a Value,
}

impl<'a> Draco<'a> {
    /// `None` if the primitive is not compressed.
    pub fn of(file: &File, primitive: &'a Value) -> Result<Option<Self>, String> {
        let Some(packing) = primitive["extensions"].get("KHR_draco_mesh_compression") else { return Ok(None) };
        let view = whole(&packing["bufferView"]).and_then(|index| file.document.views().nth(index));
        let view = view.ok_or("its Draco data is not there. Export it again.")?;
        let most = (file.budget.left() / DRACO_WORKING_BYTES) as u64;
        let limits = DecodeLimits::default().with_max_points(most).with_max_faces(most);
        let limits = limits.with_max_decoded_bytes(file.budget.left() as u64);
        let mut mesh = Mesh::new();
        match MeshDecoder::new().decode(&mut DecoderBuffer::new(file.bytes(&view)).with_limits(limits), &mut mesh) {
            Ok(()) => Ok(Some(Self { mesh, ids: &packing["attributes"] })),
            Err(error) if error.kind() == ErrorKind::LimitExceeded => {
                Err(format!("its Draco data {}", file.budget.refusal()))
            }
            Err(error) => Err(format!("its Draco data is damaged ({error}). Export it again.")),
        }
    }

    pub fn corners(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|corner| corner.0).collect()
    }

    /// An attribute that is not compressed is read from its accessor.
    pub fn column(&self, file: &File, name: &str, accessor: &Accessor) -> Result<Column, String> {
        let Some(id) = whole(&self.ids[name]) else { return file.column(accessor) };
        let attribute = u32::try_from(id).ok().and_then(|id| self.mesh.attribute_by_unique_id(id));
        let attribute = attribute.ok_or(format!("its Draco data lacks {name}. Export it again."))?;
        let count = self.mesh.num_points();
        let width = accessor.dimensions().multiplicity();
        file.budget.spend(count, width * size_of::<f32>()).map_err(|cause| format!("its Draco data {cause}"))?;
        Column::unpacked(attribute.read_f32s(count, width), accessor)
    }
}
