//! What play has changed of one node: finding it out, and doing it again.

use super::{
    format::{Blob, ChangedScript, ChangedSetting, Changes, ClipState},
    patches::{difference, patched, written},
    values::Value,
};
use crate::{
    control::Pawn,
    engine::*,
    level::{Loaders, StaticCollision},
    nodes,
    script::{add_script, Schedule},
    sim::differences::{differences, give},
};
use fyrox::{
    engine::SerializationContext,
    scene::animation::{Animation, AnimationPlayer},
    script::Script,
};
use std::sync::Arc;

const REGION: &str = "Script";

/// What is needed to compare scripts.
#[derive(Clone, Copy)]
pub(in crate::sim) struct ScriptKinds<'a> {
    pub constructors: &'a SerializationContext,
    pub schedule: &'a Schedule,
}

impl Changes {
    /// All but its parent and its scripts. `is_animated` leaves out what a pawn's clips do to it.
    pub fn of(now: &Node, placed: &Node, is_animated: bool) -> Self {
        let is_pawn = now.try_get_script_component::<Pawn>().is_some();
        let pose = Some(nodes::local_pose(now)).filter(|&pose| is_pawn || pose != nodes::local_pose(placed));
        let scale = Some(**now.local_transform().scale()).filter(|&scale| scale != **placed.local_transform().scale());
        let kept = |(path, value): (String, Box<dyn Reflect>)| {
            Some(ChangedSetting { value: Value::of(&*value).filter(|_| !path.contains("local_transform"))?, path })
        };
        // What a sound is doing is no part of the game.
        let settings = if now.is_sound() { Vec::new() } else { differences(placed, now) };
        let placed_clips = clips_of(placed);
        Self {
            name: (now.name() != placed.name()).then(|| now.name_owned()),
            pose: pose.filter(|_| is_pawn || !is_animated),
            scale: scale.filter(|_| !is_animated),
            settings: settings.into_iter().filter_map(kept).collect(),
            clips: clips_of(now).into_iter().filter(|clip| !is_animated && !placed_clips.contains(clip)).collect(),
            ..Self::default()
        }
    }

    /// All but its parent. The error is a cause and its cure.
    pub fn give_to(&self, node: &mut Node, loaders: Loaders) -> Result<(), String> {
        self.name.iter().for_each(|name| node.set_name(name));
        if let Some(pose) = self.pose.filter(|pose| pose.is_finite()) {
            nodes::set_local_pose(node, pose);
        }
        self.scale.into_iter().for_each(|scale| node.set_scale(scale));
        for ChangedSetting { path, value } in &self.settings {
            value.boxed().map(|value| give(node, path, value));
        }
        self.clips.iter().for_each(|clip| _ = clip.give_to(node));
        self.scripts.iter().try_for_each(|script| script.give_to(node, loaders))
    }
}

fn clips_of(node: &Node) -> Vec<ClipState> {
    let state = |clip: &Animation| ClipState {
        name: clip.name().to_owned(),
        time: clip.time_position(),
        speed: clip.speed(),
        is_enabled: clip.is_enabled(),
    };
    node.cast::<AnimationPlayer>().into_iter().flat_map(|player| player.animations().iter()).map(state).collect()
}

impl ClipState {
    fn give_to(&self, node: &mut Node) -> Option<()> {
        let clips = node.cast_mut::<AnimationPlayer>()?.animations_mut().get_value_mut_silent();
        let (_, clip) = clips.find_by_name_mut(&self.name)?;
        clip.set_time_position(self.time).set_speed(self.speed).set_enabled(self.is_enabled);
        Some(())
    }
}

impl ChangedScript {
    /// `placed` are copies of the scripts that the node began with. Those that were removed come last, last first.
    pub fn all(now: &mut Node, mut placed: Vec<Script>, kinds: ScriptKinds) -> Result<Vec<Self>, VisitError> {
        let mut seen: Vec<Uuid> = Vec::new();
        let mut changed: Vec<Self> = Vec::new();
        for script in now.scripts_mut() {
            let kind = script.id();
            let place = next_place(&mut seen, kind);
            let old = placed.iter().position(|old| old.id() == kind).map(|index| placed.remove(index));
            let is_new = old.is_none();
            let old = old.or_else(|| kinds.constructors.script_constructors.try_create(&kind));
            let mut old = old.ok_or_else(|| VisitError::User("it is not registered".to_owned()))?;
            // Its bodies are built again.
            let is_kept = script.cast::<StaticCollision>().is_none();
            let now = if is_kept { written(REGION, script)? } else { written(REGION, &mut script.clone())? };
            let patch = difference(&written(REGION, &mut old)?, &now).ok_or(VisitError::NotSupportedFormat)?;
            // An ordinary script must not run its `on_init` twice.
            if is_new || patch.has_state || !kinds.schedule.knows(kind) {
                changed.push(Self { kind, place, patch: Some(Blob(patch.bytes)) });
            }
        }
        let removed =
            placed.iter().map(|old| Self { kind: old.id(), place: next_place(&mut seen, old.id()), patch: None });
        changed.extend(removed.collect::<Vec<Self>>().into_iter().rev());
        Ok(changed)
    }

    fn give_to(&self, node: &mut Node, loaders: Loaders) -> Result<(), String> {
        let is_of_kind = |&index: &usize| node.script(index).is_some_and(|script| script.id() == self.kind);
        let found = (0..node.script_count()).filter(is_of_kind).nth(self.place as usize);
        let Some(Blob(patch)) = &self.patch else {
            found.into_iter().for_each(|index| node.remove_script(index));
            return Ok(());
        };
        let name = node.name_owned();
        if found.is_none() {
            let unknown = || format!("\"{name}\" had the script {}, which the game lacks. Register it.", self.kind);
            add_script(node, loaders.scripts.script_constructors.try_create(&self.kind).ok_or_else(unknown)?);
        }
        let index = found.unwrap_or(node.script_count() - 1);
        let Some(script) = node.script_mut(index) else { return Ok(()) };
        read_over(script, patch, loaders).map_err(|error| {
            format!("the script of \"{name}\" cannot read what it saved ({error}). Mark it `#[visit(optional)]`.")
        })
    }
}

fn next_place(seen: &mut Vec<Uuid>, kind: Uuid) -> u32 {
    seen.push(kind);
    seen.iter().filter(|&&other| other == kind).count() as u32 - 1
}

fn read_over(script: &mut Script, patch: &[u8], loaders: Loaders) -> VisitResult {
    let whole = patched(&written(REGION, script)?, patch).ok_or(VisitError::NotSupportedFormat)?;
    script.visit(REGION, &mut reader(&whole, loaders)?)
}

pub(crate) fn reader(bytes: &[u8], loaders: Loaders) -> Result<Visitor, VisitError> {
    crate::files::check_lengths(bytes).map_err(VisitError::User)?;
    let mut visitor = Visitor::load_binary_from_memory(bytes)?;
    visitor.blackboard.register(Arc::new(loaders.resources.clone()));
    visitor.blackboard.register(loaders.scripts.clone());
    visitor.blackboard.register(loaders.types.clone());
    Ok(visitor)
}
