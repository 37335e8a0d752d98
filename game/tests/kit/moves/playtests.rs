//! The playtests in `fixtures/characters`, which check themselves, at every tick rate.

use crate::support::*;
use std::fs;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/characters");

#[test]
fn they_pass() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["car_meets_character", "rider_on_drone", "launch_into_water"] {
        let text = fs::read_to_string(format!("{FOLDER}/{name}.toml")).unwrap();
        for rate in TICK_RATES {
            println!("for {name} at {rate}");
            let path = folder.path().join("test.toml");
            fs::write(&path, format!("rate = {rate}\n{text}")).unwrap();

            assert_eq!(Rig::playtest(Pawnkit::new(), path).play_out().notices(), [""; 0]);
        }
    }
}
