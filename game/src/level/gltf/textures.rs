//! Images and their samplers. One that cannot be used is named and left out.

use super::{
    budget::Budget,
    file::File,
    json::{label, whole},
};
use fyrox::resource::texture::{
    Texture, TextureImportOptions, TextureMagnificationFilter, TextureMinificationFilter, TextureResource,
    TextureWrapMode,
};
use gltf::json::texture as gl;
use image::{ImageError, ImageReader};
use serde_json::Value;
use std::{collections::HashMap, io::Cursor};

/// Pixels along a side. Few graphics cards take more.
const LARGEST_SIDE: u32 = 16_384;
/// Where a texture may name an image besides its own `source`, the best first.
const IMAGE_EXTENSIONS: [&str; 4] = ["EXT_texture_webp", "MSFT_texture_dds", "KHR_texture_basisu", "EXT_texture_avif"];

pub(super) struct Textures<'a> {
    file: &'a File,
    fetched: Vec<Option<Result<Vec<u8>, String>>>,
    budget: Budget,
    /// By image and sampler.
    made: HashMap<(usize, Option<usize>), Result<TextureResource, String>>,
}

impl<'a> Textures<'a> {
    pub fn new(file: &'a File, fetched: Vec<Option<Result<Vec<u8>, String>>>, budget: Budget) -> Self {
        Self { file, fetched, budget, made: HashMap::new() }
    }

    /// The first of the texture's images that can be used.
    pub fn get(&mut self, index: usize) -> Option<TextureResource> {
        let texture = &self.file.json["textures"][index];
        let owners = [texture].into_iter().chain(IMAGE_EXTENSIONS.map(|name| &texture["extensions"][name]));
        let mut first_fault = None;
        for image in owners.filter_map(|owner| whole(&owner["source"])) {
            match self.make_once(image, whole(&texture["sampler"])) {
                Ok(made) => return Some(made),
                Err(cause) => first_fault.get_or_insert(format!("{} is left out: it {cause}", self.name(image))),
            };
        }
        let no_image =
            || format!("`textures[{index}]` is left out: it is not there, or has no image. Export it again.");
        self.file.notes.add(first_fault.unwrap_or_else(no_image));
        None
    }

    fn name(&self, image: usize) -> String {
        let label = label(&self.file.json, "images", image);
        match self.file.json["images"][image]["uri"].as_str().filter(|uri| !uri.starts_with("data:")) {
            Some(uri) => format!("{label}, {uri},"),
            None => label,
        }
    }

    fn make_once(&mut self, image: usize, sampler: Option<usize>) -> Result<TextureResource, String> {
        if let Some(made) = self.made.get(&(image, sampler)) {
            return made.clone();
        }
        let made = self.make(image, sampler.map_or(&Value::Null, |index| &self.file.json["samplers"][index]));
        self.made.insert((image, sampler), made.clone());
        made
    }

    fn make(&self, image: usize, sampler: &Value) -> Result<TextureResource, String> {
        let bytes = self.bytes(image)?;
        // The engine keeps a DDS as it is stored, so that cannot grow.
        if !bytes.starts_with(b"DDS ") {
            self.pay_for_pixels(bytes)?;
        }
        let texture = Texture::load_from_memory(bytes, import_options(sampler));
        texture.map(TextureResource::new_embedded).map_err(|_| "is cut short or damaged. Save it again.".to_owned())
    }

    fn bytes(&self, image: usize) -> Result<&[u8], String> {
        if let Some(Some(fetched)) = self.fetched.get(image) {
            return fetched.as_deref().map_err(String::clone);
        }
        let view = whole(&self.file.json["images"][image]["bufferView"]);
        let view = view.and_then(|index| self.file.document.views().nth(index));
        Ok(self.file.bytes(&view.ok_or("has no data. Export it again.")?))
    }

    fn pay_for_pixels(&self, bytes: &[u8]) -> Result<(), String> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from);
        let (width, height) = reader.and_then(ImageReader::into_dimensions).map_err(|error| match error {
            ImageError::Unsupported(_) => "is in a format that the kit lacks. Save it as PNG, JPEG or WebP.",
            _ => "is cut short or damaged. Save it again.",
        })?;
        if width.max(height) > LARGEST_SIDE {
            return Err(format!("is {width} by {height} pixels. Make it at most {LARGEST_SIDE} on a side."));
        }
        self.budget.spend(width as usize * height as usize, size_of::<[u8; 4]>())
    }
}

fn import_options(sampler: &Value) -> TextureImportOptions {
    let code = |name: &str| whole(&sampler[name]).unwrap_or(0) as u32;
    let wrap = |name: &str| match code(name) {
        gl::CLAMP_TO_EDGE => TextureWrapMode::ClampToEdge,
        gl::MIRRORED_REPEAT => TextureWrapMode::MirroredRepeat,
        _ => TextureWrapMode::Repeat,
    };
    let near = match code("magFilter") {
        gl::NEAREST => TextureMagnificationFilter::Nearest,
        _ => TextureMagnificationFilter::Linear,
    };
    let far = match code("minFilter") {
        gl::NEAREST => TextureMinificationFilter::Nearest,
        gl::LINEAR => TextureMinificationFilter::Linear,
        gl::NEAREST_MIPMAP_NEAREST => TextureMinificationFilter::NearestMipMapNearest,
        gl::NEAREST_MIPMAP_LINEAR => TextureMinificationFilter::NearestMipMapLinear,
        gl::LINEAR_MIPMAP_NEAREST => TextureMinificationFilter::LinearMipMapNearest,
        _ => TextureMinificationFilter::LinearMipMapLinear,
    };
    TextureImportOptions::default()
        .with_magnification_filter(near)
        .with_minification_filter(far)
        .with_s_wrap_mode(wrap("wrapS"))
        .with_t_wrap_mode(wrap("wrapT"))
}
