//! The Inspector's drop-down of scripts.

use crate::studio::{scene, texts, Studio};
use fyrox::{
    core::algebra::Vector2,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        message::MouseButton,
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
};
use fyroxed_base::plugins::inspector::InspectorPlugin;
use pawnkit::prelude::*;

const LAPTOP: Vector2<f32> = Vector2::new(1366.0, 768.0);

/// From top to bottom.
fn rows(ui: &UserInterface, list: Handle<DropdownList>) -> Vec<(Handle<UiNode>, String)> {
    let panel = *ui[*ui[list].list_view].panel;
    ui.node(panel).children().iter().map(|&row| texts(ui, row).next().unwrap()).collect()
}

#[test]
fn it_scrolls_on_a_laptop_is_in_order_and_gives_the_script_that_is_clicked() {
    let studio = Studio::open();
    studio.new_scene();
    let node = studio.instantiate("data/parts/wind.rgs", "wind", [0.0; 3]);
    studio.select(vec![node]);
    let list: Handle<DropdownList> = studio.with(|editor| {
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let ui = editor.engine.user_interfaces.first_mut();
        ui.update_layout(LAPTOP);
        let lists_wind = |list: &DropdownList| list.items.iter().any(|&row| texts(ui, row).any(|(_, t)| t == "Wind"));
        let found = ui.traverse_iter(inspector).find(|(_, widget)| widget.cast().is_some_and(lists_wind));
        let list = found.unwrap().0.to_variant();
        ui.send(list, DropdownListMessage::Open);
        list
    });
    let (height, names) = studio.with(move |editor| {
        let ui = editor.engine.user_interfaces.first_mut();
        ui.update_layout(LAPTOP);
        let names: Vec<String> = rows(ui, list).into_iter().map(|(_, name)| name.to_lowercase()).collect();
        (ui[*ui[list].popup].actual_local_size().y, names)
    });
    assert!((300.0..LAPTOP.y).contains(&height), "{height}");
    assert!(names.len() > 40 && names.is_sorted(), "{names:?}");

    studio.with(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        ui.post(rows(ui, list)[0].0, WidgetMessage::MouseWheel { pos: Vector2::zeros(), amount: -1000.0 });
    });
    let last_row_depth = studio.with(move |editor| {
        let ui = editor.engine.user_interfaces.first_mut();
        ui.update(LAPTOP, 0.0, &Default::default());
        ui.node(rows(ui, list).pop().unwrap().0).screen_position().y - ui[*ui[list].popup].screen_position().y
    });
    assert!((height - 40.0..height).contains(&last_row_depth), "{last_row_depth} of {height}");

    studio.with(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let (row, _) = rows(ui, list).into_iter().find(|(_, name)| name == "Switch").unwrap();
        ui.post(row, WidgetMessage::MouseUp { pos: Vector2::zeros(), button: MouseButton::Left });
    });
    studio.wait_until("it has the script", move |editor| {
        scene(editor).graph[node].has_script::<pawnkit::parts::Switch>()
    });
}
