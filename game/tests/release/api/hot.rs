use fyrox::{
    core::pool::Handle,
    plugin::DynamicPlugin,
    scene::{debug::Line, graph::Graph, node::Node, Scene},
    script::Script,
};
use pawnkit::{
    hot::{Game, HotGame},
    Pawnkit,
};
use std::rc::Rc;
use std::{cell::RefCell, path::PathBuf};

fn game() {
    let _: fn(&Pawnkit, &Scene) -> Vec<(Handle<Node>, String)> = Game::faults;
    let _: fn(&Pawnkit, &Graph, &[Handle<Node>]) -> Vec<Line> = Game::gizmo_lines;
    let _: fn(&Pawnkit, &mut Graph, &[Handle<Node>]) = Game::inherit_fields;
    let _: fn(&mut Pawnkit, PathBuf, bool) = Game::play_level;
    let _: fn(&mut Pawnkit, &str) = Game::set_status;
    let _: fn(&Pawnkit) -> Vec<(&'static str, Script)> = Game::scripts;
}

fn hot_game() {
    implements! { HotGame: DynamicPlugin }
    let _: fn(&str) -> Result<HotGame, String> = HotGame::start;
    let _: fn(&HotGame) -> Rc<RefCell<Box<dyn Game>>> = HotGame::newest;
}
