//! What a client sends thirty times a second. It has only whole numbers, so none can be NaN.

use super::coding::{put, put_changes, stepped, take, take_changes};
use crate::{
    control::Command,
    input::{Drag, Intent},
    math::{Angles, Vec2, Vec3},
};
use serde::{Deserialize, Serialize};

const TO_A_DEGREE: f32 = 1024.0;
const TO_A_METRE: f32 = 256.0;
/// For sticks, triggers, the wheel and the pointer.
const TO_A_UNIT: f32 = 4096.0;
/// Stands among the presses for a command's `reset`.
const RESET: u64 = u64::MAX;
const MOST_HELD: usize = 24;
/// In one message.
pub(in crate::net) const MOST_ORDERS: usize = 32;
pub(in crate::net) const MOST_PRESSES: usize = 64;

/// A command without its presses, which are sent for longer. Its client plays what this leaves of it too.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::net) struct Order {
    numbers: [i32; 22],
    held: Vec<(u64, i16)>,
}

impl Order {
    /// `epoch` is the last that the server has told of. `seen` is the frame on the screen, less the order's number.
    pub fn of(command: &Command, epoch: u8, seen: i32) -> Self {
        let Intent { movement, look, zoom, pointer, drag, .. } = command.intent;
        let Angles { yaw, pitch, roll } = command.control_rotation;
        let [yaw, pitch, roll, look_x, look_y] = [yaw, pitch, roll, look.x, look.y].map(|it| stepped(it, TO_A_DEGREE));
        let [aim_x, aim_y, aim_z] = command.aim.unwrap_or_default().map(|it| stepped(it, TO_A_METRE)).into();
        let start = drag.and_then(|drag| drag.start);
        let has = i32::from(command.aim.is_some()) | i32::from(drag.is_some()) << 1 | i32::from(start.is_some()) << 2;
        let pair = |pair: Vec2| <[i32; 2]>::from(pair.map(|it| stepped(it, TO_A_UNIT)));
        let [[point_x, point_y], [at_x, at_y], [start_x, start_y], [zoom, aspect]] =
            [pointer, drag.unwrap_or_default().at, start.unwrap_or_default(), Vec2::new(zoom, command.aspect)]
                .map(pair);
        let [left, up, ahead] = movement.map(|it| stepped(it, TO_A_UNIT)).into();
        let epoch = i32::from(epoch);
        let held = command.intent.coded().map(|(code, value, _)| (code, stepped(value, TO_A_UNIT) as i16));
        Self {
            numbers: [
                yaw, pitch, look_x, look_y, aim_x, aim_y, aim_z, ahead, left, seen, has, aspect, epoch, up, point_x,
                point_y, roll, zoom, at_x, at_y, start_x, start_y,
            ],
            held: held.filter(|&(_, value)| value != 0).collect(),
        }
    }

    pub fn command(&self, presses: &[u64]) -> Command {
        let [yaw, pitch, look_x, look_y, aim_x, aim_y, aim_z, ahead, left, _, has, aspect, _, up, point_x, point_y, roll, zoom, at_x, at_y, start_x, start_y] =
            self.numbers;
        let [yaw, pitch, roll, look_x, look_y] = [yaw, pitch, roll, look_x, look_y].map(|it| it as f32 / TO_A_DEGREE);
        let pair = |x: i32, y: i32| Vec2::new(x as f32, y as f32) / TO_A_UNIT;
        let mut intent = Intent::moving([left, up, ahead].map(|it| it as f32 / TO_A_UNIT));
        intent.look = Vec2::new(look_x, look_y);
        intent.zoom = zoom as f32 / TO_A_UNIT;
        intent.pointer = pair(point_x, point_y);
        let start = (has & 4 != 0).then(|| pair(start_x, start_y));
        intent.drag = (has & 2 != 0).then(|| Drag { start, at: pair(at_x, at_y) });
        let value_of = |code: u64| self.held.iter().find(|held| held.0 == code).map_or(0, |held| held.1);
        for code in self.held.iter().map(|held| held.0).chain(presses.iter().copied()).filter(|&code| code != RESET) {
            intent.set_coded(code, f32::from(value_of(code)) / TO_A_UNIT, presses.contains(&code));
        }
        Command {
            aim: (has & 1 != 0).then(|| Vec3::from([aim_x, aim_y, aim_z].map(|it| it as f32 / TO_A_METRE))),
            reset: presses.contains(&RESET),
            aspect: aspect as f32 / TO_A_UNIT,
            ..Command::new(intent, Angles::new(yaw, pitch, roll))
        }
    }

    pub fn seen(&self) -> i32 {
        self.numbers[9]
    }

    pub fn epoch(&self) -> u8 {
        self.numbers[12] as u8
    }
}

pub(in crate::net) fn presses_of(command: &Command) -> Vec<u64> {
    let pressed = command.intent.coded().filter_map(|(code, _, is_pressed)| is_pressed.then_some(code));
    pressed.chain(command.reset.then_some(RESET)).collect()
}

/// Which snapshots have arrived.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(in crate::net) struct Receipt {
    /// The newest, by its frame over the frames between two. They begin at 1.
    newest: u32,
    /// A bit for each before that.
    missed: u32,
}

impl Receipt {
    pub fn add(&mut self, snapshot: u32) {
        if let Some(back) = self.newest.checked_sub(snapshot) {
            self.missed &= !1u32.unbounded_shl(back.wrapping_sub(1));
        } else {
            let ahead = snapshot - self.newest;
            self.missed = self.missed.unbounded_shl(ahead) | !u32::MAX.unbounded_shl(ahead - 1);
            self.newest = snapshot;
        }
    }

    pub fn has(&self, snapshot: u32) -> bool {
        let is_in = |back: u32| back == 0 || (back <= u32::BITS && self.missed & (1 << (back - 1)) == 0);
        self.newest.checked_sub(snapshot).is_some_and(is_in)
    }

    /// The share of the last 32 that have not, but for those from before the first that has.
    pub fn loss(&self) -> f32 {
        (self.missed.count_ones() - self.missed.leading_ones()) as f32 / u32::BITS as f32
    }
}

#[derive(Debug, Default, PartialEq)]
pub(in crate::net) struct Orders {
    /// The number of the last.
    pub last: u32,
    pub orders: Vec<Order>,
    /// Each action's code, after the number of its order.
    pub presses: Vec<(u32, u64)>,
}

impl Orders {
    pub fn put(&self, bytes: &mut Vec<u8>) {
        put(bytes, &(self.last, self.orders.len()));
        let mut before = &Order::default();
        for order in &self.orders {
            put_changes(bytes, &order.numbers, &before.numbers);
            put(bytes, &(order.held != before.held).then_some(&order.held));
            before = order;
        }
        let ages: Vec<(u32, u64)> = self.presses.iter().map(|&(number, code)| (self.last - number, code)).collect();
        put(bytes, &ages);
    }

    pub fn take(bytes: &mut &[u8]) -> Option<Self> {
        let (last, count): (u32, usize) = take(bytes)?;
        (count <= MOST_ORDERS && count <= last as usize && last < u32::MAX / 2).then_some(())?;
        let mut orders: Vec<Order> = Vec::new();
        for _ in 0..count {
            let before = orders.last().cloned().unwrap_or_default();
            let numbers = take_changes(bytes, before.numbers)?;
            let held = take::<Option<Vec<(u64, i16)>>>(bytes)?.unwrap_or(before.held);
            orders.push((held.len() <= MOST_HELD).then_some(Order { numbers, held })?);
        }
        let ages = take::<Vec<(u32, u64)>>(bytes).filter(|ages| ages.len() <= MOST_PRESSES)?;
        let presses =
            ages.into_iter().map(|(age, code)| Some((last.checked_sub(age)?, code))).collect::<Option<_>>()?;
        Some(Self { last, orders, presses })
    }
}
