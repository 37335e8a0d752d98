//! Setting a playtest's scene.

use super::{
    cast::find_among,
    cues::Cue,
    director::node_and_field,
    set_fields,
    setter::{no_such_node, Change},
    Director,
};
use crate::{
    engine::*,
    files::{Entry, FileError, LineError},
    level::{build_each, instantiate, open_level, open_prefab, prefabs_in, Level, Loaders, Project},
    math::UP,
    nodes,
    parts::Exit,
    script::Errand,
};
use std::path::{Path, PathBuf};

/// Nodes that play adds, which a playtest may name before they exist.
const ADDED_BY_PLAY: [&str; 3] = ["player", "player camera", "travel"];

impl Director {
    fn link(&self, graph: &mut Graph, node: Handle<Node>, entry: &Entry) -> Result<(), LineError> {
        let path = entry.text()?;
        let parent = self.find(graph, entry).ok_or_else(|| no_such_node(graph, graph.get_root(), entry, path))?;
        if nodes::lineage(graph, parent).any(|ancestor| ancestor == node) {
            return Err(entry.error("names this spawn, or a node under it. Name another."));
        }
        graph.link_nodes(node, parent);
        graph.update_hierarchical_data_for_descendants(node);
        Ok(())
    }

    pub(super) fn locate(&self, entry: &Entry, project: &Project) -> Result<PathBuf, LineError> {
        Ok(project.locate(&self.playtest.folder, Path::new(entry.text()?)))
    }

    pub(super) fn build(&mut self, loaders: Loaders) -> Result<Level, LineError> {
        let unusable = |entry: &Entry, error: FileError| entry.error(&format!("names {error}"));
        let mut level = match &self.playtest.level {
            Some(entry) => {
                open_level(&self.locate(entry, loaders.project)?, loaders).map_err(|error| unusable(entry, error))?
            }
            None => Level::empty(),
        };
        let scene = &mut level.scene;
        if let Some(gravity) = self.playtest.gravity {
            *scene.graph.physics.gravity = UP * -gravity;
        }
        let mut cast: Vec<(String, Handle<Node>)> = Vec::new();
        let mut spawned = Vec::new();
        for spawn in &self.playtest.spawns {
            let prefab = open_prefab(&self.locate(&spawn.prefab, loaders.project)?, loaders.resources)
                .map_err(|error| unusable(&spawn.prefab, error))?;
            let node = instantiate(&prefab, scene, spawn.pose);
            spawn.name.iter().for_each(|name| scene.graph[node].set_name(name));
            cast.push((scene.graph[node].name_owned(), node));
            spawned.push(node);
        }
        let boxes = build_each(&mut scene.graph, &self.playtest.boxes, |graph, block| block.build(graph));
        cast.extend(
            self.playtest.boxes.iter().zip(boxes).filter_map(|(block, node)| Some((block.name.clone()?, node))),
        );
        let in_play = std::mem::replace(&mut self.cast, cast);
        for (spawn, &node) in self.playtest.spawns.iter().zip(&spawned) {
            spawn.parent.iter().try_for_each(|parent| self.link(&mut scene.graph, node, parent))?;
        }
        for (spawn, node) in self.playtest.spawns.iter().zip(spawned) {
            set_fields(&mut scene.graph, loaders.resources, node, &spawn.set)?;
        }
        let unmet = self.check_names(&mut scene.graph, loaders)?;
        if self.next_cue == 0 && self.ticks == 0 {
            self.unmet = unmet;
            self.tell_trace();
        } else {
            // The scene in play stays if this one is refused.
            self.cast = in_play;
        }
        Ok(level)
    }

    /// A misspelt name or field is refused at once. A node with a prefab's name may yet appear. Returns the names
    /// that only another level could have.
    fn check_names(&self, graph: &mut Graph, loaders: Loaders) -> Result<Vec<(String, LineError)>, LineError> {
        let prefabs = prefabs_in("data", loaders.resources);
        let may_travel = graph.linear_iter().any(|node| node.has_script::<Exit>())
            || self
                .playtest
                .cues
                .iter()
                .any(|(_, cue)| matches!(cue, Cue::Errand(it) if !matches!(**it, Errand::Save(_))));
        let mut unmet: Vec<(String, LineError)> = Vec::new();
        let mut is_there = |graph: &Graph, entry: &Entry, path: &str| {
            let first = path.split('/').next().unwrap_or(path).trim().to_lowercase();
            let is_prefab =
                prefabs.iter().any(|prefab| prefab.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(&first)));
            let may_appear = (is_prefab || ADDED_BY_PLAY.contains(&first.as_str()))
                && find_among(&self.cast, graph, &first).is_none();
            let is_found = find_among(&self.cast, graph, path).is_some();
            if !is_found && !may_appear {
                let refusal = no_such_node(graph, graph.get_root(), entry, path);
                if !may_travel {
                    return Err(refusal);
                }
                unmet.push((path.to_owned(), refusal));
            }
            Ok(is_found)
        };
        for entry in &self.playtest.watch {
            is_there(graph, entry, entry.text()?)?;
        }
        for (_, cue) in &self.playtest.cues {
            match cue {
                Cue::Possess(_, entry) | Cue::Remove(entry) => _ = is_there(graph, entry, entry.text()?)?,
                Cue::Launch(entry, _) | Cue::Push(entry, _) | Cue::Damage(entry, _) => {
                    _ = is_there(graph, entry, &entry.key)?
                }
                Cue::Set(entry) if is_there(graph, entry, node_and_field(entry)?.0)? => {
                    let target = self.target(graph, entry)?;
                    Change::new(graph, loaders.resources, target, entry)?;
                }
                Cue::Set(_) | Cue::Input(..) | Cue::Shake(..) | Cue::Errand(_) | Cue::Connected(..) => {}
            }
        }
        Ok(unmet)
    }
}
