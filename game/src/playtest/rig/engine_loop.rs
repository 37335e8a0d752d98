//! The engine calls its plugins only from its own event loop, so the rig does it in the engine's place.

use crate::{
    engine::*,
    level::Project,
    plugin::{Pawnkit, Running},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, task::TaskPool},
    engine::{ApplicationLoopController, Engine, EngineInitParams, GraphicsContextParams, SerializationContext},
    plugin::{Plugin, PluginContainer, PluginContext},
    scene::Scene,
};
use fyrox_ui::constructor::new_widget_constructor_container;
use std::{cell::Cell, sync::Arc};

pub(super) const NO_SCENE: &str = "there is no scene in play, as a plugin has removed it. Add another first";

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
    pub(super) engine: Engine,
    pub(super) rate: f32,
    pub(super) has_started: bool,
}

pub(crate) fn new_engine(project: Project, graphics: GraphicsContextParams) -> Engine {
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

impl Rig {
    pub(super) fn each_plugin(&mut self, lag: f32, action: impl Fn(&mut dyn Plugin, PluginContext) -> GameResult) {
        self.register_scenes();
        for index in 0..self.engine.plugins().len() {
            self.call(index, lag, |plugin, ctx| Log::verify(action(plugin, ctx)));
        }
    }

    /// Has the engine run the scripts of every scene.
    pub(super) fn register_scenes(&mut self) {
        let is_new = |&scene: &Handle<Scene>| self.has_started && !self.engine.has_scripted_scene(scene);
        let new: Vec<Handle<Scene>> = self.engine.scenes.pair_iter().map(|(scene, _)| scene).filter(is_new).collect();
        new.into_iter().for_each(|scene| self.engine.register_scripted_scene(scene));
    }

    pub(super) fn deliver_ui_messages(&mut self) {
        for place in 0..self.engine.user_interfaces.iter().count() {
            let Some((ui, _)) = self.engine.user_interfaces.pair_iter().nth(place) else { break };
            while let Some(message) = self.engine.user_interfaces.try_get_mut(ui).ok().and_then(|ui| ui.poll_message())
            {
                self.each_plugin(0.0, |plugin, mut ctx| plugin.on_ui_message(&mut ctx, &message, ui));
            }
        }
    }

    /// Has the kit turn to a scene that a plugin has just added, so that a test finds it there at once.
    pub(super) fn follow_scenes(&mut self) {
        let before = self.kit().session.scene;
        self.with_kit(|kit, ctx| kit.follow_scenes(ctx.scenes));
        if self.has_started && self.kit().session.scene != before {
            self.with_running(|_| ());
        }
    }

    /// Runs `action` on the scene in play, which that starts.
    #[track_caller]
    pub(super) fn with_running<R>(&mut self, action: impl FnOnce(&mut Running) -> R) -> R {
        self.has_started = true;
        self.with_kit(|kit, mut ctx| kit.with_running(&mut ctx, action)).expect(NO_SCENE)
    }

    pub(in crate::playtest) fn with_kit<R>(&mut self, action: impl FnOnce(&mut Pawnkit, PluginContext) -> R) -> R {
        self.call(0, 0.0, |plugin, ctx| action(plugin.cast_mut().expect("the kit is the rig's first plugin"), ctx))
    }

    pub(super) fn call<R>(
        &mut self,
        index: usize,
        mut lag: f32,
        action: impl FnOnce(&mut dyn Plugin, PluginContext) -> R,
    ) -> R {
        let engine = &mut self.engine;
        let mut plugin =
            std::mem::replace(&mut engine.plugins_mut()[index], PluginContainer::Static(Box::new(StandIn)));
        let running = Cell::new(true);
        let statistics = Default::default();
        let input_state = Default::default();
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

    pub(crate) fn kit(&self) -> &Pawnkit {
        self.engine.plugins()[0].cast().expect("the kit is the rig's first plugin")
    }

    pub(in crate::playtest) fn kit_mut(&mut self) -> &mut Pawnkit {
        self.engine.plugins_mut()[0].cast_mut().expect("the kit is the rig's first plugin")
    }
}
