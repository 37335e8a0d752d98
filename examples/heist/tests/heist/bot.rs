//! A player who has only the keys and the mouse, but sees where everything is.

use pawnkit::{
    ai::{Duty, Guard},
    input::{Key, RawInput},
    parts::Health,
    prelude::*,
    Rig,
};
use std::time::{Duration, Instant};

/// The usual sensitivity, times the thief's `look_scale`.
const DEGREES_PER_COUNT: f32 = 0.25 * 0.4;
/// It acts so many ticks apart, which is longer than word of it takes to reach a server.
const TICKS_PER_ACT: u32 = 10;
const MOST_ACTS: u32 = 600;

pub trait Table {
    fn world(&mut self) -> &mut Rig;
    fn pawn(&mut self) -> Handle<Node>;
    /// Plays a tick with this input.
    fn play(&mut self, events: &[RawInput]);
}

pub struct Bot<'a> {
    table: &'a mut dyn Table,
    held: Vec<Key>,
    vehicle: Handle<Node>,
    foes_health: f32,
    misses: u32,
    ticks: u32,
    entries: String,
}

impl<'a> Bot<'a> {
    pub fn at(table: &'a mut dyn Table) -> Self {
        let mut bot = Self {
            table,
            held: Vec::new(),
            vehicle: Handle::NONE,
            foes_health: 0.0,
            misses: 0,
            ticks: 0,
            entries: String::new(),
        };
        bot.wait(0.5);
        bot
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 / 60.0
    }

    /// All that it has done.
    pub fn playtest(&self) -> String {
        let seconds = self.seconds();
        format!("# The whole game, as tests/heist plays it.\nlevel = \"data/levels/depot.rgs\"\nseconds = {seconds}\nat = [\n{}]\n", self.entries)
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds * 60.0) as u32 / TICKS_PER_ACT).for_each(|_| self.act(&[], Vec2::zeros()));
        self
    }

    pub fn press_use(&mut self) -> &mut Self {
        self.wait(0.4).act(&[Key::F], Vec2::zeros());
        self.wait(1.0)
    }

    /// Goes back to the side of what it last drove, and gets in.
    pub fn board(&mut self) -> &mut Self {
        let door = self.table.world().pose(self.vehicle).point(LEFT * 1.7);
        self.walk(&[[door.x, door.z]]).press_use()
    }

    /// Through these x and z. It stops to shoot whoever is after it, unless that does no good.
    pub fn walk(&mut self, points: &[[f32; 2]]) -> &mut Self {
        for &point in points {
            self.until_at(point, 0.9, |bot, way| match bot.foe() {
                Some(foe) => bot.shoot(foe, way),
                None => {
                    let turn = bot.turn_to(Angles::facing(way));
                    bot.act(&[Key::W], turn)
                }
            });
        }
        self
    }

    /// Through these, at about `speed` m/s, and stops at the last.
    pub fn drive(&mut self, points: &[[f32; 2]], speed: f32) -> &mut Self {
        self.vehicle = self.table.pawn();
        let level = self.table.world().level().map(ToOwned::to_owned);
        for &point in points {
            self.until_at(point, 7.0, |bot, way| {
                let node = bot.table.pawn();
                let world = bot.table.world();
                let error = wrap_degrees(Angles::facing(way).yaw - world.angles(node).yaw);
                let mut keys = Vec::from_iter((world.velocity(node).norm() < speed).then_some(Key::W));
                keys.extend((error.abs() > 6.0).then_some(if error > 0.0 { Key::A } else { Key::D }));
                bot.act(&keys, Vec2::zeros())
            });
        }
        while self.table.world().level() == level.as_deref() && self.speed_ahead() > 1.0 {
            self.act(&[Key::S], Vec2::zeros());
        }
        self
    }

    fn speed_ahead(&mut self) -> f32 {
        let node = self.table.pawn();
        let world = self.table.world();
        world.velocity(node).dot(&world.pose(node).forward())
    }

    /// Or until the level changes.
    fn until_at(&mut self, [x, z]: [f32; 2], reach: f32, mut step: impl FnMut(&mut Self, Vec3)) {
        let level = self.table.world().level().map(ToOwned::to_owned);
        for _ in 0..MOST_ACTS {
            let node = self.table.pawn();
            let world = self.table.world();
            if world.level() != level.as_deref() {
                return;
            }
            let way = horizontal(Vec3::new(x, 0.0, z) - world.position(node));
            if way.norm() < reach {
                return;
            }
            assert!(!world.pawn(node).is_dead(), "it was caught on its way to {x}, {z}");
            step(self, way);
        }
        let node = self.table.pawn();
        panic!("it is stuck at {:?} on its way to {x}, {z}", self.table.world().position(node));
    }

    fn foe(&mut self) -> Option<Handle<Node>> {
        let own = self.table.pawn();
        let world = self.table.world();
        let is_after_it = |node: &Node| node.try_get_script::<Guard>().is_some_and(|it| it.duty() == Duty::Chase(own));
        let foes = world.graph().pair_iter().filter(|(_, node)| node.is_globally_enabled() && is_after_it(node));
        let distance = |foe: &Handle<Node>| (world.position(*foe) - world.position(own)).norm();
        foes.map(|(foe, _)| foe).min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    fn shoot(&mut self, foe: Handle<Node>, way: Vec3) {
        let own = self.table.pawn();
        let world = self.table.world();
        let eye = world.pawn(own).eye().position;
        let mark = world.position(foe) + UP * 1.1 + (world.velocity(foe) - world.velocity(own)) * 0.2;
        let health = Health::of(world.graph(), foe).map_or(0.0, Health::current);
        let has_hurt = std::mem::replace(&mut self.foes_health, health) != health;
        self.misses = if has_hurt { 0 } else { self.misses + 1 };
        let aim = Angles::facing(mark - eye);
        let way = Angles::from_yaw(-aim.yaw).rotation() * direction(way);
        let steps = [(Key::W, way.z), (Key::S, -way.z), (Key::A, way.x), (Key::D, -way.x)];
        let keys = steps.into_iter().filter(|&(_, share)| share > 0.38 && self.misses % 8 > 4).map(|(key, _)| key);
        let keys = Vec::from_iter(keys.chain([Key::MouseLeft]));
        let turn = self.turn_to(aim);
        self.act(&keys, turn);
    }

    /// Degrees left and up.
    fn turn_to(&mut self, wanted: Angles) -> Vec2 {
        let node = self.table.pawn();
        let now = self.table.world().pawn(node).control_rotation();
        Vec2::new(wrap_degrees(wanted.yaw - now.yaw), wanted.pitch - now.pitch)
    }

    fn act(&mut self, keys: &[Key], turn: Vec2) {
        let counts = (-turn / DEGREES_PER_COUNT).map(f32::round);
        let missing = |from: &[Key], of: &[Key]| Vec::from_iter(of.iter().copied().filter(|key| !from.contains(key)));
        let [pressed, released] = [missing(&self.held, keys), missing(keys, &self.held)];
        let mut events = Vec::from_iter(pressed.iter().copied().map(RawInput::Press));
        events.extend((counts.amax() > 2.0).then_some(RawInput::Motion(counts)));
        events.extend(released.iter().copied().map(RawInput::Release));
        self.write(&events);
        self.held = keys.to_vec();
        for _ in 0..TICKS_PER_ACT {
            self.table.play(&std::mem::take(&mut events));
        }
        self.ticks += TICKS_PER_ACT;
        // A client has no pawn while it opens a level, which it does beside the ticks.
        let began = Instant::now();
        while self.table.pawn().is_none() {
            assert!(began.elapsed() < Duration::from_secs(60), "it has no pawn");
            self.table.play(&[]);
        }
    }

    fn write(&mut self, events: &[RawInput]) {
        // Just before the tick, as a cue waits for the first that starts at or after its time.
        let time = (self.seconds() - 0.008).max(0.0);
        for event in events {
            let cue = match event {
                RawInput::Press(key) => format!("press = \"{key}\""),
                RawInput::Release(key) => format!("release = \"{key}\""),
                RawInput::Motion(counts) => format!("motion = [{}, {}]", counts.x + 0.0, counts.y + 0.0),
                other => panic!("it does not {other:?}"),
            };
            self.entries += &format!("  {{ time = {time:.3}, {cue} }},\n");
        }
    }
}
