use approx::assert_abs_diff_eq;
use pawnkit::{input::Key, script::EventKind, Block, Rig};
use race::Race;
use std::process::Command;

const RINGS: usize = 8;

fn race(rig: &Rig) -> &Race {
    rig.script(rig.find("Race"))
}

/// Puts the drone in a ring, and waits for the race to hear of it.
fn visit(rig: &mut Rig, ring: usize) {
    let (drone, pose) = (rig.start().possessed(), rig.pose(rig.find(&format!("Ring{ring}"))));
    rig.pawn_mut(drone).teleport(pose);
    rig.tick().tick();
}

#[test]
fn the_playtest_flies_a_clean_lap() {
    let mut rig = Rig::playtest(race::kit(), "playtests/lap.toml");
    rig.play_out();

    let entered = rig.events(EventKind::Enter);
    let rings: Vec<&str> = entered.iter().map(|event| event.other.as_str()).collect();
    assert_eq!(rings, (1..=RINGS).map(|ring| format!("Ring{ring}")).collect::<Vec<String>>());
    assert_eq!(rig.events(EventKind::Impact).len(), 0);
    assert_abs_diff_eq!(race(&rig).best().unwrap(), (entered[RINGS - 1].time - entered[0].time) as f32, epsilon = 1e-3);
    assert_eq!(rig.possessed(), rig.find("wasp"));
    assert!(rig.position(rig.possessed()).z > 20.0, "the wasp has not dashed");
    assert_eq!(rig.notices(), [""; 0]);
}

/// So that the lap above fails for a fault, not for a change of 3% in thrust or 1% in turning.
#[test]
fn the_playtest_has_room_to_spare() {
    for change in ["max_forward = 19.4", "max_forward = 20.6", "turn_acceleration = 917", "turn_acceleration = 935"] {
        let mut rig = Rig::playtest(race::kit(), "playtests/lap.toml");
        rig.set(rig.find("drone"), change).play_out();
        assert!(race(&rig).best().is_some() && rig.events(EventKind::Impact).is_empty(), "{change}");
    }
}

#[test]
fn the_program_checks_its_level_and_replays_its_playtest() {
    for flags in [&["--check", "data/levels/race.rgs"][..], &["--playtest", "playtests/lap.toml", "--headless"]] {
        let output = Command::new(env!("CARGO_BIN_EXE_race")).current_dir(std::env::temp_dir()).args(flags).output();
        let output = output.unwrap();
        assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn the_clock_starts_at_the_first_ring_and_rings_count_only_in_order() {
    let mut rig = Rig::with(race::game(), 60.0);
    visit(rig.run(1.0), 2);
    assert_eq!((race(&rig).passed(), race(&rig).seconds()), (0, 0.0));

    visit(&mut rig, 1);
    rig.run(2.0);

    assert_eq!(race(&rig).passed(), 1);
    assert_abs_diff_eq!(race(&rig).seconds(), 2.0, epsilon = 1e-3);
    assert_eq!(rig.position(rig.find("Marker")), rig.position(rig.find("Ring2")));
    let hud = rig.hud();
    assert!(hud.contains("Time 2.0 s") && hud.contains("Rings left 7"), "{hud}");
}

#[test]
fn a_crash_goes_back_to_the_last_ring_and_a_bump_does_not() {
    // From rest, it reaches 3 m/s within 0.2 m and 12 m/s within 7 m.
    for (run_up, is_crash) in [(0.2, false), (7.0, true)] {
        let mut rig = Rig::with(race::game(), 60.0);
        rig.add(Block::new([-100.0, 5.0, 0.9 + run_up + 1.0], [20.0, 10.0, 2.0]));
        visit(&mut rig, 1);
        visit(&mut rig, 2);
        let drone = rig.possessed();
        rig.pawn_mut(drone).teleport([-100.0, 5.0, 0.0].into());

        rig.hold(Key::W).run_until(3.0, |rig| !rig.events(EventKind::Impact).is_empty()).unwrap();
        rig.release(Key::W).run(0.5);

        let from_ring = (rig.position(drone) - rig.position(rig.find("Ring2"))).norm();
        assert!(if is_crash { from_ring < 0.01 } else { from_ring > 90.0 }, "{run_up} m: {from_ring}");
        assert_eq!(race(&rig).passed(), 2);
    }
}

#[test]
fn the_player_cannot_switch() {
    let mut rig = Rig::with(race::game(), 60.0);
    for key in [Key::Tab, Key::Backquote, Key::Digit2, Key::G] {
        assert_eq!(rig.run(0.1).tap(key).run(0.1).possessed(), rig.find("drone"), "{key}");
    }
}
