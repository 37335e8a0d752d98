//! The HUD and the pause menu, on fyrox-ui, and the player's settings.

mod builder;
mod canvas;
mod digest;
mod fonts;
mod house_settings;
mod hud;
mod keys;
mod lobby;
mod menu;
mod menu_rows;
mod panel;
mod settings;
mod settings_file;
mod touch;
mod widgets;

pub(crate) use canvas::Canvas;
pub(crate) use digest::Digest;
pub(crate) use house_settings::HouseSettings;
pub(crate) use hud::hud_panels;
pub(crate) use menu::{Menu, MenuOutcome};
pub(crate) use menu_rows::{Extras, Keys};
pub(crate) use panel::{scale_of, Click, Panel};
pub(crate) use settings::{Quality, Settings};
pub(crate) use settings_file::SettingsFile;
pub(crate) use touch::TouchControls;
pub(crate) use widgets::{missing_pad, notices, Curtain, HudScene, HudSource};
