//! The engine searches for the rotation of each body and light, and under a wild enough scale the search never ends.

use crate::{engine::*, math::Vec3};
use fyrox::{graph::SceneGraphNode, scene::light::BaseLight};

/// For a graph whose global transforms are up to date.
pub(super) fn check(graph: &Graph) -> Result<(), String> {
    let is_searched =
        |node: &&Node| node.is_rigid_body() || node.is_rigid_body2d() || node.component_ref::<BaseLight>().is_some();
    for node in graph.linear_iter().filter(is_searched) {
        let scale = Vec3::from_fn(|axis, _| node.global_transform().column(axis).xyz().norm());
        // A turn about the longest axis is then lost in the rounding of that axis's square.
        let is_lost = scale.max().powi(2) * f32::EPSILON > (scale.sum() - scale.max()).max(1.0);
        if is_lost || !scale.sum().is_finite() {
            let [x, y, z]: [f32; 3] = scale.into();
            let name = node.name();
            return Err(format!("\"{name}\" is scaled by {x}, {y}, {z}, which the engine cannot use. Scale it down."));
        }
    }
    Ok(())
}
