//! What a game's own scripts get.

use super::*;
use pawnkit::script::Unsent;

#[derive(Debug, Default, PartialEq, Visit)]
struct Vote(Handle<Node>, u32);

/// Counts the players' votes, shows that, and thanks each voter.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "5b1f0d6e-7a39-4c82-9e54-0c3d8a6f21b7")]
#[reflect(hide_all)]
#[visit(optional)]
struct Poll {
    votes: Live<Vec<Vote>>,
    secret: Unsent<u32>,
    thanks: Unsent<Vec<String>>,
}

impl ScriptTrait for Poll {}

impl Part for Poll {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        *self.secret = 42;
        for (voter, vote) in tick.post_from_players::<u32>("vote").collect::<Vec<_>>() {
            self.votes.push(Vote(voter, vote));
            tick.post_to_players(voter, "thanks", &format!("for {vote}"));
        }
        tick.hud().counter("Votes", self.votes.len() as i64);
        tick.hud().menu_row("Clear the votes");
        if tick.hud().chooser_of("Clear the votes").is_some() {
            self.votes.clear();
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        self.thanks.extend(tick.post_from_server::<String>("thanks"));
    }
}

fn polling(link: Link) -> (NetRig, Handle<Node>) {
    let mut net = NetRig::new(Pawnkit::new().register::<Poll>(), link);
    net.server().add(Block::floor(100.0));
    let poll = add_pivot(net.server(), "poll", [0.0; 3]);
    net.server().graph_mut()[poll].add_script(Poll::default());
    net.join(2);
    (net, poll)
}

#[test]
fn state_messages_the_hud_and_menu_rows_go_both_ways_and_secrets_stay() {
    let (mut net, poll) = polling(Link::BAD);
    [3, 4].into_iter().for_each(|vote| net.client(2).with_tick(|tick| tick.post_to_server("vote", &vote)));

    net.run(3.0);

    let [first, second] = [1, 2].map(|number| net.twin(number, poll));
    let voter = net.client(2).player();
    assert_eq!(*net.client(2).script::<Poll>(second).votes, [Vote(voter, 3), Vote(voter, 4)]);
    assert_eq!(*net.client(2).script::<Poll>(second).thanks, ["for 3", "for 4"]);
    let theirs = net.client(1).script::<Poll>(first);
    assert_eq!((theirs.votes.len(), theirs.thanks.len(), *theirs.secret), (2, 0, 0));
    assert!(net.client(1).hud().lines().any(|line| line.contains("Votes") && line.contains('2')));

    net.client(1).tap(Key::Escape).tick().click_on("Clear the votes");
    assert_eq!(net.run(3.0).client(2).script::<Poll>(second).votes.len(), 0);
}

#[test]
fn a_client_that_floods_the_server_is_sent_away_and_told_why() {
    let (mut net, poll) = polling(Link::GOOD);

    net.watch(1.0, |net| (0..20).for_each(|_| net.client(1).with_tick(|tick| tick.post_to_server("vote", &1))));

    assert!(net.client(1).notices().concat().contains("over 120 messages a second"));
    assert_eq!(net.server().events(EventKind::Quit).len(), 1);
    assert!(net.server().script::<Poll>(poll).votes.len() <= 300);
}

#[test]
fn nodes_that_are_moved_hidden_relinked_and_removed_are_so_everywhere() {
    let (mut net, poll) = polling(Link::FAIR);
    let [hidden, off, child] = ["hidden", "off", "child"].map(|name| add_pivot(net.server(), name, [1.0, 2.0, 3.0]));
    let graph = net.run(0.5).server().graph_mut();
    graph[hidden].set_visibility(false);
    graph[off].set_enabled(false);
    graph.link_nodes(child, hidden);
    pawnkit::nodes::set_pose(graph, hidden, facing([5.0, 0.0, 0.0], 90.0));
    graph.remove_node(poll);

    net.run(1.0).join(1);

    for number in [1, 3] {
        assert_near!(seen(&mut net, number, child), Vec3::new(8.0, 2.0, -1.0), 0.005);
        let [hidden, off, child] = [hidden, off, child].map(|node| net.twin(number, node));
        let graph = net.client(number).graph();
        assert!(!graph[hidden].visibility() && !graph[off].is_enabled() && graph[child].parent() == hidden);
        assert!(graph.linear_iter().all(|node| node.name() != "poll"));
    }
}

#[test]
fn a_cutscene_and_suspended_input_reach_the_client() {
    let (mut net, [hero]) = playing(["third_person"], Link::FAIR);
    let camera = net.server().spawn("fixed_camera", [0.0, 30.0, 0.0]);
    let player = net.controller_of(1);
    let controller = net.server().script_mut::<pawnkit::control::PlayerController>(player);
    controller.take_view(camera, 0.0);
    controller.suspend_input(true);

    net.run(1.0).client(1).hold(Key::W);

    assert_near!(net.run(1.0).client(1).view().pose.position.y, 30.0, 0.5);
    assert_near!(seen(&mut net, 1, hero), ZERO, 0.02);
}
