use super::{
    project::without_bom,
    scene::{self, Outline},
    Project, StaticCollision,
};
use crate::{
    engine::*,
    files::FileError,
    math::Pose,
    nodes,
    platform::{wait_for, IS_IN_BROWSER},
};
use fyrox::{
    asset::{
        collect_used_resources, io::ResourceIo, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::dyntype::DynTypeConstructorContainer,
    engine::SerializationContext,
    fxhash::FxHashSet,
    plugin::PluginContext,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{animation::AnimationPlayer, base::BaseBuilder, pivot::PivotBuilder, Scene},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

const MODEL_ENDINGS: [&str; 4] = ["rgs", "glb", "gltf", "fbx"];
/// How deep, and through how many files, an outside level's folder is searched for its assets.
const NEIGHBOUR_DEPTH: usize = 6;
const NEIGHBOUR_FILES: usize = 20_000;
const NOT_LOADED: &str = "it needs a file that the site lacks. Put that under `data`, and build the site again.";

/// What loading needs of the engine.
#[derive(Clone, Copy)]
pub(crate) struct Loaders<'a> {
    pub project: &'a Project,
    pub resources: &'a ResourceManager,
    pub scripts: &'a Arc<SerializationContext>,
    pub types: &'a Arc<DynTypeConstructorContainer>,
}

impl<'a> Loaders<'a> {
    pub fn of<'engine: 'a>(project: &'a Project, ctx: &PluginContext<'engine, '_>) -> Self {
        Self {
            project,
            resources: ctx.resource_manager,
            scripts: ctx.serialization_context,
            types: ctx.dyn_type_constructors,
        }
    }
}

/// A scene, with what went wrong in loading it that does not stop it being played.
#[derive(Default)]
pub(crate) struct Level {
    pub scene: Scene,
    pub faults: Vec<String>,
}

impl Level {
    pub fn empty() -> Self {
        Self { scene: Scene::new(), faults: Vec::new() }
    }
}

pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn no_such_file(path: &Path) -> FileError {
    FileError::new(path, format!("there is no such file. Check the path. {}", crate::files::COPY_STOCK_ADVICE))
}

pub(crate) fn open_level(path: &Path, loaders: Loaders) -> Result<Level, FileError> {
    if loaders.project.key(path).starts_with("data") && !loaders.project.exists_sync(path) {
        return Err(no_such_file(path));
    }
    let bytes = loaders.project.read(path)?;
    if bytes.is_empty() {
        return Err(FileError::new(path, "the file is empty. Save or export the level again."));
    }
    let mut level = match ending(path).as_str() {
        "rgs" => open_scene(path, &without_bom(path, bytes), loaders).map_err(|cause| FileError::new(path, cause))?,
        "glb" | "gltf" => open_gltf(path, loaders)?,
        _ => return Err(FileError::new(path, "this is not a level. Give a .rgs, .glb or .gltf file.")),
    };
    let graph = &mut level.scene.graph;
    // A prefab played as a level has its pawn for a root, and the camera must not hang under that.
    if graph[graph.get_root()].script_count() > 0
        || !graph[graph.get_root()].is_pivot()
        || nodes::matrix(graph, graph.get_root()) != fyrox::core::algebra::Matrix4::identity()
    {
        graph.change_root_node(PivotBuilder::new(BaseBuilder::new().with_name("Level")).build_node());
    }
    graph.update_hierarchical_data();
    Ok(level)
}

/// A prefab or a model, loaded now, so that a run does not depend on how long loading takes.
pub(crate) fn open_prefab(path: &Path, resources: &ResourceManager) -> Result<ModelResource, FileError> {
    if !MODEL_ENDINGS.contains(&ending(path).as_str()) {
        return Err(FileError::new(path, "this is not a prefab. Give a .rgs file."));
    }
    if !resources.resource_io().exists_sync(path) {
        return Err(no_such_file(path));
    }
    let mut model = resources.request::<Model>(path);
    // Asking by path does not load a model that the engine has only heard of.
    resources.request_resource(&mut model);
    wait_for(model)
        .ok_or_else(|| FileError::new(path, NOT_LOADED))?
        .map_err(|error| FileError::new(path, error.to_string()))
}

pub(crate) fn instantiate(prefab: &ModelResource, scene: &mut Scene, pose: Pose) -> Handle<Node> {
    let node = prefab.instantiate(scene);
    nodes::set_pose(&mut scene.graph, node, pose);
    scene.graph.update_hierarchical_data_for_descendants(node);
    node
}

/// The project's prefabs at or under `folder`, by name.
pub(crate) fn prefabs_in(folder: &str, resources: &ResourceManager) -> Vec<PathBuf> {
    let registry = resources.state().resource_registry.clone();
    let mut paths: Vec<PathBuf> = registry
        .lock()
        .inner()
        .values()
        .filter(|path| path.starts_with(folder) && ending(path) == "rgs")
        .cloned()
        .collect();
    paths.sort();
    paths
}

fn open_gltf(path: &Path, loaders: Loaders) -> Result<Level, FileError> {
    let known = loaders.resources.find::<Model>(path);
    // The file may have been saved since. The engine lets one wait for a reload only if the asset is not loaded.
    if !IS_IN_BROWSER && (known.is_ok() || known.is_failed_to_load()) {
        known.header().state = ResourceState::Unloaded;
        loaders.resources.state().reload_resource(known.into_untyped());
    }
    let model = open_prefab(path, loaders.resources)?;
    let mut scene = Scene::new();
    let root = model.instantiate(&mut scene);
    scene.graph[root].add_script(StaticCollision::default());
    // The collision stands still, so what is drawn must too.
    for player in scene.graph.linear_iter_mut().filter_map(|node| node.cast_mut::<AnimationPlayer>()) {
        for animation in player.animations_mut().iter_mut() {
            animation.set_enabled(false);
        }
    }
    Ok(Level { scene, faults: Vec::new() })
}

fn open_scene(path: &Path, bytes: &[u8], loaders: Loaders) -> Result<Level, String> {
    let text = scene::as_text(bytes)?;
    let mut faults = Outline::checked(&text)?.unknown_scripts(loaders.scripts);
    mount_neighbours(path, loaders);
    let key = loaders.project.key(path);
    let scene =
        wait_for(scene::load(&key, bytes, loaders.resources, loaders.scripts, loaders.types)).ok_or(NOT_LOADED)??;
    faults.extend(missing_assets(&scene));
    Ok(Level { scene, faults })
}

/// Lets a scene outside the project find its assets: those under its own `data` folder, or else beside it.
fn mount_neighbours(path: &Path, loaders: Loaders) {
    let key = loaders.project.key(path);
    if IS_IN_BROWSER || loaders.project.lists(&key) {
        return;
    }
    let full = loaders.project.root().join(key);
    let folder = full.ancestors().skip(1).find(|folder| folder.ends_with("data")).or(full.parent()).unwrap_or(&full);
    let walk = walkdir::WalkDir::new(folder).max_depth(NEIGHBOUR_DEPTH).contents_first(false);
    let files = walk
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()))
        .into_iter()
        .flatten()
        .take(NEIGHBOUR_FILES);
    let assets =
        files.map(|entry| entry.into_path()).filter(|file| ending(file) == "meta").map(|meta| meta.with_extension(""));
    if let Ok(mut neighbours) = loaders.project.neighbours.lock() {
        *neighbours = assets.collect();
    }
    loaders.resources.update_or_load_registry();
}

// The set is the engine's, which hashes an asset by its address.
#[allow(clippy::mutable_key_type)]
pub(crate) fn missing_assets(scene: &Scene) -> Vec<String> {
    let is_missing = |asset: &UntypedResource| matches!(asset.lock().state, ResourceState::LoadError { .. });
    if !scene.collect_used_resources().iter().any(is_missing) {
        return Vec::new();
    }
    let mut faults = Vec::new();
    let mut told = FxHashSet::default();
    for (_, node) in scene.graph.traverse_iter(scene.graph.get_root()) {
        let mut used = FxHashSet::default();
        collect_used_resources(node, &mut used);
        let mut missing: Vec<UntypedResource> = used.into_iter().filter(is_missing).collect();
        missing.sort_by_key(UntypedResource::resource_uuid);
        for asset in missing.into_iter().filter(|asset| told.insert(asset.resource_uuid())) {
            faults.push(format!("Node \"{}\": its asset {}", node.name(), why_missing(&asset)));
        }
    }
    faults
}

fn why_missing(asset: &UntypedResource) -> String {
    let id = asset.resource_uuid();
    match &asset.lock().state {
        ResourceState::LoadError { path, error } if MODEL_ENDINGS.contains(&ending(path).as_str()) => {
            format!("{} cannot be loaded: {error}", path.display())
        }
        _ => format!(
            "{id} is missing or cannot be loaded. Put the file back with its .meta. {}",
            crate::files::COPY_STOCK_ADVICE
        ),
    }
}
