//! Dropping a pawn where the player points.

use super::{instantiate, open_prefab, prefabs_in};
use crate::{
    collide::{Contact, Filter},
    engine::*,
    math::{direction, horizontal, Angles, Pose, Vec3, UP},
    motion::{escape, Up},
    nodes,
    script::Tick,
};
use std::path::PathBuf;

/// How far the player can point, and how far ahead a pawn appears when they point at nothing, in m.
const REACH: f32 = 5000.0;
const IN_THE_AIR: f32 = 8.0;
/// How high a pawn that flies starts above the surface, in m.
const HOVER_HEIGHT: f32 = 1.2;
/// The room that even a bare camera is given, and the gap that is left to a wall, in m.
const LEAST_RADIUS: f32 = 0.3;
const WALL_GAP: f32 = 0.1;
/// A pawn stands on its origin if it reaches no further below it than this, in m.
const FOOT_TOLERANCE: f32 = 0.05;
/// The height of the normal of a slope of 45°.
const STEEPEST_GROUND: f32 = 0.7;
const OVERLAP_TOLERANCE: f32 = 0.001;

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Dropper {
    chosen: u32,
    #[visit(skip)]
    prefabs: Vec<PathBuf>,
}

impl Dropper {
    /// Offers every prefab under `data/pawns`, a game's own too, beginning with one that walks.
    pub fn list(&mut self, resources: &fyrox::asset::manager::ResourceManager) {
        self.prefabs = prefabs_in("data/pawns", resources);
        let first = self.prefabs.iter().position(|path| path.ends_with("first_person.rgs"));
        self.prefabs.rotate_left(first.unwrap_or(0));
    }

    pub fn choose_next(&mut self) {
        self.chosen = (self.chosen + 1) % self.prefabs.len().max(1) as u32;
    }

    pub fn chosen_name(&self) -> Option<String> {
        Some(self.prefabs.get(self.chosen as usize)?.file_stem()?.to_string_lossy().replace('_', " "))
    }

    /// Adds the chosen pawn where the line of sight meets the level, facing the way the player looks.
    pub fn drop_at(&self, tick: &mut Tick, (eye, sight): (Vec3, Vec3), own_pawn: Handle<Node>) -> Option<Handle<Node>> {
        let Some(path) = self.prefabs.get(self.chosen as usize) else {
            tick.report(format!("There is no pawn in data/pawns to drop. {}", crate::files::COPY_STOCK_ADVICE));
            return None;
        };
        let prefab = open_prefab(path, tick.resources).map_err(|error| tick.report(error.to_string())).ok()?;
        let surface = tick.solids().ray(eye, sight * REACH, Filter::ignoring(own_pawn)).map(|hit| hit.contact);
        let mut pose = Pose::new(
            surface.map_or(eye + sight * IN_THE_AIR, |surface| surface.point),
            Angles::from_yaw(Angles::facing(sight).yaw),
        );
        let pawn = instantiate(&prefab, tick.scene, pose);
        pose.position += way_clear(tick, pawn, pose.position, surface, sight);
        nodes::set_pose(&mut tick.scene.graph, pawn, pose);
        Some(pawn)
    }
}

/// The move that takes a pawn at `origin` off the surface that was pointed at, and out of anything else.
fn way_clear(tick: &Tick, pawn: Handle<Node>, origin: Vec3, surface: Option<Contact>, sight: Vec3) -> Vec3 {
    let mut shape = nodes::outline(tick.graph(), pawn);
    shape.radius = shape.radius.max(LEAST_RADIUS);
    let stands = shape.start.y.min(shape.end.y) - shape.radius > origin.y - FOOT_TOLERANCE;
    let drawn = nodes::drawn_bounds(tick.graph(), pawn);
    let half_width = drawn.map_or(shape.radius, |bounds| horizontal(bounds.half_extents()).amax());
    let offset = match surface {
        Some(wall) if wall.normal.y < STEEPEST_GROUND => wall.normal * (half_width + WALL_GAP),
        Some(ground) if stands => UP * (half_width * horizontal(ground.normal).norm() / ground.normal.y),
        Some(_) => UP * HOVER_HEIGHT,
        None => direction(sight) * half_width,
    };
    offset
        + escape(tick.solids(), shape.moved(offset), OVERLAP_TOLERANCE, Filter::ignoring(pawn), Up::Y)
            .unwrap_or_default()
}
