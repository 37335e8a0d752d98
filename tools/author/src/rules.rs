//! The prefabs in `data/parts` that make a game of a level.

use crate::{
    model::{at, Model},
    palette::Paint,
    places::see_through,
    prefab::{body, collider, cuboid, pivot, Prefab},
    studio::Studio,
    Outcome,
};
use fyrox::scene::{rigidbody::RigidBodyType, Scene};
use pawnkit::{
    ai::Senses,
    level::{Belonging, PlayerStart},
    parts::{Checkpoint, Door, Exit, Health, Switch},
    prelude::*,
};

pub const DOORWAY: Vec2 = Vec2::new(1.6, 2.4);

pub fn write(studio: &Studio) -> Outcome {
    type Builder = fn(Prefab) -> Outcome<Scene>;
    let parts: [(&str, Builder); 8] = [
        ("health", |prefab| prefab.finish(Health::default())),
        ("belonging", |prefab| prefab.finish(Belonging::default())),
        ("senses", |prefab| prefab.finish(Senses::default())),
        ("player_start", player_start),
        ("checkpoint", checkpoint),
        ("exit", exit),
        ("door", door),
        ("switch", switch),
    ];
    parts.into_iter().try_for_each(|(name, build)| {
        studio.write_scene(&format!("data/parts/{name}.rgs"), || build(Prefab::new(studio, name, pivot())))
    })
}

/// A ring on the ground, with an arrow along +Z.
fn ring(paint: Paint, radius: f32) -> Model {
    let mut model = Model::default();
    let arrow = [[0.0, 0.45], [0.25, 0.0], [-0.25, 0.0]].map(|[x, z]| Vec3::new(x, 0.02, z));
    model.hoop(paint, [0.0, 0.01, 0.0], radius, 0.03).face(paint, &arrow);
    model
}

fn player_start(mut prefab: Prefab) -> Outcome<Scene> {
    let mut start = PlayerStart::default();
    *start.pawn = Some(prefab.studio.load("data/pawns/third_person.rgs")?);
    prefab.model(prefab.root, "Model", [0.0; 3], &ring(Paint::Blue, 0.6))?;
    prefab.finish(start)
}

fn checkpoint(mut prefab: Prefab) -> Outcome<Scene> {
    let mut checkpoint = Checkpoint::default();
    let mut model = ring(Paint::Teal, 1.4);
    model.drum(Paint::White, [1.4, 1.2, 0.0], 0.03, 2.4).block(Paint::Teal, [1.03, 2.15, 0.0], [0.7, 0.45, 0.02]);
    prefab.model(prefab.root, "Model", [0.0; 3], &model)?;
    *checkpoint.sound = prefab.sound(prefab.root, "Sound", "launch", 0.2, false)?;
    prefab.finish(checkpoint)
}

fn frame(paint: Paint, opening: Vec2, depth: f32) -> Model {
    const BEAM: f32 = 0.16;
    let mut model = Model::default();
    for side in [-0.5, 0.5] {
        model.block(paint, [side * (opening.x + BEAM), opening.y / 2.0, 0.0], [BEAM, opening.y, depth]);
    }
    model.block(paint, [0.0, opening.y + BEAM / 2.0, 0.0], [opening.x + 2.0 * BEAM, BEAM, depth]);
    model
}

fn exit(mut prefab: Prefab) -> Outcome<Scene> {
    let exit = Exit::default();
    let opening = Vec2::new(exit.size.x, exit.size.y / 2.0);
    prefab.model(prefab.root, "Model", [0.0; 3], &frame(Paint::Violet, opening, 0.3))?;
    let mut sheet = Model::default();
    sheet.block(Paint::Water, [0.0, opening.y / 2.0, 0.0], [opening.x, opening.y, 0.02]);
    see_through(&mut prefab, "Sheet", &sheet)?;
    prefab.finish(exit)
}

fn door(mut prefab: Prefab) -> Outcome<Scene> {
    let mut door = Door::default();
    let size = [DOORWAY.x, DOORWAY.y, 0.12];
    // Its origin is on one edge, for a door that swings.
    let hinge = [DOORWAY.x / 2.0, 0.0, 0.0];
    let middle = [-DOORWAY.x / 2.0, DOORWAY.y / 2.0, 0.0];
    *door.leaf = prefab.add(prefab.root, "Leaf", hinge, body(RigidBodyType::KinematicVelocityBased).build_node());
    prefab.add(*door.leaf, "Collider", middle, collider(cuboid(size), 0.3).build_node());
    let mut leaf = Model::default();
    leaf.block(Paint::Orange, middle, size).block(Paint::Ink, [0.2 - DOORWAY.x, 1.1, 0.0], [0.06, 0.4, 0.2]);
    prefab.model(*door.leaf, "Model", [0.0; 3], &leaf)?;
    prefab.model(prefab.root, "Frame", [0.0; 3], &frame(Paint::Ink, DOORWAY, 0.44))?;
    *door.sound = prefab.sound(prefab.root, "Sound", "knock", 0.6, false)?;
    prefab.finish(door)
}

fn switch(mut prefab: Prefab) -> Outcome<Scene> {
    let mut switch = Switch::default();
    let mut post = Model::default();
    post.block(Paint::Ink, [0.0, 0.48, 0.0], [0.14, 0.96, 0.14]);
    post.drum(Paint::Steel, at([0.0, 1.0, 0.0], 0.0, 0.0, 90.0), 0.11, 0.2);
    prefab.model(prefab.root, "Post", [0.0; 3], &post)?;
    let mut lever = Model::default();
    lever.bar(Paint::Steel, [0.0; 3], [0.0, 0.42, 0.0], 0.04).ball(Paint::Red, [0.0, 0.45, 0.0], 0.07);
    *switch.lever = prefab.model(prefab.root, "Lever", [0.0, 1.0, 0.0], &lever)?;
    *switch.sound = prefab.sound(prefab.root, "Sound", "knock", 0.5, false)?;
    prefab.finish(switch)
}
