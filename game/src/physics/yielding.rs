//! Dynamic bodies and swept pawns move each other by their masses.
//!
//! Physics takes a swept pawn for a wall. So for a step in which a heavy body is going to meet one that has room, or
//! a body carries one, the pawn's solver groups are cleared. They share their momentum here instead, and the pawn
//! gives way afterwards, as it does to all that moves.

use super::{
    cleared_groups::ClearedGroups,
    colliders::{filter_of, solids_of},
};
use crate::{
    collide::{Bulk, Capsule, Contact, During, Filter, Meeting, Nature, Solid, Solids},
    engine::*,
    math::{direction, smoothstep, Vec3, ZERO},
    motion::{BodyMotion, Mass},
    nodes,
};
use fyrox::core::arrayvec::ArrayVec;
use parry3d::bounding_volume::BoundingVolume;

/// A slower body than this, in m/s, is left to physics.
const LEAST_SPEED: f32 = 0.02;
/// So is one with less than this share of the pawn's mass, which bounces off it as off a wall.
const LIGHT: f32 = 0.1;
/// A body this near, in m, is touching.
const SKIN: f32 = 0.01;
/// A surface whose normal is against a push by more than this cosine leaves the pawn no room.
const HEAD_ON: f32 = -0.7;
const MOST_BODIES: usize = 4;
/// Between these closing speeds, in m/s, a push turns into a blow that knocks the pawn up and aside.
const PUSH_SPEED: f32 = 2.0;
const KNOCK_SPEED: f32 = 5.0;
/// Shares of the blow. Together they take less energy than the collision loses.
const KNOCK_UP: f32 = 0.3;
const KNOCK_ASIDE: f32 = 0.5;

/// A dynamic body is going to run into a swept pawn in this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub pawn: Handle<Node>,
    /// On the body.
    pub contact: Contact,
    /// How fast they close, in m/s.
    pub speed: f32,
    /// On the pawn, in N·s.
    pub impulse: Vec3,
    /// What physics is not going to give the body.
    pub recoil: Option<Vec3>,
}

#[derive(SmartDefault)]
pub(super) struct Yielding {
    pub blows: Vec<Blow>,
    #[default(ClearedGroups::solver())]
    unsolved: ClearedGroups,
    pawns: Vec<Handle<Node>>,
}

/// A swept pawn, as it is when the step begins.
struct Swept<'a> {
    node: Handle<Node>,
    bulk: &'a Bulk,
    shape: Capsule,
    filter: Filter,
}

impl Yielding {
    pub fn before_step(&mut self, graph: &mut Graph, solids: &Solids, dt: f32) {
        self.give_back(graph);
        self.blows.clear();
        self.find_pawns(solids);
        for index in 0..self.pawns.len() {
            let Some(pawn) = Swept::of(graph, solids, self.pawns[index]) else { continue };
            if self.meet_bodies(graph, solids, &pawn, dt) {
                self.unsolved.add(solids_of(graph, solids, pawn.node).map(|solid| solid.collider));
            }
        }
        self.unsolved.clear(graph);
        for blow in &self.blows {
            if let Some((recoil, body)) = blow.recoil.zip(nodes::dynamic_body_mut(graph, blow.contact.body)) {
                body.apply_impulse_at_point(recoil, blow.contact.point);
            }
        }
    }

    pub fn give_back(&mut self, graph: &mut Graph) {
        self.unsolved.restore(graph);
    }

    fn find_pawns(&mut self, solids: &Solids) {
        self.pawns.clear();
        self.pawns.extend(solids.riders());
        let swept = Filter::default().only(Nature::Swept);
        for body in solids.movers().filter(|solid| solid.nature == Nature::Loose && solid.speed_ahead() > LEAST_SPEED) {
            self.pawns.extend(solids.near(body.bounds_ahead().loosened(SKIN), swept).map(Solid::body));
        }
        self.pawns.sort_unstable_by_key(|pawn| pawn.index());
        self.pawns.dedup();
    }

    /// Notes the blows that a pawn is going to take. Returns whether physics must leave it out of the step.
    fn meet_bodies(&mut self, graph: &Graph, solids: &Solids, pawn: &Swept, dt: f32) -> bool {
        let first = self.blows.len();
        let mut gives_way = pawn.bulk.rides.is_some() && !pawn.carries_a_body(solids);
        let mut has_room = true;
        let mut met: ArrayVec<Handle<Node>, MOST_BODIES> = ArrayVec::new();
        while let Some(hit) = pawn.next_meeting(solids, &met).filter(|_| !met.is_full()) {
            met.push(hit.contact.collider);
            let mass = Mass::of(graph, hit.contact.body);
            let Some(body) = mass.and_then(|mass| BodyMotion::of_node(graph, hit.contact.body, mass)) else { continue };
            let is_known = self.blows[first..].iter().any(|blow| blow.contact.body == hit.contact.body);
            if !pawn.has_room(solids, &hit.contact, &body, dt) {
                has_room = false;
            } else if !is_known {
                gives_way |= body.mass.kilograms >= pawn.bulk.kilograms * LIGHT;
                self.blows.extend(pawn.blow(hit.contact, &body));
            }
        }
        let is_left_out = gives_way && has_room;
        self.blows[first..].iter_mut().filter(|_| !is_left_out).for_each(|blow| blow.recoil = None);
        is_left_out
    }
}

impl<'a> Swept<'a> {
    fn of(graph: &Graph, solids: &'a Solids, node: Handle<Node>) -> Option<Self> {
        let bulk = solids.bulk(node).filter(|_| graph.is_valid_handle(node))?;
        let (solid, shape) = solids_of(graph, solids, node).find_map(|solid| Some((solid, solid.capsule()?)))?;
        Some(Self { node, bulk, shape, filter: filter_of(graph, solid).and_passing(node).and_passing(bulk.rides) })
    }

    fn next_meeting(&self, solids: &Solids, met: &[Handle<Node>]) -> Option<Meeting> {
        let shape = Capsule { radius: self.shape.radius + SKIN, ..self.shape };
        solids.meet_moving(shape, ZERO, During::NextStep(0.0, 1.0), self.filter.only(Nature::Loose), met)
    }

    /// Only physics can hold one up.
    fn carries_a_body(&self, solids: &Solids) -> bool {
        let mut is_under_one = false;
        solids.contacts(self.shape, SKIN, self.filter.only(Nature::Loose), |contact| {
            is_under_one |= contact.normal.dot(&self.bulk.up) < HEAD_ON;
        });
        is_under_one
    }

    fn has_room(&self, solids: &Solids, contact: &Contact, body: &BodyMotion, dt: f32) -> bool {
        let push = contact.normal * (body.velocity_at(contact.point).dot(&contact.normal).max(0.0) * dt + SKIN);
        let walls = self.filter.without(Nature::Loose).without(Nature::Swept);
        solids.sweep(self.shape, push, walls).is_none_or(|wall| wall.contact.normal.dot(&contact.normal) > HEAD_ON)
    }

    fn blow(&self, contact: Contact, body: &BodyMotion) -> Option<Blow> {
        let Contact { normal, point, .. } = contact;
        let speed = (body.velocity_at(point) - self.bulk.velocity).dot(&normal);
        let strength = speed * body.reduced_mass(point, normal, self.bulk.kilograms);
        let up = self.bulk.up;
        let left = up.cross(&normal);
        let aside = direction(left) * (self.shape.centre() - body.centre()).dot(&left).signum();
        let knock = smoothstep((speed - PUSH_SPEED) / (KNOCK_SPEED - PUSH_SPEED)) * left.norm();
        let impulse = (normal + (up * KNOCK_UP + aside * KNOCK_ASIDE) * knock) * strength;
        (speed > 0.0).then_some(Blow { pawn: self.node, contact, speed, impulse, recoil: Some(normal * -strength) })
    }
}
