use super::Rig;
use crate::{
    engine::*,
    files::{FileError, Table},
    level::{instantiate, prefab_named},
    math::Pose,
    playtest::{new_engine, set_fields, Block, Director, Playtest},
    plugin::Pawnkit,
    ui::SettingsFile,
};
use fyrox::{core::log::Log, engine::GraphicsContextParams, plugin::Plugin};
use std::path::Path;

/// Setting up.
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
        kit.options.keeps_journal = true;
        kit.options.is_level_required = true;
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        Self::open(kit, rate)
    }

    /// With the scene of a playtest file, at its rate. Each tick then takes the file's input.
    #[track_caller]
    pub fn playtest(mut kit: Pawnkit, path: impl AsRef<Path>) -> Self {
        let playtest = Playtest::load(path.as_ref()).unwrap_or_else(|error| panic!("{error}"));
        assert!(playtest.network.is_none(), "this playtest has a [network]. Play it with `NetRig::play`.");
        let rate = playtest.rate as f32;
        kit.scenario = Some(Box::new(Director::new(playtest, None)));
        Self::with(kit, rate)
    }

    pub(crate) fn open(mut kit: Pawnkit, rate: f32) -> Result<Self, FileError> {
        kit.options.is_headless = true;
        kit.options.has_steady_ticks = true;
        kit.options.is_only_plugin = true;
        let mut engine = new_engine(kit.project(), GraphicsContextParams::default());
        engine.add_plugin(kit);
        engine.resource_manager.update_or_load_registry();
        let mut rig = Self { engine, rate, has_started: false };
        rig.each_plugin(0.0, |plugin, ctx| plugin.init(None, ctx));
        rig.kit().session.failure.clone().map_or(Ok(rig), Err)
    }

    /// Adds another plugin of the game's, and starts it. A scene that it adds is played, unless the rig has a
    /// level or has been given nodes; then it is only once the plugin removes or disables that one.
    pub fn add_plugin(&mut self, plugin: impl Plugin + 'static) -> &mut Self {
        self.kit_mut().options.is_only_plugin = false;
        self.engine.add_plugin(plugin);
        self.call(self.engine.plugins().len() - 1, 0.0, |plugin, ctx| Log::verify(plugin.init(None, ctx)));
        self.follow_scenes();
        self
    }

    /// Reads the player's settings from this file, and saves them there. Otherwise they are the defaults.
    pub fn keep_settings_in(&mut self, path: &Path) -> &mut Self {
        self.kit_mut().players.rules.settings_file = SettingsFile(Some(path.to_owned()));
        self.call(0, 0.0, |plugin, ctx| Log::verify(plugin.on_loaded(ctx)));
        self
    }

    /// Adds a prefab, by its path or by a stock name such as "drone", at a position or a [`Pose`].
    #[track_caller]
    pub fn spawn(&mut self, prefab: &str, pose: impl Into<Pose>) -> Handle<Node> {
        let prefab = prefab_named(prefab, &self.engine.resource_manager).unwrap_or_else(|error| panic!("{error}"));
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
}
