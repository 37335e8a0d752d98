use fyrox::{
    material::{Material, MaterialResource},
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, Exposure},
        mesh::{Mesh, RenderPath},
    },
};
use pawnkit::{
    control::{pawn_at, View},
    nodes,
    prelude::*,
    script::Runs,
    shaders,
};

/// For so many seconds it is live wherever the player is, so that it has a picture to freeze.
const WARM_UP_SECONDS: f64 = 1.0;

/// Shows a live view on the mesh that it is on.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "f4b19e63-2d87-4c0a-b5e6-8a31c7d902f4")]
#[visit(optional)]
pub struct Monitor {
    /// The pawn or the Camera whose view it shows.
    pub source: Setting<Handle<Node>>,
    /// The width of the picture, in pixels.
    #[reflect(min_value = 16.0, max_value = 4096.0)]
    #[default(512.into())]
    pub width: Setting<u32>,
    /// The height of the picture, in pixels.
    #[reflect(min_value = 16.0, max_value = 4096.0)]
    #[default(288.into())]
    pub height: Setting<u32>,
    /// Further than this from the player, in m, the picture freezes, which saves drawing the scene twice.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    #[default(60.0.into())]
    pub live_distance: Setting<f32>,
    #[reflect(hidden)]
    camera: Live<Handle<Node>>,
}

impl Monitor {
    fn is_watched(&self, tick: &Tick) -> bool {
        let screen = tick.pose().position;
        let pawns = tick.pawns().iter().filter_map(|&pawn| pawn_at(tick.graph(), pawn));
        pawns.filter(|pawn| pawn.is_possessed()).any(|pawn| (pawn.eye().position - screen).norm() < *self.live_distance)
    }
}

impl ScriptTrait for Monitor {
    fn on_deinit(&mut self, ctx: &mut fyrox::script::ScriptDeinitContext) -> GameResult {
        if ctx.scene.graph.is_valid_handle(*self.camera) {
            ctx.scene.graph.remove_node(*self.camera);
        }
        Ok(())
    }
}

impl Part for Monitor {
    const PHASE: Phase = Phase::Screens;
    const RUNS: Runs = Runs::Apart;

    fn start(&mut self, tick: &mut Tick) {
        if !tick.is_presented() || tick.graph().is_valid_handle(*self.camera) || !tick.graph()[tick.node].is_mesh() {
            return;
        }
        let graph = &mut tick.scene.graph;
        let picture = TextureResource::new_render_target(*self.width, *self.height);
        let base = BaseBuilder::new().with_name("Monitor Camera").with_tag(pawnkit::nodes::UNSAVED.into());
        let camera = CameraBuilder::new(base).with_exposure(Exposure::Manual(1.0));
        *self.camera = camera.with_render_target(Some(picture.clone())).build(graph).to_base();
        let mut material = Material::from_shader(shaders::screen());
        material.bind("picture", picture);
        let material = MaterialResource::new_embedded(material);
        if let Some(mesh) = graph[tick.node].cast_mut::<Mesh>() {
            mesh.set_render_path(RenderPath::Forward);
            mesh.surfaces_mut().iter_mut().for_each(|surface| surface.set_material(material.clone()));
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let is_live = tick.time < WARM_UP_SECONDS || self.is_watched(tick);
        let graph = &mut tick.scene.graph;
        let view = View::of_pawn(graph, *self.source).or_else(|| View::of_camera(graph, *self.source));
        if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(*self.camera) {
            camera.set_enabled(view.is_some() && is_live);
        }
        if let Some(view) = view {
            nodes::set_pose(graph, *self.camera, view.pose);
            view.set_lens(graph, *self.camera);
        }
    }

    fn check(&self, check: &mut Check) {
        check.require(
            check.graph[check.node].is_mesh(),
            "it is not on a mesh, so there is no screen. Put it on a Quad.",
        );
        check.node("source", *self.source, "a pawn or a Camera", |node| {
            node.is_camera() || node.try_get_script_component::<Pawn>().is_some()
        });
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.link(*self.source);
    }
}
