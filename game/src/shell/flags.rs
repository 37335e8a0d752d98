//! What a command line or a web address can ask for.

use super::networked::NetworkFlags;
use crate::{
    files::FileError,
    playtest::{Director, Playtest, Trace, Written},
    plugin::{fail, Pawnkit},
    script::Plan,
};
use clap::Parser;
use std::path::{Path, PathBuf};

const STOCK_LEVEL: &str = "data/levels/playground.rgs";

/// Plays a level, checks one, or plays a playtest file.
///
/// Exit status: 0 for success, 1 when --check finds a fault or an expectation fails, 2 for input that cannot be used.
#[derive(Debug, Parser)]
#[command(version)]
pub(super) struct Flags {
    /// A .rgs, .glb or .gltf file to play. Without one, the game's own level.
    #[arg(group = "what")]
    pub level: Option<PathBuf>,
    /// The same as LEVEL. The editor's Play button passes it.
    #[arg(long, value_name = "LEVEL", group = "what")]
    pub override_scene: Option<PathBuf>,
    /// List a level's set-up faults, one a line. Opens no window.
    #[arg(long, value_name = "LEVEL", group = "what")]
    pub check: Option<PathBuf>,
    /// Play a playtest file.
    #[arg(long, value_name = "FILE", group = "what")]
    pub playtest: Option<PathBuf>,
    /// So many players on one screen, from 1 to 4. The first has the keyboard and the mouse.
    #[arg(long, value_name = "N", conflicts_with = "playtest")]
    pub players: Option<usize>,
    /// With a playtest: no window, sound or display, as fast as it can.
    #[arg(long)]
    pub headless: bool,
    /// With a playtest: write its trace to this file.
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Play, and save that as a playtest file.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "playtest"])]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub shared: NetworkFlags,
}

fn locate(kit: &mut Pawnkit, path: &Path) -> PathBuf {
    kit.project().locate(&std::env::current_dir().unwrap_or_default(), path)
}

pub(super) fn choose_game(kit: &mut Pawnkit, flags: &Flags) {
    let given = [&flags.level, &flags.override_scene, &flags.check].into_iter().find_map(Option::as_ref);
    let given = given.map(|level| locate(kit, level));
    kit.options.is_level_required = given.is_some();
    kit.options.is_only_plugin = true;
    kit.options.level = given.or(kit.options.level.take()).or(Some(STOCK_LEVEL.into()));
    if let Some(count) = flags.players {
        kit.options.check_players(count).unwrap_or_else(|cause| fail(&format!("--players: {cause}")));
        kit.options.players = count;
    }
}

pub(super) fn director_for(kit: &mut Pawnkit, flags: &Flags, may_write: bool) -> Result<Option<Director>, FileError> {
    let Some(path) = &flags.playtest else { return Ok(None) };
    flags.trace.as_ref().map_or(Ok(()), |trace| Written::Trace.may_replace(trace))?;
    let trace = flags.trace.as_deref().filter(|_| may_write).map(Trace::to);
    let direct = if matches!(kit.network.plan, Plan::Join(_)) { Director::visiting } else { Director::new };
    let director = direct(Playtest::load(&locate(kit, path))?, trace);
    kit.options.keeps_journal = director.is_tracing();
    Ok(Some(director))
}
