//! The command line's part in a game over a network.

use crate::{
    playtest::Rig,
    plugin::fail,
    script::{Plan, Venue},
};
use clap::Args;
use std::{
    net::{Ipv4Addr, UdpSocket},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// After a stall, a run with no window catches up by at most so much.
const MOST_LAG: Duration = Duration::from_millis(250);

#[derive(Args, Debug)]
pub(super) struct NetworkFlags {
    /// Play, and let others join. Without an address, on every interface.
    #[arg(long, value_name = "[ADDRESS:]PORT", group = "network", conflicts_with_all = ["check", "playtest", "record"])]
    host: Option<String>,
    /// The same with no window, sound or player. It prints "Listening on ADDRESS:PORT"; port 0 picks a free one.
    #[arg(long, value_name = "[ADDRESS:]PORT", group = "network", conflicts_with_all = ["check", "playtest", "record", "players"])]
    serve: Option<String>,
    /// Play on that server, in its level. With a playtest, only its length and its input count.
    #[arg(long, value_name = "HOST:PORT", group = "network", conflicts_with_all = ["check", "record", "players"])]
    join: Option<String>,
    /// Host on the loopback address, and open so many more windows that join.
    #[arg(long, value_name = "N", group = "network", conflicts_with_all = ["check", "playtest", "record"])]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=8))]
    clients: Option<u8>,
    /// With those: only someone who knows it can join, or read the traffic.
    #[arg(long, value_name = "TEXT", requires = "network", allow_hyphen_values = true)]
    password: Option<String>,
    /// With those: what the others call this player.
    #[arg(long, value_name = "TEXT", requires = "network", allow_hyphen_values = true)]
    name: Option<String>,
    /// End when the standard input does, which a host that has opened this window holds.
    #[arg(long, hide = true, requires = "join")]
    tied: bool,
}

impl NetworkFlags {
    pub fn plan(&self) -> Plan {
        let at = |address: &str| {
            let [password, name] = [&self.password, &self.name].map(|text| text.as_deref().unwrap_or_default());
            Venue::new(address).with_password(password).with_name(name)
        };
        match (&self.host, &self.serve, &self.join, self.clients) {
            (Some(address), ..) => Plan::Host(at(address)),
            (_, Some(address), ..) => Plan::Serve(at(address)),
            (_, _, Some(address), _) => Plan::Join(at(address)),
            (.., Some(_)) => Plan::Host(at(&free_loopback_address())),
            _ => Plan::Alone,
        }
    }

    /// For a window that a host has opened.
    pub fn end_with_host(&self) {
        if self.tied {
            std::thread::spawn(|| {
                let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
                std::process::exit(0)
            });
        }
    }

    /// They end when this program does.
    pub fn open_clients(&self, venue: &Venue, level: Option<&Path>) -> Vec<Child> {
        let open = |_| {
            let mut command = Command::new(std::env::current_exe()?);
            command.args(["--tied", "--join", &venue.address, "--password", &venue.password]).args(level);
            command.stdin(Stdio::piped()).spawn()
        };
        let opened: std::io::Result<Vec<Child>> = (0..self.clients.unwrap_or(0)).map(open).collect();
        opened.unwrap_or_else(|error| fail(&format!("--clients: a client cannot be started: {error}. Use --join.")))
    }
}

fn free_loopback_address() -> String {
    let address = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|socket| socket.local_addr());
    address.unwrap_or_else(|error| fail(&format!("--clients: no port can be opened: {error}. Use --host."))).to_string()
}

/// Plays until the run is over, as fast as the clock goes, and prints each fault as it comes.
pub(super) fn play_in_real_time(rig: &mut Rig) {
    let tick = Duration::from_secs_f32(rig.dt());
    let mut due = Instant::now();
    let mut told: Vec<String> = Vec::new();
    while !rig.kit().session.is_over {
        if rig.tick().notices() != told {
            rig.notices().iter().filter(|fault| !told.contains(fault)).for_each(|fault| eprintln!("warning: {fault}"));
            told = rig.notices().to_vec();
        }
        let now = Instant::now();
        due = (due + tick).max(now.checked_sub(MOST_LAG).unwrap_or(now));
        std::thread::sleep(due.saturating_duration_since(now));
    }
}
