//! Which of a game's own actions its scripts ask about, and which they write.
//!
//! An intent is a plain value that scripts copy about, so it can take no notes itself. They are kept for the thread,
//! and nothing that is simulated reads them.

use super::Action;
use fyrox::core::arrayvec::ArrayVec;
use std::cell::RefCell;

/// More than a game names in one tick.
const MOST: usize = 64;

type Actions = ArrayVec<Action, MOST>;

thread_local! {
    static ASKED: RefCell<Actions> = const { RefCell::new(Actions::new_const()) };
    static WRITTEN: RefCell<Actions> = const { RefCell::new(Actions::new_const()) };
}

fn add(actions: &mut Actions, action: Action) {
    if !actions.is_full() && actions.iter().all(|known| known.id() != action.id()) {
        actions.push(action);
    }
}

pub(super) fn note_asked(action: Action) {
    ASKED.with_borrow_mut(|asked| add(asked, action));
}

pub(super) fn note_written(action: Action) {
    WRITTEN.with_borrow_mut(|written| add(written, action));
}

pub(super) fn take_asked(take: impl FnMut(Action)) {
    ASKED.with_borrow_mut(|asked| asked.drain(..).for_each(take));
}

pub(super) fn take_written(take: impl FnMut(Action)) {
    WRITTEN.with_borrow_mut(|written| written.drain(..).for_each(take));
}
