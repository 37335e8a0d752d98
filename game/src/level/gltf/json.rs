//! Reading JSON that may hold anything.

use serde_json::Value;

/// A JSON number as an index or a count.
pub(super) fn whole(value: &Value) -> Option<usize> {
    value.as_u64().and_then(|number| usize::try_from(number).ok())
}

pub(super) fn float(value: &Value, default: f32) -> f32 {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite()).unwrap_or(default)
}

pub(super) fn floats<const N: usize>(value: &Value, default: [f32; N]) -> [f32; N] {
    std::array::from_fn(|index| float(&value[index], default[index]))
}

/// The items of a JSON list. What is no list has none.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn items_mut<'a>(object: &'a mut Value, list: &str) -> &'a mut [Value] {
    object.get_mut(list).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// An item as a message names it: by its place in the file, and by its name if it has one.
pub(super) fn label(json: &Value, list: &str, index: usize) -> String {
    match json[list][index]["name"].as_str() {
        Some(name) => format!("`{list}[{index}]` (\"{name}\")"),
        None => format!("`{list}[{index}]`"),
    }
}
