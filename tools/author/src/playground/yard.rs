//! A walled yard behind the gatehouse, with cover, a terrace and two guards.

use super::{
    keep::{doorway, WALL, WALL_HEIGHT},
    Area,
};
use crate::{model::at, palette::Paint, prefab::pivot, Outcome};
use pawnkit::{
    ai::{Autopilot, Senses},
    parts::Ladder,
    prelude::*,
};

const WIDTH: f32 = 20.0;
const DEPTH: f32 = 16.0;
const TERRACE_HEIGHT: f32 = 2.0;
/// In m. Shots on the plaza are not to draw the guards out.
const HEARING_RANGE: f32 = 10.0;

pub fn build(area: &mut Area) -> Outcome {
    let front = at([-24.0, 0.0, -16.0], 180.0, 0.0, 0.0);
    let place = |x: f32, y: f32, z: f32| front * Pose::from([x, y, z]);
    area.sign("GUARDS", Paint::Red, place(-5.5, 0.0, -1.0), 0.8, 3.4)?;
    doorway(area, front, WIDTH, "Yard door")?;
    for side in [-0.5, 0.5] {
        let middle = place(side * (WIDTH - WALL), WALL_HEIGHT / 2.0, DEPTH / 2.0);
        area.block("Yard wall", Paint::Stone, middle, [WALL, WALL_HEIGHT, DEPTH - WALL])?;
    }
    area.block("Yard wall", Paint::Stone, place(0.0, WALL_HEIGHT / 2.0, DEPTH), [WIDTH, WALL_HEIGHT, WALL])?;
    for (x, z, width, depth) in [(0.0, 4.0, 5.0, 0.5), (-5.5, 7.5, 0.5, 4.0), (4.5, 8.0, 2.5, 2.5)] {
        area.block("Cover", Paint::Clay, place(x, 1.1, z), [width, 2.2, depth])?;
    }
    let terrace = place(0.0, TERRACE_HEIGHT / 2.0, DEPTH - WALL / 2.0 - 1.5);
    area.block("Terrace", Paint::Clay, terrace, [8.0, TERRACE_HEIGHT, 3.0])?;
    let foot = front * at([2.5, 0.0, DEPTH - WALL / 2.0 - 3.0], 180.0, 0.0, 0.0);
    let ladder = area.instance("parts/ladder", "Terrace ladder", foot)?;
    *area.level.script_of::<Ladder>(ladder)?.height = TERRACE_HEIGHT;

    let round = [[-8.0, 0.0, 3.0], [-8.0, 0.0, 13.0], [8.0, 0.0, 10.5], [7.5, 0.0, 2.5]];
    let climb = [[0.0, 0.0, 7.0], [-2.5, TERRACE_HEIGHT, 14.3]];
    for (name, stops) in [("Ground guard", &round[..]), ("Terrace guard", &climb[..])] {
        let stops: Vec<Pose> = stops.iter().map(|&[x, y, z]| place(x, y, z)).collect();
        guard(area, name, &stops)?;
    }
    Ok(())
}

fn guard(area: &mut Area, name: &str, stops: &[Pose]) -> Outcome {
    let route = area.level.add(area.group, &format!("{name}'s route"), [0.0; 3], pivot());
    for (index, &stop) in stops.iter().enumerate() {
        area.level.add(route, &format!("{name}'s stop {}", index + 1), stop, pivot());
    }
    let guard = area.instance("pawns/guard", name, stops[0])?;
    *area.level.script_of::<Autopilot>(guard)?.route = route;
    let senses = area.level.scene.graph.find_by_name(guard, "senses").ok_or("the guard has no senses")?.0;
    *area.level.script_of::<Senses>(senses)?.hearing_range = HEARING_RANGE;
    Ok(())
}
