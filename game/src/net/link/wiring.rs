//! From an address as a person types it to a carrier.

use super::{carrier::Carrier, Ether};
use crate::script::Venue;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

/// What this machine is plugged into.
#[derive(Clone, Default)]
pub(crate) enum Wiring {
    #[default]
    Udp,
    /// As the machine with this number, whatever the address.
    Simulated(Ether, u32),
}

impl Wiring {
    /// The error is a cause and its cure.
    pub(super) fn listen(&self, address: &str) -> Result<Box<dyn Carrier>, String> {
        if let Self::Simulated(ether, machine) = self {
            return Ok(Box::new(ether.open_port(*machine)));
        }
        let port = if address.is_empty() { Ok(Venue::PORT) } else { address.parse() };
        bind(port.map_or_else(|_| resolve(address), |port: u16| Ok((Ipv4Addr::UNSPECIFIED, port).into()))?)
    }

    /// With the server's address. The error is a cause and its cure.
    pub(super) fn call(&self, address: &str) -> Result<(Box<dyn Carrier>, SocketAddr), String> {
        if let Self::Simulated(ether, machine) = self {
            return Ok((Box::new(ether.open_port(*machine)), ether.address_of(0)));
        }
        let server = resolve(address)?;
        if server.port() == 0 || server.ip().is_unspecified() {
            return Err(format!("no server can be at {server}. Give its machine and its port, like {EXAMPLE}."));
        }
        let own: IpAddr = match server.ip() {
            IpAddr::V4(ip) => (if ip.is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }).into(),
            IpAddr::V6(ip) => (if ip.is_loopback() { Ipv6Addr::LOCALHOST } else { Ipv6Addr::UNSPECIFIED }).into(),
        };
        Ok((bind((own, 0).into())?, server))
    }
}

const EXAMPLE: &str = "192.168.1.20:5757";

fn resolve(address: &str) -> Result<SocketAddr, String> {
    let unusable =
        |cause: &dyn std::fmt::Display| format!("\"{address}\" is no address ({cause}). Give one like {EXAMPLE}.");
    if address.bytes().all(|letter| letter.is_ascii_digit()) {
        return Err(unusable(&"it names no machine, and a port is at most 65535"));
    }
    let has_port = address.contains(':') && address.parse::<IpAddr>().is_err();
    let found = if has_port { address.to_socket_addrs() } else { (address, Venue::PORT).to_socket_addrs() };
    // A server that is given no address listens on IPv4.
    found.map_err(|error| unusable(&error))?.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| unusable(&"nothing has it"))
}

fn bind(address: SocketAddr) -> Result<Box<dyn Carrier>, String> {
    let socket = UdpSocket::bind(address).and_then(|socket| socket.set_nonblocking(true).map(|()| socket));
    let cure = "Give another port, or an address of this machine.";
    Ok(Box::new(socket.map_err(|error| format!("{address} cannot be opened: {error}. {cure}"))?))
}
