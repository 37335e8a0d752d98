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
