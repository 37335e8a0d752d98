//! Letters that the engine's font lacks, from the system's fonts.

use crate::{files::disk, platform::IS_IN_BROWSER};
use fyrox_ui::font::{Font, FontResource, FontStyles, BUILT_IN_FONT};
use std::{collections::BTreeSet, path::Path};

/// Font families that cover many scripts are tried first.
const PREFERRED: [&str; 7] =
    ["noto sans cjk", "yahei", "pingfang", "hiragino", "wenquanyi", "droid sans fallback", "dejavu sans"];
const ATLAS_PAGE: usize = 1024;

#[derive(Default)]
pub(super) struct Fonts {
    /// The system's fonts are listed only when a letter is first found missing.
    system: Option<fontdb::Database>,
    fallbacks: Vec<FontResource>,
    sought: BTreeSet<char>,
}

impl Fonts {
    /// A font that has the most of the letters of `text`, with the others behind it.
    pub fn for_text(&mut self, text: &str) -> FontResource {
        let built_in = BUILT_IN_FONT.resource();
        let lacking: Vec<char> = text.chars().filter(|&letter| !letter.is_ascii() && !has(&built_in, letter)).collect();
        for &letter in &lacking {
            if self.sought.insert(letter) && !self.fallbacks.iter().any(|font| has(font, letter)) {
                let found = self.find(letter);
                self.fallbacks.extend(found);
            }
        }
        let best = self.fallbacks.iter().max_by_key(|font| lacking.iter().filter(|&&letter| has(font, letter)).count());
        best.filter(|_| !lacking.is_empty()).cloned().unwrap_or(built_in)
    }

    fn find(&mut self, letter: char) -> Option<FontResource> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            if IS_IN_BROWSER {
                own_fonts().for_each(|bytes| system.load_font_data(bytes));
            }
            system
        });
        let mut faces: Vec<&fontdb::FaceInfo> = system.faces().filter(|face| face.index == 0).collect();
        faces.sort_by_cached_key(|face| {
            let family = face.families.first().map_or(String::new(), |(name, _)| name.to_lowercase());
            let rank = PREFERRED.iter().position(|name| family.contains(name)).unwrap_or(PREFERRED.len());
            (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), rank, family)
        });
        let load = |bytes: &[u8], _: u32| {
            ttf_parser::Face::parse(bytes, 0).ok()?.glyph_index(letter)?;
            Font::from_memory(bytes, ATLAS_PAGE, FontStyles::default(), vec![Some(BUILT_IN_FONT.resource())]).ok()
        };
        faces.iter().find_map(|face| system.with_face_data(face.id, load)?).map(FontResource::new_embedded)
    }
}

fn has(font: &FontResource, letter: char) -> bool {
    font.state().data().and_then(|font| font.inner.as_ref().map(|glyphs| glyphs.has_glyph(letter))).unwrap_or(false)
}

/// A page cannot read the system's fonts, so the game's own serve.
fn own_fonts() -> impl Iterator<Item = Vec<u8>> {
    let is_font = |file: &Path| {
        ["ttf", "otf"].iter().any(|font| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(font)))
    };
    disk::files_under(Path::new("data"))
        .into_iter()
        .filter(move |file| is_font(file))
        .flat_map(|file| disk::read(&file))
}
