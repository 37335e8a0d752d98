//! From a row of polygons to the corners of the shortest line through them.

use super::{
    ends::Spot,
    mesh::{Place, Portal, Reader},
    tile::{apart, nearest_on, side},
};
use crate::math::Vec3;

/// The share of its radius that a pawn keeps from a corner beyond what it must, where there is room.
const ELBOW_ROOM: f32 = 0.5;
/// A line that crosses more polygons than this is taken to be blocked.
const LONGEST_TRACE: usize = 4096;
/// A line that leaves a polygon within this share of a cell of a portal goes through that.
const GRAZE: f32 = 0.05;

/// The corners after `start`, the last of which is `end`.
pub(super) fn corners_along(
    reader: &mut Reader,
    start: Spot,
    portals: &[Portal],
    end: Vec3,
) -> impl Iterator<Item = Vec3> {
    let end = Spot { place: portals.last().map_or(start.place, |portal| portal.to), point: end };
    let room = reader.mesh.gauge.radius * ELBOW_ROOM;
    let narrowed = portals.iter().map(|&Portal { to, ends: [one, other] }| {
        let share = (room / apart(one, other)).min(0.5);
        Portal { to, ends: [share, 1.0 - share].map(|share| one.lerp(&other, share)) }
    });
    let gates: Vec<Portal> = narrowed.chain([Portal { to: end.place, ends: [end.point; 2] }]).collect();
    let mut corners: Vec<Vec3> = Vec::new();
    if !is_clear(reader, start, end) {
        // The row may bend where only polygons meet, and nothing is in the way.
        let taut = pulled_taut(start.point, &gates);
        let mut from = start;
        for (index, &corner) in taut.iter().enumerate() {
            if !is_clear(reader, from, taut.get(index + 1).copied().unwrap_or(end)) {
                corners.push(reader.polygon(corner.place).on_ground(corner.point));
                from = corner;
            }
        }
    }
    corners.into_iter().chain([end.point])
}

/// The funnel algorithm. The last gate is the end, which is left out.
fn pulled_taut(mut apex: Vec3, gates: &[Portal]) -> Vec<Spot> {
    let mut corners: Vec<Spot> = Vec::new();
    let mut walls: [(Vec3, usize); 2] = [(apex, 0); 2];
    let mut next: usize = 0;
    'gates: while let Some(gate) = gates.get(next) {
        for (own, sign) in [(0, 1.0), (1, -1.0)] {
            let post = gate.ends[own];
            if side(apex, walls[own].0, post) * sign < 0.0 {
                continue;
            }
            let (corner, index) = walls[1 - own];
            if index < next && side(apex, corner, post) * sign > 0.0 {
                corners.push(Spot { place: gates[index].to, point: corner });
                apex = corner;
                next = index + 1;
                walls = [(apex, next); 2];
                continue 'gates;
            }
            walls[own] = (post, next);
        }
        next += 1;
    }
    corners
}

/// Whether the mesh has a straight way from one spot to another, over the tiles that the search has read.
fn is_clear(reader: &mut Reader, from: Spot, to: Spot) -> bool {
    let mut nothing: f32 = 0.0;
    let mut reader =
        Reader { mesh: reader.mesh, pinned: reader.pinned, scenery: reader.scenery, allowance: &mut nothing };
    let mut place: Place = from.place;
    let mut portals: Vec<Portal> = Vec::new();
    for _ in 0..LONGEST_TRACE {
        if place == to.place {
            return true;
        }
        let polygon = reader.polygon(place);
        let exits = polygon.edges().enumerate().filter_map(|(edge, [one, other])| {
            let [before, after] = [from, to].map(|spot| side(one, other, spot.point));
            (after < before).then(|| (before / (before - after), edge))
        });
        let first = exits.min_by(|one, other| one.0.total_cmp(&other.0));
        let graze = GRAZE * reader.grid().cell;
        let Some((share, edge)) = first.filter(|(share, _)| (1.0 - share) * apart(from.point, to.point) > graze) else {
            return (polygon.on_ground(to.point).y - to.point.y).abs() < reader.mesh.gauge.height / 2.0;
        };
        let exit = from.point.lerp(&to.point, share);
        portals.clear();
        reader.portals(place, edge, &mut portals);
        match portals.iter().find(|portal| apart(nearest_on(portal.ends, exit), exit) <= graze) {
            Some(portal) => place = portal.to,
            None => return false,
        }
    }
    false
}
