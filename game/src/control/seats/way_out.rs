//! Where there is room to get out.

use crate::{
    collide::{Filter, Solids},
    control::outermost_pawn,
    engine::*,
    environment::Environment,
    math::{Capsule, Pose, Quat, Vec3, FORWARD, LEFT, UP, ZERO},
    motion::Up,
    nodes,
};

/// A seat is so many m above its rider's origin.
pub const SEAT_HEIGHT: f32 = 0.45;
/// Between the vehicle and one who has got out, in m: by choice, and at a pinch.
const GAPS: [f32; 2] = [0.3, 0.04];
/// How far ahead of its seat it tries, in m.
const SHIFTS: [f32; 3] = [0.0, -0.9, 0.9];
/// How far above the vehicle's underside it tries, and how far down it looks for ground, in m.
const LIFTS: [f32; 4] = [0.05, 0.5, 1.0, 1.5];
const DEEPEST_STEP: f32 = 1.5;
/// What must get through from the seat to the spot, in m: its radius, and how far above the seat it starts.
const CHEST_RADIUS: f32 = 0.15;
const CHEST_HEIGHT: f32 = 0.35;
/// The upward part of the normal of ground that can be stood on.
const LEVEL_ENOUGH: f32 = 0.6;
/// Feet in deeper water than this, in m, are not on dry ground.
const WADING: f32 = 0.3;
/// It is put down so many m above the ground.
const HAIR: f32 = 0.005;
/// A facing with a shorter level part points straight up or down.
const UPRIGHT: f32 = 1e-3;

/// A rider who is looking for room.
struct Search<'a> {
    solids: &'a Solids,
    /// Standing at the origin, turned as it will be.
    shape: Capsule,
    rotation: Quat,
    up: Vec3,
}

/// Where its feet go, and whether that is on the ground.
#[derive(Clone, Copy)]
struct Spot {
    feet: Vec3,
    is_grounded: bool,
}

/// Where one of `shape`, in its own frame, can stand on leaving `seat`: at `exit` if that is set, on the seat's own
/// side, on the other, behind, ahead or on top. Dry ground comes before air and water.
pub fn way_out(
    graph: &Graph,
    solids: &Solids,
    (seat, exit): (Handle<Node>, Handle<Node>),
    shape: Capsule,
    up: Up,
    environment: &Environment,
) -> Option<Pose> {
    let carrier =
        Some(outermost_pawn(graph, seat)).filter(|pawn| pawn.is_some()).unwrap_or(nodes::body_of(graph, seat));
    let place = nodes::pose(graph, seat);
    let vehicle = if carrier.is_some() { nodes::pose(graph, carrier) } else { place };
    let search = Search::new(solids, vehicle.rotation, shape, up);
    let frame = Pose { position: vehicle.position, rotation: search.rotation };
    let (middle, size) = solids.box_under(graph, carrier).unwrap_or((vehicle.local_point(place.position), ZERO));
    let tilt = frame.rotation.inverse() * vehicle.rotation;
    let middle = tilt * middle;
    let half = tilt.to_rotation_matrix().matrix().abs() * size / 2.0;

    let chest = Capsule::ball(place.point(UP * CHEST_HEIGHT), CHEST_RADIUS);
    let filter = Filter::ignoring(carrier);
    let reached = |base: Vec3| {
        let is_open = |feet: Vec3| solids.sweep(chest, feet + search.shape.centre() - chest.start, filter).is_none();
        search.settle(base, is_open)
    };
    let preferred = graph.is_valid_handle(exit).then(|| nodes::pose(graph, exit).position);
    let around = places_around(middle, half, frame.local_point(place.position), shape.radius);
    let spots: Vec<Spot> = preferred.into_iter().chain(around.map(|it| frame.point(it))).filter_map(reached).collect();
    let is_dry = |spot: &&Spot| spot.is_grounded && environment.waters.at(spot.feet + search.up * WADING).is_none();
    let on_top = || reached(frame.point(middle + UP * half.y));
    let best = spots.iter().find(is_dry).or(spots.first()).copied().or_else(on_top)?;
    Some(Pose { position: best.feet, rotation: search.rotation })
}

/// Upright where the seat was, or as near above that as there is room.
pub(super) fn footing_at(solids: &Solids, seat: Pose, shape: Capsule, up: Up) -> Pose {
    let search = Search::new(solids, seat.rotation, shape, up);
    let base = seat.position - search.up * SEAT_HEIGHT;
    Pose { position: search.settle(base, |_| true).map_or(base, |spot| spot.feet), rotation: search.rotation }
}

/// Round a level box, at the height of its underside, best first.
fn places_around(middle: Vec3, half: Vec3, seat: Vec3, radius: f32) -> impl Iterator<Item = Vec3> {
    let own_side = if seat.x < middle.x - HAIR { -1.0 } else { 1.0 };
    let floor = middle - UP * half.y;
    let beside = [own_side, -own_side].into_iter().flat_map(move |side| {
        let at = move |shift: f32, gap: f32| {
            floor + LEFT * (side * (half.x + radius + gap)) + FORWARD * (seat.z - middle.z + shift)
        };
        SHIFTS.into_iter().flat_map(move |shift| GAPS.map(|gap| at(shift, gap)))
    });
    let at_ends = [-1.0, 1.0].map(|end| GAPS.map(|gap| floor + FORWARD * (end * (half.z + radius + gap))));
    beside.chain(at_ends.into_iter().flatten())
}

impl<'a> Search<'a> {
    fn new(solids: &'a Solids, facing: Quat, shape: Capsule, up: Up) -> Self {
        let ahead = up.horizontal(facing * FORWARD).try_normalize(UPRIGHT).unwrap_or(up.horizontal(facing * -UP));
        let rotation = Quat::face_towards(&ahead, &up.vector());
        let shape = Capsule { start: rotation * shape.start, end: rotation * shape.end, ..shape };
        Self { solids, shape, rotation, up: up.vector() }
    }

    /// The lowest room at or above `base` that `is_open`, and from there down to any ground.
    fn settle(&self, base: Vec3, is_open: impl Fn(Vec3) -> bool) -> Option<Spot> {
        let filter = Filter::default();
        let is_free = |feet: Vec3| self.solids.overlap(self.shape.moved(feet), 0.0, filter).is_none();
        let feet = LIFTS.into_iter().map(|lift| base + self.up * lift).find(|&feet| is_free(feet) && is_open(feet))?;
        let ground = self.solids.sweep(self.shape.moved(feet), self.up * -DEEPEST_STEP, filter);
        Some(Spot {
            feet: feet - self.up * ground.map_or(0.0, |hit| (hit.share * DEEPEST_STEP - HAIR).max(0.0)),
            is_grounded: ground.is_some_and(|hit| hit.contact.normal.dot(&self.up) > LEVEL_ENOUGH),
        })
    }
}
