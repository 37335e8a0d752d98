//! The traits that a game implements.

use fyrox::{
    plugin::Plugin,
    scene::{debug::Line, Scene},
    script::Script,
};
use pawnkit::{hot::Game, prelude::*, Pawnkit};
use std::path::PathBuf;

#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "7d1e4b90-5c36-4a8f-b2d7-0e9f63a1c548")]
struct Least;

impl ScriptTrait for Least {}

impl Part for Least {
    const PHASE: Phase = Phase::Parts;
}

#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "c2a85f17-9e04-4d63-8b1c-46f7d0e3b9a2")]
struct Most;

impl ScriptTrait for Most {}

impl Part for Most {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, _: &mut Tick) {}
    fn tick(&mut self, _: &mut Tick) {}
    fn after_physics(&mut self, _: &mut Tick) {}
    fn check(&self, _: &mut Check) {}
    fn gizmos(&self, _: &mut Gizmos) {}
    fn editors(_: &Editors) {}
}

/// A game's own plugin round the kit.
#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
struct Wrapper {
    kit: Pawnkit,
}

impl Plugin for Wrapper {}

impl Game for Wrapper {
    fn faults(&self, scene: &Scene) -> Vec<(Handle<Node>, String)> {
        self.kit.faults(scene)
    }

    fn gizmo_lines(&self, graph: &Graph, selection: &[Handle<Node>]) -> Vec<Line> {
        self.kit.gizmo_lines(graph, selection)
    }

    fn inherit_fields(&self, graph: &mut Graph, selection: &[Handle<Node>]) {
        Game::inherit_fields(&self.kit, graph, selection)
    }

    fn play_level(&mut self, level: PathBuf, is_required: bool) {
        Game::play_level(&mut self.kit, level, is_required)
    }

    fn set_status(&mut self, status: &str) {
        Game::set_status(&mut self.kit, status)
    }

    fn scripts(&self) -> Vec<(&'static str, Script)> {
        Game::scripts(&self.kit)
    }
}
