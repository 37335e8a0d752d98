use super::{Gauge, Path, Planner, Request, Standing};
use crate::{
    collide::Solids,
    engine::*,
    environment::{Opener, Ways},
    math::Vec3,
};
use fyrox::{core::parking_lot::Mutex, scene::debug::Line};

/// So many answers are remembered, as a gizmo asks the same in every frame.
const MOST_ANSWERS: usize = 256;

/// Finds paths at once in a level that is not in play, for set-up checks and gizmos. Every door counts as open.
pub struct Scout {
    solids: Solids,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    planner: Planner,
    answers: Vec<(Request, Path)>,
}

impl Scout {
    /// It takes over the tiles of `earlier` that still fit.
    pub(crate) fn new(solids: Solids, earlier: Option<&Self>) -> Self {
        let mut planner = earlier.map(|earlier| earlier.state.lock().planner.clone()).unwrap_or_default();
        planner.doubt();
        Self { solids, state: Mutex::new(State { planner, answers: Vec::new() }) }
    }

    pub(crate) fn solids(&self) -> &Solids {
        &self.solids
    }

    pub(crate) fn survey(&self, mut ways: Ways, standing: impl Fn(Handle<Node>) -> Standing) {
        // A switch or a script may open it in play.
        ways.gates.iter_mut().filter(|(_, opener)| *opener == Opener::Other).for_each(|gate| gate.1 = Opener::Approach);
        let State { planner, answers } = &mut *self.state.lock();
        let before = planner.heed();
        planner.survey(&self.solids, ways, standing);
        if planner.heed() != before {
            answers.clear();
        }
    }

    /// The path that play would find.
    pub fn path(&self, request: Request) -> Path {
        let State { planner, answers } = &mut *self.state.lock();
        if let Some((_, path)) = answers.iter().find(|(asked, _)| *asked == request) {
            return path.clone();
        }
        let path = planner.find_now(&self.solids, request).unwrap_or_default();
        answers.drain(..usize::from(answers.len() >= MOST_ANSWERS));
        answers.push((request, path.clone()));
        path
    }

    /// Bakes the mesh within `range` m of a point, and gives its lines.
    pub fn mesh_lines(&self, gauge: Gauge, centre: Vec3, range: f32) -> Vec<Line> {
        let planner = &mut self.state.lock().planner;
        planner.bake_now(&self.solids, gauge, centre, range);
        planner.lines(gauge, centre, range)
    }
}
