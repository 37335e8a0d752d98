//! A saved game as bytes: a line of text that gives the format, then the engine's binary format under gzip,
//! whose checksum tells any damage.

use super::{patches::written, SavedGame};
use crate::{engine::*, files::check_lengths};
use flate2::{read::GzDecoder, write::GzEncoder, Compression};
use std::io::{Read, Write};

const TITLE: &str = "Pawnkit saved game, format ";
const FORMAT: u32 = 1;
const REGION: &str = "Game";
const DAMAGED: &str = "the saved game is cut short or damaged. Load another, or restore this one from a copy.";

impl SavedGame {
    /// The most that it may hold, packed or not.
    pub const MOST_BYTES: u64 = 256 << 20;

    pub fn is_begun_by(bytes: &[u8]) -> bool {
        bytes.starts_with(TITLE.as_bytes())
    }

    /// The error is a cause and its cure.
    pub fn pack(&mut self) -> Result<Vec<u8>, String> {
        let body = written(REGION, self).map_err(|error| format!("its state cannot be written ({error})."))?;
        if body.len() as u64 > Self::MOST_BYTES {
            return Err(too_large());
        }
        let mut packer = GzEncoder::new(format!("{TITLE}{FORMAT}\n").into_bytes(), Compression::default());
        packer.write_all(&body).and_then(|()| packer.finish()).map_err(|error| error.to_string())
    }

    /// The same.
    pub fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let mut body: Vec<u8> = Vec::new();
        GzDecoder::new(after_title(bytes)?).take(Self::MOST_BYTES + 1).read_to_end(&mut body).map_err(|_| DAMAGED)?;
        if body.len() as u64 > Self::MOST_BYTES {
            return Err(too_large());
        }
        check_lengths(&body).map_err(|_| DAMAGED)?;
        let mut game = Self::default();
        let mut visitor = Visitor::load_binary_from_memory(&body).map_err(|_| DAMAGED)?;
        game.visit(REGION, &mut visitor).map_err(|_| DAMAGED)?;
        Ok(game)
    }
}

fn after_title(bytes: &[u8]) -> Result<&[u8], String> {
    let Some(rest) = bytes.strip_prefix(TITLE.as_bytes()) else {
        let is_cut = TITLE.as_bytes().starts_with(bytes);
        return Err(if is_cut { DAMAGED } else { "this is not a saved game. Name one." }.to_owned());
    };
    let end = rest.iter().position(|&byte| byte == b'\n').ok_or(DAMAGED)?;
    match String::from_utf8_lossy(&rest[..end]).parse::<u32>() {
        Ok(1..=FORMAT) => Ok(&rest[end + 1..]),
        Ok(later) if later > FORMAT => Err(format!(
            "a later version of the game saved this, in format {later}, and this one reads format {FORMAT}. Update the game."
        )),
        _ => Err(DAMAGED.to_owned()),
    }
}

fn too_large() -> String {
    format!("a saved game may hold {} MiB, and this is more. Keep less in scripts' state.", SavedGame::MOST_BYTES >> 20)
}
