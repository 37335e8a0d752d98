use crate::{
    control::pawn_at,
    engine::*,
    files::{decode, FileError, Table, COPY_STOCK_ADVICE},
    input::{Bindings, Bound, Hint, Key, Layout},
    level::Project,
    ui::SettingsFile,
};
use std::path::Path;

pub(crate) const BINDINGS_FILE: &str = "data/input.toml";

/// What all the players at one machine have in common.
#[derive(Default)]
pub(crate) struct HouseRules {
    pub has_hud: bool,
    pub has_menu: bool,
    pub bindings: Bindings,
    /// The first player's settings are kept here.
    pub settings_file: SettingsFile,
}

impl HouseRules {
    /// Reads the project's bindings, and returns what is wrong with them. A file that cannot be read changes nothing.
    pub fn load_bindings(&mut self, project: &Project) -> Vec<String> {
        let path = Path::new(BINDINGS_FILE);
        let text = project.read(path).map_err(|error| format!("{error} {}", COPY_STOCK_ADVICE));
        let text = text.and_then(|bytes| {
            decode(&bytes).ok_or(FileError::new(path, "this is not a text file. Save it as text.").to_string())
        });
        match text.and_then(|text| Table::parse(&text).map_err(|error| error.in_file(path).to_string())) {
            Ok(file) => {
                let mut faults = Vec::new();
                self.bindings = Bindings::read(&file, &mut faults);
                faults.into_iter().map(|fault| fault.in_file(path).to_string()).collect()
            }
            Err(fault) => vec![fault],
        }
    }

    /// The pairs of actions that the project's bindings put on one key of this pawn, and its actions that they lack.
    pub fn conflicts(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        let Some(pawn) = pawn_at(graph, node) else { return Vec::new() };
        let layout = Layout::new(&self.bindings, &Bindings::default(), &pawn.bindings);
        let describe = |(key, first, second): (Key, &Bound, &Bound)| {
            format!(
                "{BINDINGS_FILE}: {key} is both `{}` and `{}`. Give one of them another key.",
                first.name, second.name
            )
        };
        let is_undeclared = |hint: &&Hint| hint.actions.iter().any(|&action| layout.get(action).is_none());
        let undeclared = pawn.hints().iter().filter(is_undeclared).map(|Hint { label, .. }| {
            let pawn = graph[node].name();
            format!("{BINDINGS_FILE}: \"{pawn}\" has no action for \"{label}\". Declare it under [buttons] or [axes].")
        });
        layout.conflicts(pawn.hints()).into_iter().map(describe).chain(undeclared).collect()
    }
}
