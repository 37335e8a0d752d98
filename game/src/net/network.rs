//! What this machine is on the network, as the plugin knows it.

use super::{
    client::Client,
    level::Offer,
    link::{Caller, Listener, Terms, Wiring},
    server::Server,
};
use crate::{
    engine::*,
    level::Loaders,
    script::{Plan, Side},
    sim::{Peer, Simulation},
};
use std::net::SocketAddr;

#[derive(Default)]
enum Role {
    #[default]
    Alone,
    Server(Box<Server>),
    Client(Box<Client>),
}

#[derive(Default, Visit)]
#[visit(optional)]
pub(crate) struct Network {
    /// A hot reload keeps only this, and so hosts or joins again.
    pub plan: Plan,
    #[visit(skip)]
    pub wiring: Wiring,
    #[visit(skip)]
    role: Role,
}

impl Network {
    pub fn side(&self) -> Side {
        match (&self.role, &self.plan) {
            (Role::Client(client), _) if client.is_away => Side::Client,
            (_, Plan::Serve(_)) => Side::Dedicated,
            (Role::Server(_), _) => Side::Host,
            _ => Side::Alone,
        }
    }

    /// Whether it has a plan that it has yet to set about.
    pub fn is_idle(&self) -> bool {
        matches!(self.role, Role::Alone) && self.plan != Plan::Alone
    }

    /// The error is a cause and its cure.
    pub fn begin(&mut self, terms: Terms, most_clients: usize) -> Result<(), String> {
        self.role = match &self.plan {
            Plan::Alone => Role::Alone,
            Plan::Host(venue) | Plan::Serve(venue) => {
                let listener = Listener::open(&self.wiring, venue, terms, most_clients)?;
                Role::Server(Box::new(Server::new(listener, venue.name.clone())))
            }
            Plan::Join(venue) => {
                Role::Client(Box::new(Client::new(Caller::open(&self.wiring, venue, terms)?, venue.name.clone())))
            }
        };
        Ok(())
    }

    /// Says goodbye, and is alone.
    pub fn end(&mut self) {
        match std::mem::take(&mut self.role) {
            Role::Alone => {}
            Role::Server(mut server) => server.listener.close(),
            Role::Client(mut client) => client.caller.close(),
        }
        self.plan = Plan::Alone;
    }

    /// Call it at the tick rate, whether or not a tick is played. The error is why a client cannot go on.
    pub fn receive(&mut self, dt: f32) -> Result<(), String> {
        match &mut self.role {
            Role::Alone => {}
            Role::Server(server) => server.receive(dt),
            Role::Client(client) => {
                client.receive(dt);
                client.failure.take().map_or(Ok(()), Err)?;
            }
        }
        Ok(())
    }

    /// The level that a client is to open now.
    pub fn take_offer(&mut self) -> Option<Offer> {
        let Role::Client(client) = &mut self.role else { return None };
        client.opening = Some(client.offer.take()?);
        client.is_away = true;
        client.opening.clone()
    }

    /// Where a server listens.
    pub fn address(&self) -> Option<SocketAddr> {
        let Role::Server(server) = &self.role else { return None };
        Some(server.listener.address())
    }
}

/// For a rig, which has both ends.
#[cfg(feature = "playtest")]
impl Network {
    /// Has a server seat no one until so many are ready, and then all in the order of their addresses.
    pub fn wait_for(&mut self, clients: usize) {
        if let Role::Server(server) = &mut self.role {
            server.quorum = clients;
        }
    }

    pub fn controller_at(&self, address: SocketAddr) -> Handle<Node> {
        let Role::Server(server) = &self.role else { return Handle::NONE };
        server.controller_at(address)
    }

    /// What a client has for this node of its server's.
    pub fn twin_of(&self, server: &Self, node: Handle<Node>) -> Option<Handle<Node>> {
        let (Role::Client(client), Role::Server(server)) = (&self.role, &server.role) else { return None };
        let ((era, own), (their_era, theirs)) = client.ids().zip(server.ids())?;
        own.resolve(theirs.reference(node)).filter(|_| era == their_era)
    }

    pub fn correction(&self) -> f32 {
        let Role::Client(client) = &self.role else { return 0.0 };
        client.correction()
    }

    pub fn tamper(&mut self, shares: [f32; 2], seed: u64) {
        if let Role::Client(client) = &mut self.role {
            client.caller.tampering = (shares, crate::math::Random::seeded(seed));
        }
    }
}

/// The network with what it needs to open files, for the length of one call from the engine.
pub(crate) struct Bound<'a> {
    pub network: &'a mut Network,
    pub loaders: Loaders<'a>,
}

impl Bound<'_> {
    /// Whether the scene in play is new to it, so that [`Self::begin_level`] must be called.
    pub fn is_outdated(&self, sim: &Simulation) -> bool {
        match &self.network.role {
            Role::Alone => false,
            Role::Server(server) => server.is_outdated(sim),
            Role::Client(client) => client.opening.is_some(),
        }
    }

    /// `placed` is the level as it was opened.
    pub fn begin_level(&mut self, sim: &mut Simulation, placed: &Graph, offer: Offer) {
        match &mut self.network.role {
            Role::Alone => {}
            Role::Server(server) => server.begin_level(sim, placed, offer),
            Role::Client(client) => client.begin_level(sim, placed, &offer),
        }
    }

    fn peer(&mut self) -> Option<&mut dyn Peer> {
        match &mut self.network.role {
            Role::Server(server) => Some(&mut **server),
            Role::Client(client) if client.is_away => Some(&mut **client),
            _ => None,
        }
    }
}

macro_rules! pass_on {
    ($($call:ident),*) => {
        $(fn $call(&mut self, sim: &mut Simulation) {
            self.peer().into_iter().for_each(|peer| peer.$call(sim));
        })*
    };
}

impl Peer for Bound<'_> {
    fn open_tick(&mut self, sim: &mut Simulation) {
        match &mut self.network.role {
            Role::Alone => {}
            Role::Server(server) => server.open_tick(sim),
            Role::Client(client) => client.catch_up(sim, self.loaders),
        }
    }

    pass_on!(give_commands, before_forecast, before_shots, after_step, after_pawns, close_tick, after_showing);
}
