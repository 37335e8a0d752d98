//! This machine's place in a game that several share.

use super::post::Post;
use crate::engine::*;
use fyrox::scene::graph::event::GraphEvent;

/// Where a [`Part`](super::Part)'s `tick` and `after_physics` run in a game over a network. Its `start`, `present` and
/// `draw` run on every machine.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Runs {
    /// At or under a pawn it runs everywhere, and is predicted. Elsewhere only the server runs it. Clients get its state.
    AsUsual,
    /// On every machine, and the server's state overrules. It decides nothing without `Tick::has_authority`.
    Everywhere,
    /// Only on the server, which sends nothing of it.
    OnServer,
    /// Each machine runs its own, as of a camera or of water. Only changes to its settings are sent.
    Apart,
}

/// Where to host or join a game, and as whom. An address turns into one.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Venue {
    pub(crate) address: String,
    pub(crate) password: String,
    pub(crate) name: String,
}

impl Venue {
    /// The UDP port of an address that names none.
    pub const PORT: u16 = 5757;

    /// `[ADDRESS:]PORT` to host on, or `HOST[:PORT]` to join.
    pub fn new(address: &str) -> Self {
        Self { address: address.trim().to_owned(), ..Self::default() }
    }

    /// Only those who know it can join, or read the traffic.
    pub fn with_password(self, password: &str) -> Self {
        Self { password: password.to_owned(), ..self }
    }

    /// What the others call this machine's player.
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }
}

impl From<&str> for Venue {
    fn from(address: &str) -> Self {
        Self::new(address)
    }
}

/// What this machine is to do on the network.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
pub(crate) enum Plan {
    #[default]
    Alone,
    Host(Venue),
    /// With no player of its own.
    Serve(Venue),
    Join(Venue),
}

impl Plan {
    pub fn venue(&self) -> Option<&Venue> {
        match self {
            Self::Alone => None,
            Self::Host(venue) | Self::Serve(venue) | Self::Join(venue) => Some(venue),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Side {
    #[default]
    Alone,
    Host,
    Dedicated,
    Client,
}

/// How this machine's link is doing. A server's figures are of all its clients.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Connection {
    /// Seconds there and back. On a server, the worst.
    pub ping: f32,
    /// The share of packets that are lost. On a server, the worst.
    pub loss: f32,
    /// Received in the last second.
    pub bytes_in: u32,
    /// Sent in the last second.
    pub bytes_out: u32,
}

#[derive(Default)]
pub(crate) struct Standing {
    pub side: Side,
    /// On a client, the pawn that it predicts.
    pub own_pawn: Handle<Node>,
    pub is_replaying: bool,
    /// Whether scripts are showing a tick. What they add then stays on this machine.
    pub is_showing: bool,
    /// The nodes that the simulation has added, and all that have gone, until the network has heard of them.
    pub changes: Vec<GraphEvent>,
    pub request: Option<Plan>,
    /// Whether the menu offers to host and to join.
    pub is_in_menu: bool,
    pub connection: Connection,
    pub post: Post,
}
