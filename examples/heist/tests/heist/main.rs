//! The heist is played to its end in each way that it can be.

mod bot;
mod route;

use bot::{Bot, Table};
use heist::Mission;
use pawnkit::{
    input::{Key, RawInput},
    prelude::*,
    Link, NetRig, Rig,
};
use std::{fs, path::PathBuf};

const ENDING: &str = "Away with 3 gold";

fn own(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

struct Screen(Rig, u32);

impl Table for Screen {
    fn world(&mut self) -> &mut Rig {
        &mut self.0
    }

    fn pawn(&mut self) -> Handle<Node> {
        self.0.possessed_by(self.1)
    }

    fn play(&mut self, events: &[RawInput]) {
        events.iter().for_each(|&event| _ = self.0.input_of(self.1, event));
        self.0.tick();
    }
}

impl Table for NetRig {
    fn world(&mut self) -> &mut Rig {
        self.server()
    }

    fn pawn(&mut self) -> Handle<Node> {
        self.possessed_by(1)
    }

    fn play(&mut self, events: &[RawInput]) {
        events.iter().for_each(|&event| _ = self.client(1).input(event));
        self.tick();
    }
}

#[test]
fn its_levels_have_no_faults() {
    for level in ["depot", "coast"] {
        let mut rig = Rig::with(heist::kit().with_level(format!("data/levels/{level}.rgs")), 60.0);
        assert_eq!(rig.faults(), [""; 0]);
    }
}

#[test]
fn the_playtest_plays_it_to_the_end_with_no_link_between_nodes_lost() {
    let (sender, log) = std::sync::mpsc::channel();
    fyrox::core::log::Log::add_listener(sender);
    let hud = Rig::playtest(heist::kit(), own("playtests/whole.toml")).play_out().hud();
    assert!(hud.contains(ENDING), "{hud}");
    assert_eq!(log.try_iter().map(|line| line.content).find(|line| line.contains("Failed to remap")), None);
}

/// `WRITE_PLAYTEST=1` keeps this run as the playtest, for when the levels or the pawns have changed.
#[test]
fn one_player_wins_and_can_begin_again() {
    let mut table = Screen(Rig::with(heist::game(), 60.0), 1);
    let mut bot = Bot::at(&mut table);
    route::whole_game(&mut bot);
    if std::env::var_os("WRITE_PLAYTEST").is_some() {
        fs::write(own("playtests/whole.toml"), bot.playtest() + &route::expectations(bot.seconds())).unwrap();
    }
    assert!(table.0.hud().contains(ENDING), "{}", table.0.hud());

    let hud = table.0.tap(Key::F).run(0.5).hud();
    assert!(hud.contains("Take the three piles") && hud.contains("Gold 0"), "{hud}");
}

#[test]
fn on_a_split_screen_the_second_player_wins_for_both() {
    let mut table = Screen(Rig::with(heist::game().with_players(2), 60.0), 2);
    route::whole_game(&mut Bot::at(&mut table));

    assert!([1, 2].iter().all(|&player| table.0.hud_of(player).contains(ENDING)));
}

#[test]
fn over_a_network_a_client_wins_and_another_sees_it() {
    let mut net = NetRig::new(heist::game(), Link::FAIR);
    route::whole_game(&mut Bot::at(net.join(2)));

    assert!([1, 2].iter().all(|&client| net.run(0.5).client(client).hud().contains(ENDING)));
}

#[test]
fn the_gate_waits_for_all_the_gold_and_the_way_out_for_a_vehicle() {
    let mut rig = Rig::with(heist::game(), 60.0);
    let [thief, mission, leaf] = [rig.tick().possessed(), rig.find("Mission"), rig.find("Gate/Leaf")];
    let piles = rig.graph()[rig.find("Loot")].children().to_vec();
    for pile in piles {
        assert!(rig.run(0.5).position(leaf).y > 1.5);
        let place = rig.position(pile) - UP * 0.9;
        rig.pawn_mut(thief).teleport(place.into());
    }
    let way_out = rig.position(rig.find("Way out"));
    rig.tick().pawn_mut(thief).teleport(way_out.into());

    assert!(rig.run(3.0).position(leaf).y < -1.5);
    assert_eq!(rig.script::<Mission>(mission).objectives_met(), 1);
}

#[test]
fn a_saved_game_keeps_the_gold_that_was_taken() {
    let mut rig = Rig::with(heist::game(), 60.0);
    let [thief, pile] = [rig.tick().possessed(), rig.find("Gold")];
    let place = rig.position(pile) - UP * 0.9;
    rig.pawn_mut(thief).teleport(place.into());

    let hud = rig.run(0.1).tap(Key::F5).run(0.1).tap(Key::F9).run(0.1).hud();

    assert!(hud.contains("Game loaded") && hud.contains("Gold 1"), "{hud}");
    assert!(!rig.graph()[rig.find("Gold/Bars")].visibility());
}

#[test]
fn it_has_under_500_lines() {
    let files = fs::read_dir(own("src")).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    assert!(files.map(|text| text.lines().count()).sum::<usize>() < 500);
}
