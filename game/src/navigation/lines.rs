//! Showing the mesh and paths.

use super::{
    tile::{Beyond, Tile},
    Ending, Path,
};
use crate::{
    engine::*,
    environment::Passage,
    math::{Vec3, UP},
};
use fyrox::scene::debug::Line;

/// Lines are drawn so many m over the ground, so as not to be lost in it.
const MESH_LIFT: f32 = 0.04;
const PATH_LIFT: f32 = 0.15;
const EDGE: Color = Color::opaque(0, 220, 255);
const INSIDE: Color = Color::opaque(30, 90, 170);
const LINK: Color = Color::opaque(255, 170, 30);
const WAY: Color = Color::opaque(255, 255, 60);
const NO_WAY: Color = Color::opaque(255, 50, 40);

fn line([begin, end]: [Vec3; 2], lift: f32, color: Color) -> Line {
    Line { begin: begin + UP * lift, end: end + UP * lift, color }
}

impl Tile {
    pub fn lines(&self) -> impl Iterator<Item = Line> + '_ {
        self.polygons.iter().flat_map(|polygon| {
            let edges = polygon.edges().zip(&polygon.beyond);
            let edges = edges
                .map(|(edge, &beyond)| line(edge, MESH_LIFT, if beyond == Beyond::Nothing { EDGE } else { INSIDE }));
            edges.chain(polygon.links.iter().map(|(_, link)| line([link.from, link.to], MESH_LIFT, LINK)))
        })
    }
}

impl Path {
    /// Yellow, with its links in orange. One that does not get there is red.
    pub fn lines(&self) -> impl Iterator<Item = Line> + '_ {
        let color = if self.ending == Ending::Nearest { NO_WAY } else { WAY };
        let legs = self.points().zip(&self.legs);
        legs.map(move |(from, leg)| {
            line([from, leg.to], PATH_LIFT, if leg.by == Passage::Straight { color } else { LINK })
        })
    }
}
