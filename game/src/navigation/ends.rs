//! Finding the ground that a start, a goal or the end of a link is on.

use super::{
    baking::LINK_HEIGHT_SLACK,
    mesh::{Place, Reader},
    tile::apart,
    Request,
};
use crate::{
    collide::{Capsule, Filter, Nature},
    environment::{Link, Passage},
    math::{Vec3, UP},
};

/// The furthest that a goal is moved to be on the mesh, in m beyond the mesh's setback.
const MOST_SNAP: f32 = 4.0;
/// A point that is so many m under the ground is on it.
const SUNKEN: f32 = 0.25;
/// How far below a point its ground is looked for, in m.
const DEEPEST_GROUND: f32 = 1000.0;

/// A point of the mesh.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub place: Place,
    pub point: Vec3,
}

/// Each gives `None` while it waits for a tile, and then the spot, if there is one.
impl Reader<'_> {
    pub fn start_of(&mut self, request: &Request) -> Option<Option<Spot>> {
        let reach = self.grid().setback() + 2.0 * request.gauge.radius;
        match self.standing_at(request.from, reach)? {
            None => self.standing_at(self.ground_under(request, request.from).unwrap_or(request.from), reach),
            found => Some(found),
        }
    }

    /// With the point that counts as the goal, whether or not that is on the mesh.
    pub fn goal_of(&mut self, request: &Request) -> Option<(Vec3, Option<Spot>)> {
        let setback = self.grid().setback();
        if let Some(spot) = self.standing_at(request.to, setback)? {
            return Some((spot.point, Some(spot)));
        }
        let ground = self.ground_under(request, request.to);
        let goal = ground.unwrap_or(request.to);
        let mut spot = self.standing_at(goal, setback.max(request.reach.min(setback + MOST_SNAP)))?;
        if spot.is_none() && ground.is_none_or(|ground| self.is_buried(request, ground)) {
            spot = self.best_near(goal, setback, |point| (point.y > goal.y).then_some(point.y))?;
        }
        Some((spot.map_or(goal, |spot| spot.point), spot))
    }

    pub fn end_of(&mut self, link: &Link) -> Option<Option<Spot>> {
        let slack = if link.by == Passage::Drop { self.mesh.gauge.step.max(SUNKEN) } else { LINK_HEIGHT_SLACK };
        let rate = |point: Vec3| ((point.y - link.to.y).abs() <= slack).then(|| (point - link.to).norm());
        self.best_near(link.to, self.grid().setback(), rate)
    }

    /// The nearest spot within `reach` m that is about as high as `feet`.
    fn standing_at(&mut self, feet: Vec3, reach: f32) -> Option<Option<Spot>> {
        let gauge = self.mesh.gauge;
        let least_slack = SUNKEN + self.grid().cell;
        self.best_near(feet, reach, |point| {
            let slack = (least_slack + gauge.rise_over(apart(point, feet))).min(least_slack.max(gauge.height / 2.0));
            ((point.y - feet.y).abs() <= slack).then(|| (point - feet).norm())
        })
    }

    /// Of each polygon's nearest point within `reach` m, seen from above, the one that is rated lowest.
    fn best_near(&mut self, centre: Vec3, reach: f32, rate: impl Fn(Vec3) -> Option<f32>) -> Option<Option<Spot>> {
        let mut best: Option<(f32, Spot)> = None;
        for key in self.grid().keys_near(centre, reach) {
            for (index, polygon) in self.tile(key)?.polygons.iter().enumerate() {
                let near = polygon.nearest_from_above(centre);
                if apart(near, centre) > reach {
                    continue;
                }
                let point = polygon.on_ground(near);
                if let Some(rating) = rate(point).filter(|&rating| best.is_none_or(|(least, _)| rating < least)) {
                    best = Some((rating, Spot { place: (key, index as u16), point }));
                }
            }
        }
        Some(best.map(|(_, spot)| spot))
    }

    fn ground_under(&self, request: &Request, point: Vec3) -> Option<Vec3> {
        let from = point + UP * SUNKEN;
        let hit = self.scenery.solids.ray(from, UP * -DEEPEST_GROUND, ground_filter(request))?;
        Some(from - UP * (DEEPEST_GROUND * hit.share))
    }

    fn is_buried(&self, request: &Request, ground: Vec3) -> bool {
        let solids = self.scenery.solids;
        let just_above = ground + UP * self.grid().cell;
        solids.overlap(Capsule::ball(just_above, 0.0), 0.0, ground_filter(request)).is_some()
            || solids.ray(just_above, UP * request.gauge.height / 2.0, ground_filter(request)).is_some()
    }
}

fn ground_filter(request: &Request) -> Filter {
    request.filter().without(Nature::Loose)
}
