use super::*;
use crate::own_project::OwnProject;
use proptest::prelude::*;

#[test]
fn each_of_four_pawns_moves_exactly_as_it_would_alone() {
    let prefabs = ["first_person", "third_person", "floater", "cruiser"];
    let input = prop_oneof![
        (-1.0..1.0f32, -1.0..1.0f32).prop_map(|(right, up)| tilt(right, up)),
        (-1.0..1.0f32, -1.0..1.0f32).prop_map(|(right, up)| RawInput::Stick(Stick::Right, Vec2::new(right, up))),
        (0.0..1.0f32).prop_map(|pull| RawInput::Analog(Key::PadRightTrigger, pull)),
        Just(RawInput::Press(Key::PadSouth)),
        Just(RawInput::Release(Key::PadSouth)),
    ];
    let runs = (prop::sample::select(&TICK_RATES[..]), prop::collection::vec(prop::array::uniform4(input), 12));
    let outcome = seeded(4).run(&runs, |(rate, steps)| {
        let (mut together, pawns) = party(rate, 4, &prefabs);
        together.run(1.0);
        for inputs in &steps {
            (1..).zip(inputs).for_each(|(player, &input)| _ = together.input_of(player, input));
            together.run(0.2);
        }
        for (place, &pawn) in pawns.iter().enumerate() {
            let (mut alone, same) = party(rate, 1, &prefabs);
            alone.with_tick(|tick| {
                let first = tick.players().next().unwrap().0;
                tick.with_script(first, |controller: &mut PlayerController, _| controller.possess(same[place]))
            });
            alone.run(1.0);
            steps.iter().for_each(|inputs| _ = alone.input(inputs[place]).run(0.2));
            prop_assert_eq!(together.pose(pawn), alone.pose(same[place]), "{}", prefabs[place]);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn next_pawn_takes_the_free_one_and_with_none_keeps_their_own() {
    let (mut rig, pawns) = party(60.0, 2, &["drone", "first_person", "car"]);
    for expected in [pawns[2], pawns[1], pawns[2]] {
        assert_eq!(tap_of(&mut rig, 2, Key::PadRightBumper).possessed_by(2), expected);
    }
    assert_eq!(rig.tap(Key::Digit3).tick().possessed(), pawns[0]);

    rig.remove(pawns[1]).tick();
    assert_eq!(tap_of(&mut rig, 2, Key::PadRightBumper).possessed_by(2), pawns[2]);
    assert_eq!(rig.possessed(), pawns[0]);
}

#[test]
fn an_unplugged_pad_stops_only_its_own_pawn_and_has_it_again_under_any_number() {
    for (rate, is_renumbered) in TICK_RATES.into_iter().zip([false, true, false, true]) {
        let (mut rig, pawns) = party(rate, 3, &["third_person"; 3]);
        let [second, third] = [2, 3].map(|player| controller(&rig, player).device().unwrap());
        rig.hold(Key::W).input_from(second, tilt(0.0, 1.0)).input_from(third, tilt(0.0, 1.0)).run(1.0);

        rig.input_from(second, RawInput::PadUnplugged).run(1.0);
        for (&pawn, speed) in pawns.iter().zip([6.0, 0.0, 6.0]) {
            assert_near!(rig.velocity(pawn), FORWARD * speed, 0.01);
        }
        assert!(rig.hud_of(2).contains("Player 2 has no gamepad") && !rig.hud_of(1).contains("no gamepad"));

        let back = if is_renumbered { Device::Pad(9) } else { second };
        rig.input_from(back, RawInput::PadPlugged).input_from(back, tilt(0.0, -1.0)).run(1.0);
        for (&pawn, speed) in pawns.iter().zip([6.0, -6.0, 6.0]) {
            assert_near!(rig.velocity(pawn), FORWARD * speed, 0.01);
        }
        assert!(!rig.hud().contains("no gamepad"));
    }
}

#[test]
fn one_who_loses_their_pad_in_the_menu_holds_no_one_up() {
    let (mut rig, _) = party(60.0, 2, &["floater"; 2]);
    let paused_at = tap_of(&mut rig, 2, Key::PadStart).run(0.5).time();
    assert_near!(rig.input_of(2, RawInput::PadUnplugged).run(1.0).time(), paused_at + 1.0, 1e-3);
}

#[test]
fn with_too_few_pads_one_shares_the_keyboard_and_the_next_is_told_to_plug_one_in() {
    let (mut rig, pawns) = party(60.0, 1, &["third_person"; 3]);
    (0..4).for_each(|pad| _ = rig.input_from(Device::Pad(pad), RawInput::PadUnplugged));
    rig.tick().with_tick(|tick| [tick.add_player(), tick.add_player()]);

    assert_eq!(controller(rig.run(0.1), 2).device(), Some(Device::SecondKeys));
    assert!(rig.hud_of(3).contains("Player 3 has no gamepad. Plug one in."));

    rig.input_from(Device::Pad(0), RawInput::PadPlugged).tick().input_from(Device::Pad(0), tilt(0.0, 1.0)).run(1.0);
    assert_near!(rig.velocity(pawns[2]), FORWARD * 6.0, 0.01);
    assert_eq!(rig.velocity(pawns[0]), ZERO);
}

#[test]
fn two_share_the_keyboard() {
    let (mut rig, pawns) = party_of(Pawnkit::new().with_joining(), 60.0, &["third_person"; 2]);
    let keys = |rig: &mut Rig, event: RawInput| _ = rig.input_from(Device::Keyboard, event).run(1.0);
    keys(&mut rig, RawInput::Press(Key::Backspace));

    [Key::W, Key::K].into_iter().for_each(|key| keys(&mut rig, RawInput::Press(key)));
    assert_near!(rig.velocity(pawns[0]), FORWARD * 6.0, 0.01);
    assert_near!(rig.velocity(pawns[1]), FORWARD * -6.0, 0.01);

    // The arrows would move the first player, were they alone.
    [RawInput::Release(Key::K), RawInput::Press(Key::ArrowLeft)].into_iter().for_each(|event| keys(&mut rig, event));
    assert_near!(rig.velocity(pawns[0]), FORWARD * 6.0, 0.01);
    assert_eq!(rig.velocity(pawns[1]), ZERO);
    assert!(rig.pawn(pawns[1]).control_rotation().yaw.abs() > 10.0);
    assert!(rig.hud_of(2).contains("F2 Backspace"), "{}", rig.hud_of(2));
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn a_key_that_the_game_uses_has_no_one_join_and_a_pad_button_is_no_key_to_share() {
    let project = OwnProject::with_stock_files();
    project.write(
        "data/input.toml",
        "[buttons]\nundo = ['Backspace']\n[second_player]\nmenu = ['Backspace']\njump = ['PadSouth']",
    );
    let (mut rig, pawns) = party_of(project.kit().with_joining(), 60.0, &["floater"; 2]);

    rig.input_from(Device::Keyboard, RawInput::Press(Key::Backspace)).tick();

    assert!(rig.pawn(pawns[0]).intent().is_held(Action::named("undo")) && numbers(&rig) == [1]);
    assert!(matches!(rig.notices(), [notice] if notice.contains("keys of the keyboard only")), "{:?}", rig.notices());
}

#[test]
fn each_has_their_own_stored_look_settings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-2/players.toml"), &path).unwrap();
    let start = || {
        let (mut rig, pawns) = party(60.0, 2, &["first_person"; 2]);
        rig.keep_settings_in(&path).tick();
        (rig, pawns)
    };
    // The fourth row is the field of view.
    let (mut rig, _) = start();
    for key in [Key::PadStart, Key::PadDown, Key::PadDown, Key::PadDown, Key::PadRight] {
        tap_of(&mut rig, 2, key);
    }

    let (mut rig, pawns) = start();
    (1..=2).for_each(|player| _ = rig.input_of(player, RawInput::Stick(Stick::Right, Vec2::y())));
    rig.run(0.25);
    // At 400 and 100 degrees a second, times the pawn's `look_scale` of 0.4.
    for (player, pitch, fov) in [(1, 40.0, 75.0), (2, -10.0, 95.0)] {
        assert_near!(rig.pawn(pawns[player as usize - 1]).control_rotation().pitch, pitch, 0.01);
        assert_near!(controller(&rig, player).view().fov, fov, 0.01);
    }
    assert!(rig.tap(Key::Escape).tick().hud().contains("Side by side < on >"), "{}", rig.hud());
}
