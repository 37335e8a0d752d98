use super::*;
use crate::{
    own_project::OwnProject,
    whole_game::{health, hurt, make_level, mortal},
};

/// Three players, whose pawns have 90, 80 and 70 health.
fn wounded(kit: Pawnkit) -> Rig {
    let mut rig = Rig::with(kit.with_players(3), 60.0);
    rig.add(Block::floor(400.0));
    for (prefab, x) in [("first_person", 0.0), ("third_person", 10.0), ("car", 20.0)] {
        mortal(&mut rig, prefab, [x, 0.0, 0.0]);
    }
    for player in 1..=3 {
        let pawn = rig.start().possessed_by(player);
        hurt(&mut rig, pawn, 10.0 * player as f32);
    }
    rig.run(0.2);
    rig
}

#[track_caller]
fn assert_all_are_there(rig: &mut Rig) {
    let pawns = [1, 2, 3].map(|player| rig.run(0.5).possessed_by(player));
    assert_eq!(pawns.map(|pawn| rig.graph()[pawn].name()), ["first_person", "third_person", "car"]);
    assert_eq!((pawns.map(|pawn| health(rig, pawn)), rig.cameras()), ([90.0, 80.0, 70.0], 3));

    let second = controller(rig, 2).device().unwrap();
    rig.input_from(second, tilt(0.0, 1.0)).run(0.5);
    assert_near!(Vec3::from(pawns.map(|pawn| rig.velocity(pawn).norm())), Vec3::new(0.0, 6.0, 0.0), 0.05);
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn every_player_comes_to_the_next_level() {
    let project = OwnProject::with_stock_files();
    make_level(&project, "two.rgs", |rig| _ = rig.spawn("orbit", [0.0; 3]));
    let mut rig = wounded(project.kit());

    rig.open_level("two.rgs").unwrap().open_level("two.rgs").unwrap();
    assert_all_are_there(&mut rig);
}

#[test]
fn a_saved_game_brings_its_players_back_however_many_load_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("three.save");
    wounded(Pawnkit::new()).save(&file).unwrap();

    for count in 1..=3 {
        assert_all_are_there(Rig::with(Pawnkit::new().with_players(count), 60.0).load(&file).unwrap());
    }
}

#[test]
fn one_who_has_joined_since_a_save_or_a_snapshot_plays_on_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("one.save");
    for is_snapshot in [false, true] {
        let (mut rig, _) = party_of(Pawnkit::new().with_joining(), 60.0, &["third_person"]);
        let snapshot = rig.run(0.1).save(&file).unwrap().snapshot();
        tap_of(&mut rig, 2, Key::PadStart).run(0.5);

        match is_snapshot {
            true => rig.restore(&snapshot).unwrap(),
            false => rig.load(&file).unwrap(),
        };

        let second = rig.tick().input_of(2, tilt(0.0, -1.0)).run(1.0).possessed_by(2);
        assert_near!(rig.velocity(second), FORWARD * -6.0, 0.01);
        assert_eq!((rig.velocity(rig.possessed()), rig.cameras(), rig.notices()), (ZERO, 2, &[][..]));
    }
}

#[test]
fn a_snapshot_has_each_player_with_the_pawn_that_they_had() {
    let mut rig = wounded(Pawnkit::new());
    let snapshot = rig.snapshot();
    leave(&mut rig, 3);
    tap_of(&mut rig, 2, Key::PadRightBumper);

    assert_all_are_there(rig.restore(&snapshot).unwrap());
}

#[test]
fn one_who_dies_comes_back_in_their_own_pawn_while_the_others_play() {
    let mut rig = wounded(Pawnkit::new());
    let [first, second] = [1, 2].map(|player| rig.possessed_by(player));
    hurt(&mut rig, second, 500.0);

    rig.hold(Key::W).input_of(2, tilt(0.0, 1.0)).run(2.0);
    assert_near!(rig.velocity(first), FORWARD * 6.0, 0.01);
    assert_eq!(rig.velocity(second), ZERO);

    assert_near!(rig.run(2.0).velocity(second), FORWARD * 6.0, 0.01);
    assert_eq!((rig.possessed_by(2), health(&rig, second)), (second, 100.0));
}
