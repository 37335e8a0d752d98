//! The scene in play, and the way into it.

use super::{
    world::{Index, Memory, World},
    Pawnkit,
};
use crate::{
    control::View,
    engine::*,
    files::FileError,
    script::{Shared, Tick},
};
use fyrox::{asset::manager::ResourceManager, fxhash::FxHashSet, plugin::PluginContext, scene::Scene};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

/// A loader that has panicked never finishes.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Default, Visit)]
#[visit(optional)]
pub(super) struct Play {
    pub scene: Handle<Scene>,
    pub memory: Memory,
    /// The file that the scene came from.
    pub level: Option<PathBuf>,
    pub owns_scene: bool,
    pub is_paused: bool,
    #[visit(skip)]
    pub index: Option<(Index, Shared)>,
    /// What the next index takes over from the last one of the same scene.
    #[visit(skip)]
    earlier: Option<Shared>,
    #[visit(skip)]
    pub dt: f32,
    /// Faults from before there was a scene to show them in.
    #[visit(skip)]
    pub early_faults: Vec<String>,
    /// Why the run must end with status 2.
    #[visit(skip)]
    pub failure: Option<FileError>,
    #[visit(skip)]
    pub is_over: bool,
    /// The view of the last frame.
    #[visit(skip)]
    pub drawn: Option<View>,
}

impl Play {
    pub fn shared(&self) -> Option<&Shared> {
        self.index.as_ref().map(|(_, shared)| shared)
    }

    pub fn shared_mut(&mut self) -> Option<&mut Shared> {
        self.index.as_mut().map(|(_, shared)| shared)
    }
}

impl Pawnkit {
    /// Runs `action` on the scene in play. The first time, that starts the scene.
    pub(super) fn in_world<R>(&mut self, ctx: &mut PluginContext, action: impl FnOnce(&mut World) -> R) -> Option<R> {
        let play = &mut self.play;
        let scene = ctx.scenes.try_get_mut(play.scene).ok()?;
        let is_new = play.index.is_none();
        if is_new && (self.options.is_headless || self.director.is_some()) {
            wait_for_assets(ctx.resource_manager);
        }
        let (index, shared) = play.index.get_or_insert_with(|| Index::new(&mut scene.graph, &self.options.kinds));
        if is_new {
            self.saves.note_placings(&scene.graph);
            shared.journal = self.options.keeps_journal.then(Vec::new);
            shared.aspect = self.desk.devices.screen.x / self.desk.devices.screen.y;
        }
        if let Some(earlier) = play.earlier.take() {
            shared.solids.succeed(&earlier.solids);
            shared.notices = earlier.notices;
            shared.journal = earlier.journal;
            shared.outbox = earlier.outbox;
            shared.put_back = earlier.put_back;
        }
        play.early_faults.drain(..).for_each(|fault| shared.report(fault));
        let tick = Tick {
            dt: play.dt.max(1e-6),
            time: play.memory.time,
            node: Handle::NONE,
            scene,
            resources: ctx.resource_manager,
            shared,
        };
        let mut world = World {
            tick,
            index,
            memory: &mut play.memory,
            desk: &mut self.desk,
            uis: ctx.user_interfaces,
            needs_pawn: play.owns_scene,
        };
        if is_new {
            world.begin();
            world.tick.shared.put_back.clear();
        }
        Some(action(&mut world))
    }

    /// Finds out anew all that is known of the scene, and starts its scripts again, as after a hot reload.
    pub(super) fn take_up_scene(&mut self, ctx: &mut PluginContext, put_back: FxHashSet<Handle<Node>>) {
        self.play.earlier = self.play.index.take().map(|(_, shared)| Shared { put_back, ..shared });
        if let Ok(scene) = ctx.scenes.try_get_mut(self.play.scene) {
            self.play.memory.eye.forget_pawn(&mut scene.graph);
        }
        self.desk.forget_layout();
        self.in_world(ctx, |_| ());
    }
}

/// A prefab counts as loaded before its materials' textures are, and the engine starts no script until they all are.
/// A run that must repeat cannot depend on how long that takes.
fn wait_for_assets(resources: &ResourceManager) {
    let start = Instant::now();
    while resources.state().count_pending_resources() > 0 && start.elapsed() < LONGEST_WAIT {
        std::thread::sleep(Duration::from_millis(1));
    }
}
