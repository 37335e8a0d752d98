//! Finding room for a pawn that is new to a level.

use crate::{
    collide::{Capsule, Contact, Filter, Solids},
    control::pawn_at,
    engine::*,
    math::{horizontal, Pose, Vec3, UP, ZERO},
    motion::{escape, Up},
    nodes,
};
use std::f32::consts::TAU;

/// The room that a stock character needs, above its feet at the origin.
pub(super) const STANDING: Capsule =
    Capsule { start: Vec3::new(0.0, 0.4, 0.0), end: Vec3::new(0.0, 1.4, 0.0), radius: 0.35 };
/// The room that even a bare camera is given, and the gap that is left between two pawns, in m.
const LEAST_RADIUS: f32 = 0.3;
const GAP: f32 = 0.1;
const OVERLAP_TOLERANCE: f32 = 0.05;
/// How high a pawn that flies starts above the ground, in m.
const HOVER_HEIGHT: f32 = 1.2;
/// A pawn stands on its origin if it reaches no further below it than this, in m.
const FOOT_TOLERANCE: f32 = 0.05;
/// The height of the normal of a slope of 45°.
const STEEPEST_GROUND: f32 = 0.7;
/// Ground that rises by no more than this in a metre is even.
const GENTLE_SLOPE: f32 = 0.1;
/// How far above and below a start the ground beside it may be, in m.
const GROUND_RANGE: f32 = 1.5;
/// How many rings round a place are tried, and how many floors under each other.
const RINGS: u32 = 8;
const FLOORS: usize = 16;

/// The room that a pawn takes, about its origin.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    shape: Capsule,
    /// A car is wider than the capsule in it.
    half_width: f32,
    stands: bool,
    /// The pawn, which is not in its own way.
    own: Handle<Node>,
}

impl Room {
    /// Of a pawn that is turned as it will be.
    pub fn of(graph: &Graph, pawn: Handle<Node>) -> Self {
        let mut shape = nodes::outline(graph, pawn).moved(-nodes::pose(graph, pawn).position);
        shape.radius = shape.radius.max(LEAST_RADIUS);
        let drawn = nodes::drawn_bounds(graph, pawn).map_or(0.0, |bounds| horizontal(bounds.half_extents()).amax());
        let stands = shape.start.y.min(shape.end.y) - shape.radius > -FOOT_TOLERANCE;
        Self { shape, half_width: drawn.max(shape.radius), stands, own: pawn }
    }

    /// Where its origin is when it is put on ground with this normal, from the point of that ground.
    pub fn over_ground(&self, normal: Vec3) -> Vec3 {
        UP * if self.stands { self.half_width * horizontal(normal).norm() / normal.y } else { HOVER_HEIGHT }
    }

    /// The same for any surface, or with none for a point in the air that is seen along `sight`.
    pub fn clear_of(&self, normal: Option<Vec3>, sight: Vec3) -> Vec3 {
        match normal {
            Some(normal) if normal.y < STEEPEST_GROUND => normal * (self.half_width + GAP),
            Some(normal) => self.over_ground(normal),
            None => sight * self.half_width,
        }
    }

    /// `origin`, moved out of whatever it is in.
    pub fn escaping(&self, solids: &Solids, origin: Vec3) -> Vec3 {
        origin + escape(solids, self.shape.moved(origin), 0.001, Filter::ignoring(self.own), Up::Y).unwrap_or_default()
    }
}

/// What a pawn must keep clear of.
#[derive(Clone, Copy)]
pub(crate) struct Spots<'a> {
    pub graph: &'a Graph,
    pub solids: &'a Solids,
}

impl Spots<'_> {
    /// The first of `starts` with no pawn on it, or else the first.
    pub fn freest(&self, starts: &[Handle<Node>]) -> Option<Handle<Node>> {
        let room = Room { shape: STANDING, half_width: STANDING.radius, stands: true, own: Handle::NONE };
        let is_free = |&&start: &&Handle<Node>| !self.is_crowded(room, nodes::pose(self.graph, start).position);
        starts.iter().find(is_free).or(starts.first()).copied()
    }

    /// Where the origin goes of a pawn that is meant for `place`: there if it fits, or else on ground beside it.
    pub fn at_or_beside(&self, room: Room, place: Pose) -> Vec3 {
        let below = self.ground_near(place.position);
        let height = below.map_or(f32::MAX, |(point, _)| place.position.y - point.y);
        let own = place.position + UP * if room.stands { 0.0 } else { (HOVER_HEIGHT - height).max(0.0) };
        let is_in_reach = |spot: &Vec3| {
            let from = Capsule::ball(place.position + UP, 0.0);
            self.solids.sweep_fixed(from, spot - place.position, Filter::default()).is_none()
        };
        let grounded = |spot: Vec3| match below {
            Some(_) => self.ground_near(spot).map(|(point, normal)| point + room.over_ground(normal)),
            None => Some(spot),
        };
        if !self.is_crowded(room, own) {
            return if self.fits(room, own) { own } else { room.escaping(self.solids, own) };
        }
        let around = rings(2.0 * room.half_width + GAP).skip(1).map(|offset| place.point(offset));
        let beside = around.filter(is_in_reach).filter_map(grounded).find(|&spot| self.fits(room, spot));
        beside.unwrap_or_else(|| room.escaping(self.solids, own))
    }

    /// The same with no place in mind: on the floor nearest to the world's origin, or to the middle of the level.
    pub fn on_ground(&self, room: Room) -> Vec3 {
        let Some(bounds) = self.solids.fixed_bounds() else { return self.at_or_beside(room, Pose::default()) };
        let spacing = horizontal(bounds.half_extents()).amax() / RINGS as f32;
        let columns =
            || rings(2.0 * room.half_width + GAP).chain(rings(spacing).map(|offset| bounds.center() + offset));
        // Each floor of a column that has room overhead, with the origin of the pawn on it.
        let floors_of = |column: Vec3| {
            let floors = self.floors(Vec3::new(column.x, bounds.max.y + 1.0, column.z), bounds.min.y - 1.0);
            let open = floors.filter(|&(ground, _)| self.has_headroom(ground));
            open.map(move |(ground, normal)| (ground, ground + room.over_ground(normal)))
        };
        let nearer = |one: &(Vec3, Vec3), other: &(Vec3, Vec3)| one.1.y.abs().total_cmp(&other.1.y.abs());
        // Where the main floor has no room, a place beside it is better than a roof above it.
        let mut main_floors = columns().filter_map(|column| floors_of(column).min_by(nearer));
        let even = main_floors.find(|&(ground, spot)| self.fits(room, spot) && self.is_even(room, ground));
        let any_in = |column: Vec3| floors_of(column).filter(|&(_, spot)| self.fits(room, spot)).min_by(nearer);
        let spot = even.or_else(|| columns().find_map(any_in)).map(|(_, spot)| spot);
        spot.unwrap_or_else(|| self.at_or_beside(room, (bounds.center() + UP * bounds.half_extents().y).into()))
    }

    /// Else it may be the underside of a slab, seen from within.
    fn has_headroom(&self, ground: Vec3) -> bool {
        let from = Capsule::ball(ground + UP * FOOT_TOLERANCE, 0.0);
        self.solids.sweep_fixed(from, UP * STANDING.end.y, Filter::default()).is_none()
    }

    /// Whether there is nearly level ground under the whole pawn.
    fn is_even(&self, room: Room, ground: Vec3) -> bool {
        let is_level = |(point, _): (Vec3, Vec3)| (point.y - ground.y).abs() <= room.half_width * GENTLE_SLOPE;
        let mut corners = rings(room.half_width).skip(1).take(6);
        corners.all(|offset| self.ground_near(ground + offset).is_some_and(is_level))
    }

    fn fits(&self, room: Room, origin: Vec3) -> bool {
        let overlap = self.solids.overlap(room.shape.moved(origin), OVERLAP_TOLERANCE, Filter::ignoring(room.own));
        overlap.is_none() && !self.is_crowded(room, origin)
    }

    /// Whether another pawn, or a loose body, is too near.
    fn is_crowded(&self, room: Room, origin: Vec3) -> bool {
        let mut is_crowded = false;
        self.solids.contacts(
            room.shape.moved(origin),
            room.half_width - room.shape.radius,
            Filter::ignoring(room.own),
            |it| {
                let is_loose = nodes::dynamic_body(self.graph, it.body).is_some() && it.normal.y < STEEPEST_GROUND;
                is_crowded |= is_loose || pawn_at(self.graph, it.body).is_some();
            },
        );
        is_crowded
    }

    fn ground_near(&self, place: Vec3) -> Option<(Vec3, Vec3)> {
        self.floors(place + UP * GROUND_RANGE, place.y - GROUND_RANGE).next()
    }

    /// The point and normal of each surface to stand on, from `top` down to the height `bottom`.
    fn floors(&self, top: Vec3, bottom: f32) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        let mut from = top;
        let surfaces = std::iter::from_fn(move || {
            let way = UP * (bottom - from.y).min(0.0);
            let Contact { point, normal, .. } =
                self.solids.sweep_fixed(Capsule::ball(from, 0.0), way, Filter::default())?.contact;
            from.y = point.y.min(from.y) - GAP;
            Some((Vec3::new(top.x, point.y, top.z), normal))
        });
        surfaces.take(FLOORS).filter(|(_, normal)| normal.y >= STEEPEST_GROUND)
    }
}

/// Puts the `root` of a new instance so that its pawn is at `start`, or else beside it.
pub(crate) fn put_at_start(
    graph: &mut Graph,
    solids: &Solids,
    (root, pawn): (Handle<Node>, Handle<Node>),
    start: Pose,
) {
    nodes::set_pose(graph, root, start);
    let position = Spots { graph, solids }.at_or_beside(Room::of(graph, pawn), start);
    nodes::set_pose(graph, root, Pose { position, ..start });
    graph.update_hierarchical_data_for_descendants(root);
}

/// Where a pawn that has been reset must go instead, if another pawn is on its reset point.
pub(crate) fn beside_other_pawns(graph: &Graph, solids: &Solids, pawn: Handle<Node>) -> Option<Vec3> {
    let mut is_taken = false;
    solids.contacts(nodes::outline(graph, pawn), 0.0, Filter::ignoring(pawn), |contact| {
        is_taken |= contact.gap < -OVERLAP_TOLERANCE && pawn_at(graph, contact.body).is_some();
    });
    is_taken.then(|| Spots { graph, solids }.at_or_beside(Room::of(graph, pawn), nodes::pose(graph, pawn)))
}

/// Level offsets about `spacing` apart: none at first, and then ever further, to the sides before the front.
fn rings(spacing: f32) -> impl Iterator<Item = Vec3> {
    let ring = move |ring: u32| {
        let turns = (0..6 * ring).map(move |step| TAU * step as f32 / (6 * ring) as f32);
        turns.map(move |turn| Vec3::new(turn.cos(), 0.0, -turn.sin()) * (spacing * ring as f32))
    };
    [ZERO].into_iter().chain((1..=RINGS).flat_map(ring))
}
