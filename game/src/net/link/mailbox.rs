//! The socket that the protocol is given. The kit empties and fills it, and so can put limits and words of its own round it.

use fyrox::core::parking_lot::{Mutex, MutexGuard};
use renet2_netcode::{ClientSocket, NetcodeTransportError, ServerSocket};
use std::{
    collections::VecDeque,
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::Arc,
};

/// What the protocol knows every server as. A server cannot know by which address a client reaches it.
pub(super) const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

#[derive(Clone, Debug, Default)]
pub(super) struct Mailbox(Arc<Mutex<Trays>>);

#[derive(Debug, Default)]
pub(super) struct Trays {
    pub incoming: VecDeque<(SocketAddr, Vec<u8>)>,
    pub outgoing: Vec<(SocketAddr, Vec<u8>)>,
    /// Those whose packets the protocol could not read, and those that it has let go.
    pub turned_away: Vec<SocketAddr>,
}

impl Mailbox {
    pub fn trays(&self) -> MutexGuard<'_, Trays> {
        self.0.lock()
    }
}

macro_rules! socket {
    ($socket:ident { $($more:item)* }) => {
        impl $socket for Mailbox {
            fn is_encrypted(&self) -> bool {
                false
            }
            fn is_reliable(&self) -> bool {
                false
            }
            fn addr(&self) -> io::Result<SocketAddr> {
                Ok(SERVER)
            }
            fn is_closed(&mut self) -> bool {
                false
            }
            fn close(&mut self) {}
            fn preupdate(&mut self) {}
            fn postupdate(&mut self) {}
            fn try_recv(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
                let (from, packet) = self.trays().incoming.pop_front().ok_or(io::ErrorKind::WouldBlock)?;
                Ok((io::Read::read(&mut &packet[..], buffer)?, from))
            }
            fn send(&mut self, to: SocketAddr, packet: &[u8]) -> Result<(), NetcodeTransportError> {
                self.trays().outgoing.push((to, packet.to_vec()));
                Ok(())
            }
            $($more)*
        }
    };
}

socket!(ClientSocket {});
socket!(ServerSocket {
    fn connection_denied(&mut self, _: SocketAddr) {}
    fn connection_accepted(&mut self, _: u64, _: SocketAddr) {}
    fn disconnect(&mut self, address: SocketAddr) {
        self.trays().turned_away.push(address);
    }
});
