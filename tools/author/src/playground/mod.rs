//! The stock level: a plaza with every pawn, a course, a park, a range, a gatehouse, a guarded yard, a gallery of
//! cameras, rings to fly through, a road round it all, and beyond that a lake and an airstrip.

mod course;
mod depot;
mod gallery;
mod keep;
mod park;
mod plaza;
mod range;
mod road;
mod scenery;
mod yard;

pub use keep::{doorway, WALL, WALL_HEIGHT};
pub use scenery::daylight;

use crate::{
    area::Area,
    prefab::{pivot, Prefab},
    studio::Studio,
    Outcome,
};

pub fn write(studio: &Studio) -> Outcome {
    studio.write_scene("data/levels/playground.rgs", || {
        let mut level = Prefab::new(studio, "Playground", pivot());
        for (name, build) in [
            ("Plaza", plaza::build as Builder),
            ("Course", course::build),
            ("Range", range::build),
            ("Road", road::build),
            ("Scenery", scenery::build),
            ("Park", park::build),
            ("Gatehouse", keep::gatehouse),
            ("Yard", yard::build),
            ("Gallery", gallery::build),
            ("Depot", depot::build),
        ] {
            let group = level.add(level.root, name, [0.0; 3], pivot());
            build(&mut Area { level: &mut level, group })?;
        }
        Ok(level.scene)
    })?;
    studio.write_scene("data/levels/keep.rgs", || {
        let mut level = Prefab::new(studio, "Keep", pivot());
        keep::yard(&mut Area { group: level.root, level: &mut level })?;
        Ok(level.scene)
    })
}

type Builder = fn(&mut Area) -> Outcome;
