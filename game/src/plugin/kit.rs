//! The plugin's settings, and what it offers a game's scripts and the editor.

use super::{
    options::Options,
    saves::Saves,
    scenario::{InputLog, Scenario},
    session::Session,
};
use crate::{
    collide::Solids,
    engine::*,
    level::{aided_faults, check_scene, Project},
    player::LocalPlayers,
    script::{mend_numbers, Aids, Fault, Gizmos, Kind, Part, SnapshotRequest, Tick},
    window::Window,
};
use fyrox::scene::{debug::Line, Scene};
use std::{cell::OnceCell, fmt, path::PathBuf};

/// The plugin: `executor.add_plugin(Pawnkit::new())`, and the same in the editor.
///
/// ```
/// use pawnkit::{Pawnkit, Rig};
///
/// let game = Pawnkit::new().with_title("My game").with_level("data/levels/playground.rgs").without_menu();
///
/// let mut rig = Rig::with(game, 60.0);
/// assert!(rig.run(0.1).possessed().is_some());
/// ```
#[derive(Default, Reflect, Visit)]
#[reflect(hide_all, non_cloneable)]
#[visit(optional)]
pub struct Pawnkit {
    #[visit(skip)]
    pub(crate) options: Options,
    pub(crate) session: Session,
    pub(crate) players: LocalPlayers,
    #[cfg(feature = "hot-reload")]
    pub(super) edits: crate::live_edit::LiveEdits,
    #[cfg(feature = "net")]
    pub(crate) network: crate::net::Network,
    #[visit(skip)]
    pub(crate) saves: Saves,
    #[visit(skip)]
    pub(super) window: Window,
    #[cfg(target_arch = "wasm32")]
    #[visit(skip)]
    pub(super) page: crate::page::PageState,
    #[visit(skip)]
    pub(crate) scenario: Option<Box<dyn Scenario>>,
    #[visit(skip)]
    pub(crate) input_log: Option<Box<dyn InputLog>>,
    #[cfg(feature = "ai")]
    #[visit(skip)]
    last_scout: crate::level::LastScout,
}

impl fmt::Debug for Pawnkit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Pawnkit").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Pawnkit {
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

    /// Names the window, and the folder that the player's settings and saved games are kept in.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.options.title = title.into();
        self
    }

    /// Reads its files from this project, not from the one that [`Project::find`] gives.
    pub fn with_project(mut self, project: Project) -> Self {
        self.options.project = Some(project);
        self
    }

    /// Begins with so many players on one screen, from 1 to 4. `--players` and a playtest's `players` overrule it.
    pub fn with_players(mut self, count: usize) -> Self {
        self.options.players = count;
        self
    }

    /// Has no more than so many players at once. Otherwise it is 4.
    pub fn with_most_players(mut self, count: usize) -> Self {
        self.options.most_players = count;
        self
    }

    /// Lets a pad that no one has join with Start, in each level whose controller has `allow_joining` on.
    pub fn with_joining(mut self) -> Self {
        self.options.allows_joining = true;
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

    /// Shows and plays nothing, as a server would: there is no camera or HUD, and no script's `present` or `draw`
    /// is called. The same commands move every pawn and shot the same.
    pub fn without_presentation(mut self) -> Self {
        self.options.is_presented = false;
        self.without_hud().without_menu()
    }

    /// Promises that the game's code calls [`Tick::notice_changes`] where that says. A large level then costs less, as
    /// the kit need not look at each node and collider in each tick.
    pub fn with_changes_announced(mut self) -> Self {
        self.options.are_changes_announced = true;
        self
    }

    /// Leaves the master volume as the player has set it, however loud the sounds in the world are together.
    pub fn without_limiter(mut self) -> Self {
        self.options.has_limiter = false;
        self
    }

    /// The node of the first player's `PlayerController`.
    pub fn player(&self) -> Handle<Node> {
        self.session.progress.first_controller
    }

    /// For rays, sweeps and overlaps from an ordinary script, once a scene is in play.
    pub fn solids(&self) -> Option<&Solids> {
        self.session.shared().map(|shared| &shared.solids)
    }

    /// [`Tick::keep_snapshot`](crate::script::Tick::keep_snapshot), for an ordinary script.
    pub fn keep_snapshot(&mut self, name: impl Into<String>) {
        self.session.snapshot_requests.push(SnapshotRequest::Keep(name.into()));
    }

    /// [`Tick::restore_snapshot`](crate::script::Tick::restore_snapshot), for an ordinary script.
    pub fn restore_snapshot(&mut self, name: impl Into<String>) {
        self.session.snapshot_requests.push(SnapshotRequest::Restore(name.into()));
    }

    /// Lets an ordinary script or a plugin do all that a `Part` can. `action` runs just before the next tick, with no
    /// node of its own: `kit.with_tick(|tick| tick.open_level("two.rgs"))`.
    pub fn with_tick(&mut self, action: impl FnOnce(&mut Tick) + Send + 'static) {
        self.session.chores.push(Box::new(action));
    }

    /// The names of the player's saved games, in lower case and in order.
    pub fn saved_games(&self) -> Vec<String> {
        self.saves.names()
    }

    /// The set-up faults of a scene: those that play would report at its start, and waypoints out of reach.
    pub fn check(&self, scene: &Scene) -> Vec<Fault> {
        check_scene(scene, &self.options.kinds, &self.aids(&scene.graph))
    }

    /// The gizmos of these nodes and all that is under them.
    pub fn gizmos(&self, graph: &Graph, selection: &[Handle<Node>]) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let solids: OnceCell<Solids> = OnceCell::new();
        let aids = self.aids(graph);
        let selected = selection.iter().filter(|&&node| graph.is_valid_handle(node));
        for (node, found) in selected.flat_map(|&node| graph.traverse_iter(node)) {
            for (kind, script) in found.scripts().filter_map(|script| Some((self.options.kinds.of(script)?, script))) {
                let mut mended = script.clone();
                mend_numbers(&mut mended, &mut (kind.new)());
                (kind.gizmos)(
                    &mended,
                    &mut Gizmos {
                        node,
                        graph,
                        color: Color::opaque(90, 255, 140),
                        lines: &mut lines,
                        solids: &solids,
                        aids: &aids,
                    },
                );
            }
        }
        lines
    }

    /// What `--check` adds to the faults that play reports.
    pub(crate) fn aided_faults(&self, graph: &Graph, solids: &Solids) -> Vec<Fault> {
        aided_faults(graph, solids, &self.options.kinds, &self.aids(graph))
    }

    #[cfg(feature = "ai")]
    fn aids<'a>(&'a self, graph: &'a Graph) -> impl Aids + 'a {
        crate::level::Scouting::new(graph, &self.options.kinds, &self.last_scout)
    }

    #[cfg(not(feature = "ai"))]
    fn aids(&self, _: &Graph) -> impl Aids {}

    pub(crate) fn project(&mut self) -> Project {
        self.options.project.get_or_insert_with(Project::find).clone()
    }
}
