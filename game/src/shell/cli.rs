//! The executor's command line.

use super::{
    flags::{choose_game, director_for, Flags},
    networked::play_in_real_time,
    windowed::{Display, Windowed},
};
use crate::{
    files::FileError,
    playtest::{Director, NetRig, Recording, Rig, Written},
    plugin::{fail, list_failures, Pawnkit},
    script::Plan,
};
use clap::Parser;
use fyrox::core::log::Log;
use std::{io::Write, process::ExitCode};

/// The whole of an executor's `main`: reads the command line, and plays, checks or replays.
pub fn run(kit: Pawnkit) -> ExitCode {
    launch(kit, Windowed::play)
}

/// The same, but ordinary play runs the `cdylib` package of this name, with hot reload.
#[cfg(feature = "hot-reload")]
pub fn run_hot(kit: Pawnkit, package: &str) -> ExitCode {
    launch(kit, |window, kit| {
        if kit.scenario.is_some() || kit.input_log.is_some() {
            return window.play(kit);
        }
        let mut hot = super::hot::HotGame::start(package).unwrap_or_else(|error| fail(&error));
        hot.game_mut().play_level(kit.options.level.unwrap_or_default(), kit.options.is_level_required);
        hot.game_mut().begin_with(kit.options.players);
        if let Some(venue) = kit.network.plan.venue() {
            hot.game_mut().share(venue.clone(), matches!(kit.network.plan, Plan::Join(_)));
        }
        window.run(|executor| _ = executor.add_dynamic_plugin_custom(hot));
    })
}

fn launch(mut kit: Pawnkit, play: impl FnOnce(Windowed, Pawnkit)) -> ExitCode {
    let flags = Flags::parse();
    if flags.playtest.is_none() && (flags.headless || flags.trace.is_some()) {
        fail(&"--headless and --trace need a playtest. Add --playtest FILE.");
    }
    Log::set_log_info(false);
    choose_game(&mut kit, &flags);
    if flags.check.is_some() {
        return check(kit);
    }
    flags.shared.end_with_host();
    let plan = flags.shared.plan();
    if plan != Plan::Alone {
        kit.options.is_network_required = true;
        kit = kit.with_plan(plan);
    }
    if matches!(kit.network.plan, Plan::Serve(_)) {
        return play_headless(kit.without_presentation());
    }
    let display = if flags.headless { None } else { Display::open() };
    // With no display nothing is played, so no file must be written over.
    let is_played = flags.headless || display.is_some();
    let director = director_for(&mut kit, &flags, is_played).unwrap_or_else(|error| fail(&error));
    match director {
        Some(director) if director.has_network() && flags.headless => return play_over_network(kit, director),
        Some(director) if director.has_network() => fail(&"a playtest with [network] has no window. Add --headless."),
        Some(director) => kit.scenario = Some(Box::new(director)),
        None => set_recording(&mut kit, &flags, is_played).unwrap_or_else(|error| fail(&error)),
    }
    match display {
        Some(display) => {
            let level = kit.options.level.as_deref().filter(|_| kit.options.is_level_required);
            let _clients = kit.network.plan.venue().map(|venue| flags.shared.open_clients(venue, level));
            play(display.window_for(&mut kit), kit)
        }
        None if flags.headless => return play_headless(kit),
        None => {
            // A file that cannot be used is the better thing to be told of.
            open_headless(kit);
            fail(&"there is no display to open a window on. Run it on a desktop, or use --serve, --check or --playtest FILE --headless.")
        }
    }
    ExitCode::SUCCESS
}

fn set_recording(kit: &mut Pawnkit, flags: &Flags, may_write: bool) -> Result<(), FileError> {
    if let Some(path) = &flags.record {
        Written::Recording.may_replace(path)?;
        if may_write {
            kit.input_log = Some(Box::new(Recording::to(path)));
        }
    }
    Ok(())
}

fn open_headless(kit: Pawnkit) -> Rig {
    Log::enable_writing_to_stdout(false);
    let rate = kit.scenario.as_ref().map_or(60.0, |scenario| scenario.staging().rate);
    Rig::open(kit, rate).unwrap_or_else(|error| fail(&error))
}

fn check(kit: Pawnkit) -> ExitCode {
    let faults = open_headless(kit).faults();
    // Whoever reads the list may stop early.
    let _ = faults.iter().try_for_each(|fault| writeln!(std::io::stdout(), "{}", fault.replace(['\n', '\r'], " ")));
    ExitCode::from(u8::from(!faults.is_empty()))
}

fn play_headless(kit: Pawnkit) -> ExitCode {
    let mut rig = open_headless(kit);
    let is_shared = rig.kit().network.plan != Plan::Alone;
    if is_shared {
        play_in_real_time(&mut rig);
    }
    let result = rig.play_to_end();
    rig.notices().iter().filter(|_| !is_shared).for_each(|fault| eprintln!("warning: {fault}"));
    result.map_or_else(|error| fail(&error), |failures| list_failures(&failures).into())
}

fn play_over_network(kit: Pawnkit, director: Director) -> ExitCode {
    Log::enable_writing_to_stdout(false);
    let (net, failures) = NetRig::play_out(kit, director).unwrap_or_else(|error| fail(&error));
    net.all_notices().iter().for_each(|fault| eprintln!("warning: {fault}"));
    list_failures(&failures).into()
}
