use super::*;

fn playtest(text: &str) -> Rig {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("run.toml"), text).unwrap();
    Rig::playtest(Pawnkit::new(), folder.path().join("run.toml"))
}

#[test]
fn the_playtests_of_four_players_hold() {
    for name in ["four", "park"] {
        let mut rig = Rig::playtest(Pawnkit::new(), format!("{}/../playtests/{name}.toml", env!("CARGO_MANIFEST_DIR")));
        assert_eq!((rig.play_out().cameras(), rig.notices()), (4, &[][..]));
    }
}

#[test]
fn input_for_a_player_who_is_not_there_is_reported() {
    let mut rig = playtest("seconds = 0.1\nplayers = 2\n[[at]]\ntime = 0\nplayer = 3\npress = 'W'");
    let notices = rig.play_out().notices();
    assert!(matches!(notices, [notice] if notice.contains("player 3 is not in the game")), "{notices:?}");
}

#[test]
fn a_playtests_keys_drive_any_player() {
    let mut rig = playtest(
        "seconds = 1\nplayers = 2\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [99, 1, 99]\n\
         [[spawn]]\nprefab = 'data/pawns/first_person.rgs'\n[[at]]\ntime = 0\nplayer = 2\npress = 'W'",
    );
    rig.play_out();
    assert_near!(rig.velocity(rig.possessed_by(2)), FORWARD * 6.0, 0.01);
    assert_eq!(rig.velocity(rig.possessed()), ZERO);
}
