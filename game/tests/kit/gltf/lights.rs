//! `KHR_lights_punctual`.

use super::*;
use fyrox::scene::light::{directional::DirectionalLight, point::PointLight, spot::SpotLight};

/// A floor with a node for each light, 3 m up, whose -Z points straight down.
fn lit_floor(lights: Value) -> Rig {
    let mut document = floor_document();
    let quarter = 0.5_f32.sqrt();
    for light in 0..lights.as_array().unwrap().len() {
        let extensions = json!({"KHR_lights_punctual": {"light": light}});
        let node = json!({"translation": [0, 3, 0], "rotation": [-quarter, 0, 0, quarter], "extensions": extensions});
        push(&mut document, "nodes", node);
    }
    document["extensions"] = json!({"KHR_lights_punctual": {"lights": lights}});
    open(&document)
}

fn all<T: fyrox::scene::node::NodeTrait>(rig: &Rig) -> Vec<&T> {
    rig.graph().linear_iter().filter_map(|node| node.cast()).collect()
}

#[test]
fn a_spot_keeps_its_place_aim_cones_range_and_colour_and_no_sun_is_added() {
    let cones = json!({"innerConeAngle": 0.2, "outerConeAngle": 0.5});
    let rig = lit_floor(json!([{"type": "spot", "spot": cones, "range": 6, "intensity": 20, "color": [1, 0.25, 0]}]));

    let spot = all::<SpotLight>(&rig)[0];

    assert_near!(spot.global_position(), UP * 3.0, 1e-5);
    // The engine's light shines down its own Y axis.
    assert_near!(spot.up_vector(), UP, 1e-5);
    assert_near!(spot.hotspot_cone_angle(), 0.4, 1e-5);
    assert_near!(spot.full_cone_angle(), 1.0, 1e-5);
    assert_eq!(spot.distance(), 6.0);
    assert_near!(spot.base_light_ref().color().srgb_to_linear_f32().xyz(), Vec3::new(1.0, 0.25, 0.0), 0.004);
    assert!(all::<DirectionalLight>(&rig).is_empty());
}

#[test]
fn daylight_in_lux_is_exposed_for_white_and_keeps_its_ratios() {
    let suns = |lux: [f32; 2]| -> Vec<f32> {
        let rig = lit_floor(lux.map(|lux| json!({"type": "directional", "intensity": lux})).into());
        all::<DirectionalLight>(&rig).iter().map(|sun| sun.base_light_ref().intensity()).collect()
    };

    // A white matt surface gives back 1 / π of what falls on it.
    let white = std::f32::consts::PI;
    assert_near!(suns([100_000.0, 25_000.0])[..], [white, white / 4.0][..], 1e-5);
    assert_eq!(suns([2.0, 0.5]), [2.0, 0.5]);
}

#[test]
fn a_lamp_four_times_as_bright_reaches_twice_as_far() {
    let rig = lit_floor(json!([{"type": "point", "intensity": 10_000}, {"type": "point", "intensity": 40_000}]));

    let lamps = all::<PointLight>(&rig);

    assert!(lamps[0].radius() > 3.0);
    assert_near!(lamps[1].radius(), 2.0 * lamps[0].radius(), 1e-3);
}
