//! Mends a glTF in memory, so that the engine's importer neither loses nor garbles any of it.

mod accessors;
mod container;
mod materials;
mod meshes;
mod names;

use crate::files::FileError;
use container::Document;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, ResourceLoader},
        manager::ResourceManager,
        options::BaseImportOptions,
        state::LoadError,
    },
    core::{futures::FutureExt, log::Log, uuid::Uuid},
    resource::gltf::GltfLoader,
};
use std::{
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Extensions that a file may require: they are applied here, or only change its shading.
const UNDERSTOOD: [&str; 4] =
    ["KHR_materials_", "KHR_texture_transform", "KHR_mesh_quantization", "KHR_lights_punctual"];

pub(super) struct Mended {
    /// One self-contained `.glb`.
    pub bytes: Vec<u8>,
    /// What had to be left out.
    pub faults: Vec<String>,
}

pub(super) fn mend(path: &Path, bytes: &[u8], io: &dyn ResourceIo) -> Result<Mended, FileError> {
    let mut faults = Vec::new();
    let mut work = || {
        let mut document = Document::parse(bytes)?;
        let required = document.take("extensionsRequired");
        let mut names = required.iter().filter_map(|name| name.as_str());
        if let Some(name) = names.find(|name| !UNDERSTOOD.iter().any(|known| name.starts_with(known))) {
            return Err(format!("`extensionsRequired` names {name}, which the engine lacks. Export it again with that option, often \"compression\", turned off."));
        }
        document.gather_buffers(path, io)?;
        faults = materials::gather_images(&mut document, path, io);
        materials::add_plain(&mut document);
        meshes::mend(&mut document)?;
        names::make_unique(&mut document, &path.file_name().unwrap_or_default().to_string_lossy());
        document.into_glb()
    };
    let bytes = work().map_err(|cause| FileError::new(path, cause))?;
    Ok(Mended { bytes, faults: faults.into_iter().map(|cause| FileError::new(path, cause).to_string()).collect() })
}

/// Stands in for the engine's loader, in the editor too, and hands it the mended file.
pub(crate) struct MendingLoader(Arc<GltfLoader>);

impl MendingLoader {
    pub fn install(resources: &ResourceManager) {
        let engine_loader =
            GltfLoader { resource_manager: resources.clone(), default_import_options: Default::default() };
        let loaders = resources.state().loaders.clone();
        let mut loaders = loaders.lock();
        if loaders.find::<Self>().is_none() {
            loaders.try_replace::<GltfLoader, Self>(Self(Arc::new(engine_loader)));
        }
    }
}

impl ResourceLoader for MendingLoader {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let engine_loader = self.0.clone();
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            // Mending blocks on file reads, which a task of the engine's pool may not do on its own thread.
            let mended = std::thread::scope(|scope| scope.spawn(|| mend(&path, &bytes, &*io)).join());
            let mended = mended.map_err(|_| LoadError::new("it is damaged"))?.map_err(LoadError::new)?;
            mended.faults.iter().for_each(Log::warn);
            let one_file = Arc::new(super::Project::holding(&path, mended.bytes));
            // A loader that panics would leave whoever waits for it waiting for ever.
            let loading = AssertUnwindSafe(engine_loader.load(path, one_file)).catch_unwind().await;
            loading.unwrap_or_else(|_| Err(LoadError::new("the engine's importer failed on it")))
        })
    }

    fn try_load_import_settings(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedImportOptionsLoaderFuture {
        self.0.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.0.default_import_options()
    }
}
