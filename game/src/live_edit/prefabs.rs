//! What a saved prefab or model does to the scenes in play.

use super::{
    files::has_ending,
    instance::{link_again, Revision},
    loading,
    placing::Placings,
};
use crate::{
    collide::sources_of,
    control::{pawn_at_mut, pawn_holding},
    engine::*,
    files::FileError,
    level::{inherit_all_script_fields, missing_assets, open_level, Loaders, StaticCollision},
    nodes,
    projectile::{Projectile, ShotPool},
    script::mend_numbers,
};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    fxhash::FxHashSet,
    resource::model::{Model, ModelResource},
    scene::{collider::Collider, Scene, SceneContainer},
};
use std::path::{Path, PathBuf};

/// What is left to do once the saved prefabs have been applied.
#[derive(Default)]
pub(crate) struct Refit {
    pub has_changed_nodes: bool,
    /// The nodes that are again as they were placed.
    pub put_back: FxHashSet<Handle<Node>>,
    /// The level was opened without it, so its instances are empty shells.
    pub has_found_lost_prefab: bool,
    /// The assets that were read again.
    pub reloaded: Vec<Uuid>,
}

/// The scenes that a save acts on.
pub(crate) struct Scenes<'a> {
    pub loaders: Loaders<'a>,
    pub all: &'a mut SceneContainer,
    pub in_play: Handle<Scene>,
}

/// Reads a prefab again and revises its instances. Returns its scene before and after, if it had been loaded.
pub(super) fn reload_prefab(
    file: &Path,
    asset: &UntypedResource,
    scenes: &mut Scenes,
    placings: Option<&Placings>,
    refit: &mut Refit,
) -> Result<Option<[Scene; 2]>, FileError> {
    let before = copy_of(asset);
    if has_ending(file, "rgs") {
        refuse_if_faulty(file, before.as_ref(), scenes.loaders)?;
    }
    let fresh = loading::load(file, scenes.loaders.resources)?;
    let after = copy_of(&fresh).filter(|after| !holds(&after.graph, asset));
    let after =
        after.ok_or_else(|| FileError::new(file, "it holds an instance of itself. Remove that, and save it again."))?;
    loading::replace(asset, &fresh);
    refit.has_changed_nodes = true;
    let prefab = ModelResource::from(asset.clone());
    let Some(before) = before else {
        refit.has_found_lost_prefab |= scenes.all.iter().any(|scene| holds(&scene.graph, asset));
        return Ok(None);
    };
    let revision = Revision::new(&prefab, &before.graph, &after.graph);
    let no_placings = Placings::default();
    for (handle, scene) in scenes.all.pair_iter_mut() {
        let is_in_play = handle == scenes.in_play;
        let put_back =
            revise_scene(&mut scene.graph, &revision, placings.filter(|_| is_in_play).unwrap_or(&no_placings));
        refit.put_back.extend(put_back.into_iter().filter(|_| is_in_play));
    }
    Ok(Some([before, after]))
}

/// The files of the loaded prefabs that have an instance of this asset in them.
pub(super) fn holders_of(asset: &UntypedResource, resources: &ResourceManager) -> Vec<PathBuf> {
    let all = resources.state().resources();
    let prefabs = all.iter().filter_map(UntypedResource::try_cast::<Model>);
    let holders = prefabs.filter(|prefab| {
        prefab
            .state()
            .data_ref()
            .is_some_and(|model| prefabs_in(&model.get_scene().graph).iter().any(|inner| inner.as_ref() == asset))
    });
    holders.filter_map(|holder| resources.resource_path(&holder)).collect()
}

/// With the script fields that the engine fails to pass on. `None` if it is not loaded.
fn copy_of(asset: &UntypedResource) -> Option<Scene> {
    let prefab = asset.try_cast::<Model>()?;
    let mut scene = prefab.state().data_ref()?.get_scene().clone_one_to_one().0;
    inherit_all_script_fields(&mut scene.graph);
    Some(scene)
}

/// The engine's loader would leave out an unknown script in silence, and its instances would lose it.
fn refuse_if_faulty(file: &Path, before: Option<&Scene>, loaders: Loaders) -> Result<(), FileError> {
    // Opening a scene outside the project lists its neighbours in place of the level's.
    let registry = loaders.resources.state().resource_registry.clone();
    let listed = registry.lock().inner().clone();
    let opened = open_level(file, loaders);
    for (id, path) in listed {
        registry.lock().modify().register(id, path);
    }
    let standing = before.map(missing_assets).unwrap_or_default();
    let fault = opened?.faults.into_iter().find(|fault| !standing.contains(fault));
    fault.map_or(Ok(()), |fault| Err(FileError::new(file, fault)))
}

fn prefabs_in(graph: &Graph) -> Vec<ModelResource> {
    let roots = graph.linear_iter().filter(|node| node.is_resource_instance_root());
    roots.filter_map(|node| node.resource()).collect()
}

/// Whether it has an instance of this asset, at any depth.
fn holds(graph: &Graph, asset: &UntypedResource) -> bool {
    let mut found = prefabs_in(graph);
    let mut next = 0;
    while let Some(prefab) = found.get(next).cloned() {
        let inner = prefab.state().data_ref().map(|model| prefabs_in(&model.get_scene().graph));
        for inner in inner.into_iter().flatten() {
            if !found.contains(&inner) {
                found.push(inner);
            }
        }
        next += 1;
    }
    found.iter().any(|prefab| prefab.as_ref() == asset)
}

/// Returns the nodes that were put back as they were placed.
fn revise_scene(graph: &mut Graph, revision: &Revision, placings: &Placings) -> Vec<Handle<Node>> {
    let mut changed: FxHashSet<Handle<Node>> = FxHashSet::default();
    let mut put_back: Vec<Handle<Node>> = Vec::new();
    for root in revision.instances_in(graph) {
        let outcome = revision.apply(graph, root, placings);
        changed.extend(outcome.changed);
        if outcome.is_reshaped {
            // A pawn's script has measured the models under it too.
            let top = Some(pawn_holding(graph, root)).filter(|pawn| pawn.is_some()).unwrap_or(root);
            put_back.extend(placings.put_back(graph, top));
        }
    }
    graph.update_hierarchical_data();
    redesign_shots(graph, revision);
    renew_collision(graph, &changed);
    wake_all(graph);
    put_back
}

fn redesign_shots(graph: &mut Graph, revision: &Revision) {
    let design_in = |prefab: &Graph| {
        let root = &prefab[prefab.get_root()];
        let mut projectile = root.try_get_script::<Projectile>()?.clone();
        mend_numbers(&mut projectile, &mut Projectile::default());
        Some((root.name_owned(), projectile))
    };
    let Some((old, new)) = design_in(revision.before).zip(design_in(revision.after)) else { return };
    for pool in graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<ShotPool>()) {
        let [old, new] = [&old, &new].map(|(name, projectile)| pool.kind(name, projectile));
        pool.change_kind(old, new);
    }
}

/// Physics reads a collider's density, and the meshes that it is made from, only when it first meets it.
fn renew_collision(graph: &mut Graph, changed: &FxHashSet<Handle<Node>>) {
    let is_affected = |node: Handle<Node>| nodes::lineage(graph, node).any(|above| changed.contains(&above));
    let above_changed: FxHashSet<Handle<Node>> = changed.iter().flat_map(|&node| nodes::lineage(graph, node)).collect();
    let is_stale = |handle: Handle<Node>, node: &Node| match node.cast::<Collider>() {
        Some(collider) => {
            changed.contains(&handle)
                || sources_of(collider.shape()).into_iter().flatten().any(|source| is_affected(source.0))
        }
        None => false,
    };
    let has_stale_bodies = |handle: Handle<Node>, node: &Node| {
        node.has_script::<StaticCollision>() && (above_changed.contains(&handle) || is_affected(handle))
    };
    let those = |is_wanted: &dyn Fn(Handle<Node>, &Node) -> bool| -> Vec<Handle<Node>> {
        graph.pair_iter().filter(|&(handle, node)| is_wanted(handle, node)).map(|(handle, _)| handle).collect()
    };
    let colliders = those(&is_stale);
    let builders = those(&has_stale_bodies);
    colliders.into_iter().for_each(|collider| link_again(graph, collider));
    builders.into_iter().for_each(|builder| StaticCollision::discard(graph, builder));
}

/// What lay still may have lost its floor.
fn wake_all(graph: &mut Graph) {
    for index in 0..graph.capacity() {
        let node = graph.handle_from_index(index);
        nodes::dynamic_body_mut(graph, node).into_iter().for_each(|body| body.wake_up());
        pawn_at_mut(graph, node).into_iter().for_each(|pawn| pawn.disturb());
    }
}
