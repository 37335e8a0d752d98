//! A client's end of the link.

use super::{
    carrier::Metered,
    handshake::{channels, key_of, Channel, Terms, Word, PATIENCE, PROTOCOL_ID},
    mailbox::{Mailbox, SERVER},
    packets::PacketKind,
    Wiring,
};
use crate::{
    math::Random,
    script::{Connection, Venue},
};
use renet2::RenetClient;
use renet2_netcode::{
    generate_random_bytes, ClientAuthentication, ConnectToken, NetcodeClientTransport, NetcodeDisconnectReason,
};
use std::{net::SocketAddr, time::Duration};

/// Seconds between two knocks, and until it gives up.
const KNOCK_EVERY: f32 = 0.2;
const KNOCK_FOR: f32 = 8.0;
const TOKEN_SECONDS: u64 = 30;
/// Read in one tick.
const MOST_PACKETS: usize = 512;
const FULL: &str = "the server is full. Try again when someone has left.";

pub(in crate::net) struct Caller {
    /// For tests: the shares of its messages that are damaged inside the encryption, sent and received.
    pub tampering: ([f32; 2], Random),
    channels: RenetClient,
    carrier: Metered,
    server: SocketAddr,
    mailbox: Mailbox,
    /// `None` until the server has answered a knock.
    transport: Option<NetcodeClientTransport>,
    pub terms: Terms,
    password: String,
    seconds: f32,
    knocks: f32,
}

impl Caller {
    /// The error is a cause and its cure.
    pub fn open(wiring: &Wiring, venue: &Venue, terms: Terms) -> Result<Self, String> {
        let (carrier, server) = wiring.call(&venue.address)?;
        Ok(Self {
            tampering: ([0.0; 2], Random::seeded(1)),
            channels: RenetClient::new(channels(), false),
            carrier: Metered::new(carrier),
            server,
            mailbox: Mailbox::default(),
            transport: None,
            terms,
            password: venue.password.clone(),
            seconds: 0.0,
            knocks: 0.0,
        })
    }

    /// The error is why the link has ended, and the cure. Messages from before that can still be read.
    pub fn receive(&mut self, dt: f32) -> Result<(), String> {
        self.seconds += dt;
        for (from, packet) in self.carrier.receive(dt, MOST_PACKETS) {
            match Word::of(&packet) {
                _ if from != self.server => {}
                Some(word) => self.hear(word)?,
                None if self.transport.is_some() && PacketKind::of(&packet).is_some() => {
                    self.mailbox.trays().incoming.push_back((SERVER, packet))
                }
                None => {}
            }
        }
        let Some(transport) = &mut self.transport else { return self.knock() };
        let elapsed = Duration::from_secs_f32(dt);
        self.channels.update(elapsed);
        let updated = transport.update(elapsed, &mut self.channels);
        match transport.disconnect_reason() {
            Some(NetcodeDisconnectReason::ConnectionDenied) => Err(FULL.to_owned()),
            Some(NetcodeDisconnectReason::DisconnectedByServer) => Err("the server has ended the game.".to_owned()),
            Some(NetcodeDisconnectReason::DisconnectedByClient) | None => {
                updated.map_err(|error| format!("the link has broken ({error}). Join again."))
            }
            Some(_) => Err(format!(
                "the connection to the server is lost: it has been silent for {PATIENCE} s. Join again if it is back."
            )),
        }
    }

    pub fn read(&mut self, channel: Channel) -> Option<Vec<u8>> {
        let message = self.channels.receive_message(channel)?;
        Some(self.tampered(message.to_vec(), 1))
    }

    pub fn write(&mut self, channel: Channel, message: Vec<u8>) {
        let message = self.tampered(message, 0);
        self.channels.send_message(channel, message);
    }

    pub fn send(&mut self) {
        // `receive` tells of a link that has ended.
        let _ = self.transport.as_mut().map(|transport| transport.send_packets(&mut self.channels));
        self.post();
    }

    pub fn close(&mut self) {
        self.transport.iter_mut().for_each(NetcodeClientTransport::disconnect);
        self.post();
    }

    pub fn connection(&self, loss: f32) -> Connection {
        let [bytes_in, bytes_out] = self.carrier.rates;
        Connection { ping: self.channels.rtt() as f32, loss, bytes_in, bytes_out }
    }

    fn knock(&mut self) -> Result<(), String> {
        if self.seconds >= self.knocks * KNOCK_EVERY {
            self.knocks += 1.0;
            self.carrier.send(self.server, &Word::Knock.packet());
        }
        let cause = || "no server answers there. Check the address, and that its UDP port is open.".to_owned();
        (self.seconds < KNOCK_FOR).then_some(()).ok_or_else(cause)
    }

    fn hear(&mut self, word: Word) -> Result<(), String> {
        match (word, &self.transport) {
            (Word::Greeting { terms, salt, seconds, is_full }, None) => {
                self.terms.accept(&terms)?;
                if is_full {
                    return Err(FULL.to_owned());
                }
                self.connect(&salt, Duration::from_secs(seconds.min(u32::MAX.into())))
            }
            (Word::WrongPassword, Some(transport)) if transport.is_connecting() => {
                Err("the password is wrong. Ask the host for it.".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// Whoever has the password has the key, and so can write their own token.
    fn connect(&mut self, salt: &[u8; 16], now: Duration) -> Result<(), String> {
        let key = key_of(&self.password, salt);
        let id = u64::from_le_bytes(generate_random_bytes());
        let token =
            ConnectToken::generate(now, PROTOCOL_ID, TOKEN_SECONDS, id, PATIENCE as i32, 0, vec![SERVER], None, &key);
        let secure = ClientAuthentication::Secure { connect_token: token.map_err(|error| error.to_string())? };
        let transport = NetcodeClientTransport::new(now, secure, self.mailbox.clone());
        self.transport = Some(transport.map_err(|error| error.to_string())?);
        Ok(())
    }

    fn post(&mut self) {
        self.mailbox.trays().outgoing.drain(..).for_each(|(_, packet)| self.carrier.send(self.server, &packet));
    }

    fn tampered(&mut self, mut message: Vec<u8>, way: usize) -> Vec<u8> {
        let (shares, random) = &mut self.tampering;
        if !message.is_empty() && random.unit() < shares[way] {
            let place = (random.unit() * message.len() as f32) as usize % message.len();
            match (random.unit() * 4.0) as u8 {
                0 => message.truncate(place.max(1)),
                1 => message[place..].iter_mut().take(4).for_each(|byte| *byte = u8::MAX),
                _ => message[place] = (random.unit() * 256.0) as u8,
            }
        }
        message
    }
}
