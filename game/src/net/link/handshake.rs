//! What two machines say in the open before they have a key, and what they agree on.

use crate::{
    net::wire::{put, take, ticks_in, SNAPSHOT_SECONDS},
    script::Kinds,
};
use argon2::{Argon2, Params};
use flate2::Crc;
use renet2::{ChannelConfig, ConnectionConfig, SendType};
use renet2_netcode::NETCODE_KEY_BYTES;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// No packet of the protocol begins so.
const MAGIC: &[u8] = b"\xFFPawnkit";
/// A knock is padded to so many bytes, so that its answer is shorter and of no use in flooding a third party.
pub(super) const KNOCK_BYTES: usize = 128;
/// Raise it with any change to a message.
const FORMAT: u32 = 1;
pub(super) const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"Pawnkit!");
/// Whoever is silent for so many seconds is dropped.
pub(super) const PATIENCE: f32 = 5.0;

/// What a server and its clients must have in common.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(crate) struct Terms {
    format: u32,
    kit: String,
    scripts: u32,
    /// Ticks a second.
    rate: u32,
}

impl Terms {
    pub fn new(kinds: &Kinds, dt: f32) -> Self {
        let sums = kinds.0.iter().map(|kind| {
            let mut sum = Crc::new();
            sum.update(kind.id.as_bytes());
            sum.sum()
        });
        let kit = env!("CARGO_PKG_VERSION").to_owned();
        Self { format: FORMAT, kit, scripts: sums.fold(0, u32::wrapping_add), rate: (1.0 / dt).round() as u32 }
    }

    /// Ticks from one snapshot to the next.
    pub(in crate::net) fn interval(&self) -> u32 {
        ticks_in(SNAPSHOT_SECONDS, 1.0 / self.rate as f32)
    }

    /// The error is a cause and its cure.
    pub(super) fn accept(&self, theirs: &Self) -> Result<(), String> {
        let difference = if (self.format, &self.kit) != (theirs.format, &theirs.kit) {
            format!("its Pawnkit is {}, and this is {}", theirs.kit.escape_debug(), self.kit)
        } else if self.scripts != theirs.scripts {
            "it has other scripts".to_owned()
        } else if self.rate != theirs.rate {
            format!("it plays {} ticks a second, and this {}", theirs.rate, self.rate)
        } else {
            return Ok(());
        };
        Err(format!("the server is another version of the game: {difference}. Run the same on both."))
    }
}

/// Its form must never change, or no two versions could tell each other apart.
#[derive(Debug, Deserialize, Serialize)]
pub(super) enum Word {
    Knock,
    Greeting { terms: Terms, salt: [u8; 16], seconds: u64, is_full: bool },
    WrongPassword,
}

impl Word {
    pub fn packet(&self) -> Vec<u8> {
        let mut packet = MAGIC.to_vec();
        put(&mut packet, self);
        packet.resize(if matches!(self, Self::Knock) { KNOCK_BYTES } else { packet.len() }, 0);
        packet
    }

    pub fn of(packet: &[u8]) -> Option<Self> {
        take(&mut packet.strip_prefix(MAGIC)?)
    }
}

/// Each guess at a password costs 19 MB and two passes over them. With none there is nothing to guess.
pub(super) fn key_of(password: &str, salt: &[u8; 16]) -> [u8; NETCODE_KEY_BYTES] {
    let quick = Params::new(Params::MIN_M_COST, 1, 1, None).ok().filter(|_| password.is_empty());
    let mut key = [0; NETCODE_KEY_BYTES];
    Argon2::from(quick.unwrap_or_default())
        .hash_password_into(password.as_bytes(), salt, &mut key)
        .expect("the salt and the key are of lengths that Argon2 takes");
    key
}

#[derive(Clone, Copy)]
pub(in crate::net) enum Channel {
    /// Snapshots one way, and commands the other.
    Fleeting,
    /// Bulletins one way, and requests the other.
    Sure,
}

impl From<Channel> for u8 {
    fn from(channel: Channel) -> Self {
        channel as Self
    }
}

pub(super) fn channels() -> ConnectionConfig {
    /// Longer than the way there and back on a bad link, or all would be sent twice.
    const RESEND: Duration = Duration::from_millis(350);
    let both = |most_bytes: [usize; 2]| {
        let types = [
            (Channel::Fleeting, SendType::Unreliable { ordered_reliable_substrate: false }),
            (Channel::Sure, SendType::ReliableOrdered { resend_time: RESEND }),
        ];
        let config = |((channel, send_type), max_memory_usage_bytes): ((Channel, SendType), usize)| ChannelConfig {
            channel_id: channel.into(),
            max_memory_usage_bytes,
            send_type,
        };
        types.into_iter().zip(most_bytes).map(config).collect()
    };
    let mut config = ConnectionConfig::from_channels(both([1 << 20, 32 << 20]), both([1 << 16, 1 << 18]));
    config.available_bytes_per_tick = 30_000;
    config
}
