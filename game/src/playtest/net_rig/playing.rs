//! A playtest that has a `[network]`.

use super::NetRig;
use crate::{
    engine::*,
    files::FileError,
    net::Link,
    playtest::{director::Post, trace::Afar, Director, Playtest, Rig},
    plugin::Pawnkit,
};
use std::{any::Any, path::Path};

impl NetRig {
    /// Plays a playtest file that has a `[network]`, and panics if one of its `[[expect]]` entries fails.
    #[track_caller]
    pub fn play(kit: Pawnkit, path: impl AsRef<Path>) -> Self {
        let playtest = Playtest::load(path.as_ref()).unwrap_or_else(|error| panic!("{error}"));
        let (net, failures) =
            Self::play_out(kit, Director::new(playtest, None)).unwrap_or_else(|error| panic!("{error}"));
        assert!(failures.is_empty(), "{}", failures.iter().map(|failure| format!("{failure}\n")).collect::<String>());
        net
    }

    /// With the expectations that failed.
    pub(crate) fn play_out(mut kit: Pawnkit, director: Director) -> Result<(Self, Vec<FileError>), FileError> {
        let playtest = director.playtest.clone();
        let blame = |cause: String| FileError::new(&playtest.path, cause);
        let cabling =
            playtest.network.ok_or_else(|| blame("it has no [network]. Play it with `Rig::playtest`.".into()))?;
        let link = Link::new(cabling.latency, cabling.jitter, cabling.loss).seeded(cabling.seed);
        kit.options.level = None;
        kit.options.keeps_journal = director.is_tracing();
        kit.options.most_clients = kit.options.most_clients.max(2 * cabling.clients);
        kit.scenario = Some(Box::new(director.posted(Post::Server(Vec::new()))));
        let mut net = Self::open(kit, link, playtest.rate as f32, Rig::open)?;
        let kit_of = |index: usize| {
            let mut own = Playtest { network: None, ..playtest.clone() };
            own.settings.put_first(index);
            let mut kit = net.like_pattern();
            kit.scenario = Some(Box::new(Director::unjudged(own).posted(Post::Client(index as u32))));
            kit
        };
        net.seat((0..cabling.clients).map(kit_of).collect()).map_err(blame)?;
        net.clients.iter_mut().for_each(|client| _ = client.forget_events());
        net.clients.iter_mut().chain([&mut net.server]).for_each(|rig| director_of(rig.kit_mut()).is_held = false);
        let bytes_before: Vec<[u64; 2]> = (1..=cabling.clients).map(|number| net.bytes(number)).collect();
        while !net.observe(&bytes_before)? {
            net.direct_tick();
            net.server.kit().session.failure.clone().map_or(Ok(()), Err)?;
        }
        net.server.kit_mut().scenario.as_mut().map_or(Ok(()), |scenario| scenario.finish())?;
        let failures = net.server.kit().failed_expectations();
        Ok((net, failures))
    }

    /// What the server and the clients have reported.
    pub(crate) fn all_notices(&self) -> Vec<String> {
        let own = self.server.notices();
        let theirs = self.clients.iter().zip(1..).flat_map(|(client, number): (&Rig, usize)| {
            client
                .notices()
                .iter()
                .filter(|notice| !own.contains(notice))
                .map(move |notice| format!("player {number}: {notice}"))
        });
        own.iter().cloned().chain(theirs).collect()
    }

    fn direct_tick(&mut self) {
        let controllers: Vec<Handle<Node>> =
            (1..=self.clients.len()).map(|number| self.controller_of(number)).collect();
        director_of(self.server.kit_mut()).post = Post::Server(controllers);
        for (index, is_connected) in std::mem::take(&mut director_of(self.tick().server.kit_mut()).rewirings) {
            _ = if is_connected { self.rejoin(index as usize + 1) } else { self.cut(index as usize + 1) };
        }
    }

    /// Returns whether the run is over.
    fn observe(&mut self, bytes_before: &[[u64; 2]]) -> Result<bool, FileError> {
        let Self { server, clients, ether, .. } = self;
        server.with_kit(|kit, ctx| {
            let Pawnkit { scenario, session, network, .. } = kit;
            let network = &*network;
            let afar = clients.iter().zip(bytes_before).zip(1..).map(|((client, before), machine)| Afar {
                graph: client.graph(),
                state: client.kit().player_state(client.graph()).unwrap_or_default(),
                twin: Box::new(move |node| client.kit().network.twin_of(network, node)),
                correction: client.kit().network.correction(),
                bytes: [0, 1].map(|way| ether.bytes_of(machine)[way] - before[way]),
            });
            let graph = &ctx.scenes[session.scene].graph;
            let director = scenario.as_deref_mut().and_then(|it| (it as &mut dyn Any).downcast_mut::<Director>());
            let both = director.zip(session.shared_mut());
            both.map_or(Ok(true), |(director, shared)| {
                director.observe_with(graph, shared, &[], &afar.collect::<Vec<Afar>>())
            })
        })
    }
}

fn director_of(kit: &mut Pawnkit) -> &mut Director {
    let director = kit.scenario.as_deref_mut().and_then(|scenario| (scenario as &mut dyn Any).downcast_mut());
    director.expect("each machine of a playtest has a director")
}
