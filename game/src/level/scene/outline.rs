//! What a scene's text says of it, before the engine has read it.

use super::{damage::damaged, hierarchy, region::Region, values};
use crate::engine::*;
use fyrox::engine::SerializationContext;

pub(in crate::level) struct Outline<'a>(Region<'a>);

impl<'a> Outline<'a> {
    /// The outline of a scene that is safe to give to the engine.
    pub fn checked(text: &'a str) -> Result<Self, String> {
        let top = Region::parse(text)?;
        let graph = top.at("Scene/Graph").ok_or_else(|| damaged("it has no nodes"))?;
        hierarchy::check(graph).map_err(damaged)?;
        values::check(&top)?;
        Ok(Self(top))
    }

    /// The files that it uses.
    pub fn assets(&self) -> Vec<Uuid> {
        self.0.all().filter(|region| region.children.is_empty()).filter_map(|region| region.parsed("Uuid")).collect()
    }

    /// The engine drops a script that it does not know, and the node's later ones, without a word.
    pub fn unknown_scripts(&self, known: &SerializationContext) -> Vec<String> {
        let mut faults = Vec::new();
        for record in self.0.at("Scene/Graph/Pool/Records").into_iter().flat_map(|records| &records.children) {
            let scripts = record.all().filter(|region| region.at("ScriptData").is_some());
            let ids = scripts.filter_map(|script| script.parsed::<Uuid>("TypeUuid"));
            faults.extend(ids.filter(|id| !known.script_constructors.map().contains_key(id)).map(|id| {
                format!(
                    "Node \"{}\": its script {id} is not in this game, so it and any after it were left out. Register the script, or remove it from the node.",
                    record.node_name()
                )
            }));
        }
        faults
    }
}
