//! The editor lists scripts by UUID, in a drop-down that cannot scroll. With the kit's, that is taller than a screen.

use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        message::UiMessage,
        text::Text,
        widget::{SortingPredicate, WidgetMessage},
        UiNode, UserInterface,
    },
};

const SHARE_OF_WINDOW: f32 = 0.7;
/// In pixels. The kit's own scripts fill more than this.
const GREATEST_HEIGHT: f32 = 800.0;
/// In pixels. Without a width, it has no room for its scroll bar.
const LEAST_WIDTH: f32 = 220.0;

/// What the editor keeps on each row of the list: the script's UUID and its source file.
type ScriptRow = (Uuid, Option<String>);

/// Has a list of scripts that opens scroll, in the order of their names.
pub fn tidy(message: &UiMessage, ui: &UserInterface) {
    let Some(DropdownListMessage::Open) = message.data() else { return };
    let Ok(drop_down) = ui.try_get_of_type::<DropdownList>(message.destination()) else { return };
    let first = drop_down.items.first().and_then(|&row| ui.try_get_node(row).ok());
    if first.and_then(|row| row.user_data_cloned::<ScriptRow>()).is_none() {
        return;
    }
    // In a pop-up, a greatest size would only cut it short.
    let height = ui.screen_to_root_canvas_space(ui.screen_size()).y * SHARE_OF_WINDOW;
    ui.send(*drop_down.list_view, WidgetMessage::Height(height.min(GREATEST_HEIGHT)));
    ui.send(*drop_down.list_view, WidgetMessage::Width(drop_down.actual_local_size().x.max(LEAST_WIDTH)));
    // Only where the rows are drawn changes, as the editor knows them by number.
    let by_name = SortingPredicate::new(|one, other, ui| name_in(one, ui).cmp(&name_in(other, ui)));
    ui.send(*ui[*drop_down.list_view].panel, WidgetMessage::SortChildren(by_name));
}

fn name_in(row: Handle<UiNode>, ui: &UserInterface) -> Option<String> {
    ui.traverse_iter(row).find_map(|(_, widget)| Some(widget.cast::<Text>()?.text().to_lowercase()))
}
