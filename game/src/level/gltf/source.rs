//! Reading a glTF, and the files that it names.

use super::{json::items, meshopt::is_meshopt_fallback};
use crate::{files::decode, level::project::ignoring_case};
use base64::{engine::general_purpose::STANDARD_NO_PAD, Engine};
use fyrox::asset::io::ResourceIo;
use gltf::Glb;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The bytes of a `.glb` before its JSON.
const GLB_HEADERS: usize = 20;

/// A glTF as it is stored. Nothing in it can be trusted yet.
pub(in crate::level) struct Source {
    pub(super) json: Value,
    pub(super) buffers: Vec<Vec<u8>>,
    /// For each image that has a `uri`, its bytes or why they cannot be had.
    pub(super) images: Vec<Option<Result<Vec<u8>, String>>>,
    /// The bytes of all its files together.
    pub(super) size: usize,
}

impl Source {
    pub async fn read(path: &Path, bytes: &[u8], io: &dyn ResourceIo) -> Result<Self, String> {
        let (json, mut embedded) = parse(bytes)?;
        let mut beside = Beside { folder: path.parent().unwrap_or(Path::new("")), io, size: 0 };
        let mut buffers = Vec::new();
        for (index, buffer) in items(&json["buffers"]).iter().enumerate() {
            buffers.push(match buffer["uri"].as_str() {
                _ if is_meshopt_fallback(buffer) => Vec::new(),
                Some(uri) => beside.fetch(uri).await.map_err(|cause| format!("`buffers[{index}]` {cause}"))?,
                None => std::mem::take(&mut embedded),
            });
        }
        let mut images = Vec::new();
        for image in items(&json["images"]) {
            images.push(match image["uri"].as_str() {
                Some(uri) => Some(beside.fetch(uri).await),
                None => None,
            });
        }
        Ok(Self { json, buffers, images, size: bytes.len() + beside.size })
    }
}

/// The JSON, and the binary chunk if there is one.
fn parse(bytes: &[u8]) -> Result<(Value, Vec<u8>), String> {
    if !bytes.starts_with(b"glTF") {
        return Ok((parse_json(bytes)?, Vec::new()));
    }
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length) as usize);
    let length = length.unwrap_or_default().max(GLB_HEADERS);
    let cut_short = || format!("it is cut short at byte {} of {length}. Export or copy it again.", bytes.len());
    let glb = Glb::from_slice(bytes.get(..length).ok_or_else(cut_short)?)
        .map_err(|error| format!("it is damaged, or older than glTF 2.0 ({error}). Export it again."))?;
    Ok((parse_json(&glb.json)?, glb.bin.unwrap_or_default().into_owned()))
}

fn parse_json(bytes: &[u8]) -> Result<Value, String> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("this is a Git LFS pointer, not the model. Run `git lfs pull`.".to_owned());
    }
    let text = decode(bytes).filter(|text| text.trim_start().starts_with('{'));
    let text = text.ok_or("at its first byte, this is not a glTF file. Export the level as glTF 2.0.")?;
    let mut json: Value = serde_json::from_str(&text)
        .map_err(|error| format!("its JSON is cut short or damaged: {error}. Export it again."))?;
    if !json["asset"]["version"].as_str().is_some_and(|version| version.starts_with('2')) {
        return Err("`asset.version` is missing or is not 2. Export the level as glTF 2.0.".to_owned());
    }
    tidy(&mut json);
    Ok(json)
}

/// An index may be written as `1.0`, and some exporters write `null` for what they leave out.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|&number| f64::from(number as u32) == number) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}

/// The files beside a model.
struct Beside<'a> {
    folder: &'a Path,
    io: &'a dyn ResourceIo,
    /// The bytes that have been read from them.
    size: usize,
}

impl Beside<'_> {
    async fn fetch(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            return from_base64(data);
        }
        let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let by_name = decoded.rsplit('/').next().unwrap_or(uri);
        let mut candidates: Vec<PathBuf> = [&decoded, uri, by_name].map(|name| self.folder.join(name)).into();
        let in_other_case: Vec<PathBuf> = candidates.iter().filter_map(|file| ignoring_case(file)).collect();
        candidates.extend(in_other_case);
        for file in &candidates {
            if !self.io.is_file(file).await {
                continue;
            }
            if let Ok(bytes) = self.io.load_file(file).await {
                self.size += bytes.len();
                return Ok(bytes);
            }
        }
        Err(format!("needs the file \"{decoded}\", which is not beside it. Copy it there, or export as .glb."))
    }
}

/// In either alphabet, padded or not.
fn from_base64(data: &str) -> Result<Vec<u8>, String> {
    let plain = data.replace('-', "+").replace('_', "/").replace(|c: char| c == '=' || c.is_whitespace(), "");
    STANDARD_NO_PAD.decode(plain).map_err(|error| format!("holds damaged base64 ({error}). Export it again."))
}
