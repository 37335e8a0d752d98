//! A simulated network, which delays, shuffles and loses packets the same way in every run. It opens no socket.

use super::carrier::Carrier;
use crate::math::Random;
use fyrox::core::parking_lot::Mutex;
use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

/// How a simulated link treats each packet, either way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Seconds, one way.
    pub latency: f32,
    /// Seconds, to either side of that.
    pub jitter: f32,
    /// The share of packets that are lost, from 0 to 1.
    pub loss: f32,
    /// Another gives other delays and losses.
    pub seed: u64,
}

impl Link {
    /// As within a city.
    pub const GOOD: Self = Self::new(0.02, 0.002, 0.002);
    /// As across a continent.
    pub const FAIR: Self = Self::new(0.05, 0.01, 0.02);
    /// As across an ocean, from a poor wireless network.
    pub const BAD: Self = Self::new(0.125, 0.025, 0.1);

    /// With the seed 1.
    pub const fn new(latency: f32, jitter: f32, loss: f32) -> Self {
        Self { latency, jitter, loss, seed: 1 }
    }

    /// With another.
    pub const fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// Machine 0 is the server.
#[derive(Clone)]
pub(crate) struct Ether(Arc<Mutex<Air>>);

struct Air {
    link: Link,
    random: Random,
    microseconds: u64,
    packets_sent: u64,
    machines: BTreeMap<u32, Machine>,
}

#[derive(Default)]
struct Machine {
    /// Each time that it opens a port, it gets the next.
    port: u16,
    is_cut_off: bool,
    /// By when they arrive, each with its sender.
    coming: BTreeMap<(u64, u64), (SocketAddr, Vec<u8>)>,
    /// In and out.
    bytes: [u64; 2],
}

impl Ether {
    pub fn new(link: Link) -> Self {
        let random = Random::seeded(link.seed);
        Self(Arc::new(Mutex::new(Air { link, random, microseconds: 0, packets_sent: 0, machines: BTreeMap::new() })))
    }

    pub fn pass(&self, seconds: f32) {
        self.0.lock().microseconds += (seconds * 1e6).round() as u64;
    }

    /// Until it opens another port.
    pub fn cut_off(&self, machine: u32) {
        self.0.lock().machines.entry(machine).or_default().is_cut_off = true;
    }

    /// In and out, so far.
    pub fn bytes_of(&self, machine: u32) -> [u64; 2] {
        self.0.lock().machines.get(&machine).map_or([0; 2], |machine| machine.bytes)
    }

    pub fn address_of(&self, machine: u32) -> SocketAddr {
        (Ipv4Addr::from_bits(machine), self.0.lock().machines.get(&machine).map_or(0, |it| it.port)).into()
    }

    /// What is on its way to a machine or from it.
    pub fn packets_of(&self, machine: u32) -> Vec<Vec<u8>> {
        let address = self.address_of(machine);
        let air = self.0.lock();
        let all = air.machines.iter().flat_map(|(&to, receiver)| receiver.coming.values().map(move |sent| (to, sent)));
        all.filter(|(to, (from, _))| *to == machine || *from == address).map(|(_, sent)| sent.1.clone()).collect()
    }

    /// As if one of the two had sent it.
    pub fn carry(&self, from: SocketAddr, to: SocketAddr, packet: &[u8]) {
        let air = &mut *self.0.lock();
        let delay = (air.link.latency + air.link.jitter * air.random.signed()).max(0.0);
        let is_lost = air.random.unit() < air.link.loss;
        air.packets_sent += 1;
        let Some(sender) = air.machine_at(from) else { return };
        sender.bytes[1] += packet.len() as u64;
        let is_lost = is_lost || sender.is_cut_off;
        let arrival = (air.microseconds + (delay * 1e6) as u64, air.packets_sent);
        if let Some(receiver) = air.machine_at(to).filter(|receiver| !is_lost && !receiver.is_cut_off) {
            receiver.coming.insert(arrival, (from, packet.to_vec()));
        }
    }

    pub(super) fn open_port(&self, machine: u32) -> impl Carrier {
        {
            let mut air = self.0.lock();
            let opened = air.machines.entry(machine).or_default();
            *opened = Machine { port: opened.port.wrapping_add(1), bytes: opened.bytes, ..Machine::default() };
        }
        Port { ether: self.clone(), address: self.address_of(machine) }
    }
}

impl Air {
    fn machine_at(&mut self, address: SocketAddr) -> Option<&mut Machine> {
        let SocketAddr::V4(address) = address else { return None };
        self.machines.get_mut(&address.ip().to_bits()).filter(|machine| machine.port == address.port())
    }
}

struct Port {
    ether: Ether,
    address: SocketAddr,
}

impl Carrier for Port {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.ether.carry(self.address, to, packet);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let mut air = self.ether.0.lock();
        let now = air.microseconds;
        let machine = air.machine_at(self.address).filter(|machine| !machine.is_cut_off)?;
        let (from, packet) = machine.coming.first_entry().filter(|first| first.key().0 <= now)?.remove();
        machine.bytes[0] += packet.len() as u64;
        Some((from, packet))
    }
}
