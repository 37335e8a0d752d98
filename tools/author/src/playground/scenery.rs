use super::{depot, road, Area};
use crate::{
    model::Model,
    palette::Paint,
    pictures::{scatter, sky, SUN},
    prefab::{body, collider, cuboid},
    Outcome,
};
use fyrox::scene::{
    base::BaseBuilder,
    light::{
        directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
        BaseLightBuilder,
    },
    rigidbody::RigidBodyType,
    EnvironmentLightingSource,
};
use pawnkit::prelude::*;

const HALF_WIDTH: f32 = 450.0;
/// What is not grass: its paint, and from where to where it lies in x and in z.
const PLOTS: [(Paint, [f32; 2], [f32; 2]); 9] = [
    (Paint::Paving, [-14.0, 14.0], [-10.0, 16.0]),
    (Paint::Paving, [14.0, 38.0], [10.0, 38.0]),
    (Paint::Paving, [-38.0, -14.0], [10.0, 38.0]),
    (Paint::Paving, [14.0, 44.0], [-22.0, 10.0]),
    (Paint::Paving, [-28.0, -14.0], [-10.0, 4.0]),
    (Paint::Paving, [-34.0, -14.0], [-32.0, -10.0]),
    (Paint::Paving, [-14.0, 14.0], [-42.0, -10.0]),
    (Paint::Paving, [14.0, 38.0], [-31.0, -27.0]),
    (Paint::Road, [-4.0, 4.0], [16.0, 79.0]),
];

/// One box to stand on. It is drawn as tiles, as one sheet over another would flicker from afar.
fn ground(area: &mut Area) -> Outcome {
    let cuts = |mut cuts: Vec<f32>| {
        cuts.extend([-HALF_WIDTH, -110.0, 110.0, HALF_WIDTH]);
        cuts.sort_by(f32::total_cmp);
        cuts.dedup();
        cuts
    };
    let [xs, zs] = [PLOTS.map(|plot| plot.1), PLOTS.map(|plot| plot.2)].map(|edges| cuts(edges.concat()));
    let mut tiles = Model::default();
    for (x, z) in xs.windows(2).flat_map(|x| zs.windows(2).map(move |z| (x, z))) {
        let holds = |plot: [f32; 2], tile: &[f32]| (plot[0]..plot[1]).contains(&tile[0]);
        let paint = PLOTS.iter().find(|plot| holds(plot.1, x) && holds(plot.2, z)).map_or(Paint::Grass, |plot| plot.0);
        tiles.face(paint, &[(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, k)| Vec3::new(x[i], 0.0, z[k])));
    }
    let node = area.level.add(area.group, "Ground", [0.0; 3], body(RigidBodyType::Static).build_node());
    let slab = collider(cuboid([2.0 * HALF_WIDTH, 1.0, 2.0 * HALF_WIDTH]), 0.7);
    area.level.add(node, "Collider", [0.0, -0.5, 0.0], slab.build_node());
    let mesh = area.level.model(node, "Mesh", [0.0; 3], &tiles)?;
    area.level.scene.graph[mesh].set_cast_shadows(false);
    Ok(())
}

pub fn daylight(area: &mut Area) -> Outcome {
    let light = BaseLightBuilder::new(BaseBuilder::new())
        .with_color(Color::opaque(255, 244, 224))
        .with_intensity(2.2)
        .with_scatter_enabled(false);
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [14.0, 45.0, 160.0] };
    area.level.add(
        area.group,
        "Sun",
        Pose::new([0.0, 30.0, 0.0], SUN),
        DirectionalLightBuilder::new(light).with_csm_options(shadows).build_node(),
    );
    let scene = &mut area.level.scene;
    scene.set_skybox(Some(sky(area.level.studio)?));
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = Color::opaque(150, 160, 180);
    Ok(())
}

pub fn build(area: &mut Area) -> Outcome {
    ground(area)?;
    daylight(area)?;
    let around = |degrees: f32, distance: f32| road::CENTRE + Angles::from_yaw(degrees).rotation() * FORWARD * distance;
    let mut trees = Model::default();
    for index in 0..64 {
        let (degrees, size) = (index as f32 * 360.0 / 64.0 + 4.0 * scatter(index, 4), 0.8 + 0.8 * scatter(index, 5));
        let foot = around(degrees, road::RADIUS + 22.0 + 45.0 * scatter(index, 6));
        if depot::is_cleared(foot) {
            continue;
        }
        trees.turned(Paint::Wood, foot, 4, &[[0.35 * size, 0.0], [0.3 * size, 1.6 * size]]);
        trees.turned(
            Paint::Leaf,
            foot,
            6,
            &[[2.6, 1.5], [1.1, 4.4], [1.9, 4.3], [0.0, 8.5]].map(|point| point.map(|part| part * size)),
        );
    }
    area.solid("Trees", [0.0; 3], &trees)?;
    let mut hills = Model::default();
    for index in 0..26 {
        let (width, height) = (70.0 + 50.0 * scatter(index, 7), 22.0 + 42.0 * scatter(index, 8));
        let foot = Pose::new(
            around(index as f32 * 360.0 / 26.0, 310.0 + 50.0 * scatter(index, 9)),
            Angles::from_yaw(360.0 * scatter(index, 10)),
        );
        hills.turned(Paint::Hill, foot, 7, &[[width, -1.0], [width * 0.45, height * 0.65], [0.0, height]]);
    }
    area.solid("Hills", [0.0; 3], &hills)
}
