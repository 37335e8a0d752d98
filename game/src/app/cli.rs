//! The executor's command line.

use super::{
    hot::{Game, HotGame},
    kit::STOCK_LEVEL,
    rig::new_engine,
    Pawnkit, Rig,
};
use crate::{
    files::FileError,
    level::Project,
    playtest::{Director, Playtest, Trace, Written},
};
use clap::Parser;
use fyrox::{
    core::log::Log,
    dpi::{LogicalSize, PhysicalSize},
    engine::{executor::Executor, GraphicsContextParams},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use std::{
    fmt::Display,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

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
    launch(kit, None)
}

/// The same, but ordinary play runs the `cdylib` package of this name, with hot reload.
pub fn run_hot(kit: Pawnkit, package: &str) -> ExitCode {
    launch(kit, Some(package))
}

pub(super) fn fail(cause: &dyn Display) -> ! {
    eprintln!("error: {cause}");
    std::process::exit(2)
}

fn launch(mut kit: Pawnkit, hot_package: Option<&str>) -> ExitCode {
    let flags = Flags::parse();
    if flags.playtest.is_none() && (flags.headless || flags.trace.is_some()) {
        fail(&"--headless and --trace need a playtest. Add --playtest FILE.");
    }
    Log::set_log_info(false);
    let project = kit.project();
    let here = std::env::current_dir().unwrap_or_default();
    let given = [&flags.level, &flags.override_scene, &flags.check]
        .into_iter()
        .find_map(|level| Some(project.locate(&here, level.as_ref()?)));
    let level = given.clone().or(kit.options.level.clone()).unwrap_or(STOCK_LEVEL.into());
    kit.play_level(level.clone(), given.is_some());
    if let Some(path) = &flags.playtest {
        let director =
            direct(&project.locate(&here, path), flags.trace.as_deref()).unwrap_or_else(|error| fail(&error));
        kit.options.keeps_journal = director.trace.is_some();
        kit.director = Some(director);
    }
    if let Some(path) = &flags.record {
        Written::Recording.may_replace(path).unwrap_or_else(|error| fail(&error));
        kit.options.record_to = Some(path.clone());
    }
    if flags.check.is_some() {
        return check(kit);
    }
    if flags.headless {
        return play_headless(kit);
    }
    let hot = hot_package.filter(|_| flags.playtest.is_none() && flags.record.is_none()).map(|package| {
        let mut hot = HotGame::start(package).unwrap_or_else(|error| fail(&error));
        hot.game_mut().play_level(level, given.is_some());
        hot
    });
    play_in_window(kit, hot, project)
}

fn direct(playtest: &Path, trace: Option<&Path>) -> Result<Director, FileError> {
    trace.map_or(Ok(()), |path| Written::Trace.may_replace(path))?;
    Ok(Director::new(Playtest::load(playtest)?, trace.map(Trace::to)))
}

fn open_headless(kit: Pawnkit) -> Rig {
    Log::enable_writing_to_stdout(false);
    let rate = kit.director.as_ref().map_or(60.0, |director| director.playtest.rate as f32);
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

/// Prints the expectations that failed, and returns the exit status.
pub(super) fn list_failures(failures: &[FileError]) -> u8 {
    failures.iter().for_each(|failure| eprintln!("failed: {failure}"));
    u8::from(!failures.is_empty())
}

fn play_in_window(mut kit: Pawnkit, hot: Option<HotGame>, project: Project) -> ExitCode {
    let Ok(event_loop) = EventLoop::new() else {
        // A file that cannot be used is the better thing to be told of.
        kit.options.record_to = None;
        kit.director.iter_mut().for_each(|director| director.trace = None);
        open_headless(kit);
        fail(&"there is no display to open a window on. Run it on a desktop, or use --check or --playtest FILE --headless.");
    };
    let mut window =
        WindowAttributes::default().with_title(&kit.options.title).with_inner_size(LogicalSize::new(1280, 720));
    let mut rate = Executor::DEFAULT_UPDATE_RATE;
    if let Some(playtest) = kit.director.as_ref().map(|director| &director.playtest) {
        window = window
            .with_inner_size(PhysicalSize::new(playtest.screen.x as u32, playtest.screen.y as u32))
            .with_resizable(false);
        rate = playtest.rate as f32;
    }
    let graphics = GraphicsContextParams { window_attributes: window, ..Default::default() };
    let mut executor = Executor::from_params(Some(event_loop), graphics.clone());
    *executor = new_engine(project, graphics);
    executor.set_desired_update_rate(rate);
    executor.set_throttle_threshold(f32::MAX);
    executor.set_resource_hot_reloading_enabled(false);
    match hot {
        Some(hot) => drop(executor.add_dynamic_plugin_custom(hot)),
        None => executor.add_plugin(kit),
    }
    explain_missing_graphics();
    executor.run();
    ExitCode::SUCCESS
}

/// The engine panics when it cannot get OpenGL.
fn explain_missing_graphics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.payload().downcast_ref::<String>() {
        Some(words) if words.starts_with("Unable to initialize graphics context") => fail(&format!(
            "the window cannot be drawn. It needs OpenGL 3.3; install your graphics driver or Mesa. ({words})"
        )),
        _ => usual(panic),
    }));
}
