//! The shape of the source.

use std::fs;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The modules that follow each `crate::` in `code`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![0]);
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => starts.push(at + 1),
                _ => {}
            }
        }
        let first_word = |start: usize| path[start..].trim_start().split(|letter: char| !letter.is_alphabetic()).next();
        names.extend(starts.into_iter().filter_map(first_word));
    }
    names
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    assert_eq!(imports("use crate::{math::{a, b}, ui::c}; crate::app::d(e, f)"), ["", "math", "ui", "app"]);
    let root = fs::read_to_string(format!("{SOURCE}/lib.rs")).unwrap();
    let order: Vec<&str> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();

    for file in walkdir::WalkDir::new(SOURCE).into_iter().map(|entry| entry.unwrap().into_path()) {
        let module = file.strip_prefix(SOURCE).unwrap().iter().next().unwrap_or_default().to_string_lossy();
        let Some(place) = order.iter().position(|&name| name == module.trim_end_matches(".rs")) else { continue };
        let text = fs::read_to_string(&file).unwrap_or_default();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for name in imports(&code) {
            assert!(!order[place + 1..].contains(&name), "{} imports {name}", file.display());
        }
    }
}
