//! A walker on a ladder, a drop or a jump pad.

use super::{track::Track, traveller::Traveller};
use pawnkit::{navigation::Passage, prelude::*};

/// It walks off an edge, or onto a ladder from above, at so many m/s.
const CAREFUL_SPEED: f32 = 2.0;
/// For each m that it is beside a link's line, it heads back for that by so much.
const CENTRING: f32 = 2.0;
/// Rising faster than this, in m/s, it has been launched.
const LAUNCHED: f32 = 1.0;
/// Seconds after which a link that has not taken it anywhere is given up, and a ladder that is blocked is left.
const FALSE_START: f32 = 3.0;
const BLOCKED_AFTER: f32 = 1.5;
/// Slower than this, in m/s, it is not climbing.
const NO_CLIMB: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Crossing {
    seconds: f32,
    has_left_ground: bool,
    blocked_for: f32,
}

pub enum Across {
    /// At this velocity.
    Going(Vec3),
    Done,
    /// It is on the ground, but not where the link leads.
    Failed,
}

/// Whether it has touched a pad that it was still walking to.
pub fn is_launched_early(me: &Traveller, track: &Track) -> bool {
    let is_next = |ahead: usize| track.leg(ahead).is_some_and(|leg| leg.by == Passage::Launch);
    !track.is_on_link() && (is_next(1) || is_next(2)) && me.mode() == "air" && me.pawn.velocity().y > LAUNCHED
}

impl Crossing {
    pub fn step(&mut self, me: &Traveller, track: &Track) -> Across {
        let leg = track.current();
        let from = track.leg_start();
        let here = me.pose.position;
        let is_standing = matches!(me.mode(), "walk" | "swim");
        self.seconds += me.dt;
        self.has_left_ground |= !is_standing;
        let is_there = match leg.by {
            Passage::Launch => self.has_left_ground && (leg.to - here).norm() < (from - here).norm(),
            _ => (leg.to.y - here.y).abs() < (leg.to.y - from.y).abs().min(me.physique.gauge.height) / 2.0,
        };
        if is_standing && (is_there || self.seconds > FALSE_START) {
            *self = Self::default();
            return if is_there { Across::Done } else { Across::Failed };
        }
        let way = direction(horizontal(leg.to - from));
        let beside = horizontal(here - from) - way * (here - from).dot(&way);
        let along = direction(way - beside * CENTRING);
        Across::Going(match leg.by {
            Passage::Ladder => self.on_ladder(me, along, leg.to.y > from.y),
            Passage::Launch if self.has_left_ground => ZERO,
            Passage::Launch => direction(me.offset_to(from)) * CAREFUL_SPEED,
            _ if me.mode() == "air" => (me.offset_to(leg.to) * CAREFUL_SPEED).cap_magnitude(CAREFUL_SPEED),
            _ => along * CAREFUL_SPEED,
        })
    }

    /// Of two that meet on it, the lower goes back down.
    fn on_ladder(&mut self, me: &Traveller, along: Vec3, is_going_up: bool) -> Vec3 {
        let full_speed = me.physique.top_speed.unwrap_or(CAREFUL_SPEED);
        if me.mode() != "climb" {
            return along * if self.blocked_for > BLOCKED_AFTER { -CAREFUL_SPEED } else { CAREFUL_SPEED };
        }
        if self.blocked_for <= BLOCKED_AFTER {
            let is_blocked = is_going_up && me.pawn.velocity().y < NO_CLIMB;
            self.blocked_for = if is_blocked { self.blocked_for + me.dt } else { 0.0 };
        }
        along * if self.blocked_for > BLOCKED_AFTER { -full_speed } else { full_speed }
    }
}
