//! Making the engine's widgets from a description.

use super::{
    fonts::Fonts,
    panel::{Click, Item, Panel, Place, ACCENT, INK, WHITE},
};
use crate::{engine::*, math::Vec2};
use fyrox_ui::{
    border::BorderBuilder, brush::Brush, formatted_text::WrapMode, stack_panel::StackPanelBuilder, text::TextBuilder,
    widget::WidgetBuilder, wrap_panel::WrapPanelBuilder, BuildContext, HorizontalAlignment, Orientation, Thickness,
    UiNode, VerticalAlignment,
};

const CARD: Color = Color::from_rgba(16, 20, 30, 200);
const CHIP: Color = Color::from_rgba(62, 70, 88, 235);
const DISC: Color = Color::from_rgba(16, 20, 30, 110);
const BAR: Vec2 = Vec2::new(200.0, 12.0);

pub(super) struct Builder<'a, 'b> {
    pub scale: f32,
    pub screen: Vec2,
    pub fonts: &'a mut Fonts,
    pub buttons: Vec<(Handle<UiNode>, Click)>,
    pub ctx: &'a mut BuildContext<'b>,
}

impl Builder<'_, '_> {
    pub fn panel(&mut self, Panel(place, item): &Panel) -> Handle<UiNode> {
        let base = match (*place, item) {
            (Place::At(pixel), item) => {
                let half = if let Item::Mark(size, _) = item { size * self.scale / 2.0 } else { 0.0 };
                let corner = WidgetBuilder::new()
                    .with_horizontal_alignment(HorizontalAlignment::Left)
                    .with_vertical_alignment(VerticalAlignment::Top);
                corner.with_margin(Thickness { left: pixel.x - half, top: pixel.y - half, right: 0.0, bottom: 0.0 })
            }
            (Place::Over(pixel), _) => self.shifted(pixel - self.screen / 2.0),
            (Place::Lowered(across, VerticalAlignment::Center, drop), _) => {
                self.shifted(Vec2::new(0.0, drop * self.scale)).with_horizontal_alignment(across)
            }
            (Place::Lowered(across, down, drop), _) => WidgetBuilder::new()
                .with_horizontal_alignment(across)
                .with_vertical_alignment(down)
                .with_margin(Thickness { top: (10.0 + drop) * self.scale, ..Thickness::uniform(10.0 * self.scale) }),
            (Place::Edge(across, down), _) => WidgetBuilder::new()
                .with_horizontal_alignment(across)
                .with_vertical_alignment(down)
                .with_uniform_margin(10.0 * self.scale),
        };
        self.stack(base, std::slice::from_ref(item), Orientation::Vertical)
    }

    /// With its middle so many pixels from the view's.
    fn shifted(&self, by: Vec2) -> WidgetBuilder {
        WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_margin(Thickness { left: by.x, right: -by.x, top: by.y, bottom: -by.y })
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
            Item::Disc(words, size, is_lit) => {
                let line = |word: &str| Item::Text(word.to_owned(), 13.0, if *is_lit { INK } else { WHITE });
                let lines = words.lines().map(|word| {
                    let middle = WidgetBuilder::new().with_horizontal_alignment(HorizontalAlignment::Center);
                    self.stack(middle, &[line(word)], Orientation::Horizontal)
                });
                let lines: Vec<Handle<UiNode>> = lines.collect();
                let label = StackPanelBuilder::new(base.with_children(lines)).build(self.ctx);
                let round = WidgetBuilder::new().with_width(size * scale).with_height(size * scale).with_child(label);
                self.border(round, if *is_lit { ACCENT } else { DISC }, size / 2.0).build(self.ctx).to_base()
            }
            Item::Bar(share, color) => {
                let sized = |width: f32| WidgetBuilder::new().with_width(width * scale).with_height(BAR.y * scale);
                let left = sized(BAR.x * share).with_horizontal_alignment(HorizontalAlignment::Left);
                let filling = self.border(left, *color, 0.0).build(self.ctx);
                let whole =
                    sized(BAR.x).with_vertical_alignment(VerticalAlignment::Center).with_margin(padded(3.0, 1.0));
                self.border(whole.with_child(filling), CHIP, 0.0).build(self.ctx).to_base()
            }
            Item::Veil(color) => {
                let whole = base.with_width(self.screen.x).with_height(self.screen.y).with_hit_test_visibility(false);
                self.border(whole, *color, 0.0).build(self.ctx).to_base()
            }
            Item::Own(widget) => {
                let own = (widget.0)(self.ctx);
                let base = if self.ctx.try_get_node(own).is_ok() { base.with_child(own) } else { base };
                StackPanelBuilder::new(base).build(self.ctx).to_base()
            }
            Item::Pile(items) => {
                let mut centred = |item: &Item| {
                    let row = WidgetBuilder::new().with_horizontal_alignment(HorizontalAlignment::Center);
                    self.stack(row.with_margin(padded(0.0, 2.0)), std::slice::from_ref(item), Orientation::Horizontal)
                };
                let rows: Vec<Handle<UiNode>> = items.iter().map(&mut centred).collect();
                StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(self.ctx).to_base()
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
