//! Several players on one screen.

mod devices;
mod joining;
mod lasting;
mod playtests;
mod views;

use crate::support::*;
use pawnkit::{
    control::PlayerController,
    input::{Device, Stick},
};

/// So many players on a floor, with these pawns 100 m apart.
fn party(rate: f32, count: usize, prefabs: &[&str]) -> (Rig, Vec<Handle<Node>>) {
    party_of(Pawnkit::new().with_players(count), rate, prefabs)
}

fn party_of(kit: Pawnkit, rate: f32, prefabs: &[&str]) -> (Rig, Vec<Handle<Node>>) {
    let mut rig = Rig::with(kit, rate);
    rig.add(Block::floor(2000.0));
    let pawns = prefabs.iter().enumerate().map(|(place, prefab)| rig.spawn(prefab, spot(prefab, place))).collect();
    rig.start();
    (rig, pawns)
}

fn spot(prefab: &str, place: usize) -> [f32; 3] {
    [100.0 * place as f32, if ["drone", "floater"].contains(&prefab) { 3.0 } else { 0.0 }, 0.0]
}

fn tilt(right: f32, up: f32) -> RawInput {
    RawInput::Stick(Stick::Left, Vec2::new(right, up))
}

fn tap_of(rig: &mut Rig, player: u32, key: Key) -> &mut Rig {
    rig.input_of(player, RawInput::Press(key)).input_of(player, RawInput::Release(key)).tick()
}

fn tap_on(rig: &mut Rig, pad: u32, key: Key) -> &mut Rig {
    let device = Device::Pad(pad);
    rig.input_from(device, RawInput::Press(key)).input_from(device, RawInput::Release(key)).run(0.1)
}

fn controller(rig: &Rig, player: u32) -> &PlayerController {
    rig.script(rig.controller_of(player))
}

fn numbers(rig: &Rig) -> Vec<u32> {
    (1..=4).filter(|&player| rig.controller_of(player).is_some()).collect()
}

/// Chooses the last row of their menu.
fn leave(rig: &mut Rig, player: u32) {
    tap_of(tap_of(rig, player, Key::PadStart), player, Key::PadUp);
    assert!(rig.hud_of(player).contains("[Leave the game]"), "{}", rig.hud_of(player));
    tap_of(rig, player, Key::PadSouth).run(0.1);
}
