//! What takes packets from one machine to another.

use std::{
    io::ErrorKind,
    net::{SocketAddr, UdpSocket},
};

/// Of a packet, in bytes. It is the protocol's.
pub(super) const LONGEST_PACKET: usize = 1400;

pub(super) trait Carrier: Send {
    fn address(&self) -> SocketAddr;
    /// Any packet may be lost, so one that cannot be sent is no error.
    fn send(&mut self, to: SocketAddr, packet: &[u8]);
    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)>;
}

impl Carrier for UdpSocket {
    fn address(&self) -> SocketAddr {
        self.local_addr().unwrap_or(([0; 4], 0).into())
    }

    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        let _ = self.send_to(packet, to);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let mut buffer = [0; LONGEST_PACKET];
        match self.recv_from(&mut buffer) {
            Ok((length, from)) => Some((from, buffer[..length].to_vec())),
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            // Windows tells of a packet that is too long, or of an earlier one that found no one.
            Err(_) => Some((self.address(), Vec::new())),
        }
    }
}

/// A carrier that counts its bytes.
pub(super) struct Metered {
    carrier: Box<dyn Carrier>,
    seconds: f32,
    counts: [u32; 2],
    /// In and out, in the last whole second.
    pub rates: [u32; 2],
}

impl Metered {
    pub fn new(carrier: Box<dyn Carrier>) -> Self {
        Self { carrier, seconds: 0.0, counts: [0; 2], rates: [0; 2] }
    }

    pub fn address(&self) -> SocketAddr {
        self.carrier.address()
    }

    pub fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.counts[1] = self.counts[1].saturating_add(packet.len() as u32);
        self.carrier.send(to, packet);
    }

    /// What has come in the last `dt` seconds, up to `most` packets. The rest wait, or are lost.
    pub fn receive(&mut self, dt: f32, most: usize) -> Vec<(SocketAddr, Vec<u8>)> {
        self.seconds += dt;
        if self.seconds >= 1.0 {
            self.seconds = 0.0;
            self.rates = std::mem::take(&mut self.counts);
        }
        let packets: Vec<(SocketAddr, Vec<u8>)> = std::iter::from_fn(|| self.carrier.receive()).take(most).collect();
        self.counts[0] = self.counts[0].saturating_add(packets.iter().map(|(_, packet)| packet.len() as u32).sum());
        packets
    }
}
