//! Holds, taps, double taps, toggles and chords.

use crate::{own_project::OwnProject, support::*};

const HORN: Action = Action::named("horn");

fn playing(bindings: &str, rate: f32) -> (Rig, OwnProject) {
    let project = OwnProject::with_stock_files();
    project.write("data/input.toml", bindings);
    let mut rig = Rig::with(project.kit(), rate);
    rig.add(Block::floor(500.0));
    rig.spawn("shoulder", [0.0; 3]);
    rig.spawn("floater", [9.0, 2.0, 0.0]);
    rig.start();
    (rig, project)
}

/// With H held and let go for these seconds in turn: the presses of `horn`, and the seconds for which it is held.
fn horn(rig: &mut Rig, turns: &[f32]) -> (u32, f32) {
    let (mut presses, mut held) = (0, 0.0);
    for (turn, &seconds) in turns.iter().chain(&[1.0]).enumerate() {
        _ = if turn % 2 == 0 && turn < turns.len() { rig.hold(Key::H) } else { rig.release(Key::H) };
        rig.watch(seconds, |rig| {
            let intent = rig.pawn(rig.possessed()).intent();
            presses += u32::from(intent.was_pressed(HORN));
            held += intent.value(HORN) * rig.dt();
        });
    }
    (presses, held)
}

#[test]
fn each_manner_answers_to_its_own_presses_at_every_rate() {
    let cases: [(&str, &[f32], u32, f32); 12] = [
        ("hold H", &[0.4], 0, 0.0),
        ("hold H", &[0.8], 1, 0.3),
        ("HOLD h for 1.5s", &[1.4, 0.1, 2.0], 1, 0.5),
        ("tap H", &[0.1], 1, 0.0),
        ("tap H", &[0.4], 0, 0.0),
        ("double tap H", &[0.1], 0, 0.0),
        ("double_tap H", &[0.1, 0.1, 0.7], 1, 0.7),
        ("Double-Tap H", &[0.1, 0.4, 0.1], 0, 0.0),
        ("double tap H", &[0.1, 0.1, 0.1, 0.1, 0.1], 1, 0.1),
        ("toggle H", &[0.1, 0.5, 0.1], 1, 0.6),
        (" toggle  Key H ", &[0.1], 1, 1.1),
        ("H", &[0.3, 0.1, 0.3], 2, 0.6),
    ];
    for ((stroke, turns, presses, seconds), rate) in
        cases.into_iter().flat_map(|case| TICK_RATES.map(|rate| (case, rate)))
    {
        println!("{stroke} for {turns:?} at {rate}");
        let (mut rig, _project) = playing(&format!("[buttons]\nhorn = '{stroke}'"), rate);

        let found = horn(&mut rig, turns);

        assert_eq!((found.0, rig.faults()), (presses, Vec::new()));
        assert_near!(found.1, seconds, 1.01 / rate);
    }
}

#[test]
fn a_chord_needs_its_modifier_first_and_then_takes_the_key_from_its_plain_action() {
    let (mut rig, _project) = playing("[buttons]\nhorn = 'Alt Left + S'", 60.0);
    assert_eq!(rig.faults(), [""; 0]);
    let mut outcome = |keys: &[Key]| {
        keys.iter().for_each(|&key| _ = rig.hold(key).tick());
        let intent = *rig.pawn(rig.possessed()).intent();
        keys.iter().for_each(|&key| _ = rig.release(key).tick());
        (intent.is_held(HORN), intent.movement.z)
    };

    assert_eq!(outcome(&[Key::S]), (false, -1.0));
    assert_eq!(outcome(&[Key::AltLeft, Key::S]), (true, 0.0));
    assert_eq!(outcome(&[Key::S, Key::AltLeft]), (false, -1.0));
}

#[test]
fn one_key_may_have_several_manners_but_not_one_twice() {
    let (mut rig, _project) = playing("[actions]\nsprint = 'double tap W'\nuse = 'tap F'\nreset = 'hold F'", 60.0);
    assert_eq!(rig.faults(), [""; 0]);
    assert!(rig.tick().hud().contains("double tap W"), "{}", rig.hud());

    let (mut rig, _project) = playing("[actions]\nsprint = 'toggle W'", 60.0);
    assert!(matches!(&rig.faults()[..], [fault] if fault.contains("both `move_forward` and `sprint`")));
}

#[test]
fn the_kits_own_actions_take_them_too() {
    let (mut rig, _project) = playing("[actions]\nnext_pawn = 'hold Tab'\nmenu = 'ShiftLeft+M'", 60.0);
    let first = rig.possessed();

    assert_eq!(rig.hold(Key::Tab).run(0.4).possessed(), first);
    assert_eq!(rig.run(3.0).events(EventKind::Possess).len(), 2);
    assert!(!rig.tap(Key::M).tick().hud().contains("Paused"));
    assert!(rig.hold(Key::ShiftLeft).tap(Key::M).tick().hud().contains("Paused"));
}

#[test]
fn a_stroke_that_cannot_be_read_is_reported_with_its_cure() {
    let cases = [
        ("hold H for ever", "hold E for 1.5"),
        ("hold H for NaN", "hold E for 1.5"),
        ("hold", "not a key"),
        ("H+", "not a key"),
        ("hodl H", "not a key"),
        ("H+H", "different keys"),
        ("A+B+C+H", "two or three"),
        ("PadSouth+H", "one device"),
    ];
    for (stroke, cure) in cases {
        let (mut rig, _project) = playing(&format!("[buttons]\nhorn = '{stroke}'"), 60.0);

        assert!(matches!(&rig.faults()[..], [fault] if fault.contains(cure)), "{stroke}: {:?}", rig.faults());
    }
}

#[test]
fn the_menu_makes_toggles_that_are_kept_outlast_a_pause_and_end_with_the_pawn() {
    let cases = [
        ("Crouching", Key::ControlLeft, Action::CROUCH),
        ("Sprinting", Key::ShiftLeft, Action::SPRINT),
        ("Aiming", Key::MouseRight, Action::AIM),
    ];
    for (label, key, action) in cases {
        let (mut first, project) = playing("", 60.0);
        first
            .keep_settings_in(&project.path("settings.toml"))
            .tap(Key::Escape)
            .tick()
            .click_on(label)
            .tick()
            .tap(Key::Escape)
            .tick();
        let (mut rig, _other) = playing("", 60.0);
        rig.keep_settings_in(&project.path("settings.toml")).tick();
        let is_on = |rig: &mut Rig| {
            let pawn = rig.run(0.2).possessed();
            rig.pawn(pawn).intent().is_held(action)
        };

        assert!(is_on(rig.tap(key)), "{label}");
        assert!(is_on(rig.tap(Key::Escape).tick().tap(Key::Escape)));
        assert!(!is_on(rig.tap(key)));
        assert!(!is_on(rig.tap(key).tick().tap(Key::Tab).tick().tap(Key::Tab)));
    }
}

#[test]
fn a_key_that_is_rebound_keeps_its_manner_in_the_settings_file() {
    let (mut rig, project) = playing("[actions]\njump = 'hold Space for 0.25'", 60.0);
    rig.keep_settings_in(&project.path("settings.toml")).tap(Key::Escape).tick().click_on("Keys").tick();
    (0..40).find(|_| rig.tap(Key::ArrowDown).tick().hud().contains("[Jump]")).unwrap();

    rig.tap(Key::Enter).tick().tap(Key::B).tick();

    assert!(std::fs::read_to_string(project.path("settings.toml")).unwrap().contains("\"hold B for 0.25\""));
}

#[test]
fn a_games_own_aim_or_right_button_wins_over_the_stock_ones_with_no_fault() {
    for bindings in ["[buttons]\naim = 'H'", "[buttons]\nhorn = 'PadLeftTrigger'"] {
        let (mut rig, _project) = playing(&format!("{bindings}\n[pawns.floater]\nlift_down = []"), 60.0);
        let wide = rig.run(0.1).view().fov;

        assert_eq!(rig.input(RawInput::Analog(Key::PadLeftTrigger, 1.0)).run(0.5).view().fov, wide);
        assert_eq!(rig.faults(), [""; 0]);
    }
}
