//! One client, as its server knows it.

use super::{feed::Feed, queue::Queue};
use crate::{
    engine::*,
    math::Angles,
    net::{
        link::Channel,
        wire::{put, take, whole, Bulletin, Fields, News, Orders, Receipt, Request},
    },
    script::{HudEntry, LONGEST_LETTER},
};
use fyrox::core::log::Log;
use renet2::{ClientId, RenetServer};
use std::net::SocketAddr;

/// A client may make so many requests a second, and save up as many again.
const REQUESTS: f32 = 120.0;
/// Of its messages with orders, so many are read in one tick.
const MOST_MESSAGES: usize = 16;
/// Seconds that it has to open a level.
const LOADING: f32 = 120.0;
/// Seconds that its farewell has to reach it.
const PARTING: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) enum Stage {
    #[default]
    Loading,
    /// It waits for a controller.
    Ready,
    /// It waits for the level's story.
    Seated,
    Playing,
    Leaving,
}

/// What a client has of one level.
#[derive(Default)]
pub(super) struct Stay {
    pub stage: Stage,
    seconds_in_stage: f32,
    pub controller: Handle<Node>,
    pub pawn: Handle<Node>,
    pub requests: Vec<Request>,
    pub queue: Queue,
    pub feed: Feed,
    /// For it alone, since the last snapshot.
    pub news: Vec<(u32, News)>,
    pub epoch: u8,
    /// The epoch and whether its pawn was dead at the last snapshot, and the snapshot until which that is news.
    pub life_told: Option<(u8, bool)>,
    pub urgent_until: u32,
    /// Where its pawn was made to look in the last tick.
    pub look: Angles,
    /// How many ticks behind it sees the world.
    pub hindsight: usize,
    pub hud: (Vec<HudEntry>, Fields),
}

pub(super) struct Guest {
    pub client: ClientId,
    pub address: SocketAddr,
    pub name: String,
    /// From when it is first seated.
    pub number: Option<u32>,
    pub is_announced: bool,
    pub stay: Stay,
    allowance: f32,
}

impl Guest {
    pub fn new(client: ClientId, address: SocketAddr) -> Self {
        let stay = Stay::default();
        Self { client, address, name: String::new(), number: None, is_announced: false, stay, allowance: REQUESTS }
    }

    pub fn post(&self, channels: &mut RenetServer, bulletin: &Bulletin) {
        let mut bytes: Vec<u8> = Vec::new();
        put(&mut bytes, bulletin);
        channels.send_message(self.client, Channel::Sure, bytes);
    }

    /// Reads what it has sent about the level of `era`, and sends it away if that is against the rules.
    pub fn receive(&mut self, channels: &mut RenetServer, era: u32, dt: f32) {
        self.stay.seconds_in_stage += dt;
        self.allowance = (self.allowance + REQUESTS * dt).min(2.0 * REQUESTS);
        let read = self.read_orders(channels, era, dt).and(self.read_requests(channels, era));
        match (self.stay.stage, read) {
            (Stage::Leaving, _) if self.stay.seconds_in_stage > PARTING => channels.disconnect(self.client),
            (Stage::Leaving, _) => {}
            (_, Err(cause)) => self.send_away(channels, cause),
            (Stage::Loading, _) if self.stay.seconds_in_stage > LOADING => {
                self.send_away(channels, format!("it has taken over {LOADING} s to open the level. Join again."))
            }
            _ => {}
        }
    }

    fn send_away(&mut self, channels: &mut RenetServer, cause: String) {
        Log::warn(format!("The client at {} is sent away: {cause}", self.address));
        self.post(channels, &Bulletin::Farewell(cause));
        self.stay.stage = Stage::Leaving;
        self.stay.seconds_in_stage = 0.0;
    }

    fn read_orders(&mut self, channels: &mut RenetServer, era: u32, dt: f32) -> Result<(), String> {
        let messages: Vec<_> =
            std::iter::from_fn(|| channels.receive_message(self.client, Channel::Fleeting)).collect();
        // After a stall only the newest matter.
        for message in &messages[messages.len().saturating_sub(MOST_MESSAGES)..] {
            let bytes = &mut &message[..];
            let (of_era, receipt): (u32, Receipt) = take(bytes).ok_or_else(unreadable)?;
            let orders = Orders::take(bytes).filter(|_| bytes.is_empty()).ok_or_else(unreadable)?;
            if of_era == era && self.stay.stage == Stage::Playing {
                self.stay.feed.take_receipt(receipt);
                self.stay.queue.take_in(orders, dt);
            }
        }
        Ok(())
    }

    fn read_requests(&mut self, channels: &mut RenetServer, era: u32) -> Result<(), String> {
        while let Some(message) = channels.receive_message(self.client, Channel::Sure) {
            self.allowance -= 1.0;
            if self.allowance < 0.0 || self.stay.requests.len() as f32 > 4.0 * REQUESTS {
                return Err(format!("it has sent over {REQUESTS} messages a second. Have the game send fewer."));
            }
            let is_short = message.len() <= LONGEST_LETTER + 16;
            match is_short.then(|| whole::<(u32, Request)>(&message)).flatten().ok_or_else(unreadable)? {
                (of_era, _) if of_era != era => {}
                (_, Request::Ready(name)) if self.stay.stage == Stage::Loading => {
                    self.name = name;
                    self.stay.stage = Stage::Ready;
                }
                (_, request) if !matches!(self.stay.stage, Stage::Loading | Stage::Leaving) => {
                    self.stay.requests.push(request)
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn unreadable() -> String {
    "it has sent a message that cannot be read. Run the same version of the game on both.".to_owned()
}
