//! A walled depot with gold in a warehouse, on a tower and in a vault, and a truck to leave in.

use super::{cover, crates, gate, gold, guard, hills, lever, objective, road, trees};
use crate::{
    area::Area,
    model::at,
    palette::Paint,
    pictures::scatter,
    playground::{doorway, WALL, WALL_HEIGHT},
    Outcome,
};
use ::heist::{Mission, Objective};
use pawnkit::{
    parts::{Door, Ladder},
    prelude::*,
};

const HALF_WIDTH: f32 = 30.0;
const FRONT: f32 = 14.0;
const BACK: f32 = 84.0;
const TOWER: Vec3 = Vec3::new(-20.0, 6.0, 42.0);

pub fn build(area: &mut Area, mission: Handle<Node>) -> Outcome<Mission> {
    let gate = grounds(area)?;
    let take = objective(area, mission, "Loot", "Take the three piles of gold", [0.0; 3], 0.0);
    *area.level.script_of::<Objective>(take)?.switches = vec![gate];
    let leave = objective(area, mission, "Way out", "The gate is open. Drive out in the truck", [0.0, 0.0, 112.0], 9.0);
    *area.level.script_of::<Objective>(leave)?.needs_vehicle = true;

    room(area, "Warehouse", [19.0, 32.0], 14.0)?;
    gold(area, take, [22.0, 0.0, 32.0])?;
    crates(area, [28.0, 29.0, 35.0, 36.0].into_iter().flat_map(|z| [[17.0, 0.4, z], [17.0, 1.2, z]]))?;

    area.block("Tower", Paint::Clay, TOWER - UP * TOWER.y / 2.0, [6.0, TOWER.y, 6.0])?;
    let ladder = area.instance("parts/ladder", "Tower ladder", at([TOWER.x, 0.0, TOWER.z - 3.0], 180.0, 0.0, 0.0))?;
    *area.level.script_of::<Ladder>(ladder)?.height = TOWER.y;
    gold(area, take, (TOWER + FORWARD).into())?;

    let vault = room(area, "Vault", [21.0, 68.0], 10.0)?;
    *area.level.script_of::<Door>(vault)?.locked = true;
    area.block("Vault roof", Paint::Steel, [21.0, WALL_HEIGHT + 0.15, 68.0], [10.6, 0.3, 10.6])?;
    area.sign("VAULT", Paint::Ink, at([14.5, 0.0, 68.0], 90.0, 0.0, 0.0), 0.6, 2.7)?;
    area.sign("VAULT KEY", Paint::Ink, at([-25.5, 0.0, 72.0], -90.0, 0.0, 0.0), 0.6, 2.2)?;
    lever(area, area.group, "Vault lever", [-24.0, 0.0, 72.0], vault)?;
    gold(area, take, [23.0, 0.0, 68.0])?;

    cover(area, &[[-6.0, 24.0, 6.0, 2.5], [5.5, 42.0, 2.5, 6.0], [-8.0, 54.0, 6.0, 2.5], [19.0, 52.0, 6.0, 2.5]])?;
    cover(area, &[[-17.0, 66.0, 2.5, 6.0], [-22.0, 25.0, 2.5, 6.0], [9.0, 77.0, 2.5, 6.0]])?;
    area.instance("pawns/truck", "Truck", [0.0, 0.0, 74.0])?;
    guard(area, &[[8.0, 0.0, 36.0], [-12.0, 0.0, 34.0], [-12.0, 0.0, 47.0], [0.0, 0.0, 48.0]])?;
    guard(area, &[[24.0, 0.0, 37.0], [24.0, 0.0, 27.0]])?;
    guard(area, &[[-26.0, 0.0, 58.0], [-26.0, 0.0, 34.0]])?;
    guard(area, &[[12.0, 0.0, 60.0], [-13.0, 0.0, 60.0]])?;
    guard(area, &[[-21.0, 0.0, 77.0]])?;
    guard(area, &[[13.0, 0.0, 72.0]])?;

    let mut mission = Mission::default();
    *mission.next_level = "coast.rgs".to_owned();
    Ok(mission)
}

/// Returns the gate.
fn grounds(area: &mut Area) -> Outcome<Handle<Node>> {
    let middle = Vec3::new(0.0, 0.0, (FRONT + BACK) / 2.0);
    area.block("Ground", Paint::Grass, middle - UP * 0.52, [520.0, 1.0, 520.0])?;
    area.block("Yard", Paint::Paving, middle - UP * 0.25, [2.0 * HALF_WIDTH, 0.5, BACK - FRONT])?;
    road(area, &[[0.0, BACK], [0.0, 190.0]])?;
    hills(area, middle, 200.0)?;
    let around = |index: i32| Angles::from_yaw(12.0 + index as f32 * 8.6).rotation() * FORWARD;
    trees(area, (0..40).map(|index| middle + around(index) * (58.0 + 40.0 * scatter(index, 24))))?;
    for side in [-1.0, 1.0] {
        let place = middle + Vec3::new(side * HALF_WIDTH, WALL_HEIGHT / 2.0, 0.0);
        area.block("Wall", Paint::Stone, place, [WALL, WALL_HEIGHT, BACK - FRONT - WALL])?;
    }
    doorway(area, [0.0, 0.0, FRONT].into(), 2.0 * HALF_WIDTH + WALL, "Front door")?;
    area.sign("KEEP OUT", Paint::Red, [5.0, 0.0, FRONT - 1.0].into(), 0.6, 1.4)?;
    let ladder = area.instance("parts/ladder", "Wall ladder", at([-24.0, 0.0, FRONT - WALL / 2.0], 180.0, 0.0, 0.0))?;
    *area.level.script_of::<Ladder>(ladder)?.height = WALL_HEIGHT;
    gate(area, BACK, HALF_WIDTH + WALL / 2.0)
}

/// A square of walls, with a door towards the middle of the yard, which is returned.
fn room(area: &mut Area, name: &str, [x, z]: [f32; 2], size: f32) -> Outcome<Handle<Node>> {
    let wall = format!("{name} wall");
    for side in [-0.5, 0.5] {
        area.block(&wall, Paint::Clay, [x, WALL_HEIGHT / 2.0, z + side * size], [size - WALL, WALL_HEIGHT, WALL])?;
    }
    area.block(&wall, Paint::Clay, [x + size / 2.0, WALL_HEIGHT / 2.0, z], [WALL, WALL_HEIGHT, size + WALL])?;
    doorway(area, at([x - size / 2.0, 0.0, z], 90.0, 0.0, 0.0), size + WALL, &format!("{name} door"))
}
