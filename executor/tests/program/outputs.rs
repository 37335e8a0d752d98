//! What `--trace` and `--record` may write over.

use crate::support::*;
use std::fs;

const PLAYTEST: &str = "seconds = 0.05";

fn trace_to(scratch: &Scratch, path: &str) -> Outcome {
    scratch.write("test.toml", PLAYTEST);
    scratch.run(&["--playtest", "test.toml", "--headless", "--trace", path])
}

#[track_caller]
fn assert_refused(outcome: &Outcome) {
    assert!(outcome.status == 2 && outcome.errors.contains("will not overwrite"), "{}", outcome.errors);
}

#[test]
fn a_file_of_another_kind_is_left_alone_whatever_its_name() {
    let scratch = Scratch::new();
    let files: [(&str, &[u8]); 6] = [
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ("model.fbx", b"Kaydara FBX Binary  \0"),
        ("main.rs", b"fn main() {}\n"),
        ("trace.jsonl", b"{\"time\":3,\"note\":\"another program's log\"}\n"),
        ("notes", b"\n"),
        ("run.toml", b"seconds = 1\n# A Pawnkit recording.\n"),
    ];
    for (name, bytes) in files {
        scratch.write(name, bytes);

        assert_refused(&trace_to(&scratch, name));
        assert_refused(&scratch.run(&["--record", name]));

        assert_eq!(fs::read(scratch.path(name)).unwrap(), bytes);
    }
}

#[test]
fn a_trace_replaces_an_empty_file_or_a_trace_and_neither_flag_the_others_file() {
    let scratch = Scratch::new();
    scratch.write("out.png", "");
    scratch.write("run.toml", "# A Pawnkit recording.\nseconds = 1\n");

    for _ in 0..2 {
        assert_eq!(trace_to(&scratch, "out.png").status, 0);
        assert_eq!(lines(&scratch.read("out.png")).len(), 4);
    }
    assert_refused(&scratch.run(&["--record", "out.png"]));
    assert_refused(&trace_to(&scratch, "run.toml"));
}

#[test]
#[cfg(unix)]
fn a_link_is_judged_by_what_it_leads_to() {
    let scratch = Scratch::new();
    scratch.write("test.toml", PLAYTEST);
    fs::hard_link(scratch.path("test.toml"), scratch.path("hard.jsonl")).unwrap();
    std::os::unix::fs::symlink("test.toml", scratch.path("soft.jsonl")).unwrap();

    for link in ["hard.jsonl", "soft.jsonl"] {
        assert_refused(&trace_to(&scratch, link));
        assert_refused(&scratch.run(&["--record", link]));
        assert_eq!(scratch.read("test.toml"), PLAYTEST);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn pipes_and_devices_are_written_to_and_never_read() {
    let scratch = Scratch::new();

    assert_eq!(lines(&trace_to(&scratch, "/dev/stdout").out).len(), 4);
    assert_eq!(trace_to(&scratch, "/dev/null").status, 0);
    scratch.write("old.toml", "\u{FEFF}# A Pawnkit recording.\r\nseconds = 1\r\n");
    for allowed in ["/dev/stdout", "/dev/null", "old.toml"] {
        assert!(scratch.run(&["--record", allowed]).errors.contains("there is no display"));
    }
}
