//! Keeps a player's panels on the screen, and rebuilds one only when its description changes.

use super::{
    builder::Builder,
    fonts::Fonts,
    panel::{scale_of, Click, Item, Panel, INK},
};
use crate::{camera::Viewport, engine::*, math::Vec2};
use fyrox_ui::{
    border::BorderBuilder,
    brush::Brush,
    screen::ScreenBuilder,
    widget::{WidgetBuilder, WidgetMessage},
    BuildContext, HorizontalAlignment, Thickness, UiContainer, UiNode, UserInterface, VerticalAlignment,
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
    viewport: Viewport,
    #[visit(skip)]
    shown: Vec<Shown>,
    #[visit(skip)]
    fonts: Fonts,
    /// Of all that the panels were made from, if that is known.
    #[visit(skip)]
    pub digest: Option<u64>,
}

impl Canvas {
    /// Shows exactly these panels.
    pub fn show(&mut self, uis: &mut UiContainer, viewport: Viewport, panels: Vec<Panel>) {
        self.digest = None;
        let is_afresh = self.root.is_none() || self.viewport != viewport || uis.try_get(self.ui).is_err();
        if is_afresh {
            self.start_afresh(uis, viewport);
        }
        let ui = &mut uis[self.ui];
        let mut has_changed = is_afresh;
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
            ui.update(viewport.window, 0.0, &Default::default());
        }
    }

    pub fn is_up_to_date(&self, uis: &UiContainer, digest: Option<u64>) -> bool {
        digest.is_some() && self.digest == digest && uis.try_get(self.ui).is_ok()
    }

    /// Takes its interface out of the engine.
    pub fn close(&self, uis: &mut UiContainer) {
        if uis.try_get(self.ui).is_ok() {
            uis.remove(self.ui);
        }
    }

    /// All its words, a panel to a line or more.
    #[cfg(target_arch = "wasm32")]
    pub fn text(&self) -> String {
        self.shown.iter().map(|shown| shown.panel.text() + "\n").collect()
    }

    /// The innermost button at a pixel of the view.
    pub fn click_at(&self, uis: &UiContainer, pixel: Vec2) -> Option<Click> {
        let ui = uis.try_get(self.ui).ok()?;
        let mut buttons = self.shown.iter().rev().flat_map(|shown| &shown.buttons);
        buttons
            .find(|(widget, _)| ui[*widget].screen_bounds().contains(self.viewport.corner() + pixel))
            .map(|(_, click)| *click)
    }

    /// The middle of the button whose words hold `label`.
    pub fn find(&self, uis: &UiContainer, label: &str) -> Option<Vec2> {
        let ui = uis.try_get(self.ui).ok()?;
        let is_it =
            |node: &&UiNode| node.cast::<fyrox_ui::text::Text>().is_some_and(|text| text.text().contains(label));
        ui.nodes().iter().find(is_it).map(|node| node.screen_bounds().center() - self.viewport.corner())
    }

    /// After a hot reload the old widgets are still there, but nothing else of them is known.
    fn start_afresh(&mut self, uis: &mut UiContainer, viewport: Viewport) {
        let screen = viewport.window;
        if uis.try_get(self.ui).is_err() {
            self.ui = uis.add(UserInterface::new(screen));
        }
        let ui = &mut uis[self.ui];
        ui.set_screen_size(screen);
        ui[ui.root()].children().iter().for_each(|&old| ui.send(old, WidgetMessage::Remove));
        self.root = root_of(viewport, &mut ui.build_ctx());
        self.viewport = viewport;
        self.shown.clear();
    }

    fn add(&mut self, ui: &mut UserInterface, panel: Panel) {
        let scale = scale_of(self.viewport);
        let mut builder = Builder {
            scale,
            screen: self.viewport.size(),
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

/// The widget that panels go in. A part of the window has a line round it, and cuts off what would stick out.
fn root_of(viewport: Viewport, ctx: &mut BuildContext) -> Handle<UiNode> {
    if viewport.is_whole() {
        return ScreenBuilder::new(WidgetBuilder::new()).build(ctx).to_base();
    }
    let corner = viewport.corner();
    let base = || {
        WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_margin(Thickness { left: corner.x, top: corner.y, right: 0.0, bottom: 0.0 })
            .with_width(viewport.size().x)
            .with_height(viewport.size().y)
            .with_background(Brush::Solid(Color::TRANSPARENT).into())
    };
    let inner = BorderBuilder::new(base()).with_stroke_thickness(Thickness::zero().into()).build(ctx);
    let line = BorderBuilder::new(base().with_foreground(Brush::Solid(INK).into())).build(ctx);
    ScreenBuilder::new(WidgetBuilder::new().with_child(inner).with_child(line)).build(ctx);
    inner.to_base()
}
