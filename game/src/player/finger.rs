use crate::{input::Action, math::Vec2};

/// It is settled when a finger comes down.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Stick,
    Look,
    Button { action: Action, is_negative: bool },
    Menu,
    Done,
}

#[derive(Clone, Copy)]
pub(super) struct Finger {
    pub number: u32,
    pub job: Job,
    pub start: Vec2,
    pub at: Vec2,
    pub is_tap: bool,
}
