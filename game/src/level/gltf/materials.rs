//! Materials, for the kit's glTF shader.

use super::{
    colors::{to_byte, to_srgb},
    file::File,
    json::{float, floats, label, whole},
    lights,
    textures::Textures,
};
use crate::{
    math::{Vec2, Vec3, ZERO},
    shaders,
};
use fyrox::{
    core::{algebra::Rotation2, color::Color},
    material::{Material, MaterialResource},
};
use serde_json::{json, Value};
use std::collections::HashMap;

/// Where each texture is in a material, its name in the shader, and the flag that gives it the second coordinates.
const SLOTS: [(&str, &str, &str); 5] = [
    ("/pbrMetallicRoughness/baseColorTexture", "diffuseTexture", "diffuseUsesSecondUv"),
    ("/normalTexture", "normalTexture", "normalUsesSecondUv"),
    ("/emissiveTexture", "emissionTexture", "emissionUsesSecondUv"),
    ("/pbrMetallicRoughness/metallicRoughnessTexture", "metallicRoughnessTexture", "metallicUsesSecondUv"),
    ("/occlusionTexture", "aoTexture", "aoUsesSecondUv"),
];
/// The linear grey of a mesh that has neither a material nor colours.
const PLAIN_GREY: f32 = 0.45;
/// Glass that transmits all light is seen by what it bends, which is not drawn. This alpha stands in for that.
const CLEAR_GLASS_ALPHA: f32 = 0.2;

/// Which of a mesh's texture coordinates a texture uses, and how they are moved.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mapping {
    pub set: u32,
    offset: Vec2,
    rotation: f32,
    scale: Vec2,
}

impl Mapping {
    fn of(slot: &Value) -> Self {
        let transform = &slot["extensions"]["KHR_texture_transform"];
        Self {
            set: whole(&transform["texCoord"]).or(whole(&slot["texCoord"])).unwrap_or(0) as u32,
            offset: floats(&transform["offset"], [0.0; 2]).into(),
            rotation: float(&transform["rotation"], 0.0),
            scale: floats(&transform["scale"], [1.0; 2]).into(),
        }
    }

    pub fn apply(&self, uv: Vec2) -> Vec2 {
        self.offset + Rotation2::new(-self.rotation) * uv.component_mul(&self.scale)
    }
}

/// A material, and what it asks of a mesh.
#[derive(Clone)]
pub(super) struct Look {
    pub material: MaterialResource,
    /// For a second, forward pass over the same triangles, if they are see-through or give light.
    pub overlay: Option<MaterialResource>,
    /// One or two.
    pub mappings: Vec<Mapping>,
    pub is_double_sided: bool,
    pub has_normal_map: bool,
}

pub(super) struct Materials<'a> {
    file: &'a File,
    textures: Textures<'a>,
    sun_intensity: Option<f32>,
    made: HashMap<(Option<usize>, bool), Look>,
}

impl<'a> Materials<'a> {
    pub fn new(file: &'a File, textures: Textures<'a>) -> Self {
        Self { file, textures, sun_intensity: lights::sun_intensity(file), made: HashMap::new() }
    }

    pub fn get(&mut self, index: Option<usize>, has_vertex_colors: bool) -> Look {
        if let Some(look) = self.made.get(&(index, has_vertex_colors)) {
            return look.clone();
        }
        let look = match index {
            Some(index) => {
                let name = label(&self.file.json, "materials", index);
                self.make(&as_metallic(&self.file.json["materials"][index]), &name, has_vertex_colors)
            }
            None => self.make(&plain(if has_vertex_colors { 1.0 } else { PLAIN_GREY }), "", has_vertex_colors),
        };
        self.made.insert((index, has_vertex_colors), look.clone());
        look
    }

    fn make(&mut self, source: &Value, name: &str, has_vertex_colors: bool) -> Look {
        let mut material = Material::from_shader(shaders::gltf());
        material.set_property("hasVertexColors", has_vertex_colors);
        if let Some(intensity) = self.sun_intensity {
            material.set_property("sunIntensity", intensity);
        }
        let needs_overlay = set_factors(&mut material, source);
        let mappings = self.bind_textures(&mut material, source, name);
        let overlay = needs_overlay.then(|| {
            let mut overlay = material.clone();
            overlay.set_property("isOverlay", true);
            MaterialResource::new_embedded(overlay)
        });
        Look {
            has_normal_map: material.binding_ref("normalTexture").is_some(),
            material: MaterialResource::new_embedded(material),
            overlay,
            mappings,
            is_double_sided: source["doubleSided"] == true,
        }
    }

    fn bind_textures(&mut self, material: &mut Material, source: &Value, name: &str) -> Vec<Mapping> {
        let mut mappings = Vec::new();
        for (pointer, binding, flag) in SLOTS {
            let Some(slot) = source.pointer(pointer).filter(|slot| slot.is_object()) else { continue };
            let Some(texture) = self.textures.get(whole(&slot["index"]).unwrap_or(0)) else { continue };
            let mapping = Mapping::of(slot);
            if !mappings.contains(&mapping) && mappings.len() < 2 {
                mappings.push(mapping);
            }
            let Some(place) = mappings.iter().position(|known| *known == mapping) else {
                let slot = pointer.rsplit('/').next().unwrap_or(pointer);
                self.file.notes.add(format!(
                    "{name} lays its textures out in over two ways, so `{slot}` is left out. Use fewer UV maps."
                ));
                continue;
            };
            material.bind(binding, texture);
            material.set_property(flag, place == 1);
        }
        if source["extensions"]["KHR_materials_transmission"].get("transmissionTexture").is_some() {
            self.file.notes.add(format!("{name} has a `transmissionTexture`, which is left out. Use alpha instead."));
        }
        if mappings.is_empty() {
            mappings.push(Mapping::of(&Value::Null));
        }
        mappings
    }
}

/// Returns whether the material needs an overlay.
fn set_factors(material: &mut Material, source: &Value) -> bool {
    let surface = &source["pbrMetallicRoughness"];
    let extensions = &source["extensions"];
    let [red, green, blue, alpha] = floats(&surface["baseColorFactor"], [1.0; 4]);
    let metallic = float(&surface["metallicFactor"], 1.0).clamp(0.0, 1.0);
    let transmission = float(&extensions["KHR_materials_transmission"]["transmissionFactor"], 0.0).clamp(0.0, 1.0);
    let strength = float(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
    let emission = Vec3::from(floats(&source["emissiveFactor"], [0.0; 3])).map(|part| part.clamp(0.0, 1.0)) * strength;
    let is_unlit = extensions.get("KHR_materials_unlit").is_some();
    let is_blended = source["alphaMode"] == "BLEND";
    let cutoff = if source["alphaMode"] == "MASK" { float(&source["alphaCutoff"], 0.5) } else { 0.0 };

    let color = Color::from_rgba(to_srgb(red), to_srgb(green), to_srgb(blue), to_byte(alpha));
    material.set_property("diffuseColor", color);
    material.set_property("metallicFactor", metallic);
    material.set_property("roughnessFactor", float(&surface["roughnessFactor"], 1.0).clamp(0.0, 1.0));
    material.set_property("emissionStrength", emission);
    material.set_property("normalScale", float(&source["normalTexture"]["scale"], 1.0));
    material.set_property("aoStrength", float(&source["occlusionTexture"]["strength"], 1.0));
    material.set_property("alphaCutoff", cutoff);
    material.set_property("isBlended", is_blended);
    material.set_property("opacity", 1.0 - transmission * (1.0 - CLEAR_GLASS_ALPHA));
    material.set_property("isUnlit", is_unlit);
    is_blended || is_unlit || transmission > 0.0 || emission != ZERO
}

fn plain(grey: f32) -> Value {
    let surface = json!({"baseColorFactor": [grey, grey, grey, 1], "metallicFactor": 0, "roughnessFactor": 0.9});
    json!({"pbrMetallicRoughness": surface})
}

/// Older files give their colour only in the specular-glossiness extension.
fn as_metallic(material: &Value) -> Value {
    let mut converted = material.clone();
    let specular = material["extensions"].get("KHR_materials_pbrSpecularGlossiness");
    if let Some(specular) = specular.filter(|_| material.get("pbrMetallicRoughness").is_none()) {
        let is_gloss_in_texture = specular.get("specularGlossinessTexture").is_some();
        let gloss = if is_gloss_in_texture { 0.0 } else { float(&specular["glossinessFactor"], 0.0) };
        converted["pbrMetallicRoughness"] = json!({
            "baseColorFactor": specular["diffuseFactor"],
            "baseColorTexture": specular["diffuseTexture"],
            "metallicFactor": 0,
            "roughnessFactor": 1.0 - gloss,
        });
    }
    converted
}
