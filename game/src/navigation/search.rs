//! Searching the mesh.

use super::{
    ends::Spot,
    frontier::Frontier,
    mesh::{Place, Portal, Reader},
    smoothing::corners_along,
    tile::{apart, side},
    Ending, Leg, Path, Request,
};
use crate::{
    environment::{Link, Passage},
    math::{horizontal, Vec3},
};

/// A search ends after so many polygons or tiles.
const MOST_POLYGONS: usize = 16_384;
const MOST_TILES: usize = 1024;
/// In about µs.
const WORK_OF_POLYGON: f32 = 1.5;
const WORK_OF_LINK: f32 = 4.0;
/// What is left counts for a little more, so that a straight way is followed without looking aside.
const EAGERNESS: f32 = 1.01;
/// The m of walking that entering a link is as bad as, and each m of a ladder.
const COST_OF_LINK: f32 = 1.5;
const COST_OF_CLIMBING: f32 = 3.0;
/// In judging what is nearest to a goal, height counts for so many times more.
const HEIGHT_WEIGHT: f32 = 2.0;

/// How a polygon was come to.
#[derive(Clone, Copy, Debug)]
enum Entry {
    Start,
    Portal([Vec3; 2]),
    /// With the point that it was left from.
    Link(Vec3, Link),
}

#[derive(Clone, Copy, Debug)]
struct Step {
    entry: Entry,
    point: Vec3,
    cost: f32,
    /// Whether there may be no way back.
    has_fallen: bool,
}

#[derive(Clone, Copy, Debug)]
struct Nearest {
    index: usize,
    point: Vec3,
    distance: f32,
    /// How many polygons had been searched by then.
    found_at: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// The goal, and its polygon if it has one. `None` until the search has begun.
    goal: Option<(Vec3, Option<Place>)>,
    frontier: Frontier<Place, Step>,
    nearest: Option<Nearest>,
}

impl Search {
    pub fn size(&self) -> usize {
        self.frontier.reached.len()
    }

    /// Goes on until it has an answer, or the reader has no allowance left.
    pub fn advance(&mut self, request: &Request, reader: &mut Reader) -> Option<Path> {
        if self.goal.is_none() {
            let Some(start) = reader.start_of(request)? else {
                return Some(Path::unmapped(request.from, request.to));
            };
            let (goal, spot) = reader.goal_of(request)?;
            self.goal = Some((goal, spot.map(|spot| spot.place)));
            let step = Step { entry: Entry::Start, point: start.point, cost: 0.0, has_fallen: false };
            self.frontier.offer(start.place, step, None, 0.0);
        }
        let (goal, goal_place) = self.goal?;
        let mut portals: Vec<Portal> = Vec::new();
        while let Some(index) = self.frontier.best() {
            if Some(self.frontier.reached[index].place) == goal_place {
                return Some(self.path_to(index, goal, Ending::Goal, reader));
            }
            if self.frontier.closed_count >= MOST_POLYGONS || reader.pinned.len() >= MOST_TILES {
                // One that was still getting nearer has only run out of room.
                let is_closing = self.nearest?.found_at > self.frontier.closed_count / 4 * 3;
                return self.so_far(if is_closing { Ending::Partway } else { Ending::Nearest }, reader);
            }
            (*reader.allowance > 0.0).then(|| self.expand(index, goal, reader, &mut portals))??;
        }
        self.so_far(Ending::Nearest, reader)
    }

    /// The path to the nearest point that it has found.
    pub fn so_far(&self, ending: Ending, reader: &mut Reader) -> Option<Path> {
        self.nearest.map(|nearest| self.path_to(nearest.index, nearest.point, ending, reader))
    }

    fn expand(&mut self, index: usize, goal: Vec3, reader: &mut Reader, portals: &mut Vec<Portal>) -> Option<()> {
        let place = self.frontier.reached[index].place;
        let step = self.frontier.reached[index].data;
        portals.clear();
        for edge in 0..reader.polygon(place).corners.len() {
            reader.portals(place, edge, portals)?;
        }
        let mut landings: Vec<(Vec3, Link, Spot)> = Vec::new();
        for number in 0..reader.polygon(place).links.len() {
            let (brink, link) = reader.polygon(place).links[number];
            landings.extend(reader.end_of(&link)?.map(|spot| (brink, link, spot)));
        }
        *reader.allowance -= WORK_OF_POLYGON + WORK_OF_LINK * landings.len() as f32;
        self.frontier.close(index);
        self.note_nearest(index, reader.polygon(place).nearest(goal), goal, reader.mesh.gauge.step);

        let across = portals.iter().map(|portal| {
            let point = crossing(portal.ends, step.point, goal);
            let cost = step.cost + apart(step.point, point);
            (portal.to, Step { entry: Entry::Portal(portal.ends), point, cost, ..step })
        });
        let along = landings.into_iter().map(|(brink, link, spot)| {
            let cost = step.cost + apart(step.point, link.from) + cost_of(&link) + apart(link.to, spot.point);
            let has_fallen = step.has_fallen || link.by != Passage::Ladder;
            (spot.place, Step { entry: Entry::Link(brink, link), point: spot.point, cost, has_fallen })
        });
        for (place, next) in across.chain(along) {
            self.frontier.offer(place, next, Some(index), next.cost + apart(next.point, goal) * EAGERNESS);
        }
        Some(())
    }

    fn note_nearest(&mut self, index: usize, point: Vec3, goal: Vec3, step_height: f32) {
        // It does not jump down to stand under a goal.
        if self.frontier.reached[index].data.has_fallen && point.y < goal.y - step_height {
            return;
        }
        let distance = apart(point, goal).hypot((point.y - goal.y) * HEIGHT_WEIGHT);
        if self.nearest.is_none_or(|nearest| distance < nearest.distance) {
            self.nearest = Some(Nearest { index, point, distance, found_at: self.frontier.closed_count });
        }
    }

    fn path_to(&self, last: usize, end: Vec3, ending: Ending, reader: &mut Reader) -> Path {
        let way = self.frontier.way_to(last);
        let mut from = Spot { place: way[0].place, point: way[0].data.point };
        let mut path = Path::through(from.point, [], ending);
        let mut portals: Vec<Portal> = Vec::new();
        let walk = |to: Vec3| Leg { to, by: Passage::Straight };
        for reached in way {
            match reached.data.entry {
                Entry::Start => {}
                Entry::Portal(ends) => portals.push(Portal { to: reached.place, ends }),
                Entry::Link(brink, link) => {
                    path.legs.extend(corners_along(reader, from, &portals, brink).map(walk));
                    let entrance = Vec3::new(link.from.x, brink.y, link.from.z);
                    path.legs.extend((entrance != brink).then_some(walk(entrance)));
                    from = Spot { place: reached.place, point: reached.data.point };
                    path.legs.push(Leg { to: Vec3::new(link.to.x, from.point.y, link.to.z), by: link.by });
                    portals.clear();
                }
            }
        }
        path.legs.extend(corners_along(reader, from, &portals, end).map(walk));
        path
    }
}

fn cost_of(link: &Link) -> f32 {
    let per_height = match link.by {
        Passage::Ladder => COST_OF_CLIMBING,
        Passage::Drop => 1.0,
        _ => 0.0,
    };
    COST_OF_LINK + apart(link.from, link.to) + (link.to.y - link.from.y).abs() * per_height
}

/// The point of a portal by which the way from `from` to `goal` is shortest.
fn crossing([one, other]: [Vec3; 2], from: Vec3, goal: Vec3) -> Vec3 {
    let along = horizontal(other - one);
    let share_of = |point: Vec3| (point - one).dot(&along) / along.norm_squared();
    let [near, far] = [from, goal].map(|point| side(one, other, point).abs());
    let share = (share_of(from) * far + share_of(goal) * near) / (near + far);
    one.lerp(&other, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 })
}
