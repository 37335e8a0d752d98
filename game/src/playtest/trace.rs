//! A trace: one line of JSON a tick, for a file and for the playtest's own expectations.

use super::{
    cast::find_among,
    expect::{Expectation, Judge},
};
use crate::{
    camera::is_window_camera,
    control::{pawn_at, Cursor, View},
    engine::*,
    files::{FileError, LineError},
    math::{Pose, Vec3, ZERO},
    motion::CharacterMovement,
    nodes,
    parts::{Figure, Health},
    plugin::PlayerState,
    script::{Event, EventKind, Unsent},
};
use fyrox::{
    fxhash::{FxHashMap, FxHashSet},
    scene::camera::Camera,
};
use serde::Serialize;
use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

/// Without a file to put them in, so many events stay in the journal for a test to look at.
const MOST_EVENTS_KEPT: usize = 100_000;

#[derive(Default)]
pub(crate) struct Trace {
    output: Option<Output>,
    judge: Judge,
    /// How many of the journal's events are in earlier lines.
    events_seen: usize,
    cast: Vec<(String, Handle<Node>)>,
    watched: Vec<(String, Handle<Node>)>,
    /// A node keeps its label while it exists. A second node of one name is "name (2)".
    labels: FxHashMap<Handle<Node>, String>,
}

struct Output {
    path: PathBuf,
    /// Made with the first line, so that a playtest that is refused leaves an old trace alone.
    file: Option<BufWriter<File>>,
}

#[derive(Serialize)]
struct Line<'a> {
    time: f64,
    level: Option<Cow<'a, str>>,
    possessed: Option<&'a str>,
    cursor: &'static str,
    cameras: usize,
    camera: Placing<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    players: Vec<Player<'a>>,
    nodes: BTreeMap<&'a str, Placing<'a>>,
    events: Vec<Happening<'a>>,
}

#[derive(Serialize)]
struct Player<'a> {
    number: u32,
    possessed: Option<&'a str>,
    camera: Placing<'a>,
    viewport: [f32; 4],
    #[serde(flatten)]
    client: Option<Client<'a>>,
}

#[derive(Serialize)]
struct Client<'a> {
    nodes: BTreeMap<&'a str, Placing<'a>>,
    correction: f32,
    bytes_in: u64,
    bytes_out: u64,
}

/// One client of a playtest.
pub(super) struct Afar<'a> {
    pub graph: &'a Graph,
    pub state: PlayerState,
    /// What it has for a node of the server's.
    pub twin: Box<dyn Fn(Handle<Node>) -> Option<Handle<Node>> + 'a>,
    pub correction: f32,
    /// In and out.
    pub bytes: [u64; 2],
}

impl<'a> Placing<'a> {
    fn of(graph: &'a Graph, node: Handle<Node>) -> Option<Self> {
        Some(Self {
            bearing: Bearing::of(graph, graph.try_get_node(node).ok()?),
            velocity: pawn_at(graph, node).map(|pawn| numbers(pawn.velocity())),
            health: Health::of(graph, node).map(Health::current),
            ..nodes::pose(graph, node).into()
        })
    }
}

#[derive(Default, Serialize)]
struct Placing<'a> {
    position: [f32; 3],
    yaw: f32,
    pitch: f32,
    roll: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    fov: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    velocity: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<f32>,
    #[serde(flatten)]
    bearing: Option<Bearing<'a>>,
}

/// Of a character.
#[derive(Serialize)]
struct Bearing<'a> {
    mode: &'a str,
    up: [f32; 3],
    clip: Option<&'a str>,
}

impl<'a> Bearing<'a> {
    fn of(graph: &'a Graph, node: &'a Node) -> Option<Self> {
        let movement = node.try_get_script_component::<CharacterMovement>()?;
        let clip = node.try_get_script_component::<Unsent<Figure>>().and_then(|figure| figure.clip(graph));
        Some(Self { mode: movement.mode(), up: numbers(movement.ground.state().up().vector()), clip })
    }
}

#[derive(Serialize)]
struct Happening<'a> {
    kind: EventKind,
    node: &'a str,
    other: Option<&'a str>,
    position: [f32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<[f32; 3]>,
}

/// Adding zero turns -0 into 0.
fn numbers(vector: Vec3) -> [f32; 3] {
    vector.add_scalar(0.0).into()
}

impl From<Pose> for Placing<'_> {
    fn from(pose: Pose) -> Self {
        let angles = pose.angles();
        let [yaw, pitch, roll] = numbers(Vec3::new(angles.yaw, angles.pitch, angles.roll));
        Self { position: numbers(pose.position), yaw, pitch, roll, ..Self::default() }
    }
}

impl From<View> for Placing<'_> {
    fn from(view: View) -> Self {
        Self {
            fov: Some((view.fov * 1e4).round() / 1e4),
            size: (view.size > 0.0).then_some(view.size),
            ..view.pose.into()
        }
    }
}

/// How many cameras draw the window.
pub(crate) fn window_cameras(graph: &Graph) -> usize {
    let draws_it = |node: &&Node| {
        let camera = node.cast::<Camera>().filter(|camera| camera.is_enabled() && camera.is_globally_enabled());
        camera.is_some_and(|camera| camera.render_target().is_none() || is_window_camera(node))
    };
    graph.linear_iter().filter(draws_it).count()
}

impl Trace {
    pub fn to(path: &Path) -> Self {
        Self { output: Some(Output { path: path.to_owned(), file: None }), ..Self::default() }
    }

    pub(super) fn expect(&mut self, expectations: &[Expectation]) {
        self.judge = Judge::of(expectations);
    }

    pub(super) fn failures(&self) -> &[LineError] {
        &self.judge.failures
    }

    pub(super) fn follow<'a>(&mut self, cast: &[(String, Handle<Node>)], watched: impl Iterator<Item = &'a str>) {
        self.labels.clear();
        self.cast = cast.to_vec();
        self.watched = watched.map(|path| (path.to_owned(), Handle::NONE)).collect();
    }

    pub(super) fn write(
        &mut self,
        (tick, time): (u64, f64),
        graph: &Graph,
        (pawns, level): (&[Handle<Node>], Option<&Path>),
        (players, clients): (&[PlayerState], &[Afar]),
        journal: &mut Vec<Event>,
    ) -> Result<(), FileError> {
        if self.output.is_some() || self.events_seen > MOST_EVENTS_KEPT {
            journal.drain(..self.events_seen);
            self.events_seen = 0;
        }
        let events = &journal[std::mem::replace(&mut self.events_seen, journal.len())..];
        self.label(graph, pawns);
        let is_judged = self.judge.is_due(tick);
        if self.output.is_none() && !is_judged {
            return Ok(());
        }
        let named = self
            .labels
            .iter()
            .map(|(node, label)| (label, node))
            .chain(self.watched.iter().map(|(path, node)| (path, node)));
        let player = |state: &PlayerState| Player {
            number: state.index + 1,
            possessed: self.labels.get(&state.pawn).map(String::as_str),
            camera: state.view.into(),
            viewport: state.viewport.shares(),
            client: None,
        };
        let mut all: Vec<Player> = players.iter().filter(|_| clients.is_empty()).map(player).collect();
        for (client, number) in clients.iter().zip(1..) {
            let Afar { graph, ref state, ref twin, correction, bytes: [bytes_in, bytes_out] } = *client;
            let possessed =
                self.labels.iter().find(|(&node, _)| twin(node) == Some(state.pawn)).map(|it| it.1.as_str());
            let nodes =
                named.clone().filter_map(|(label, &node)| Some((label.as_str(), Placing::of(graph, twin(node)?)?)));
            let client = Some(Client { nodes: nodes.collect(), correction, bytes_in, bytes_out });
            all.push(Player { number, possessed, client, ..player(state) });
        }
        let first = clients.first().map(|client| &client.state).or(players.first());
        let PlayerState { cursor, view, .. } = first.copied().unwrap_or_default();
        let line = Line {
            time,
            level: level.and_then(Path::file_name).map(|name| name.to_string_lossy()),
            possessed: all.first().and_then(|first| first.possessed),
            cursor: match cursor {
                Cursor::Free => "free",
                Cursor::Locked => "locked",
                Cursor::Confined => "confined",
            },
            cameras: window_cameras(clients.first().map_or(graph, |client| client.graph)),
            camera: view.into(),
            players: if all.len() > 1 || !clients.is_empty() { all } else { Vec::new() },
            nodes: named.filter_map(|(label, &node)| Some((label.as_str(), Placing::of(graph, node)?))).collect(),
            events: events
                .iter()
                .map(|event| Happening {
                    kind: event.kind,
                    node: &event.node,
                    other: (!event.other.is_empty()).then_some(&event.other),
                    position: numbers(event.position),
                    normal: (event.normal != ZERO).then(|| numbers(event.normal)),
                })
                .collect(),
        };
        if is_judged {
            // By way of text, so that a number is judged as the file shows it.
            let text = serde_json::to_string(&line).unwrap_or_default();
            self.judge.judge(tick, &serde_json::from_str(&text).unwrap_or_default());
        }
        self.output.as_mut().map_or(Ok(()), |output| output.write(&line).map_err(|error| output.failure(&error)))
    }

    pub fn finish(&mut self) -> Result<(), FileError> {
        self.judge.close();
        let Some(output) = &mut self.output else { return Ok(()) };
        output.file.as_mut().map_or(Ok(()), BufWriter::flush).map_err(|error| output.failure(&error))
    }

    fn label(&mut self, graph: &Graph, pawns: &[Handle<Node>]) {
        self.labels.retain(|&node, _| graph.is_valid_handle(node));
        let mut taken: Option<FxHashSet<String>> = None;
        // The count that each name has got to, so that many nodes of one name do not each try all before them.
        let mut counts: FxHashMap<&str, u32> = FxHashMap::default();
        for node in self.cast.iter().map(|(_, node)| *node).chain(pawns.iter().copied()) {
            if graph.is_valid_handle(node) && !self.labels.contains_key(&node) {
                let name = graph[node].name();
                let taken = taken.get_or_insert_with(|| self.labels.values().cloned().collect());
                let count = counts.entry(name).or_default();
                let mut choices = std::iter::repeat_with(|| {
                    *count += 1;
                    if *count == 1 {
                        name.to_owned()
                    } else {
                        format!("{name} ({count})")
                    }
                });
                self.labels.extend(choices.find(|label| taken.insert(label.clone())).map(|label| (node, label)));
            }
        }
        for (path, node) in self.watched.iter_mut().filter(|(_, node)| !graph.is_valid_handle(*node)) {
            *node = find_among(&self.cast, graph, path).unwrap_or_default();
        }
    }
}

impl Output {
    fn write(&mut self, line: &Line) -> std::io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            unopened => unopened.insert(BufWriter::new(File::create(&self.path)?)),
        };
        serde_json::to_writer(&mut *file, line)?;
        file.write_all(b"\n")
    }

    fn failure(&self, error: &std::io::Error) -> FileError {
        FileError::new(
            &self.path,
            format!(
                "the trace cannot be written: {error}. Give `--trace` a path in a folder that exists and has room."
            ),
        )
    }
}
