//! The bindings in force for one pawn.

use super::{
    action::{Purpose, ORIGINAL_COUNT, STOCK},
    hint::is_hinted,
    stock_keys::stock_keys,
    Action, Binding, Bindings, Hint, Key, Manner, Stroke,
};
use crate::files::plain_name;

/// An action with its keys.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bound {
    pub action: Action,
    pub name: String,
    pub keys: Binding,
    /// Declared by a game, not by the kit.
    pub is_own: bool,
    /// Whether a held key goes on counting when the player changes pawn.
    pub carries_over: bool,
}

impl Bound {
    pub fn all_keys(&self) -> impl Iterator<Item = Key> + '_ {
        self.keys.all()
    }

    /// "Next weapon" for `next_weapon`.
    pub fn title(&self) -> String {
        let mut letters = self.name.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect::<String>().replace('_', " ")
    }

    /// Whether a pawn with these hints may answer to it.
    pub fn applies_to(&self, hints: &[Hint]) -> bool {
        if self.is_own {
            return is_hinted(hints, self.action) || self.all_keys().next().is_some();
        }
        let is_stick_look = self.name.starts_with("look_") && is_hinted(hints, Action::LOOK);
        self.action.is_for_every_pawn() || is_hinted(hints, self.action) || is_stick_look
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub actions: Vec<Bound>,
}

/// Which keys of the keyboard a player has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeyShare {
    First,
    Second,
    /// The second player's, and what those leave of the first's. A playtest does not say who shares the keyboard.
    Either,
}

impl Layout {
    /// Stock keys, then the project's, then the player's; a pawn's own over the common ones.
    pub fn new(project: &Bindings, player: &Bindings, pawn: &str) -> Self {
        Self::sharing(project, player, pawn, KeyShare::First)
    }

    pub fn sharing(project: &Bindings, player: &Bindings, pawn: &str, share: KeyShare) -> Self {
        Layers { project, player, pawn: &plain_name(pawn), share }.layout(ORIGINAL_COUNT)
    }

    pub fn has(&self, key: Key) -> bool {
        self.actions.iter().any(|bound| bound.keys.has(key))
    }

    pub fn strokes(&self) -> impl Iterator<Item = Stroke> + '_ {
        self.actions.iter().flat_map(|bound| bound.keys.strokes())
    }

    /// Takes from `look` the button that a pawn with these hints aims or walks with.
    pub fn fit_to(&mut self, hints: &[Hint]) {
        let rivals = [Action::AIM, Action::WALK_TO].into_iter().filter(|&action| is_hinted(hints, action));
        let taken: Vec<Stroke> = rivals.flat_map(|action| self.keys(action)).copied().collect();
        for look in self.actions.iter_mut().filter(|bound| bound.action == Action::LOOK) {
            look.keys.positive.retain(|stroke| taken.iter().all(|other| other.key != stroke.key));
        }
    }

    /// Has each plain press of a stock action turn that on or off.
    pub fn make_toggle(&mut self, action: Action) {
        let bound = self.actions.iter_mut().filter(|bound| bound.action == action && !bound.is_own);
        for stroke in bound.flat_map(|bound| &mut bound.keys.positive).filter(|stroke| stroke.manner == Manner::Press) {
            stroke.manner = Manner::Toggle;
        }
    }

    pub fn get(&self, action: Action) -> Option<&Bound> {
        self.actions.iter().find(|bound| bound.action.id() == action.id())
    }

    /// The keys on which the kit answers to one of its own actions: none if a game has taken the name.
    pub fn keys(&self, action: Action) -> &[Stroke] {
        self.get(action).filter(|bound| !bound.is_own).map_or(&[], |bound| &bound.keys.positive)
    }
}

/// What lies over the stock keys for one pawn.
struct Layers<'a> {
    project: &'a Bindings,
    player: &'a Bindings,
    pawn: &'a str,
    share: KeyShare,
}

impl Layers<'_> {
    /// The stock actions after the first `original_count` give way to a game's own names and keys.
    fn layout(&self, original_count: usize) -> Layout {
        let (original, later) = STOCK.split_at(original_count);
        let later = later.iter().filter(|stock| !self.project.declared.contains(stock.name));
        let mut actions: Vec<Bound> = original.iter().chain(later).map(|stock| self.bound(stock.name, false)).collect();
        let stock_count = actions.len();
        let own = self.project.declared.iter().filter(|name| original.iter().all(|stock| stock.name != *name));
        actions.extend(own.map(|name| self.bound(name, true)));
        let taken: Vec<Key> = actions.iter().flat_map(|bound| self.keys_beyond_stock(bound)).collect();
        for Bound { name, keys, .. } in &mut actions[original_count..stock_count] {
            keys.positive
                .retain(|&Stroke { key, .. }| !taken.contains(&key) || self.given(name).any(|given| given.has(key)));
        }
        Layout { actions }
    }

    fn bound(&self, name: &str, is_own: bool) -> Bound {
        // A project that names an action gives all of its keys.
        let is_named = self.project.common.contains_key(name);
        let mut keys = if is_named { Binding::default() } else { stock_keys(name, self.pawn) };
        self.project.of(name, self.pawn).for_each(|newer| keys.replace_with(newer));
        self.share_keyboard(name, &mut keys);
        self.player.of(name, self.pawn).for_each(|newer| keys.replace_with(newer));
        let action = Action::named(name);
        let carries_over = !is_own && action.purpose() == Some(Purpose::Movement);
        Bound { action, name: name.to_owned(), keys, is_own, carries_over }
    }

    fn share_keyboard(&self, name: &str, keys: &mut Binding) {
        let second = &self.project.second_player;
        let is_kept = |stroke: &Stroke| match self.share {
            KeyShare::First => true,
            KeyShare::Second => stroke.is_pad(),
            KeyShare::Either => second.values().all(|keys| !keys.has(stroke.key)),
        };
        keys.positive.retain(is_kept);
        keys.negative.retain(is_kept);
        if let Some(own) = self.second_keys(name) {
            keys.positive.extend(&own.positive);
            keys.negative.extend(&own.negative);
        }
    }

    fn second_keys(&self, name: &str) -> Option<&Binding> {
        self.project.second_player.get(name).filter(|_| self.share != KeyShare::First)
    }

    fn given<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Binding> {
        self.project.of(name, self.pawn).chain(self.second_keys(name)).chain(self.player.of(name, self.pawn))
    }

    /// A copy of the stock file takes no key from a later action, as the kit has chosen that key with it in mind.
    fn keys_beyond_stock<'a>(&self, bound: &'a Bound) -> impl Iterator<Item = Key> + 'a {
        let stock = if bound.is_own { Binding::default() } else { stock_keys(&bound.name, self.pawn) };
        bound.all_keys().filter(move |&key| !stock.has(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Table;

    /// As if `frame`, on F and PadSouth, and all after it were newer than the project.
    fn layout_of_older_project(text: &str) -> Layout {
        let mut faults = Vec::new();
        let project = Bindings::read(&Table::parse(text).unwrap(), &mut faults);
        assert_eq!(faults, []);
        let original_count = STOCK.iter().position(|stock| stock.action == Action::FRAME).unwrap();
        Layers { project: &project, player: &Bindings::default(), pawn: "car", share: KeyShare::First }
            .layout(original_count)
    }

    #[test]
    fn a_later_action_gives_up_a_key_that_the_game_uses() {
        for text in
            ["[buttons]\nhorn = 'F'", "[actions]\nsprint = 'F'", "[axes]\nlean = []\n[pawns.car]\nlean.negative = 'F'"]
        {
            assert_eq!(layout_of_older_project(text).keys(Action::FRAME), [Key::PadSouth], "{text}");
        }
    }

    #[test]
    fn a_later_action_keeps_a_key_that_it_is_given_or_that_the_kit_shares_out() {
        let given = layout_of_older_project("[buttons]\nhorn = 'F'\n[actions]\nframe = 'F'");
        let copy_of_stock = layout_of_older_project("[actions]\nlift_up = ['Space', 'PadRightTrigger']");

        assert_eq!(given.keys(Action::FRAME), [Key::F]);
        assert_eq!(copy_of_stock.keys(Action::JUMP), [Key::Space, Key::PadSouth]);
    }

    #[test]
    fn a_name_that_the_game_declared_stays_its_own() {
        let layout = layout_of_older_project("[buttons]\nreset = 'X'");
        let named: Vec<&Bound> = layout.actions.iter().filter(|bound| bound.name == "reset").collect();

        assert!(matches!(named[..], [own] if own.is_own && own.keys.positive == [Key::X]));
        assert!(layout.keys(Action::RESET).is_empty());
    }
}
