//! Passing the fields that a save changed in a prefab on to an instance, unless they were changed on it.

use crate::engine::*;
use fyrox::{
    asset::untyped::UntypedResource,
    core::{log::Log, variable::VariableFlags},
    scene::mesh::Mesh,
    script::Script,
};
use std::any::TypeId;

pub(super) const POSITION: &str = "local_position";
pub(super) const ROTATION: &str = "local_rotation";
pub(super) const PRE_ROTATION: &str = "pre_rotation";
pub(super) const LENS: &str = "projection";
/// Play writes these as a matter of course, so its having done so does not make them the instance's own.
const PLAYED: [&str; 6] = [POSITION, ROTATION, PRE_ROTATION, LENS, "animations", "machine"];
/// What something that moves about keeps, whatever its prefab says.
const PLACE: [&str; 4] = [POSITION, ROTATION, "lin_vel", "ang_vel"];
/// The one list whose items an instance can change apart: it may have its own material, and the prefab's mesh.
const SURFACES: &str = "surfaces";

/// How to treat one node.
pub(super) struct Merge<'a> {
    /// The paths of the fields that the level gives it.
    pub pinned: &'a [String],
    pub keeps_place: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Changed {
    pub is_any: bool,
    /// A pose, a lens, a clip, or which node a script uses.
    pub is_reshaping: bool,
}

impl Changed {
    pub fn add(&mut self, other: Self) {
        self.is_any |= other.is_any;
        self.is_reshaping |= other.is_reshaping;
    }
}

/// How an instance's field stands to what the prefab had.
struct Standing {
    is_modified: bool,
    is_as_prefab_was: bool,
}

impl Merge<'_> {
    /// All but its scripts.
    pub fn node(&self, own: &mut Node, before: Option<&Node>, after: &Node) -> Changed {
        // A script that gives a surface a material leaves no mark on the list.
        let has_own_surface = own.is_mesh() && modified(own).iter().any(|path| path.starts_with(SURFACES));
        let may_follow = |path: &str, standing: Standing| {
            let is_modified = standing.is_modified || (path == SURFACES && has_own_surface);
            let is_own = is_modified && !standing.is_as_prefab_was && !PLAYED.contains(&name_in(path));
            let is_kept = self.keeps_place && before.is_some() && PLACE.contains(&name_in(path));
            !(is_own || is_kept || self.pinned.iter().any(|pinned| pinned == path))
        };
        let changed = merge(own, before.map(|before| before as &dyn Reflect), after, &may_follow);
        // Borrowing the surfaces has the mesh measure its bounds again.
        own.cast_mut::<Mesh>().filter(|_| changed.is_any).map(Mesh::surfaces_mut);
        changed
    }
}

pub(super) fn merge_script(own: &mut Script, before: Option<&Script>, after: &Script) -> Changed {
    merge(own, before.map(|before| before as &dyn Reflect), after, &|_, standing| !standing.is_modified)
}

/// The paths of the fields that have been set on a node, apart from those of its scripts.
pub(super) fn modified(node: &Node) -> Vec<String> {
    let mut paths: Vec<String> = Vec::new();
    each_setting(node, "", &mut |path, setting| {
        paths.extend(setting.is_modified().then(|| path.to_owned()));
        path == SURFACES
    });
    paths
}

pub(super) fn name_in(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

fn merge(
    own: &mut dyn Reflect,
    before: Option<&dyn Reflect>,
    after: &dyn Reflect,
    may_follow: &dyn Fn(&str, Standing) -> bool,
) -> Changed {
    let mut changed = Changed::default();
    each_setting(after, "", &mut |path, new| {
        let is_in_prefab_before = |value: &dyn ReflectInheritableVariable| {
            before.and_then(|before| read(before, path, |old| old.value_equals(value))) == Some(true)
        };
        if is_in_prefab_before(new) {
            return false;
        }
        let standing = read(own, path, |own| Standing {
            is_modified: own.is_modified(),
            is_as_prefab_was: is_in_prefab_before(own),
        });
        match standing.map(|standing| may_follow(path, standing)) {
            Some(true) => changed.add(follow(own, path, new.clone_value_box())),
            Some(false) => return path == SURFACES,
            None => {}
        }
        false
    });
    changed
}

/// Through the field's setter, so that physics and sound hear of it. It goes on following its prefab.
fn follow(object: &mut dyn Reflect, path: &str, value: Box<dyn Reflect>) -> Changed {
    let names_nodes = value.is::<Handle<Node>>() || value.is::<Vec<Handle<Node>>>();
    object.set_field_by_path(path, value, &mut |result| {
        if result.is_err() {
            Log::warn(format!("`{path}` cannot be changed in play. Start the game again to see it."));
        }
    });
    object.resolve_path_mut(path, &mut |field| {
        let Ok(field) = field else { return };
        field.as_inheritable_variable_mut(&mut |setting| {
            setting.into_iter().for_each(|setting| setting.set_flags(VariableFlags::NEED_SYNC))
        });
    });
    Changed {
        is_any: true,
        is_reshaping: names_nodes || PLAYED.contains(&name_in(path)) || name_in(path) == "local_scale",
    }
}

fn read<R>(object: &dyn Reflect, path: &str, mut look: impl FnMut(&dyn ReflectInheritableVariable) -> R) -> Option<R> {
    let mut found: Option<R> = None;
    object.resolve_path(path, &mut |field| {
        let Ok(field) = field else { return };
        field.as_inheritable_variable(&mut |setting| found = setting.map(&mut look));
    });
    found
}

/// Calls `visit` with each setting and its path. It returns whether to visit the settings within that one too.
fn each_setting(value: &dyn Reflect, path: &str, visit: &mut dyn FnMut(&str, &dyn ReflectInheritableVariable) -> bool) {
    let mut looks_within =
        std::any::Any::type_id(value) != TypeId::of::<UntypedResource>() && name_in(path) != "scripts";
    value.as_inheritable_variable(&mut |setting| {
        setting.into_iter().for_each(|setting| looks_within = visit(path, setting))
    });
    if !looks_within {
        return;
    }
    value.as_array(&mut |array| {
        let Some(array) = array else { return };
        for (index, item) in (0..array.reflect_len()).filter_map(|index| Some((index, array.reflect_index(index)?))) {
            each_setting(item, &format!("{path}[{index}]"), visit);
        }
    });
    value.fields_ref(&mut |fields| {
        for field in fields {
            let dot = if path.is_empty() { "" } else { "." };
            each_setting(field.value.field_value_as_reflect(), &format!("{path}{dot}{}", field.metadata.name), visit);
        }
    });
}
