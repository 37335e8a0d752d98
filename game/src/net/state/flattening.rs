//! From whatever can be visited to numbered fields, and back.

use super::{paths::Paths, Ids};
use crate::{
    engine::*,
    files::{Binary, Field, Region},
    level::Loaders,
    net::wire::{put, take, Fields, Value, EMPTY, HANDLE},
    script::FOR_NETWORK,
    sim::copies::reader,
};
use fyrox::core::visitor::VisitorFlags;

const INDEX: &[u8] = b"Index";
const GENERATION: &[u8] = b"Generation";

#[derive(Default)]
pub(in crate::net) struct Ledger {
    pub ids: Ids,
    pub paths: Paths,
}

/// What becomes of a field whose path has no number yet.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(in crate::net) enum Naming {
    Number,
    LeaveOut,
    /// The same, and handles are left out too: they are those of a prefab or a file.
    Original,
}

impl Ledger {
    pub fn flatten(&mut self, naming: Naming, write: impl FnOnce(&mut Visitor)) -> Fields {
        let bytes = written(FOR_NETWORK, write);
        let mut fields: Vec<(u32, Value)> = Vec::new();
        Binary::parse(&bytes).iter().for_each(|file| self.flatten_region(&file.top, 0, naming, &mut fields));
        fields.into_iter().collect()
    }

    /// Changes these fields of what `visit` visits, and leaves the rest.
    pub fn lay_over(&self, fields: &Fields, loaders: Loaders, mut visit: impl FnMut(&mut Visitor)) -> Option<()> {
        let bytes = written(FOR_NETWORK | VisitorFlags::SERIALIZE_EVERYTHING, &mut visit);
        let handles: Vec<Option<[[u8; 5]; 2]>> = fields.values().map(|value| self.stored_handle(value)).collect();
        let mut file = Binary::parse(&bytes)?;
        for ((&path, value), handle) in fields.iter().zip(&handles) {
            let names = self.paths.names(path)?;
            let (&last, above) = names.split_last()?;
            let region = above.iter().fold(&mut file.top, |region, name| region.child_or_new(name));
            if ![EMPTY, HANDLE].contains(value.first()?) {
                region.set(Field::take(last, &mut &value[..])?);
                continue;
            }
            let region = region.child_or_new(last);
            let unset = (value[0] == HANDLE && region.fields.is_empty()).then_some(&UNSET);
            for (name, stored) in [INDEX, GENERATION].into_iter().zip(handle.as_ref().or(unset).into_iter().flatten()) {
                region.set(Field::take(name, &mut &stored[..])?);
            }
        }
        let mut visitor = reader(&file.to_bytes(), loaders).ok()?;
        visitor.flags = FOR_NETWORK;
        visit(&mut visitor);
        Some(())
    }

    fn stored_handle(&self, value: &Value) -> Option<[[u8; 5]; 2]> {
        let handle = self.ids.resolve(take(&mut value.strip_prefix(&[HANDLE])?)?)?;
        Some([handle.index(), handle.generation()].map(Field::stored_u32))
    }

    fn flatten_region(&mut self, region: &Region, path: u32, naming: Naming, fields: &mut Vec<(u32, Value)>) {
        for field in region.fields.iter().filter(|field| field.is_sound()) {
            fields.extend(self.path_of(path, field.name, naming).map(|path| (path, field.stored().to_vec())));
        }
        for child in &region.children {
            let Some(path) = self.path_of(path, child.name, naming) else { continue };
            match handle_in(child) {
                Some(handle) if naming == Naming::Original && handle.is_some() => {}
                Some(handle) => {
                    let mut value = vec![HANDLE];
                    put(&mut value, &self.ids.reference(handle));
                    fields.push((path, value));
                }
                None if child.fields.is_empty() && child.children.is_empty() => fields.push((path, vec![EMPTY])),
                None => self.flatten_region(child, path, naming, fields),
            }
        }
    }

    fn path_of(&mut self, parent: u32, name: &[u8], naming: Naming) -> Option<u32> {
        self.paths.find(parent, name).or_else(|| (naming == Naming::Number).then(|| self.paths.add(parent, name))?)
    }
}

const UNSET: [[u8; 5]; 2] = [Field::stored_u32(0); 2];

fn handle_in(region: &Region) -> Option<Handle<Node>> {
    let number = |name: &[u8]| region.field(name).filter(|_| region.fields.len() == 2)?.as_u32();
    Some(Handle::new(number(INDEX)?, number(GENERATION)?))
}

fn written(flags: VisitorFlags, write: impl FnOnce(&mut Visitor)) -> Vec<u8> {
    let mut visitor = Visitor::new();
    visitor.flags = flags;
    write(&mut visitor);
    visitor.save_binary_to_vec().unwrap_or_default()
}
