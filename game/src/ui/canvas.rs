//! Keeps a player's panels on the screen, and rebuilds one only when its description changes.

use super::{
    builder::Builder,
    fonts::Fonts,
    panel::{scale_of, Click, Item, Panel},
};
use crate::{engine::*, math::Vec2};
use fyrox_ui::{
    screen::ScreenBuilder,
    widget::{WidgetBuilder, WidgetMessage},
    UiContainer, UiNode, UserInterface,
};

struct Shown {
    panel: Panel,
    widget: Handle<UiNode>,
    buttons: Vec<(Handle<UiNode>, Click)>,
}

#[derive(Default, Visit)]
#[visit(optional)]
pub(crate) struct Canvas {
    ui: Handle<UserInterface>,
    #[visit(skip)]
    root: Handle<UiNode>,
    #[visit(skip)]
    screen: Vec2,
    #[visit(skip)]
    shown: Vec<Shown>,
    #[visit(skip)]
    fonts: Fonts,
}

impl Canvas {
    /// Shows exactly these panels.
    pub fn show(&mut self, uis: &mut UiContainer, screen: Vec2, panels: Vec<Panel>) {
        if self.root.is_none() || self.screen != screen || uis.try_get(self.ui).is_err() {
            self.start_afresh(uis, screen);
        }
        let ui = &mut uis[self.ui];
        let mut has_changed = false;
        for stale in self.shown.extract_if(.., |shown| !panels.contains(&shown.panel)) {
            ui.send(stale.widget, WidgetMessage::Remove);
            has_changed = true;
        }
        for panel in panels {
            if self.shown.iter().all(|shown| shown.panel != panel) {
                self.add(ui, panel);
                has_changed = true;
            }
        }
        if has_changed {
            while ui.poll_message().is_some() {}
            ui.update(screen, 0.0, &Default::default());
        }
    }

    /// Takes its interface out of the engine.
    pub fn close(&self, uis: &mut UiContainer) {
        if uis.try_get(self.ui).is_ok() {
            uis.remove(self.ui);
        }
    }

    /// The innermost button at a pixel.
    pub fn click_at(&self, uis: &UiContainer, pixel: Vec2) -> Option<Click> {
        let ui = uis.try_get(self.ui).ok()?;
        let mut buttons = self.shown.iter().rev().flat_map(|shown| &shown.buttons);
        buttons.find(|(widget, _)| ui[*widget].screen_bounds().contains(pixel)).map(|(_, click)| *click)
    }

    /// The middle of the button whose words hold `label`.
    pub fn find(&self, uis: &UiContainer, label: &str) -> Option<Vec2> {
        let ui = uis.try_get(self.ui).ok()?;
        let is_it =
            |node: &&UiNode| node.cast::<fyrox_ui::text::Text>().is_some_and(|text| text.text().contains(label));
        ui.nodes().iter().find(is_it).map(|node| node.screen_bounds().center())
    }

    /// After a hot reload the old widgets are still there, but nothing else of them is known.
    fn start_afresh(&mut self, uis: &mut UiContainer, screen: Vec2) {
        if uis.try_get(self.ui).is_err() {
            self.ui = uis.add(UserInterface::new(screen));
        }
        let ui = &mut uis[self.ui];
        ui.set_screen_size(screen);
        ui[ui.root()].children().iter().for_each(|&old| ui.send(old, WidgetMessage::Remove));
        self.root = ScreenBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx()).to_base();
        self.screen = screen;
        self.shown.clear();
    }

    fn add(&mut self, ui: &mut UserInterface, panel: Panel) {
        let scale = scale_of(self.screen);
        let mut builder = Builder {
            scale,
            screen: self.screen,
            fonts: &mut self.fonts,
            buttons: Vec::new(),
            ctx: &mut ui.build_ctx(),
        };
        let widget = builder.panel(&panel);
        let buttons = builder.buttons;
        ui.send(widget, WidgetMessage::LinkWith(self.root));
        if matches!(panel.1, Item::Veil(_)) {
            ui.send(widget, WidgetMessage::Lowermost);
        }
        self.shown.push(Shown { panel, widget, buttons });
    }
}
