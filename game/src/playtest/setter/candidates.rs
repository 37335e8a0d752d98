//! Finding the field that a name means.

use super::values::Kind;
use crate::{
    engine::*,
    files::{nearest, plain_name, Entry, LineError},
    script::each_field,
};
use std::ops::RangeInclusive;

pub(super) const ANY: RangeInclusive<f64> = -1e30..=1e30;
/// How deep a node's own fields are searched.
const NODE_DEPTH: usize = 3;

/// A field that could be meant: on which script, if any, and how to make a value for it.
#[derive(Clone)]
pub(super) struct Candidate {
    pub script: Option<usize>,
    pub path: String,
    pub kind: Option<Kind>,
    pub range: RangeInclusive<f64>,
}

/// The least nested field whose path ends in `name`: on the node's scripts, and failing that on the node.
/// Groups in the middle can be left out too, as in `movement.mass`.
pub(super) fn meant_field(node: &mut Node, name: &str, entry: &Entry) -> Result<Candidate, LineError> {
    let wanted = plain_name(name);
    let mut candidates = script_fields(node);
    add_node_fields(node, "", NODE_DEPTH, &mut candidates);
    let is_meant = |found: &&Candidate| found.path == wanted || found.path.ends_with(&format!(".{wanted}"));
    let remoteness = |found: &&Candidate| (found.script.is_none(), found.path.matches('.').count());
    let is_further_in = |found: &&Candidate| {
        let ends = wanted.rsplit_once('.').zip(found.path.rsplit_once('.'));
        ends.is_some_and(|((group, field), (groups, last))| field == last && groups.starts_with(&format!("{group}.")))
    };
    let meant = candidates.iter().filter(is_meant).min_by_key(remoteness);
    meant.or_else(|| candidates.iter().filter(is_further_in).min_by_key(remoteness)).cloned().ok_or_else(|| {
        let paths = candidates.iter().map(|found| found.path.as_str());
        let names = paths.flat_map(|path| [path, path.rsplit('.').next().unwrap_or_default()]);
        let nearest = nearest(&wanted, names).unwrap_or_default();
        entry.error(&format!("is not a field of \"{}\". Did you mean `{nearest}`?", node.name()))
    })
}

fn script_fields(node: &mut Node) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for (index, script) in node.scripts_mut().enumerate() {
        each_field(script, &mut |field| {
            let range = field.least..=field.most;
            let kind = Kind::of(field.value);
            candidates.push(Candidate { script: Some(index), path: field.path.to_owned(), kind, range });
        });
    }
    candidates
}

fn add_node_fields(object: &mut dyn Reflect, prefix: &str, depth: usize, candidates: &mut Vec<Candidate>) {
    object.fields_mut(&mut |fields| {
        for field in fields
            .iter_mut()
            .filter(|field| !field.metadata.read_only && !["scripts", "resource"].contains(&field.metadata.name))
        {
            let path = format!("{prefix}{}", field.metadata.name);
            let value = field.value.field_value_as_reflect_mut();
            let kind = Kind::of(value);
            if kind.is_none() && depth > 0 && !value.type_name().contains("Resource") {
                add_node_fields(value, &format!("{path}."), depth - 1, candidates);
            }
            let range =
                field.metadata.min_value.unwrap_or(*ANY.start())..=field.metadata.max_value.unwrap_or(*ANY.end());
            candidates.push(Candidate { script: None, path, kind, range });
        }
    });
}
