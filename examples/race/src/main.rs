//! Plays, checks and replays the race. See `--help`.

use std::process::ExitCode;

fn main() -> ExitCode {
    if cfg!(feature = "hot") {
        pawnkit::run_hot(race::game(), "race-dylib")
    } else {
        pawnkit::run(race::game())
    }
}
