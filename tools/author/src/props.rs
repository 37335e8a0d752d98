//! The prefabs in `data/parts`, and the playground's own in `data/props`.

use crate::{
    model::{at, Model},
    palette::Paint,
    prefab::{body, collider, cuboid, pivot, Prefab},
    studio::Studio,
    Outcome,
};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType, Scene};
use pawnkit::{
    control::{Autopilot, PlayerController},
    motion::Wind,
    parts::Trigger,
    playground::{Target, Windsock},
};

const CRATE_SIZE: f32 = 0.8;

pub fn write(studio: &Studio) -> Outcome {
    studio.write_scene("data/parts/player_controller.rgs", || {
        Prefab::new(studio, "player_controller", pivot()).finish(PlayerController::default())
    })?;
    studio.write_scene("data/parts/autopilot.rgs", || {
        Prefab::new(studio, "autopilot", pivot()).finish(Autopilot::default())
    })?;
    studio.write_scene("data/parts/wind.rgs", || Prefab::new(studio, "wind", pivot()).finish(Wind::default()))?;
    studio.write_scene("data/parts/trigger.rgs", || {
        let mut prefab = Prefab::new(studio, "trigger", body(RigidBodyType::Static).build_node());
        prefab.add(prefab.root, "Sensor", [0.0; 3], collider(cuboid([2.0; 3]), 0.0).with_sensor(true).build_node());
        prefab.finish(Trigger::default())
    })?;
    studio.write_scene("data/props/crate.rgs", || wooden_crate(studio))?;
    studio.write_scene("data/props/target.rgs", || target(studio))?;
    studio.write_scene("data/props/windsock.rgs", || windsock(studio))
}

fn wooden_crate(studio: &Studio) -> Outcome<Scene> {
    let mut prefab = Prefab::new(studio, "crate", body(RigidBodyType::Dynamic).with_mass(0.0).build_node());
    let solid = collider(cuboid([CRATE_SIZE; 3]), 0.6).with_density(Some(5.0 / CRATE_SIZE.powi(3)));
    prefab.add(prefab.root, "Collider", [0.0; 3], solid.build_node());
    let (mut model, edge) = (Model::default(), CRATE_SIZE / 2.0 - 0.04);
    model.block(Paint::Wood, [0.0; 3], [CRATE_SIZE - 0.04; 3]);
    for (a, b) in [(edge, edge), (edge, -edge), (-edge, edge), (-edge, -edge)] {
        model
            .block(Paint::Orange, [a, b, 0.0], [0.08, 0.08, CRATE_SIZE])
            .block(Paint::Orange, [a, 0.0, b], [0.08, CRATE_SIZE, 0.08])
            .block(Paint::Orange, [0.0, a, b], [CRATE_SIZE, 0.08, 0.08]);
    }
    prefab.model(prefab.root, "Body", [0.0; 3], &model)?;
    Ok(prefab.scene)
}

fn target(studio: &Studio) -> Outcome<Scene> {
    let (mut prefab, mut target) =
        (Prefab::new(studio, "target", body(RigidBodyType::KinematicVelocityBased).build_node()), Target::default());
    let (mut model, face) = (Model::default(), at([0.0, 1.5, 0.0], 0.0, -90.0, 0.0));
    *target.collider =
        prefab.add(prefab.root, "Collider", face, collider(ColliderShape::cylinder(0.06, 0.6), 0.5).build_node());
    model.bar(Paint::Ink, [0.0; 3], [0.0, 1.0, 0.0], 0.08);
    for (ring, paint) in [Paint::Red, Paint::White, Paint::Red, Paint::Yellow].into_iter().enumerate() {
        model.drum(paint, face, 0.6 - 0.155 * ring as f32, 0.09 + 0.012 * ring as f32);
    }
    *target.model = prefab.model(prefab.root, "Body", [0.0; 3], &model)?;
    prefab.finish(target)
}

fn windsock(studio: &Studio) -> Outcome<Scene> {
    let mut prefab = Prefab::new(studio, "windsock", pivot());
    prefab.model(prefab.root, "Pole", [0.0; 3], Model::default().drum(Paint::White, [0.0, 2.5, 0.0], 0.06, 5.0))?;
    let mut model = Model::default();
    for (band, paint) in [Paint::Orange, Paint::White].into_iter().cycle().take(5).enumerate() {
        let outline = [band, band + 1].map(|end| [0.42 - 0.055 * end as f32, 0.15 + 0.5 * end as f32]);
        model.turned(paint, at([0.0; 3], 0.0, -90.0, 0.0), 10, &outline);
    }
    let sock = prefab.model(prefab.root, "Sock", [0.0, 4.9, 0.0], &model)?;
    prefab.script(sock, Windsock::default());
    Ok(prefab.scene)
}
