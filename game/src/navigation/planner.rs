//! The meshes of a scene, and the searches that are under way in them.

use super::{
    grid::Grid,
    job::{mesh_for, Job, EDGE_OF_WORLD, MOST_MESHES},
    memo::{Memo, MeshMemo, SearchMemo},
    mesh::Mesh,
    scenery::Scenery,
    survey::{Standing, Survey},
    tile::Tile,
    Gauge, Path, Request,
};
use crate::{collide::Solids, engine::*, environment::Ways, math::Vec3};
use fyrox::{fxhash::FxHashMap, scene::debug::Line};
use std::collections::VecDeque;

/// The work that searching and baking may take in each second of play. A tile's worth takes 3 to 6 ms, so that is at
/// worst most of a core, for the second or two in which new ground is baked.
const ALLOWANCE: f32 = 200_000.0;
/// The work that a search does before the next has its turn.
const TURN: f32 = 300.0;
/// Only so many large searches go on at once, which bounds their memory.
const MOST_LARGE: usize = 8;
/// In seconds: between two surveys, and until an asker is forgotten.
const SURVEY_EVERY: f32 = 0.25;
const FORGET_AFTER: f32 = 2.0;

#[derive(Clone, Default)]
pub(crate) struct Planner {
    /// The one used last is last.
    meshes: Vec<Mesh>,
    survey: Survey,
    /// Room for the next one.
    spare: Survey,
    version: u32,
    fixed_version: u32,
    jobs: FxHashMap<Handle<Node>, Job>,
    /// The askers whose searches have not ended.
    turns: VecDeque<Handle<Node>>,
    /// Work that was done beyond the last tick's allowance.
    debt: f32,
    /// Seconds.
    until_survey: f32,
    wanted_for: f32,
    /// Of a game that has just been loaded.
    memo: Option<Memo>,
}

/// For scripts.
impl Planner {
    pub fn ask(&mut self, asker: Handle<Node>, request: Request) {
        let job = Job::new(request);
        let is_to_be_searched = job.method.is_some();
        if self.jobs.insert(asker, job).is_some_and(|earlier| earlier.method.is_some()) {
            self.turns.retain(|&other| other != asker);
        }
        self.turns.extend(is_to_be_searched.then_some(asker));
        self.heed();
    }

    pub fn take(&mut self, asker: Handle<Node>) -> Option<Path> {
        let job = self.jobs.get_mut(&asker)?;
        job.unheeded_for = 0.0;
        if job.method.is_some() {
            job.answer.take()
        } else {
            self.jobs.remove(&asker)?.answer
        }
    }

    pub fn is_asked_by(&self, asker: Handle<Node>) -> bool {
        self.jobs.contains_key(&asker)
    }

    /// Has the level surveyed for a while yet, and returns a number that changes with it.
    pub fn heed(&mut self) -> u32 {
        self.wanted_for = FORGET_AFTER;
        self.version
    }

    /// The lines of what has been baked within `range` m of a point.
    pub fn lines(&self, gauge: Gauge, centre: Vec3, range: f32) -> Vec<Line> {
        let gauge = gauge.mended();
        let mesh = self.meshes.iter().find(|mesh| mesh.gauge == gauge);
        let tiles = tiles_round(&gauge, centre, range).filter_map(|key| mesh?.baked(key));
        tiles.flat_map(Tile::lines).collect()
    }
}

fn tiles_round(gauge: &Gauge, centre: Vec3, range: f32) -> impl Iterator<Item = [i32; 2]> {
    let grid = Grid::of(gauge);
    let is_in_world = centre.norm() < EDGE_OF_WORLD;
    grid.keys_near(centre, range.min(grid.side() * 1000.0)).take(if is_in_world { usize::MAX } else { 0 })
}

/// For the simulation, and for checks and gizmos.
impl Planner {
    /// Lets `dt` seconds pass, and returns whether it is time for [`Self::survey`].
    pub fn wait(&mut self, dt: f32) -> bool {
        self.wanted_for = if self.turns.is_empty() { (self.wanted_for - dt).max(0.0) } else { FORGET_AFTER };
        self.until_survey = (self.until_survey - dt).max(0.0);
        if !self.jobs.is_empty() {
            self.jobs.retain(|_, job| {
                job.seconds += dt;
                job.unheeded_for += dt;
                job.unheeded_for < FORGET_AFTER
            });
            self.turns.retain(|asker| self.jobs.contains_key(asker));
        }
        self.memo.is_some() || (self.wanted_for > 0.0 && self.until_survey == 0.0)
    }

    /// Empty, and to be filled and given to [`Self::survey`].
    pub fn take_spare_ways(&mut self) -> Ways {
        let mut ways = std::mem::take(&mut self.spare.ways);
        ways.clear();
        ways
    }

    pub fn survey(&mut self, solids: &Solids, ways: Ways, standing: impl Fn(Handle<Node>) -> Standing) {
        self.spare.follow(&self.survey, solids, ways, standing);
        self.version = self.version.wrapping_add(u32::from(self.spare != self.survey));
        std::mem::swap(&mut self.survey, &mut self.spare);
        let until_survey = std::mem::replace(&mut self.until_survey, SURVEY_EVERY);
        if let Some(memo) = self.memo.take() {
            self.until_survey = if until_survey > 0.0 { until_survey } else { SURVEY_EVERY };
            self.survey.keep_resting(&memo.resting);
            self.version = memo.version;
            self.fixed_version = solids.fixed_version();
            self.bake_as_before(solids, &memo);
        }
    }

    fn bake_as_before(&mut self, solids: &Solids, memo: &Memo) {
        let scenery = Scenery { solids, survey: &self.survey, version: self.version };
        for known in memo.meshes.iter().take(MOST_MESHES) {
            let mesh = mesh_for(&mut self.meshes, known.gauge.mended());
            known.keys().for_each(|key| _ = mesh.tile(key, scenery, &mut { f32::INFINITY }));
            known.doubted().for_each(|key| mesh.doubt(key));
        }
    }

    /// `None` if no path has ever been wanted.
    pub fn memo(&self, solids: &Solids) -> Option<Memo> {
        let scenery = Scenery { solids, survey: &self.survey, version: self.version };
        let meshes = self.meshes.iter().map(|mesh| {
            let keys: Vec<[i32; 2]> =
                mesh.keys().into_iter().take(MeshMemo::MOST_TILES).filter(|&key| mesh.fits(key, scenery)).collect();
            let doubted = keys.iter().map(|&key| if mesh.is_doubted(key, self.version) { '?' } else { '.' }).collect();
            MeshMemo { gauge: mesh.gauge, keys: serde_json::to_string(&keys).unwrap_or_default(), doubted }
        });
        let searches = self.turns.iter().map(|&asker| SearchMemo { asker, request: self.jobs[&asker].request });
        let Self { version, debt, until_survey, wanted_for, .. } = *self;
        let memo = Memo {
            meshes: meshes.collect(),
            searches: searches.collect(),
            resting: self.survey.resting(),
            version,
            debt,
            until_survey,
            wanted_for,
        };
        self.memo.clone().or((!self.meshes.is_empty() || wanted_for > 0.0).then_some(memo))
    }

    /// The tiles are baked at the next survey.
    pub fn resume(&mut self, memo: Memo) {
        memo.searches.iter().for_each(|search| self.ask(search.asker, search.request));
        self.debt = memo.debt.abs().min(ALLOWANCE);
        self.until_survey = memo.until_survey.abs().min(SURVEY_EVERY);
        self.wanted_for = memo.wanted_for.abs().min(FORGET_AFTER);
        self.memo = Some(memo);
    }

    /// Takes nothing that is baked for granted, as the solids are another index's.
    pub fn doubt(&mut self) {
        self.version += 1;
    }

    /// Does the work of a tick of `dt` seconds. Returns what could not be baked.
    pub fn work(&mut self, solids: &Solids, dt: f32) -> Vec<String> {
        let has_changed = std::mem::replace(&mut self.fixed_version, solids.fixed_version()) != self.fixed_version;
        self.version = self.version.wrapping_add(u32::from(has_changed));
        let scenery = Scenery { solids, survey: &self.survey, version: self.version };
        let mut left = ALLOWANCE * dt - self.debt;
        let large = self.turns.iter().filter(|asker| self.jobs[asker].is_large());
        let mut waiting: Vec<Handle<Node>> = large.copied().collect();
        waiting.sort_by(|one, other| self.jobs[other].seconds.total_cmp(&self.jobs[one].seconds));
        waiting.drain(..MOST_LARGE.min(waiting.len()));
        self.turns.retain(|asker| !waiting.contains(asker));
        while let Some(asker) = (left > 0.0).then(|| self.turns.pop_front()).flatten() {
            let Some(job) = self.jobs.get_mut(&asker) else { continue };
            let mut allowance = TURN;
            job.advance(&mut self.meshes, scenery, &mut allowance);
            left -= (TURN - allowance).max(TURN / 20.0);
            self.turns.extend(job.method.is_some().then_some(asker));
        }
        self.turns.extend(waiting);
        self.debt = (-left).max(0.0);
        self.meshes.iter_mut().flat_map(|mesh| mesh.complaints.drain(..)).collect()
    }

    /// However long that takes.
    pub fn find_now(&mut self, solids: &Solids, request: Request) -> Option<Path> {
        let scenery = Scenery { solids, survey: &self.survey, version: self.version };
        let mut job = Job::new(request);
        job.advance(&mut self.meshes, scenery, &mut { f32::INFINITY });
        job.answer
    }

    /// Bakes all that is within `range` m of a point, however long that takes.
    pub fn bake_now(&mut self, solids: &Solids, gauge: Gauge, centre: Vec3, range: f32) {
        let scenery = Scenery { solids, survey: &self.survey, version: self.version };
        let mesh = mesh_for(&mut self.meshes, gauge.mended());
        mesh.bake_missing(tiles_round(&gauge.mended(), centre, range), scenery);
        for key in tiles_round(&gauge.mended(), centre, range) {
            mesh.tile(key, scenery, &mut { f32::INFINITY });
        }
    }
}
