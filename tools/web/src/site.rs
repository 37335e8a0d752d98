//! The site's files. They are compressed here, as many hosts would not.

use crate::Outcome;
use flate2::{write::GzEncoder, Compression, Crc};
use lzma_rust2::{LzipOptions, LzipWriter};
use serde_json::json;
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

const INDEX: &str = include_str!("../page/index.html");
const PAGE_FILES: [(&str, &str); 5] = [
    ("cursor.js", include_str!("../page/cursor.js")),
    ("drops.js", include_str!("../page/drops.js")),
    ("game.js", include_str!("../page/game.js")),
    ("loading.js", include_str!("../page/loading.js")),
    ("page.css", include_str!("../page/page.css")),
];
/// A host would treat a `.gz` in a way of its own.
const CODE: &str = "code.pack";
const DATA: &str = "data.pack";
const MODULE: &str = "module_bg.wasm";

pub struct Contents<'a> {
    /// What `wasm-bindgen` has written.
    pub bound: &'a Path,
    pub project: &'a Path,
    pub title: &'a str,
    pub allows_dropping: bool,
    pub has_playtests: bool,
}

pub struct Site(PathBuf);

impl Site {
    /// Refuses a folder in which it would write over something of the user's.
    pub fn at(folder: PathBuf) -> Outcome<Self> {
        let names = PAGE_FILES.iter().map(|&(name, _)| name).chain(["index.html", "module.js", DATA]);
        let in_the_way = names.map(|name| folder.join(name)).chain([folder.clone()]).find(|path| path.is_file());
        match in_the_way.filter(|_| !folder.join(CODE).is_file()) {
            Some(file) => Err(format!("{} is not part of a game's site. Give --build another folder.", file.display())),
            None => Ok(Self(folder)),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Returns its size in bytes.
    pub fn write(&self, contents: &Contents) -> Outcome<usize> {
        let files = files_of(contents).map_err(|error| format!("{error}. Mend or remove that file."))?;
        for (name, bytes) in &files {
            let path = self.0.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.0)).and_then(|()| fs::write(&path, bytes)).map_err(
                |error| format!("{} cannot be written: {error}. Make room, or allow writing.", path.display()),
            )?;
        }
        Ok(files.iter().map(|(_, bytes)| bytes.len()).sum())
    }
}

fn files_of(contents: &Contents) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut bound = read_under(contents.bound, "")?;
    let module = bound.extract_if(.., |(name, _)| name == Path::new(MODULE)).next().ok_or(io::ErrorKind::NotFound)?;
    let mut files = vec![(CODE.into(), compressed(&module.1)?), (DATA.into(), archive_of(contents)?)];
    let bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    // It is in each address, so that a cache never gives one build's file to another's.
    let mut stamp = Crc::new();
    files.extend(bound);
    files.iter().for_each(|(_, bytes)| stamp.update(bytes));
    PAGE_FILES.iter().for_each(|(_, text)| stamp.update(text.as_bytes()));
    let stamp = stamp.sum();
    let stamped =
        |text: &str| text.replace(".js\"", &format!(".js?{stamp}\"")).replace(".css\"", &format!(".css?{stamp}\""));
    let settings = json!({
        "title": contents.title,
        "allowsDropping": contents.allows_dropping,
        "bytes": bytes,
        "stamp": stamp,
    });
    let index = stamped(INDEX).replace("SETTINGS", &settings.to_string().replace('<', "\\u003c"));
    files.extend(PAGE_FILES.map(|(name, text)| (name.into(), stamped(text).into())));
    files.push(("index.html".into(), index.into()));
    Ok(files)
}

/// Under lzip, which finds what far-apart prefabs have in common. The game unpacks it.
fn archive_of(contents: &Contents) -> io::Result<Vec<u8>> {
    let mut files = read_under(contents.project, "data")?;
    if contents.has_playtests {
        files.extend(read_under(contents.project, "playtests")?);
    }
    let mut archive = tar::Builder::new(LzipWriter::new(Vec::new(), LzipOptions::with_preset(6)));
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, &bytes[..])?;
    }
    archive.into_inner()?.finish()
}

/// By their paths from `root`. Hidden files are left out, as they are not meant for the public.
fn read_under(root: &Path, folder: &str) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    let walk = WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let path = entry.map_err(io::Error::other)?.into_path();
        if path.is_file() {
            let bytes = fs::read(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
            files.push((path.strip_prefix(root).unwrap_or(&path).to_owned(), bytes));
        }
    }
    Ok(files)
}

/// Under gzip, which a browser can undo.
fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use lzma_rust2::LzipReader;
    use tempfile::TempDir;

    fn project() -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        let files = ["bound/module.js", "bound/module_bg.wasm", "data/a b/ü.rgs", "data/.secret", "playtests/a.toml"];
        for path in files.map(|name| folder.path().join(name)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "text").unwrap();
        }
        folder
    }

    fn build(project: &Path, title: &str) -> PathBuf {
        let site = Site::at(project.join("site")).unwrap();
        let bound = project.join("bound");
        site.write(&Contents { bound: &bound, project, title, allows_dropping: true, has_playtests: false }).unwrap();
        site.0
    }

    #[test]
    fn the_data_goes_in_by_its_own_names_and_nothing_else_does() {
        let project = project();
        let site = build(project.path(), "Game");

        let mut archive = tar::Archive::new(LzipReader::new(fs::File::open(site.join(DATA)).unwrap()));
        let names: Vec<_> =
            archive.entries().unwrap().map(|entry| entry.unwrap().path().unwrap().into_owned()).collect();
        assert_eq!(names, [Path::new("data/a b/ü.rgs")]);
    }

    #[test]
    fn a_title_stays_text() {
        let project = project();
        let page = fs::read_to_string(build(project.path(), "</script><b>\"A\"").join("index.html")).unwrap();

        assert!(page.contains(r#""title":"\u003c/script>\u003cb>\"A\"""#), "{page}");
    }

    #[test]
    fn a_site_is_written_over_but_a_page_of_the_users_is_not() {
        let project = project();
        build(project.path(), "First");
        let site = build(project.path(), "Second");
        assert!(fs::read_to_string(site.join("index.html")).unwrap().contains("Second"));

        fs::remove_file(site.join(CODE)).unwrap();
        assert!(Site::at(site).is_err_and(|cause| cause.contains("another folder")));
    }
}
