//! One field's new value.

use super::{
    candidates::{meant_field, Candidate, ANY},
    values::Kind,
    variants::{choose, unit_variants},
};
use crate::{
    engine::*,
    files::{Entry, LineError, Value},
};
use fyrox::asset::manager::ResourceManager;

/// A field as a playtest names it.
#[derive(Clone, Copy)]
pub(in crate::playtest) struct Target<'a> {
    /// Nodes that the value names are looked for under this one first.
    pub root: Handle<Node>,
    pub node: Handle<Node>,
    pub field: &'a str,
    /// A script's numbers are mended when it starts. Later, one that is out of range is refused.
    pub is_in_play: bool,
}

/// A value that is fit for a field.
pub(in crate::playtest) struct Change {
    node: Handle<Node>,
    script: Option<usize>,
    path: String,
    value: Box<dyn Reflect>,
}

fn refusal(entry: &Entry) -> LineError {
    entry.error("cannot be set from a playtest. Change it in the prefab.")
}

impl Change {
    pub fn new(
        graph: &mut Graph,
        resources: &ResourceManager,
        target: Target,
        entry: &Entry,
    ) -> Result<Self, LineError> {
        let Target { root, node, field, is_in_play } = target;
        let Candidate { script, path, kind, range } = meant_field(&mut graph[node], field, entry)?;
        let value: Box<dyn Reflect> = match (kind, &entry.value) {
            (Some(Kind::Number), Value::Number(number)) if script.is_some() && !is_in_play => Box::new(*number as f32),
            (Some(kind), _) => kind.read(entry, if is_in_play { &range } else { &ANY }, graph, root, resources)?,
            (None, _) => {
                let script = script.and_then(|index| graph[node].scripts().nth(index));
                let variants = script.and_then(|script| unit_variants(script, &path, resources));
                choose(entry, variants.ok_or_else(|| refusal(entry))?)?
            }
        };
        Ok(Self { node, script, path, value })
    }

    pub fn apply(self, graph: &mut Graph, entry: &Entry) -> Result<(), LineError> {
        let Self { node, script, path, value } = self;
        let mut is_set = false;
        let target: Option<&mut dyn Reflect> = match script {
            Some(index) => graph[node].scripts_mut().nth(index).map(|script| script as &mut dyn Reflect),
            None => Some(&mut graph[node]),
        };
        if let Some(target) = target {
            target.set_field_by_path(&path, value, &mut |result| is_set = result.is_ok());
        }
        is_set.then_some(()).ok_or_else(|| refusal(entry))
    }
}
