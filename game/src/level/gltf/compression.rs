//! Meshopt and Draco.

use super::{accessors::Column, budget::Budget, items_mut, whole, File, Source};
use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use draco_gltf::meshopt::{decode_buffer_view, MeshoptFilter, MeshoptMode};
use gltf::Accessor;
use serde_json::{json, Value};

/// Bytes that Draco's decoder needs for a face or a point, with its tables.
const DRACO_WORKING_BYTES: usize = 100;

fn meshopt(owner: &Value) -> Option<&Value> {
    ["EXT_meshopt_compression", "KHR_meshopt_compression"].iter().find_map(|name| owner["extensions"].get(name))
}

/// Such a buffer is for readers that lack the extension, and need not exist.
pub(super) fn is_meshopt_fallback(buffer: &Value) -> bool {
    meshopt(buffer).is_some_and(|extension| extension["fallback"] == true)
}

/// Gives each compressed view a plain buffer of its own.
pub(super) fn unpack_meshopt(source: &mut Source, budget: &Budget) -> Result<(), String> {
    for (index, view) in items_mut(&mut source.json, "bufferViews").iter_mut().enumerate() {
        let Some(packing) = meshopt(view) else { continue };
        let bytes =
            unpack_view(packing, &source.buffers, budget).map_err(|cause| format!("`bufferViews[{index}]` {cause}"))?;
        view["buffer"] = json!(source.buffers.len());
        view["byteOffset"] = json!(0);
        source.buffers.push(bytes);
    }
    Ok(())
}

fn unpack_view(packing: &Value, buffers: &[Vec<u8>], budget: &Budget) -> Result<Vec<u8>, String> {
    let damaged = |error: draco_gltf::GltfError| format!("holds damaged meshopt data ({error}). Export it again.");
    let number = |name: &str| whole(&packing[name]).unwrap_or(0);
    let packed = buffers.get(number("buffer")).and_then(|buffer| buffer.get(number("byteOffset")..));
    let packed = packed.and_then(|rest| rest.get(..number("byteLength")));
    let packed = packed.ok_or("reaches past the end of its buffer, which is cut short. Export or copy it again.")?;
    let mode = MeshoptMode::from_name(packing["mode"].as_str().unwrap_or_default()).map_err(damaged)?;
    let filter = MeshoptFilter::from_name(packing["filter"].as_str().unwrap_or("NONE")).map_err(damaged)?;
    let (count, stride) = (number("count"), number("byteStride"));
    budget.spend(count, stride)?;
    let mut bytes = vec![0; count * stride];
    decode_buffer_view(&mut bytes, packed, mode, filter, count, stride).map_err(damaged)?;
    Ok(bytes)
}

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
        let (count, width) = (self.mesh.num_points(), accessor.dimensions().multiplicity());
        file.budget.spend(count, width * size_of::<f32>()).map_err(|cause| format!("its Draco data {cause}"))?;
        Column::unpacked(attribute.read_f32s(count, width), accessor)
    }
}
