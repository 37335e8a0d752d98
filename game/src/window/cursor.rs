//! Holding and hiding the cursor, around what each system does differently.

use crate::{control::Cursor, math::Vec2, platform::IS_IN_BROWSER};
use fyrox::{
    dpi::PhysicalPosition,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{CursorGrabMode, Window},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum System {
    X11,
    Wayland,
    Windows,
    MacOs,
    Browser,
}

/// What the game would like of the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wish {
    pub cursor: Cursor,
    pub is_hidden: bool,
    /// Look is read from the cursor, so it must be able to move.
    pub is_absolute: bool,
}

/// What to ask of the system for that.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Hold {
    grab: CursorGrabMode,
    is_visible: bool,
}

#[derive(Debug, Default)]
pub(super) struct CursorGrip {
    /// `None` until the system has agreed, and again whenever it may have forgotten.
    granted: Option<Wish>,
    is_locked: bool,
    pub is_in_window: bool,
    /// Whether raw motion now comes twice.
    pub has_echo: bool,
}

impl System {
    fn of(window: &Window) -> Self {
        match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)) => Self::X11,
            Ok(RawWindowHandle::Win32(_)) => Self::Windows,
            Ok(RawWindowHandle::AppKit(_)) => Self::MacOs,
            _ if IS_IN_BROWSER => Self::Browser,
            _ => Self::Wayland,
        }
    }

    fn hold(self, wish: Wish) -> Hold {
        let is_visible = wish.cursor != Cursor::Locked && !wish.is_hidden;
        let grab = match (wish.cursor, self) {
            (Cursor::Free, _) => CursorGrabMode::None,
            // X11 cannot lock the cursor, and macOS and browsers cannot confine it.
            (Cursor::Locked, Self::X11) => CursorGrabMode::Confined,
            (Cursor::Locked, _) if !wish.is_absolute => CursorGrabMode::Locked,
            (_, Self::MacOs | Self::Browser) => CursorGrabMode::None,
            _ => CursorGrabMode::Confined,
        };
        // Windows pins a confined cursor to the middle while it is hidden.
        let would_be_pinned = self == Self::Windows && grab == CursorGrabMode::Confined;
        Hold { grab, is_visible: is_visible || would_be_pinned }
    }

    /// These lock the cursor wherever it is, and a click outside the window would go to another program.
    fn locks_outside_window(self) -> bool {
        matches!(self, Self::Windows | Self::MacOs)
    }
}

impl CursorGrip {
    /// Has the next [`Self::set`] ask again. Windows heeds nothing that it is asked without the focus.
    pub fn focus_changed(&mut self, has_focus: bool) {
        self.granted = None;
        if !has_focus {
            free_clipped_cursor();
        }
    }

    /// `pointer` is where the cursor was before it was locked, and where it is put back. Returns whether the cursor may have been moved.
    pub fn set(&mut self, window: &Window, wish: Wish, pointer: Vec2) -> bool {
        if self.granted == Some(wish) {
            return false;
        }
        let system = System::of(window);
        let hold = system.hold(wish);
        let is_locked = wish.cursor == Cursor::Locked;
        if self.is_locked && !is_locked && !wish.is_absolute && window.has_focus() {
            // Wayland moves a cursor only while it is still locked.
            let _ = window.set_cursor_position(PhysicalPosition::new(pointer.x, pointer.y));
        }
        let was_locked = std::mem::replace(&mut self.is_locked, is_locked);
        if hold.grab == CursorGrabMode::Locked && system.locks_outside_window() && !self.is_in_window {
            // Before the grab, which macOS drops when the cursor is placed.
            let size = window.inner_size();
            let _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
        }
        window.set_cursor_visible(hold.is_visible);
        // A grab fails while the window manager has the pointer, and is tried again in the next frame.
        self.granted = grab(window, hold.grab).then_some(wish);
        self.has_echo = system == System::X11 && hold.grab != CursorGrabMode::None && self.granted.is_some();
        was_locked != is_locked
    }
}

/// Returns whether the system has agreed.
fn grab(window: &Window, mode: CursorGrabMode) -> bool {
    // A browser agrees only after a click, so the page asks again at each.
    #[cfg(target_arch = "wasm32")]
    if let Some(page) = crate::page::page() {
        page.lock_cursor(mode == CursorGrabMode::Locked);
        return true;
    }
    window.set_cursor_grab(mode).is_ok()
}

/// winit lets go of the cursor only while the window has the focus, which is too late once that is lost.
#[cfg(windows)]
fn free_clipped_cursor() {
    #[link(name = "user32")]
    extern "system" {
        fn ClipCursor(rectangle: *const std::ffi::c_void) -> i32;
    }
    // SAFETY: a null rectangle is the documented way to free the cursor.
    unsafe { ClipCursor(std::ptr::null()) };
}

#[cfg(not(windows))]
fn free_clipped_cursor() {}

#[cfg(test)]
mod tests {
    use super::*;
    use CursorGrabMode::{Confined, Locked};

    const SYSTEMS: [System; 4] = [System::X11, System::Wayland, System::Windows, System::MacOs];
    const FREE: CursorGrabMode = CursorGrabMode::None;

    fn holds(cursor: Cursor, is_hidden: bool, is_absolute: bool) -> [(CursorGrabMode, bool); 4] {
        SYSTEMS
            .map(|system| system.hold(Wish { cursor, is_hidden, is_absolute }))
            .map(|hold| (hold.grab, hold.is_visible))
    }

    #[test]
    fn each_system_is_asked_only_for_a_grab_that_it_has() {
        assert_eq!(holds(Cursor::Free, false, false), [(FREE, true); 4]);
        assert_eq!(holds(Cursor::Locked, false, false).map(|hold| hold.0), [Confined, Locked, Locked, Locked]);
        assert_eq!(holds(Cursor::Locked, false, false).map(|hold| hold.1), [false; 4]);
        assert_eq!(holds(Cursor::Confined, false, false).map(|hold| hold.0), [Confined, Confined, Confined, FREE]);
    }

    #[test]
    fn a_cursor_that_must_move_is_never_locked_or_pinned() {
        let movable = [(Confined, false), (Confined, false), (Confined, true), (FREE, false)];

        assert_eq!(holds(Cursor::Confined, true, false), movable);
        assert_eq!(holds(Cursor::Locked, false, true), movable);
    }
}
