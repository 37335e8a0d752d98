use super::Gauge;
use crate::{
    collide::{Filter, Nature},
    engine::*,
    environment::Passage,
    math::Vec3,
};

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[non_exhaustive]
pub struct Request {
    /// Who is to go.
    pub gauge: Gauge,
    /// Its feet, or a flier's middle.
    pub from: Vec3,
    /// The goal. On the ground, it is the ground under this.
    pub to: Vec3,
    /// How near to a goal that it cannot stand on will do, in m.
    pub reach: f32,
    /// Nodes that are not in its way: the pawn, and what it goes after.
    pub ignored: [Handle<Node>; 2],
}

impl Request {
    /// To within the gauge's radius, ignoring nothing.
    pub fn new(gauge: Gauge, from: Vec3, to: Vec3) -> Self {
        Self { gauge, from, to, reach: gauge.radius, ignored: [Handle::NONE; 2] }
    }

    /// Leaves out pawns that sweep, which keep out of each other's way.
    pub(super) fn filter(&self) -> Filter {
        self.ignored.into_iter().fold(self.gauge.filter().without(Nature::Swept), Filter::and_ignoring)
    }
}

/// Where a [`Path`] ends.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
#[non_exhaustive]
pub enum Ending {
    /// At the goal.
    #[default]
    Goal,
    /// As near as it can get, as there is no way.
    Nearest,
    /// On the way to a goal that is too far off for one search, or for the time so far.
    Partway,
    /// The start is on no ground that is baked, as on a moving platform. The path is a straight line, untried.
    Unmapped,
}

/// A stretch of a [`Path`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[non_exhaustive]
pub struct Leg {
    /// Where it ends.
    pub to: Vec3,
    /// How it is covered.
    pub by: Passage,
}

/// The way from one place to another.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[non_exhaustive]
pub struct Path {
    /// Where it begins.
    pub start: Vec3,
    /// At least one.
    pub legs: Vec<Leg>,
    /// Whether it gets there.
    pub ending: Ending,
}

impl Path {
    /// A straight line that has not been tried.
    pub fn unmapped(from: Vec3, to: Vec3) -> Self {
        Self::through(from, [to], Ending::Unmapped)
    }

    pub(super) fn through(start: Vec3, corners: impl IntoIterator<Item = Vec3>, ending: Ending) -> Self {
        Self { start, legs: corners.into_iter().map(|to| Leg { to, by: Passage::Straight }).collect(), ending }
    }

    /// Its start, and the end of each leg.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        [self.start].into_iter().chain(self.legs.iter().map(|leg| leg.to))
    }

    /// Where it ends.
    pub fn end(&self) -> Vec3 {
        self.legs.last().map_or(self.start, |leg| leg.to)
    }

    /// In m.
    pub fn length(&self) -> f32 {
        self.points().zip(&self.legs).map(|(from, leg)| (leg.to - from).norm()).sum()
    }
}
