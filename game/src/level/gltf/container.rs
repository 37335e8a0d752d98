//! A glTF as one JSON document and one block of bytes.

use crate::{files::decode, level::project::ignoring_case};
use base64::{engine::general_purpose::STANDARD_NO_PAD, Engine};
use fyrox::{asset::io::ResourceIo, core::futures::executor::block_on};
use serde_json::{json, Value};
use std::path::{Path, PathBuf};

const GLB_MAGIC: &[u8] = b"glTF";
const JSON_CHUNK: &[u8] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";

pub(super) struct Document {
    pub json: Value,
    pub blob: Vec<u8>,
}

/// A JSON number as an index or a count.
pub(super) fn whole(value: &Value) -> Option<usize> {
    value.as_f64().filter(|number| (0.0..4e9).contains(number)).map(|number| number as usize)
}

pub(super) fn floats<const N: usize>(value: &Value, default: [f32; N]) -> [f32; N] {
    std::array::from_fn(|index| value[index].as_f64().map_or(default[index], |number| number as f32))
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (text, blob) = if bytes.starts_with(GLB_MAGIC) { chunks(bytes)? } else { (bytes, &[][..]) };
        if text.starts_with(b"version https://git-lfs") {
            return Err("this is a Git LFS pointer, not the model. Run `git lfs pull`.".to_owned());
        }
        let text = decode(text).filter(|text| text.trim_start().starts_with('{'));
        let text = text.ok_or("at its first byte, this is not a glTF file. Export the level as glTF 2.0.")?;
        let json: Value = serde_json::from_str(&text)
            .map_err(|error| format!("its JSON is cut short or damaged: {error}. Export it again."))?;
        if !json["asset"]["version"].as_str().is_some_and(|version| version.starts_with('2')) {
            return Err("`asset.version` is missing or is not 2. Export the level as glTF 2.0.".to_owned());
        }
        for list in
            ["accessors", "bufferViews", "buffers", "images", "materials", "meshes", "nodes", "scenes", "textures"]
        {
            if !json[list].is_null() && !json[list].as_array().is_some_and(|items| items.iter().all(Value::is_object)) {
                return Err(format!("`{list}` is not a list of objects. Export it again."));
            }
        }
        Ok(Self { json, blob: blob.to_vec() })
    }

    pub fn list(&self, name: &str) -> &[Value] {
        self.json[name].as_array().map_or(&[], Vec::as_slice)
    }

    /// Takes a top-level list out of the document.
    pub fn take(&mut self, name: &str) -> Vec<Value> {
        match self.json.as_object_mut().and_then(|fields| fields.remove(name)) {
            Some(Value::Array(items)) => items,
            _ => Vec::new(),
        }
    }

    /// Adds to a top-level list, and returns the new index.
    pub fn push(&mut self, name: &str, item: Value) -> usize {
        let mut items = self.take(name);
        items.push(item);
        let index = items.len() - 1;
        self.json[name] = Value::Array(items);
        index
    }

    /// Adds bytes, and returns the index of their view.
    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.append(bytes);
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": bytes.len()}))
    }

    pub fn view(&self, index: &Value) -> Option<&[u8]> {
        let view = self.list("bufferViews").get(whole(index)?)?;
        self.blob.get(whole(&view["byteOffset"])?..)?.get(..whole(&view["byteLength"])?)
    }

    /// Brings every buffer into the one block. The engine reads neither `%20` nor ordinary base64.
    pub fn gather_buffers(&mut self, path: &Path, io: &dyn ResourceIo) -> Result<(), String> {
        let mut spans = Vec::new();
        let embedded = self.blob.len();
        for (index, buffer) in self.take("buffers").iter().enumerate() {
            spans.push(match buffer["uri"].as_str() {
                Some(uri) => {
                    let bytes = fetch(uri, path, io).map_err(|cause| format!("`buffers[{index}]` {cause}"))?;
                    (self.append(&bytes), bytes.len())
                }
                None => (0, embedded),
            });
        }
        for (index, mut view) in self.take("bufferViews").into_iter().enumerate() {
            let (offset, length) = (whole(&view["byteOffset"]).unwrap_or(0), whole(&view["byteLength"]).unwrap_or(0));
            let span = whole(&view["buffer"])
                .and_then(|buffer| spans.get(buffer))
                .filter(|(_, size)| offset + length <= *size);
            let (start, _) = span.ok_or(format!("`bufferViews[{index}]` reaches past the end of its buffer, which is cut short. Export or copy it again."))?;
            (view["buffer"], view["byteOffset"]) = (json!(0), json!(start + offset));
            self.push("bufferViews", view);
        }
        Ok(())
    }

    pub fn into_glb(mut self) -> Result<Vec<u8>, String> {
        self.append(&[0; 4]);
        self.json["buffers"] = json!([{"byteLength": self.blob.len()}]);
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let size =
            |bytes: usize| u32::try_from(bytes).map(u32::to_le_bytes).map_err(|_| "it is over 4 GB. Split it up.");
        let header = [GLB_MAGIC, &2_u32.to_le_bytes(), &size(28 + text.len() + self.blob.len())?].concat();
        Ok([&header[..], &size(text.len())?[..], JSON_CHUNK, &text, &size(self.blob.len())?, BINARY_CHUNK, &self.blob]
            .concat())
    }

    fn append(&mut self, bytes: &[u8]) -> usize {
        let offset = self.blob.len().next_multiple_of(4);
        self.blob.resize(offset, 0);
        self.blob.extend_from_slice(bytes);
        offset
    }
}

/// The JSON and the binary chunk of a `.glb`.
fn chunks(bytes: &[u8]) -> Result<(&[u8], &[u8]), String> {
    let number = |at: usize| Some(u32::from_le_bytes(bytes.get(at..at + 4)?.try_into().ok()?) as usize);
    let cut_short =
        || format!("it is cut short at byte {} of {}. Export or copy it again.", bytes.len(), number(8).unwrap_or(20));
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..number(at)?);
    let text = chunk(12).filter(|_| number(8).is_some_and(|whole| whole <= bytes.len())).ok_or_else(cut_short)?;
    let next = 20 + text.len();
    let has_blob = bytes.get(next + 4..next + 8) == Some(BINARY_CHUNK);
    Ok((text, if has_blob { chunk(next).ok_or_else(cut_short)? } else { &[] }))
}

/// The bytes of a `data:` URI, or of a file beside the model.
pub(super) fn fetch(uri: &str, model: &Path, io: &dyn ResourceIo) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let plain = data.replace('-', "+").replace('_', "/").replace(|c: char| c == '=' || c.is_whitespace(), "");
        return STANDARD_NO_PAD
            .decode(plain)
            .map_err(|error| format!("holds damaged base64 ({error}). Export it again."));
    }
    let folder = model.parent().unwrap_or(Path::new(""));
    let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let by_name = decoded.rsplit('/').next().unwrap_or(uri);
    let candidates: Vec<PathBuf> = [&decoded, uri, by_name].iter().map(|name| folder.join(name)).collect();
    let forgiving = candidates.iter().filter_map(|candidate| ignoring_case(candidate));
    let mut files = candidates.iter().cloned().chain(forgiving).filter(|file| block_on(io.is_file(file)));
    let bytes = files.find_map(|file| block_on(io.load_file(&file)).ok());
    bytes.ok_or(format!("needs the file \"{decoded}\", which is not beside it. Copy it there, or export as .glb."))
}
