//! Characters that are thrown, swim, climb and stand anywhere.

mod gravity;
mod jumps;
mod ladders;
mod launches;
mod own_modes;
mod pads;
mod playtests;
mod pushes;
mod random;
mod water;

use crate::support::*;
use pawnkit::pawns::Character;

/// A character on a floor, at each tick rate, on boxes and on meshes.
fn heroes() -> impl Iterator<Item = (Rig, Handle<Node>, bool)> {
    boxes_and_meshes().map(|(mut rig, is_mesh)| {
        rig.add(Block::floor(600.0).as_mesh(is_mesh));
        let hero = rig.spawn("third_person", [0.0; 3]);
        (rig, hero, is_mesh)
    })
}

fn mode(rig: &Rig, hero: Handle<Node>) -> &str {
    rig.script::<Character>(hero).movement.mode()
}

fn up(rig: &Rig, hero: Handle<Node>) -> Vec3 {
    rig.script::<Character>(hero).movement.ground.state().up().vector()
}

fn apex(rig: &mut Rig, pawn: Handle<Node>, seconds: f32) -> f32 {
    let mut apex = f32::MIN;
    rig.watch(seconds, |rig| apex = apex.max(rig.position(pawn).y));
    apex
}

/// Plays until it has been in the air and has landed, and returns where.
#[track_caller]
fn landing(rig: &mut Rig, hero: Handle<Node>) -> Vec3 {
    rig.run_until(5.0, |rig| mode(rig, hero) == "air").expect("it never left the ground");
    rig.run_until(10.0, |rig| mode(rig, hero) == "walk").expect("it never landed");
    rig.position(hero)
}

/// A stock part with these fields set.
fn part(rig: &mut Rig, name: &str, pose: impl Into<Pose>, fields: &str) -> Handle<Node> {
    let node = rig.spawn(name, pose);
    rig.set(node, fields);
    node
}

#[track_caller]
fn assert_is_clear(rig: &Rig, hero: Handle<Node>) {
    let shape = rig.script::<Character>(hero).movement.ground.shape(rig.position(hero));
    assert_eq!(rig.solids().overlap(shape, 0.003, Filter::ignoring(hero)), None, "after {} s", rig.time());
}
