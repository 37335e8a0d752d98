//! The fields in which a script differs from the one that was placed. The rest go on following the level.

use crate::{
    engine::*,
    files::{Binary, Region},
};
use fyrox::core::visitor::VisitorFlags;

/// What the engine stores beside a `Setting`'s value.
const FLAGS: &[u8] = b"Flags";

/// With `Live` state, and the settings that follow a prefab.
pub(super) fn written(name: &str, value: &mut dyn Visit) -> Result<Vec<u8>, VisitError> {
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    value.visit(name, &mut visitor)?;
    visitor.save_binary_to_vec()
}

pub(super) struct Patch {
    pub bytes: Vec<u8>,
    /// Whether it holds more than the engine's own note that the script has been initialised.
    pub has_state: bool,
}

/// What makes `now` of `placed`. Both are [`written`] scripts.
pub(super) fn difference(placed: &[u8], now: &[u8]) -> Option<Patch> {
    let placed = Binary::parse(placed)?;
    let mut patch = Binary::parse(now)?;
    leave_out_alike(&mut patch.top, &placed.top, 0);
    let has_state = patch.top.children.iter().any(|script| !script.children.is_empty());
    Some(Patch { bytes: patch.to_bytes(), has_state })
}

pub(super) fn patched(placed: &[u8], patch: &[u8]) -> Option<Vec<u8>> {
    let mut whole = Binary::parse(placed)?;
    lay_over(&mut whole.top, Binary::parse(patch)?.top, 0);
    Some(whole.to_bytes())
}

/// The file's top, the engine's wrapper and the script itself are taken field by field, and so is a struct of
/// settings. Anything else is kept whole: half of a list would mean nothing.
fn is_taken_apart(placed: &Region, depth: usize) -> bool {
    fn holds_settings(region: &Region) -> bool {
        region.children.iter().any(|child| child.field(FLAGS).is_some() || holds_settings(child))
    }
    let is_list = [&b"Length"[..], b"Count", b"IsSome", b"Id"].iter().any(|mark| placed.field(mark).is_some());
    depth <= 2 || (placed.field(FLAGS).is_none() && !is_list && holds_settings(placed))
}

fn leave_out_alike(now: &mut Region, placed: &Region, depth: usize) {
    now.fields.retain(|field| placed.field(field.name) != Some(field));
    now.children.retain_mut(|child| match placed.child(child.name) {
        Some(placed) if is_taken_apart(placed, depth + 1) => {
            leave_out_alike(child, placed, depth + 1);
            !child.fields.is_empty() || !child.children.is_empty()
        }
        Some(placed) => {
            let is_alike =
                child.fields.iter().all(|field| field.name == FLAGS || placed.field(field.name) == Some(field));
            !is_alike || child.children != placed.children
        }
        None => true,
    });
}

fn lay_over<'a>(placed: &mut Region<'a>, patch: Region<'a>, depth: usize) {
    placed.fields.retain(|field| patch.field(field.name).is_none());
    placed.fields.extend(patch.fields);
    for child in patch.children {
        match placed.children.iter_mut().find(|old| old.name == child.name) {
            Some(old) if is_taken_apart(old, depth + 1) => lay_over(old, child, depth + 1),
            Some(old) => *old = child,
            None => placed.children.push(child),
        }
    }
}

/// All that looks like a node's handle in what `value` stores, its blobs included.
pub(super) fn handles_in(value: &mut dyn Visit) -> Vec<Handle<Node>> {
    let mut handles: Vec<Handle<Node>> = Vec::new();
    find_handles(&written("Value", value).unwrap_or_default(), &mut handles);
    handles
}

fn find_handles(bytes: &[u8], handles: &mut Vec<Handle<Node>>) {
    let is_binary = bytes.starts_with(Visitor::MAGIC_BINARY_CURRENT.as_bytes());
    let mut waiting: Vec<Region> =
        is_binary.then(|| Binary::parse(bytes)).flatten().map(|it| it.top).into_iter().collect();
    while let Some(region) = waiting.pop() {
        let number = |name: &[u8]| region.field(name)?.as_u32();
        let handle = number(b"Index").zip(number(b"Generation")).map(|(index, age)| Handle::new(index, age));
        handles.extend(handle.filter(|handle| handle.is_some()));
        region.fields.iter().filter_map(|field| field.as_blob()).for_each(|blob| find_handles(blob, handles));
        waiting.extend(region.children);
    }
}
