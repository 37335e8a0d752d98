//! The stick and the buttons of a touch screen: which there are, and where.

use super::panel::{scale_of, Item, Panel, Place};
use crate::{
    camera::Viewport,
    input::{is_hinted, Action, Bound, Hint, Layout, Situation},
    math::Vec2,
};

/// In a description's pixels: a button, the step from one to the next, and the two in the top corners.
const BUTTON: f32 = 68.0;
const STEP: f32 = 76.0;
const CORNER_BUTTON: f32 = 48.0;
const MARGIN: f32 = 12.0;
const COLUMNS: usize = 3;
/// Likewise: how far the stick goes, and where it rests, from the bottom left corner.
const STICK_TRAVEL: f32 = 48.0;
const STICK_HOME: Vec2 = Vec2::new(100.0, -124.0);
/// The stick is wherever a thumb comes down within these shares of the view, from that corner.
const STICK_AREA: Vec2 = Vec2::new(0.42, 0.6);
/// The letters that fit across a button, and the lines that fit down it.
const LETTERS: usize = 9;
const LINES: usize = 3;
/// The stick, a drag and a tap do these.
const GESTURES: [Action; 7] = [
    Action::LOOK,
    Action::LOOK_UP,
    Action::LOOK_DOWN,
    Action::LOOK_LEFT,
    Action::LOOK_RIGHT,
    Action::PAN,
    Action::WALK_TO,
];

pub(crate) struct TouchButton {
    pub action: Action,
    pub is_negative: bool,
    label: String,
    /// In pixels of the view.
    centre: Vec2,
    size: f32,
}

pub(crate) struct TouchControls {
    buttons: Vec<TouchButton>,
    has_stick: bool,
    screen: Vec2,
    scale: f32,
}

impl TouchControls {
    /// `prompted` are the actions that the HUD asks for now. Their buttons come last, so the others stay put.
    pub fn new(
        layout: &Layout,
        situation: &Situation,
        prompted: &[Action],
        viewport: Viewport,
        has_menu: bool,
    ) -> Self {
        let has_stick = Action::MOVE.iter().any(|&way| is_hinted(situation.hints, way));
        let mut controls = Self { buttons: Vec::new(), has_stick, screen: viewport.size(), scale: scale_of(viewport) };
        for (bound, label) in labelled(layout, situation, prompted) {
            if bound.keys.negative.is_empty() {
                controls.add(bound.action, false, label);
            } else {
                controls.add(bound.action, false, format!("{label} +"));
                controls.add(bound.action, true, format!("{label} -"));
            }
        }
        let inset = (MARGIN + CORNER_BUTTON / 2.0) * controls.scale;
        if has_menu {
            controls.add_in_corner(Action::MENU, "Menu", Vec2::new(controls.screen.x - inset, inset));
        }
        if situation.allows_reset {
            controls.add_in_corner(Action::RESET, "Reset", Vec2::repeat(inset));
        }
        controls
    }

    /// A finger that falls between two is on the nearer.
    pub fn button_at(&self, pixel: Vec2) -> Option<&TouchButton> {
        let is_under =
            |button: &&TouchButton| (button.centre - pixel).amax() <= (button.size + STEP - BUTTON) / 2.0 * self.scale;
        self.buttons.iter().find(is_under)
    }

    pub fn has_stick_at(&self, pixel: Vec2) -> bool {
        self.has_stick && pixel.x < STICK_AREA.x * self.screen.x && pixel.y > (1.0 - STICK_AREA.y) * self.screen.y
    }

    /// Right and down, up to 1, for a thumb that has moved by so many pixels.
    pub fn tilt(moved: Vec2, viewport: Viewport) -> Vec2 {
        (moved / (STICK_TRAVEL * scale_of(viewport))).cap_magnitude(1.0)
    }

    /// `stick` is where a thumb has come down, and its tilt.
    pub fn panels(&self, stick: Option<(Vec2, Vec2)>, is_on: impl Fn(&TouchButton) -> bool) -> Vec<Panel> {
        let disc = |centre: Vec2, label: &str, size: f32, is_lit: bool| {
            Panel(Place::Over(centre.map(f32::round)), Item::Disc(wrapped(label), size, is_lit))
        };
        let mut panels: Vec<Panel> =
            self.buttons.iter().map(|button| disc(button.centre, &button.label, button.size, is_on(button))).collect();
        if self.has_stick {
            let home = STICK_HOME * self.scale + Vec2::y() * self.screen.y;
            let (centre, tilt) = stick.unwrap_or((home, Vec2::zeros()));
            panels.push(disc(centre, "", 2.6 * STICK_TRAVEL, false));
            panels.push(disc(centre + tilt * STICK_TRAVEL * self.scale, "", 1.1 * STICK_TRAVEL, stick.is_some()));
        }
        panels
    }

    /// They fill rows from the bottom right corner.
    fn add(&mut self, action: Action, is_negative: bool, label: String) {
        let place = Vec2::new((self.buttons.len() % COLUMNS) as f32, (self.buttons.len() / COLUMNS) as f32);
        let centre = self.screen - (place * STEP).add_scalar(MARGIN + BUTTON / 2.0) * self.scale;
        self.buttons.push(TouchButton { action, is_negative, label, centre, size: BUTTON });
    }

    fn add_in_corner(&mut self, action: Action, label: &str, centre: Vec2) {
        let label = label.to_owned();
        self.buttons.push(TouchButton { action, is_negative: false, label, centre, size: CORNER_BUTTON });
    }
}

/// The actions that get a button, with those that are used most first.
fn labelled<'a>(layout: &'a Layout, situation: &Situation, prompted: &[Action]) -> Vec<(&'a Bound, String)> {
    let hinted = situation.hints.iter().flat_map(|hint| {
        let each = hint.actions.iter().enumerate();
        each.filter_map(|(place, &action)| Some((layout.get(action)?, label_in(hint, place))))
    });
    let mut all: Vec<(&Bound, String)> = hinted.collect();
    all.retain(|(bound, _)| bound.is_own || bound.action != Action::USE);
    all.sort_by_key(|(bound, _)| ![Action::JUMP, Action::FIRE].contains(&bound.action));
    let own = layout.actions.iter().filter(|bound| bound.is_own && situation.answers_to(bound));
    all.extend(own.chain(prompted.iter().filter_map(|&action| layout.get(action))).map(|bound| (bound, bound.title())));
    let mut seen: Vec<Action> = Action::MOVE.into_iter().chain(GESTURES).collect();
    all.retain(|(bound, _)| {
        let is_new = !seen.contains(&bound.action);
        seen.push(bound.action);
        is_new
    });
    all
}

/// "Climb, sink" names each of its two actions, and "Zoom" neither.
fn label_in(hint: &Hint, place: usize) -> String {
    let parts: Vec<&str> = hint.label.split(", ").collect();
    match (hint.actions.len(), parts.get(place)) {
        (1, _) => hint.label.to_owned(),
        (count, Some(part)) if count == parts.len() => {
            let mut letters = part.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
        (2, _) => format!("{} {}", hint.label, ["+", "-"][place]),
        _ => format!("{} {}", hint.label, place + 1),
    }
}

fn wrapped(label: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in label.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + 1 + word.chars().count() <= LETTERS) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.truncate(LINES);
    lines.join("\n")
}
