//! Health, things to use, levels, saved games and a game's own HUD.

mod doors;
mod edited_levels;
mod health;
mod hud;
mod levels;
mod playtests;
mod saves;
mod starts;
mod trap;

use crate::{own_project::OwnProject, support::*};
use pawnkit::{parts::Health, script::Hit};

pub fn spawn_under(rig: &mut Rig, prefab: &str, parent: Handle<Node>) -> Handle<Node> {
    let node = rig.spawn(prefab, [0.0; 3]);
    rig.graph_mut().link_nodes(node, parent);
    node
}

pub fn spawn_named(rig: &mut Rig, prefab: &str, name: &str, pose: impl Into<Pose>) -> Handle<Node> {
    let node = rig.spawn(prefab, pose);
    rig.graph_mut()[node].set_name(name);
    node
}

pub fn mortal(rig: &mut Rig, prefab: &str, pose: impl Into<Pose>) -> Handle<Node> {
    let node = rig.spawn(prefab, pose);
    spawn_under(rig, "health", node);
    node
}

pub fn hurt(rig: &mut Rig, victim: Handle<Node>, damage: f32) {
    rig.with_tick(|tick| tick.hit(victim, Hit::new(damage, Handle::NONE)));
}

pub fn health(rig: &Rig, owner: Handle<Node>) -> f32 {
    Health::of(rig.graph(), owner).expect("it has no health").current()
}

/// Saves `data/levels/NAME`, with a floor and what `build` adds.
pub fn make_level(project: &OwnProject, name: &str, build: impl FnOnce(&mut Rig)) {
    let mut rig = Rig::with(project.kit().register::<Purse>(), 60.0);
    rig.add(Block::floor(400.0).named("floor"));
    build(&mut rig);
    project.save(&mut rig, &format!("data/levels/{name}"));
}

pub fn play(project: &OwnProject, name: &str, rate: f32) -> Rig {
    Rig::with(project.kit().register::<Purse>().with_level(format!("data/levels/{name}")), rate)
}

/// A game's own script, with a setting, plain state and `Live` state that names a node.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "6d3f0b52-8e17-4c9a-a4d6-1f7b2c905e38")]
#[visit(optional)]
pub struct Purse {
    pub size: Setting<u32>,
    pub times_initialised: u32,
    #[reflect(hidden)]
    pub coins: Live<Vec<u32>>,
    #[reflect(hidden)]
    pub giver: Live<Handle<Node>>,
}

impl ScriptTrait for Purse {
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.times_initialised += 1;
        Ok(())
    }
}

impl Part for Purse {
    const PHASE: Phase = Phase::Parts;
}
