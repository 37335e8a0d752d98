//! A script reads and sets the velocity of a swept pawn.

use crate::support::*;
use pawnkit::{
    motion::{CharacterMovement, FloatingMovement, GroundMovement},
    pawns::{Character, Cruiser, Floater},
};

fn character(rig: &mut Rig, pawn: Handle<Node>) -> &mut CharacterMovement {
    &mut rig.script_mut::<Character>(pawn).movement
}

fn cruiser(rig: &mut Rig, pawn: Handle<Node>) -> &mut GroundMovement {
    &mut rig.script_mut::<Cruiser>(pawn).ground
}

fn floater(rig: &mut Rig, pawn: Handle<Node>) -> &mut FloatingMovement {
    &mut rig.script_mut::<Floater>(pawn).movement
}

/// One that has stood on a floor for long enough to rest.
fn standing(rig: &mut Rig, name: &str, is_mesh: bool) -> Handle<Node> {
    rig.spawn("travel", [0.0, 50.0, 0.0]);
    rig.add(Block::floor(200.0).as_mesh(is_mesh));
    let pawn = place_over_floor(rig, name, 0.0);
    rig.run(2.0);
    pawn
}

fn highest(rig: &mut Rig, pawn: Handle<Node>, seconds: f32) -> f32 {
    let mut highest = f32::MIN;
    rig.watch(seconds, |rig| highest = highest.max(rig.position(pawn).y));
    highest
}

#[test]
fn a_character_that_cannot_steer_in_the_air_flies_a_parabola() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let pawn = standing(&mut rig, "third_person", is_mesh);
        let launch = Vec3::new(0.0, 8.0, 12.0);
        *character(&mut rig, pawn).air_control = 0.0;

        character(&mut rig, pawn).set_velocity(launch);

        assert_eq!(character(&mut rig, pawn).velocity(), launch);
        assert_near!(highest(&mut rig, pawn, 1.0), 64.0 / (2.0 * GRAVITY));
        assert_near!(character(&mut rig, pawn).velocity(), launch - UP * GRAVITY, 0.01);
        assert_near!(rig.position(pawn).z, 12.0);
    }
}

#[test]
fn being_sent_up_earns_no_jump() {
    for mut rig in floors() {
        let pawn = rig.spawn("third_person", [0.0; 3]);
        character(rig.run(0.5), pawn).set_velocity(UP * 10.0);

        rig.run(0.1).tap(Key::Space);

        assert_near!(highest(&mut rig, pawn, 1.5), 100.0 / (2.0 * GRAVITY));
    }
}

#[test]
fn a_horizontal_velocity_keeps_a_character_on_the_ground_and_its_legs_stop_it() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let pawn = standing(&mut rig, "third_person", is_mesh);
        *character(&mut rig, pawn).acceleration_time = 3.0;

        character(&mut rig, pawn).set_velocity(LEFT * 6.0);

        // From walking speed it takes `acceleration_time` to stop.
        assert_near!(highest(&mut rig, pawn, 3.5), 0.0, 0.001);
        assert_near!(rig.position(pawn).x, 6.0 * 3.0 / 2.0);
        assert_eq!(character(&mut rig, pawn).velocity(), ZERO);
    }
}

#[test]
fn a_characters_velocity_is_the_worlds_and_giving_it_back_changes_nothing() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(slope([0.0; 3], 0.0, 30.0).moving([1.0, 0.5, 0.0]).as_mesh(is_mesh));
        let pawn = rig.spawn("third_person", [0.0, 0.1, 0.0]);
        let expected = Vec3::new(1.0, 0.5 + 6.0 * 30.0_f32.to_radians().tan(), 6.0);

        rig.hold(Key::W).run(1.0).watch(0.5, |rig| {
            let movement = character(rig, pawn);
            movement.set_velocity(movement.velocity());
            assert!(movement.ground.is_grounded());
            assert_near!(movement.velocity(), expected, 0.05);
        });

        assert_near!(rig.velocity(pawn), expected, 0.05);
    }
}

#[test]
fn a_ground_mover_keeps_a_velocity_until_it_lands() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let pawn = standing(&mut rig, "cruiser", is_mesh);

        cruiser(&mut rig, pawn).set_velocity(Vec3::new(12.0, 8.0, 0.0));

        assert_near!(highest(&mut rig, pawn, 1.0), 64.0 / (2.0 * GRAVITY));
        assert_near!(cruiser(&mut rig, pawn).velocity(), Vec3::new(12.0, 8.0 - GRAVITY, 0.0), 0.01);
        assert_near!(rig.run(2.0).position(pawn).x, 12.0 * 16.0 / GRAVITY);
    }
}

#[test]
fn on_the_ground_it_skids_to_a_halt_or_into_a_wall() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        let pawn = standing(&mut rig, "cruiser", is_mesh);
        rig.add(wall([8.0, 0.0, 0.0], 90.0, 0.1).as_mesh(is_mesh));

        cruiser(&mut rig, pawn).set_velocity(LEFT * 10.0);
        assert_near!(rig.run(1.5).position(pawn), LEFT * 5.0, 0.01);

        cruiser(&mut rig, pawn).set_velocity(LEFT * 200.0);
        let radius = *cruiser(&mut rig, pawn).radius;
        assert_near!(rig.run(0.2).position(pawn), LEFT * (8.0 - radius), 0.01);
        assert_near!(cruiser(&mut rig, pawn).velocity(), ZERO, 0.01);
    }
}

#[test]
fn a_floater_coasts_from_a_velocity() {
    for mut rig in rigs() {
        let pawn = standing(&mut rig, "floater", false);
        *floater(&mut rig, pawn).deceleration = 2.0;

        floater(&mut rig, pawn).set_velocity(Vec3::new(0.0, 3.0, 4.0));

        // From 5 m/s it goes 6.25 m.
        assert_near!(rig.run(3.0).position(pawn), Vec3::new(0.0, 3.0 + 3.75, 5.0), 0.01);
    }
}

#[test]
fn a_velocity_that_is_no_number_or_absurd_is_refused() {
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        let mut walker = CharacterMovement::default();
        let mut ground = GroundMovement::default();
        let mut floating = FloatingMovement::default();

        walker.set_velocity(LEFT * bad);
        ground.set_velocity(LEFT * bad);
        floating.set_velocity(LEFT * bad);

        assert_eq!([walker.velocity(), ground.velocity(), floating.velocity()], [ZERO; 3]);
    }
}
