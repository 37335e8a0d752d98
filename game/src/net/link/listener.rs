//! A server's end of the link.

use super::{
    carrier::Metered,
    handshake::{channels, key_of, Terms, Word, KNOCK_BYTES, PATIENCE, PROTOCOL_ID},
    mailbox::{Mailbox, SERVER},
    packets::PacketKind,
    Wiring,
};
use crate::script::{Connection, Venue};
use fyrox::fxhash::FxHashMap;
use renet2::{ClientId, RenetServer};
use renet2_netcode::{generate_random_bytes, NetcodeServerTransport, ServerAuthentication, ServerSetupConfig};
use std::{net::SocketAddr, time::Duration};

/// The protocol's limit.
pub(in crate::net) const MOST_CLIENTS: usize = 1024;
/// Read in one tick.
const MOST_PACKETS: usize = 4096;
const MOST_PACKETS_OF_ONE: u32 = 32;
/// Knocks, and requests to connect, that are answered in one tick.
const MOST_CALLS: usize = 64;

pub(in crate::net) struct Listener {
    pub channels: RenetServer,
    carrier: Metered,
    mailbox: Mailbox,
    transport: NetcodeServerTransport,
    pub terms: Terms,
    salt: [u8; 16],
    age: Duration,
    /// The packet that told each new client that it is in, and when.
    welcomes: FxHashMap<SocketAddr, (Vec<u8>, Duration)>,
}

impl Listener {
    /// The error is a cause and its cure.
    pub fn open(wiring: &Wiring, venue: &Venue, terms: Terms, most_clients: usize) -> Result<Self, String> {
        if !(1..=MOST_CLIENTS).contains(&most_clients) {
            return Err(format!("`with_most_clients` is given {most_clients}. Give it 1 to {MOST_CLIENTS}."));
        }
        let carrier = Metered::new(wiring.listen(&venue.address)?);
        let mailbox = Mailbox::default();
        let salt = generate_random_bytes();
        let config = ServerSetupConfig {
            current_time: Duration::ZERO,
            // The key is new, so there is no token from before.
            max_token_lifetime: 0,
            max_clients: most_clients,
            protocol_id: PROTOCOL_ID,
            socket_addresses: vec![vec![SERVER]],
            authentication: ServerAuthentication::Secure { private_key: key_of(&venue.password, &salt) },
        };
        let transport = NetcodeServerTransport::new(config, mailbox.clone()).map_err(|error| error.to_string())?;
        Ok(Self {
            channels: RenetServer::new(channels()),
            carrier,
            mailbox,
            transport,
            terms,
            salt,
            age: Duration::ZERO,
            welcomes: FxHashMap::default(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.carrier.address()
    }

    pub fn address_of(&self, client: ClientId) -> Option<SocketAddr> {
        self.transport.client_addr(client).map(|(_, address)| address)
    }

    pub fn receive(&mut self, dt: f32) {
        let elapsed = Duration::from_secs_f32(dt);
        self.age += elapsed;
        let callers = self.sort_packets(dt);
        self.channels.update(elapsed);
        // Its socket has no errors.
        let _ = self.transport.update(elapsed, &mut self.channels);
        let turned_away = std::mem::take(&mut self.mailbox.trays().turned_away);
        self.welcomes.retain(|_, welcome| (self.age - welcome.1).as_secs_f32() < PATIENCE);
        for (caller, kind) in callers {
            if kind == PacketKind::Response {
                self.welcome(caller);
            } else if turned_away.contains(&caller) {
                self.carrier.send(caller, &Word::WrongPassword.packet());
            }
        }
        // A client names its own time limit in its token.
        for client in self.transport.clients_id_iter() {
            if self.transport.time_since_last_received_packet(client).is_some_and(|it| it.as_secs_f32() > PATIENCE) {
                self.channels.disconnect(client);
            }
        }
        self.post();
    }

    pub fn send(&mut self) {
        self.transport.send_packets(&mut self.channels);
        self.post();
    }

    pub fn close(&mut self) {
        self.transport.disconnect_all(&mut self.channels);
        self.post();
    }

    pub fn connection(&self, loss: f32) -> Connection {
        let pings = self.channels.clients_id_iter().map(|client| self.channels.rtt(client) as f32);
        let [bytes_in, bytes_out] = self.carrier.rates;
        Connection { ping: pings.fold(0.0, f32::max), loss, bytes_in, bytes_out }
    }

    /// Answers knocks, and hands the rest to the protocol. Returns the requests and responses among those.
    fn sort_packets(&mut self, dt: f32) -> Vec<(SocketAddr, PacketKind)> {
        let mut counts: FxHashMap<SocketAddr, u32> = FxHashMap::default();
        let mut callers: Vec<(SocketAddr, PacketKind)> = Vec::new();
        let mut knocks = 0;
        for (from, packet) in self.carrier.receive(dt, MOST_PACKETS) {
            let is_busy = knocks + callers.len() >= MOST_CALLS;
            match PacketKind::of(&packet) {
                _ if *counts.entry(from).and_modify(|count| *count += 1).or_insert(1) > MOST_PACKETS_OF_ONE => {}
                _ if packet.len() >= KNOCK_BYTES && matches!(Word::of(&packet), Some(Word::Knock)) && !is_busy => {
                    knocks += 1;
                    let is_full = self.transport.connected_clients() >= self.transport.max_clients();
                    let terms = self.terms.clone();
                    let salt = self.salt;
                    let seconds = self.age.as_secs();
                    self.carrier.send(from, &Word::Greeting { terms, salt, seconds, is_full }.packet());
                }
                Some(PacketKind::Request | PacketKind::Response) if is_busy => {}
                Some(kind) => {
                    callers.extend(matches!(kind, PacketKind::Request | PacketKind::Response).then_some((from, kind)));
                    self.mailbox.trays().incoming.push_back((from, packet));
                }
                None => {}
            }
        }
        callers
    }

    /// The protocol tells a client that it is in only once, unless it has nothing else to send. One that still asks has
    /// missed that.
    fn welcome(&mut self, caller: SocketAddr) {
        let is_it = |(to, packet): &&(SocketAddr, Vec<u8>)| {
            *to == caller && PacketKind::of(packet) == Some(PacketKind::KeepAlive)
        };
        if let Some((_, packet)) = self.mailbox.trays().outgoing.iter().find(is_it) {
            self.welcomes.insert(caller, (packet.clone(), self.age));
        } else if let Some((packet, _)) = self.welcomes.get(&caller) {
            self.carrier.send(caller, packet);
        }
    }

    fn post(&mut self) {
        self.mailbox.trays().outgoing.drain(..).for_each(|(to, packet)| self.carrier.send(to, &packet));
    }
}
