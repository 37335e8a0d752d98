//! Dropping a pawn where the player points.

use super::{instantiate, open_prefab, prefabs_in, Room};
use crate::{
    collide::Filter,
    engine::*,
    math::{direction, Angles, Pose, Vec3},
    nodes,
    script::Tick,
};
use std::path::PathBuf;

/// How far the player can point, and how far ahead a pawn appears when they point at nothing, in m.
const REACH: f32 = 5000.0;
const IN_THE_AIR: f32 = 8.0;

#[derive(Clone, Debug, Default, Visit)]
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
        Some(self.chosen_path()?.file_stem()?.to_string_lossy().replace('_', " "))
    }

    pub fn chosen_path(&self) -> Option<&PathBuf> {
        self.prefabs.get(self.chosen as usize)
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
        let room = Room::of(tick.graph(), pawn);
        pose.position += room.clear_of(surface.map(|surface| surface.normal), direction(sight));
        pose.position = room.escaping(tick.solids(), pose.position);
        nodes::set_pose(&mut tick.scene.graph, pawn, pose);
        Some(pawn)
    }
}
