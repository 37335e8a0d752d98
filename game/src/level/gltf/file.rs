use super::budget::Budget;
use crate::level::notes::Notes;
use serde_json::Value;

/// A glTF whose indices all lead somewhere.
pub(super) struct File {
    pub document: gltf::Document,
    /// The same as JSON, for the extensions that the `gltf` crate is built without.
    pub json: Value,
    pub buffers: Vec<Vec<u8>>,
    pub budget: Budget,
    pub notes: Notes,
}
