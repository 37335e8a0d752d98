//! Loads models and prefabs in the engine's place, for the executor and the editor.

use super::{
    gltf, notes,
    open::{ending, missing_assets},
    project::without_bom,
    scene::{self, Outline},
};
use crate::{engine::*, files::FileError, shaders};
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        options::BaseImportOptions,
        state::LoadError,
    },
    core::{futures::FutureExt, parking_lot::Mutex},
    graph::NodeMapping,
    resource::{
        gltf::GltfLoader,
        model::{loader::ModelLoader, Model},
    },
};
use std::{
    collections::{HashMap, HashSet},
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Whatever is wrong with a file, its load ends in an error: the cause and the cure, without the path.
#[derive(Clone)]
pub(crate) struct MendingLoader {
    engine_loader: Arc<ModelLoader>,
    /// The assets that each prefab uses.
    uses: Arc<Mutex<HashMap<Uuid, Vec<Uuid>>>>,
}

/// Takes the place of the engine's glTF loader, as the engine cannot remove one.
struct GltfStandIn(MendingLoader);

impl MendingLoader {
    pub fn install(resources: &ResourceManager) {
        resources.register_built_in_resource(shaders::GLTF.clone());
        let loaders = resources.state().loaders.clone();
        let mut loaders = loaders.lock();
        let Some(stock) = loaders.find::<ModelLoader>() else { return };
        let engine_loader = ModelLoader {
            resource_manager: stock.resource_manager.clone(),
            serialization_context: stock.serialization_context.clone(),
            dyn_type_constructors: stock.dyn_type_constructors.clone(),
            default_import_options: stock.default_import_options.clone(),
        };
        let loader = Self { engine_loader: Arc::new(engine_loader), uses: Arc::default() };
        loaders.try_replace::<GltfLoader, _>(GltfStandIn(loader.clone()));
        loaders.try_replace::<ModelLoader, _>(loader);
    }

    async fn load_any(&self, path: &Path, io: Arc<dyn ResourceIo>) -> Result<LoaderPayload, String> {
        let ending = ending(path);
        if ending == "fbx" {
            let loaded = self.engine_loader.load(path.to_owned(), io).await;
            return loaded.map_err(|error| format!("it cannot be loaded ({error}). Export it again."));
        }
        let bytes = io.load_file(path).await.map_err(|error| format!("it cannot be read ({error}). Put it back."))?;
        if bytes.is_empty() {
            return Err("the file is empty. Save or export it again.".to_owned());
        }
        let model = match ending.as_str() {
            "rgs" => self.load_prefab(path, &without_bom(path, bytes)).await?,
            _ => load_gltf(path, &bytes, &*io).await?,
        };
        Ok(LoaderPayload::new(model))
    }

    async fn load_prefab(&self, path: &Path, bytes: &[u8]) -> Result<Model, String> {
        let engine = &*self.engine_loader;
        let text = scene::as_text(bytes)?;
        let outline = Outline::checked(&text)?;
        self.record_uses(path, outline.assets())?;
        let resources = &engine.resource_manager;
        let scripts = &engine.serialization_context;
        let mut scene = scene::load(path, bytes, resources, scripts, &engine.dyn_type_constructors).await?;
        let mut faults = outline.unknown_scripts(scripts);
        faults.extend(missing_assets(&scene));
        notes::attach(&mut scene.graph, faults);
        Ok(Model::new(NodeMapping::UseHandles, scene))
    }

    /// Prefabs that use each other would wait for each other for ever.
    fn record_uses(&self, path: &Path, mut assets: Vec<Uuid>) -> Result<(), String> {
        let registry = self.engine_loader.resource_manager.state().resource_registry.clone();
        let own = registry.lock().path_to_uuid(path).unwrap_or_default();
        // The engine knows not to wait for the prefab itself.
        assets.retain(|&asset| asset != own);
        let mut uses = self.uses.lock();
        let mut unvisited = assets.clone();
        let mut visited = HashSet::new();
        while let Some(asset) = unvisited.pop() {
            if asset == own {
                return Err("it uses a prefab that in turn uses it. Take one out of the other.".to_owned());
            }
            if visited.insert(asset) {
                unvisited.extend(uses.get(&asset).into_iter().flatten());
            }
        }
        uses.insert(own, assets);
        Ok(())
    }
}

async fn load_gltf(path: &Path, bytes: &[u8], io: &dyn ResourceIo) -> Result<Model, String> {
    let source = gltf::Source::read(path, bytes, io).await?;
    let (mut scene, notes) = gltf::import(source, &path.file_name().unwrap_or_default().to_string_lossy())?;
    let faults = notes.into_vec().into_iter().map(|note| FileError::new(path, note).to_string());
    notes::attach(&mut scene.graph, faults);
    Ok(Model::new(NodeMapping::UseNames, scene))
}

impl ResourceLoader for MendingLoader {
    fn extensions(&self) -> &[&str] {
        self.engine_loader.extensions()
    }

    fn is_native_extension(&self, ending: &str) -> bool {
        self.engine_loader.is_native_extension(ending)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.engine_loader.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loader = self.clone();
        Box::pin(async move {
            // A loader that panics would leave whoever waits for it waiting for ever.
            let loaded = AssertUnwindSafe(loader.load_any(&path, io)).catch_unwind().await;
            loaded.unwrap_or_else(|_| Err("it is damaged. Save or export it again.".to_owned())).map_err(LoadError::new)
        })
    }

    fn try_load_import_settings(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedImportOptionsLoaderFuture {
        self.engine_loader.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.engine_loader.default_import_options()
    }
}

impl ResourceLoader for GltfStandIn {
    fn extensions(&self) -> &[&str] {
        &["gltf", "glb"]
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        self.0.load(path, io)
    }
}
