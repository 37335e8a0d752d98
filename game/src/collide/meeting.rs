//! Sweeps against what moves meanwhile. Each is made in the other collider's own frame.

use super::{
    advance::{Arrival, Margins},
    distance::Separation,
    solid::Solid,
    span::Span,
    tree, Capsule, Contact, Filter, Hindsight, Solids,
};
use crate::math::{is_finite, Vec3, ZERO};
use fyrox::{core::pool::Handle, scene::node::Node};

/// A straight path is curved in a spinning frame. It is cut into chords that stray by no more than this, in m.
const MOST_STRAY: f32 = 5e-4;
const MOST_CHORDS: f32 = 64.0;

/// The time that a sweep takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum During {
    /// The physics step that has just been made.
    LastStep,
    /// From one share of the coming step to another, as it is forecast.
    NextStep(f32, f32),
    /// The same part of the step that a shooter sees.
    Seen(f32, f32, Hindsight),
}

/// The first thing that a capsule runs into, or that runs into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    /// The share of the motion, and of the time, that is free.
    pub share: f32,
    /// How far the capsule has gone by then.
    pub offset: Vec3,
    pub contact: Contact,
}

impl Solid {
    fn span(&self, during: During) -> Span {
        match during {
            During::LastStep if self.travel.was_teleported => Span::still(self.pose),
            During::LastStep => self.travel.last,
            During::NextStep(from, to) => self.travel.ahead.part(from, to),
            During::Seen(from, to, hindsight) => self.ahead_in(hindsight).part(from, to),
        }
    }
}

/// A straight move, as a moving collider sees it.
struct Course {
    span: Span,
    capsule: Capsule,
    motion: Vec3,
    chords: f32,
}

impl Course {
    fn new(span: Span, capsule: Capsule, motion: Vec3) -> Self {
        let turn = span.turn().norm();
        let arm = (capsule.start - span.from.position).norm();
        let relative = (motion - span.shift()).norm();
        let stray = turn * (relative / 4.0 + arm * turn / 8.0);
        Self { span, capsule, motion, chords: (stray / MOST_STRAY).sqrt().ceil().clamp(1.0, MOST_CHORDS) }
    }

    /// The capsule at the start of a chord, in the collider's frame.
    fn corner(&self, chord: f32) -> Capsule {
        let share = chord / self.chords;
        self.capsule.moved(self.motion * share).within(&self.span.at(share))
    }

    fn sweep(&self, solid: &Solid, margins: Margins, limit: f32) -> Option<Arrival> {
        let mut from = self.corner(0.0);
        for chord in (0..self.chords as u32).map(|chord| chord as f32).take_while(|chord| *chord < limit * self.chords)
        {
            let to = self.corner(chord + 1.0);
            let left = (limit * self.chords - chord).min(1.0);
            if let Some(arrival) = solid.geometry.sweep(&from, to.centre() - from.centre(), margins, left) {
                let whole = |share: f32| (chord + share) / self.chords;
                return Some(Arrival { order: whole(arrival.order), share: whole(arrival.share), ..arrival });
            }
            from = to;
        }
        None
    }

    /// The place on the chords, which is known to be clear. The straight line may cut into a spinning collider.
    fn offset(&self, share: f32) -> Vec3 {
        if self.span.from.rotation == self.span.to.rotation || share == 0.0 {
            return self.motion * share;
        }
        let along = share * self.chords;
        let chord = along.floor().min(self.chords - 1.0);
        let local = self.corner(chord).centre().lerp(&self.corner(chord + 1.0).centre(), along - chord);
        self.span.at(share).point(local) - self.capsule.centre()
    }
}

impl Solids {
    /// As [`Self::sweep`], while everything else moves too. The capsule itself need not.
    /// It passes through the moving colliders in `except`.
    pub(crate) fn meet(
        &self,
        capsule: Capsule,
        motion: Vec3,
        during: During,
        filter: Filter,
        except: &[Handle<Node>],
    ) -> Option<Meeting> {
        let still = self.sweep_fixed(capsule, motion, filter).map(|hit| Meeting::of(hit, motion));
        let moving = self.meet_moving(capsule, motion, during, filter, except);
        [moving, still].into_iter().flatten().min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// The same without what stands still, for a caller who knows that way is clear.
    #[inline]
    pub(crate) fn meet_moving(
        &self,
        capsule: Capsule,
        motion: Vec3,
        during: During,
        filter: Filter,
        except: &[Handle<Node>],
    ) -> Option<Meeting> {
        if self.moving.bvh.is_empty() || !is_finite(motion + capsule.start) {
            return None;
        }
        let margins = Margins::new(&capsule, motion);
        let course = |solid: &Solid| Course::new(solid.span(during), capsule, motion);
        let against = |slot: u32, limit: f32| {
            let solid = self.met(slot, &filter).filter(|solid| !except.contains(&solid.collider))?;
            course(solid).sweep(solid, margins, limit)
        };
        let bounds = tree::bounds(&capsule, margins.radius);
        let (slot, arrival) = tree::first_along(&self.moving.bvh, &bounds, motion, 1.0, against)?;
        let solid = self.solids[slot as usize].as_ref()?;
        let course = course(solid);
        let contact = solid.stop(&course.span.at(arrival.share), arrival, margins).contact;
        Some(Meeting { share: arrival.share, offset: course.offset(arrival.share), contact })
    }

    /// As [`Self::contacts`], at a share of the coming step.
    pub(crate) fn contacts_ahead(
        &self,
        capsule: Capsule,
        reach: f32,
        (share, hindsight): (f32, Hindsight),
        filter: Filter,
        mut found: impl FnMut(Contact),
    ) {
        let margins = Margins::new(&capsule, ZERO);
        for solid in self.near(tree::bounds(&capsule, margins.radius + reach), filter) {
            let pose = if solid.is_moving() { solid.ahead_in(hindsight).at(share) } else { solid.pose };
            let report = |separation: Separation| found(solid.contact(&pose, separation, margins));
            solid.geometry.near(&capsule.within(&pose), margins.radius + reach, report);
        }
    }

    /// How a collider moves in that time, if it does.
    pub(crate) fn span(&self, collider: Handle<Node>, during: During) -> Option<Span> {
        let span = self.solid(collider).filter(|solid| solid.is_moving())?.span(during);
        (!span.is_still()).then_some(span)
    }

    /// The velocity of the point of `collider` that is at `point`, at a share of the coming step.
    pub(crate) fn velocity_ahead(&self, collider: Handle<Node>, point: Vec3, share: f32) -> Vec3 {
        self.solid(collider).map_or(ZERO, |solid| {
            let twist = solid.travel.twist;
            let ahead = solid.travel.ahead;
            twist.linear + twist.angular.cross(&(point - ahead.from.position.lerp(&ahead.to.position, share)))
        })
    }
}

impl Meeting {
    pub fn of(hit: super::Sweep, motion: Vec3) -> Self {
        Self { share: hit.share, offset: motion * hit.share, contact: hit.contact }
    }
}
