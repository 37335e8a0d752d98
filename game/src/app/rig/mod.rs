//! The real game in the real engine, without a window, one tick at a time.

mod input;
mod results;

use super::Pawnkit;
use crate::{
    control::View,
    engine::*,
    files::{FileError, Table},
    level::{instantiate, open_prefab, prefabs_in, Project},
    math::Pose,
    playtest::{set_fields, Block, Director, Playtest},
    ui::SettingsFile,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, task::TaskPool},
    engine::{ApplicationLoopController, Engine, EngineInitParams, GraphicsContextParams, SerializationContext},
    plugin::{Plugin, PluginContainer, PluginContext},
};
use fyrox_ui::constructor::new_widget_constructor_container;
use std::{
    cell::Cell,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The tick rates at which the kit's own behaviour is tested.
pub const TICK_RATES: [f32; 4] = [30.0, 60.0, 144.0, 240.0];

/// Runs the game headless, for tests: it loads real prefabs, takes raw input and steps the real engine.
///
/// Like an assertion, it panics with a clear message when a test names a file, node or field that is not there.
///
/// ```
/// use pawnkit::{input::Key, Rig};
///
/// let mut rig = Rig::at(60.0);
/// let drone = rig.spawn("drone", [0.0, 10.0, 0.0]);
/// rig.hold(Key::W).run(2.0);
/// assert!(rig.position(drone).z > 10.0);
/// ```
pub struct Rig {
    engine: Engine,
    rate: f32,
    has_started: bool,
}

pub(super) fn new_engine(project: Project, graphics: GraphicsContextParams) -> Engine {
    let tasks = Arc::new(TaskPool::new());
    let engine = Engine::new(EngineInitParams {
        graphics_context_params: graphics,
        serialization_context: Arc::new(SerializationContext::new()),
        widget_constructors: Arc::new(new_widget_constructor_container()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(Arc::new(project), tasks.clone()),
        task_pool: tasks,
    });
    engine.expect("an engine without a window has nothing that can fail")
}

/// Holds a plugin's place in the engine while the plugin is called.
#[derive(Clone, Debug, Reflect, Visit)]
struct StandIn;

impl Plugin for StandIn {}

impl Drop for Rig {
    fn drop(&mut self) {
        // The engine's loaders hold the manager that holds them, so each rig would leave its assets and threads behind.
        let loaders = self.engine.resource_manager.state().loaders.clone();
        *loaders.lock() = Default::default();
    }
}

/// Setting up and stepping.
impl Rig {
    /// An empty world with the stock scripts, at so many ticks a second.
    pub fn at(rate: f32) -> Self {
        Self::with(Pawnkit::new(), rate)
    }

    /// With a game's own scripts, and its level if it has one.
    #[track_caller]
    pub fn with(kit: Pawnkit, rate: f32) -> Self {
        Self::try_with(kit, rate).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The same, but a level that cannot be used is an error.
    pub fn try_with(mut kit: Pawnkit, rate: f32) -> Result<Self, FileError> {
        (kit.options.keeps_journal, kit.options.is_level_required) = (true, true);
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        Self::open(kit, rate)
    }

    /// With the scene of a playtest file, at its rate. Each tick then takes the file's input.
    #[track_caller]
    pub fn playtest(mut kit: Pawnkit, path: impl AsRef<Path>) -> Self {
        let playtest = Playtest::load(path.as_ref()).unwrap_or_else(|error| panic!("{error}"));
        let rate = playtest.rate as f32;
        kit.director = Some(Director::new(playtest, None));
        Self::with(kit, rate)
    }

    /// Plays what is left of its playtest, and panics if one of its `[[expect]]` entries fails.
    #[track_caller]
    pub fn play_out(&mut self) -> &mut Self {
        assert!(self.kit().director.is_some(), "there is no playtest to play out. Make the rig with `Rig::playtest`.");
        let failures = self.play_to_end().unwrap_or_else(|error| panic!("{error}"));
        assert!(failures.is_empty(), "{}", failures.iter().map(|failure| format!("{failure}\n")).collect::<String>());
        self
    }

    pub(super) fn open(mut kit: Pawnkit, rate: f32) -> Result<Self, FileError> {
        (kit.options.is_headless, kit.options.has_steady_ticks) = (true, true);
        let mut engine = new_engine(kit.project(), GraphicsContextParams::default());
        engine.add_plugin(kit);
        engine.resource_manager.update_or_load_registry();
        let mut rig = Self { engine, rate, has_started: false };
        rig.each_plugin(0.0, |plugin, ctx| plugin.init(None, ctx));
        rig.kit().play.failure.clone().map_or(Ok(rig), Err)
    }

    /// Adds another plugin of the game's, and starts it.
    pub fn add_plugin(&mut self, plugin: impl Plugin + 'static) -> &mut Self {
        self.engine.add_plugin(plugin);
        self.call(self.engine.plugins().len() - 1, 0.0, |plugin, ctx| Log::verify(plugin.init(None, ctx)));
        self
    }

    /// Reads the player's settings from this file, and saves them there. Otherwise they are the defaults.
    pub fn keep_settings_in(&mut self, path: &Path) -> &mut Self {
        self.kit_mut().desk.settings_file = SettingsFile(Some(path.to_owned()));
        self.call(0, 0.0, |plugin, ctx| Log::verify(plugin.on_loaded(ctx)));
        self
    }

    /// Adds a prefab, by its path or by a stock name such as "drone", at a position or a [`Pose`].
    #[track_caller]
    pub fn spawn(&mut self, prefab: &str, pose: impl Into<Pose>) -> Handle<Node> {
        let resources = self.engine.resource_manager.clone();
        let by_name =
            prefabs_in("data", &resources).into_iter().find(|path| path.file_stem().is_some_and(|stem| stem == prefab));
        let as_given = PathBuf::from(if prefab.contains('.') { prefab.to_owned() } else { format!("{prefab}.rgs") });
        let prefab = open_prefab(&by_name.unwrap_or(as_given), &resources).unwrap_or_else(|error| panic!("{error}"));
        instantiate(&prefab, self.scene_mut(), pose.into())
    }

    /// Adds a box, and returns its rigid body.
    pub fn add(&mut self, block: Block) -> Handle<Node> {
        block.build(self.graph_mut())
    }

    /// Sets fields as a playtest's `set` does: `rig.set(drone, "mass = 2, 'Arm/length' = 5")`.
    #[track_caller]
    pub fn set(&mut self, node: Handle<Node>, fields: &str) -> &mut Self {
        let resources = self.engine.resource_manager.clone();
        let done = Table::parse(&format!("set = {{ {fields} }}"))
            .and_then(|file| set_fields(self.graph_mut(), &resources, node, file.entries[0].table()?));
        done.unwrap_or_else(|error| panic!("{}", error.cause));
        self
    }

    /// Removes a node and all that is under it.
    pub fn remove(&mut self, node: Handle<Node>) -> &mut Self {
        self.graph_mut().remove_node(node);
        self
    }

    /// Starts the scene without moving it: scripts are checked and the first pawn is taken. The first tick does this too.
    pub fn start(&mut self) -> &mut Self {
        if !std::mem::replace(&mut self.has_started, true) {
            self.with_kit(0.0, |kit, mut ctx| kit.in_world(&mut ctx, |_| ()));
        }
        self
    }

    /// Plays one tick.
    pub fn tick(&mut self) -> &mut Self {
        self.tick_around(|engine_part| engine_part())
    }

    /// Plays one tick. `around` must call the engine's part of it, so a benchmark can tell that from the kit's.
    pub fn tick_around(&mut self, around: impl FnOnce(&mut dyn FnMut())) -> &mut Self {
        self.start().each_plugin(0.0, |plugin, mut ctx| plugin.update(&mut ctx));
        around(&mut || {
            let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
            self.engine.update(1.0 / self.rate, controller, &mut 0.0, Default::default());
        });
        self.each_plugin(0.0, |plugin, mut ctx| plugin.post_update(&mut ctx));
        self
    }

    /// Plays the one long tick that the engine's own executor gives after a stall of so many seconds.
    pub fn stall(&mut self, seconds: f32) -> &mut Self {
        let rate = std::mem::replace(&mut self.start().rate, 1.0 / seconds);
        self.kit_mut().options.has_steady_ticks = false;
        self.tick().kit_mut().options.has_steady_ticks = true;
        self.rate = rate;
        self
    }

    /// Plays for so many seconds, to the nearest tick.
    pub fn run(&mut self, seconds: f32) -> &mut Self {
        self.watch(seconds, |_| {})
    }

    /// Plays for so many seconds, and calls `after_tick` after each tick.
    pub fn watch(&mut self, seconds: f32, mut after_tick: impl FnMut(&mut Self)) -> &mut Self {
        for _ in 0..(seconds * self.rate).round() as u64 {
            after_tick(self.tick());
        }
        self.start()
    }

    /// Plays until `is_done`, and returns the seconds that took. `None` if it takes over `limit` seconds.
    pub fn run_until(&mut self, limit: f32, mut is_done: impl FnMut(&Self) -> bool) -> Option<f32> {
        (1..=(limit * self.rate).round() as u64).find(|_| is_done(self.tick())).map(|ticks| ticks as f32 / self.rate)
    }

    /// Prepares a frame `share` of a tick after the last one, as a window would, and returns its view.
    /// Until the next tick, nodes are where that frame draws them. From the first call on, ticks are smoothed.
    pub fn draw(&mut self, share: f32) -> View {
        self.start().kit_mut().desk.is_drawn = true;
        self.each_plugin(share / self.rate, |plugin, ctx| plugin.before_rendering(ctx));
        self.kit().play.drawn.unwrap_or_default()
    }

    /// Stops keeping [`Self::events`], which a long run has no room for.
    pub fn forget_events(&mut self) -> &mut Self {
        self.start().kit_mut().play.shared_mut().into_iter().for_each(|shared| shared.journal = None);
        self
    }

    /// Returns the expectations that failed.
    pub(super) fn play_to_end(&mut self) -> Result<Vec<FileError>, FileError> {
        while !self.kit().play.is_over {
            self.tick();
        }
        self.kit().play.failure.clone().map_or(Ok(self.kit().failed_expectations()), Err)
    }

    fn each_plugin(&mut self, lag: f32, action: impl Fn(&mut dyn Plugin, PluginContext) -> GameResult) {
        let scene = self.kit().play.scene;
        if self.has_started && scene.is_some() && !self.engine.has_scripted_scene(scene) {
            self.engine.register_scripted_scene(scene);
        }
        for index in 0..self.engine.plugins().len() {
            self.call(index, lag, |plugin, ctx| Log::verify(action(plugin, ctx)));
        }
    }

    fn with_kit<R>(&mut self, lag: f32, action: impl FnOnce(&mut Pawnkit, PluginContext) -> R) -> R {
        self.call(0, lag, |plugin, ctx| action(plugin.cast_mut().expect("the kit is the rig's first plugin"), ctx))
    }

    /// The engine calls its plugins only from its own event loop, so the rig does it in the engine's place.
    fn call<R>(&mut self, index: usize, mut lag: f32, action: impl FnOnce(&mut dyn Plugin, PluginContext) -> R) -> R {
        let engine = &mut self.engine;
        let mut plugin =
            std::mem::replace(&mut engine.plugins_mut()[index], PluginContainer::Static(Box::new(StandIn)));
        let (running, statistics, input_state) = (Cell::new(true), Default::default(), Default::default());
        let ctx = PluginContext {
            elapsed_time: engine.elapsed_time(),
            scenes: &mut engine.scenes,
            resource_manager: &engine.resource_manager,
            user_interfaces: &mut engine.user_interfaces,
            graphics_context: &mut engine.graphics_context,
            dt: 1.0 / self.rate,
            lag: &mut lag,
            serialization_context: &engine.serialization_context,
            widget_constructors: &engine.widget_constructors,
            dyn_type_constructors: &engine.dyn_type_constructors,
            performance_statistics: &statistics,
            script_processor: &engine.script_processor,
            loop_controller: ApplicationLoopController::Headless { running: &running },
            task_pool: &mut engine.task_pool,
            input_state: &input_state,
        };
        let result = action(&mut *plugin, ctx);
        engine.plugins_mut()[index] = plugin;
        result
    }

    fn kit(&self) -> &Pawnkit {
        self.engine.plugins()[0].cast().expect("the kit is the rig's first plugin")
    }

    fn kit_mut(&mut self) -> &mut Pawnkit {
        self.engine.plugins_mut()[0].cast_mut().expect("the kit is the rig's first plugin")
    }
}
