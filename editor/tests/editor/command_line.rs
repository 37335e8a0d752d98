//! The editor's arguments, and the Play button's profiles.

use crate::studio::Folder;
use fyroxed_base::settings::Settings;
use std::process::Command;

#[test]
fn what_cannot_be_opened_gets_a_message_and_status_2() {
    let outside = tempfile::Builder::new().suffix(".rgs").tempfile().unwrap();
    for (argument, message) in [
        ("nowhere.rgs", "nowhere.rgs: there is no such file"),
        ("data/input.toml", "data/input.toml is not a scene"),
        (outside.path().to_str().unwrap(), "is outside the project"),
        ("--level", "one scene and no flags"),
    ] {
        let mut editor = Command::new(env!("CARGO_BIN_EXE_editor"));
        let output = editor.current_dir(env!("CARGO_MANIFEST_DIR")).arg(argument).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(message), "{argument}: {said}");
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn play_has_a_plain_and_a_hot_profile_and_keeps_what_a_user_changed() {
    let _folder = Folder::enter();
    let prepare = |chooses_hot: bool| {
        pawnkit_editor::prepare_settings("my-dylib", chooses_hot);
        Settings::load().unwrap()
    };
    let first = prepare(false);
    assert_eq!(first.build.profiles[first.build.selected_profile].name, "Plain");
    let shared = first.build.profiles.iter().find(|profile| profile.name == "Host and client").unwrap();
    assert!(shared.run_command.args.ends_with(&["--", "--clients", "1"].map(str::to_owned)));
    assert!(shared.run_command.skip_passthrough_marker);
    let mut settings = prepare(true);
    let chosen = &settings.build.profiles[settings.build.selected_profile];
    assert_eq!(chosen.name, "Hot reload");
    assert_eq!(chosen.run_command.args.join(" "), "run --quiet --package executor --features hot");
    assert!(chosen.build_commands[0].args.join(" ").ends_with("--package my-dylib"));

    let plain = settings.build.profiles.iter().position(|profile| profile.name == "Plain").unwrap();
    settings.build.profiles[plain].run_command.args.push("--offline".to_owned());
    settings.force_save();
    assert_eq!(prepare(false).build, settings.build);
}
