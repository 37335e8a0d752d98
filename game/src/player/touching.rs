//! What each finger on a touch screen is doing.

use super::{
    events::Reach,
    finger::{Finger, Job},
    house::HouseRules,
    local_player::LocalPlayer,
    situation::situation_of,
};
use crate::{
    control::{pawn_at, PlayerController},
    input::{is_hinted, Action, Key, RawInput},
    math::Vec2,
    script::{Content, Tick},
    ui::{scale_of, Click, Panel, TouchControls},
};

const MOST_FINGERS: usize = 10;
/// In a description's pixels: how far a tap may slip, and how far a drag scrolls the menu by a row.
const SLIP: f32 = 12.0;
const ROW: f32 = 30.0;
/// The mouse counts that a drag of one of those pixels is worth.
const COUNTS: f32 = 3.0;
/// For fingers that spread to twice their distance.
const NOTCHES_PER_DOUBLING: f32 = 6.0;
/// A share of the stick's travel. A thumb that pushes straight ahead strays so far to the side.
const DEAD_ZONE: f32 = 0.15;

impl LocalPlayer {
    /// Returns what it amounts to for the menu.
    pub(super) fn touch(&mut self, number: u32, pixel: Vec2, reach: &mut Reach) -> Vec<RawInput> {
        let Some(place) = self.fingers.iter().position(|finger| finger.number == number) else {
            if self.fingers.len() < MOST_FINGERS {
                let job = self.put_down(pixel, reach);
                let is_pinch = job == Job::Look && self.finger_at(Job::Look).is_some();
                self.fingers.push(Finger { number, job, start: pixel, at: pixel, is_tap: true });
                let pinching = self.fingers.iter_mut().filter(|finger| is_pinch && finger.job == Job::Look);
                pinching.for_each(|finger| finger.is_tap = false);
            }
            return Vec::new();
        };
        let scale = scale_of(self.viewport);
        let finger = &mut self.fingers[place];
        let before = std::mem::replace(&mut finger.at, pixel);
        finger.is_tap &= (pixel - finger.start).norm() < SLIP * scale;
        let finger = *finger;
        match finger.job {
            Job::Stick => self.tilt_stick(TouchControls::tilt(pixel - finger.start, self.viewport)),
            Job::Look if !self.menu.is_open => self.drag(finger, before),
            Job::Menu if !finger.is_tap => return vec![RawInput::Wheel((pixel.y - before.y) / (ROW * scale))],
            _ => {}
        }
        Vec::new()
    }

    /// The same.
    pub(super) fn lift(&mut self, number: u32, reach: &mut Reach) -> Vec<RawInput> {
        let Some(finger) = self.fingers.extract_if(.., |finger| finger.number == number).next() else {
            return Vec::new();
        };
        let hints = pawn_at(reach.tick.graph(), reach.controller.pawn()).map_or(&[][..], |pawn| pawn.hints());
        match finger.job {
            Job::Stick => self.tilt_stick(Vec2::zeros()),
            Job::Button { action, is_negative } => self.devices.touch(&self.layout, action, is_negative, 0.0),
            Job::Look if finger.is_tap && is_hinted(hints, Action::WALK_TO) => {
                [1.0, 0.0].into_iter().for_each(|value| self.devices.touch(&self.layout, Action::WALK_TO, false, value))
            }
            // A finger is no key to bind.
            Job::Menu if finger.is_tap && self.menu.awaits_key() => return vec![RawInput::Press(Key::Escape)],
            Job::Menu if finger.is_tap => return vec![RawInput::Pointer(finger.at), RawInput::Press(Key::MouseLeft)],
            _ => {}
        }
        Vec::new()
    }

    pub(super) fn touch_panels(&self, tick: &Tick, controller: &PlayerController, rules: &HouseRules) -> Vec<Panel> {
        let thumb = self.finger_at(Job::Stick);
        let stick = thumb.map(|thumb| (thumb.start, TouchControls::tilt(thumb.at - thumb.start, self.viewport)));
        self.touch_controls(tick, controller, rules).panels(stick, |button| {
            let job = Job::Button { action: button.action, is_negative: button.is_negative };
            self.finger_at(job).is_some() || self.devices.is_down(&self.layout, button.action)
        })
    }

    fn touch_controls(&self, tick: &Tick, controller: &PlayerController, rules: &HouseRules) -> TouchControls {
        let prompted = tick.board.seen_by([tick.node, controller.pawn()]).filter_map(|entry| match entry.content {
            Content::Prompt(action) => Some(action),
            _ => None,
        });
        let prompted: Vec<Action> = prompted.collect();
        let situation = situation_of(tick, controller, &rules.bindings);
        TouchControls::new(&self.layout, &situation, &prompted, self.viewport, rules.has_menu)
    }

    fn finger_at(&self, job: Job) -> Option<&Finger> {
        self.fingers.iter().find(|finger| finger.job == job)
    }

    fn put_down(&mut self, pixel: Vec2, reach: &mut Reach) -> Job {
        // A first touch moves all that is on the screen, so it must press nothing that was not seen there.
        let is_seen = std::mem::replace(&mut self.viewport.is_touched, true);
        if self.menu.is_open {
            return if is_seen { Job::Menu } else { Job::Done };
        }
        self.is_cursor_freed = false;
        let controls = self.touch_controls(reach.tick, reach.controller, reach.rules);
        if let Some(button) = controls.button_at(pixel).filter(|_| is_seen) {
            self.devices.touch(&self.layout, button.action, button.is_negative, 1.0);
            return Job::Button { action: button.action, is_negative: button.is_negative };
        }
        match self.under(pixel, reach).filter(|_| is_seen) {
            Some(Click::Pawn(pawn)) if reach.controller.may_switch() => {
                reach.controller.take(reach.tick, pawn);
                Job::Done
            }
            Some(_) => Job::Done,
            None if controls.has_stick_at(pixel) && self.finger_at(Job::Stick).is_none() => Job::Stick,
            None => {
                self.devices.apply(RawInput::Pointer(pixel), &self.layout, false);
                Job::Look
            }
        }
    }

    fn tilt_stick(&mut self, tilt: Vec2) {
        let live = tilt.map(|part| ((part.abs() - DEAD_ZONE).max(0.0)).copysign(part));
        let live = live.try_normalize(f32::EPSILON).unwrap_or_default() * (tilt.norm() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
        for (action, value) in Action::MOVE.into_iter().zip([-live.y, -live.x, live.y, live.x]) {
            self.devices.touch(&self.layout, action, false, value.clamp(0.0, 1.0));
        }
    }

    /// One finger looks, and two zoom.
    fn drag(&mut self, finger: Finger, before: Vec2) {
        match self.fingers.iter().find(|other| other.job == Job::Look && other.number != finger.number) {
            Some(other) => {
                let [was, is] = [before, finger.at].map(|pixel| (pixel - other.at).norm().max(1.0));
                self.devices.pinch((is / was).log2() * NOTCHES_PER_DOUBLING);
            }
            None => {
                self.devices.swipe((finger.at - before) * COUNTS / scale_of(self.viewport));
                self.devices.apply(RawInput::Pointer(finger.at), &self.layout, false);
            }
        }
    }
}
