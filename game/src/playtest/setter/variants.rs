//! The variants of any script's enum. Reflection can neither list nor build them, but an enum is saved as its
//! variant's number. So a copy of the script is read back with each number in turn, and `Debug` tells the name.

use crate::{
    engine::*,
    files::{Entry, LineError},
    script::each_field,
};
use fyrox::{asset::manager::ResourceManager, core::visitor::VisitorFlags, script::Script};
use std::{ops::Range, sync::Arc};

/// In saved text, a variant's number follows this.
const NUMBER_MARK: &str = "[Id<u32:";
const REGION: &str = "Script";
/// This ends the search in a type whose own `Visit` takes any number.
const MOST_VARIANTS: u32 = 1024;

/// A value with its name.
type Named<T> = (String, T);

/// The one that `entry` names, in any letter case.
pub(super) fn choose<T>(entry: &Entry, mut choices: Vec<Named<T>>) -> Result<T, LineError> {
    let given = entry.text()?;
    let letters = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    let exact = choices.iter().position(|(name, _)| name == given);
    match exact.or_else(|| choices.iter().position(|(name, _)| letters(name) == letters(given))) {
        Some(place) => Ok(choices.swap_remove(place).1),
        None => {
            let names: Vec<&str> = choices.iter().map(|(name, _)| name.as_str()).collect();
            Err(entry.error(&format!("is \"{given}\". Give one of {}.", names.join(", "))))
        }
    }
}

/// Those variants of the field at `path` that hold no data. `None` if it has none, or is no enum that is saved.
pub(super) fn unit_variants(
    script: &Script,
    path: &str,
    resources: &ResourceManager,
) -> Option<Vec<Named<Box<dyn Reflect>>>> {
    let saved = SavedScript { script, path, resources, text: saved_text(script, resources)? };
    let mut variants = saved.numbers().find_map(|place| saved.variants_at(place))?;
    variants.retain(|(name, _)| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_'));
    (!variants.is_empty()).then_some(variants)
}

fn saved_text(script: &Script, resources: &ResourceManager) -> Option<String> {
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    visitor.blackboard.register(Arc::new(resources.clone()));
    (*script.clone()).visit(REGION, &mut visitor).ok()?;
    Some(visitor.save_ascii_to_string())
}

struct SavedScript<'a> {
    script: &'a Script,
    /// Of the field in question.
    path: &'a str,
    resources: &'a ResourceManager,
    text: String,
}

impl SavedScript<'_> {
    /// Where the text has the number of each of the script's enums.
    fn numbers(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let starts = self.text.match_indices(NUMBER_MARK).map(|(at, mark)| at + mark.len());
        starts.filter_map(|start| Some(start..start + self.text[start..].find('>')?))
    }

    /// `None` if the number at `place` is another field's.
    fn variants_at(&self, place: Range<usize>) -> Option<Vec<Named<Box<dyn Reflect>>>> {
        let present: u32 = self.text[place.clone()].parse().ok()?;
        let (present_name, _) = self.field_with(&place, present)?;
        // A number that no variant has leaves the field as it was.
        let variant = |number: u32| {
            self.field_with(&place, number).filter(|(name, _)| number == present || *name != present_name)
        };
        let variants: Vec<Named<Box<dyn Reflect>>> = (0..MOST_VARIANTS).map_while(variant).collect();
        (variants.len() > 1).then_some(variants)
    }

    /// The field of a copy that is read with `number` at `place`.
    fn field_with(&self, place: &Range<usize>, number: u32) -> Option<Named<Box<dyn Reflect>>> {
        let text = format!("{}{number}{}", &self.text[..place.start], &self.text[place.end..]);
        let mut visitor = Visitor::load_from_memory(text.as_bytes()).ok()?;
        visitor.blackboard.register(Arc::new(self.resources.clone()));
        let mut copy = self.script.clone();
        // Reading may stop at a variant whose data is not in the text, but by then the field is set.
        let _ = (*copy).visit(REGION, &mut visitor);
        let mut found = None;
        each_field(&mut copy, &mut |field| {
            if field.path == self.path {
                field.value.as_reflect(&mut |value| found = value.try_clone_box().map(|own| (format!("{own:?}"), own)));
            }
        });
        found
    }
}
