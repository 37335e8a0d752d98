//! A server from one level to the next, and its clients' coming and going.

use super::{
    guest::{Guest, Stage, Stay},
    world::World,
};
use crate::{
    engine::*,
    net::{
        level::Offer,
        link::Listener,
        state::Ids,
        wire::{Bulletin, SNAPSHOT_SECONDS},
    },
    sim::Simulation,
};
use renet2::ServerEvent;
use std::net::SocketAddr;

pub(in crate::net) struct Server {
    pub listener: Listener,
    /// None is seated until so many are ready. Then they are in the order of their addresses.
    pub quorum: usize,
    pub(super) own_name: String,
    pub(super) guests: Vec<Guest>,
    /// Those who have gone, until a tick has let them go.
    pub(super) departed: Vec<Guest>,
    pub(super) world: Option<World>,
    pub(super) unsent_for: f32,
}

impl Server {
    pub fn new(listener: Listener, own_name: String) -> Self {
        Self { listener, quorum: 0, own_name, guests: Vec::new(), departed: Vec::new(), world: None, unsent_for: 0.0 }
    }

    /// Call it at the tick rate, whether or not a tick is played.
    pub fn receive(&mut self, dt: f32) {
        self.listener.receive(dt);
        while let Some(event) = self.listener.channels.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => {
                    let Some(address) = self.listener.address_of(client_id) else { continue };
                    let guest = Guest::new(client_id, address);
                    let offer = self.world.as_ref().map(|world| Bulletin::Level(world.offer.clone()));
                    offer.iter().for_each(|offer| guest.post(&mut self.listener.channels, offer));
                    self.guests.push(guest);
                }
                ServerEvent::ClientDisconnected { client_id, .. } => {
                    self.departed.extend(self.guests.extract_if(.., |guest| guest.client == client_id));
                }
            }
        }
        let era = self.era();
        self.guests.iter_mut().for_each(|guest| guest.receive(&mut self.listener.channels, era, dt));
        self.unsent_for += dt;
        if self.unsent_for > 2.0 * SNAPSHOT_SECONDS.max(dt) {
            self.unsent_for = 0.0;
            self.listener.send();
        }
    }

    /// Whether the scene in play is not the one that the last tick left.
    pub fn is_outdated(&self, sim: &Simulation) -> bool {
        self.world.as_ref().is_none_or(|world| world.scene != (sim.index.identity, sim.tick.clock.ticks))
    }

    /// Has every client open this level, which was `placed` so.
    pub fn begin_level(&mut self, sim: &mut Simulation, placed: &Graph, mut offer: Offer) {
        offer.era = self.era() + 1;
        for guest in self.guests.iter_mut().filter(|guest| guest.stay.stage != Stage::Leaving) {
            guest.stay = Stay::default();
            guest.post(&mut self.listener.channels, &Bulletin::Level(offer.clone()));
        }
        self.world = Some(World::new(sim, placed, offer, self.listener.terms.interval()));
        self.find_controllers(&mut sim.tick);
    }

    pub fn controller_at(&self, address: SocketAddr) -> Handle<Node> {
        self.guests.iter().find(|guest| guest.address == address).map(|guest| guest.stay.controller).unwrap_or_default()
    }

    pub fn ids(&self) -> Option<(u32, &Ids)> {
        self.world.as_ref().map(|world| (world.offer.era, &world.ledger.ids))
    }

    fn era(&self) -> u32 {
        self.world.as_ref().map_or(0, |world| world.offer.era)
    }
}
