//! The set-up checks on save and before Play.

use crate::studio::{texts, Studio};
use fyrox::gui::{button::ButtonMessage, window::Window, UiNode, UserInterface};
use fyroxed_base::message::Message;
use pawnkit::{pawns::Drone, prelude::*};

const LEVEL: &str = "data/levels/test.rgs";
const FAULT: &str = "Drone \"Scout\": `up_thruster` is not set. Pick a child that has a Thruster script.";

/// The rows of the list of faults.
fn rows(ui: &UserInterface) -> Vec<(Handle<UiNode>, String)> {
    let Some((title, _)) = texts(ui, ui.root()).find(|(_, words)| words.starts_with("Set-up faults")) else {
        return Vec::new();
    };
    let (window, _) = ui.find_up(title, &mut |widget| widget.cast::<Window>().is_some()).unwrap();
    texts(ui, window).filter(|(row, words)| *row != title && !words.is_empty()).collect()
}

fn listed(studio: &Studio) -> Vec<String> {
    studio.with(|editor| rows(editor.engine.user_interfaces.first()).into_iter().map(|(_, words)| words).collect())
}

fn saved_level(studio: &Studio) -> Handle<Node> {
    studio.new_scene();
    let drone = studio.instantiate("data/pawns/drone.rgs", "Scout", [0.0, 5.0, 0.0]);
    studio.save(LEVEL);
    assert_eq!(listed(studio), [""; 0]);
    drone
}

fn swap_thruster(studio: &Studio, drone: Handle<Node>, thruster: Handle<Node>) -> Handle<Node> {
    studio.with_graph(move |graph| {
        graph.try_get_script_of_mut::<Drone>(drone).unwrap().up_thruster.set_value_and_mark_modified(thruster)
    })
}

#[test]
fn a_save_lists_the_faults_until_they_are_mended_and_a_click_selects_the_node() {
    let studio = Studio::open();
    let drone = saved_level(&studio);
    let thruster = swap_thruster(&studio, drone, Handle::NONE);
    studio.save(LEVEL);
    assert_eq!(listed(&studio), [FAULT]);

    studio.with(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let is_button = &mut |widget: &UiNode| widget.cast::<fyrox::gui::button::Button>().is_some();
        ui.post(ui.find_up(rows(ui)[0].0, is_button).unwrap().0, ButtonMessage::Click);
    });
    studio.wait_until("the drone is selected", move |editor| {
        editor.scenes.current_scene_entry_ref().selection.as_graph().is_some_and(|chosen| chosen.nodes() == [drone])
    });

    swap_thruster(&studio, drone, thruster);
    studio.save(LEVEL);
    assert_eq!(listed(&studio), [""; 0]);
}

#[test]
fn play_lists_the_faults_that_are_not_saved_yet() {
    let studio = Studio::open();
    swap_thruster(&studio, saved_level(&studio), Handle::NONE);
    studio.with(|editor| editor.settings.build.profiles.iter_mut().for_each(|profile| profile.build_commands.clear()));
    studio.send(|_| Message::SwitchToBuildMode { play_after_build: true });
    assert_eq!(listed(&studio), [FAULT]);
}

#[test]
fn the_stock_level_has_no_faults_in_the_editor_and_plays_after_a_save() {
    let (studio, level) = (Studio::open(), "data/levels/playground.rgs");
    let pawns = |studio: &Studio| {
        let mut rig = studio.play(level);
        assert_eq!(rig.faults(), [""; 0]);
        rig.hud()
    };
    let before = pawns(&studio);
    studio.load(level);
    studio.save(level);
    assert_eq!(listed(&studio), [""; 0]);
    assert_eq!(pawns(&studio), before);
}
