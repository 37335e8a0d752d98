//! A server's part in a tick.

use super::{
    guest::{Guest, Stage},
    hosting::Server,
    world::World,
};
use crate::{
    collide::Hindsight,
    control::{outermost_pawn, pawn_at, Command, PlayerController},
    input::Intent,
    net::wire::{ticks_in, News, Request},
    script::{Letter, Tick},
    sim::{Peer, Simulation},
};

/// Shots are judged against the world of up to so many seconds ago.
const LONGEST_HINDSIGHT: f32 = 0.3;
/// A script that turns a view by more degrees than this in a tick overrules the orders that are on their way.
const SUDDEN_TURN: f32 = 20.0;

impl Peer for Server {
    fn open_tick(&mut self, sim: &mut Simulation) {
        self.keep_company(sim);
        let Some(world) = &mut self.world else { return };
        world.frame += 1;
        for guest in self.guests.iter_mut().filter(|guest| guest.stay.controller.is_some()) {
            guest.meet_requests(&mut sim.tick, world);
        }
    }

    fn give_commands(&mut self, sim: &mut Simulation) {
        let Some(world) = &self.world else { return };
        for guest in &mut self.guests {
            guest.notice_pawn(&mut sim.tick);
            guest.command(&mut sim.tick, world.frame);
        }
    }

    fn before_shots(&mut self, sim: &mut Simulation) {
        let Tick { scene, shared, dt, .. } = &mut sim.tick;
        shared.solids.remember(ticks_in(LONGEST_HINDSIGHT, *dt) as usize);
        shared.solids.set_hindsights(self.guests.iter().filter(|guest| guest.stay.pawn.is_some()).map(|guest| {
            let own = outermost_pawn(&scene.graph, guest.stay.pawn);
            (guest.stay.pawn, Hindsight { ticks: guest.stay.hindsight, own })
        }));
        if let Some(world) = &mut self.world {
            let news = world.shots.fresh(&sim.tick, &mut world.ledger);
            world.tell(news);
        }
    }

    fn close_tick(&mut self, sim: &mut Simulation) {
        let Some(world) = &mut self.world else { return };
        sim.absorb_changes(true);
        let members = sim.tick.all::<PlayerController>().filter_map(|(node, it)| Some((it.member()?.number, node)));
        world.ledger.ids.players = members.collect();
        world.notice_tick(sim);
        let letters = std::mem::take(&mut sim.tick.shared.standing.post.outgoing);
        for guest in &mut self.guests {
            guest.notice_pawn(&mut sim.tick);
            let stay = &mut guest.stay;
            if let Some(pawn) = pawn_at(sim.tick.graph(), stay.pawn) {
                stay.epoch = stay.epoch.wrapping_add(pawn.was_teleported().into());
                stay.look =
                    if pawn.was_teleported() { pawn.control_rotation() } else { pawn.command().control_rotation };
            }
            let is_seated = matches!(stay.stage, Stage::Seated | Stage::Playing);
            let own = letters.iter().filter(|it| is_seated && (it.player.is_none() || it.player == stay.controller));
            stay.news.extend(own.map(|it| (world.frame, News::Letter(it.topic.clone(), it.body.clone()))));
        }
        if world.frame % world.interval == 0 {
            self.tell_all(sim);
        }
    }
}

impl Guest {
    fn meet_requests(&mut self, tick: &mut Tick, world: &World) {
        let player = self.stay.controller;
        for request in self.stay.requests.drain(..) {
            match request {
                Request::Possess(pawn) => {
                    let pawn = world.ledger.ids.find(tick.graph(), pawn);
                    tick.with_script(player, |controller: &mut PlayerController, tick| {
                        controller.switch_to(tick, pawn)
                    });
                }
                Request::Choose(row) if tick.board.offers_row([player, self.stay.pawn], &row) => {
                    tick.board.choose(row, player)
                }
                Request::Letter(topic, body) => {
                    tick.shared.standing.post.arriving.push(Letter { topic, body, player, is_for_server: true })
                }
                Request::Choose(_) | Request::Ready(_) => {}
            }
        }
    }

    fn notice_pawn(&mut self, tick: &mut Tick) {
        let stay = &mut self.stay;
        let controller = tick.graph().try_get_script_of::<PlayerController>(stay.controller);
        let pawn = controller.map(PlayerController::pawn).unwrap_or_default();
        if std::mem::replace(&mut stay.pawn, pawn) != pawn {
            stay.epoch = stay.epoch.wrapping_add(1);
        }
        self.announce(tick);
    }

    fn command(&mut self, tick: &mut Tick, frame: u32) {
        let stay = &mut self.stay;
        let number = stay.queue.played.wrapping_add(1);
        let next = stay.queue.next(tick.dt);
        let Some(look) = pawn_at(tick.graph(), stay.pawn).map(|pawn| pawn.control_rotation()) else { return };
        if look.rotation().angle_to(&stay.look.rotation()) > SUDDEN_TURN.to_radians() {
            stay.epoch = stay.epoch.wrapping_add(1);
        }
        let command = match next {
            Some((order, presses)) => {
                let seen = i64::from(number) + i64::from(order.seen());
                stay.hindsight =
                    (i64::from(frame) - seen).clamp(0, ticks_in(LONGEST_HINDSIGHT, tick.dt).into()) as usize;
                let command = order.command(&presses);
                let is_outdated = order.epoch() != stay.epoch;
                if is_outdated {
                    Command { control_rotation: look, aim: None, ..command }
                } else {
                    command
                }
            }
            None => Command::new(Intent::default(), look),
        };
        if let Ok(controller) = tick.scene.graph.try_get_script_of_mut::<PlayerController>(stay.controller) {
            controller.offer(command);
        }
    }
}
