//! Writes docs/reference.md from the scripts' doc comments, and checks that the committed one is the same.

use crate::{
    rows::{registered, short, Inspector, Row, Sheet},
    studio::{rig, stock_prefabs},
};
use pawnkit::prelude::*;
use std::{collections::BTreeMap, env, fs, path::Path};

const COMMAND: &str = "UPDATE_REFERENCE=1 cargo test -p editor reference";

/// Each chapter, with the folders of `game/src` whose scripts it lists.
const CHAPTERS: &[(&str, &[&str])] = &[
    ("Pawns", &["pawns"]),
    ("Controllers", &["control", "ai"]),
    ("Parts", &["parts", "motion", "level"]),
    ("Projectiles", &["projectile"]),
    ("Playground scripts", &["playground"]),
];

#[test]
fn the_reference_is_up_to_date() {
    let (path, page) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference.md"), page());
    if env::var_os("UPDATE_REFERENCE").is_some() {
        fs::write(path, &page).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap_or_default().replace('\r', "");
    let first_change = page.lines().find(|line| !committed.contains(line)).unwrap_or_default();
    assert!(committed == page, "docs/reference.md is stale. Write it again with `{COMMAND}`.\n{first_change}");
}

fn page() -> String {
    let mut rig = rig();
    let mut prefabs = BTreeMap::<String, Vec<String>>::new();
    for path in stock_prefabs() {
        let (root, name) = (rig.spawn(path, [0.0; 3]), format!("`{}`", path.trim_start_matches("data/")));
        for script in rig.graph().traverse_iter(root).flat_map(|(_, node)| node.scripts()) {
            let users = prefabs.entry(short(Reflect::type_name(script))).or_default();
            users.extend((!users.contains(&name)).then(|| name.clone()));
        }
    }
    let mut inspector = Inspector::new(rig.engine());
    let chapter_of = |source: &str| {
        let is_in = |folder: &&str| Path::new(source).iter().any(|part| part == *folder);
        let chapter = CHAPTERS.iter().find(|(_, folders)| folders.iter().any(is_in));
        chapter.unwrap_or_else(|| panic!("add the folder of {source} to CHAPTERS")).0
    };
    let scripts = registered(rig.engine());
    let sheets: Vec<_> = scripts.iter().map(|(script, source)| (chapter_of(source), inspector.show(script))).collect();
    let mut groups = BTreeMap::new();
    sheets.iter().for_each(|(_, sheet)| collect_groups(sheet, &mut groups));

    let mut chapters: Vec<(&str, Vec<&Sheet>)> = CHAPTERS
        .iter()
        .map(|&(title, _)| (title, sheets.iter().filter(|(of, _)| *of == title).map(|(_, sheet)| sheet).collect()))
        .collect();
    chapters.push(("Groups of fields", groups.values().map(|sheets: &Vec<&Sheet>| sheets[0]).collect()));

    let mut page = format!(
        "# Script reference\n\n\
         Every script's fields, as the Inspector shows them. A default is what a script has when you add it to a\n\
         node; a stock prefab may set another value. A number outside its range is reported, and its default is used.\n\n\
         This page is written from the doc comments by `{COMMAND}`.\n\n"
    );
    for (title, sheets) in &chapters {
        let links: Vec<String> = sheets.iter().map(|sheet| link(sheet)).collect();
        page += &format!("- **{title}:** {}\n", links.join(", "));
    }
    for (title, sheets) in &chapters {
        page += &format!("\n## {title}\n");
        for sheet in sheets {
            page += &format!("\n### {}\n\n{}\n", sheet.name, sheet.doc.replace("[`", "`").replace("`]", "`"));
            if let Some(users) = prefabs.get(&sheet.name) {
                page += &format!("\nIn the prefabs: {}.\n", users.join(", "));
            }
            page += "\n| Field | Type | Default | Range | Meaning |\n| --- | --- | --- | --- | --- |\n";
            let twins = groups.get(&sheet.name).map_or(&[][..], Vec::as_slice);
            page.extend(
                sheet
                    .rows
                    .iter()
                    .enumerate()
                    .map(|(place, row)| line(row, twins.iter().all(|twin| twin.rows[place].value == row.value))),
            );
        }
    }
    page
}

fn collect_groups<'a>(sheet: &'a Sheet, groups: &mut BTreeMap<String, Vec<&'a Sheet>>) {
    for group in sheet.rows.iter().filter_map(|row| row.group.as_ref()) {
        groups.entry(group.name.clone()).or_default().push(group);
        collect_groups(group, groups);
    }
}

fn link(sheet: &Sheet) -> String {
    format!("[{}](#{})", sheet.name, sheet.name.to_lowercase())
}

fn line(row: &Row, has_one_default: bool) -> String {
    let kind = row.group.as_ref().map(link).or(row.plain_kind()).unwrap_or_else(|| row.choices.join(", "));
    let default = match (kind.as_str(), row.value.as_str()) {
        _ if !has_one_default => "by script".to_owned(),
        ("node", _) | (_, "None" | "[]" | "\"\"") => "none".to_owned(),
        (_, "true") => "on".to_owned(),
        (_, "false") => "off".to_owned(),
        ("colour", value) => value.trim_start_matches("Color { ").trim_end_matches(" }").replace(':', ""),
        (_, value) => match row.numbers() {
            Some(numbers) => {
                let size = ["2D", "3D"].iter().position(|size| kind.contains(size)).map_or(1, |place| place + 2);
                let item = |item: &[f64]| item.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
                let items =
                    numbers.chunks(size).map(|one| if size > 1 { format!("({})", item(one)) } else { item(one) });
                items.collect::<Vec<_>>().join(", ")
            }
            None => value.to_owned(),
        },
    };
    let range = row.range.map(|(least, most)| format!("{least} to {most}")).unwrap_or_default();
    format!("| `{}` | {kind} | {default} | {range} | {} |\n", row.name, row.doc)
}
