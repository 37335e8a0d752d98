//! Playtests with a `[network]`, and real processes over UDP on the loopback address.

use crate::support::*;
use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    time::Duration,
};

const TWO_CLIENTS: &str = r#"
seconds = 9
[network]
clients = 2
latency = 0.05
jitter = 0.01
loss = 0.02
[[box]]
center = [0, -0.5, 0]
size = [200, 1, 200]
[[spawn]]
prefab = "data/pawns/third_person.rgs"
name = "one"
[[spawn]]
prefab = "data/pawns/third_person.rgs"
name = "two"
position = [5, 0, 0]
[[at]]
time = 0.5
player = 2
press = "W"
[[at]]
time = 2
player = 2
connected = false
[[at]]
time = 7.5
player = 2
connected = true
[[expect]]
time = 3
value = "players.0.nodes.two.position.2"
min = 8
"#;

#[test]
fn a_playtest_over_a_network_gives_each_clients_view_and_the_same_bytes_every_time() {
    let scratch = Scratch::new();
    scratch.write("two.toml", TWO_CLIENTS);

    let trace = scratch.trace_of("two.toml");

    assert!(trace == scratch.trace_of("two.toml"));
    let lines = lines(&trace);
    let ahead = |line: usize, view: &str| number(lines[line].pointer(&format!("{view}/nodes/two/position/2")).unwrap());
    assert_eq!(
        (lines.len(), &lines[0]["possessed"], &lines[0]["players"][1]["possessed"]),
        (541, &"one".into(), &"two".into())
    );
    assert!(ahead(30, "/players/1") == 0.0 && ahead(31, "/players/1") > 0.0 && ahead(31, "") == 0.0);
    assert!(ahead(100, "/players/1") > ahead(100, "") && ahead(100, "") > ahead(100, "/players/0"));
    assert!(number(&lines[100]["players"][1]["correction"]) < 0.01);
    assert!(["bytes_in", "bytes_out"]
        .iter()
        .all(|key| (1000.0..10_000.0).contains(&number(&lines[100]["players"][0][key]))));
    assert_eq!([events(&lines, "join").count(), events(&lines, "quit").count()], [3, 1]);
    assert_eq!(lines[540]["players"][1]["possessed"], "two");
}

#[test]
fn what_cannot_be_meant_is_refused_with_its_cure() {
    let scratch = Scratch::new();
    for (text, words) in [
        ("[network]\nclients = 0", "clients"),
        ("[network]\nloss = 1", "loss"),
        ("[network]\nclient = 2", "clients"),
        ("players = 2\n[network]", "Take out one"),
        ("[network]\nclients = 2\n[[at]]\ntime = 0\nplayer = 3", "players 1 to 2"),
        ("[[at]]\ntime = 0\nconnected = false", "Add a [network]"),
    ] {
        scratch.write("bad.toml", format!("seconds = 1\n{text}"));
        let outcome = scratch.run(&["--playtest", "bad.toml", "--headless"]);
        assert!(outcome.status == 2 && outcome.errors.contains(words), "{text}: {}", outcome.errors);
    }
    scratch.write("idle.toml", "seconds = 1");
    for (flags, words) in [
        (&["--serve", "127.0.0.1:99999"][..], "is no address"),
        (&["--serve", "70000"], "is no address"),
        (&["--join", "5757", "--playtest", "idle.toml", "--headless"], "names no machine"),
        (&["--join", "127.0.0.1:0", "--playtest", "idle.toml", "--headless"], "no server can be"),
        (&["--serve", "127.0.0.1:0", "--join", "127.0.0.1:1"], "cannot be used with"),
        (&["--password", "x"], "required"),
    ] {
        let outcome = scratch.run(flags);
        assert!(outcome.status == 2 && outcome.errors.contains(words), "{flags:?}: {}", outcome.errors);
    }
}

/// It is killed when it is dropped.
struct Server(Child, String);

impl Server {
    fn start(scratch: &Scratch) -> Self {
        let mut command = scratch.executor(&["--serve", "127.0.0.1:0", "--password", "-secret"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let mut server = Self(child, String::new());
        line.unwrap().unwrap().strip_prefix("Listening on ").unwrap().clone_into(&mut server.1);
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn two_clients_play_on_a_server_and_say_so_when_it_is_killed() {
    let scratch = Scratch::new();
    scratch.write("run.toml", "seconds = 100\n[[at]]\ntime = 0.5\npress = 'W'");
    let server = Server::start(&scratch);
    let address = server.1.clone();
    let flags = ["--join", &address, "--playtest", "run.toml", "--headless"];

    let refused = scratch.run(&flags);
    assert!(refused.status == 2 && refused.errors.contains("the password is wrong"), "{}", refused.errors);
    let taken = scratch.run(&["--serve", &address]);
    assert!(taken.status == 2 && taken.errors.contains("Give another port"), "{}", taken.errors);

    let traces = ["one.jsonl", "two.jsonl"];
    let clients = traces.map(|trace| {
        let more = ["--password", "-secret", "--trace", trace];
        scratch.executor(&[&flags[..], &more].concat()).stderr(Stdio::piped()).spawn().unwrap()
    });
    for _ in 0..300 {
        if traces.iter().any(|trace| scratch.read(trace).lines().count() < 240) {
            std::thread::sleep(Duration::from_millis(250));
        }
    }
    drop(server);

    let (mut pawns, mut views) = (Vec::new(), Vec::new());
    for (client, trace) in clients.into_iter().zip(traces) {
        let output = client.wait_with_output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && errors.contains("the connection to the server is lost"), "{errors}");
        let lines = lines(&scratch.read(trace));
        pawns.push(lines[0]["possessed"].as_str().unwrap().to_owned());
        views.push(lines.last().unwrap()["nodes"].clone());
    }
    assert_ne!(pawns[0], pawns[1]);
    // Only the server can have told one of them that the other has gone forward.
    for (view, pawn) in views.iter().zip(pawns.iter().rev()) {
        assert!(view[pawn]["position"][2].as_f64().unwrap() > 5.0, "{pawn} in {view}");
    }
}
