//! The game that the test edits while it runs: one script, which prints what it finds in each tick.

use fyrox::{gui::text::Text, scene::camera::Camera};
use pawnkit::{
    control::pawn_at,
    nodes,
    prelude::*,
    projectile::{Projectile, ShotPool},
    Pawnkit,
};

/// What it shows on the HUD, and how fast it climbs in m/s.
const CLIMB: (&str, f32) = ("Resting", 0.0);

pub fn kit() -> Pawnkit {
    Pawnkit::new().with_joining().register::<Probe>()
}

#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "c1f0a7d2-53b8-4e69-9d14-7a2e6b80f5c3")]
#[visit(optional)]
pub struct Probe {
    // A field is added here.
    #[reflect(hidden)]
    ticks: Live<u32>,
    #[reflect(hidden)]
    hud: Live<Vec<String>>,
}

impl ScriptTrait for Probe {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let widgets = ctx.user_interfaces.iter().flat_map(|ui| ui.nodes().iter());
        *self.hud = widgets.filter_map(|widget| widget.cast::<Text>()).map(Text::text).collect();
        Ok(())
    }
}

impl Part for Probe {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        let height = tick.pose().position.y + CLIMB.1 * tick.dt;
        tick.set_pose((UP * height).into());
        let (pawn, view) = tick.players().next().map(|(_, player)| (player.pawn(), player.view())).unwrap();
        let speeds: Vec<f32> =
            tick.players().filter_map(|(_, it)| Some(pawn_at(tick.graph(), it.pawn())?.velocity().norm())).collect();
        let graph = &mut tick.scene.graph;
        let pool = ShotPool::find_or_add(graph);
        let shot = graph.linear_iter().find_map(|node| node.try_get_script::<Projectile>()).cloned();
        let pool = graph.try_get_script_of_mut::<ShotPool>(pool).unwrap();
        if let Some(shot) = shot.filter(|_| *self.ticks == 0) {
            let kind = pool.kind("pooled", &shot);
            pool.launch(kind, UP * 50.0, Vec3::x(), Handle::NONE);
        }
        let mut shots: Vec<[f32; 3]> = pool.shots().map(|shot| shot.position().into()).collect();
        let flying = graph.linear_iter().filter(|node| node.has_script::<Projectile>());
        shots.extend(flying.map(|node| <[f32; 3]>::from(nodes::pose(graph, node.handle()).position)));
        let cameras = graph.pair_iter().filter(|(_, node)| node.cast::<Camera>().is_some_and(Camera::is_enabled));
        let views: Vec<Pose> = cameras.map(|(camera, _)| nodes::pose(graph, camera)).collect();
        let name = graph[pawn].name_owned();
        let pawn = graph[pawn].try_get_script_component_mut::<Pawn>().unwrap();
        pawn.show(CLIMB.0, CLIMB.1, "m/s");
        *self.ticks += 1;
        let report = serde_json::json!({
            "ticks": *self.ticks, "height": height, "pawn": name, "hud": *self.hud, "shots": shots,
            "velocity": pawn.velocity().as_slice(), "cameras": views.len(), "speeds": speeds,
            "eye": view.pose.position.as_slice(), "facing": views[0].forward().as_slice(),
        });
        println!("{report}");
    }
}
