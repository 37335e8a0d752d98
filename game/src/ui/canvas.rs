//! Turns plain descriptions of panels into widgets, and rebuilds a panel only when its description changes.

use super::fonts::Fonts;
use crate::{engine::*, math::Vec2};
use fyrox_ui::{
    border::BorderBuilder,
    brush::Brush,
    formatted_text::WrapMode,
    screen::ScreenBuilder,
    stack_panel::StackPanelBuilder,
    text::TextBuilder,
    widget::{WidgetBuilder, WidgetMessage},
    wrap_panel::WrapPanelBuilder,
    BuildContext, HorizontalAlignment, Orientation, Thickness, UiContainer, UiNode, UserInterface, VerticalAlignment,
};

pub(super) const WHITE: Color = Color::opaque(244, 246, 250);
pub(super) const DIM: Color = Color::opaque(176, 186, 200);
pub(super) const ACCENT: Color = Color::opaque(255, 176, 46);
pub(super) const ALARM: Color = Color::opaque(255, 128, 112);
const INK: Color = Color::opaque(20, 24, 32);
const CARD: Color = Color::from_rgba(16, 20, 30, 200);
const CHIP: Color = Color::from_rgba(62, 70, 88, 235);

/// What a click on a widget means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Click {
    Pawn(Handle<Node>),
    /// A row of the menu, and which way to change it.
    Row(usize, i32),
    /// It lands on the HUD and does nothing more.
    Nothing,
}

/// Sizes are in pixels of a window 720 high.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Text(String, f32, Color),
    /// Text that wraps at this width.
    Paragraph(String, f32, Color),
    /// A key cap or a button, lit or not.
    Chip(String, f32, bool),
    /// A square outline, or a dot if it is small.
    Mark(f32, Color),
    Row(Vec<Item>),
    /// A row that wraps at this width.
    Wrap(f32, Vec<Item>),
    Column(Vec<Item>),
    /// At least this wide.
    Cell(f32, Box<Item>),
    Card(Box<Item>),
    Button(Click, Box<Item>),
}

impl Item {
    pub fn text(text: impl Into<String>, color: Color) -> Self {
        Self::Text(text.into(), 15.0, color)
    }

    pub fn cell(self, width: f32) -> Self {
        Self::Cell(width, Box::new(self))
    }

    pub fn card(self) -> Self {
        Self::Card(Box::new(self))
    }

    pub fn button(self, click: Click) -> Self {
        Self::Button(click, Box::new(self))
    }

    /// A row to a line, with a lit chip in brackets.
    fn write(&self, text: &mut String) {
        match self {
            Self::Chip(words, _, true) => *text += &format!("[{words}] "),
            Self::Text(words, ..) | Self::Paragraph(words, ..) | Self::Chip(words, ..) => *text += &format!("{words} "),
            Self::Mark(size, _) => *text += if *size < 10.0 { "+ " } else { "[ ] " },
            Self::Row(items) | Self::Wrap(_, items) => items.iter().for_each(|item| item.write(text)),
            Self::Column(items) => items.iter().for_each(|item| {
                item.write(text);
                text.push('\n');
            }),
            Self::Cell(_, item) | Self::Card(item) | Self::Button(_, item) => item.write(text),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Edge(HorizontalAlignment, VerticalAlignment),
    /// With its corner at this pixel. A mark is centred on it.
    At(Vec2),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Panel(pub Place, pub Item);

impl Panel {
    pub fn centred(item: Item) -> Self {
        Self(Place::Edge(HorizontalAlignment::Center, VerticalAlignment::Center), item)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.1.write(&mut text);
        text
    }
}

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
    /// How many of the window's pixels one of a description's is.
    pub fn scale(screen: Vec2) -> f32 {
        let fit = (screen.y / 720.0).min(screen.x / 900.0);
        // Down to 800 by 600 there is room to keep the letters at their size.
        fit.max((fit * 1.2).min(1.0)).clamp(0.5, 6.0)
    }

    /// Shows exactly these panels.
    pub fn show(&mut self, uis: &mut UiContainer, screen: Vec2, panels: Vec<Panel>) {
        // After a hot reload the old widgets are still there, but nothing else of them is known.
        if self.root.is_none() || self.screen != screen || uis.try_get(self.ui).is_err() {
            if uis.try_get(self.ui).is_err() {
                self.ui = uis.add(UserInterface::new(screen));
            }
            let ui = &mut uis[self.ui];
            ui.set_screen_size(screen);
            ui[ui.root()].children().iter().for_each(|&old| ui.send(old, WidgetMessage::Remove));
            self.root = ScreenBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx()).to_base();
            (self.screen, self.shown) = (screen, Vec::new());
        }
        let ui = &mut uis[self.ui];
        let before = self.shown.len();
        self.shown
            .retain(|shown| panels.contains(&shown.panel) || (ui.send(shown.widget, WidgetMessage::Remove), false).1);
        let mut has_changed = self.shown.len() != before;
        for panel in panels {
            if self.shown.iter().all(|shown| shown.panel != panel) {
                let mut builder = Builder {
                    scale: Self::scale(screen),
                    fonts: &mut self.fonts,
                    buttons: Vec::new(),
                    ctx: &mut ui.build_ctx(),
                };
                let (widget, buttons) = (builder.panel(&panel), builder.buttons);
                ui.send(widget, WidgetMessage::LinkWith(self.root));
                self.shown.push(Shown { panel, widget, buttons });
                has_changed = true;
            }
        }
        if has_changed {
            while ui.poll_message().is_some() {}
            ui.update(screen, 0.0, &Default::default());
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
}

struct Builder<'a, 'b> {
    scale: f32,
    fonts: &'a mut Fonts,
    buttons: Vec<(Handle<UiNode>, Click)>,
    ctx: &'a mut BuildContext<'b>,
}

impl Builder<'_, '_> {
    fn panel(&mut self, Panel(place, item): &Panel) -> Handle<UiNode> {
        let base = match (*place, item) {
            (Place::At(pixel), item) => {
                let half = if let Item::Mark(size, _) = item { size * self.scale / 2.0 } else { 0.0 };
                let corner = WidgetBuilder::new()
                    .with_horizontal_alignment(HorizontalAlignment::Left)
                    .with_vertical_alignment(VerticalAlignment::Top);
                corner.with_margin(Thickness { left: pixel.x - half, top: pixel.y - half, right: 0.0, bottom: 0.0 })
            }
            (Place::Edge(across, down), _) => WidgetBuilder::new()
                .with_horizontal_alignment(across)
                .with_vertical_alignment(down)
                .with_uniform_margin(10.0 * self.scale),
        };
        self.stack(base, std::slice::from_ref(item), Orientation::Vertical)
    }

    fn item(&mut self, item: &Item) -> Handle<UiNode> {
        let scale = self.scale;
        let base = WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Center);
        let padded = |across: f32, down: f32| Thickness {
            left: across * scale,
            right: across * scale,
            top: down * scale,
            bottom: down * scale,
        };
        match item {
            Item::Text(words, size, color) => {
                self.text(base.with_margin(padded(3.0, 1.0)), words, *size, *color, WrapMode::NoWrap)
            }
            Item::Paragraph(words, width, color) => self.text(
                base.with_margin(padded(3.0, 2.0)).with_width(width * scale),
                words,
                14.0,
                *color,
                WrapMode::Word,
            ),
            Item::Chip(words, size, is_lit) => {
                let label = self.text(
                    WidgetBuilder::new().with_margin(padded(size * 0.4, size * 0.14)),
                    words,
                    *size,
                    if *is_lit { INK } else { WHITE },
                    WrapMode::NoWrap,
                );
                let base = base
                    .with_horizontal_alignment(HorizontalAlignment::Left)
                    .with_margin(padded(1.5, 1.5))
                    .with_child(label);
                self.border(base, if *is_lit { ACCENT } else { CHIP }, 4.0).build(self.ctx).to_base()
            }
            Item::Mark(size, color) => {
                let (fill, edge, stroke) =
                    if *size < 10.0 { (*color, INK, 1.0) } else { (Color::TRANSPARENT, *color, 2.0) };
                let base =
                    base.with_width(size * scale).with_height(size * scale).with_foreground(Brush::Solid(edge).into());
                self.border(base, fill, 0.0)
                    .with_stroke_thickness(Thickness::uniform((stroke * scale).round()).into())
                    .build(self.ctx)
                    .to_base()
            }
            Item::Row(items) => self.stack(base, items, Orientation::Horizontal),
            Item::Column(items) => self.stack(WidgetBuilder::new(), items, Orientation::Vertical),
            Item::Wrap(width, items) => {
                let children: Vec<Handle<UiNode>> = items.iter().map(|item| self.item(item)).collect();
                // A tiny window leaves less than no room, which the layout panics at.
                let base = base.with_max_size(Vec2::new(width.max(0.0) * scale, f32::INFINITY)).with_children(children);
                WrapPanelBuilder::new(base).with_orientation(Orientation::Horizontal).build(self.ctx).to_base()
            }
            Item::Cell(width, item) => self.stack(
                base.with_min_size(Vec2::new(width * scale, 0.0)),
                std::slice::from_ref(item),
                Orientation::Horizontal,
            ),
            Item::Card(item) => {
                // A text takes all the width that it is offered, and a row offers none.
                let column = Item::Column(vec![(**item).clone()]);
                let inner =
                    self.stack(WidgetBuilder::new().with_margin(padded(7.0, 6.0)), &[column], Orientation::Horizontal);
                self.border(WidgetBuilder::new().with_child(inner), CARD, 7.0).build(self.ctx).to_base()
            }
            Item::Button(click, item) => {
                let widget = self.item(item);
                self.buttons.push((widget, *click));
                widget
            }
        }
    }

    fn stack(&mut self, base: WidgetBuilder, items: &[Item], orientation: Orientation) -> Handle<UiNode> {
        let children: Vec<Handle<UiNode>> = items.iter().map(|item| self.item(item)).collect();
        StackPanelBuilder::new(base.with_children(children)).with_orientation(orientation).build(self.ctx).to_base()
    }

    fn border(&self, base: WidgetBuilder, fill: Color, radius: f32) -> BorderBuilder {
        BorderBuilder::new(base.with_background(Brush::Solid(fill).into()))
            .with_stroke_thickness(Thickness::zero().into())
            .with_corner_radius((radius * self.scale).into())
            .with_pad_by_corner_radius(false)
    }

    fn text(&mut self, base: WidgetBuilder, words: &str, size: f32, color: Color, wrap: WrapMode) -> Handle<UiNode> {
        let text =
            TextBuilder::new(base.with_foreground(Brush::Solid(color).into())).with_font(self.fonts.for_text(words));
        text.with_font_size((size * self.scale).round().into())
            .with_wrap(wrap)
            .with_text(words)
            .build(self.ctx)
            .to_base()
    }
}
