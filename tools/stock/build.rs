//! Lists the files under `data`, to be built into the crate.

use std::{env, fs, io, path::Path};

fn list(folder: &Path, name: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{name}/{}", entry.file_name().to_string_lossy()));
        if path.is_dir() {
            list(&path, &name, entries)?;
        } else if !name.ends_with(".registry") {
            entries.push(format!("({name:?}, include_bytes!({path:?})),"));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let folder = |variable: &str| env::var_os(variable).ok_or(io::ErrorKind::NotFound);
    let data = Path::new(&folder("CARGO_MANIFEST_DIR")?).join("../../data");
    println!("cargo:rerun-if-changed={}", data.display());
    let mut entries = Vec::new();
    list(&data, "data", &mut entries)?;
    entries.sort();
    fs::write(Path::new(&folder("OUT_DIR")?).join("files.rs"), format!("&[{}]", entries.join("\n")))
}
