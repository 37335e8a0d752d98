//! Picking the goal and the speed of one tick, and telling how that went.

use super::{fields::Order, Autopilot, Status};
use pawnkit::{
    ai::{Goal, Trip},
    control::pawn_at,
    nodes,
    prelude::*,
    script::{Arrived, EventKind, NoPath, Subject},
};

/// For each m that it is too far behind what it follows, it goes so many m/s faster.
const CATCH_UP_RATE: f32 = 0.8;
/// A waypoint within this share of a tick's travel is passed, as a fast pawn could step over a small radius.
const PASSING_SHARE: f32 = 0.6;
/// A plane has passed one that is so many seconds off, as it cannot turn tightly.
const FLYING_BY: f32 = 1.0;
/// It has caught up within so many m of `follow_distance`, and has fallen behind again beyond so many.
const CAUGHT_UP: f32 = 0.5;
const FALLEN_BEHIND: f32 = 2.5;
/// It comes up to a last stop at no less than so many m/s, or it would never get within a small radius.
const LEAST_SPEED: f32 = 0.3;

impl Autopilot {
    /// `None` leaves the pawn alone.
    pub(super) fn steer(&mut self, tick: &mut Tick, pawn: Handle<Node>) -> Option<Intent> {
        let going = match self.live.order {
            _ if self.live.is_paused => self.stop(Status::Idle),
            Order::To(_) if self.live.has_arrived => self.stop(Status::Arrived),
            Order::To(point) => self.go_to_stop(tick, pawn, self.trip(point, Handle::NONE, *self.reach_radius), true),
            Order::After(leader) => self.after_node(tick, pawn, leader),
            Order::AsSet if self.follow.is_some() => self.after_node(tick, pawn, *self.follow),
            Order::AsSet => self.along_route(tick, pawn),
        };
        going.or_else(|| self.find_path.then(|| self.live.guide.stand_by(tick, pawn)).flatten())
    }

    fn stop(&mut self, status: Status) -> Option<Intent> {
        self.live.status = status;
        None
    }

    fn speed(&self) -> f32 {
        self.live.speed.unwrap_or(*self.cruise_speed)
    }

    fn trip(&self, goal: Vec3, target: Handle<Node>, reach: f32) -> Trip {
        let mut trip = Trip::new(goal, reach);
        trip.target = target;
        trip.max_drop = *self.max_drop;
        trip
    }

    fn after_node(&mut self, tick: &mut Tick, pawn: Handle<Node>, leader: Handle<Node>) -> Option<Intent> {
        if !tick.graph().is_valid_handle(leader) {
            return self.stop(Status::Idle);
        }
        let trip = self.trip(nodes::pose(tick.graph(), leader).position, leader, *self.follow_distance);
        let before = self.live.followed_from.replace(trip.goal).unwrap_or(trip.goal);
        let offset = offset_to(tick, pawn, trip.goal);
        let fleeing = (trip.goal - before).dot(&direction(offset)) / tick.dt;
        let left = self.distance_left(tick, pawn, &trip);
        let is_unplanned = self.live.guide.path().is_none();
        let behind = left.or(is_unplanned.then(|| offset.norm())).map_or(f32::MAX, |left| left - trip.reach);
        if left.is_some() && behind < CAUGHT_UP {
            self.arrive(tick, pawn, leader);
        }
        self.live.has_arrived &= behind < FALLEN_BEHIND;
        let intent = self.intent(tick, pawn, &trip, (fleeing + behind * CATCH_UP_RATE).clamp(0.0, self.speed()));
        if self.live.has_arrived {
            self.live.status = Status::Arrived;
        }
        intent
    }

    fn along_route(&mut self, tick: &mut Tick, pawn: Handle<Node>) -> Option<Intent> {
        let count = self.waypoints(tick.graph(), tick.node).len();
        for _ in 0..count {
            let next = if *self.looped { self.next_waypoint() % count } else { self.next_waypoint() };
            self.live.next = next as u32;
            let Some(&waypoint) = self.waypoints(tick.graph(), tick.node).get(next) else { break };
            if tick.graph().is_valid_handle(waypoint) {
                let trip = self.trip(nodes::pose(tick.graph(), waypoint).position, waypoint, *self.reach_radius);
                // On a loop that lies all within its reach, it would arrive for ever.
                self.live.has_arrived = self.live.passed_standing as usize >= count;
                if self.live.has_arrived && offset_to(tick, pawn, trip.goal).norm() <= trip.reach + CAUGHT_UP {
                    break;
                }
                if let Some(intent) = self.go_to_stop(tick, pawn, trip, !*self.looped && next + 1 == count) {
                    return Some(intent);
                }
                self.live.passed_standing += 1;
            }
            self.live.next += 1;
            self.begin_leg();
        }
        self.stop(if count == 0 { Status::Idle } else { Status::Arrived })
    }

    /// `None` once it is there.
    fn go_to_stop(&mut self, tick: &mut Tick, pawn: Handle<Node>, trip: Trip, is_last: bool) -> Option<Intent> {
        let found = pawn_at(tick.graph(), pawn)?;
        let seconds = if found.handling() == Handling::Soars { FLYING_BY } else { tick.dt * PASSING_SHARE };
        let radius = trip.reach.max(found.velocity().norm() * seconds);
        let left = self.distance_left(tick, pawn, &trip);
        if left.is_some_and(|left| left <= radius) {
            self.arrive(tick, pawn, trip.target);
            return self.stop(Status::Arrived);
        }
        let straight = offset_to(tick, pawn, trip.goal).norm();
        if left.unwrap_or(straight) > radius + CAUGHT_UP {
            self.live.passed_standing = 0;
        }
        let to_stop = left.or(self.live.guide.path().is_none().then_some(straight)).filter(|_| is_last);
        self.intent(tick, pawn, &trip, self.speed().min(to_stop.map_or(f32::MAX, |left| left.max(LEAST_SPEED))))
    }

    fn distance_left(&mut self, tick: &mut Tick, pawn: Handle<Node>, trip: &Trip) -> Option<f32> {
        if !*self.find_path {
            return Some(offset_to(tick, pawn, trip.goal).norm());
        }
        self.live.guide.plan(tick, pawn, trip);
        self.live.guide.distance_left()
    }

    fn intent(&mut self, tick: &mut Tick, pawn: Handle<Node>, trip: &Trip, speed: f32) -> Option<Intent> {
        self.live.status = Status::Going;
        if !*self.find_path {
            let goal = Goal::new(offset_to(tick, pawn, trip.goal), speed);
            return Some(self.live.pilot.intent(
                pawn_at(tick.graph(), pawn)?,
                &nodes::pose(tick.graph(), pawn),
                goal,
                tick.dt,
            ));
        }
        if self.live.guide.is_stranded() {
            self.complain(tick, pawn, trip.target);
        }
        Some(self.live.guide.intent(tick, pawn, speed))
    }

    fn arrive(&mut self, tick: &mut Tick, pawn: Handle<Node>, goal: Handle<Node>) {
        if std::mem::take(&mut self.live.has_complained) {
            let notice = no_way(tick, pawn, goal);
            tick.withdraw(&notice);
        }
        if !std::mem::replace(&mut self.live.has_arrived, true) {
            tick.send(Arrived::new(pawn, goal));
            tick.record(EventKind::Arrive, Subject::Node(pawn), goal, nodes::pose(tick.graph(), pawn).position, ZERO);
        }
    }

    fn complain(&mut self, tick: &mut Tick, pawn: Handle<Node>, goal: Handle<Node>) {
        self.live.status = Status::NoPath;
        if std::mem::replace(&mut self.live.has_complained, true) {
            return;
        }
        tick.send(NoPath::new(pawn, goal));
        tick.record(EventKind::NoPath, Subject::Node(pawn), goal, nodes::pose(tick.graph(), pawn).position, ZERO);
        // What it follows, or is sent to, may well be out of reach.
        if self.live.order == Order::AsSet && self.follow.is_none() {
            tick.report(no_way(tick, pawn, goal));
        }
    }
}

fn no_way(tick: &Tick, pawn: Handle<Node>, waypoint: Handle<Node>) -> String {
    let [own, pawn, waypoint] = [tick.node, pawn, waypoint].map(|node| nodes::name(tick.graph(), node));
    format!(
        "Autopilot \"{own}\": \"{pawn}\" has no way to \"{waypoint}\", so it waits. Open a way, or move the waypoint."
    )
}

/// Without the height, for a pawn that keeps to the ground.
fn offset_to(tick: &Tick, node: Handle<Node>, point: Vec3) -> Vec3 {
    let offset = point - nodes::pose(tick.graph(), node).position;
    match pawn_at(tick.graph(), node) {
        Some(pawn) if !matches!(pawn.handling(), Handling::Flies | Handling::Glides | Handling::Soars) => {
            pawn.up().horizontal(offset)
        }
        _ => offset,
    }
}
