//! One search that is under way.

use super::{
    flight::Flight,
    mesh::{Mesh, Pinned, Reader},
    scenery::Scenery,
    search::Search,
    Ending, Gauge, Locomotion, Path, Request,
};

/// A search of more places than this is large.
const LARGE: usize = 512;
/// Past so many gauges, the mesh that has been unused for longest is forgotten.
pub(super) const MOST_MESHES: usize = 16;
/// Seconds until a slow search tells what it has.
const TELL_AFTER: f32 = 1.5;
/// Further from the origin than this, in m, a number is too coarse for a mesh.
pub(super) const EDGE_OF_WORLD: f32 = 1e5;

#[derive(Clone)]
pub(super) enum Method {
    Ground(Search, Pinned),
    Air(Flight),
}

#[derive(Clone)]
pub(super) struct Job {
    pub request: Request,
    /// `None` once it has ended.
    pub method: Option<Method>,
    pub answer: Option<Path>,
    pub seconds: f32,
    has_told: bool,
    pub unheeded_for: f32,
}

impl Job {
    pub(super) fn new(request: Request) -> Self {
        let request = Request { gauge: request.gauge.mended(), reach: request.reach.max(0.0), ..request };
        let method = match request.gauge.locomotion {
            Locomotion::Flies => Method::Air(Flight::default()),
            _ => Method::Ground(Search::default(), Pinned::default()),
        };
        let is_in_world = [request.from, request.to].iter().all(|end| end.norm() < EDGE_OF_WORLD);
        let answer = (!is_in_world).then(|| Path::unmapped(request.from, request.to));
        Self {
            request,
            method: is_in_world.then_some(method),
            answer,
            seconds: 0.0,
            has_told: false,
            unheeded_for: 0.0,
        }
    }

    pub(super) fn is_large(&self) -> bool {
        match &self.method {
            Some(Method::Ground(search, _)) => search.size() > LARGE,
            Some(Method::Air(flight)) => flight.size() > LARGE,
            None => false,
        }
    }

    pub(super) fn advance(&mut self, meshes: &mut Vec<Mesh>, scenery: Scenery, allowance: &mut f32) {
        let found = match &mut self.method {
            Some(Method::Air(flight)) => flight.advance(&self.request, scenery.solids, allowance),
            Some(Method::Ground(search, pinned)) => {
                let mut reader = Reader { mesh: mesh_for(meshes, self.request.gauge), scenery, pinned, allowance };
                let found = search.advance(&self.request, &mut reader);
                if found.is_none() && self.seconds > TELL_AFTER && !self.has_told {
                    self.answer = search.so_far(Ending::Partway, &mut reader);
                    self.has_told = self.answer.is_some();
                }
                found
            }
            None => None,
        };
        if found.is_some() {
            self.method = None;
            self.answer = found;
        }
    }
}

pub(super) fn mesh_for(meshes: &mut Vec<Mesh>, gauge: Gauge) -> &mut Mesh {
    let known = meshes.iter().position(|mesh| mesh.gauge == gauge).map(|place| meshes.remove(place));
    if meshes.len() >= MOST_MESHES {
        meshes.remove(0);
    }
    let place = meshes.len();
    meshes.push(known.unwrap_or_else(|| Mesh::new(gauge)));
    &mut meshes[place]
}
