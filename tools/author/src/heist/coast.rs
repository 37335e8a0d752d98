//! A road down a gorge, through a roadblock, to a boat and an island.

use super::{cover, crates, gate, gold, guard, hills, lever, objective, road, trees};
use crate::{
    area::Area,
    model::{at, Model},
    palette::Paint,
    pictures::scatter,
    prefab::camera,
    Outcome,
};
use ::heist::Mission;
use pawnkit::{
    parts::{Checkpoint, Water},
    prelude::*,
};

const HALF_WIDTH: f32 = 26.0;
const ROADBLOCK: f32 = 290.0;
const SHORE: f32 = 440.0;
/// In m under the land.
const SURFACE: f32 = 0.5;
const SEABED: f32 = 4.0;
const ISLAND: Vec3 = Vec3::new(30.0, 1.5, 610.0);

pub fn build(area: &mut Area, mission: Handle<Node>) -> Outcome<Mission> {
    gorge(area)?;
    area.instance("pawns/car", "Car", [-2.0, 0.0, 7.0])?;
    area.instance("pawns/truck", "Truck", [5.0, 0.0, 9.0])?;
    objective(area, mission, "Roadblock", "Take the car, and drive down the gorge", [0.0, 0.0, ROADBLOCK - 30.0], 30.0);
    let open = objective(area, mission, "Gate", "Get out, and open the gate", [0.0; 3], 0.0);
    roadblock(area, open)?;
    objective(area, mission, "Jetty", "Drive on to the jetty", [0.0, 0.0, SHORE], 22.0);
    objective(area, mission, "Lighthouse", "Take the boat to the lighthouse", ISLAND.into(), 8.0);
    sea(area)?;

    let eye = ISLAND + Vec3::new(-20.0, 9.0, -26.0);
    let mut mission = Mission::default();
    *mission.ending =
        area.level.add(area.group, "Ending", Pose::new(eye, Angles::facing(ISLAND + UP * 5.0 - eye)), camera(50.0));
    *mission.next_level = "depot.rgs".to_owned();
    Ok(mission)
}

/// Where the road is across the gorge. It winds as far as the roadblock.
fn across(z: f32) -> f32 {
    let share = ((z - 30.0) / 210.0).clamp(0.0, 1.0);
    14.0 * (share * 540.0).to_radians().sin() * (share * 180.0).to_radians().sin().max(0.0).sqrt()
}

fn gorge(area: &mut Area) -> Outcome {
    let length = SHORE + 30.0;
    area.block("Ground", Paint::Grass, [0.0, -3.0, SHORE - length / 2.0], [400.0, 6.0, length])?;
    let points: Vec<[f32; 2]> = (-2..=88).map(|step| step as f32 * 5.0).map(|z| [across(z), z]).collect();
    road(area, &points)?;
    let mut cliffs = Model::default();
    for side in [-1.0, 1.0] {
        let rib = |step: i32| {
            [step as f32 * 19.5 - 30.0, 15.0, 4.0 + 4.0 * scatter(step, 25), -1.0, 20.0 + 10.0 * scatter(step, 26)]
        };
        cliffs.hull(Paint::Hill, [side * (HALF_WIDTH + 14.0), 0.0, 0.0], &(0..=24).map(rib).collect::<Vec<_>>());
    }
    cliffs.block(Paint::Hill, [0.0, 10.0, -22.0], [80.0, 20.0, 12.0]);
    area.solid("Cliffs", [0.0; 3], &cliffs)?;
    let beside = |index: i32| {
        let z = 24.0 + index as f32 * 9.0;
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        Vec3::new(across(z) + side * (9.5 + 5.0 * scatter(index, 27)), 0.0, z)
    };
    trees(area, (0..44).map(beside).filter(|foot| foot.x.abs() < HALF_WIDTH && (foot.z - ROADBLOCK).abs() > 40.0))?;
    area.block("Ramp", Paint::Yellow, at([0.0, 0.55, 352.0], 0.0, 8.0, 0.0), [5.0, 0.3, 10.0])?;
    let row = |height: f32| (-3..=3).map(move |step| [step as f32 * 0.9, height, 392.0]);
    crates(area, row(0.4).chain(row(1.2)))
}

fn roadblock(area: &mut Area, objective: Handle<Node>) -> Outcome {
    let gate = gate(area, ROADBLOCK, HALF_WIDTH + 3.0)?;
    area.sign("HALT", Paint::Red, [7.0, 0.0, ROADBLOCK - 32.0].into(), 1.0, 1.6)?;
    let checkpoint = area.instance("parts/checkpoint", "Checkpoint", [-7.0, 0.0, ROADBLOCK - 44.0])?;
    *area.level.script_of::<Checkpoint>(checkpoint)?.size = Vec3::new(70.0, 6.0, 36.0);
    let blocks = [[9.0, -20.0, 6.0, 2.5], [-10.0, -14.0, 6.0, 2.5], [13.0, -5.0, 2.5, 5.0], [-19.0, -6.0, 2.5, 6.0]];
    cover(area, &blocks.map(|[x, z, width, depth]| [x, ROADBLOCK + z, width, depth]))?;
    lever(area, objective, "Gate lever", [19.0, 0.0, ROADBLOCK - 3.0], gate)?;
    gold(area, area.group, [-23.0, 0.0, ROADBLOCK - 3.0])?;
    let ground = |x: f32, back: f32| [x, 0.0, ROADBLOCK - back];
    guard(area, &[ground(-6.0, 9.0), ground(8.0, 11.0)])?;
    guard(area, &[ground(21.0, 8.0)])?;
    guard(area, &[ground(-14.0, 3.0), ground(-14.0, 20.0)])?;
    guard(area, &[ground(6.5, 3.0)])
}

fn sea(area: &mut Area) -> Outcome {
    let middle = Vec3::new(0.0, 0.0, SHORE + 200.0);
    area.block("Seabed", Paint::Paving, middle - UP * (SEABED + 0.5), [900.0, 1.0, 900.0])?;
    let size = Vec3::new(900.0, SEABED - SURFACE, 500.0);
    let node = area.instance("parts/water", "Sea", middle + FORWARD * 50.0 - UP * (SURFACE + size.y / 2.0))?;
    let water = area.level.script_of::<Water>(node)?;
    *water.size = size;
    let model = *water.model;
    area.level.scene.graph[model].set_scale(size);
    area.block("Jetty", Paint::Wood, [0.0, -0.2, SHORE + 7.0], [3.0, 0.4, 14.0])?;
    area.block("Slipway", Paint::Stone, at([-14.0, -1.2, SHORE + 3.8], 0.0, -14.0, 0.0), [8.0, 0.4, 8.0])?;
    for x in [-2.8, 2.8] {
        area.instance("pawns/boat", "Boat", [x, -SURFACE - 0.17, SHORE + 10.0])?;
    }
    let mut island = Model::default();
    island.turned(Paint::Paving, ISLAND, 14, &[[34.0, -SEABED - ISLAND.y], [15.0, -0.6]]);
    island.turned(Paint::Grass, ISLAND, 14, &[[15.0, -0.6], [11.0, 0.0]]);
    for (band, paint) in (0..5).map(|band| band as f32).zip([Paint::White, Paint::Red].iter().cycle()) {
        island.turned(*paint, ISLAND, 12, &[band, band + 1.0].map(|band| [2.6 - 0.2 * band, 2.6 * band]));
    }
    island.drum(Paint::Glow, ISLAND + UP * 13.8, 1.1, 1.6).turned(Paint::Ink, ISLAND, 12, &[[1.9, 14.6], [0.0, 16.2]]);
    for index in 0..9 {
        let foot = Vec3::new(-45.0 + 16.0 * index as f32, -SEABED, 490.0 + 60.0 * scatter(index, 28));
        if (foot.x - 14.0).abs() > 12.0 {
            island.turned(Paint::Stone, foot, 5, &[[4.5, 0.0], [2.4, 5.5], [0.0, 7.5]]);
        }
    }
    area.solid("Island", [0.0; 3], &island)?;
    hills(area, Vec3::new(0.0, 0.0, 330.0), 560.0)
}
