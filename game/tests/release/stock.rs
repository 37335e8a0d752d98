//! The release's `data` folder, as its `pawnkit-stock` served it.

use std::{fs, path::Path, sync::LazyLock};

const KEPT: &str = concat!(std::env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-df3ffb3");
const PRESENT: &str = concat!(std::env!("CARGO_MANIFEST_DIR"), "/..");

type Files = Vec<(&'static str, &'static [u8])>;

pub static FILES: &LazyLock<Files> = &LOADED;

static LOADED: LazyLock<Files> = LazyLock::new(|| [read(KEPT, "data/"), read(PRESENT, "data/textures/sky_")].concat());

/// The files under `root` whose paths begin with `prefix`.
fn read(root: &str, prefix: &str) -> Files {
    let mut files = Files::new();
    for entry in walkdir::WalkDir::new(Path::new(root).join("data")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
        if path.is_file() && name.starts_with(prefix) {
            files.push((name.leak(), fs::read(path).unwrap().leak()));
        }
    }
    files
}
