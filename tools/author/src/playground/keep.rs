//! A gatehouse to the right of the plaza, and the small level that its exit leads to.

use super::{scenery, Area};
use crate::{model::at, palette::Paint, rules::DOORWAY, Outcome};
use fyrox::scene::rigidbody::RigidBodyType;
use pawnkit::{
    level::PlayerStart,
    parts::{Door, Exit, Health, Switch},
    playground::Mover,
    prelude::*,
};

pub const WALL: f32 = 0.4;
pub const WALL_HEIGHT: f32 = 3.2;
const WAY_BACK: &str = "Before the gatehouse";

pub fn gatehouse(area: &mut Area) -> Outcome {
    let front = at([-20.0, 0.0, -3.0], -90.0, 0.0, 0.0);
    let place = |x: f32, y: f32, z: f32| front * Pose::from([x, y, z]);
    area.sign("PLAY", Paint::Violet, at([-17.0, 0.0, 3.5], -70.0, 0.0, 0.0), 1.0, 3.0)?;
    doorway(area, front, 7.0, "Gatehouse door")?;
    for side in [-1.0, 1.0] {
        area.block(
            "Gatehouse wall",
            Paint::Stone,
            place(side * 3.3, WALL_HEIGHT / 2.0, 3.2),
            [WALL, WALL_HEIGHT, 6.0],
        )?;
    }
    area.block("Gatehouse wall", Paint::Stone, place(0.0, WALL_HEIGHT / 2.0, 6.4), [7.0, WALL_HEIGHT, WALL])?;
    area.instance("parts/switch", "Gatehouse switch", place(-2.6, 0.0, -1.0))?;
    area.instance("parts/checkpoint", "Gatehouse checkpoint", place(0.0, 0.0, -4.0))?;
    area.level.add(area.group, WAY_BACK, front * at([0.0, 0.0, -4.0], 180.0, 0.0, 0.0), crate::prefab::pivot());
    exit(area, "To the keep", place(0.0, 0.0, 5.4), "keep.rgs", "")?;
    for name in ["first_person", "third_person"] {
        let pawn = area.level.scene.graph.find_by_name_from_root(name).ok_or("the plaza lacks a character")?.0;
        area.level.instance(pawn, "parts/health", "health", [0.0; 3])?;
    }
    Ok(())
}

/// Shoot the crates away from the lever, which opens the gate. Behind it, another starts a lift to the way out.
pub fn yard(area: &mut Area) -> Outcome {
    scenery::daylight(area)?;
    area.block("Ground", Paint::Paving, [0.0, -0.5, 12.0], [16.4, 1.0, 32.4])?;
    for side in [-1.0, 1.0] {
        area.block("Wall", Paint::Clay, [side * 8.0, WALL_HEIGHT / 2.0, 12.0], [WALL, WALL_HEIGHT, 32.4])?;
        area.block("Wall", Paint::Clay, [0.0, WALL_HEIGHT / 2.0, 12.0 + side * 16.0], [15.6, WALL_HEIGHT, WALL])?;
    }
    let armed = area.level.studio.load("data/pawns/first_person.rgs")?;
    for x in [0.0, 2.0, -2.0, 4.0] {
        let start = area.instance("parts/player_start", "Start", [x, 0.0, 0.0])?;
        *area.level.script_of::<PlayerStart>(start)?.pawn = Some(armed.clone());
    }
    let gate = doorway(area, [0.0, 0.0, 12.0].into(), 15.6, "Gate")?;
    *area.level.script_of::<Door>(gate)?.locked = true;
    area.instance("parts/switch", "Gate switch", [-6.9, 0.0, 10.9])?;
    for (x, z) in [(-7.3, 9.9), (-6.45, 9.9), (-5.6, 9.9), (-5.6, 10.75)] {
        for height in [0.4, 1.2] {
            let wooden = area.instance("props/crate", "Crate", [x, height, z])?;
            let health = area.level.instance(wooden, "parts/health", "health", [0.0; 3])?;
            *area.level.script_of::<Health>(health)?.max = 30.0;
        }
    }
    area.instance("parts/checkpoint", "Checkpoint", [0.0, 0.0, 15.0])?;
    area.block("Terrace", Paint::Stone, [0.0, 1.5, 25.3], [15.6, 3.0, 5.0])?;
    let lift =
        area.block_of(RigidBodyType::KinematicVelocityBased, "Lift", Paint::Yellow, [0.0, 0.0, 21.4], [2.6, 0.2, 2.6])?;
    let mut mover = Mover::default();
    *mover.travel = UP * 2.9;
    *mover.starts_stopped = true;
    area.level.script(lift, mover);
    let switch = area.instance("parts/switch", "Lift switch", [-2.2, 0.0, 20.0])?;
    *area.level.script_of::<Switch>(switch)?.targets = vec![lift];
    exit(area, "To the playground", [0.0, 3.0, 26.5].into(), "playground.rgs", WAY_BACK)
}

/// A wall `width` wide with a door in its middle, which is returned.
pub fn doorway(area: &mut Area, pose: Pose, width: f32, name: &str) -> Outcome<Handle<Node>> {
    // The door's frame hides the wall's edges, which would flicker against it.
    let opening = DOORWAY.add_scalar(0.1);
    let wing = (width - opening.x) / 2.0;
    for side in [-0.5, 0.5] {
        let place = pose * Pose::from([side * (opening.x + wing), WALL_HEIGHT / 2.0, 0.0]);
        area.block("Door wall", Paint::Stone, place, [wing, WALL_HEIGHT, WALL])?;
    }
    let over = pose * Pose::from(UP * (WALL_HEIGHT + opening.y) / 2.0);
    area.block("Lintel", Paint::Stone, over, [opening.x, WALL_HEIGHT - opening.y, WALL])?;
    area.instance("parts/door", name, pose)
}

fn exit(area: &mut Area, name: &str, pose: Pose, level: &str, start: &str) -> Outcome {
    let node = area.instance("parts/exit", name, pose)?;
    let exit = area.level.script_of::<Exit>(node)?;
    *exit.level = level.to_owned();
    *exit.start = start.to_owned();
    Ok(())
}
