//! Sending a snapshot, and the news since the last.

use super::{guest::Stage, hosting::Server, world::World};
use crate::{
    control::{pawn_at, Pawn, PlayerController},
    engine::*,
    net::{
        link::Channel,
        wire::{put, Bulletin, News},
    },
    nodes,
    script::Tick,
    sim::Simulation,
};
use std::collections::BTreeMap;

/// A client is told of its own pawn in one of so many snapshots, and in so many in a row when its life takes a turn.
const BRIEF_EVERY: u32 = 3;

impl Server {
    pub(super) fn tell_all(&mut self, sim: &mut Simulation) {
        let Some(world) = &mut self.world else { return };
        let frame = world.frame;
        let snapshot = world.frame / world.interval;
        notice_players(&sim.tick, world);
        world.survey(sim);
        let bodies = world.bodies.record(sim.tick.graph(), &world.ledger.ids, frame, world.interval);
        let is_awaited = self.guests.iter().any(|guest| guest.stay.stage == Stage::Seated);
        let story = if is_awaited { world.story(sim) } else { Vec::new() };
        let channels = &mut self.listener.channels;
        for guest in self.guests.iter_mut().filter(|it| matches!(it.stay.stage, Stage::Seated | Stage::Playing)) {
            let stay = &mut guest.stay;
            let life = Some((stay.epoch, pawn_at(sim.tick.graph(), stay.pawn).is_some_and(Pawn::is_dead)));
            if std::mem::replace(&mut stay.life_told, life) != life {
                stay.urgent_until = snapshot + BRIEF_EVERY;
            }
            let is_due = (snapshot + guest.number.unwrap_or(0)) % BRIEF_EVERY == 0 || snapshot < stay.urgent_until;
            let own = is_due.then(|| stay.brief(sim, world)).flatten();
            stay.notice_hud(&sim.tick, world);
            for (_, news) in &world.news {
                if let News::Removed(id) = news {
                    stay.feed.forget(*id);
                }
            }
            let mut bytes: Vec<u8> = Vec::new();
            put(&mut bytes, &world.offer.era);
            let eye = nodes::pose(sim.tick.graph(), stay.pawn).position;
            stay.feed.write(&mut bytes, (snapshot, world.interval), own, (&bodies, eye));
            channels.send_message(guest.client, Channel::Fleeting, bytes);
        }
        let paths = &world.ledger.paths;
        let new_paths = Some(paths.after(std::mem::replace(&mut world.paths_told, paths.count())));
        let new_paths = new_paths.filter(|paths| !paths.is_empty()).map(|paths| (frame, News::Paths(paths)));
        let common: Vec<(u32, News)> = new_paths.into_iter().chain(world.news.drain(..)).collect();
        for guest in &mut self.guests {
            let shared = match guest.stay.stage {
                Stage::Playing => common.clone(),
                Stage::Seated => {
                    let opening = [News::Paths(paths.after(0)), News::Welcome(guest.number.unwrap_or(0))];
                    opening.into_iter().chain(story.iter().cloned()).map(|news| (0, news)).collect()
                }
                _ => continue,
            };
            guest.stay.stage = Stage::Playing;
            let all = shared.into_iter().chain(guest.stay.news.drain(..)).map(|(then, news)| (frame - then, news));
            let all: Vec<(u32, News)> = all.collect();
            if !all.is_empty() {
                guest.post(channels, &Bulletin::News(frame, all));
            }
        }
        if paths.has_overflowed {
            sim.tick.report(
                "Scripts have too many fields, or fields nested too deeply, for all to be sent to clients. \
                Keep long lists in `Unsent`.",
            );
        }
        self.unsent_for = 0.0;
        self.listener.send();
        let loss = self.guests.iter().map(|guest| guest.stay.feed.loss).fold(0.0, f32::max);
        sim.tick.shared.standing.connection = self.listener.connection(loss);
    }
}

fn notice_players(tick: &Tick, world: &mut World) {
    let told = |(_, controller): (Handle<Node>, &PlayerController)| {
        let member = controller.member()?;
        Some((member.number, (member.name.clone(), world.ledger.ids.reference(controller.pawn()))))
    };
    let now: BTreeMap<u32, (String, u32)> = tick.all::<PlayerController>().filter_map(told).collect();
    let before = std::mem::take(&mut world.players);
    world.tell(before.keys().filter(|number| !now.contains_key(number)).map(|&number| News::Left(number)));
    let changed = now.iter().filter(|&(number, player)| before.get(number) != Some(player));
    world.tell(changed.map(|(&number, (name, pawn))| News::Player(number, name.clone(), *pawn)));
    world.players = now;
}
