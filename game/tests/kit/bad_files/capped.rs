//! Runs a test in a process of its own, so that its time, memory and panics are its own, and a crash is a failure.

use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

const IS_CAPPED: &str = "PAWNKIT_TEST_IS_CAPPED";

/// Call it as the whole of a test. What the test printed last is shown if it fails.
pub fn run(megabytes: i64, seconds: u64, test: fn()) {
    if std::env::var_os(IS_CAPPED).is_some() {
        crate::heap::cap(megabytes * 1_000_000);
        return test();
    }
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args([std::thread::current().name().unwrap(), "--exact", "--nocapture"])
        .env(IS_CAPPED, "1")
        .env("RUST_BACKTRACE", "0")
        .stdout(log.as_file().try_clone().unwrap())
        .stderr(log.as_file().try_clone().unwrap())
        .spawn()
        .unwrap();
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    // Only one that is over its time is still running.
    let _ = child.kill();
    let status = child.wait().unwrap();
    let printed = String::from_utf8_lossy(&fs::read(&log).unwrap()).into_owned();
    let lines: Vec<&str> = printed.lines().collect();
    let last = lines[lines.len().saturating_sub(25)..].join("\n");
    assert!(status.success() && printed.contains("1 passed"), "{status}, with {megabytes} MB and {seconds} s:\n{last}");
    // The kit catches some panics, but a user would still see them.
    assert!(!printed.contains("panicked at"), "{:#?}", lines.windows(3).find(|lines| lines[1].contains("panicked at")));
}
