//! A path, and how far along it a pawn has come.

use super::traveller::Traveller;
use pawnkit::{
    navigation::{Ending, Leg, Locomotion, Passage, Path},
    prelude::*,
};

/// The least that it gets to a corner by, as a share of its radius, and in ticks of travel.
const CORNER_SHARE: f32 = 0.5;
const CORNER_TICKS: f32 = 1.0;
/// A vehicle or a flier is at a corner within so many m.
const WIDE_CORNER: f32 = 1.0;
/// Further from its leg than so many m and radii, it has lost that.
const ASTRAY_METRES: f32 = 1.0;
const ASTRAY_RADII: f32 = 2.5;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Track {
    pub path: Path,
    next: u32,
    /// The length of the legs after this one.
    beyond: f32,
    /// The goal that the path was found for, and how far that has moved since.
    pub goal: Vec3,
    pub drift: Vec3,
}

impl Track {
    /// It may have gone on while the path was being found, so it takes up the nearest leg before any link.
    pub fn new(path: Path, goal: Vec3, me: &Traveller) -> Self {
        let mut track = Self { path, goal, ..Self::default() };
        let here = me.pose.position;
        let legs = track.path.points().zip(&track.path.legs).take_while(|(_, leg)| leg.by == Passage::Straight);
        let gaps = legs
            .map(|(from, leg)| (Capsule { start: from, end: leg.to, radius: 0.0 }.nearest_on_axis(here) - here).norm());
        let has_gone_on = (here - track.path.start).norm() > ASTRAY_METRES;
        let nearest = gaps.enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).filter(|_| has_gone_on);
        track.go_to_leg(nearest.map_or(0, |(index, _)| index), me);
        track
    }

    /// In a line, untried.
    pub fn straight(goal: Vec3, me: &Traveller) -> Self {
        Self { path: Path::unmapped(me.pose.position, goal), goal, ..Self::default() }
    }

    /// The one that it is on, with 0, or one after that.
    pub fn leg(&self, ahead: usize) -> Option<Leg> {
        let index = self.next as usize + ahead;
        let mut leg = *self.path.legs.get(index)?;
        if index + 1 == self.path.legs.len() && self.is_bound_for_goal() {
            leg.to += self.drift;
        }
        Some(leg)
    }

    pub fn current(&self) -> Leg {
        self.leg(0).unwrap_or_default()
    }

    pub fn leg_start(&self) -> Vec3 {
        self.path.points().nth(self.next as usize).unwrap_or(self.path.start)
    }

    pub fn is_on_last_leg(&self) -> bool {
        self.next as usize + 1 >= self.path.legs.len()
    }

    pub fn is_on_link(&self) -> bool {
        self.current().by != Passage::Straight
    }

    pub fn is_bound_for_goal(&self) -> bool {
        matches!(self.path.ending, Ending::Goal | Ending::Unmapped)
    }

    /// Whether nothing is between it and its goal.
    pub fn is_plain(&self) -> bool {
        self.path.legs.len() == 1 && self.is_bound_for_goal()
    }

    /// To the end of the path, in m.
    pub fn left(&self, me: &Traveller) -> f32 {
        let leg = self.current();
        let offset = if self.is_on_link() { leg.to - me.pose.position } else { me.offset_to(leg.to) };
        offset.norm() + self.beyond
    }

    /// The point so many m further along, or the start of a link before that.
    pub fn ahead(&self, me: &Traveller, mut metres: f32) -> Vec3 {
        let mut from = me.pose.position;
        for leg in (0..).map_while(|ahead| self.leg(ahead)).take_while(|leg| leg.by == Passage::Straight) {
            let length = me.flattened(leg.to - from).norm();
            if length > metres {
                return from.lerp(&leg.to, metres / length);
            }
            metres -= length;
            from = leg.to;
        }
        from
    }

    /// Degrees between the way to the end of this leg, and the way on from there for so many m.
    pub fn bend(&self, me: &Traveller, metres: f32) -> f32 {
        let corner = self.current().to;
        let to_corner = me.offset_to(corner);
        me.flattened(self.ahead(me, to_corner.norm() + metres) - corner).angle(&to_corner).to_degrees()
    }

    pub fn pass_leg(&mut self, me: &Traveller) {
        self.go_to_leg(self.next as usize + usize::from(!self.is_on_last_leg()), me);
    }

    pub fn pass_corners(&mut self, me: &Traveller) {
        while !self.is_on_last_leg() && !self.is_on_link() && self.is_past_corner(me) {
            self.pass_leg(me);
        }
    }

    /// Whether it has been carried, pushed or has fallen off its leg.
    pub fn is_astray(&self, me: &Traveller) -> bool {
        let here = me.pose.position;
        let gap = (self.nearest_on_leg(me) - here).map(f32::abs);
        let is_aside = me.flattened(gap).norm() > ASTRAY_METRES + ASTRAY_RADII * me.physique.gauge.radius;
        !self.is_on_link() && (is_aside || self.is_on_other_floor(me))
    }

    /// Whether the end of its leg is more above or below it than any ground could make up.
    pub fn is_on_other_floor(&self, me: &Traveller) -> bool {
        let gauge = &me.physique.gauge;
        let to_end = self.current().to - me.pose.position;
        let most_rise =
            gauge.step + gauge.height / 2.0 + horizontal(to_end).norm() * gauge.slope.max(45.0).to_radians().tan();
        !me.flies() && self.path.ending != Ending::Unmapped && to_end.y.abs() > most_rise && me.mode() != "swim"
    }

    pub fn nearest_on_leg(&self, me: &Traveller) -> Vec3 {
        let from = self.leg_start();
        let along = self.current().to - from;
        let level = me.flattened(along);
        let share = (me.pose.position - from).dot(&level) / level.norm_squared().max(f32::MIN_POSITIVE);
        from + along * share.clamp(0.0, 1.0)
    }

    fn is_past_corner(&self, me: &Traveller) -> bool {
        let gauge = &me.physique.gauge;
        let corner = self.current().to;
        let after = self.leg(1).unwrap_or_default();
        let offset = me.offset_to(corner);
        let least = if gauge.locomotion == Locomotion::Walks { gauge.radius * CORNER_SHARE } else { WIDE_CORNER };
        if self.is_on_other_floor(me) {
            return false;
        }
        if offset.norm() <= least.max(me.pawn.velocity().norm() * me.dt * CORNER_TICKS) {
            return true;
        }
        // One that has been jostled, or cannot turn so tightly, is past when it is level with the corner.
        after.by == Passage::Straight && offset.dot(&(corner - self.leg_start())) < 0.0
    }

    fn go_to_leg(&mut self, index: usize, me: &Traveller) {
        self.next = index as u32;
        let later = self.path.points().zip(&self.path.legs).skip(index + 1);
        let length = |(from, leg): (Vec3, &Leg)| match leg.by {
            Passage::Straight => me.flattened(leg.to - from).norm(),
            _ => (leg.to - from).norm(),
        };
        self.beyond = later.map(length).sum();
    }
}
