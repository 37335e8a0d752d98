//! Baking one tile, with `rerecast`.

use super::{
    drops::add_drops,
    outlines::polygon_mesh,
    scenery::{Facet, Plot},
    tile::{apart, side, Beyond, Polygon, Tile, MOST_CORNERS},
};
use crate::{
    collide::Capsule,
    math::{horizontal, Vec3, FORWARD, LEFT, UP},
};
use fyrox::core::arrayvec::ArrayVec;
use rerecast::{Aabb3d, AreaType, CompactHeightfield, ConvexVolume, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh};
use std::error::Error;

/// What baking takes from a tick's allowance. It is reckoned and not timed, so that every run is the same.
const WORK_OF_ANY_TILE: f32 = 10.0;
const WORK_OF_CELLS: f32 = 900.0;
const WORK_OF_FACET: f32 = 1.5;
const WORK_OF_POLYGON: f32 = 60.0;

/// The layers in a pawn's height, and the most in a tile's.
const LAYERS_IN_PAWN: f32 = 72.0;
const MOST_LAYERS: f32 = 60_000.0;
/// In cells: the least area that is kept, or is kept apart.
const LEAST_AREA: u16 = 4;
const LEAST_AREA_APART: u16 = 400;
/// In cells: how far apart the ground's height is taken, and how far off it may be.
const HEIGHT_SPACING: f32 = 8.0;
const HEIGHT_ERROR: f32 = 1.5;
/// Marks the neighbour of an edge along a tile's side.
const AT_SIDE: u16 = 0x8000;
/// In m.
const SAME_HEIGHT: f32 = 1e-3;
/// How far above or below the ground a link may begin or end, in m: a ladder hangs short, or reaches past its floor.
pub(super) const LINK_HEIGHT_SLACK: f32 = 1.4;

/// The tile, and the work that it took.
pub(super) fn bake(plot: &Plot) -> Result<(Tile, f32), Box<dyn Error>> {
    let facets = plot.facets();
    let mut work = WORK_OF_ANY_TILE + facets.len() as f32 * WORK_OF_FACET;
    let mut polygons = match level_floor(plot, &facets) {
        _ if !facets.iter().any(|facet| facet.flatness >= plot.gauge.least_flatness()) => Vec::new(),
        Some(height) => vec![whole_tile(plot, height)],
        None => {
            let polygons = polygons(plot, &mut standing_room(plot, &facets)?)?;
            work += WORK_OF_CELLS + polygons.len() as f32 * WORK_OF_POLYGON;
            without_buried(plot, polygons)
        }
    };
    for polygon in &mut polygons {
        add_links(plot, polygon);
        add_drops(plot, polygon);
    }
    Ok((Tile::new(polygons), work))
}

/// The height of a bare level floor that covers the tile. Most tiles of an open level are one.
fn level_floor(plot: &Plot, facets: &[Facet]) -> Option<f32> {
    plot.hazards.is_empty().then_some(())?;
    let heights = || facets.iter().flat_map(|facet| facet.corners).map(|corner| corner.y);
    let top = heights().reduce(f32::max)?;
    let is_one_block = matches!(&plot.solids[..], [solid] if solid.is_filled());
    let has_one_storey = is_one_block || heights().all(|height| top - height < plot.gauge.height);
    let on_top = facets.iter().filter(|facet| facet.corners.iter().all(|corner| top - corner.y < SAME_HEIGHT));
    let area: f32 = on_top.map(|&Facet { corners: [a, b, c], .. }| side(a, b, c).abs() / 2.0).sum();
    let width = plot.grid.side() + 2.0 * plot.grid.cell * f32::from(plot.grid.border());
    let is_bare = facets.iter().all(|facet| facet.flatness > 0.999_999);
    (has_one_storey && is_bare && (area - width * width).abs() < plot.grid.cell.powi(2)).then_some(top)
}

fn whole_tile(plot: &Plot, height: f32) -> Polygon {
    let [x, z] = plot.key;
    let corners = [[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]].map(|key| plot.grid.origin(key) + UP * height);
    let [a, b, c, d] = corners;
    Polygon {
        corners: corners.into_iter().collect(),
        beyond: (0..4).map(Beyond::Side).collect(),
        surface: vec![[a, b, c], [a, c, d]],
        links: Vec::new(),
    }
}

/// The cells on which the pawn's middle may be.
fn standing_room(plot: &Plot, facets: &[Facet]) -> Result<CompactHeightfield, Box<dyn Error>> {
    let Plot { gauge, grid, .. } = *plot;
    let heights = facets.iter().flat_map(|facet| facet.corners).map(|corner| corner.y);
    let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)));
    let layer = (gauge.height / LAYERS_IN_PAWN).max((high - low + gauge.height) / MOST_LAYERS);
    let border = grid.cell * f32::from(grid.border());
    let aabb = Aabb3d {
        min: glam::Vec3::new(-border, low - layer / 2.0, -border),
        max: glam::Vec3::new(grid.side() + border, high + gauge.height, grid.side() + border),
    };
    let headroom = (gauge.height / layer).ceil() as u16;
    // Ground that it can walk up rises between two cells too.
    let climb = (gauge.step.max(2.0 * grid.cell * gauge.slope.to_radians().tan()).min(gauge.height) / layer) as u16;

    let mut field = HeightfieldBuilder { aabb, cell_size: grid.cell, cell_height: layer }.build()?;
    for facet in facets {
        let is_ground = facet.flatness >= gauge.least_flatness();
        let area = if is_ground { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle(facet.corners.map(|corner| <[f32; 3]>::from(corner).into()), area, climb)?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(headroom, climb);
    field.filter_walkable_low_height_spans(headroom);
    let mut room = field.into_compact(headroom, climb)?;
    hazards(plot).for_each(|hazard| room.mark_convex_poly_area(&hazard));
    // In two goes it takes less from a wall that lies across the cells, which has spoilt more of them already.
    room.erode_walkable_area(grid.erosion - 1);
    room.erode_walkable_area(1);
    room.build_distance_field();
    room.build_regions(grid.border(), LEAST_AREA, LEAST_AREA_APART)?;
    Ok(room)
}

fn hazards<'a>(plot: &'a Plot) -> impl Iterator<Item = ConvexVolume> + 'a {
    let origin = plot.grid.origin(plot.key);
    plot.hazards.iter().map(move |(pose, size)| {
        let half = size / 2.0 + (LEFT + FORWARD) * plot.grid.cell;
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
            .map(|[x, z]: [f32; 2]| pose.point(Vec3::new(x * half.x, 0.0, z * half.z)) - origin);
        let heights = corners.map(|corner| corner.y);
        ConvexVolume {
            vertices: corners.iter().map(|corner| glam::Vec2::new(corner.x, corner.z)).collect(),
            min_y: heights.into_iter().fold(f32::MAX, f32::min) - half.y - plot.gauge.height,
            max_y: heights.into_iter().fold(f32::MIN, f32::max) + half.y + plot.grid.cell,
            area: AreaType::NOT_WALKABLE,
        }
    })
}

fn polygons(plot: &Plot, room: &mut CompactHeightfield) -> Result<Vec<Polygon>, Box<dyn Error>> {
    let cell = plot.grid.cell;
    let mesh = polygon_mesh(room)?;
    if mesh.polygon_count() == 0 {
        return Ok(Vec::new());
    }
    let detail = DetailNavmesh::new(&mesh, room, HEIGHT_SPACING * cell, HEIGHT_ERROR * cell)?;
    let origin = plot.grid.origin(plot.key);
    let corner = |index: u16| {
        let [x, y, z] = mesh.vertices[usize::from(index)].to_array().map(f32::from);
        origin + Vec3::new(x * cell, mesh.aabb.min.y + y * mesh.cell_height, z * cell)
    };
    let outlines = mesh.polygons().zip(mesh.polygon_neighbors.chunks(MOST_CORNERS));
    let polygons = outlines.zip(&detail.meshes).map(|((outline, neighbours), part)| {
        let corners: ArrayVec<Vec3, MOST_CORNERS> = outline.map(corner).collect();
        let points = &detail.vertices[part.base_vertex_index as usize..];
        let triangles = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        let point = |index: u8| origin + Vec3::from(points[usize::from(index)].to_array());
        Polygon {
            beyond: neighbours[..corners.len()].iter().map(|&neighbour| beyond(neighbour)).collect(),
            corners,
            surface: triangles.iter().map(|triangle| triangle.map(point)).collect(),
            links: Vec::new(),
        }
    });
    Ok(polygons.collect())
}

fn beyond(neighbour: u16) -> Beyond {
    match neighbour {
        PolygonNavmesh::NO_CONNECTION => Beyond::Nothing,
        _ if neighbour & AT_SIDE != 0 => Beyond::Side((neighbour & 3) as u8),
        _ => Beyond::Polygon(neighbour),
    }
}

/// Only a solid's faces are baked, so a large one has room inside it.
fn without_buried(plot: &Plot, polygons: Vec<Polygon>) -> Vec<Polygon> {
    let is_open = |polygon: &Polygon| {
        let chest = Capsule::ball(polygon.middle() + UP * (plot.gauge.height / 2.0), 0.0);
        let around = plot.index.overlap(chest, plot.gauge.radius, plot.gauge.filter());
        around.is_none_or(|around| plot.solids.iter().all(|solid| solid.collider != around.collider))
    };
    let mut free_places = 0..u16::MAX;
    let places: Vec<Option<u16>> =
        polygons.iter().map(|polygon| is_open(polygon).then(|| free_places.next()).flatten()).collect();
    let kept = polygons.into_iter().zip(&places).filter(|(_, place)| place.is_some());
    let renumbered = kept.map(|(mut polygon, _)| {
        for beyond in &mut polygon.beyond {
            if let Beyond::Polygon(old) = *beyond {
                *beyond = places[usize::from(old)].map_or(Beyond::Nothing, Beyond::Polygon);
            }
        }
        polygon
    });
    renumbered.collect()
}

/// A link is entered from all the ground that is near its start and in sight of that.
fn add_links(plot: &Plot, polygon: &mut Polygon) {
    for &link in &plot.links {
        let near = polygon.nearest(link.from);
        let is_near = apart(near, link.from) <= link.girth + plot.grid.setback()
            && (near.y - link.from.y).abs() <= LINK_HEIGHT_SLACK;
        let chest = near + UP * (plot.gauge.height / 2.0);
        let is_in_sight = || plot.index.ray(chest, horizontal(link.from - near), plot.filter()).is_none();
        if is_near && is_in_sight() {
            polygon.links.push((near, link));
        }
    }
}
