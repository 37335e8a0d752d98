//! What a script may ask of the network.

use super::{Connection, Letter, Plan, Side, Tick, Venue, LONGEST_LETTER};
use crate::engine::*;
use serde::{de::DeserializeOwned, Serialize};

/// A game over a network.
impl Tick<'_> {
    /// Whether this machine decides what happens. Only a client does not.
    pub fn has_authority(&self) -> bool {
        self.shared.standing.side != Side::Client
    }

    /// Whether a client is playing a tick of its own pawn again, from the server's state. Only that pawn may be changed.
    pub fn is_replaying(&self) -> bool {
        self.shared.standing.is_replaying
    }

    /// `None` in a game that is not shared.
    pub fn connection(&self) -> Option<Connection> {
        (self.shared.standing.side != Side::Alone).then_some(self.shared.standing.connection)
    }

    /// Lets others join the game in play, once this tick is over. If that cannot be, the HUD says why.
    pub fn host_game(&mut self, venue: impl Into<Venue>) {
        self.shared.standing.request = Some(Plan::Host(venue.into()));
    }

    /// Leaves the game in play for that server's, once it answers. If it does not, the HUD says why.
    pub fn join_game(&mut self, venue: impl Into<Venue>) {
        self.shared.standing.request = Some(Plan::Join(venue.into()));
    }

    /// A host plays on alone. A client goes back to the game's own level.
    pub fn leave_game(&mut self) {
        self.shared.standing.request = Some(Plan::Alone);
    }

    /// Sends the server a message from this machine's player. With no network it arrives too, in the next tick.
    ///
    /// ```
    /// use pawnkit::Rig;
    ///
    /// let mut rig = Rig::at(60.0);
    /// rig.with_tick(|tick| tick.post_to_server("vote", &3));
    /// let votes: Vec<(_, u32)> = rig.tick().with_tick(|tick| tick.post_from_players("vote").collect());
    /// assert_eq!(votes, [(rig.player(), 3)]);
    /// ```
    pub fn post_to_server(&mut self, topic: &str, message: &impl Serialize) {
        let Some(letter) = self.letter(topic, message, Handle::NONE, true) else { return };
        let has_authority = self.has_authority();
        let post = &mut self.shared.standing.post;
        (if has_authority { &mut post.arriving } else { &mut post.outgoing }).push(letter);
    }

    /// Sends a message to the player with this controller, or to all if it is unset. A client sends none.
    pub fn post_to_players(&mut self, controller: Handle<Node>, topic: &str, message: &impl Serialize) {
        let Some(letter) = self.letter(topic, message, controller, false).filter(|_| self.has_authority()) else {
            return;
        };
        let standing = &mut self.shared.standing;
        standing.post.outgoing.extend((standing.side != Side::Alone).then(|| letter.clone()));
        standing.post.arriving.push(letter);
    }

    /// The messages on this topic that the server has in this tick, each with its sender's controller. Trust none.
    pub fn post_from_players<T: DeserializeOwned>(&mut self, topic: &str) -> impl Iterator<Item = (Handle<Node>, T)> {
        self.open_letters(topic, true).into_iter()
    }

    /// Those that this machine's players have in this tick. Read them in `present`, which runs on clients too.
    pub fn post_from_server<T: DeserializeOwned>(&mut self, topic: &str) -> impl Iterator<Item = T> {
        self.open_letters(topic, false).into_iter().map(|(_, message)| message)
    }

    fn letter(
        &mut self,
        topic: &str,
        message: &impl Serialize,
        player: Handle<Node>,
        is_for_server: bool,
    ) -> Option<Letter> {
        let cause = match serde_json::to_string(message) {
            _ if self.is_replaying() => return None,
            Ok(body) if topic.len() + body.len() <= LONGEST_LETTER => {
                return Some(Letter { topic: topic.to_owned(), body, player, is_for_server });
            }
            Ok(_) => format!("it has over {LONGEST_LETTER} bytes. Send it in parts"),
            Err(error) => format!("{error}. Mend its `Serialize`"),
        };
        self.report(format!("A message on \"{topic}\" was not sent: {cause}."));
        None
    }

    fn open_letters<T: DeserializeOwned>(&mut self, topic: &str, is_for_server: bool) -> Vec<(Handle<Node>, T)> {
        let letters = self.shared.standing.post.arrived.iter();
        let letters = letters.filter(|letter| letter.is_for_server == is_for_server && letter.topic == topic);
        let count = letters.clone().count();
        let read: Vec<(Handle<Node>, T)> =
            letters.filter_map(|letter| Some((letter.player, serde_json::from_str(&letter.body).ok()?))).collect();
        if read.len() < count {
            let kind = std::any::type_name::<T>();
            self.report(format!("A message on \"{topic}\" is no `{kind}`, and was left out. Give a topic one type."));
        }
        read
    }
}
