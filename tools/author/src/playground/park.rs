//! A pool, a climbing tower, jump pads and a small planet, to the left of the plaza.

use super::Area;
use crate::{
    model::{at, Model},
    palette::Paint,
    prefab::{body, collider, cuboid, pivot},
    Outcome,
};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use pawnkit::{
    parts::{GravityZone, JumpPad, Ladder, Water, ZoneShape},
    prelude::*,
};

/// The middle of the pool's floor, and the pool's size inside its walls.
const POOL: Vec3 = Vec3::new(27.0, 0.0, -12.0);
const POOL_SIZE: Vec3 = Vec3::new(12.0, 3.0, 10.0);
const POOL_WALL: f32 = 1.5;
/// The middle of the tower's foot.
const TOWER: Vec3 = Vec3::new(37.0, 0.0, -12.0);
const TOWER_HEIGHT: f32 = 9.0;
const PLANET: Vec3 = Vec3::new(36.0, 15.0, 3.0);
const PLANET_RADIUS: f32 = 5.0;

pub fn build(area: &mut Area) -> Outcome {
    area.sign("SWIM", Paint::Blue, at([17.0, 0.0, -3.0], 110.0, 0.0, 0.0), 1.0, 3.0)?;
    pool(area)?;
    let top = tower(area)?;
    let planet = planet(area)?;
    area.instance("parts/jump_pad", "Jump pad", [18.0, 0.0, 6.0])?;
    aimed_pad(area, "Pad to the tower", [24.0, 0.0, 3.0].into(), top)?;
    let pad = area.instance("parts/jump_pad", "Pad to the planet", horizontal(PLANET))?;
    *area.level.script_of::<JumpPad>(pad)?.velocity = UP * 13.0;
    // It is on the side that faces the pool, and throws clear of the planet's pull.
    let towards_pool = direction(POOL + UP * 24.0 - PLANET);
    let rotation = Quat::rotation_between(&UP, &towards_pool).ok_or("the pool is under the planet")?;
    let pose = Pose { position: towards_pool * PLANET_RADIUS, rotation };
    let pad = area.level.instance(planet, "parts/jump_pad", "Pad to the pool", pose)?;
    *area.level.script_of::<JumpPad>(pad)?.velocity = UP * 12.2;
    Ok(())
}

fn aimed_pad(area: &mut Area, name: &str, place: Vec3, target: Handle<Node>) -> Outcome {
    let pad = area.instance("parts/jump_pad", name, place)?;
    *area.level.script_of::<JumpPad>(pad)?.target = target;
    Ok(())
}

fn pool(area: &mut Area) -> Outcome {
    let height = POOL_SIZE.y + 0.3;
    let outer = POOL_SIZE.add_scalar(2.0 * POOL_WALL);
    for side in [-1.0, 1.0] {
        let along = Vec3::new(side * (POOL_SIZE.x + POOL_WALL) / 2.0, height / 2.0, 0.0);
        area.block("Pool wall", Paint::Stone, POOL + along, [POOL_WALL, height, POOL_SIZE.z])?;
        let across = Vec3::new(0.0, height / 2.0, side * (POOL_SIZE.z + POOL_WALL) / 2.0);
        area.block("Pool wall", Paint::Stone, POOL + across, [outer.x, height, POOL_WALL])?;
    }
    for step in 0..11 {
        let top = 0.3 * (step + 1) as f32;
        let place = Vec3::new(-outer.x / 2.0 + 1.5, top / 2.0, outer.z / 2.0 + 0.4 * (10.5 - step as f32));
        area.block(&format!("Pool stair {}", step + 1), Paint::Course, POOL + place, [3.0, top, 0.4])?;
    }
    let water = area.instance("parts/water", "Pool", POOL + UP * POOL_SIZE.y / 2.0)?;
    let script = area.level.script_of::<Water>(water)?;
    *script.size = POOL_SIZE;
    let model = *script.model;
    area.level.scene.graph[model].set_scale(POOL_SIZE);

    let surface = POOL + UP * POOL_SIZE.y;
    let size = [2.4, 0.4, 2.4];
    let raft = area.level.add(
        area.group,
        "Raft",
        surface + LEFT * -2.0,
        body(RigidBodyType::Dynamic).with_mass(0.0).build_node(),
    );
    area.level.add(raft, "Collider", [0.0; 3], collider(cuboid(size), 0.7).with_density(Some(300.0)).build_node());
    area.level.model(raft, "Mesh", [0.0; 3], Model::default().block(Paint::Wood, [0.0; 3], size))?;
    area.instance("props/crate", "Pool crate", surface + Vec3::new(-4.0, 0.4, -3.0))?;
    Ok(())
}

/// Returns a node on its top.
fn tower(area: &mut Area) -> Outcome<Handle<Node>> {
    area.block("Tower", Paint::Clay, TOWER + UP * TOWER_HEIGHT / 2.0, [4.0, TOWER_HEIGHT, 4.0])?;
    area.block("Diving board", Paint::White, TOWER + Vec3::new(-3.5, TOWER_HEIGHT - 0.1, 0.0), [3.0, 0.2, 1.0])?;
    let ladder = area.instance("parts/ladder", "Ladder", TOWER + FORWARD * 2.0)?;
    *area.level.script_of::<Ladder>(ladder)?.height = TOWER_HEIGHT;
    // The other way up is by ledges, each too high to jump onto.
    for (ledge, [x, z]) in [[3.5, 3.0], [3.5, 0.0], [3.5, -3.25], [0.25, -3.25]].into_iter().enumerate() {
        let height = TOWER_HEIGHT * (ledge + 1) as f32 / 5.0;
        let size = [[3.0, height, 3.0], [3.0, height, 3.0], [3.0, height, 3.5], [3.5, height, 2.5]][ledge];
        area.block(&format!("Ledge {}", ledge + 1), Paint::Course, TOWER + Vec3::new(x, height / 2.0, z), size)?;
    }
    Ok(area.level.add(area.group, "Tower top", TOWER + UP * TOWER_HEIGHT, pivot()))
}

fn planet(area: &mut Area) -> Outcome<Handle<Node>> {
    let planet = area.level.add(area.group, "Planet", PLANET, body(RigidBodyType::Static).build_node());
    area.level.add(planet, "Collider", [0.0; 3], collider(ColliderShape::ball(PLANET_RADIUS), 0.7).build_node());
    let outline: Vec<[f32; 2]> = (0..=20)
        .map(|band| (band as f32 * 9.0).to_radians())
        .map(|angle| [angle.sin().max(0.0) * PLANET_RADIUS, -angle.cos() * PLANET_RADIUS])
        .collect();
    let mut model = Model::default();
    model.turned(Paint::Violet, [0.0; 3], 40, &outline).hoop(Paint::White, [0.0; 3], PLANET_RADIUS - 0.03, 0.08);
    area.level.model(planet, "Mesh", [0.0; 3], &model)?;
    let zone = area.level.instance(planet, "parts/gravity_zone", "Planet gravity", [0.0; 3])?;
    let script = area.level.script_of::<GravityZone>(zone)?;
    *script.shape = ZoneShape::Sphere;
    *script.radius = PLANET_RADIUS + 3.5;
    Ok(planet)
}
