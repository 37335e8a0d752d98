//! Punctual lights. Their units are physical and the engine's are not, so they are scaled as a camera would expose them.

use super::{
    colors::to_byte,
    file::File,
    handles::Handles,
    json::{float, floats, items, label, whole},
};
use crate::{
    engine::*,
    level::furnish::sun_shadows,
    math::{Quat, Vec3},
};
use fyrox::scene::{
    base::BaseBuilder,
    light::{directional::DirectionalLightBuilder, point::PointLightBuilder, spot::SpotLightBuilder, BaseLightBuilder},
    transform::TransformBuilder,
};
use serde_json::Value;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

/// The engine's intensity that shows white as white. A file with brighter light is dimmed to it, all lights alike.
const FULL_EXPOSURE: f32 = PI;
/// How far a lamp is taken to be from what it lights, in m.
const LAMP_DISTANCE: f32 = 3.0;
/// A lamp reaches to where its true light would be this faint.
const FAINTEST: f32 = 0.125;
/// The engine's light falls as 1 - (d / reach)², not as 1 / d². The two agree at this share of the reach.
const MATCHED_AT: f32 = 0.25;
/// The engine raises a light's colour to this power.
const GAMMA: f32 = 2.2;
/// The engine fades a spot between two cones, which must differ, in radians.
const LEAST_FALLOFF: f32 = 1e-3;

/// Each node that has a light, with it.
fn lit_nodes(file: &File) -> impl Iterator<Item = (usize, &Value)> {
    items(&file.json["nodes"]).iter().enumerate().filter_map(|(index, node)| {
        let light = whole(&node["extensions"]["KHR_lights_punctual"]["light"])?;
        Some((index, &file.json["extensions"]["KHR_lights_punctual"]["lights"][light]))
    })
}

fn exposure(file: &File) -> f32 {
    FULL_EXPOSURE / lit_nodes(file).map(|(_, light)| illuminance(light)).fold(FULL_EXPOSURE, f32::max)
}

/// The engine's intensity for the brightest of the file's suns.
pub(super) fn sun_intensity(file: &File) -> Option<f32> {
    let suns = lit_nodes(file).filter(|(_, light)| light["type"] == "directional");
    suns.map(|(_, sun)| intensity(sun)).reduce(f32::max).map(|lux| lux * exposure(file))
}

pub(super) fn add(file: &File, handles: &[Handles], graph: &mut Graph) {
    let exposure = exposure(file);
    for (node, light) in lit_nodes(file).filter(|&(node, _)| handles[node].is_shown) {
        let owner = handles[node].node;
        match build(light, graph[owner].name(), exposure) {
            Some(light) => {
                let light = graph.add_node(light);
                graph.link_nodes(light, owner);
            }
            None => file.notes.add(format!(
                "the light of {} is left out: it is not there, or is no sun, point or spot. Export it again.",
                label(&file.json, "nodes", node)
            )),
        }
    }
}

fn intensity(light: &Value) -> f32 {
    float(&light["intensity"], 1.0).max(0.0)
}

fn illuminance(light: &Value) -> f32 {
    intensity(light) / if light["type"] == "directional" { 1.0 } else { LAMP_DISTANCE.powi(2) }
}

fn build(light: &Value, owner: &str, exposure: f32) -> Option<Node> {
    let is_sun = light["type"] == "directional";
    // A glTF's light shines down -Z, and the engine's down -Y.
    let turn = TransformBuilder::new().with_local_rotation(Quat::from_scaled_axis(Vec3::x() * FRAC_PI_2)).build();
    let base = BaseBuilder::new().with_name(format!("{owner} (light)")).with_local_transform(turn);
    let [red, green, blue] = floats(&light["color"], [1.0; 3]).map(|linear| to_byte(linear.powf(1.0 / GAMMA)));
    // A lamp is often inside its own shade, which would keep all of its light in.
    let base = BaseLightBuilder::new(base.with_cast_shadows(is_sun))
        .with_color(Color::opaque(red, green, blue))
        .with_scatter_enabled(false);
    let exposed = intensity(light) * exposure;
    if is_sun {
        return Some(
            DirectionalLightBuilder::new(base.with_intensity(exposed)).with_csm_options(sun_shadows()).build_node(),
        );
    }
    let range = Some(float(&light["range"], 0.0)).filter(|&range| range > 0.0).unwrap_or(f32::INFINITY);
    let reach = (exposed / FAINTEST).sqrt().min(range).max(f32::EPSILON);
    let matched = exposed / (reach * MATCHED_AT).powi(2) / (1.0 - MATCHED_AT.powi(2));
    let base = base.with_intensity(matched.min(2.0 * FULL_EXPOSURE));
    match light["type"].as_str()? {
        "point" => Some(PointLightBuilder::new(base).with_radius(reach).build_node()),
        "spot" => Some(spot(base, &light["spot"]).with_distance(reach).build_node()),
        _ => None,
    }
}

/// A glTF gives the angles from the axis, and the engine takes them right across.
fn spot(base: BaseLightBuilder, cones: &Value) -> SpotLightBuilder {
    let outer = 2.0 * float(&cones["outerConeAngle"], FRAC_PI_4).clamp(LEAST_FALLOFF, FRAC_PI_2 - LEAST_FALLOFF);
    let inner = (2.0 * float(&cones["innerConeAngle"], 0.0)).clamp(0.0, outer - LEAST_FALLOFF);
    SpotLightBuilder::new(base).with_hotspot_cone_angle(inner).with_falloff_angle_delta(outer - inner)
}
