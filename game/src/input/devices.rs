//! What the devices hold now, and what they did in this tick.

use super::{
    keyboard::{Keyboard, Reading, PRESS_POINT},
    layout::Bound,
    Action, Drag, Intent, Key, Layout, RawInput, Stick,
};
use crate::math::{Vec2, Vec3};
use fyrox::core::visitor::prelude::*;
use smart_default::SmartDefault;

/// A click so soon after the window gains focus is the click that gave it focus.
const FOCUS_CLICK_SECONDS: f32 = 0.15;
const ZOOM_NOTCHES_PER_SECOND: f32 = 8.0;

#[derive(Clone, Debug, SmartDefault, Visit)]
#[visit(optional)]
pub(crate) struct Devices {
    keyboard: Keyboard,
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
        self.keyboard.begin_tick(dt);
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
            RawInput::Pointer(_) | RawInput::Screen(_) | RawInput::PadPlugged | RawInput::Text(_) => {}
            RawInput::Touch(..) | RawInput::Lift(_) => {}
            RawInput::PadUnplugged => self.release_all(),
            RawInput::Mouse(counts) => {
                self.apply(RawInput::Motion(counts), layout, is_locked);
                self.apply(RawInput::Pointer(self.pointer() + counts), layout, is_locked);
            }
            _ if !self.has_focus => {}
            RawInput::Press(key) if key.is_mouse() && self.is_deaf_to_clicks() => {}
            RawInput::Press(key) => self.set(key, 1.0, layout),
            RawInput::Release(key) => self.set(key, 0.0, layout),
            RawInput::Analog(key, value) => self.set_trigger(key, value, layout),
            RawInput::Stick(stick, position) => self.set_stick(stick, position, layout),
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

    /// Sets one way of an action from the touch screen, whatever keys it has.
    pub fn touch(&mut self, layout: &Layout, action: Action, is_negative: bool, value: f32) {
        layout.get(action).into_iter().for_each(|bound| self.keyboard.touch(bound, is_negative, value));
    }

    /// A finger looks whatever the cursor does.
    pub fn swipe(&mut self, counts: Vec2) {
        self.motion += counts;
        self.motion_while_looking += counts;
    }

    pub fn pinch(&mut self, notches: f32) {
        self.wheel += notches;
    }

    pub fn is_deaf_to_clicks(&self) -> bool {
        !self.has_focus || self.deaf_to_clicks_for > 0.0
    }

    pub fn release_all(&mut self) {
        self.keyboard.release_all();
        self.drop_deltas();
    }

    pub fn release_pad(&mut self) {
        self.keyboard.release_pad();
    }

    /// After a change of pawn only movement carries over, and buttons need a fresh press.
    pub fn require_fresh_presses(&mut self) {
        self.keyboard.require_fresh_presses();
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
        self.fresh(layout, action).any(|stroke| stroke.value >= PRESS_POINT)
    }

    pub fn was_pressed(&self, layout: &Layout, action: Action) -> bool {
        self.fresh(layout, action).any(|stroke| stroke.was_pressed)
    }

    /// Everything but `look`, which depends on the pawn and the player's settings.
    pub fn intent(&self, layout: &Layout, dt: f32) -> Intent {
        let mut intent = Intent::of_player();
        for bound in &layout.actions {
            let value = self.value(layout, bound, false) - self.value(layout, bound, true);
            if value != 0.0 {
                let mut strokes = [false, true].into_iter().flat_map(|way| self.keyboard.read(layout, bound, way));
                intent.set_slot(bound.action.id(), value, strokes.any(|stroke| stroke.was_pressed && !stroke.is_stale));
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

    fn value(&self, layout: &Layout, bound: &Bound, is_negative: bool) -> f32 {
        let live =
            self.keyboard.read(layout, bound, is_negative).filter(|stroke| bound.carries_over || !stroke.is_stale);
        // A press and release within one tick counts as held for that tick.
        let values = live.map(|stroke| if stroke.was_pressed && stroke.value == 0.0 { 1.0 } else { stroke.value });
        values.fold(0.0, f32::max)
    }

    /// For one of the kit's own actions.
    fn fresh<'a>(&'a self, layout: &'a Layout, action: Action) -> impl Iterator<Item = Reading> + 'a {
        let bound = layout.get(action).filter(|bound| !bound.is_own);
        bound.into_iter().flat_map(|bound| self.keyboard.read(layout, bound, false)).filter(|stroke| !stroke.is_stale)
    }

    fn set(&mut self, key: Key, value: f32, layout: &Layout) {
        if self.keyboard.set(key, value, layout) {
            self.last_used_pad = key.is_pad();
        }
    }

    /// Past the dead zone it catches up with the pull by twice as far, so there is no step and no lost travel.
    fn set_trigger(&mut self, key: Key, pull: f32, layout: &Layout) {
        let caught_up = 2.0 * (pull - self.trigger_dead_zone);
        self.set(key, pull.min(caught_up).clamp(0.0, 1.0), layout);
    }

    fn set_stick(&mut self, stick: Stick, position: Vec2, layout: &Layout) {
        let tilt = position.norm();
        let live_tilt = ((tilt.min(1.0) - self.dead_zone) / (1.0 - self.dead_zone)).max(0.0);
        let live = position * (live_tilt / tilt.max(f32::EPSILON));
        for (key, value) in stick.keys().into_iter().zip([live.y, -live.y, -live.x, live.x]) {
            self.set(key, value.max(0.0), layout);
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
