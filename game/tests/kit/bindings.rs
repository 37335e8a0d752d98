//! `data/input.toml`, as people write it.

use crate::support::*;
use proptest::prelude::*;

const OWN: &str = r#"[actions]
move_forward = ["I"]
[buttons]
horn = ["H"]
[axes]
lean = { negative = ["Z"], positive = ["X"] }
[pawns.travel]
move_back = "K"
"#;

/// A project with nothing but these bindings. Its pawn is the travel pawn that an empty level gets.
fn with_bindings(bytes: impl AsRef<[u8]>) -> (Rig, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/input.toml"), bytes).unwrap();
    (Rig::with(Pawnkit::new().with_project(pawnkit::level::Project::at(folder.path())), 60.0), folder)
}

fn intent_of(rig: &mut Rig, key: Key) -> Intent {
    rig.hold(key).tick();
    let intent = *rig.pawn(rig.possessed()).intent();
    rig.release(key).tick();
    intent
}

#[test]
fn a_games_own_actions_reach_the_intent_and_the_hints_however_the_file_is_saved() {
    let utf16: Vec<u8> = format!("\u{FEFF}{OWN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [OWN.to_owned(), format!("\u{FEFF}{OWN}"), OWN.replace('\n', "\r\n"), OWN.to_uppercase(), OWN.to_lowercase()];
    let latin_comment: Vec<u8> = [b"# caf\xE9\n", OWN.as_bytes()].concat();
    let spaced = OWN.replace('\n', " \t\n  ").replace("[\"", "[ \" ").replace(" = ", "\u{A0}=  ");
    for bytes in texts.into_iter().chain([spaced]).map(String::into_bytes).chain([utf16, latin_comment]) {
        let (mut rig, _folder) = with_bindings(bytes);

        assert_eq!(
            [Key::I, Key::W, Key::K, Key::S].map(|key| intent_of(&mut rig, key).movement.z),
            [1.0, 0.0, -1.0, 0.0]
        );
        assert!(intent_of(&mut rig, Key::H).was_pressed(Action::named("horn")));
        assert_eq!(intent_of(&mut rig, Key::Z).value(Action::named("lean")), -1.0);
        assert!(rig.hud().contains("H Horn") && rig.hud().contains("Z X Lean"));
        assert_eq!(rig.faults(), [""; 0]);
    }
}

#[test]
fn a_mistake_gets_one_message_and_the_other_keys_go_on_working() {
    for (text, message) in [
        ("[actions]\njump = ['Spcae']", "line 2: `jump` names \"Spcae\", which is not a key. Did you mean \"Space\"?"),
        ("\n[actions]\nmove_forwrd = 'I'", "line 3: `move_forwrd` is not an action. Did you mean `move_forward`?"),
        ("[acitons]", "Did you mean `actions`?"),
        ("[actions\njump = 1", "line 1: `[actions` is not valid TOML"),
        ("[actions]\njump = true", "`jump` must be text in quotes"),
        ("[actions]\nsprint = 'R'", "R is both `sprint` and `reset`"),
        ("\0\0\0\x01\0a", "not a text file"),
    ] {
        let (mut rig, _folder) = with_bindings(text);

        assert_eq!(intent_of(&mut rig, Key::W).movement.z, 1.0);
        assert_eq!(rig.notices().len(), 1, "{:?}", rig.notices());
        assert!(rig.notices()[0].starts_with("data/input.toml") && rig.hud().contains(message), "{}", rig.notices()[0]);
    }
}

#[test]
fn no_stock_pawn_has_two_actions_on_one_input() {
    let mut rig = Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);

    assert_eq!(rig.faults(), [""; 0]);
}

/// `text` with pieces cut out, doubled and replaced by what tends to break a reader.
pub fn mangled(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    const JUNK: [&str; 22] = [
        "", "[", "]", "[[", "{", "}", "\"", "'''", "\\", "=", ".", ",", "\n", "\r", "\0", "é", "\u{FEFF}", "-", "nan",
        "1e999", "0", "/",
    ];
    proptest::collection::vec((0..text.len(), 0..6_usize, 0..JUNK.len() + 2), 1..4).prop_map(move |edits| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, length, junk) in edits {
            let span = at.min(bytes.len())..(at + length).min(bytes.len());
            let new = JUNK.get(junk).map_or(bytes[span.clone()].repeat(2), |junk| junk.as_bytes().to_vec());
            bytes.splice(span, new);
        }
        bytes
    })
}

#[test]
fn any_bindings_or_settings_file_leaves_a_game_that_plays() {
    const SETTINGS: &str = "sensitivity = 0.3\ninvert = true\nquality = \"low\"\nfield_of_view = 90\ndead_zone = 0.1\n[actions]\njump = [\"J\"]\n[pawns.travel]\nlean = { negative = [\"C\"] }\n";
    let play = |(bindings, settings): (Vec<u8>, Vec<u8>)| {
        let (mut rig, folder) = with_bindings(bindings);
        let path = folder.path().join("settings.toml");
        std::fs::write(&path, settings).unwrap();

        rig.keep_settings_in(&path).hold(Key::A).mouse(5.0, 5.0).run(0.1).tap(Key::F1).tick().hud();

        assert!(rig.position(rig.possessed()).x > 0.0);
        assert!(rig.notices().iter().all(|notice| notice.contains(".toml")), "{:?}", rig.notices());
        Ok(())
    };
    seeded(300).run(&(mangled(OWN), mangled(SETTINGS)), play).unwrap();
}
