//! The HUD and the pause menu, on fyrox-ui, and the player's settings.

mod canvas;
mod fonts;
mod hud;
mod keys;
mod menu;
mod settings;

pub(crate) use canvas::{Canvas, Click, Panel};
pub(crate) use hud::Hud;
pub(crate) use menu::{Keys, Menu, MenuOutcome};
pub(crate) use settings::{Quality, Settings, SettingsFile};
