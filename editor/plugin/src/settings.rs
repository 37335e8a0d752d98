//! What Pawnkit puts in the editor's settings.ron, which is each user's own.

use fyrox_build_tools::{BuildProfile, CommandDescriptor};
use fyroxed_base::settings::{build::BuildSettings, Settings};

/// Gives the Play button a plain profile, one that hot-reloads `hot_package` and one for a host and a client, in the working folder's
/// settings.ron. Call it before `Editor::new`. Profiles that a user has added or changed stay as they are.
///
/// `chooses_hot` selects the second. Otherwise the user's last choice stays.
pub fn prepare_settings(hot_package: &str, chooses_hot: bool) {
    let mut settings = Settings::load().unwrap_or_else(|_| first_settings());
    let hot = ["--package", "executor", "--features", "hot"];
    let plain = profile("Plain", &hot[..2], &[]);
    let mut shared = profile("Host and client", &hot[..2], &[]);
    shared.run_command.args.extend(["--", "--clients", "1"].map(str::to_owned));
    shared.run_command.skip_passthrough_marker = true;
    let hot = profile("Hot reload", &hot, &["--package", hot_package]);
    let last_choice = settings.build.profiles.get(settings.build.selected_profile);
    let chosen = if chooses_hot { Some(&hot) } else { last_choice }.map(|profile| profile.name.clone());
    offer(&mut settings.build, [plain, hot, shared], chosen);
    settings.force_save();
}

fn first_settings() -> Settings {
    let mut settings = Settings::default();
    // The stock 128 m cuts a level short, and a box round every node buries the gizmos.
    settings.graphics.z_far = 1000.0;
    let debugging = &mut settings.debugging;
    (debugging.show_bounds, debugging.show_physics) = (false, false);
    (debugging.show_light_bounds, debugging.show_camera_bounds) = (false, false);
    settings
}

fn profile(name: &str, game: &[&str], also_built: &[&str]) -> BuildProfile {
    let cargo = |parts: &[&[&str]]| CommandDescriptor {
        command: "cargo".to_owned(),
        args: parts.concat().into_iter().map(str::to_owned).collect(),
        ..Default::default()
    };
    BuildProfile {
        name: name.to_owned(),
        build_commands: vec![cargo(&[&["build"], game, also_built])],
        // The editor's log would show cargo's progress as errors.
        run_command: cargo(&[&["run", "--quiet"], game]),
    }
}

fn offer(build: &mut BuildSettings, ours: [BuildProfile; 3], chosen: Option<String>) {
    // The engine's hot profiles need packages and a cargo profile that are not here.
    let replaced = [BuildProfile::debug(), BuildProfile::debug_hot_reloading(), BuildProfile::release_hot_reloading()];
    build.profiles.retain(|profile| !replaced.contains(profile));
    for profile in ours.into_iter().rev() {
        if build.profiles.iter().all(|known| known.name != profile.name) {
            build.profiles.insert(0, profile);
        }
    }
    build.selected_profile =
        build.profiles.iter().position(|profile| Some(&profile.name) == chosen.as_ref()).unwrap_or(0);
}
