//! Builds a Pawnkit game as a web site, and serves it. See `--help`.

mod compiling;
mod serving;
mod site;
mod workspace;

use clap::Parser;
use site::{Contents, Site};
use std::{path::PathBuf, process::ExitCode};
use workspace::Game;

/// An error is a cause and its cure.
type Outcome<T> = Result<T, String>;

/// Builds the game in the working folder as a web site, and serves it.
#[derive(Debug, Parser)]
#[command(version, args_override_self = true)]
struct Flags {
    /// Write the site to this folder, for any static host, and serve nothing.
    #[arg(long, value_name = "FOLDER")]
    build: Option<PathBuf>,
    /// The package to build: a cdylib that exports `main`, or a program.
    #[arg(short, long, value_name = "NAME", default_value = "executor-wasm")]
    package: String,
    /// The project's Cargo.toml, if it is not in or above the working folder.
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
    /// The page's title. Without it, the name of the project's folder.
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Where to serve it. 0.0.0.0:8080 lets a phone on your network in.
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080", conflicts_with = "build")]
    address: String,
    /// A cargo profile of your own, in place of one that is made for the web.
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Let players open no levels of their own.
    #[arg(long)]
    no_dropping: bool,
    /// Add the project's `playtests` folder, for ?playtest=playtests/NAME.toml.
    #[arg(long)]
    playtests: bool,
}

fn run(flags: Flags) -> Outcome<()> {
    let game = Game::find(&flags.package, flags.manifest_path.as_deref())?;
    let site = Site::at(flags.build.clone().unwrap_or(game.work_folder.join("site")))?;
    // Before the build, which is long.
    let server = flags.build.is_none().then(|| serving::listen(&flags.address)).transpose()?;
    let bound = compiling::compile(&game, flags.profile.as_deref())?;
    let named_by_folder = || game.project.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let bytes = site.write(&Contents {
        bound: &bound,
        project: &game.project,
        title: &flags.title.unwrap_or_else(named_by_folder),
        allows_dropping: !flags.no_dropping,
        has_playtests: flags.playtests,
    })?;
    println!("The site is in {}: {:.1} MB.", site.folder().display(), bytes as f64 / 1e6);
    server.inspect(|server| serving::serve(server, site.folder()));
    Ok(())
}

fn main() -> ExitCode {
    match run(Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        }
    }
}
