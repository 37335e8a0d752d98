//! The state of one node's scripts.

use super::{Ledger, Naming};
use crate::{
    engine::*,
    level::Loaders,
    net::wire::Fields,
    script::{add_script, Runs, Schedule},
};
use fyrox::{core::uuid::fmt::Simple, script::Script};
use std::collections::BTreeSet;

impl Ledger {
    /// Whether anything is sent of the node's scripts.
    pub fn has_state(node: &Node, schedule: &Schedule) -> bool {
        node.scripts().any(|script| schedule.kind(script.id()).is_some_and(|kind| kind.runs != Runs::OnServer))
    }

    pub fn state_of<'a>(
        &mut self,
        scripts: impl Iterator<Item = &'a mut Script>,
        schedule: &Schedule,
        naming: Naming,
    ) -> Fields {
        self.flatten(naming, |visitor| {
            for (name, script) in named(scripts) {
                // One that cannot be written is told of where snapshots are taken.
                let _ = match schedule.kind(script.id()).map(|kind| kind.runs) {
                    Some(Runs::AsUsual | Runs::Everywhere) => (**script).visit(&name, visitor),
                    // A clone has the settings, and nothing that is live.
                    Some(Runs::Apart) => (*script.clone()).visit(&name, visitor),
                    Some(Runs::OnServer) | None => Ok(()),
                };
            }
        })
    }

    /// Adds a script that the node lacks. `None` if a field has a path that is not known.
    pub fn give_state(&self, node: &mut Node, fields: &Fields, schedule: &Schedule, loaders: Loaders) -> Option<()> {
        let tops: BTreeSet<&[u8]> =
            fields.keys().map(|&path| Some(self.paths.names(path)?[0])).collect::<Option<_>>()?;
        for &top in &tops {
            let kind = top.get(..Simple::LENGTH).and_then(|id| schedule.kind(Uuid::try_parse_ascii(id).ok()?));
            if let Some(kind) = kind.filter(|_| !named(node.scripts_mut()).any(|(name, _)| name.as_bytes() == top)) {
                let count = node.scripts().filter(|script| script.id() == kind.id).count();
                (top == name_of(kind.id, count).as_bytes()).then(|| add_script(node, (kind.new)()));
            }
        }
        self.lay_over(fields, loaders, |visitor| {
            for (name, script) in named(node.scripts_mut()).filter(|(name, _)| tops.contains(name.as_bytes())) {
                let _ = (**script).visit(&name, visitor);
            }
        })
    }
}

fn name_of(kind: Uuid, earlier: usize) -> String {
    format!("{}{earlier}", kind.simple())
}

fn named<'a>(scripts: impl Iterator<Item = &'a mut Script>) -> impl Iterator<Item = (String, &'a mut Script)> {
    let mut seen: Vec<Uuid> = Vec::new();
    scripts.map(move |script| {
        let name = name_of(script.id(), seen.iter().filter(|&&kind| kind == script.id()).count());
        seen.push(script.id());
        (name, script)
    })
}
