//! A walker on its path: corners, doors, other walkers, edges and getting unstuck.

use super::{
    crowd::Crowd,
    footing::is_cliff,
    links::{is_launched_early, Across, Crossing},
    track::Track,
    traveller::Traveller,
};
use pawnkit::{
    ai::{Goal, Pilot},
    navigation::{Ending, Passage},
    nodes,
    parts::Door,
    prelude::*,
};

/// On a straight way it pushes at most so many times as hard as its speed should need.
const MOST_EXTRA_PUSH: f32 = 1.25;
/// It takes a link or a bend of over `SHARP` degrees at so many m/s, and may be faster by `SLOWING` for each m before.
const CORNER_SPEED: f32 = 2.5;
const SLOWING: f32 = 6.0;
const SHARP: f32 = 70.0;
/// It looks for an edge so many seconds ahead of its own front.
const CAUTION: f32 = 0.1;
/// It opens a door so many m off, and backs from a leaf that comes within `DOOR_ROOM`.
const DOOR_REACH: f32 = 1.4;
const DOOR_ROOM: f32 = 0.35;
/// After each so many seconds of getting nowhere it steps aside, for `SIDESTEP` of them, and from the second time hops.
const STUCK_AFTER: f32 = 1.0;
const SIDESTEP: f32 = 0.35;
/// Others are about when they are within so many m.
const CROWDED: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Walking {
    /// The velocity that it has chosen instead of its path's, until it next thinks.
    detour: Option<Vec3>,
    crossing: Crossing,
    pub is_in_crowd: bool,
    pub is_at_door: bool,
    /// Set when a link has not led where it should.
    pub is_lost: bool,
}

/// How a walker is asked to go.
pub struct Pace {
    pub speed: f32,
    /// The deepest edge that it may walk off, in m.
    pub drop: f32,
    pub stalled_for: f32,
}

impl Walking {
    pub fn intent(&mut self, me: &Traveller, track: &mut Track, pilot: &mut Pilot, pace: Pace) -> Intent {
        while is_launched_early(me, track) {
            track.pass_leg(me);
        }
        if track.is_on_link() {
            let facing = horizontal(track.current().to - track.leg_start());
            match self.crossing.step(me, track) {
                Across::Going(velocity) => return going_at(me, pilot, facing, velocity),
                Across::Done => track.pass_leg(me),
                Across::Failed => {
                    self.is_lost = true;
                    *track = Track::straight(me.pose.position, me);
                }
            }
        }
        let offset = me.offset_to(track.current().to);
        let speed = pace.speed.min(corner_speed(me, track, offset.norm()));
        let wish = direction(offset) * speed.min(me.physique.top_speed.unwrap_or(speed));
        let is_to_use = me.is_thinking && self.think(me, wish, offset.norm());
        self.is_at_door = is_to_use || self.detour == Some(ZERO);
        let is_stuck = !self.is_in_crowd && !self.is_at_door && speed > 0.0;
        let chosen = sidestep(wish, pace.stalled_for).filter(|_| is_stuck).or(self.detour);
        let is_safe = match chosen {
            Some(velocity) => has_footing(me, velocity, f32::MAX, 0.0),
            // A mesh has its edges, but the last leg follows a goal that may have crossed one.
            None if track.is_on_last_leg() || me.is_thinking => has_footing(me, wish, offset.norm(), pace.drop),
            None => true,
        };
        let mut intent = match chosen {
            _ if !is_safe => going_at(me, pilot, offset, ZERO),
            None if track.is_plain() || track.path.ending == Ending::Unmapped => {
                let mut intent = pilot.intent(me.pawn, &me.pose, Goal::new(offset, speed), me.dt);
                // What it has learnt on an earlier stretch may be far too hard a push for this one. Off the mesh, it may
                // need that against a moving deck.
                let top_speed = me.physique.top_speed.filter(|_| track.path.ending != Ending::Unmapped);
                let hardest = top_speed.map_or(1.0, |top| MOST_EXTRA_PUSH * speed / top);
                intent.movement = intent.movement.cap_magnitude(hardest);
                intent
            }
            chosen => going_at(me, pilot, offset, chosen.unwrap_or(wish)),
        };
        if is_to_use {
            intent.press(Action::USE);
        }
        if is_stuck && is_safe && is_time_to_hop(pace.stalled_for, me.dt) {
            intent.press(Action::JUMP);
        }
        intent
    }

    /// Returns whether to press `use`.
    fn think(&mut self, me: &Traveller, wish: Vec3, to_corner: f32) -> bool {
        let crowd = Crowd::round(me);
        self.is_in_crowd = crowd.is_within(me, CROWDED);
        self.detour = if wish == ZERO { Crowd::making_way(me) } else { crowd.dodge(me, wish) };
        let gauge = &me.physique.gauge;
        let chest = Capsule::ball(me.pose.position + UP * (gauge.height / 2.0), gauge.radius / 2.0);
        let ahead = direction(wish) * (DOOR_REACH.min(to_corner + gauge.radius) + gauge.radius);
        let Some(hit) = me.solids.sweep(chest, ahead, me.filter()).filter(|hit| hit.contact.can_move) else {
            return false;
        };
        let mut above = nodes::lineage(me.graph, hit.contact.body);
        let Some(door) = above.find_map(|node| me.graph[node].try_get_script::<Door>()) else { return false };
        if door.is_open() && door.openness() < 1.0 {
            // It stops for whoever is in the way of its swing.
            let is_in_the_way = ahead.norm() * hit.share < gauge.radius + DOOR_ROOM && *door.swing != 0.0;
            self.detour =
                Some(if is_in_the_way { direction(horizontal(hit.contact.normal)) * CORNER_SPEED } else { ZERO });
        }
        !door.is_open() && !*door.locked
    }
}

fn corner_speed(me: &Traveller, track: &Track, to_corner: f32) -> f32 {
    let is_link_next = track.leg(1).is_some_and(|leg| leg.by != Passage::Straight);
    let is_near = to_corner < 2.0 && !track.is_on_last_leg();
    if is_near && (is_link_next || track.bend(me, 2.0 * me.physique.gauge.radius) > SHARP) {
        CORNER_SPEED + SLOWING * to_corner
    } else {
        f32::MAX
    }
}

/// Whether there is ground just ahead, if it goes at `velocity` for up to `metres`.
pub fn has_footing(me: &Traveller, velocity: Vec3, metres: f32, drop: f32) -> bool {
    let feet = me.pose.position;
    let ahead = (me.physique.gauge.radius + velocity.norm() * CAUTION).min(metres);
    velocity == ZERO || !is_cliff(me, feet, feet + direction(velocity) * ahead, drop) || me.mode() != "walk"
}

/// Back and to the right, and the next time to the left.
fn sidestep(wish: Vec3, stalled_for: f32) -> Option<Vec3> {
    let round = (stalled_for / STUCK_AFTER) as u32;
    let yaw = if round % 2 == 1 { -100.0 } else { 100.0 };
    let is_time = round > 0 && stalled_for % STUCK_AFTER < SIDESTEP;
    is_time.then(|| Angles::from_yaw(yaw).rotation() * wish.cap_magnitude(0.5 * round as f32 + 1.0))
}

fn is_time_to_hop(stalled_for: f32, dt: f32) -> bool {
    stalled_for > 2.0 * STUCK_AFTER && (SIDESTEP..SIDESTEP + dt).contains(&(stalled_for % STUCK_AFTER))
}

/// Looking along `facing`. A pilot takes a while to learn a new speed, so that is used only where it has to be.
pub fn going_at(me: &Traveller, pilot: &mut Pilot, facing: Vec3, velocity: Vec3) -> Intent {
    let Some(top_speed) = me.physique.top_speed else {
        let way = if velocity == ZERO { facing } else { velocity };
        return pilot.intent(me.pawn, &me.pose, Goal::new(way, velocity.norm()), me.dt);
    };
    let mut intent = pilot.intent(me.pawn, &me.pose, Goal::new(facing, velocity.norm()), me.dt);
    let view = Angles::from_yaw(me.pawn.looked(intent.look).yaw);
    intent.movement = view.rotation().inverse() * (velocity / top_speed).cap_magnitude(1.0);
    intent
}
