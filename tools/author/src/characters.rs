//! The prefabs in `data/pawns` that walk.

use crate::{
    bodies, figure,
    model::at,
    palette::Paint,
    pawn_parts::{add_capsule, name, weapon},
    prefab::{pivot, Prefab},
    Outcome,
};
use fyrox::scene::Scene;
use pawnkit::{
    ai::{Autopilot, ClickToWalk, Guard, Senses},
    parts::{CameraRig, Health, SpringArm},
    pawns::{Character, Shoulder, SideScroller},
    prelude::*,
};

fn character(prefab: &mut Prefab, title: &str, shirt: Paint) -> Outcome<Character> {
    let mut character = Character::default();
    name(&mut character.pawn, title, "character");
    add_capsule(prefab, &mut character.movement.ground);
    figure::add(prefab, &mut character, shirt)?;
    Ok(character)
}

pub fn first_person(mut prefab: Prefab) -> Outcome<Scene> {
    let mut character = character(&mut prefab, "First person", Paint::Orange)?;
    let pawn = &mut character.pawn;
    (*pawn.use_controller_yaw, *pawn.crosshair, *pawn.min_pitch, *pawn.max_pitch) = (true, true, -45.0, 45.0);
    *pawn.camera = prefab.camera(prefab.root, [0.0, 1.65, 0.0], 75.0);
    (*pawn.head, *pawn.hidden_from_own_view) = (*pawn.camera, *character.body);
    let (socket, mut gun) = (
        prefab.add(*pawn.camera, "Weapon", [-0.2, -0.2, 0.68], pivot()),
        weapon(prefab.studio, &["bullet", "grenade"])?,
    );
    *gun.model = prefab.model(socket, "Gun", [0.0; 3], &bodies::gun())?;
    prefab.scene.graph[*gun.model].set_scale(Vec3::repeat(0.72));
    prefab.script(socket, gun);
    prefab.finish(character)
}

pub fn third_person(mut prefab: Prefab) -> Outcome<Scene> {
    let mut character = character(&mut prefab, "Third person", Paint::Blue)?;
    prefab.chase_camera(&mut character.pawn, at([0.0, 1.6, 0.0], 0.0, -12.0, 0.0), 3.0, 0.0);
    prefab.finish(character)
}

pub fn guard(mut prefab: Prefab) -> Outcome<Scene> {
    let root = prefab.root;
    let mut character = character(&mut prefab, "Guard", Paint::Red)?;
    let pawn = &mut character.pawn;
    *pawn.selectable = false;
    *pawn.use_controller_yaw = true;
    *pawn.crosshair = true;
    *pawn.camera = prefab.camera(root, [0.0, 1.65, 0.0], 75.0);
    *pawn.head = *pawn.camera;
    *pawn.hidden_from_own_view = *character.body;

    let socket = prefab.add(*pawn.head, "Weapon", [-0.16, -0.42, 0.55], pivot());
    let mut gun = weapon(prefab.studio, &["bullet"])?;
    *gun.fire_rate = 3.0;
    *gun.spread = 2.0;
    *gun.model = prefab.model(socket, "Gun", [0.0; 3], &bodies::gun())?;
    prefab.script(socket, gun);

    let mut health = Health::default();
    *health.team = 2;
    let holder = prefab.add(root, "health", [0.0; 3], pivot());
    prefab.script(holder, health);
    let holder = prefab.add(root, "senses", [0.0; 3], pivot());
    prefab.script(holder, Senses::default());

    let mut autopilot = Autopilot::default();
    *autopilot.scripted = true;
    *autopilot.cruise_speed = 2.0;
    *autopilot.reach_radius = 0.5;
    *autopilot.follow_distance = 8.0;
    prefab.script(root, character);
    prefab.script(root, autopilot);
    prefab.finish(Guard::default())
}

/// In the right hand, level.
fn add_gun(prefab: &mut Prefab) -> Outcome {
    let socket = prefab.add(prefab.root, "Weapon", [-0.22, 1.28, 0.55], pivot());
    let mut gun = weapon(prefab.studio, &["bullet", "grenade"])?;
    *gun.spread = 0.0;
    *gun.model = prefab.model(socket, "Gun", [0.0; 3], &bodies::gun())?;
    prefab.script(socket, gun);
    Ok(())
}

/// A head, and a rig for the pawn's camera that keeps its facing.
fn add_rig(prefab: &mut Prefab, pawn: &mut Pawn, mut rig: CameraRig, offset: Vec3) {
    *pawn.head = prefab.add(prefab.root, "Head", [0.0, 1.28, 0.0], pivot());
    *pawn.camera = prefab.camera(prefab.root, Pose::new(offset, Angles::facing(UP * 0.9 - offset)), 45.0);
    *rig.offset = offset;
    *rig.relative = true;
    *rig.turns = false;
    prefab.script(*pawn.camera, rig);
}

pub fn shoulder(mut prefab: Prefab) -> Outcome<Scene> {
    let mut character = character(&mut prefab, "Shoulder", Paint::Teal)?;
    let pawn = &mut character.pawn;
    *pawn.crosshair = true;
    *pawn.min_pitch = -70.0;
    *pawn.max_pitch = 70.0;
    prefab.chase_camera(pawn, [0.0, 1.6, 0.0].into(), 2.8, 0.2);
    prefab.script_of::<SpringArm>(*pawn.head)?.offset.x = -0.5;
    prefab.scene.graph[*pawn.camera].set_position(Vec3::new(-0.5, 0.2, -2.8));
    add_gun(&mut prefab)?;
    prefab.script(prefab.root, character);
    prefab.finish(Shoulder::default())
}

pub fn top_down(mut prefab: Prefab) -> Outcome<Scene> {
    let mut character = character(&mut prefab, "Top down", Paint::Violet)?;
    let pawn = &mut character.pawn;
    *pawn.cursor = Cursor::Free;
    *pawn.aims_at_cursor = true;
    *pawn.use_controller_yaw = true;
    let mut rig = CameraRig::default();
    *rig.damping = 0.15;
    add_rig(&mut prefab, pawn, rig, Vec3::new(0.0, 16.0, -8.0));
    add_gun(&mut prefab)?;
    prefab.script(prefab.root, character);
    prefab.finish(ClickToWalk::default())
}

pub fn side_scroller(mut prefab: Prefab) -> Outcome<Scene> {
    let mut character = character(&mut prefab, "Side on", Paint::Yellow)?;
    *character.pawn.look_scale = 0.0;
    *character.turn_rate = 1440.0;
    *character.movement.air_jumps = 1;
    *character.movement.jump_cut = 0.5;
    let mut rig = CameraRig::default();
    *rig.damping = 0.3;
    *rig.look_ahead = 0.2;
    *rig.dead_zone = 0.6;
    add_rig(&mut prefab, &mut character.pawn, rig, Vec3::new(-12.0, 2.4, 0.0));
    prefab.script(prefab.root, character);
    prefab.finish(SideScroller::default())
}
