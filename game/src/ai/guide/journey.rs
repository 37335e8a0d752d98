//! One trip: when to search again, and how it is going.

use super::{
    driving::Driving,
    flying,
    track::Track,
    traveller::{Traveller, Trip},
    walking::{Pace, Walking},
    watchdog::Watchdog,
};
use pawnkit::{
    ai::Pilot,
    navigation::{Ending, Locomotion, Path, Request},
    prelude::*,
};

/// Seconds for which it sets off straight before it has a path.
const HEAD_START: f32 = 0.5;
/// The least seconds between two searches: while it has a way, and while it has none.
const SEARCH_EVERY: f32 = 0.3;
const RETRY_EVERY: f32 = 1.0;
/// Seconds for which it rests after giving up, before it tries again.
const REST: f32 = 5.0;
/// A goal that has moved so many m needs a new path.
const DRIFT: f32 = 0.5;
/// Within so many m, a walker or a flier is at the end of its path.
const AT_END: f32 = 0.15;
const FLIER_AT_END: f32 = 0.7;
/// A walker whom others have kept from its goal for so many seconds, and by no more than so many radii, is there.
const CROWDED_OUT_AFTER: f32 = 3.0;
const CROWDED_OUT_RADII: f32 = 4.0;
/// A walker remembers so many places that it could not get past.
const MOST_SNAGS: usize = 8;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Journey {
    pub goal: Vec3,
    pub target: Handle<Node>,
    max_drop: f32,
    pub track: Track,
    pub has_answer: bool,
    /// The goal and the version of the level that it last asked with, and the seconds since.
    asked_for: Vec3,
    version: u32,
    since_asking: f32,
    is_due: bool,
    pub distance_left: Option<f32>,
    is_at_dead_end: bool,
    resting_for: f32,
    /// Where the mesh has promised a way that it could not take.
    pub snags: Vec<Vec3>,
    watchdog: Watchdog,
    walking: Walking,
    driving: Driving,
}

impl Journey {
    pub fn new(trip: &Trip) -> Self {
        Self { goal: trip.goal, target: trip.target, max_drop: trip.max_drop, ..Self::default() }
    }

    pub fn is_stranded(&self) -> bool {
        self.is_at_dead_end || self.resting_for > 0.0
    }

    /// Gives the search to begin, if one is due. It has the level's `version` unless it awaits an answer.
    pub fn update(
        &mut self,
        me: &Traveller,
        trip: &Trip,
        answer: Option<Path>,
        version: Option<u32>,
    ) -> Option<Request> {
        self.goal = trip.goal;
        self.since_asking += me.dt;
        self.resting_for = (self.resting_for - me.dt).max(0.0);
        if self.is_at_dead_end && self.since_asking > REST {
            // What has held it up may have gone.
            self.snags.clear();
        }
        if self.track.path.legs.is_empty() || me.pawn.was_teleported() {
            *self = Self { track: Track::straight(trip.goal, me), ..Self::new(trip) };
            return Some(self.request(me, trip, version.unwrap_or_default()));
        }
        match answer {
            Some(_) if self.track.is_on_link() => self.is_due = true,
            Some(path) => {
                if path.ending != self.track.path.ending {
                    self.watchdog.forget_progress();
                }
                self.track = Track::new(path, self.asked_for, me);
                self.has_answer = true;
            }
            None => {}
        }
        self.track.drift = me.flattened(trip.goal - self.track.goal);
        self.track.pass_corners(me);
        self.take_stock(me, trip);
        let version = version.filter(|&version| self.wants_search(me, trip, version))?;
        Some(self.request(me, trip, version))
    }

    fn take_stock(&mut self, me: &Traveller, trip: &Trip) {
        let track = &self.track;
        let left = track.left(me);
        let near_enough = match me.physique.gauge.locomotion {
            Locomotion::Walks => AT_END,
            Locomotion::Flies => FLIER_AT_END,
            _ if track.is_bound_for_goal() => AT_END,
            _ => me.physique.half_length,
        };
        let is_on_floor = !track.is_on_last_leg() || !track.is_on_other_floor(me);
        let is_at_end = (left <= near_enough || self.driving.is_parked) && is_on_floor;
        let short_by = me.flattened(track.goal - track.path.end()).norm();
        let has_way = self.has_answer && track.is_bound_for_goal() && is_on_floor && !self.walking.is_lost;
        let is_short = is_at_end && (short_by > 0.0 || self.driving.is_parked);
        let is_crowded_out = self.walking.is_in_crowd
            && self.watchdog.stalled_for > CROWDED_OUT_AFTER
            && left < trip.reach + CROWDED_OUT_RADII * me.physique.gauge.radius;
        self.distance_left = has_way.then_some(if is_short || is_crowded_out { 0.0 } else { left + short_by });
        self.is_at_dead_end = track.path.ending == Ending::Nearest
            && (is_at_end || (self.is_at_dead_end && left < 2.0 * near_enough + DRIFT));
        if self.watchdog.has_given_up(self.walking.is_in_crowd) {
            self.watchdog = Watchdog::default();
            self.resting_for = REST;
        }
        if self.watchdog.take_snag(self.walking.is_in_crowd || self.walking.is_at_door) {
            self.note_snag(me);
        }
        if (trip.goal - self.asked_for).norm() > DRIFT {
            self.watchdog.forget_progress();
        }
    }

    fn note_snag(&mut self, me: &Traveller) {
        let gauge = &me.physique.gauge;
        if gauge.locomotion == Locomotion::Walks && !self.track.is_on_link() && self.track.left(me) > gauge.height {
            self.snags.drain(..usize::from(self.snags.len() >= MOST_SNAGS));
            self.snags.push(self.track.ahead(me, 2.0 * gauge.radius));
        }
    }

    fn wants_search(&self, me: &Traveller, trip: &Trip, version: u32) -> bool {
        let ending = self.track.path.ending;
        let least_wait = if ending == Ending::Nearest { RETRY_EVERY } else { SEARCH_EVERY };
        if !self.has_answer {
            return true;
        }
        if !me.is_thinking || self.since_asking < least_wait || self.track.is_on_link() {
            return false;
        }
        let has_changed = if me.flies() {
            flying::is_blocked(me, &self.track, trip.reach) || (ending == Ending::Nearest && self.since_asking > REST)
        } else {
            version != self.version
        };
        has_changed
            || self.is_due
            || self.walking.is_lost
            || ending == Ending::Unmapped
            || (ending == Ending::Partway && self.since_asking > RETRY_EVERY)
            || (trip.goal - self.asked_for).norm() > DRIFT
            || self.watchdog.stalled_for > RETRY_EVERY / 2.0 && self.since_asking > RETRY_EVERY / 2.0
            || self.track.is_astray(me)
    }

    fn request(&mut self, me: &Traveller, trip: &Trip, version: u32) -> Request {
        self.asked_for = trip.goal;
        self.version = version;
        self.since_asking = 0.0;
        self.is_due = false;
        self.has_answer &= !std::mem::take(&mut self.walking.is_lost);
        let mut request = Request::new(me.physique.gauge, me.pose.position, trip.goal);
        request.gauge.max_drop = trip.max_drop;
        request.reach = trip.reach;
        request.ignored = [me.node, trip.target];
        request
    }

    pub fn intent(&mut self, me: &Traveller, pilot: &mut Pilot, speed: f32) -> Intent {
        let left = self.track.left(me);
        let is_waiting = !self.has_answer && self.since_asking > HEAD_START;
        let speed = match self.track.is_bound_for_goal() {
            _ if is_waiting || self.is_stranded() => 0.0,
            true => speed,
            false => speed.min(left * if me.physique.gauge.locomotion == Locomotion::Walks { 4.0 } else { 0.7 }),
        };
        self.watchdog.watch(me.pose.position, left, speed, me.dt);
        match me.physique.gauge.locomotion {
            Locomotion::Walks => {
                let is_untried = self.has_answer && self.track.path.ending == Ending::Unmapped;
                let pace = Pace {
                    speed,
                    drop: if is_untried { self.max_drop } else { 0.0 },
                    stalled_for: self.watchdog.stalled_for,
                };
                self.walking.intent(me, &mut self.track, pilot, pace)
            }
            Locomotion::Flies => pilot.intent(me.pawn, &me.pose, flying::goal(me, &self.track, speed), me.dt),
            _ => {
                if me.physique.turning_radius.is_none() {
                    self.watchdog.watch_turning(me.pose.angles().yaw);
                }
                self.driving.intent(me, &self.track, pilot, speed)
            }
        }
    }
}
