//! The plugin's settings, and what it offers a game's scripts and the editor.

use super::{desk::Desk, play::Play, saves::Saves, window::Window};
use crate::{
    control::{Autopilot, PlayerController},
    engine::*,
    level::{check_scene, Project, StaticCollision},
    motion::Wind,
    parts::{Monitor, SpringArm, Thruster, Trigger},
    pawns::{Car, Character, Cruiser, Drone, FixedCamera, Floater, Orbit, Travel},
    playground::{Mover, Target, Windsock},
    playtest::{Director, Recorder},
    projectile::{Projectile, ShotPool, Weapon},
    script::{mend_numbers, Fault, Gizmos, Kind, Kinds, Part},
    sweep::Solids,
};
use fyrox::scene::{debug::Line, Scene};
use std::{cell::OnceCell, fmt, path::PathBuf};

pub(super) const STOCK_LEVEL: &str = "data/levels/playground.rgs";

/// The plugin: `executor.add_plugin(Pawnkit::new())`, and the same in the editor.
#[derive(Default, Reflect, Visit)]
#[reflect(hide_all, non_cloneable)]
#[visit(optional)]
pub struct Pawnkit {
    #[visit(skip)]
    pub(super) options: Options,
    pub(super) play: Play,
    pub(super) desk: Desk,
    pub(super) saves: Saves,
    #[visit(skip)]
    pub(super) window: Window,
    #[visit(skip)]
    pub(super) director: Option<Director>,
    #[visit(skip)]
    pub(super) recorder: Option<Recorder>,
}

#[derive(Debug, SmartDefault)]
pub(super) struct Options {
    pub kinds: Kinds,
    #[default("Pawnkit".to_owned())]
    pub title: String,
    #[default(true)]
    pub has_hud: bool,
    #[default(true)]
    pub has_menu: bool,
    /// `None` leaves loading to the game.
    pub level: Option<PathBuf>,
    /// The level was asked for by name, so it is an error, not a fault, if it cannot be used.
    pub is_level_required: bool,
    pub project: Option<Project>,
    pub record_to: Option<PathBuf>,
    /// There is no window, and the player's own settings are left alone.
    pub is_headless: bool,
    /// A long tick is meant, and is no stall.
    pub has_steady_ticks: bool,
    pub keeps_journal: bool,
}

impl fmt::Debug for Pawnkit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Pawnkit").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Pawnkit {
    /// With the stock scripts, the HUD and the menu. It loads no level: it plays the scene that the game adds.
    pub fn new() -> Self {
        macro_rules! stock {
            ($($script:ty),*) => { Self::default()$(.register::<$script>())* };
        }
        stock!(
            PlayerController,
            Autopilot,
            Wind,
            Mover,
            Orbit,
            Travel,
            Drone,
            Character,
            Floater,
            Cruiser,
            Car,
            FixedCamera,
            Thruster,
            SpringArm,
            Trigger,
            Weapon,
            Monitor,
            StaticCollision,
            Target,
            Windsock,
            Projectile,
            ShotPool
        )
    }

    /// Adds a script: its constructor, its place in the tick, its Inspector editors, checks and gizmos.
    pub fn register<T: Part>(mut self) -> Self {
        let kind = Kind::of::<T>();
        if !self.options.kinds.0.iter().any(|known| (known.id, known.name) == (kind.id, kind.name)) {
            self.options.kinds.0.push(kind);
        }
        self
    }

    /// Loads this `.rgs`, `.glb` or `.gltf` at the start, unless the editor's Play button names another.
    pub fn with_level(mut self, path: impl Into<PathBuf>) -> Self {
        self.options.level = Some(path.into());
        self
    }

    /// Names the window, and the folder that the player's settings are kept in.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.options.title = title.into();
        self
    }

    /// Reads its files from this project, not from the one that [`Project::find`] gives.
    pub fn with_project(mut self, project: Project) -> Self {
        self.options.project = Some(project);
        self
    }

    /// Draws no HUD, and shows faults only in the log.
    pub fn without_hud(mut self) -> Self {
        self.options.has_hud = false;
        self
    }

    /// Has no pause menu. The `menu` action frees the cursor instead.
    pub fn without_menu(mut self) -> Self {
        self.options.has_menu = false;
        self
    }

    /// The node of the `PlayerController` that has the keyboard.
    pub fn player(&self) -> Handle<Node> {
        self.play.memory.player
    }

    /// For rays, sweeps and overlaps from an ordinary script, once a scene is in play.
    pub fn solids(&self) -> Option<&Solids> {
        self.play.shared().map(|shared| &shared.solids)
    }

    /// The set-up faults of a scene: those that play would report at its start.
    pub fn check(&self, scene: &Scene) -> Vec<Fault> {
        check_scene(scene, &self.options.kinds)
    }

    /// The gizmos of these nodes and all that is under them.
    pub fn gizmos(&self, graph: &Graph, selection: &[Handle<Node>]) -> Vec<Line> {
        let (mut lines, solids) = (Vec::new(), OnceCell::new());
        let selected = selection.iter().filter(|&&node| graph.is_valid_handle(node));
        for (node, found) in selected.flat_map(|&node| graph.traverse_iter(node)) {
            for (kind, script) in found.scripts().filter_map(|script| Some((self.options.kinds.of(script)?, script))) {
                let mut mended = script.clone();
                mend_numbers(&mut mended, &mut (kind.new)());
                (kind.gizmos)(
                    &mended,
                    &mut Gizmos { node, graph, color: Color::opaque(90, 255, 140), lines: &mut lines, solids: &solids },
                );
            }
        }
        lines
    }

    pub(super) fn project(&mut self) -> Project {
        self.options.project.get_or_insert_with(Project::find).clone()
    }
}
