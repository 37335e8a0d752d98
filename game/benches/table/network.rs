//! A server's whole tick, beside the same scene with no network.

use crate::measure::{milliseconds, row, RATE};
use pawnkit::{input::Key, prelude::*, Block, Link, NetRig, Pawnkit, Rig};

const CLIENTS: usize = 64;
/// A snapshot is sent in one tick of three, so these are means and not medians.
const TICKS: usize = 600;
/// Each runs in a circle, turning so many mouse counts a tick.
const TURN: f32 = 12.0;

pub fn report() {
    let mut net = NetRig::new(Pawnkit::new(), Link::FAIR);
    let mut alone = Rig::with(Pawnkit::new().without_presentation(), RATE);
    let [_, pawns] = [net.server(), &mut alone].map(|rig| {
        rig.add(Block::floor(1000.0));
        let place = |index: usize| [(index % 8) as f32 * 6.0, 0.0, (index / 8) as f32 * 6.0];
        (0..CLIENTS).map(|index| rig.spawn("third_person", place(index))).collect::<Vec<Handle<Node>>>()
    });
    net.join(CLIENTS).server().forget_events();
    alone.forget_events();
    (1..=CLIENTS).for_each(|number| _ = net.client(number).forget_events().hold(Key::W));
    let turn_all = |net: &mut NetRig| (1..=CLIENTS).for_each(|number| _ = net.client(number).mouse(TURN, 0.0));
    net.watch(2.0, turn_all);
    let before: Vec<[u64; 2]> = (1..=CLIENTS).map(|number| net.bytes(number)).collect();
    let (mut served, mut slowest, mut bare) = (0.0, 0.0f64, 0.0);
    for _ in 0..TICKS {
        turn_all(net.tick_around(|server| {
            let time = milliseconds(|| _ = server.tick());
            (served, slowest) = (served + time, slowest.max(time));
        }));
        for (&pawn, number) in pawns.iter().zip(1..) {
            let own = net.possessed_by(number);
            alone.pawn_mut(pawn).send(*net.server().pawn(own).command());
        }
        bare += milliseconds(|| _ = alone.tick());
    }
    let most = |way: usize| (1..=CLIENTS).map(|number| net.bytes(number)[way] - before[number - 1][way]).max();
    let [down, up] = [0, 1].map(|way| most(way).unwrap_or(0) as f64 / 1000.0 * f64::from(RATE) / TICKS as f64);
    let work = format!("A server's whole tick with {CLIENTS} running clients");
    row(&work, served / TICKS as f64, "The same scene with no network", bare / TICKS as f64, "ms", Some(3.0));
    row("Its slowest tick", slowest, "A tick at 60 Hz", 1e3 / f64::from(RATE), "ms", Some(1.0));
    row("Traffic there for one client, both ways", down + up, "The limit", 16.0, "kB/s", Some(1.0));
}
