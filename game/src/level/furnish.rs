//! What a level is given if it lacks it: a controller, a pawn and a light.

use crate::{
    collide::Solids,
    control::{PlayerController, View},
    engine::*,
    math::{Angles, Pose, Vec3, UP},
    nodes,
    pawns::Travel,
};
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox,
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, Exposure},
        light::{
            directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
            BaseLightBuilder,
        },
        pivot::PivotBuilder,
        EnvironmentLightingSource, Scene,
    },
};

/// How far under a deep level a pawn has fallen off it, in m.
const FALL_BELOW_LEVEL: f32 = 50.0;
/// A level is deep if it leaves less than this above the stock `kill_height`, in m.
const LEAST_FALL: f32 = 10.0;
/// Bounds that reach further than this, in m, are a sky's or a mistake's.
const LARGEST_LEVEL: f32 = 1e6;
/// A pawn that would start deeper in a solid than the first, in m, is moved out to within the second.
const NOTICEABLE_OVERLAP: f32 = 0.04;
const CLEARED_OVERLAP: f32 = 0.001;

fn level_bounds(graph: &Graph, solids: &Solids) -> Option<AxisAlignedBoundingBox> {
    nodes::drawn_bounds(graph, graph.get_root())
        .or(solids.fixed_bounds())
        .filter(|bounds| bounds.half_extents().norm() < LARGEST_LEVEL)
}

pub(crate) fn add_controller(graph: &mut Graph, solids: &Solids) -> Handle<Node> {
    let mut controller = PlayerController::default();
    let bottom = level_bounds(graph, solids).map(|bounds| bounds.min.y);
    if let Some(bottom) = bottom.filter(|&bottom| bottom < *controller.kill_height + LEAST_FALL) {
        *controller.kill_height = bottom - FALL_BELOW_LEVEL;
    }
    PivotBuilder::new(BaseBuilder::new().with_name("Player").with_script(controller)).build(graph).to_base()
}

/// At `view`; failing that, where the level's own camera is; failing that, where it sees the whole level.
pub(crate) fn add_travel_pawn(graph: &mut Graph, solids: &Solids, view: Option<View>) -> Handle<Node> {
    let own_camera =
        || graph.pair_iter().find_map(|(node, _)| View::of_camera(graph, node)).filter(|view| view.pose.is_finite());
    let view = view.or_else(own_camera).unwrap_or_else(|| overview(level_bounds(graph, solids)));
    let camera = CameraBuilder::new(BaseBuilder::new().with_name("Camera"))
        .with_exposure(Exposure::Manual(1.0))
        .enabled(false)
        .build(graph)
        .to_base();
    view.set_lens(graph, camera);
    let mut travel = Travel::default();
    *travel.pawn.camera = camera;
    *travel.pawn.title = "Travel".to_owned();
    let pawn = PivotBuilder::new(BaseBuilder::new().with_name("travel").with_script(travel).with_child(camera))
        .build(graph)
        .to_base();
    // A chase camera can be nearer to a wall than the pawn is wide.
    let shape = Travel::default().movement.shape(view.pose.position);
    let way_out = solids
        .overlap(shape, NOTICEABLE_OVERLAP, Default::default())
        .and_then(|_| crate::motion::escape(solids, shape, CLEARED_OVERLAP, Default::default(), crate::motion::Up::Y));
    let position = view.pose.position + way_out.unwrap_or_default();
    nodes::set_pose(graph, pawn, Pose::new(position, Angles { roll: 0.0, ..view.pose.angles() }));
    pawn
}

fn overview(bounds: Option<AxisAlignedBoundingBox>) -> View {
    let Some(bounds) = bounds else { return View { pose: (UP * 2.0).into(), ..View::default() } };
    let radius = bounds.half_extents().norm().max(0.01);
    let angles = Angles::new(0.0, -35.0, 0.0);
    let position = bounds.center() - angles.rotation() * Vec3::z() * (radius * 1.35 + 0.35);
    View { pose: Pose::new(position, angles), far: View::default().far.max(radius * 6.0), ..View::default() }
}

pub(super) fn sun_shadows() -> CsmOptions {
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [12.0, 45.0, 200.0] };
    shadows
}

pub(crate) fn add_light_if_dark(scene: &mut Scene) {
    let graph = &mut scene.graph;
    if graph.linear_iter().any(|node| {
        node.is_globally_enabled() && (node.is_directional_light() || node.is_point_light() || node.is_spot_light())
    }) {
        return;
    }
    let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
        .with_color(Color::opaque(255, 246, 228))
        .with_intensity(2.2);
    let sun =
        DirectionalLightBuilder::new(light.with_scatter_enabled(false)).with_csm_options(sun_shadows()).build(graph);
    // A directional light shines down its own Y axis.
    nodes::set_pose(graph, sun.to_base(), Pose::new([0.0; 3], Angles::new(35.0, 38.0, 0.0)));
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = Color::opaque(150, 160, 180);
}
