//! Adding prefabs in play.

use super::{instantiate, open_prefab, prefabs_in};
use crate::{engine::*, files::FileError, math::Pose, script::Tick};
use fyrox::{asset::manager::ResourceManager, resource::model::ModelResource};
use std::path::PathBuf;

impl Tick<'_> {
    /// Adds a prefab, by its path or by a name such as "crate", and returns its root. Its scripts start before the
    /// next phase. One that cannot be loaded is reported.
    ///
    /// ```
    /// use pawnkit::Rig;
    ///
    /// let mut rig = Rig::at(60.0);
    /// let falling = rig.with_tick(|tick| tick.spawn("crate", [0.0, 10.0, 0.0])).unwrap();
    /// assert!(rig.run(1.0).position(falling).y < 6.0);
    /// ```
    pub fn spawn(&mut self, prefab: &str, pose: impl Into<Pose>) -> Option<Handle<Node>> {
        let prefab = prefab_named(prefab, self.resources).map_err(|error| self.report(error.to_string())).ok()?;
        self.spawn_prefab(&prefab, pose)
    }

    /// The same for a prefab that a script's field holds.
    pub fn spawn_prefab(&mut self, prefab: &ModelResource, pose: impl Into<Pose>) -> Option<Handle<Node>> {
        let pose: Pose = pose.into();
        let cause = match (prefab.is_ok(), pose.is_finite()) {
            (true, true) => return Some(instantiate(prefab, self.scene, pose)),
            (false, _) => "it is missing or cannot be loaded. Put the file back with its .meta",
            (true, false) => "its pose has a NaN in it. Give it a place",
        };
        let path = self.resources.resource_path(prefab).unwrap_or_else(|| "A prefab".into());
        self.report(format!("{} was not spawned: {cause}.", path.display()));
        None
    }
}

/// By its path, or by the name of a file under `data`.
pub(crate) fn prefab_named(name: &str, resources: &ResourceManager) -> Result<ModelResource, FileError> {
    let is_it = |path: &PathBuf| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
    let as_given = PathBuf::from(if name.contains('.') { name.to_owned() } else { format!("{name}.rgs") });
    open_prefab(&prefabs_in("data", resources).into_iter().find(is_it).unwrap_or(as_given), resources)
}
