//! Walkers keeping out of each other's way, with `dodgy_2d`.

use super::traveller::Traveller;
use dodgy_2d::{Agent, AvoidanceOptions};
use fyrox::core::arrayvec::ArrayVec;
use pawnkit::{control::pawn_at, prelude::*};
use std::{borrow::Cow, ops::Range};

/// It heeds the nearest so many, within so many m.
const MOST_NEIGHBOURS: usize = 8;
const RANGE: f32 = 4.5;
/// The gap that it would keep, in m, and how many seconds ahead it plans.
const ROOM: f32 = 0.04;
const FORESIGHT: f32 = 0.5;
/// The seconds in which it means to be out of another's room.
const PARTING_TIME: f32 = 0.2;
/// It bears right by so many degrees, which makes lanes, when another comes towards it: within so many m ahead, and so
/// many to the left and the right of its line.
const KEEP_RIGHT: f32 = 32.0;
const LANE_LENGTH: f32 = 8.0;
const LANE: Range<f32> = -1.5..0.8;
/// The cosine of the widest angle at which two are head on.
const HEAD_ON: f32 = 0.7;
/// In m/s.
const CREEP: f32 = 0.1;
/// Slower than this, in m/s, a pawn stands.
const STANDING: f32 = 0.5;
/// It makes way for one who comes within so many m of touching it, at so many m/s.
const YIELDING_GAP: f32 = 0.6;
const YIELDING_SPEED: f32 = 2.5;
/// A speed in m/s, a distance in m or a share that is as good as none.
const NEGLIGIBLE: f32 = 1e-3;

struct Neighbour<'a> {
    /// Level, from the traveller.
    offset: Vec3,
    radius: f32,
    pawn: &'a Pawn,
}

/// Whether an AI is moving it, which will give way too.
fn is_led(pawn: &Pawn) -> bool {
    pawn.is_driven() && !pawn.is_possessed() && pawn.intent().movement != ZERO
}

/// A walker looks where it would go, even while it is held up.
fn heading(pawn: &Pawn) -> Vec3 {
    pawn.in_world(Angles::from_yaw(pawn.control_rotation().yaw)) * FORWARD
}

fn has_oncoming(me: &Traveller, way: Vec3) -> bool {
    let chest = me.pose.position + UP * (me.physique.gauge.height / 2.0);
    let mut near = me.solids.moving_near(chest + way * (LANE_LENGTH / 2.0), LANE_LENGTH / 2.0, me.filter());
    near.any(|(body, shape)| {
        let offset = shape.centre() - chest;
        let is_in_lane = (0.0..LANE_LENGTH).contains(&offset.dot(&way))
            && LANE.contains(&offset.dot(&UP.cross(&way)))
            && offset.y.abs() < me.physique.gauge.height;
        let is_coming =
            |pawn: &Pawn| if is_led(pawn) { heading(pawn) } else { direction(pawn.velocity()) }.dot(&way) < -HEAD_ON;
        is_in_lane
            && pawn_at(me.graph, body).is_some_and(is_coming)
            && me.solids.sweep_fixed(Capsule::ball(chest, 0.0), offset, me.filter()).is_none()
    })
}

pub struct Crowd<'a>(ArrayVec<Neighbour<'a>, MOST_NEIGHBOURS>);

impl<'a> Crowd<'a> {
    pub fn round(me: &Traveller<'a>) -> Self {
        Self::within(me, RANGE)
    }

    fn within(me: &Traveller<'a>, range: f32) -> Self {
        let gauge = &me.physique.gauge;
        let chest = me.pose.position + UP * (gauge.height / 2.0);
        let mut nearest: ArrayVec<Neighbour, MOST_NEIGHBOURS> = ArrayVec::new();
        for (body, shape) in me.solids.moving_near(chest, range + gauge.radius, me.filter()) {
            let offset = shape.nearest_on_axis(chest) - chest;
            let gap = horizontal(offset).norm() - shape.radius;
            let place = nearest.partition_point(|known| known.offset.norm() - known.radius <= gap);
            let is_level = offset.y.abs() < gauge.height / 2.0 + shape.radius;
            if place == MOST_NEIGHBOURS || gap > range + gauge.radius || !is_level {
                continue;
            }
            // A vehicle that stands is in the mesh, by its true shape.
            let counts = |pawn: &&Pawn| pawn.handling() == Handling::Walks || pawn.velocity().norm() > STANDING;
            if let Some(pawn) = pawn_at(me.graph, body).filter(counts) {
                nearest.truncate(MOST_NEIGHBOURS - 1);
                nearest.insert(place, Neighbour { offset: horizontal(offset), radius: shape.radius, pawn });
            }
        }
        Self(nearest)
    }

    /// Whether any is within so many m of touching it.
    pub fn is_within(&self, me: &Traveller, gap: f32) -> bool {
        self.0.first().is_some_and(|other| other.offset.norm() < other.radius + me.physique.half_width + gap)
    }

    /// Whether an AI is moving any that is within so many m of touching it.
    pub fn is_astir(me: &Traveller<'a>, gap: f32) -> bool {
        Self::within(me, gap).0.iter().any(|other| is_led(other.pawn))
    }

    /// The velocity to go at instead of `wish`, if anyone is in the way of that.
    pub fn dodge(&self, me: &Traveller, wish: Vec3) -> Option<Vec3> {
        let way = direction(wish);
        let bearing = if has_oncoming(me, way) { -KEEP_RIGHT } else { 0.0 };
        if self.0.is_empty() && bearing == 0.0 {
            return None;
        }
        let own = agent(ZERO, me.pawn.velocity(), me.physique.half_width + ROOM, true);
        // The library would part two in the same place at random.
        let is_apart = |other: &&Neighbour| {
            (other.offset / PARTING_TIME + horizontal(other.pawn.velocity() - me.pawn.velocity())).norm() > NEGLIGIBLE
        };
        let others = self.0.iter().filter(is_apart);
        let others: ArrayVec<Cow<Agent>, MOST_NEIGHBOURS> = others
            .map(|other| Cow::Owned(agent(other.offset, other.pawn.velocity(), other.radius, is_led(other.pawn))))
            .collect();
        let options =
            AvoidanceOptions { obstacle_margin: 0.0, time_horizon: FORESIGHT, obstacle_time_horizon: FORESIGHT };
        let preferred = flat(Angles::from_yaw(bearing).rotation() * wish);
        let chosen = own.compute_avoiding_velocity(&others, &[], preferred, wish.norm(), PARTING_TIME, &options);
        let chosen = Vec3::new(chosen.x, 0.0, chosen.y);
        // One that stood quite still would be taken for idle, and no one would make way.
        let chosen = if chosen.norm() < CREEP { wish.cap_magnitude(CREEP) } else { chosen };
        ((chosen - wish).norm() > wish.norm() * NEGLIGIBLE).then_some(chosen)
    }

    /// The velocity at which one that stands about steps out of the way of another AI.
    pub fn making_way(me: &Traveller<'a>) -> Option<Vec3> {
        Self::within(me, YIELDING_GAP).0.iter().filter(|other| is_led(other.pawn)).find_map(|other| {
            let way = heading(other.pawn);
            let aside = way * other.offset.dot(&way) - other.offset;
            let is_in_the_way =
                other.offset.dot(&way) < 0.0 && aside.norm() < other.radius + me.physique.half_width + ROOM;
            let out = aside.try_normalize(NEGLIGIBLE).unwrap_or(UP.cross(&way));
            // One that has no room to step aside goes ahead.
            let is_hemmed_in = is_led(me.pawn) && me.pawn.velocity().norm() < STANDING;
            is_in_the_way.then(|| direction(out + way * if is_hemmed_in { 4.0 } else { 0.5 }) * YIELDING_SPEED)
        })
    }
}

fn flat(vector: Vec3) -> dodgy_2d::Vec2 {
    dodgy_2d::Vec2::new(vector.x, vector.z)
}

fn agent(position: Vec3, velocity: Vec3, radius: f32, gives_way: bool) -> Agent {
    Agent { position: flat(position), velocity: flat(velocity), radius, avoidance_responsibility: f32::from(gives_way) }
}
