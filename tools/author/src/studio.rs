//! An engine to build assets with, and the rule for when a file may be written.

use crate::Outcome;
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager, Resource, TypedResourceData},
    core::{futures::executor::block_on, log::Log, task::TaskPool, uuid::Builder, visitor::Visitor},
    engine::{Engine, EngineInitParams, SerializationContext},
    gui::constructor::new_widget_constructor_container,
    scene::Scene,
};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

pub struct Studio {
    engine: Engine,
    overwrite: Vec<PathBuf>,
}

impl Studio {
    pub fn new(overwrite: Vec<PathBuf>) -> Outcome<Self> {
        Log::set_log_info(false);
        let tasks = Arc::new(TaskPool::new());
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Arc::new(SerializationContext::new()),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), tasks.clone()),
            task_pool: tasks,
        })?;
        engine.add_plugin(heist::kit());
        engine.resource_manager.update_or_load_registry();
        Ok(Self { engine, overwrite })
    }

    /// Writes a file if it is missing or was asked for. Its UUID comes from its first path, and never changes.
    pub fn write(&self, path: &str, write: impl FnOnce(&Path) -> Outcome) -> Outcome {
        let (file, meta) = (Path::new(path), format!("{path}.meta"));
        if file.exists() && !self.overwrite.iter().any(|asked| file.starts_with(asked)) {
            return Ok(());
        }
        fs::create_dir_all(file.parent().ok_or("a file needs a folder")?)?;
        if !Path::new(&meta).exists() {
            let mix = |hash: u128, byte: u8| {
                (hash ^ u128::from(byte)).wrapping_mul(0x0100_0000_0000_0000_0000_013B).rotate_left(29)
            };
            let id = Builder::from_random_bytes(
                path.bytes().chain(path.bytes()).fold(0x0070_6177_6E6B_6974, mix).to_le_bytes(),
            )
            .into_uuid();
            fs::write(meta, format!("(\n    resource_id: \"{id}\",\n)"))?;
        }
        write(file)?;
        self.engine.resource_manager.update_or_load_registry();
        println!("Wrote {path}");
        Ok(())
    }

    pub fn write_scene(&self, path: &str, build: impl FnOnce() -> Outcome<Scene>) -> Outcome {
        self.write(path, |file| {
            let mut visitor = Visitor::new();
            build()?.save("Scene", &mut visitor)?;
            Ok(visitor.save_ascii_to_file(file)?)
        })
    }

    pub fn load<T: TypedResourceData>(&self, path: &str) -> Outcome<Resource<T>> {
        // The engine finds by itself only what is under `data`.
        let registry = self.engine.resource_manager.state().resource_registry.clone();
        registry.lock().modify().read_metadata(path.into()).map_err(|error| format!("{path}: {error}"))?;
        block_on(self.engine.resource_manager.request::<T>(path)).map_err(|error| format!("{path}: {error}").into())
    }
}
