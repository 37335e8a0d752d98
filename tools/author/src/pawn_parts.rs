//! What several pawns are given.

use crate::{
    prefab::{collider, pivot, Prefab},
    studio::Studio,
    Outcome,
};
use fyrox::scene::collider::ColliderShape;
use pawnkit::{motion::GroundMovement, parts::Seat, prelude::*, projectile::Weapon};

pub fn name(pawn: &mut Pawn, title: &str, bindings: &str) {
    (*pawn.title, *pawn.bindings) = (title.to_owned(), bindings.to_owned());
}

pub fn chase(pawn: &mut Pawn, follows_body: bool, settle_rate: f32) {
    (*pawn.view_follows_body, *pawn.view_settle_rate) = (follows_body, settle_rate);
}

pub fn add_capsule(prefab: &mut Prefab, ground: &mut GroundMovement) {
    let Capsule { start, end, radius } = ground.shape(ZERO);
    *ground.collider = prefab.add(
        prefab.root,
        "Collider",
        [0.0; 3],
        collider(ColliderShape::capsule(start, end + UP * 1e-4, radius), 0.0).build_node(),
    );
}

pub fn weapon(studio: &Studio, projectiles: &[&str]) -> Outcome<Weapon> {
    let mut weapon = Weapon::default();
    for name in projectiles {
        weapon.projectiles.push(Some(studio.load(&format!("data/projectiles/{name}.rgs"))?));
    }
    Ok(weapon)
}

/// Under `parent`, or else the root.
pub fn add_seat(
    prefab: &mut Prefab,
    parent: Option<Handle<Node>>,
    name: &str,
    place: [f32; 3],
    prompt: &str,
) -> Handle<Node> {
    let node = prefab.add(parent.unwrap_or(prefab.root), name, place, pivot());
    let mut seat = Seat::default();
    *seat.prompt = prompt.to_owned();
    prefab.script(node, seat);
    node
}

pub fn add_passenger_seat(prefab: &mut Prefab, place: [f32; 3]) {
    let node = prefab.add(prefab.root, "PassengerSeat", place, pivot());
    let mut seat = Seat::default();
    *seat.drives = false;
    *seat.prompt = "Ride along".to_owned();
    prefab.script(node, seat);
}
