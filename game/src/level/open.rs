use super::{gltf, project::without_bom, Project, StaticCollision};
use crate::{engine::*, files::FileError, math::Pose, nodes};
use fyrox::{
    asset::{
        collect_used_resources, io::ResourceIo, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::{dyntype::DynTypeConstructorContainer, futures::executor::block_on},
    engine::SerializationContext,
    fxhash::FxHashSet,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{animation::AnimationPlayer, base::BaseBuilder, pivot::PivotBuilder, Scene, SceneLoader},
};
use std::{
    panic::{catch_unwind, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::Arc,
};

/// How deep, and through how many files, an outside level's folder is searched for its assets.
const NEIGHBOUR_DEPTH: usize = 6;
const NEIGHBOUR_FILES: usize = 20_000;

/// What loading needs of the engine.
#[derive(Clone, Copy)]
pub(crate) struct Loaders<'a> {
    pub project: &'a Project,
    pub resources: &'a ResourceManager,
    pub scripts: &'a Arc<SerializationContext>,
    pub types: &'a Arc<DynTypeConstructorContainer>,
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

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn no_such_file(path: &Path) -> FileError {
    FileError::new(path, format!("there is no such file. Check the path. {}", crate::COPY_STOCK_ADVICE))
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
        "rgs" => open_scene(path, without_bom(path, bytes), loaders)?,
        "glb" | "gltf" => open_gltf(path, &bytes, loaders)?,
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
    if !["rgs", "glb", "gltf", "fbx"].contains(&ending(path).as_str()) {
        return Err(FileError::new(path, "this is not a prefab. Give a .rgs file."));
    }
    if !resources.resource_io().exists_sync(path) {
        return Err(no_such_file(path));
    }
    block_on(resources.request::<Model>(path))
        .map_err(|error| FileError::new(path, format!("it cannot be loaded ({error}). Save or export it again.")))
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

fn open_gltf(path: &Path, bytes: &[u8], loaders: Loaders) -> Result<Level, FileError> {
    let mended = gltf::mend(path, bytes, loaders.project)?;
    let known = loaders.resources.find::<Model>(path);
    // The file may have been saved since. The engine lets one wait for a reload only if the asset is not loaded.
    known.header().state = ResourceState::Unloaded;
    loaders.resources.state().reload_resource(known.into_untyped());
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
    Ok(Level { scene, faults: mended.faults })
}

fn open_scene(path: &Path, bytes: Vec<u8>, loaders: Loaders) -> Result<Level, FileError> {
    let damaged = |cause: String| {
        FileError::new(
            path,
            format!(
                "the scene is cut short or damaged ({cause}; it has {} bytes). Restore it, or save it again.",
                bytes.len()
            ),
        )
    };
    let mut visitor = Visitor::load_from_memory(&bytes).map_err(|error| match error {
        VisitError::NotSupportedFormat => {
            FileError::new(path, "at its first byte, this is not a Fyrox scene. Save it from the Fyrox editor.")
        }
        error => damaged(error.to_string()),
    })?;
    mount_neighbours(path, loaders);
    let mut faults = unknown_scripts(
        &String::from_utf8(bytes.clone()).unwrap_or_else(|_| visitor.save_ascii_to_string()),
        loaders.scripts,
    );
    // The engine trusts the handles in a file, and panics on a wrong one.
    let scene = catch_unwind(AssertUnwindSafe(|| {
        let key = Some(loaders.project.key(path));
        let loader = SceneLoader::load(
            "Scene",
            loaders.scripts.clone(),
            loaders.types.clone(),
            loaders.resources.clone(),
            &mut visitor,
            key,
        )?;
        Ok(block_on(loader.finish()))
    }));
    let scene = scene
        .unwrap_or_else(|_| Err(VisitError::User("its nodes do not fit together".to_owned())))
        .map_err(|error| damaged(error.to_string()))?;
    if !scene.graph.is_valid_handle(scene.graph.get_root()) {
        return Err(damaged("it has no root node".to_owned()));
    }
    faults.extend(missing_assets(&scene));
    Ok(Level { scene, faults })
}

/// Lets a scene outside the project find its assets: those under its own `data` folder, or else beside it.
fn mount_neighbours(path: &Path, loaders: Loaders) {
    let key = loaders.project.key(path);
    if loaders.project.lists(&key) {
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

/// The engine drops a script that it does not know, and the node's later ones, without a word.
fn unknown_scripts(text: &str, scripts: &SerializationContext) -> Vec<String> {
    let field = |part: &'_ str, start: &str, end: &str| {
        part.split_once(start).and_then(|(_, rest)| Some(rest.split_once(end)?.0.to_owned()))
    };
    let mut faults = Vec::new();
    for (at, _) in text.match_indices("ScriptData[") {
        let before = &text[..at];
        let id = before.rfind("TypeUuid<").and_then(|start| field(&before[start..], ":", ">")?.parse::<Uuid>().ok());
        if let Some(id) = id.filter(|id| !scripts.script_constructors.map().contains_key(id)) {
            let name = before
                .rfind("IsResourceInstance<")
                .and_then(|base| before[..base].rfind("Name<"))
                .and_then(|start| field(&before[start..], "\"", "\">"));
            faults.push(format!(
                "Node \"{}\": its script {id} is not in this game, so it and any after it were left out. Register the script, or remove it from the node.",
                name.unwrap_or_default()
            ));
        }
    }
    faults
}

// The set is the engine's, which hashes an asset by its address.
#[allow(clippy::mutable_key_type)]
pub(crate) fn missing_assets(scene: &Scene) -> Vec<String> {
    let is_missing = |asset: &UntypedResource| matches!(asset.lock().state, ResourceState::LoadError { .. });
    if !scene.collect_used_resources().iter().any(is_missing) {
        return Vec::new();
    }
    let (mut faults, mut told) = (Vec::new(), FxHashSet::default());
    for (_, node) in scene.graph.traverse_iter(scene.graph.get_root()) {
        let mut used = FxHashSet::default();
        collect_used_resources(node, &mut used);
        let mut missing: Vec<Uuid> = used.into_iter().filter(is_missing).map(|asset| asset.resource_uuid()).collect();
        missing.sort();
        for id in missing.into_iter().filter(|&id| told.insert(id)) {
            faults.push(format!(
                "Node \"{}\": its asset {id} is missing or cannot be loaded. Put the file back with its .meta. {}",
                node.name(),
                crate::COPY_STOCK_ADVICE
            ));
        }
    }
    faults
}
