//! Pawnkit's gizmos and set-up checks for any Fyrox editor: `pawnkit_editor::add_kit(&mut editor, Pawnkit::new);`

#![warn(missing_docs)]

mod fault_list;
mod placing;
mod plugin;
mod script_list;
mod settings;

pub use settings::prepare_settings;

use fyroxed_base::Editor;
use pawnkit::{
    hot::{Game, HotGame},
    Pawnkit,
};
use plugin::KitPlugin;
use std::{cell::RefCell, rc::Rc};

/// Adds the game that `kit` makes, with its scripts, gizmos and checks. Call it instead of `add_game_plugin`.
pub fn add_kit(editor: &mut Editor, kit: impl Fn() -> Pawnkit) {
    editor.add_game_plugin(kit());
    add_plugin(editor, Rc::new(RefCell::new(Box::new(kit()))));
}

/// The same with hot reload, for the `cdylib` package that calls `pawnkit::export_game!`.
pub fn add_hot_kit(editor: &mut Editor, package: &str) -> Result<(), String> {
    let game = HotGame::start(package)?;
    add_plugin(editor, game.newest());
    editor.add_dynamic_plugin_custom(game)
}

fn add_plugin(editor: &mut Editor, game: Rc<RefCell<Box<dyn Game>>>) {
    // It goes first, so that an instance has its prefab's fields before the Inspector reads them.
    editor.plugins.0.insert(0, Some(Box::new(KitPlugin::new(game))));
}
