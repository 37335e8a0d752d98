//! What the devices hold now, and what they did in this tick.

use super::{layout::Bound, Action, Drag, Intent, Key, Layout, RawInput, Stick};
use crate::math::{Vec2, Vec3};
use fyrox::core::visitor::prelude::*;
use smart_default::SmartDefault;
use strum::{EnumCount, VariantArray};

/// A click so soon after the window gains focus is the click that gave it focus.
const FOCUS_CLICK_SECONDS: f32 = 0.15;
/// How far a trigger or stick must travel to count as a press.
const PRESS_POINT: f32 = 0.5;
const ZOOM_NOTCHES_PER_SECOND: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct KeyState {
    value: f32,
    was_pressed: bool,
    /// Held since before the last change of pawn.
    is_stale: bool,
}

#[derive(Clone, Debug, SmartDefault, Visit)]
#[visit(optional)]
pub(crate) struct Devices {
    #[default(vec![KeyState::default(); Key::COUNT])]
    keys: Vec<KeyState>,
    #[default(Vec2::new(1280.0, 720.0))]
    /// The size of the player's view, in pixels.
    pub screen: Vec2,
    /// In pixels. `None` until it has moved, which puts it at the centre.
    pointer: Option<Vec2>,
    #[default(true)]
    pub has_focus: bool,
    deaf_to_clicks_for: f32,
    pub last_used_pad: bool,
    #[default(0.2)]
    pub dead_zone: f32,
    #[default(0.1)]
    pub trigger_dead_zone: f32,
    motion: Vec2,
    motion_while_looking: Vec2,
    wheel: f32,
    drag_start: Option<Vec2>,
    drag_at: Option<Vec2>,
}

impl Devices {
    /// Forgets what happened in the last tick.
    pub fn begin_tick(&mut self, dt: f32) {
        self.keys.resize(Key::COUNT, KeyState::default());
        self.keys.iter_mut().for_each(|key| key.was_pressed = false);
        self.deaf_to_clicks_for = (self.deaf_to_clicks_for - dt).max(0.0);
        self.drop_deltas();
    }

    /// `is_locked`: the pawn keeps the cursor locked, so the pointer stays where it is.
    pub fn apply(&mut self, event: RawInput, layout: &Layout, is_locked: bool) {
        let is_captured = is_locked || self.is_down(layout, Action::LOOK);
        let was_dragging = self.is_down(layout, Action::PAN);
        match event {
            RawInput::Focus(has_focus) => self.set_focus(has_focus),
            RawInput::Pointer(pixel) if !is_captured => self.pointer = Some(pixel),
            RawInput::Pointer(_) | RawInput::Screen(_) | RawInput::PadPlugged => {}
            RawInput::PadUnplugged => self.release_all(),
            RawInput::Mouse(counts) => {
                self.apply(RawInput::Motion(counts), layout, is_locked);
                self.apply(RawInput::Pointer(self.pointer() + counts), layout, is_locked);
            }
            _ if !self.has_focus => {}
            RawInput::Press(key) if key.is_mouse() && self.is_deaf_to_clicks() => {}
            RawInput::Press(key) => self.set(key, 1.0),
            RawInput::Release(key) => self.set(key, 0.0),
            RawInput::Analog(key, value) => self.set_trigger(key, value),
            RawInput::Stick(stick, position) => self.set_stick(stick, position),
            RawInput::Wheel(notches) => self.wheel += notches,
            RawInput::Motion(counts) => {
                self.motion += counts;
                if self.is_down(layout, Action::LOOK) {
                    self.motion_while_looking += counts;
                }
            }
        }
        if self.is_down(layout, Action::PAN) {
            self.drag_at = Some(self.pointer_in_view());
            if !was_dragging {
                self.drag_start = self.drag_at;
            }
        }
    }

    pub fn is_deaf_to_clicks(&self) -> bool {
        !self.has_focus || self.deaf_to_clicks_for > 0.0
    }

    pub fn release_all(&mut self) {
        self.keys.fill(KeyState::default());
        self.drop_deltas();
    }

    pub fn release_pad(&mut self) {
        for key in Key::VARIANTS.iter().copied().filter(|key| key.is_pad()) {
            self.keys[key as usize] = KeyState::default();
        }
    }

    /// After a change of pawn only movement carries over, and buttons need a fresh press.
    pub fn require_fresh_presses(&mut self) {
        for key in &mut self.keys {
            key.is_stale = key.value > 0.0 || key.was_pressed;
        }
        self.drop_deltas();
    }

    pub fn pointer(&self) -> Vec2 {
        self.pointer.unwrap_or(self.screen / 2.0)
    }

    /// The pointer in the units of [`Intent::pointer`].
    pub fn pointer_in_view(&self) -> Vec2 {
        let offset = (self.pointer() * 2.0 - self.screen) / self.screen.y;
        Vec2::new(offset.x, -offset.y)
    }

    /// The mouse counts of this tick that turn the view.
    pub fn look_counts(&self, is_locked: bool) -> Vec2 {
        if is_locked {
            self.motion
        } else {
            self.motion_while_looking
        }
    }

    pub fn is_down(&self, layout: &Layout, action: Action) -> bool {
        self.states(layout.keys(action)).any(|key| key.value >= PRESS_POINT && !key.is_stale)
    }

    pub fn was_pressed(&self, layout: &Layout, action: Action) -> bool {
        self.states(layout.keys(action)).any(|key| key.was_pressed && !key.is_stale)
    }

    /// Everything but `look`, which depends on the pawn and the player's settings.
    pub fn intent(&self, layout: &Layout, dt: f32) -> Intent {
        let mut intent = Intent::of_player();
        for bound in &layout.actions {
            let value = self.value(bound, &bound.keys.positive) - self.value(bound, &bound.keys.negative);
            if value != 0.0 {
                let mut keys = bound.all_keys().map(|key| self.keys[key as usize]);
                intent.set_slot(bound.action.id(), value, keys.any(|key| key.was_pressed && !key.is_stale));
            }
        }
        let axis = |more: Action, less: Action| intent.value(more) - intent.value(less);
        let movement = Vec3::new(
            axis(Action::MOVE_LEFT, Action::MOVE_RIGHT),
            axis(Action::LIFT_UP, Action::LIFT_DOWN),
            axis(Action::MOVE_FORWARD, Action::MOVE_BACK),
        );
        intent.zoom = self.wheel + axis(Action::ZOOM_IN, Action::ZOOM_OUT) * ZOOM_NOTCHES_PER_SECOND * dt;
        intent.movement = movement;
        intent.pointer = self.pointer_in_view();
        let held_at = self.is_down(layout, Action::PAN).then_some(intent.pointer);
        intent.drag = self.drag_at.or(held_at).map(|at| Drag { start: self.drag_start, at });
        intent
    }

    fn value(&self, bound: &Bound, keys: &[Key]) -> f32 {
        let live = self.states(keys).filter(|key| bound.carries_over || !key.is_stale);
        // A press and release within one tick counts as held for that tick.
        let values = live.map(|key| if key.was_pressed && key.value == 0.0 { 1.0 } else { key.value });
        values.fold(0.0, f32::max)
    }

    fn states<'a>(&'a self, keys: &'a [Key]) -> impl Iterator<Item = KeyState> + 'a {
        keys.iter().map(|&key| self.keys[key as usize])
    }

    fn set(&mut self, key: Key, value: f32) {
        let state = &mut self.keys[key as usize];
        if value >= PRESS_POINT && state.value < PRESS_POINT {
            state.was_pressed = true;
            state.is_stale = false;
            self.last_used_pad = key.is_pad();
        }
        state.is_stale &= value > 0.0;
        state.value = value;
    }

    /// Past the dead zone it catches up with the pull by twice as far, so there is no step and no lost travel.
    fn set_trigger(&mut self, key: Key, pull: f32) {
        let caught_up = 2.0 * (pull - self.trigger_dead_zone);
        self.set(key, pull.min(caught_up).clamp(0.0, 1.0));
    }

    fn set_stick(&mut self, stick: Stick, position: Vec2) {
        let tilt = position.norm();
        let live_tilt = ((tilt.min(1.0) - self.dead_zone) / (1.0 - self.dead_zone)).max(0.0);
        let live = position * (live_tilt / tilt.max(f32::EPSILON));
        for (key, value) in stick.keys().into_iter().zip([live.y, -live.y, -live.x, live.x]) {
            self.set(key, value.max(0.0));
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        if !has_focus {
            self.release_all();
        } else if !self.has_focus {
            self.deaf_to_clicks_for = FOCUS_CLICK_SECONDS;
        }
        self.has_focus = has_focus;
    }

    fn drop_deltas(&mut self) {
        self.motion = Vec2::zeros();
        self.motion_while_looking = Vec2::zeros();
        self.wheel = 0.0;
        self.drag_start = None;
        self.drag_at = None;
    }
}
