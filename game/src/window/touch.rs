//! The system's touches as raw input.

use crate::{input::RawInput, math::Vec2};
use fyrox::event::{Touch, TouchPhase};

/// The system's number for each finger that is down. Ours is its place here, which stays small.
#[derive(Default)]
pub(super) struct Touches(Vec<Option<u64>>);

impl Touches {
    /// A browser reports a finger's motion as the mouse's too.
    pub fn is_any_down(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    pub fn translate(&mut self, touch: &Touch) -> Option<RawInput> {
        if touch.phase == TouchPhase::Started && !self.0.contains(&Some(touch.id)) {
            match self.0.iter_mut().find(|place| place.is_none()) {
                Some(place) => *place = Some(touch.id),
                None => self.0.push(Some(touch.id)),
            }
        }
        let place = self.0.iter().position(|&id| id == Some(touch.id))?;
        if matches!(touch.phase, TouchPhase::Ended | TouchPhase::Cancelled) {
            self.0[place] = None;
            return Some(RawInput::Lift(place as u32));
        }
        Some(RawInput::Touch(place as u32, Vec2::new(touch.location.x as f32, touch.location.y as f32)))
    }
}
