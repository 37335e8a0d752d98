//! The numbers and arrays in the engine's own fields. Those of a script are mended when it starts.

use super::{
    damage::damaged,
    region::{Field, Region},
};
use crate::level::limits::LARGEST;

/// A field with one of these in its name may be endless.
const LIMITS: [&str; 3] = ["Max", "Min", "Limit"];
/// Counts of work that the engine does in every tick, by a part of their names, and the most that each may be.
const WORK: [(&str, u64); 3] = [("Iterations", 1000), ("Substeps", 1000), ("SpawnRate", 1_000_000)];
/// Regions that hold a game's own data.
const GAMES_OWN: [&str; 3] = ["ScriptData", "Properties", "UserData"];
/// The engine itself saves NaN here, after a transition that takes no time.
const MAY_BE_NAN: &str = "BlendFactor";
/// Regions that only wrap a value.
const WRAPPERS: [&str; 3] = ["Value", "Data", "0"];
/// Bytes in an element of each type of array.
const ELEMENT_SIZES: [usize; 10] = [1, 1, 2, 2, 4, 4, 8, 8, 4, 8];

/// Where a region is.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    node: Option<&'a str>,
    /// The nearest name that says what the region is.
    owner: &'a str,
    is_limit: bool,
    is_games_own: bool,
}

pub(super) fn check(top: &Region) -> Result<(), String> {
    check_region(top, Context::default())
}

fn check_region<'a>(region: &Region<'a>, mut context: Context<'a>) -> Result<(), String> {
    if region.name == "NodeData" {
        context.node = Some(region.node_name());
    }
    if !WRAPPERS.contains(&region.name) {
        context.owner = region.name;
    }
    context.is_limit |= is_limit(region.name);
    context.is_games_own |= GAMES_OWN.contains(&region.name);
    for field in &region.fields {
        if field.kind == "podarray" && array_size(field.value).is_none() {
            return Err(damaged(format!("the array at line {} has the wrong type", region.line)));
        }
        let name = if WRAPPERS.contains(&field.name) { context.owner } else { field.name };
        let is_bad = !is_usable(field, context.is_limit || is_limit(name)) || is_too_much_work(name, field.value);
        if is_bad && !context.is_games_own && name != MAY_BE_NAN {
            return Err(complaint(name, field.value, region.line, context.node));
        }
    }
    if region.field("VertexCount").is_some() && !holds_its_vertices(region) {
        return Err(damaged(format!("the vertices at line {} do not match their data", region.line)));
    }
    region.children.iter().try_for_each(|child| check_region(child, context))
}

fn is_limit(name: &str) -> bool {
    LIMITS.iter().any(|word| name.contains(word))
}

fn is_usable(field: &Field, is_limit: bool) -> bool {
    let is_rotation = matches!(field.kind, "quat" | "complex");
    if !is_rotation && !field.kind.ends_with("f32") && !field.kind.ends_with("f64") && !field.kind.starts_with("mat") {
        return true;
    }
    // The engine reports what is no number at all.
    let numbers = || field.value.split(';').filter_map(|part| part.split_whitespace().next()?.parse::<f32>().ok());
    let is_in_range = |number: f32| number.abs() <= if is_limit { f32::INFINITY } else { LARGEST };
    numbers().all(is_in_range) && (!is_rotation || numbers().any(|number| number.abs() > f32::EPSILON))
}

fn is_too_much_work(name: &str, value: &str) -> bool {
    WORK.iter().any(|&(word, most)| name.contains(word) && value.parse().is_ok_and(|count: u64| count > most))
}

fn complaint(name: &str, value: &str, line: usize, node: Option<&str>) -> String {
    let owner = node.map_or("the scene".to_owned(), |node| format!("the node \"{node}\""));
    let value: String = value.chars().take(60).collect();
    format!(
        "at line {line}, `{name}` of {owner} is {value}, which the engine cannot use. \
        Give it an ordinary value in a text editor, or restore the file."
    )
}

/// The bytes in `type; element size; base64`, if they are whole elements of that type.
fn array_size(value: &str) -> Option<usize> {
    let mut parts = value.split(';').map(str::trim);
    let element = *ELEMENT_SIZES.get(parts.next()?.parse::<usize>().ok()?)?;
    let declared: usize = parts.next()?.parse().ok()?;
    let bytes = parts.next()?.split_whitespace().next().unwrap_or("").trim_end_matches('=').len() * 3 / 4;
    (declared == element && bytes.is_multiple_of(element)).then_some(bytes)
}

fn holds_its_vertices(buffer: &Region) -> bool {
    let Some(size) = buffer.parsed::<u8>("VertexSize") else { return false };
    let Some(count) = buffer.parsed::<u32>("VertexCount") else { return false };
    let is_inside = |attribute: &Region| {
        let number = |name: &str| attribute.parsed::<u8>(name).map_or(0, usize::from);
        // The types are f32, u32, u16 and u8.
        let kind = attribute.at("DataType").and_then(|kind| kind.parsed::<usize>("Id")).unwrap_or(0);
        let is_position = attribute.at("Usage").and_then(|usage| usage.field("Id")) == Some("0");
        let bytes = number("Size") * [4, 4, 2, 1].get(kind).unwrap_or(&4);
        number("Offset") + bytes.max(if is_position { size_of::<[f32; 3]>() } else { 0 }) <= usize::from(size)
    };
    let stored = buffer.field("Data").and_then(array_size);
    stored.is_some_and(|stored| stored as u64 == u64::from(size) * u64::from(count))
        && buffer.all().filter(|region| region.field("Offset").is_some()).all(is_inside)
}
