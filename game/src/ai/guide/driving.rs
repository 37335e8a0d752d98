//! A vehicle on its path. It feels along the arcs that it could take, and backs up when none is free.

use super::{footing::is_cliff, track::Track, traveller::Traveller, Physique};
use pawnkit::{
    ai::{Goal, Pilot},
    collide::Contact,
    motion::Mass,
    navigation::Ending,
    prelude::*,
};

/// It steers for the point of its path that is so many m ahead, and so many seconds.
const LOOKAHEAD: f32 = 3.5;
const LOOKAHEAD_SECONDS: f32 = 0.4;
/// It takes a bend of over `BEND` degrees at so many m/s, and slows at so many m/s².
const BEND: f32 = 25.0;
const CREEP: f32 = 2.5;
const BRAKING: f32 = 3.0;
/// In m: the steps that an arc is felt in, the least that is felt, and the gap that it keeps.
const FEELER_STEP: f32 = 0.5;
const LEAST_FEELER: f32 = 3.0;
const LONGEST_FEELER: f32 = 30.0;
const GAP: f32 = 0.15;
/// The other locks that it tries, when the one that it wants is not free.
const LOCKS: [f32; 7] = [0.0, 0.3, -0.3, 0.6, -0.6, 1.0, -1.0];
/// Within so many degrees it faces its way, and beyond so many it has to turn round.
const FACING: f32 = 15.0;
const TURNING_ROUND: f32 = 70.0;
/// It turns round only where there is a width of so many times its length.
const TURNING_ROOM: f32 = 1.8;
/// Its way is behind it beyond so many degrees.
const BEHIND: f32 = 100.0;
/// Seconds: of pushing without moving, and the least and the most that it backs for.
const STUCK_AFTER: f32 = 1.2;
const LEAST_BACKING: f32 = 1.2;
const MOST_BACKING: f32 = 5.0;
/// Slower than this, in m/s, it stands.
const STANDING: f32 = 0.15;
/// A gap that shrinks by less, in m, is kept.
const LEAST_CLOSING: f32 = 1e-3;

/// What it has decided on, until it next thinks.
#[derive(Clone, Copy, Debug, Default, Visit)]
enum Manoeuvre {
    /// The way is open, so its pilot needs no help.
    #[default]
    Open,
    /// With this lock, from -1 to 1, at no more than this speed.
    Ahead(f32, f32),
    Back(f32),
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Driving {
    manoeuvre: Manoeuvre,
    backing_for: f32,
    stuck_for: f32,
    /// Whether its nose is as near to the end of its path as there is room for.
    pub is_parked: bool,
}

impl Driving {
    pub fn intent(&mut self, me: &Traveller, track: &Track, pilot: &mut Pilot, speed: f32) -> Intent {
        let rolling = me.pawn.velocity().dot(&me.pose.forward());
        let lookahead = if track.is_on_last_leg() { f32::MAX } else { LOOKAHEAD + rolling.abs() * LOOKAHEAD_SECONDS };
        let offset = me.offset_to(track.ahead(me, lookahead));
        let speed = speed.min(bend_speed(me, track));
        let is_pushing = speed > 0.0 && me.pawn.intent().movement.z.abs() > 0.2 && me.physique.turning_radius.is_some();
        self.stuck_for = if is_pushing && rolling.abs() < STANDING { self.stuck_for + me.dt } else { 0.0 };
        self.backing_for = if matches!(self.manoeuvre, Manoeuvre::Back(_)) { self.backing_for + me.dt } else { 0.0 };
        if speed == 0.0 || track.path.ending == Ending::Unmapped {
            self.manoeuvre = Manoeuvre::Open;
        } else if me.is_thinking {
            self.manoeuvre = self.decide(me, track, offset, rolling);
        }
        match self.manoeuvre {
            Manoeuvre::Open => pilot.intent(me.pawn, &me.pose, Goal::new(offset, speed), me.dt),
            Manoeuvre::Back(lock) => Intent::moving([lock, 0.0, ((-CREEP - rolling) * 0.4 - 0.1).clamp(-1.0, 0.0)]),
            Manoeuvre::Ahead(lock, most) => {
                let goal = Goal::new(horizontal(me.pose.forward()), speed.min(most));
                let pedal = pilot.intent(me.pawn, &me.pose, goal, me.dt).movement.z;
                let is_to_stand = most == 0.0 && me.physique.turning_radius.is_none();
                Intent::moving([
                    lock,
                    0.0,
                    if is_to_stand {
                        -1.0
                    } else if rolling < -STANDING {
                        1.0
                    } else {
                        pedal
                    },
                ])
            }
        }
    }

    fn decide(&mut self, me: &Traveller, track: &Track, offset: Vec3, rolling: f32) -> Manoeuvre {
        let off_course = wrap_degrees(Angles::facing(offset).yaw - me.pose.angles().yaw);
        let to_stop = LEAST_FEELER + rolling.max(0.0).powi(2) / (2.0 * BRAKING);
        let length = to_stop.min(LONGEST_FEELER).min(track.left(me));
        let Some(radius) = me.physique.turning_radius else {
            return pivot(me, track, off_course, length);
        };
        let wanted = match off_course.abs() {
            angle if angle > 90.0 => off_course.signum(),
            _ => 2.0 * off_course.to_radians().sin() * radius / offset.norm().min(LOOKAHEAD.max(length)),
        };
        let lock = wanted.clamp(-1.0, 1.0);
        let free = |lock: f32, length: f32| free_length(me, lock / radius, length);
        let ahead = free(lock, length);
        let backing_lock = if off_course.abs() < FACING { -lock } else { -off_course.signum() };
        let is_stuck = self.stuck_for > STUCK_AFTER;
        if is_stuck {
            self.stuck_for = 0.0;
        }
        if off_course.abs() > BEHIND && !is_stuck && is_hemmed_in(me) {
            if let Some(lock) = lock_astern(me, off_course, offset.norm(), radius) {
                self.backing_for = 0.0;
                return Manoeuvre::Back(lock);
            }
        }
        if let Manoeuvre::Back(_) = self.manoeuvre {
            let is_lined_up =
                ahead >= length && self.backing_for > LEAST_BACKING && !is_inside_turn(me, offset, radius);
            let way_back = [backing_lock, 0.0].into_iter().find(|&lock| free(lock, -2.0 * FEELER_STEP) > FEELER_STEP);
            if let Some(lock) = way_back.filter(|_| !is_lined_up && !is_stuck && self.backing_for < MOST_BACKING) {
                return Manoeuvre::Back(lock);
            }
            return Manoeuvre::Ahead(lock, CREEP);
        }
        if is_stuck {
            return Manoeuvre::Back(backing_lock);
        }
        if ahead >= length && track.is_plain() {
            return Manoeuvre::Open;
        }
        self.is_parked = ahead < FEELER_STEP && track.left(me) < me.physique.half_length + LEAST_FEELER / 2.0;
        let mut best = (lock, ahead);
        if ahead < length && off_course.abs() < TURNING_ROUND {
            let mut others = LOCKS;
            others.sort_by(|one, other| (one - lock).abs().total_cmp(&(other - lock).abs()));
            for other in others {
                best = if best.1 < length {
                    std::cmp::max_by((other, free(other, length)), best, |a, b| a.1.total_cmp(&b.1))
                } else {
                    best
                };
            }
        }
        let (lock, room) = best;
        if room < FEELER_STEP.min(length) || (track.is_on_last_leg() && is_inside_turn(me, offset, radius)) {
            return Manoeuvre::Back(backing_lock);
        }
        let is_turning = lock.abs() > 0.5;
        let to_stop_in_room = if room < length { (2.0 * BRAKING * room).sqrt() / 2.0 + STANDING } else { f32::MAX };
        Manoeuvre::Ahead(lock, to_stop_in_room.min(if is_turning { CREEP } else { f32::MAX }))
    }
}

/// One that turns on the spot stands to do so.
fn pivot(me: &Traveller, track: &Track, off_course: f32, length: f32) -> Manoeuvre {
    if track.is_plain() && free_length(me, 0.0, length) >= length {
        return Manoeuvre::Open;
    }
    let speed = if off_course.abs() > FACING {
        0.0
    } else if off_course.abs() > FACING / 3.0 {
        CREEP
    } else {
        f32::MAX
    };
    Manoeuvre::Ahead((off_course / (FACING / 3.0)).clamp(-1.0, 1.0), speed)
}

/// Whether it is between walls that leave it no room to turn round, beside its middle or its nose.
fn is_hemmed_in(me: &Traveller) -> bool {
    let Physique { half_length, half_width, gauge, .. } = *me.physique;
    let needed = TURNING_ROOM * 2.0 * half_length;
    let left = direction(horizontal(me.pose.rotation * LEFT));
    [0.0, half_length].into_iter().any(|ahead| {
        let from = me.pose.point(UP * (gauge.step + half_width) + FORWARD * ahead);
        let room = |side: Vec3| {
            let hit = me.solids.ray(from, side * needed, me.filter());
            hit.filter(|hit| is_in_the_way(me, &hit.contact)).map_or(needed, |hit| hit.share * needed)
        };
        room(left) + room(-left) < needed
    })
}

/// The free lock that comes nearest to taking it backwards along its path.
fn lock_astern(me: &Traveller, off_course: f32, distance: f32, radius: f32) -> Option<f32> {
    let wanted = (2.0 * off_course.to_radians().sin() * radius / distance.min(2.0 * LOOKAHEAD)).clamp(-1.0, 1.0);
    let mut others = LOCKS;
    others.sort_by(|one, other| (one - wanted).abs().total_cmp(&(other - wanted).abs()));
    let with_room =
        |length: f32| [wanted].into_iter().chain(others).find(|lock| free_length(me, lock / radius, -length) >= length);
    with_room(LEAST_FEELER).or_else(|| with_room(2.0 * FEELER_STEP))
}

fn bend_speed(me: &Traveller, track: &Track) -> f32 {
    if track.is_on_last_leg() || track.bend(me, 2.0 * LOOKAHEAD) < BEND {
        return f32::MAX;
    }
    let to_bend = (me.offset_to(track.current().to).norm() - LOOKAHEAD).max(0.0);
    (CREEP * CREEP + 2.0 * BRAKING * to_bend).sqrt()
}

/// Whether a point is so far inside its tightest circle that it would go round that for ever.
fn is_inside_turn(me: &Traveller, offset: Vec3, radius: f32) -> bool {
    let left = direction(horizontal(me.pose.rotation * LEFT));
    (offset - left * radius.copysign(offset.dot(&left))).norm() < radius - FEELER_STEP
}

/// How much of an arc of this curvature it can drive, in m. A `length` below 0 is backwards.
fn free_length(me: &Traveller, curvature: f32, length: f32) -> f32 {
    let mut pose = me.pose;
    let mut gap = gap_at(me, &pose);
    let steps = (length.abs() / FEELER_STEP).ceil() as u32;
    let step = length / steps as f32;
    for taken in 0..steps {
        let half_turn = Quat::from_scaled_axis(UP * (curvature * step / 2.0));
        pose.position += half_turn * pose.forward() * step;
        pose.rotation = half_turn * half_turn * pose.rotation;
        let nose = pose.position + pose.forward() * me.physique.half_length.copysign(step);
        // One that is against a wall already may leave it.
        let before = std::mem::replace(&mut gap, gap_at(me, &pose));
        let has_edge = || is_cliff(me, pose.position, nose, (pose.position - me.pose.position).norm() / 2.0);
        if (gap < GAP && gap < before - LEAST_CLOSING) || has_edge() {
            return taken as f32 * step.abs();
        }
    }
    length.abs()
}

/// To the nearest thing that is in its way, up to `GAP`.
fn gap_at(me: &Traveller, pose: &Pose) -> f32 {
    let physique = me.physique;
    let radius = physique.half_width;
    let middle = pose.point(UP * (physique.gauge.step + radius));
    // A box's corners stand out of the capsule that is as long as it is.
    let reach = pose.forward() * (physique.half_length - radius) * 1.3;
    let body = Capsule { start: middle - reach, end: middle + reach, radius };
    let mut gap = GAP;
    me.solids.contacts(body, GAP, me.filter(), |contact| {
        if is_in_the_way(me, &contact) {
            gap = gap.min(contact.gap);
        }
    });
    gap
}

/// Whether it can neither drive on that nor push it.
fn is_in_the_way(me: &Traveller, contact: &Contact) -> bool {
    let gauge = &me.physique.gauge;
    let is_light = || Mass::of(me.graph, contact.body).is_some_and(|mass| mass.kilograms <= gauge.pushes);
    contact.normal.y.abs() < gauge.slope.to_radians().cos() && !is_light()
}
