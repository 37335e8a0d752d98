//! The registered scripts, with their types erased.

use super::{mend_numbers, Aids, Check, Fault, Gizmos, Part, Phase, Runs, Stage, Tick, Waymarks};
use crate::{collide::Solids, view::Shot};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    scene::{graph::Graph, node::Node},
    script::{constructor::ScriptConstructor, Script},
};
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub id: Uuid,
    pub name: &'static str,
    pub phase: Phase,
    pub runs: Runs,
    pub new: fn() -> Script,
    pub run: fn(&mut Script, Stage, &mut Tick),
    pub drive_view: fn(&mut Script, &mut Tick, &mut Shot),
    pub gizmos: fn(&Script, &mut Gizmos),
    pub mark_ways: fn(&Script, &mut Waymarks),
    pub editors: fn(&PropertyEditorDefinitionContainer),
    check: fn(&Script, &mut Check),
    source_path: &'static str,
}

impl Kind {
    pub fn of<T: Part>() -> Self {
        let full_name = std::any::type_name::<T>();
        Self {
            id: T::type_uuid(),
            name: full_name.rsplit("::").next().unwrap_or(full_name),
            phase: T::PHASE,
            runs: T::RUNS,
            new: || Script::new(T::default()),
            run: |script, stage, tick| match (script.cast_mut::<T>(), stage) {
                (Some(part), Stage::Start) => part.start(tick),
                (Some(part), Stage::Tick) => part.tick(tick),
                (Some(part), Stage::AfterPhysics) => part.after_physics(tick),
                (Some(part), Stage::Present) => part.present(tick),
                (Some(part), Stage::Direct) => part.direct(tick),
                (Some(part), Stage::Draw(frame)) => part.draw(tick, frame),
                (None, _) => {}
            },
            check: |script, check| script.cast::<T>().into_iter().for_each(|part| part.check(check)),
            drive_view: |script, tick, shot| {
                script.cast_mut::<T>().into_iter().for_each(|part| part.drive_view(tick, shot))
            },
            gizmos: |script, gizmos| script.cast::<T>().into_iter().for_each(|part| part.gizmos(gizmos)),
            mark_ways: |script, marks| script.cast::<T>().into_iter().for_each(|part| part.mark_ways(marks)),
            editors: T::editors,
            source_path: T::source_path(),
        }
    }

    /// Hot reload swaps only the scripts that carry the plugin's `assembly_name`, whatever their crate.
    pub fn constructor(&self, assembly_name: &'static str) -> ScriptConstructor {
        ScriptConstructor {
            constructor: Box::new(self.new),
            name: self.name.to_owned(),
            source_path: self.source_path,
            assembly_name,
        }
    }

    /// Mends the script's numbers, then runs its own checks.
    pub fn check(
        &self,
        script: &mut Script,
        node: Handle<Node>,
        graph: &Graph,
        solids: &Solids,
        aids: &dyn Aids,
    ) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut check = Check { node, graph, solids, aids, script: self.name, faults: &mut faults };
        mend_numbers(script, &mut (self.new)()).into_iter().for_each(|complaint| check.fault(complaint));
        (self.check)(script, &mut check);
        faults
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Kinds(pub Vec<Kind>);

impl Kinds {
    pub fn of(&self, script: &Script) -> Option<&Kind> {
        let id = script.id();
        self.0.iter().find(|kind| kind.id == id)
    }
}
