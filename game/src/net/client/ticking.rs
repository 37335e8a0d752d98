//! A client's part in a tick.

use super::{joining::Client, mirror::Mirror, own::Means};
use crate::{
    control::{pawn_at, Command, PlayerController},
    engine::*,
    level::Loaders,
    net::{
        link::Channel,
        wire::{presses_of, put, ticks_in, Order, Request, MOST_ORDERS, MOST_PRESSES},
    },
    sim::{Peer, Simulation},
};

/// Seconds from one message of orders to the next. Each order is in two.
const ORDER_SECONDS: f32 = 1.0 / 30.0;
/// A press is sent again and again for so many seconds.
const PRESS_SECONDS: f32 = 0.4;

impl Client {
    /// In place of [`Peer::open_tick`], as it may need to open files.
    pub fn catch_up(&mut self, sim: &mut Simulation, loaders: Loaders) {
        let Some(mirror) = &mut self.mirror else { return };
        mirror.own.open_tick(&mut sim.tick);
        mirror.clock.advance(sim.tick.dt);
        self.failure = self.failure.take().or(mirror.act_on_news(sim, loaders).err());
        sim.absorb_changes(false);
        mirror.act_on_brief(sim, loaders);
        mirror.company.seat(sim, &mirror.ledger.ids);
        mirror.own.ease(&mut sim.tick);
        mirror.clock.now.into_iter().for_each(|now| mirror.following.advance(&sim.tick, &mirror.ledger.ids, now));
    }

    fn make_requests(&mut self, sim: &mut Simulation, wish: Option<Handle<Node>>) {
        let Some(mirror) = &self.mirror else { return };
        let era = mirror.era;
        let wish = wish.map(|pawn| Request::Possess(mirror.ledger.ids.reference(pawn)));
        let letters = sim.tick.shared.standing.post.outgoing.drain(..).map(|it| Request::Letter(it.topic, it.body));
        let requests = wish.into_iter().chain(sim.tick.board.take_choices().map(Request::Choose)).chain(letters);
        requests.for_each(|request| self.request(era, &request));
    }
}

impl Peer for Client {
    fn give_commands(&mut self, sim: &mut Simulation) {
        let taken = sim.tick.with_script(*sim.first_controller, |controller: &mut PlayerController, tick| {
            (controller.take_wish(), controller.take_command(tick.graph()))
        });
        let (wish, command) = taken.unwrap_or_default();
        self.make_requests(sim, wish);
        let Some(mirror) = self.mirror.as_mut().filter(|mirror| mirror.clock.now.is_some()) else { return };
        mirror.following.command_pawns(&mut sim.tick, &mirror.ledger.ids);
        mirror.order(sim, command);
        if mirror.orders.last % ticks_in(ORDER_SECONDS, sim.tick.dt) == 0 {
            let mut bytes: Vec<u8> = Vec::new();
            put(&mut bytes, &(mirror.era, mirror.inbox.receipt));
            mirror.orders.put(&mut bytes);
            self.caller.write(Channel::Fleeting, bytes);
            self.caller.send();
            self.unsent_for = 0.0;
            sim.tick.shared.standing.connection = self.caller.connection(mirror.inbox.receipt.loss());
        }
    }

    fn before_forecast(&mut self, sim: &mut Simulation) {
        let Some(mirror) = &mut self.mirror else { return };
        mirror.vet_changes(&mut sim.tick);
        sim.absorb_changes(true);
        mirror.shots.vet(&mut sim.tick);
        mirror.following.set_off(&mut sim.tick, &mirror.ledger.ids);
    }

    fn after_step(&mut self, sim: &mut Simulation) {
        self.mirror.iter_mut().for_each(|mirror| mirror.following.pin(&mut sim.tick, &mirror.ledger.ids, false));
    }

    fn after_pawns(&mut self, sim: &mut Simulation) {
        self.mirror.iter_mut().for_each(|mirror| mirror.following.pin(&mut sim.tick, &mirror.ledger.ids, true));
    }

    fn close_tick(&mut self, sim: &mut Simulation) {
        // The same scripts have asked the server, where it counts.
        sim.tick.shared.errands.clear();
        sim.tick.shared.snapshot_requests.clear();
        let Some(mirror) = &mut self.mirror else { return };
        mirror.vet_changes(&mut sim.tick);
        mirror.following.leave_trails();
        mirror.own.end_step(&mut sim.tick);
        mirror.own.before_showing(sim, &mut mirror.ledger);
    }

    fn after_showing(&mut self, sim: &mut Simulation) {
        self.mirror.iter_mut().for_each(|mirror| mirror.own.after_showing(sim, &mut mirror.ledger));
    }
}

impl Mirror {
    /// It waits until the news that it names has come.
    fn act_on_brief(&mut self, sim: &mut Simulation, loaders: Loaders) {
        let Some((brief, told)) = self.inbox.brief.take() else { return };
        let pawn = self.node_of(sim, brief.pawn);
        let before = sim.tick.shared.standing.own_pawn;
        let has_paths = told.values().flat_map(|fields| fields.keys()).all(|&path| self.ledger.paths.has(path));
        if !has_paths || pawn_at(sim.tick.graph(), pawn).is_none() || self.ledger.ids.resolve(brief.base).is_none() {
            return self.inbox.brief = Some((brief, told));
        }
        if pawn != before {
            self.let_go_of(sim, loaders, before);
        }
        self.own.hear(
            sim,
            Means { ledger: &mut self.ledger, following: &self.following, loaders },
            pawn,
            &brief,
            &told,
        );
    }

    /// Makes this tick's order of a command, and has the pawn play just what the server will.
    fn order(&mut self, sim: &mut Simulation, command: Option<Command>) {
        let orders = &mut self.orders;
        let dt = sim.tick.dt;
        let look = pawn_at(sim.tick.graph(), sim.tick.shared.standing.own_pawn).map(|pawn| pawn.control_rotation());
        let neutral = Command::new(Default::default(), look.unwrap_or_default());
        let command = command.unwrap_or(neutral);
        orders.last += 1;
        let seen = (self.clock.now.unwrap_or(0.0) - f64::from(orders.last)).round() as i32;
        let order = Order::of(&command, self.own.epoch, seen);
        let presses = presses_of(&command);
        let played = sim.tick.with_script(*sim.first_controller, |controller: &mut PlayerController, _| {
            let command = order.command(&presses);
            controller.send(command);
            controller.allowed(command)
        });
        self.own.begin_step(&mut sim.tick, orders.last, played.flatten().unwrap_or(neutral));
        orders.orders.push(order);
        let copies = (2 * ticks_in(ORDER_SECONDS, dt) as usize).min(MOST_ORDERS);
        orders.orders.drain(..orders.orders.len().saturating_sub(copies));
        orders.presses.retain(|press| orders.last - press.0 < ticks_in(PRESS_SECONDS, dt));
        orders.presses.extend(presses.into_iter().map(|code| (orders.last, code)));
        orders.presses.drain(..orders.presses.len().saturating_sub(MOST_PRESSES));
    }
}
