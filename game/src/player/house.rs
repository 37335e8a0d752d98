use super::situation::situation_of;
use crate::{
    control::{pawn_at, PlayerController, MOST_PLAYERS},
    engine::*,
    files::{decode, FileError, Table, COPY_STOCK_ADVICE},
    input::{Bindings, Layout, BINDINGS_FILE},
    level::Project,
    script::Tick,
    ui::{HouseSettings, SettingsFile},
};
use std::path::Path;

/// What all the players at one machine have in common.
#[derive(SmartDefault)]
pub(crate) struct HouseRules {
    pub has_hud: bool,
    pub has_menu: bool,
    pub avoids_browser_keys: bool,
    /// Whether the game lets players join. A level may still forbid it.
    pub allows_joining: bool,
    #[default(MOST_PLAYERS)]
    pub most_players: usize,
    pub bindings: Bindings,
    pub settings: HouseSettings,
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

    /// Reports the keys that would do two things for this controller on each of `pawns`, and the actions that the
    /// project's bindings lack for them.
    pub fn report_faults(&self, tick: &mut Tick, controller: &PlayerController, pawns: &[Handle<Node>]) {
        let mut situation = situation_of(tick, controller, &self.bindings);
        for &node in pawns {
            let Some(pawn) = pawn_at(tick.graph(), node) else { continue };
            situation.hints = pawn.hints();
            let mut layout = Layout::new(&self.bindings, &Bindings::default(), &pawn.bindings);
            layout.fit_to(pawn.hints());
            layout.faults(&situation, tick.graph()[node].name()).into_iter().for_each(|fault| tick.report(fault));
        }
    }
}
