//! What the shape of the source must be. Each rule gives a line for each breach.

use super::{
    routes::Route,
    source::{Path, Source},
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The last module of the simulation.
const SIMULATION: &str = "sim";
/// These show the simulation or run it, and must stay after it.
const PRESENTATION: [&str; 8] = ["camera", "ui", "player", "window", "live_edit", "plugin", "playtest", "shell"];
/// A module of this name keeps old paths for games, and so does this name at the root.
const RELEASED: &str = "released";
const RELEASED_AT_ROOT: &str = "sweep";

/// A path in a module that leads somewhere in the crate.
struct Use<'a> {
    user: &'a Path,
    file: &'a str,
    path: &'a Path,
    is_reexport: bool,
    route: Route,
}

impl Use<'_> {
    fn describe(&self) -> String {
        format!("{} uses `{}`", self.file, self.path.join("::"))
    }

    /// The top-level modules that it ends in or passes through.
    fn layers(&self) -> impl Iterator<Item = &String> {
        self.route.steps.iter().chain([&self.route.module]).filter_map(|step| step.first())
    }

    /// Whether it is the `pub use released::*` that puts the old paths in place.
    fn publishes(&self, alias: &Path) -> bool {
        self.is_reexport && alias[..alias.len() - 1] == self.user[..]
    }
}

fn is_alias(path: &Path) -> bool {
    path.last().is_some_and(|name| name == RELEASED) || path[..] == [RELEASED_AT_ROOT]
}

/// Those of the aliases themselves are left out.
fn uses(source: &Source) -> Vec<Use<'_>> {
    let mut uses: Vec<Use> = Vec::new();
    for (user, module) in source.0.iter().filter(|(path, _)| !is_alias(path)) {
        let imports = module.imports.iter().map(|import| (&import.path, import.is_reexport));
        for (path, is_reexport) in imports.chain(module.mentions.iter().map(|path| (path, false))) {
            let route = source.route(user, path).filter(|route| !route.steps.is_empty());
            uses.extend(route.map(|route| Use { user, file: &module.file, path, is_reexport, route }));
        }
    }
    uses
}

/// The top-level modules, in the order of lib.rs.
fn layers(source: &Source) -> &[String] {
    &source.0[&Path::new()].children
}

/// The uses, by the modules of `upper`, of those of `lower`.
fn crossings(uses: &[Use], upper: &[String], lower: &[String]) -> Vec<String> {
    let is_publishing = |found: &Use| found.route.steps.iter().any(|step| is_alias(step) && found.publishes(step));
    let from_upper = uses.iter().filter(|found| found.user.first().is_some_and(|layer| upper.contains(layer)));
    let to_lower = from_upper.filter(|found| found.layers().any(|layer| lower.contains(layer)));
    to_lower.filter(|found| !is_publishing(found)).map(Use::describe).collect()
}

pub fn uses_of_later_modules(source: &Source) -> Vec<String> {
    let uses = uses(source);
    let layers = layers(source);
    (0..layers.len()).flat_map(|place| crossings(&uses, &layers[place..=place], &layers[place + 1..])).collect()
}

pub fn uses_of_presentation(source: &Source) -> Vec<String> {
    let layers = layers(source);
    let last = layers.iter().position(|layer| layer == SIMULATION).expect("lib.rs has the simulation");
    let (simulation, presentation) = layers.split_at(last + 1);
    let misplaced = simulation.iter().filter(|layer| PRESENTATION.contains(&layer.as_str()));
    let mut breaches: Vec<String> = misplaced.map(|layer| format!("`{layer}` is above `{SIMULATION}`")).collect();
    breaches.extend(crossings(&uses(source), simulation, presentation));
    breaches
}

pub fn uses_of_aliases(source: &Source) -> Vec<String> {
    let is_through_alias = |found: &&Use| found.route.steps.iter().any(|step| is_alias(step) && !found.publishes(step));
    uses(source).iter().filter(is_through_alias).map(Use::describe).collect()
}

/// The files whose items each file uses.
type Needs<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// The shortest circle through each file that is on one.
pub fn circles(source: &Source) -> Vec<String> {
    let mut needs = Needs::new();
    for found in uses(source).iter().filter(|found| found.route.is_item && !found.is_reexport) {
        let home: &str = &source.0[&found.route.module].file;
        if home != found.file {
            needs.entry(found.file).or_default().insert(home);
        }
    }
    let mut circles: BTreeSet<String> = BTreeSet::new();
    for mut circle in needs.keys().filter_map(|file| shortest_circle(&needs, file)) {
        let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap_or(0);
        circle.rotate_left(first);
        circles.insert(format!("{} -> {}", circle.join(" -> "), circle[0]));
    }
    circles.into_iter().collect()
}

fn shortest_circle<'a>(needs: &Needs<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut ways: VecDeque<Vec<&str>> = VecDeque::from([vec![start]]);
    let mut reached: BTreeSet<&str> = BTreeSet::new();
    while let Some(way) = ways.pop_front() {
        for &next in needs.get(way[way.len() - 1]).into_iter().flatten() {
            if next == start {
                return Some(way);
            }
            if reached.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}
