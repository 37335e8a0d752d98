use std::{
    io::{Result, Write},
    path::Path,
};

/// Writes a new file beside the old one and swaps them, so a crash or a full disk leaves one or the other whole.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
