//! Playing in a browser, where the address is the command line.

use super::{
    flags::{choose_game, director_for, Flags},
    windowed::Display,
};
use crate::{
    page::{page, unpack},
    platform::NO_NETWORK_IN_BROWSER,
    plugin::{fail, Pawnkit},
};
use clap::Parser;
use fyrox::core::log::Log;
use std::process::ExitCode;

const NETWORK_FLAGS: [&str; 4] = ["--host", "--serve", "--join", "--clients"];
const DESKTOP_FLAGS: [&str; 4] = ["--check", "--headless", "--trace", "--record"];
/// An address has many other things added to it on its way, which are left alone.
const BROWSER_FLAGS: [&str; 3] = ["--level", "--players", "--playtest"];

/// The whole of an executor's `main`. In a browser it returns at once, and the game goes on.
pub fn run(mut kit: Pawnkit) -> ExitCode {
    Log::set_log_info(false);
    unpack();
    let flags = flags_of_address();
    choose_game(&mut kit, &flags);
    match director_for(&mut kit, &flags, false).unwrap_or_else(|error| fail(&error)) {
        Some(director) if director.has_network() => fail(&"a playtest with [network] needs the desktop game."),
        Some(director) => kit.scenario = Some(Box::new(director)),
        None => {}
    }
    let display = Display::open().unwrap_or_else(|| fail(&"it has been started already. Load the page again."));
    display.window_for(&mut kit).play(kit);
    ExitCode::SUCCESS
}

/// Says that a browser has no hot reload.
#[cfg(feature = "hot-reload")]
pub fn run_hot(_: Pawnkit, _: &str) -> ExitCode {
    fail(&"a browser has no hot reload. Build the site without the feature `hot`.")
}

fn flags_of_address() -> Flags {
    let mut known: Vec<String> = vec!["game".to_owned()];
    for flag in page().map(|page| page.flags()).unwrap_or_default() {
        let name = flag.split('=').next().unwrap_or_default();
        if NETWORK_FLAGS.contains(&name) {
            fail(&NO_NETWORK_IN_BROWSER);
        } else if DESKTOP_FLAGS.contains(&name) {
            fail(&format!("a browser has no {name}. Run the desktop game for that."));
        } else if BROWSER_FLAGS.contains(&name) {
            known.push(flag.replacen("--level=", "--override-scene=", 1));
        }
    }
    let first_line = |error: clap::Error| error.to_string().lines().next().unwrap_or_default().replace("error: ", "");
    Flags::try_parse_from(known).unwrap_or_else(|error| fail(&format!("{}. Mend the address.", first_line(error))))
}
