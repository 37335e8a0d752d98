//! The real editor without a window, with the stock scripts and prefabs.

mod checks;
mod command_line;
mod gizmos;
mod inspector;
mod manual;
mod prefabs;
mod reference;
mod reload;
mod rows;
mod script_list;
mod studio;
