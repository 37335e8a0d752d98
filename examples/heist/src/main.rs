//! Plays, checks and replays the heist. See `--help`.

fn main() -> std::process::ExitCode {
    pawnkit::run(heist::game())
}
