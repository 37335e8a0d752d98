//! Plain descriptions of what is on the screen.

use crate::{camera::Viewport, engine::*, math::Vec2, script::OwnWidget};
use fyrox_ui::{HorizontalAlignment, VerticalAlignment};

pub(super) const INK: Color = Color::opaque(20, 24, 32);
pub(super) const WHITE: Color = Color::opaque(244, 246, 250);
pub(super) const DIM: Color = Color::opaque(176, 186, 200);
pub(super) const ACCENT: Color = Color::opaque(255, 176, 46);
pub(super) const ALARM: Color = Color::opaque(255, 128, 112);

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
    /// A round button of this width, lit or not.
    Disc(String, f32, bool),
    /// So full, from 0 to 1.
    Bar(f32, Color),
    /// As large as the view.
    Veil(Color),
    Own(OwnWidget),
    Row(Vec<Item>),
    /// A column whose items are each in its middle.
    Pile(Vec<Item>),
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
            Self::Chip(words, _, true) | Self::Disc(words, _, true) => *text += &format!("[{words}] "),
            Self::Text(words, ..) | Self::Paragraph(words, ..) | Self::Chip(words, ..) | Self::Disc(words, ..) => {
                *text += &format!("{words} ")
            }
            Self::Mark(size, _) => *text += if *size < 10.0 { "+ " } else { "[ ] " },
            Self::Row(items) | Self::Wrap(_, items) => items.iter().for_each(|item| item.write(text)),
            Self::Bar(share, _) => *text += &format!("({:.0}%) ", share * 100.0),
            Self::Veil(_) | Self::Own(_) => {}
            Self::Column(items) | Self::Pile(items) => items.iter().for_each(|item| {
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
    /// As `Edge`, but so far further down, in a description's pixels.
    Lowered(HorizontalAlignment, VerticalAlignment, f32),
    /// With its middle over this pixel.
    Over(Vec2),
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

/// Letters in a part of the window keep this share of their size, to stay readable.
const SPLIT_SCALE: f32 = 0.85;
/// The short and the long side of a touch screen are at least so many of a description's pixels, as a phone's are.
const TOUCH_SCREEN: Vec2 = Vec2::new(440.0, 950.0);

/// How many of the window's pixels one of a description's is.
pub(crate) fn scale_of(viewport: Viewport) -> f32 {
    if viewport.is_touched {
        let size = viewport.size();
        return (size.min() / TOUCH_SCREEN.x).min(size.max() / TOUCH_SCREEN.y).max(0.5);
    }
    let fit = (viewport.window.y / 720.0).min(viewport.window.x / 900.0);
    // Down to 800 by 600 there is room to keep the letters at their size.
    fit.max((fit * 1.2).min(1.0)).clamp(0.5, 6.0) * if viewport.is_whole() { 1.0 } else { SPLIT_SCALE }
}

/// Its size, in a description's pixels.
pub(super) fn room_in(viewport: Viewport) -> Vec2 {
    viewport.size() / scale_of(viewport)
}

/// Its height as a share of what descriptions are made for, or 1 for a whole window that is not touched.
pub(super) fn lowness_of(viewport: Viewport) -> f32 {
    if viewport.is_whole() && !viewport.is_touched {
        1.0
    } else {
        (room_in(viewport).y / 720.0).min(1.0)
    }
}
