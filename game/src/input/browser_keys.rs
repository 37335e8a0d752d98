//! Stand-ins for the keys that a browser keeps for itself.

use super::{Bindings, Key, Layout};

/// Each with the stand-in that it would like. Ctrl with W closes the tab, F5 reloads it, and so on.
const TAKEN: [(Key, Key); 11] = [
    (Key::ControlLeft, Key::C),
    (Key::ControlRight, Key::Slash),
    (Key::SuperLeft, Key::X),
    (Key::SuperRight, Key::Period),
    (Key::F1, Key::H),
    (Key::F3, Key::F2),
    (Key::F5, Key::F8),
    (Key::F6, Key::F4),
    (Key::F7, Key::F4),
    (Key::F11, Key::F4),
    (Key::F12, Key::F4),
];
/// For one whose own is in use.
#[rustfmt::skip]
const SPARE: [Key; 19] = [
    Key::X, Key::Z, Key::V, Key::B, Key::C, Key::H, Key::Digit0, Key::Comma, Key::Period, Key::Slash, Key::Semicolon,
    Key::Quote, Key::BracketLeft, Key::BracketRight, Key::Backslash, Key::F4, Key::F8, Key::Home, Key::End,
];

impl Layout {
    /// Puts a key that nothing has in the place of each that a browser takes.
    pub fn avoid_browser_keys(&mut self, project: &Bindings) {
        for (taken, liked) in TAKEN {
            let is_free = |&key: &Key| !self.has(key) && project.second_player.values().all(|keys| !keys.has(key));
            let Some(stand_in) = [liked].into_iter().chain(SPARE).find(is_free) else { continue };
            let ways = self.actions.iter_mut().flat_map(|bound| [&mut bound.keys.positive, &mut bound.keys.negative]);
            ways.flatten().for_each(|stroke| stroke.replace_key(taken, stand_in));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{files::Table, input::Action};

    fn in_browser(text: &str) -> Layout {
        let project = Bindings::read(&Table::parse(text).unwrap(), &mut Vec::new());
        let mut layout = Layout::new(&project, &Bindings::default(), "");
        layout.avoid_browser_keys(&project);
        layout
    }

    #[test]
    fn the_stock_keys_leave_the_browser_its_own() {
        let layout = in_browser("");

        assert!(TAKEN.iter().all(|&(taken, _)| !layout.has(taken)));
        assert_eq!(layout.keys(Action::CROUCH), [Key::C, Key::PadEast]);
        assert_eq!(layout.keys(Action::LIFT_DOWN), [Key::C, Key::PadLeftTrigger]);
        assert_eq!(layout.keys(Action::QUICK_SAVE), [Key::F8]);
    }

    #[test]
    fn a_stand_in_takes_no_key_of_the_games_and_serves_in_a_chord() {
        let layout = in_browser("[buttons]\nhorn = 'C'\nundo = 'ControlLeft+Z'\n[second_player]\njump = 'X'");

        assert_eq!(layout.keys(Action::CROUCH), [Key::V, Key::PadEast]);
        assert_eq!(layout.get(Action::named("horn")).unwrap().keys.positive, [Key::C]);
        assert_eq!(layout.get(Action::named("undo")).unwrap().keys.positive[0].to_string(), "V+Z");
    }
}
