//! Real saves, real rebuilds and a real window. `-- --ignored --nocapture` prints the time from save to effect.

#![cfg(target_os = "linux")]

#[allow(dead_code)]
#[path = "../program/desktop.rs"]
mod desktop;
mod probe;
mod project;
mod running;

use project::{OwnGame, SCRIPT};
use running::{Report, Running};

const DRONE: &str = "data/pawns/drone.rgs";
const DT: f32 = 1.0 / 60.0;

/// The tick after `before` in a steady flight, whether or not a reload came between them.
fn assert_flies_on(before: &Report, now: &Report) {
    let is_steady = now.ticks == before.ticks + 1
        && (now.pawn.as_str(), now.cameras, now.shots.len()) == ("drone", 1, 2)
        && (now.velocity - before.velocity).norm() < 0.01
        && (now.facing - before.facing).norm() < 0.001
        && (now.eye - before.eye - now.velocity * DT).norm() < 0.02
        && now.shots.iter().zip(&before.shots).all(|(now, before)| (now.x - before.x - DT).abs() < 0.001)
        && now.shows("Next pawn") == 1;
    assert!(is_steady, "from {before:?}\nto {now:?}");
}

fn climbs_at(speed: f32, before: &Report, now: &Report) -> bool {
    ((now.height - before.height) / DT - speed).abs() < 0.05
}

/// Takes the drone, which is not the first pawn, looks aside, and flies at top speed with the key held.
fn take_off(game: &mut Running) {
    game.desktop.xdotool("key Tab");
    game.until("the drone is possessed", |_, now| now.pawn == "drone");
    game.desktop.xdotool("keydown w");
    game.until("it flies", |_, now| now.velocity.norm() > 10.0);
    game.desktop.xdotool("mousemove_relative 200 0");
    game.until("the view has turned", |_, now| now.facing.x.abs() > 0.05);
    game.until("it is at top speed", |before, now| (now.velocity - before.velocity).norm() < 0.001);
}

fn reload(game: &mut Running, own: &OwnGame, changes: &[(&str, &str)], label: &str, speed: f32) {
    own.edit(SCRIPT, changes);
    let took = game.until("the new code runs", |before, now| {
        assert_flies_on(before, now);
        climbs_at(speed, before, now)
    });
    println!("From save to effect: {:.1} s", took.as_secs_f32());
    game.until("the new code has drawn the HUD", |before, now| {
        assert_flies_on(before, now);
        assert!(climbs_at(speed, before, now));
        now.shows(label) == 1 && now.shows("old code") + now.shows("Building") == 0
    });
}

fn refuse(game: &mut Running, own: &OwnGame, changes: &[(&str, &str)], message: &str, speed: f32) {
    own.edit(SCRIPT, changes);
    game.until(message, |before, now| {
        assert_flies_on(before, now);
        assert!(climbs_at(speed, before, now));
        now.shows(message) == 1
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool, and runs cargo"]
fn a_flight_goes_on_through_rebuilds_and_saved_files_apply() {
    let own = OwnGame::create();
    let game = &mut Running::start(&own);
    take_off(game);

    reload(game, &own, &[("\"Resting\", 0.0", "\"Rising\", 2.0")], "Rising", 2.0);
    let added_field = [
        ("// A field is added here.", "#[default(3.0)] boost: f32,"),
        ("CLIMB.1 * tick.dt", "CLIMB.1 * self.boost * tick.dt"),
        ("Rising", "Boosted"),
    ];
    reload(game, &own, &added_field, "Boosted", 6.0);
    refuse(game, &own, &[("2.0)", "two)")], "The build failed, so the old code goes on. error[E0425]", 6.0);
    let renamed = [("two)", "-1.0)"), ("c1f0a7d2", "00000000")];
    refuse(game, &own, &renamed, "The new code has no Probe script", 6.0);
    let strict =
        [("00000000", "c1f0a7d2"), ("#[visit(optional)]", "//strict"), ("boost: f32,", "boost: f32, more: f32,")];
    refuse(game, &own, &strict, "The fields of Probe have changed", 6.0);
    reload(game, &own, &[("//strict", "#[visit(optional)]"), ("Boosted", "Sinking")], "Sinking", -3.0);

    own.edit(DRONE, &[("\"Drone\"", "\"Hornet\"")]);
    let took = game.until("the saved prefab shows", |before, now| {
        assert_flies_on(before, now);
        now.shows("Hornet") == 1
    });
    println!("From a prefab's save to its effect: {:.1} s", took.as_secs_f32());
    own.edit(DRONE, &[("FTAX", "junk")]);
    game.until("the broken prefab is told of", |_, now| now.shows(DRONE) == 1);
    reload(game, &own, &[("Sinking", "Diving")], "Diving", -3.0);
    assert_eq!(game.last.shows(DRONE), 1);
    own.edit(DRONE, &[("junk", "FTAX")]);
    game.until("the message goes", |before, now| {
        assert_flies_on(before, now);
        now.shows(DRONE) == 0
    });

    game.desktop.xdotool("key F5");
    game.until("a game that has been reloaded is saved", |before, now| {
        assert_flies_on(before, now);
        now.shows("Game saved") == 1
    });

    own.edit("data/input.toml", &[("next_pawn = [\"Tab\"", "next_pawn = [\"F7\"")]);
    game.until("the HUD has the new key", |before, now| {
        assert_eq!(now.ticks, before.ticks + 1);
        now.shows("F7") > 0
    });
    game.desktop.xdotool("keyup w key F7");
    game.until("the new key works", |_, now| now.pawn == "orbit");

    own.save_level("travel");
    game.until("the level restarts", |_, now| now.ticks == 1);
    assert_eq!((game.last.pawn.as_str(), game.last.cameras), ("travel", 1));
    game.until("its HUD is drawn", |_, now| now.shows("Travel") > 0);
    assert_eq!((game.last.shows("Next pawn"), game.last.shows("Orbit")), (1, 0));

    game.desktop.xdotool("key BackSpace");
    game.until("a second player has joined", |_, now| now.shows("Help; menu") == 2);
    game.desktop.xdotool("keydown i");
    game.until("a second player flies", |_, now| now.speeds.get(1) > Some(&10.0));
    own.edit(SCRIPT, &[("Diving", "Shared")]);
    game.until("the new code draws both views", |_, now| {
        assert!(now.cameras == 2 && now.speeds[0] == 0.0 && now.speeds[1] > 10.0, "{now:?}");
        now.shows("Shared") == 1 && now.shows("Help; menu") == 2
    });
    game.desktop.xdotool("keyup i");
    game.until("they stop", |_, now| now.speeds[1] < 1.0);
}
