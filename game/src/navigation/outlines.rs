//! From the regions of a tile's cells to polygons.

use super::tile::MOST_CORNERS;
use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, ContourSet, PolygonNavmesh};
use std::error::Error;

/// How far an outline may stray, in cells. One that then crosses itself is tried again with the second.
const ERRORS: [f32; 2] = [1.0, 0.3];
const MOST_CUTS: usize = 32;

pub(super) fn polygon_mesh(room: &mut CompactHeightfield) -> Result<PolygonNavmesh, Box<dyn Error>> {
    let mut mesh_within = |error: f32| without_holes(room, error).into_polygon_mesh(MOST_CORNERS as u16);
    let [coarse, fine] = ERRORS;
    Ok(mesh_within(coarse).or_else(|_| mesh_within(fine))?)
}

/// `rerecast` cannot triangulate a region that goes round something, so that is cut in two.
fn without_holes(room: &mut CompactHeightfield, error: f32) -> ContourSet {
    let mut cuts_left = MOST_CUTS;
    loop {
        let outlines = room.build_contours(error, 0, BuildContoursFlags::empty());
        match outlines.contours.iter().find(|outline| is_hole(outline)) {
            Some(hole) if cuts_left > 0 => cut_through(room, hole),
            _ => return outlines,
        }
        cuts_left -= 1;
    }
}

/// A hole's outline runs the other way round.
fn is_hole(outline: &Contour) -> bool {
    let corners = outline.raw_vertices.iter().map(|(corner, _)| corner.as_ivec3());
    corners.clone().zip(corners.cycle().skip(1)).map(|(from, to)| from.z * to.x - from.x * to.z).sum::<i32>() < 0
}

fn cut_through(room: &mut CompactHeightfield, hole: &Contour) {
    let across = hole.raw_vertices.iter().map(|(corner, _)| usize::from(corner.x));
    let cut = across.sum::<usize>() / hole.raw_vertices.len() + usize::from(room.border_size);
    room.max_region += 1;
    for cell in room.cells.chunks(usize::from(room.width)).flat_map(|row| &row[cut..]) {
        for span in room.spans[cell.index_range()].iter_mut().filter(|span| span.region == hole.region) {
            span.region = room.max_region;
        }
    }
}
