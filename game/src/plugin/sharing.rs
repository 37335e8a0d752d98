//! What a game chooses of the network before play.

use super::Pawnkit;
use crate::script::{Plan, Venue};
use std::net::SocketAddr;

/// A game over a network. In play, see [`Tick::host_game`](crate::script::Tick::host_game).
impl Pawnkit {
    /// Plays, and lets others join, as `--host` does.
    pub fn host(self, venue: impl Into<Venue>) -> Self {
        self.with_plan(Plan::Host(venue.into()))
    }

    /// The same with no player of its own, and [`Self::without_presentation`].
    pub fn serve(self, venue: impl Into<Venue>) -> Self {
        self.with_plan(Plan::Serve(venue.into())).without_presentation()
    }

    /// Plays on that server, in its level, as `--join` does. If it cannot, it opens its own level and says why.
    pub fn join(self, venue: impl Into<Venue>) -> Self {
        self.with_plan(Plan::Join(venue.into()))
    }

    /// Takes in no more than so many clients, from 1 to 1,024. Otherwise it is 64.
    pub fn with_most_clients(mut self, count: usize) -> Self {
        self.options.most_clients = count;
        self
    }

    /// Gives the menu a page on which to host and to join.
    pub fn with_network_menu(mut self) -> Self {
        self.options.has_network_menu = true;
        self
    }

    /// Where it listens, while it is a server.
    pub fn address(&self) -> Option<SocketAddr> {
        self.network.address()
    }

    pub(crate) fn with_plan(mut self, plan: Plan) -> Self {
        self.network.plan = plan;
        self
    }
}
