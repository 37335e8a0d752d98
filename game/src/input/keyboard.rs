//! What each key and button is doing, and what that makes of a stroke.

use super::{action::ActionId, Bound, Key, Layout, Manner, Stroke};
use fyrox::core::visitor::prelude::*;
use smart_default::SmartDefault;
use strum::{EnumCount, VariantArray};

/// How far a trigger or stick must travel to count as a press.
pub(super) const PRESS_POINT: f32 = 0.5;
/// In seconds: the longest tap, and the longest from one press of a double tap to the next.
const LONGEST_TAP: f32 = 0.25;
const DOUBLE_TAP_WITHIN: f32 = 0.3;
/// Ticks that add up to a time may fall short of it by so many seconds.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy, Debug, SmartDefault, Visit)]
#[visit(optional)]
struct KeyState {
    value: f32,
    was_pressed: bool,
    was_released: bool,
    /// Held since before the last change of pawn.
    is_stale: bool,
    /// Seconds since it was last pressed, in this tick and in the one before.
    #[default(f32::MAX)]
    age: f32,
    last_age: f32,
    is_second_press: bool,
}

impl KeyState {
    fn is_down(&self) -> bool {
        self.value >= PRESS_POINT || self.was_pressed
    }

    /// Returns whether that is a press.
    fn set(&mut self, value: f32) -> bool {
        let is_press = value >= PRESS_POINT && self.value < PRESS_POINT;
        self.was_released |= value < PRESS_POINT && self.value >= PRESS_POINT;
        if is_press {
            let is_second_press = self.age <= DOUBLE_TAP_WITHIN + ROUNDING && !self.is_second_press;
            *self = Self { was_pressed: true, is_stale: false, age: 0.0, last_age: 0.0, is_second_press, ..*self };
        }
        // A tap is read in the tick of its release.
        self.is_stale &= value > 0.0 || self.was_released;
        self.value = value;
        is_press
    }
}

/// What a stroke is doing in this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub value: f32,
    pub was_pressed: bool,
    pub is_stale: bool,
}

#[derive(Clone, Debug, SmartDefault, Visit)]
#[visit(optional)]
pub(super) struct Keyboard {
    #[default(vec![KeyState::default(); Key::COUNT])]
    keys: Vec<KeyState>,
    /// Those that are toggled on.
    toggled: Vec<Way>,
    /// A finger works an action itself, and no key of it.
    #[visit(skip)]
    touched: Vec<(Way, KeyState)>,
}

/// An action, or one of the two ways of an axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
struct Way {
    action: ActionId,
    is_negative: bool,
}

impl Keyboard {
    pub fn begin_tick(&mut self, dt: f32) {
        self.keys.resize(Key::COUNT, KeyState::default());
        for key in self.states() {
            *key = KeyState { was_pressed: false, was_released: false, last_age: key.age, age: key.age + dt, ..*key };
        }
    }

    /// Returns whether that is a press.
    pub fn set(&mut self, key: Key, value: f32, layout: &Layout) -> bool {
        let is_press = self.keys[key as usize].set(value);
        if is_press {
            self.flip_toggles(key, layout);
        }
        is_press
    }

    /// An action that a key toggles, a finger toggles too.
    pub fn touch(&mut self, bound: &Bound, is_negative: bool, value: f32) {
        let way = Way { action: bound.action.id(), is_negative };
        let place = self.touched.iter().position(|(known, _)| *known == way).unwrap_or_else(|| {
            self.touched.push((way, KeyState::default()));
            self.touched.len() - 1
        });
        if self.touched[place].1.set(value) && is_toggle(bound, is_negative) {
            self.flip(way);
        }
    }

    /// Toggles stay on.
    pub fn release_all(&mut self) {
        self.keys.fill(KeyState::default());
        self.touched.clear();
    }

    pub fn release_pad(&mut self) {
        for key in Key::VARIANTS.iter().copied().filter(|key| key.is_pad()) {
            self.keys[key as usize] = KeyState::default();
        }
    }

    pub fn require_fresh_presses(&mut self) {
        self.toggled.clear();
        for key in self.states() {
            key.is_stale = key.value > 0.0 || key.was_pressed || key.was_released;
        }
    }

    /// For the strokes of one way of an action.
    pub fn read<'a>(
        &'a self,
        layout: &'a Layout,
        bound: &'a Bound,
        is_negative: bool,
    ) -> impl Iterator<Item = Reading> + 'a {
        let toggle = Way { action: bound.action.id(), is_negative };
        let touched = self.touched.iter().filter(move |(way, _)| *way == toggle).map(move |(_, finger)| {
            let counts = !is_toggle(bound, is_negative) || self.toggled.contains(&toggle);
            let &KeyState { value, was_pressed, is_stale, .. } = finger;
            counts.then_some(Reading { value, was_pressed, is_stale })
        });
        touched.flatten().chain(bound.keys.way(is_negative).iter().map(move |stroke| {
            let key = &self.keys[stroke.key as usize];
            let is_made =
                (key.value > 0.0 || key.was_pressed || key.was_released) && self.is_chord_made(stroke, layout);
            let (is_on, has_begun) = match stroke.manner {
                Manner::Toggle => {
                    let is_on = self.toggled.contains(&toggle);
                    return Reading {
                        value: f32::from(is_on),
                        was_pressed: is_on && is_made && key.was_pressed,
                        is_stale: false,
                    };
                }
                _ if !is_made => return Reading::default(),
                Manner::Press => (true, key.was_pressed),
                Manner::Hold(seconds) => {
                    (key.is_down() && key.age + ROUNDING >= seconds, key.last_age + ROUNDING < seconds)
                }
                Manner::Tap => (key.was_released && key.age <= LONGEST_TAP + ROUNDING, true),
                Manner::DoubleTap => (key.is_second_press, key.was_pressed),
            };
            let value = if stroke.manner == Manner::Tap { 1.0 } else { key.value };
            if is_on {
                Reading { value, was_pressed: has_begun, is_stale: key.is_stale }
            } else {
                Reading::default()
            }
        }))
    }

    fn states(&mut self) -> impl Iterator<Item = &mut KeyState> {
        self.keys.iter_mut().chain(self.touched.iter_mut().map(|(_, finger)| finger))
    }

    /// Whether its modifiers were down before its key, and those of no longer chord on that key were.
    fn is_chord_made(&self, stroke: &Stroke, layout: &Layout) -> bool {
        let age = self.keys[stroke.key as usize].age;
        let is_held = |chord: &Stroke| {
            chord.modifiers().map(|key| &self.keys[key as usize]).all(|key| key.is_down() && key.age >= age)
        };
        let is_longer =
            |other: &Stroke| other.key == stroke.key && other.modifiers().count() > stroke.modifiers().count();
        is_held(stroke) && !layout.strokes().any(|other| is_longer(&other) && is_held(&other))
    }

    fn flip_toggles(&mut self, key: Key, layout: &Layout) {
        for (bound, is_negative) in layout.actions.iter().flat_map(|bound| [(bound, false), (bound, true)]) {
            let flips = |stroke: &Stroke| {
                stroke.key == key && stroke.manner == Manner::Toggle && self.is_chord_made(stroke, layout)
            };
            if bound.keys.way(is_negative).iter().any(flips) {
                self.flip(Way { action: bound.action.id(), is_negative });
            }
        }
    }

    fn flip(&mut self, way: Way) {
        let was_on = self.toggled.contains(&way);
        self.toggled.retain(|other| other.action != way.action);
        self.toggled.extend((!was_on).then_some(way));
    }
}

fn is_toggle(bound: &Bound, is_negative: bool) -> bool {
    bound.keys.way(is_negative).first().is_some_and(|stroke| stroke.manner == Manner::Toggle)
}
