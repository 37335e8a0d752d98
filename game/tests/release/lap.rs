//! The release's lap, by keyboard.

use approx::assert_abs_diff_eq;
use pawnkit::{script::EventKind, Rig};
use race::Race;

/// The lap is timed for a drone that turns at 102° a second. The stock damping is 10 a second.
const RELEASED_TURN: &str = "turn_acceleration = 1020";

#[test]
fn the_released_lap_is_clean_at_the_rate_of_turn_that_it_was_timed_for() {
    let mut rig = Rig::playtest(race::kit(), concat!(env!("CARGO_MANIFEST_DIR"), "/playtests/lap.toml"));

    rig.set(rig.find("drone"), RELEASED_TURN).play_out();

    let entered = rig.events(EventKind::Enter);
    let rings: Vec<&str> = entered.iter().map(|event| event.other.as_str()).collect();
    assert_eq!(rings, (1..=8).map(|ring| format!("Ring{ring}")).collect::<Vec<String>>());
    assert_eq!(rig.events(EventKind::Impact).len(), 0);
    let best = rig.script::<Race>(rig.find("Race")).best().unwrap();
    assert_abs_diff_eq!(best, (entered[7].time - entered[0].time) as f32, epsilon = 1e-3);
    assert_eq!(rig.possessed(), rig.find("wasp"));
    assert!(rig.position(rig.possessed()).z > 20.0, "the wasp has not dashed");
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn the_released_level_has_no_fault() {
    assert_eq!(Rig::with(race::game(), 60.0).faults(), [""; 0]);
}
