//! The web page round the game, which `pawnkit-web` writes.

mod binding;
mod drops;
mod site;

pub(crate) use binding::{page, Page};
pub(crate) use site::{open_site, unpack};

/// What the plugin remembers of the page.
#[derive(Default)]
pub(crate) struct PageState {
    pub has_begun: bool,
    pub drops: drops::Drops,
}
