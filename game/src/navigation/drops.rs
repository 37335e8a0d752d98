//! The edges that a walker can step off.

use super::{
    scenery::Plot,
    tile::{Beyond, Polygon},
    Locomotion,
};
use crate::{
    collide::Capsule,
    environment::{Link, Passage},
    math::{direction, horizontal, Vec3, UP},
};

/// An edge is tried every so many radii, if it is at least one long.
const SPACING: f32 = 6.0;

pub(super) fn add_drops(plot: &Plot, polygon: &mut Polygon) {
    let gauge = plot.gauge;
    if gauge.locomotion != Locomotion::Walks || gauge.max_drop <= gauge.step {
        return;
    }
    for index in (0..polygon.corners.len()).filter(|&index| polygon.beyond[index] == Beyond::Nothing) {
        let [from, to] = polygon.edge(index);
        let along = horizontal(to - from);
        let count = if along.norm() < gauge.radius { 0.0 } else { (along.norm() / (SPACING * gauge.radius)).ceil() };
        for place in 0..count as u32 {
            let brink = polygon.on_ground(from.lerp(&to, (place as f32 + 0.5) / count));
            if let Some(landing) = landing(plot, brink, direction(along.cross(&UP))) {
                polygon.links.push((brink, Link::new(brink, landing, Passage::Drop)));
            }
        }
    }
}

/// Where it comes down, if nothing bars its way out and the ground there is lower by more than a step.
fn landing(plot: &Plot, brink: Vec3, outward: Vec3) -> Option<Vec3> {
    let gauge = plot.gauge;
    let lift = gauge.step.max(plot.grid.cell);
    let radius = gauge.radius - plot.grid.cell / 2.0;
    let top = (gauge.height - radius).max(lift + radius);
    let body = Capsule { start: brink + UP * (lift + radius), end: brink + UP * top, radius };
    let out = outward * (plot.grid.setback() + gauge.radius);
    if plot.index.sweep(body, out, plot.filter()).is_some() {
        return None;
    }
    let down = UP * -(lift + gauge.max_drop + plot.grid.cell / 2.0);
    let hit = plot.index.sweep(body.moved(out), down, plot.filter())?;
    let landing = brink + out + UP * lift + down * hit.share;
    let is_firm = hit.contact.normal.y >= gauge.least_flatness();
    (is_firm && brink.y - landing.y > gauge.step).then_some(landing)
}
