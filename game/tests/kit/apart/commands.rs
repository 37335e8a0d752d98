//! What a command can ask, and what it cannot.

use super::yard::play;
use crate::support::*;
use pawnkit::control::{Command, PlayerController};

fn hero_and_floater() -> (Rig, [Handle<Node>; 2]) {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(200.0));
    let pawns = [rig.spawn("first_person", [0.0; 3]), rig.spawn("floater", [9.0, 2.0, 0.0])];
    rig.start().possess(pawns[0]).tick();
    (rig, pawns)
}

#[test]
fn the_keyboard_makes_a_command_with_the_tick_the_rotation_and_the_point_under_the_crosshair() {
    let (mut rig, [hero, _]) = hero_and_floater();
    rig.add(wall([-10.0, 0.0, 0.0], -90.0, 1.0));

    // 0.25° a count, times its `look_scale` of 0.4.
    let command = *rig.run(1.0).mouse(900.0, 0.0).tap(Key::Space).tick().pawn(hero).command();

    assert_eq!((command.tick, command.pawn), (62, hero));
    assert!(command.intent.was_pressed(Action::JUMP));
    assert_near!(command.control_rotation.yaw, -90.0, 1e-3);
    assert_near!(command.aim.unwrap(), Vec3::new(-10.0, 1.65, 0.0), 0.01);
}

#[test]
fn a_command_cannot_do_what_its_player_may_not() {
    let (mut rig, [hero, floater]) = hero_and_floater();
    let player = rig.player();
    listen_on(&mut rig, player);
    rig.set(player, "allow_switching = false, allow_reset = false");
    let away = rig.hold(Key::W).run(1.0).release(Key::W).run(0.5).position(hero);

    let mut command = Command::new(Intent::default(), Angles::new(725.0, 170.0, 0.0));
    command.reset = true;
    play(&mut rig, command);
    assert_eq!(rig.position(hero), away);
    assert_near!(rig.pawn(hero).control_rotation().yaw, 5.0, 1e-3);
    assert_eq!(rig.pawn(hero).control_rotation().pitch, *rig.pawn(hero).max_pitch);

    command.pawn = floater;
    command.intent = Intent::moving(FORWARD);
    play(&mut rig, command);
    assert_eq!((rig.possessed(), rig.position(hero), rig.velocity(floater)), (hero, away, ZERO));
    assert_eq!(rig.script::<Listener>(player).refused.len(), 1);

    command.pawn = hero;
    rig.script_mut::<PlayerController>(player).suspend_input(true);
    play(&mut rig, command);
    assert_eq!(rig.position(hero), away);
}

#[test]
fn a_command_of_nan_does_nothing() {
    let (mut rig, [hero, _]) = hero_and_floater();
    let before = rig.run(0.5).pose(hero);
    let mut command = Command::new(Intent::moving([f32::NAN; 3]), Angles::new(f32::NAN, f32::INFINITY, 0.0));
    command.aim = Some(Vec3::repeat(f32::NAN));
    command.aspect = f32::NAN;

    play(&mut rig, command);

    let taken = rig.pawn(hero).command();
    assert_eq!((taken.intent, taken.aim, taken.control_rotation), (Intent::default(), None, Angles::default()));
    assert_eq!(rig.pose(hero), before);
}

#[test]
fn a_command_with_too_many_actions_cannot_be_read() {
    let mut intent = Intent::default();
    intent.press(Action::JUMP);
    let mut sent = serde_json::to_value(Command::new(intent, Angles::default())).unwrap();
    let actions = &mut sent["intent"]["actions"];
    *actions = vec![actions[0].clone(); 25].into();

    let error = serde_json::from_value::<Command>(sent).unwrap_err();

    assert_eq!(error.to_string(), "an intent has 25 actions. Give at most 24.");
}

#[test]
fn a_script_that_turns_the_view_is_not_overruled_by_an_idle_mouse() {
    let (mut rig, [hero, _]) = hero_and_floater();
    let script = add_pivot(&mut rig, "cutscene", [0.0; 3]);
    listen_on(&mut rig, script);
    rig.script_mut::<Listener>(script).once = Some(|tick| {
        let hero = tick.pawns()[0];
        let pawn = pawnkit::control::pawn_at_mut(&mut tick.scene.graph, hero).unwrap();
        pawn.set_control_rotation(Angles::from_yaw(70.0));
    });

    assert_near!(rig.run(0.1).pawn(hero).control_rotation().yaw, 70.0, 1e-3);
}
