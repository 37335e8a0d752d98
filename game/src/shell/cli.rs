//! The executor's command line.

use super::windowed::{Display, Windowed};
use crate::{
    files::FileError,
    playtest::{Director, Playtest, Recording, Rig, Trace, Written},
    plugin::{fail, list_failures, Pawnkit},
};
use clap::Parser;
use fyrox::core::log::Log;
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

const STOCK_LEVEL: &str = "data/levels/playground.rgs";

/// Plays a level, checks one, or plays a playtest file.
///
/// Exit status: 0 for success, 1 when --check finds a fault or an expectation fails, 2 for input that cannot be used.
#[derive(Debug, Parser)]
#[command(version)]
struct Flags {
    /// A .rgs, .glb or .gltf file to play. Without one, the game's own level.
    #[arg(group = "what")]
    level: Option<PathBuf>,
    /// The same as LEVEL. The editor's Play button passes it.
    #[arg(long, value_name = "LEVEL", group = "what")]
    override_scene: Option<PathBuf>,
    /// List a level's set-up faults, one a line. Opens no window.
    #[arg(long, value_name = "LEVEL", group = "what")]
    check: Option<PathBuf>,
    /// Play a playtest file.
    #[arg(long, value_name = "FILE", group = "what")]
    playtest: Option<PathBuf>,
    /// So many players on one screen, from 1 to 4. The first has the keyboard and the mouse.
    #[arg(long, value_name = "N", conflicts_with = "playtest")]
    players: Option<usize>,
    /// With a playtest: no window, sound or display, as fast as it can.
    #[arg(long)]
    headless: bool,
    /// With a playtest: write its trace to this file.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Play, and save that as a playtest file.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "playtest"])]
    record: Option<PathBuf>,
}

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
        window.run(|executor| _ = executor.add_dynamic_plugin_custom(hot));
    })
}

fn launch(mut kit: Pawnkit, play: impl FnOnce(Windowed, Pawnkit)) -> ExitCode {
    let flags = Flags::parse();
    if flags.playtest.is_none() && (flags.headless || flags.trace.is_some()) {
        fail(&"--headless and --trace need a playtest. Add --playtest FILE.");
    }
    Log::set_log_info(false);
    choose_level(&mut kit, &flags);
    if let Some(count) = flags.players {
        kit.options.check_players(count).unwrap_or_else(|cause| fail(&format!("--players: {cause}")));
        kit.options.players = count;
    }
    if flags.check.is_some() {
        return check(kit);
    }
    let display = if flags.headless { None } else { Display::open() };
    // With no display nothing is played, so no file must be written over.
    let is_played = flags.headless || display.is_some();
    set_playtest_or_recording(&mut kit, &flags, is_played).unwrap_or_else(|error| fail(&error));
    match display {
        Some(display) => play(display.window_for(&mut kit), kit),
        None if flags.headless => return play_headless(kit),
        None => {
            // A file that cannot be used is the better thing to be told of.
            open_headless(kit);
            fail(&"there is no display to open a window on. Run it on a desktop, or use --check or --playtest FILE --headless.")
        }
    }
    ExitCode::SUCCESS
}

fn locate(kit: &mut Pawnkit, path: &Path) -> PathBuf {
    kit.project().locate(&std::env::current_dir().unwrap_or_default(), path)
}

fn choose_level(kit: &mut Pawnkit, flags: &Flags) {
    let given = [&flags.level, &flags.override_scene, &flags.check].into_iter().find_map(Option::as_ref);
    let given = given.map(|level| locate(kit, level));
    kit.options.is_level_required = given.is_some();
    kit.options.level = given.or(kit.options.level.take()).or(Some(STOCK_LEVEL.into()));
}

fn set_playtest_or_recording(kit: &mut Pawnkit, flags: &Flags, may_write: bool) -> Result<(), FileError> {
    if let Some(path) = &flags.playtest {
        flags.trace.as_ref().map_or(Ok(()), |trace| Written::Trace.may_replace(trace))?;
        let trace = flags.trace.as_deref().filter(|_| may_write).map(Trace::to);
        let director = Director::new(Playtest::load(&locate(kit, path))?, trace);
        kit.options.keeps_journal = director.is_tracing();
        kit.scenario = Some(Box::new(director));
    }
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
    let result = rig.play_to_end();
    rig.notices().iter().for_each(|fault| eprintln!("warning: {fault}"));
    result.map_or_else(|error| fail(&error), |failures| list_failures(&failures).into())
}
