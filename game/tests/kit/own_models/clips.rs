//! Rigs as artists export them.

use super::{dressed, play, shapes::*, LEVEL};
use crate::{own_project::OwnProject, support::*};
use pawnkit::pawns::Character;

fn wearing(clips: &[PuppetClip], fields: &str) -> OwnProject {
    dressed("third_person", 0.0, &puppet(clips), fields)
}

/// Each holds the hand at a height of its own.
fn named(names: &[&'static str]) -> Vec<PuppetClip> {
    (2..).zip(names).map(|(height, &name)| (name, 1.0, 0.0, Some([height as f32; 2]))).collect()
}

fn clip(rig: &Rig) -> &str {
    rig.script::<Character>(rig.possessed()).clip(rig.graph()).unwrap()
}

fn hand(rig: &Rig) -> f32 {
    rig.position(rig.find("Hand")).y - rig.position(rig.possessed()).y
}

/// The clips for standing, walking, running, rising and falling.
fn shown(rig: &mut Rig) -> [String; 5] {
    let idle = clip(rig.run(0.5)).to_owned();
    let walk = clip(rig.input(RawInput::Stick(pawnkit::input::Stick::Left, Vec2::new(0.0, 0.45))).run(0.6)).to_owned();
    let run = clip(rig.hold(Key::W).run(0.5)).to_owned();
    let rise = clip(rig.tap(Key::Space).run(0.3)).to_owned();
    [idle, walk, run, rise, clip(rig.run(0.45)).to_owned()]
}

#[test]
fn clips_are_picked_by_the_words_of_their_names() {
    let kit_rig = [
        "Jump_Idle",
        "2H_Melee_Idle",
        "Running_Strafe_Left",
        "Walking_Backwards",
        "Jump_Start",
        "Idle",
        "Walking_A",
        "Running_A",
    ];
    let others = [
        "rig|RunBack",
        "rig|JumpLand",
        "rig|Sit Idle",
        "rig|Breathing Idle",
        "rig|FastRun01",
        "rig|Jump",
        "rig|Falling Idle",
    ];
    let cases: [(&[&'static str], _); 2] = [
        (&kit_rig, ["Idle", "Walking_A", "Running_A", "Jump_Idle", "Jump_Idle"]),
        (&others, ["rig|Breathing Idle", "rig|FastRun01", "rig|FastRun01", "rig|Jump", "rig|Falling Idle"]),
    ];
    for (names, expected) in cases {
        assert_eq!(shown(&mut play(&wearing(&named(names), ""), 60.0)), expected);
    }
}

#[test]
fn the_designer_can_name_the_clip_for_each_state() {
    let fields =
        "'clips.idle' = ' a ', 'clips.walk' = 'B', 'clips.run' = 'Idle', 'clips.jump' = 'rig|C', 'clips.fall' = 'c'";
    let project = wearing(&named(&["A", "B", "rig|C", "Idle", "Run"]), fields);

    assert_eq!(shown(&mut play(&project, 60.0)), ["A", "B", "Idle", "rig|C", "rig|C"]);
}

#[test]
fn a_jump_with_a_take_off_plays_once_and_from_its_start_each_time() {
    let project = wearing(&[("Idle", 1.0, 0.0, Some([1.0; 2])), ("Jump_Start", 0.4, 0.0, Some([2.0, 3.0]))], "");
    for rate in TICK_RATES {
        let mut rig = play(&project, rate);
        for _ in 0..2 {
            assert_in!(hand(rig.run(0.5).tap(Key::Space).run(0.25)), 2.3..2.7);
            rig.run(0.3).watch(0.25, |rig| assert_near!(hand(rig), 3.0, 1e-3));
        }
    }
}

#[test]
fn what_a_clip_has_no_track_for_eases_back_to_rest() {
    let project = wearing(&[("idle", 1.0, 0.0, None), ("walk", 1.0, 0.0, Some([2.0; 2]))], "");
    for rate in TICK_RATES {
        let mut rig = play(&project, rate);
        let mut height = hand(rig.hold(Key::W).run(1.0));
        assert_near!(height, 2.0, 1e-3);

        // A blend takes 0.12 s.
        rig.release(Key::W)
            .watch(0.6, |rig| assert!(std::mem::replace(&mut height, hand(rig)) - height < 2.1 * rig.dt() / 0.12));

        assert_near!(height, 1.0, 1e-3);
    }
}

#[test]
fn with_no_clip_for_standing_it_takes_an_unused_one_or_its_rest_pose_and_says_which() {
    for (names, said, height) in [(&["Run", "Jump", "Wave"][..], "\"Wave\"", 4.0), (&["Run"], "its rest pose", 1.0)] {
        let project = wearing(&named(names), "");
        let mut rig = Rig::with(project.kit().with_level(LEVEL), 60.0);

        assert!(matches!(&rig.faults()[..], [fault] if fault.contains(said) && fault.contains("`clips.idle`")));
        assert_near!(hand(rig.run(0.5)), height, 1e-3);
    }
}

/// How many times a second the hand goes round a clip that raises it from 0 to 1.
fn cycles_a_second(rig: &mut Rig) -> f32 {
    let mut before = hand(rig.run(1.0));
    let mut risen = 0.0;
    rig.watch(2.0, |rig| risen += (hand(rig) - std::mem::replace(&mut before, hand(rig))).rem_euclid(1.0));
    risen / 2.0
}

#[test]
fn a_clip_plays_at_a_rate_that_suits_the_speed() {
    for (fields, expected) in [("", 1.0), ("speed = 4.5", 0.75), ("run_speed = 4", 1.5)] {
        let project = wearing(&[("Idle", 1.0, 0.0, None), ("Run", 1.0, 0.0, Some([0.0, 1.0]))], fields);
        for rate in TICK_RATES {
            let mut rig = play(&project, rate);

            assert_near!(cycles_a_second(rig.hold(Key::W)), expected);
            assert_near!(cycles_a_second(rig.hold(Key::ShiftLeft)), expected * 1.6);
        }
    }
}

#[test]
fn a_clip_that_moves_its_root_plays_in_place_at_the_pace_of_that() {
    let project = wearing(&[("Idle", 1.0, 0.0, None), ("Run", 1.0, 4.0, Some([0.0, 1.0]))], "");
    let mut rig = play(&project, 60.0);

    assert_near!(cycles_a_second(rig.hold(Key::W)), 6.0 / 4.0);
    rig.watch(1.0, |rig| assert_near!(rig.position(rig.find("Root")), rig.position(rig.possessed()), 1e-3));
}

#[test]
fn a_script_plays_a_clip_once_on_its_own_model_and_on_the_stock_one() {
    let project = wearing(&named(&["Idle", "Cheer"]), "");
    let mut stock = rig_at(60.0);
    stock.add(Block::floor(10.0));
    stock.spawn("third_person", [0.0; 3]);
    for mut rig in [play(&project, 60.0), stock] {
        let hero = rig.run(2.0).possessed();
        for _ in 0..2 {
            rig.script_mut::<Character>(hero).play_clip("CHEER");

            assert_eq!(clip(rig.run(0.5)).to_lowercase(), "cheer");
            assert_eq!(clip(rig.run(1.0)).to_lowercase(), "idle");
        }
        rig.script_mut::<Character>(hero).play_clip("chear");
        assert!(rig.tick().notices()[0].to_lowercase().contains("did you mean \"cheer\""));
    }
}

#[test]
fn the_stock_figure_has_a_clip_for_each_mode() {
    let mut rig = rig_at(60.0);
    rig.add(Block::new([0.0, 0.0, 22.0], [40.0, 8.0, 40.0]));
    rig.spawn("ladder", facing([0.0, 0.0, 2.0], 180.0));
    rig.spawn("water", [0.0, -1.0, -2.0]);
    rig.spawn("third_person", [0.0, -0.44, -2.0]);
    let mut clips = vec![clip(rig.run(1.0)).to_owned()];

    rig.hold(Key::W).watch(5.0, |rig| clips.push(clip(rig).to_owned()));

    clips.dedup();
    clips.retain(|clip| clip != "walk");
    assert_eq!(clips, ["tread", "swim", "climb", "mantle", "run"]);
}
