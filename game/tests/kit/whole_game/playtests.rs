use super::*;

fn play_out(path: &str) -> Rig {
    let mut rig = Rig::playtest(Pawnkit::new(), format!("{}/{path}", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(rig.play_out().notices(), [""; 0]);
    rig
}

#[test]
fn the_playtest_of_the_keep_goes_there_and_back() {
    assert_eq!(play_out("../playtests/keep.toml").events(EventKind::Use).len(), 3);
}

#[test]
fn a_playtest_saves_loads_and_changes_level_with_its_own_cast() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("run.toml");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/game/save_and_travel.toml"), &file).unwrap();
    assert_eq!(Rig::playtest(Pawnkit::new(), file).play_out().notices(), [""; 0]);
    assert!(folder.path().join("slot.save").is_file());
}

#[test]
fn a_spawned_pawn_that_was_saved_at_rest_loads_where_it_stood() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("run.toml");
    for prefab in ["third_person", "floater", "cruiser"] {
        let text = format!(
            "seconds = 9\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [99, 1, 99]\n\
             [[spawn]]\nprefab = 'data/pawns/{prefab}.rgs'\nposition = [2, 1, 0]\nyaw = 30"
        );
        std::fs::write(&file, text).unwrap();
        let mut rig = Rig::playtest(Pawnkit::new(), &file);
        let pawn = rig.start().possessed();
        rig.pawn_mut(pawn).teleport(facing([-5.0, 1.0, 7.0], -60.0));
        rig.run(3.0).with_tick(|tick| tick.save_game("slot"));
        rig.tick().with_tick(|tick| tick.load_game("slot"));

        assert_near!(horizontal(rig.run(1.0).position(pawn)), Vec3::new(-5.0, 0.0, 7.0), 1e-3);
        assert_near!(rig.angles(pawn).yaw, -60.0, 0.01);
    }
}
