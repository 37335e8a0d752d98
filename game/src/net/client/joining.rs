//! A client from one level to the next.

use super::mirror::{Mirror, UNREADABLE};
use crate::{
    control::LONGEST_NAME,
    engine::*,
    net::{
        level::Offer,
        link::{Caller, Channel},
        state::Ids,
        wire::{put, take, whole, Bulletin, News, Request, SNAPSHOT_SECONDS},
    },
    sim::Simulation,
};

/// So many pieces of news may wait.
const MOST_NEWS: usize = 1 << 20;

pub(in crate::net) struct Client {
    pub caller: Caller,
    /// The level that the server has named, until this machine sets about opening it.
    pub offer: Option<Offer>,
    /// The one that it is opening.
    pub opening: Option<Offer>,
    /// Whether the scene in play is, or was, the server's.
    pub is_away: bool,
    /// Why it cannot go on, and the cure.
    pub failure: Option<String>,
    pub(super) mirror: Option<Mirror>,
    pub(super) unsent_for: f32,
    name: String,
}

impl Client {
    pub fn new(caller: Caller, name: String) -> Self {
        Self { caller, offer: None, opening: None, is_away: false, failure: None, mirror: None, unsent_for: 0.0, name }
    }

    /// Call it at the tick rate, whether or not a tick is played.
    pub fn receive(&mut self, dt: f32) {
        let linked = self.caller.receive(dt);
        // A farewell says more than the end of the link does.
        let read = self.read_bulletins().and_then(|()| self.read_snapshots(dt).ok_or(UNREADABLE.to_owned()));
        self.failure = self.failure.take().or(read.and(linked).err());
        self.unsent_for += dt;
        if self.unsent_for > SNAPSHOT_SECONDS.max(2.0 * dt) {
            self.unsent_for = 0.0;
            self.caller.send();
        }
    }

    /// Call it once the level that it was opening is in play. `own` is what this machine would offer of that.
    pub fn begin_level(&mut self, sim: &mut Simulation, placed: &Graph, own: &Offer) {
        let Some(offer) = self.opening.take().filter(|_| self.offer.is_none()) else { return };
        if let Err(cause) = offer.check(own) {
            return self.failure = Some(cause);
        }
        self.mirror.insert(Mirror::new(offer.era, placed)).vet_changes(&mut sim.tick);
        self.request(offer.era, &Request::Ready(self.name.chars().take(LONGEST_NAME).collect()));
    }

    pub fn ids(&self) -> Option<(u32, &Ids)> {
        self.mirror.as_ref().map(|mirror| (mirror.era, &mirror.ledger.ids))
    }

    /// How far the server's word has moved its pawn in the last tick, in m.
    pub fn correction(&self) -> f32 {
        self.mirror.as_ref().map_or(0.0, |mirror| mirror.own.correction)
    }

    pub(super) fn request(&mut self, era: u32, request: &Request) {
        let mut bytes: Vec<u8> = Vec::new();
        put(&mut bytes, &(era, request));
        self.caller.write(Channel::Sure, bytes);
    }

    fn read_bulletins(&mut self) -> Result<(), String> {
        while let Some(message) = self.caller.read(Channel::Sure) {
            match whole(&message).ok_or(UNREADABLE)? {
                Bulletin::Level(offer) => (self.offer, self.mirror) = (Some(offer), None),
                Bulletin::News(frame, news) => self.take_news(frame, news).ok_or(UNREADABLE)?,
                Bulletin::Farewell(cause) => {
                    let cause: String = cause.chars().filter(|letter| !letter.is_control()).take(300).collect();
                    return Err(format!("the server has sent this machine away: {cause}"));
                }
            }
        }
        Ok(())
    }

    fn take_news(&mut self, frame: u32, all: Vec<(u32, News)>) -> Option<()> {
        let mirror = self.mirror.as_mut().filter(|mirror| mirror.news.len() + all.len() <= MOST_NEWS)?;
        for (age, news) in all {
            match news {
                News::Paths(paths) => paths
                    .iter()
                    .try_for_each(|(parent, name)| mirror.ledger.paths.add(*parent, name.as_bytes()).map(drop))?,
                news => mirror.news.push_back((frame.checked_sub(age)?, news)),
            }
        }
        Some(())
    }

    fn read_snapshots(&mut self, dt: f32) -> Option<()> {
        let mut newest: Option<u32> = None;
        while let Some(message) = self.caller.read(Channel::Fleeting) {
            let bytes = &mut &message[..];
            let era: u32 = take(bytes)?;
            if let Some(mirror) = self.mirror.as_mut().filter(|mirror| mirror.era == era) {
                let interval = self.caller.terms.interval();
                newest = mirror.inbox.read(bytes, interval, &mut mirror.following.tracks)?.or(newest);
            }
        }
        self.mirror.iter_mut().zip(newest).for_each(|(mirror, frame)| mirror.clock.hear(frame, dt));
        Some(())
    }
}
