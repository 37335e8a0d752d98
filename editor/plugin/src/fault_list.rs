//! The window that lists a scene's set-up faults.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{
        button::{Button, ButtonBuilder, ButtonMessage},
        formatted_text::WrapMode,
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        Thickness, UserInterface,
    },
    scene::node::Node,
};

const SIZE: Vector2<f32> = Vector2::new(520.0, 200.0);

pub struct FaultList {
    window: Handle<Window>,
    rows: Vec<(Handle<Button>, Handle<Node>)>,
}

impl FaultList {
    pub fn open(ui: &mut UserInterface, scene: &str, faults: &[(Handle<Node>, String)]) -> Self {
        let ctx = &mut ui.build_ctx();
        let mut rows = Vec::new();
        for (node, message) in faults {
            let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(4.0)))
                .with_wrap(WrapMode::Word)
                .with_text(message)
                .build(ctx);
            let row = WidgetBuilder::new().with_margin(Thickness::uniform(2.0));
            let row = ButtonBuilder::new(row.with_tooltip(make_simple_tooltip(ctx, "Click to select its node.")))
                .with_content(text);
            rows.push((row.build(ctx), *node));
        }
        let column = WidgetBuilder::new().with_children(rows.iter().map(|(row, _)| row.to_base()));
        let column = StackPanelBuilder::new(column).build(ctx);
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(SIZE.x).with_height(SIZE.y))
            .with_title(WindowTitle::text(format!("Set-up faults in {scene}")))
            .with_content(ScrollViewerBuilder::new(WidgetBuilder::new()).with_content(column).build(ctx))
            .can_minimize(false)
            .open(false)
            .build(ctx);
        // It leaves the Inspector, the World Viewer and the keyboard free for mending them.
        let room = ui.screen_to_root_canvas_space(ui.screen_size()) - SIZE;
        let alignment = WindowAlignment::Position(Vector2::new(room.x / 2.0, room.y).sup(&Vector2::zeros()));
        ui.send(window, WindowMessage::Open { alignment, modal: false, focus_content: false });
        Self { window, rows }
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.window, WidgetMessage::Remove);
    }

    /// The node of the fault that `message` is a click on.
    pub fn clicked(&self, message: &UiMessage) -> Option<Handle<Node>> {
        let Some(ButtonMessage::Click) = message.data() else { return None };
        self.rows.iter().find(|(row, _)| message.destination() == *row).map(|(_, node)| *node)
    }
}
