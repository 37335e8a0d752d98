use fyrox::{
    core::{pool::Handle, reflect::Reflect, visitor::Visit},
    engine::Engine,
    plugin::Plugin,
    scene::{debug::Line, graph::Graph, node::Node, Scene},
    script::ScriptTrait,
};
use pawnkit::{
    control::{Cursor, Pawn, View},
    hot::Game,
    input::{Key, RawInput},
    level::Project,
    math::{Angles, Pose, Vec2, Vec3},
    run, run_hot,
    script::{Event, EventKind, Fault, Part},
    sweep::Solids,
    Block, FileError, Pawnkit, Rig, TICK_RATES,
};
use std::{
    error::Error,
    fmt::{Debug, Display},
    path::{Path, PathBuf},
    process::ExitCode,
};

fn free_items() {
    let _: fn(Pawnkit) -> ExitCode = run;
    let _: fn(Pawnkit, &str) -> ExitCode = run_hot;
    let _: [f32; 4] = TICK_RATES;
}

fn pawnkit() {
    implements! { Pawnkit: Debug + Default + Game + Plugin + Reflect + Send + Visit }
    let _: fn() -> Pawnkit = Pawnkit::new;
    let _: fn(Pawnkit, Project) -> Pawnkit = Pawnkit::with_project;
    let _: fn(Pawnkit) -> Pawnkit = Pawnkit::without_hud;
    let _: fn(Pawnkit) -> Pawnkit = Pawnkit::without_menu;
    let _: fn(&Pawnkit) -> Handle<Node> = Pawnkit::player;
    let _: fn(&Pawnkit) -> Option<&Solids> = Pawnkit::solids;
    let _: fn(&Pawnkit, &Scene) -> Vec<Fault> = Pawnkit::check;
    let _: fn(&Pawnkit, &Graph, &[Handle<Node>]) -> Vec<Line> = Pawnkit::gizmos;
}

fn pawnkit_register<T: Part>(this: Pawnkit) -> Pawnkit {
    Pawnkit::register::<T>(this)
}

fn pawnkit_with_level(this: Pawnkit, path: impl Into<PathBuf>) -> Pawnkit {
    Pawnkit::with_level(this, path)
}

fn pawnkit_with_title(this: Pawnkit, title: impl Into<String>) -> Pawnkit {
    Pawnkit::with_title(this, title)
}

fn rig() {
    let _: fn(&mut Rig, RawInput) -> &mut Rig = Rig::input;
    let _: fn(&mut Rig, Key) -> &mut Rig = Rig::hold;
    let _: fn(&mut Rig, Key) -> &mut Rig = Rig::release;
    let _: fn(&mut Rig, Key) -> &mut Rig = Rig::tap;
    let _: fn(&mut Rig, f32, f32) -> &mut Rig = Rig::mouse;
    let _: for<'s> fn(&'s mut Rig, &str) -> &'s mut Rig = Rig::click_on;
    let _: fn(&mut Rig, Handle<Node>) -> &mut Rig = Rig::possess;
    let _: fn(&Rig) -> f32 = Rig::dt;
    let _: fn(&Rig) -> f32 = Rig::time;
    let _: fn(&Rig) -> &Engine = Rig::engine;
    let _: fn(&mut Rig) -> &mut Scene = Rig::scene_mut;
    let _: fn(&Rig) -> &Graph = Rig::graph;
    let _: fn(&mut Rig) -> &mut Graph = Rig::graph_mut;
    let _: fn(&Rig) -> &Solids = Rig::solids;
    let _: fn(&Rig, &str) -> Handle<Node> = Rig::find;
    let _: fn(&Rig, Handle<Node>) -> &Pawn = Rig::pawn;
    let _: fn(&mut Rig, Handle<Node>) -> &mut Pawn = Rig::pawn_mut;
    let _: fn(&Rig, Handle<Node>) -> Pose = Rig::pose;
    let _: fn(&Rig, Handle<Node>) -> Vec3 = Rig::position;
    let _: fn(&Rig, Handle<Node>) -> Angles = Rig::angles;
    let _: fn(&Rig, Handle<Node>) -> Vec3 = Rig::velocity;
    let _: fn(&Rig) -> Handle<Node> = Rig::player;
    let _: fn(&Rig) -> Handle<Node> = Rig::possessed;
    let _: fn(&Rig) -> Cursor = Rig::cursor;
    let _: fn(&Rig) -> View = Rig::view;
    let _: fn(&Rig) -> usize = Rig::cameras;
    let _: fn(&Rig, EventKind) -> Vec<Event> = Rig::events;
    let _: fn(&Rig) -> &[String] = Rig::notices;
    let _: fn(&mut Rig) -> Vec<String> = Rig::faults;
    let _: fn(&mut Rig) -> String = Rig::hud;
    let _: fn(f32) -> Rig = Rig::at;
    let _: fn(Pawnkit, f32) -> Rig = Rig::with;
    let _: fn(Pawnkit, f32) -> Result<Rig, FileError> = Rig::try_with;
    let _: fn(&mut Rig) -> &mut Rig = Rig::play_out;
    let _: for<'s> fn(&'s mut Rig, &Path) -> &'s mut Rig = Rig::keep_settings_in;
    let _: fn(&mut Rig, Block) -> Handle<Node> = Rig::add;
    let _: for<'s> fn(&'s mut Rig, Handle<Node>, &str) -> &'s mut Rig = Rig::set;
    let _: fn(&mut Rig, Handle<Node>) -> &mut Rig = Rig::remove;
    let _: fn(&mut Rig) -> &mut Rig = Rig::start;
    let _: fn(&mut Rig) -> &mut Rig = Rig::tick;
    let _: fn(&mut Rig, f32) -> &mut Rig = Rig::stall;
    let _: fn(&mut Rig, f32) -> &mut Rig = Rig::run;
    let _: fn(&mut Rig, f32) -> View = Rig::draw;
    let _: fn(&mut Rig) -> &mut Rig = Rig::forget_events;
}

fn rig_point(this: &mut Rig, pixel: impl Into<Vec2>) -> &mut Rig {
    Rig::point(this, pixel)
}

fn rig_script<T: ScriptTrait>(this: &Rig, node: Handle<Node>) -> &T {
    Rig::script::<T>(this, node)
}

fn rig_script_mut<T: ScriptTrait>(this: &mut Rig, node: Handle<Node>) -> &mut T {
    Rig::script_mut::<T>(this, node)
}

fn rig_playtest(kit: Pawnkit, path: impl AsRef<Path>) -> Rig {
    Rig::playtest(kit, path)
}

fn rig_add_plugin(this: &mut Rig, plugin: impl Plugin + 'static) -> &mut Rig {
    Rig::add_plugin(this, plugin)
}

fn rig_spawn(this: &mut Rig, prefab: &str, pose: impl Into<Pose>) -> Handle<Node> {
    Rig::spawn(this, prefab, pose)
}

fn rig_tick_around<'s>(this: &'s mut Rig, around: impl FnOnce(&mut dyn FnMut())) -> &'s mut Rig {
    Rig::tick_around(this, around)
}

fn rig_watch<'s>(this: &'s mut Rig, seconds: f32, after_tick: impl FnMut(&mut Rig)) -> &'s mut Rig {
    Rig::watch(this, seconds, after_tick)
}

fn rig_run_until(this: &mut Rig, limit: f32, is_done: impl FnMut(&Rig) -> bool) -> Option<f32> {
    Rig::run_until(this, limit, is_done)
}

fn file_error() {
    implements! { FileError: Clone + Debug + Display + Error + PartialEq + Send + Sync }
}

fn block() {
    implements! { Block: Clone + Debug + Default + Send + Sync }
    let _: fn(f32) -> Block = Block::floor;
    let _: fn(Block, &str) -> Block = Block::named;
    let _: fn(Block, Angles) -> Block = Block::turned;
    let _: fn(Block, f32) -> Block = Block::spinning;
    let _: fn(Block, f32) -> Block = Block::weighing;
    let _: fn(Block) -> Block = Block::sensor;
    let _: fn(Block, bool) -> Block = Block::as_mesh;
    let _: fn(&Block, &mut Graph) -> Handle<Node> = Block::build;
}

fn block_new(centre: impl Into<Vec3>, size: impl Into<Vec3>) -> Block {
    Block::new(centre, size)
}

fn block_moving(this: Block, velocity: impl Into<Vec3>) -> Block {
    Block::moving(this, velocity)
}
