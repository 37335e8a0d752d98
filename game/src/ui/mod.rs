//! The HUD and the pause menu, on fyrox-ui, and the player's settings.

mod builder;
mod canvas;
mod fonts;
mod hud;
mod keys;
mod menu;
mod panel;
mod settings;
mod widgets;

pub(crate) use canvas::Canvas;
pub(crate) use hud::hud_panels;
pub(crate) use menu::{Extras, Keys, Menu, MenuOutcome};
pub(crate) use panel::{Click, Panel};
pub(crate) use settings::{Quality, Settings, SettingsFile};
pub(crate) use widgets::{notices, Curtain, HudSource};
