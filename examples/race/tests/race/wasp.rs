//! What a new pawn gets with no work of its own.

use approx::assert_abs_diff_eq;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use pawnkit::{input::Key, level::Project, script::EventKind, Rig, TICK_RATES};

#[test]
fn it_is_one_file_of_under_100_lines() {
    assert!(include_str!("../../src/wasp.rs").lines().count() < 100);
}

#[test]
fn its_own_action_dashes_and_must_then_recharge() {
    for rate in TICK_RATES {
        let mut rig = Rig::with(race::kit(), rate);
        let wasp = rig.spawn("wasp", [0.0; 3]);
        rig.set(wasp, "max_speed = 10, dash_boost = 2, dash_time = 1, recharge_time = 2").tick();
        let mut speed_in_dash = |wait: f32| rig.run(wait).tap(Key::ShiftLeft).run(0.5).velocity(wasp).z;

        assert_abs_diff_eq!(speed_in_dash(0.0), 20.0, epsilon = 0.01);
        assert_abs_diff_eq!(speed_in_dash(1.5), 0.0, epsilon = 0.01);
        assert_abs_diff_eq!(speed_in_dash(0.6), 20.0, epsilon = 0.01);
    }
}

#[test]
fn the_view_blends_to_it_and_its_hints_show_its_keys() {
    let mut rig = Rig::with(race::kit(), 60.0);
    rig.spawn("drone", [0.0; 3]);
    rig.spawn("wasp", [20.0, 0.0, 0.0]);
    assert!(!rig.tick().hud().contains("Dash"));

    // Half of the blend's 0.6 s is half of the way.
    assert_abs_diff_eq!(rig.tap(Key::Tab).run(0.3).view().pose.position.x, 10.0, epsilon = 0.01);
    assert_abs_diff_eq!(rig.run(0.4).view().pose.position.x, 20.0, epsilon = 0.01);
    let hud = rig.hud();
    assert!(hud.lines().any(|line| line.contains("Dash") && line.contains("Shift")), "{hud}");
}

#[test]
fn the_autopilot_flies_it_through_every_ring() {
    let mut rig = Rig::with(race::game(), 60.0);
    let (race, pilot) = (rig.find("Race"), rig.spawn("autopilot", [0.0; 3]));

    rig.set(pilot, "pawn = 'wasp', route = 'Race', cruise_speed = 12");
    rig.run_until(40.0, |rig| rig.events(EventKind::Enter).len() == 8);

    let rings: Vec<String> = rig.events(EventKind::Enter).into_iter().map(|event| event.other).collect();
    assert_eq!(rings, (1..=8).map(|ring| format!("Ring{ring}")).collect::<Vec<String>>());
    assert_eq!(rig.run(0.1).script::<race::Race>(race).best(), None, "only the player races");
}

#[test]
fn a_number_out_of_range_is_reported() {
    let mut rig = Rig::with(race::kit(), 60.0);
    let wasp = rig.spawn("wasp", [0.0; 3]);
    let faults = rig.set(wasp, "dash_boost = -1").faults();
    assert!(matches!(&faults[..], [fault] if fault.starts_with("Wasp \"wasp\": `dash_boost` is -1")), "{faults:?}");
}

#[test]
fn an_action_that_the_bindings_lack_is_reported() {
    let stock = Project::at(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let mut rig = Rig::with(race::kit().with_project(stock), 60.0);
    PivotBuilder::new(BaseBuilder::new().with_name("Scout").with_script(race::Wasp::default())).build(rig.graph_mut());

    let wanted = "data/input.toml: \"Scout\" has no action for \"Dash\". Declare it under [buttons] or [axes].";
    assert_eq!(rig.faults(), [wanted]);
}
