use super::*;
use pawnkit::{control::PlayerController, script::Venue};

#[test]
fn a_client_that_is_cut_off_stops_is_dropped_and_plays_again() {
    let (mut net, [hero, _]) = playing(["third_person"; 2], Link::FAIR);
    net.client(1).hold(Key::W);
    net.run(2.0).cut(1);

    assert_eq!(net.run(0.5).server().pawn(hero).intent().movement, ZERO);
    assert_eq!(net.run(0.5).server().velocity(hero), ZERO);
    assert_near!(1.0 + net.run_until(6.0, |net| !net.server().events(EventKind::Quit).is_empty()).unwrap(), 5.0);
    assert!(net.run(0.5).client(1).hud().contains("the connection to the server is lost"));
    assert!(net.client(2).hud().contains("Player 1 has left"));

    let stopped = net.server().position(hero);
    net.rejoin(1).run(3.0).client(1).release(Key::W).hold(Key::W);
    assert_eq!(net.run(1.0).possessed_by(1), hero);
    assert!(net.server().position(hero).z > stopped.z + 3.0);
}

#[test]
fn a_refusal_says_which_it_is() {
    let projects = [40.0, 50.0].map(|size| {
        let project = crate::own_project::OwnProject::with_stock_files();
        let mut designer = Rig::with(project.kit(), 60.0);
        designer.add(Block::floor(size));
        project.save(&mut designer, "data/yard.rgs");
        project
    });
    let venue = |password| Venue::new("").with_password(password);
    let server = projects[0].kit().with_level("data/yard.rgs").with_most_clients(1).serve(venue("swordfish"));
    let mut net = NetRig::new(server, Link::FAIR);
    let refusal_of = |net: &mut NetRig, kit: Pawnkit, password| {
        let number = net.add_client(kit.join(venue(password)));
        net.run(3.0).client(number).notices().join("\n")
    };

    assert!(refusal_of(&mut net, projects[0].kit(), "Swordfish").contains("the password is wrong"));
    assert!(refusal_of(&mut net, projects[0].kit(), "").contains("the password is wrong"));
    assert!(refusal_of(&mut net, projects[0].kit().register::<Listener>(), "swordfish").contains("another version"));
    assert!(refusal_of(&mut net, projects[1].kit(), "swordfish").contains("other level files"));
    assert!(refusal_of(&mut net, Pawnkit::new(), "swordfish").contains("\"data/yard.rgs\", which is not here"));
    assert_eq!(refusal_of(&mut net, projects[0].kit(), "swordfish"), "");
    assert!(refusal_of(&mut net, projects[0].kit(), "swordfish").contains("the server is full"));
    assert_eq!(net.server().events(EventKind::Join).len(), 1);
}

#[test]
fn a_host_plays_too_and_its_menu_pauses_nothing() {
    let mut net = NetRig::new(Pawnkit::new().host(Venue::new("").with_name("Ada")), Link::GOOD);
    net.server().add(Block::floor(400.0));
    let host = net.server().spawn("first_person", [0.0; 3]);
    net.join(1).server().hold(Key::W);
    net.run(1.0).server().tap(Key::Escape);
    net.client(1).hold(Key::S);

    let guest = net.run(1.0).possessed_by(1);
    net.client(1).tap(Key::Escape);

    assert!(net.server().position(guest).z < -3.0 && net.server().position(host).z > 4.0);
    assert!(net.run(2.0).server().hud().contains("The game goes on"));
    assert_agree(&mut net, [1]);
    let names = net
        .client(1)
        .with_tick(|tick| tick.players().map(|(_, it)| it.player_name().unwrap().to_owned()).collect::<Vec<_>>());
    assert_eq!(names, ["Player 2", "Ada"]);
}

#[test]
fn a_name_stays_one_short_line_of_text() {
    let (mut net, _) = playing(["third_person"], Link::GOOD);
    let name = "[b]<i>{0}%s\u{202e}\n\"Zoë\"".to_owned() + &"x".repeat(5000);
    let number = net.add_client(Pawnkit::new().register::<Listener>().join(Venue::new("").with_name(&name)));

    let controller = net.run(1.5).controller_of(number);

    let kept = net.server().script::<PlayerController>(controller).player_name().unwrap().to_owned();
    assert_eq!(kept, "[b]<i>{0}%s\"Zoë\"".to_owned() + &"x".repeat(14));
    assert!(net.client(1).hud().contains(&format!("{kept} has joined")));
}

fn type_in(rig: &mut Rig, row: &str, text: &str) {
    rig.click_on(row).tick();
    text.chars().for_each(|letter| _ = rig.input(RawInput::Text(letter)));
    rig.tap(Key::Enter).tick();
}

#[test]
fn the_menu_joins_shows_the_ping_and_leaves() {
    let mut net = NetRig::new(Pawnkit::new().serve(Venue::new("").with_password("open up")), Link::FAIR);
    net.server().add(Block::floor(400.0));
    net.add_client(Pawnkit::new().with_network_menu());
    let folder = tempfile::tempdir().unwrap();
    let client = net.tick().client(1).keep_settings_in(&folder.path().join("settings.toml"));
    client.tick().tap(Key::Escape).tick().click_on("Play together").tick();
    type_in(client, "Your name", "Gracx\u{8}e");
    type_in(client, "Password", "open up");
    client.click_on("Show the ping").tick().click_on("Join that address");

    let hud = net.run(5.0).client(1).hud();

    let ping: f32 = hud.split("Ping").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
    assert_in!(ping, 80.0..200.0);
    assert!(hud.contains("Loss") && hud.contains("kB/s"), "{hud}");
    let controller = net.controller_of(1);
    assert_eq!(net.server().script::<PlayerController>(controller).player_name(), Some("Grace"));
    let saved = std::fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(saved.contains("Grace") && !saved.contains("open up"), "{saved}");

    net.client(1).tap(Key::Escape).tick().click_on("Play together").tick().click_on("Play alone");
    assert_eq!(net.run(0.5).server().events(EventKind::Quit).len(), 1);
    assert!(net.client(1).with_tick(|tick| tick.has_authority()));
}

#[test]
fn a_game_in_play_is_hosted_from_the_menu_and_ends_when_its_host_leaves() {
    let mut net = NetRig::new(Pawnkit::new().with_network_menu().host(""), Link::GOOD);
    net.server().add(Block::floor(400.0));
    let host = net.server().spawn("first_person", [0.0; 3]);
    net.server().hold(Key::W).with_tick(|tick| tick.leave_game());
    net.run(1.0).server().tap(Key::Escape).tick().click_on("Play together").tick().click_on("Host on port 5757");

    assert_agree(net.run(0.5).join(1).run(1.0), [1]);
    assert!(seen(&mut net, 1, host).z > 4.0);

    net.server().with_tick(|tick| tick.leave_game());
    assert!(net.run(0.5).client(1).hud().contains("the server has ended the game"));
    assert_eq!(net.server().with_tick(|tick| tick.pawns().to_vec()), [host]);
}

#[test]
fn joining_works_whichever_packets_are_lost() {
    for seed in 0..12 {
        let (mut net, _) = playing(["third_person"; 2], Link::new(0.05, 0.02, 0.3).seeded(seed));
        assert_agree(net.run(1.0), [1, 2]);
    }
}
