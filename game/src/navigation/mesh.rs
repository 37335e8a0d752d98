//! The tiles of one gauge, and reading across them.

use super::{
    baking::bake,
    grid::{Grid, Key},
    scenery::{Plot, Scenery},
    tile::{Beyond, Polygon, Tile, SIDES},
    Gauge,
};
use crate::math::Vec3;
use fyrox::fxhash::FxHashMap;
use rayon::prelude::*;
use std::sync::Arc;

/// Past so many tiles, the half that has been unused for longest is forgotten.
const MOST_TILES: usize = 8192;
/// What it takes to see whether a tile is out of date, in about µs.
const WORK_OF_LOOKING: f32 = 2.0;
/// Edges that share less than this much of a cell do not meet.
const LEAST_OVERLAP: f32 = 0.25;

/// A polygon, by its tile and its place there.
pub(super) type Place = (Key, u16);

/// The tiles that a search has read. They stay as they were until it ends.
pub(super) type Pinned = FxHashMap<Key, Arc<Tile>>;

#[derive(Clone)]
struct Kept {
    tile: Arc<Tile>,
    fingerprint: u64,
    /// That of the scenery which it was last found to fit.
    version: u32,
    last_use: u64,
}

#[derive(Clone)]
pub(super) struct Mesh {
    pub gauge: Gauge,
    tiles: FxHashMap<Key, Kept>,
    uses: u64,
    pub complaints: Vec<String>,
}

impl Mesh {
    pub fn new(gauge: Gauge) -> Self {
        Self { gauge, tiles: FxHashMap::default(), uses: 0, complaints: Vec::new() }
    }

    /// As it was last baked, if it has been.
    pub fn baked(&self, key: Key) -> Option<&Tile> {
        self.tiles.get(&key).map(|kept| &*kept.tile)
    }

    /// Those that were used last come first.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.tiles.keys().copied().collect();
        keys.sort_by_key(|key| (std::cmp::Reverse(self.tiles[key].last_use), *key));
        keys
    }

    /// Whether it would not have to be baked again.
    pub fn fits(&self, key: Key, scenery: Scenery) -> bool {
        let fits = |kept: &Kept| {
            kept.version == scenery.version || kept.fingerprint == Plot::new(scenery, &self.gauge, key).fingerprint
        };
        self.tiles.get(&key).is_some_and(fits)
    }

    pub fn is_doubted(&self, key: Key, version: u32) -> bool {
        self.tiles.get(&key).is_some_and(|kept| kept.version != version)
    }

    /// Has it checked before it is next used.
    pub fn doubt(&mut self, key: Key) {
        self.tiles.entry(key).and_modify(|kept| kept.version = kept.version.wrapping_sub(1));
    }

    /// Up to date. `None` if that would take work, and `allowance` has none left.
    pub fn tile(&mut self, key: Key, scenery: Scenery, allowance: &mut f32) -> Option<Arc<Tile>> {
        self.uses += 1;
        if self.tiles.get(&key).is_none_or(|kept| kept.version != scenery.version) {
            (*allowance > 0.0).then(|| *allowance -= self.refresh(key, scenery))?;
        }
        let kept = self.tiles.get_mut(&key)?;
        kept.last_use = self.uses;
        Some(kept.tile.clone())
    }

    /// Returns the work that it took.
    fn refresh(&mut self, key: Key, scenery: Scenery) -> f32 {
        let gauge = self.gauge;
        let plot = Plot::new(scenery, &gauge, key);
        if let Some(kept) = self.tiles.get_mut(&key).filter(|kept| kept.fingerprint == plot.fingerprint) {
            kept.version = scenery.version;
            return WORK_OF_LOOKING;
        }
        self.keep(&plot, bake(&plot).map_err(|error| error.to_string()), scenery.version)
    }

    /// Bakes those that it lacks, on every core.
    pub fn bake_missing(&mut self, keys: impl Iterator<Item = Key>, scenery: Scenery) {
        let gauge = self.gauge;
        let missing = keys.filter(|key| !self.tiles.contains_key(key)).take(MOST_TILES / 2);
        let plots: Vec<Plot> = missing.map(|key| Plot::new(scenery, &gauge, key)).collect();
        let baked: Vec<Result<(Tile, f32), String>> =
            plots.par_iter().map(|plot| bake(plot).map_err(|error| error.to_string())).collect();
        plots.iter().zip(baked).for_each(|(plot, baked)| _ = self.keep(plot, baked, scenery.version));
    }

    /// Returns the work that it took.
    fn keep(&mut self, plot: &Plot, baked: Result<(Tile, f32), String>, version: u32) -> f32 {
        let key = plot.key;
        let (tile, work) = baked.unwrap_or_else(|error| {
            let corner = plot.grid.origin(key);
            self.complaints.push(format!(
                "Paths go round the ground near x = {:.0}, z = {:.0}, which could not be baked. \
                Give it simpler collision. ({error})",
                corner.x, corner.z
            ));
            (Tile::default(), WORK_OF_LOOKING)
        });
        self.make_room();
        let kept = Kept { tile: Arc::new(tile), fingerprint: plot.fingerprint, version, last_use: 0 };
        self.tiles.insert(key, kept);
        work
    }

    fn make_room(&mut self) {
        if self.tiles.len() >= MOST_TILES {
            let mut uses: Vec<u64> = self.tiles.values().map(|kept| kept.last_use).collect();
            let median = *uses.select_nth_unstable(MOST_TILES / 2).1;
            self.tiles.retain(|_, kept| kept.last_use > median);
        }
    }
}

/// Where one polygon opens onto another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    pub to: Place,
    /// In the order of the edge that is left by.
    pub ends: [Vec3; 2],
}

/// A search's view of a mesh. A method gives `None` when it needs a tile that there is no allowance left to bake.
pub(super) struct Reader<'a> {
    pub mesh: &'a mut Mesh,
    pub scenery: Scenery<'a>,
    pub pinned: &'a mut Pinned,
    pub allowance: &'a mut f32,
}

impl Reader<'_> {
    pub fn grid(&self) -> Grid {
        Grid::of(&self.mesh.gauge)
    }

    pub fn tile(&mut self, key: Key) -> Option<Arc<Tile>> {
        if let Some(tile) = self.pinned.get(&key) {
            return Some(tile.clone());
        }
        let tile = self.mesh.tile(key, self.scenery, self.allowance)?;
        self.pinned.insert(key, tile.clone());
        Some(tile)
    }

    /// One that the search has come to.
    pub fn polygon(&self, (key, index): Place) -> &Polygon {
        &self.pinned[&key].polygons[usize::from(index)]
    }

    /// Adds the ways across one edge of a polygon to `portals`.
    pub fn portals(&mut self, place: Place, edge: usize, portals: &mut Vec<Portal>) -> Option<()> {
        let (key, _) = place;
        let ends = self.polygon(place).edge(edge);
        match self.polygon(place).beyond[edge] {
            Beyond::Nothing => {}
            Beyond::Polygon(index) => portals.push(Portal { to: (key, index), ends }),
            Beyond::Side(side) => {
                let [x, z] = SIDES[usize::from(side)];
                let next = [key[0] + x, key[1] + z];
                let tile = self.tile(next)?;
                for &(index, other_edge) in &tile.seams[usize::from(side + 2) % 4] {
                    let other = &tile.polygons[usize::from(index)];
                    let axis = if x == 0 { 0 } else { 2 };
                    let shared = self.shared_stretch(ends, other.edge(usize::from(other_edge)), axis);
                    let is_same_floor = |&[from, to]: &[Vec3; 2]| {
                        let middle = from.lerp(&to, 0.5);
                        let rise = other.on_ground(middle).y - self.polygon(place).on_ground(middle).y;
                        rise.abs() < self.mesh.gauge.height / 2.0 + self.grid().cell
                    };
                    portals.extend(shared.filter(is_same_floor).map(|ends| Portal { to: (next, index), ends }));
                }
            }
        }
        Some(())
    }

    /// The part of one edge that another runs beside, along an axis.
    fn shared_stretch(&self, [from, to]: [Vec3; 2], other: [Vec3; 2], axis: usize) -> Option<[Vec3; 2]> {
        let length = to[axis] - from[axis];
        let [one, another] = other.map(|end| ((end[axis] - from[axis]) / length).clamp(0.0, 1.0));
        let is_shared = ((one - another) * length).abs() > LEAST_OVERLAP * self.grid().cell;
        is_shared.then(|| [one.min(another), one.max(another)].map(|share| from.lerp(&to, share)))
    }
}
