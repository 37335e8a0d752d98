//! Writes the first version of the files in `data`. After that they are ordinary editor files.

mod area;
mod bodies;
mod cameras;
mod characters;
mod craft;
mod figure;
mod heist;
mod lettering;
mod model;
mod palette;
mod pawn_parts;
mod pawns;
mod pictures;
mod places;
mod playground;
mod prefab;
mod props;
mod rules;
mod shots;
mod sounds;
mod studio;
mod vehicles;

use clap::Parser;
use std::{error::Error, path::PathBuf};

/// Writes the stock files that are missing from `data`.
#[derive(Parser)]
struct Flags {
    /// Also overwrite the files under these paths, such as data/pawns. Edits to them are lost.
    #[arg(long, value_name = "PATH", num_args = 1..)]
    overwrite: Vec<PathBuf>,
}

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let flags = Flags::parse();
    std::env::set_current_dir(pawnkit::level::Project::find().root())?;
    let studio = studio::Studio::new(flags.overwrite)?;
    pictures::write(&studio)?;
    sounds::write(&studio)?;
    palette::write(&studio)?;
    shots::write(&studio)?;
    pawns::write(&studio)?;
    vehicles::write(&studio)?;
    props::write(&studio)?;
    places::write(&studio)?;
    rules::write(&studio)?;
    cameras::write(&studio)?;
    playground::write(&studio)?;
    heist::write(&studio)
}
