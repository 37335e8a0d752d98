use super::journey::Journey;
use crate::{
    camera::Cameras,
    control::View,
    engine::*,
    files::FileError,
    script::{Event, HudBoard, Shared, SnapshotRequest, Tick},
    sim::{Placed, Progress, Resumption, SceneIndex, Shelf},
};
use fyrox::scene::{graph::event::GraphEvent, Scene};
use std::{
    path::PathBuf,
    sync::mpsc::{Receiver, TryRecvError},
};

pub(super) type Chore = Box<dyn FnOnce(&mut Tick) + Send>;

/// The scene in play, and how the run stands.
#[derive(Default, Visit)]
#[visit(optional)]
pub(crate) struct Session {
    pub scene: Handle<Scene>,
    /// The one that the kit has loaded, if it has. A game may have put one of its own in play instead.
    pub own_scene: Handle<Scene>,
    /// The file that that came from.
    pub level: Option<PathBuf>,
    /// Whether a playtest has added its boxes and spawns to that.
    pub is_staged: bool,
    pub(super) has_arrivals: bool,
    pub progress: Progress,
    pub(super) hud: HudBoard,
    pub(super) cameras: Cameras,
    pub is_paused: bool,
    /// The kit's own scene is only there until the game adds one.
    #[visit(skip)]
    pub is_own_scene_spare: bool,
    /// `None` until the scene's scripts have started.
    #[visit(skip)]
    pub(super) started: Option<(SceneIndex, Shared)>,
    /// What the next index takes over from the last one of the same scene.
    #[visit(skip)]
    pub(super) earlier: Option<Shared>,
    /// It is cut off when the scene is dropped. After `SceneContainer::clear`, a new scene gets an old one's handle.
    #[visit(skip)]
    pub(super) lifeline: Option<Receiver<GraphEvent>>,
    /// `None` once a hot reload or a saved file has outdated it.
    #[visit(skip)]
    pub(super) placed: Option<Placed>,
    /// Of a saved game whose scene is yet to start.
    #[visit(skip)]
    pub(super) resumption: Option<Resumption>,
    #[visit(skip)]
    pub(super) journey: Option<Journey>,
    /// The events of the levels before this one, until it starts.
    #[visit(skip)]
    pub(super) journal: Vec<Event>,
    /// What ordinary scripts want done with a `Tick`.
    #[visit(skip)]
    pub(super) chores: Vec<Chore>,
    #[visit(skip)]
    pub(super) shelf: Shelf,
    #[visit(skip)]
    pub(super) snapshot_requests: Vec<SnapshotRequest>,
    #[visit(skip)]
    pub(super) dt: f32,
    /// Faults from before there was a scene to show them in.
    #[visit(skip)]
    pub(super) early_faults: Vec<String>,
    /// What the HUD is to say of the network, once a tick can be played.
    #[visit(skip)]
    pub(super) network_fault: Option<String>,
    /// Why the run must end with status 2.
    #[visit(skip)]
    pub failure: Option<FileError>,
    #[visit(skip)]
    pub is_over: bool,
    /// Whether frames are drawn, and so whether ticks are smoothed.
    #[visit(skip)]
    pub is_drawn: bool,
    /// The view of the last frame.
    #[visit(skip)]
    pub drawn: Option<View>,
}

impl Session {
    pub fn shared(&self) -> Option<&Shared> {
        self.started.as_ref().map(|(_, shared)| shared)
    }

    pub fn shared_mut(&mut self) -> Option<&mut Shared> {
        self.started.as_mut().map(|(_, shared)| shared)
    }

    pub fn plays_own_scene(&self) -> bool {
        self.scene.is_some() && self.scene == self.own_scene
    }

    /// Forgets the scene in play if it is gone, whatever now has its handle.
    pub(super) fn notice_loss(&mut self) {
        let Some(lifeline) = &self.lifeline else { return };
        lifeline.try_iter().for_each(drop);
        if matches!(lifeline.try_recv(), Err(TryRecvError::Disconnected)) {
            self.own_scene = Some(self.own_scene).filter(|&own| own != self.scene).unwrap_or_default();
            self.is_own_scene_spare = false;
            self.turn_to(Handle::NONE);
        }
    }

    /// Puts another scene in play. Nothing in it starts yet.
    pub(super) fn turn_to(&mut self, scene: Handle<Scene>) {
        self.scene = scene;
        self.progress = Progress::default();
        self.cameras = Cameras::default();
        self.shelf = Shelf::default();
        self.hud = HudBoard::default();
        self.placed = None;
        self.has_arrivals = false;
        self.started = None;
        self.lifeline = None;
        self.is_paused = false;
    }
}
