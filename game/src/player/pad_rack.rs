//! The gamepads that are plugged in.

#[derive(Debug, Default)]
pub(super) struct PadRack {
    /// In the order of their numbers.
    plugged: Vec<u32>,
    /// The first player has every pad that no one else has, but plays with this one, so it cannot join.
    pub in_first_hands: Option<u32>,
}

impl PadRack {
    pub fn has(&self, pad: u32) -> bool {
        self.plugged.contains(&pad)
    }

    pub fn plug(&mut self, pad: u32) {
        if let Err(place) = self.plugged.binary_search(&pad) {
            self.plugged.insert(place, pad);
        }
    }

    pub fn unplug(&mut self, pad: u32) {
        self.plugged.retain(|&other| other != pad);
        self.in_first_hands = self.in_first_hands.filter(|&other| other != pad);
    }

    /// For the first of so many who are waiting. If there are enough, the first player is left one.
    pub fn free_pad(&self, is_taken: impl Fn(u32) -> bool, waiting: usize) -> Option<u32> {
        let mut free = self.plugged.iter().copied().filter(|&pad| !is_taken(pad) && Some(pad) != self.in_first_hands);
        let is_one_spare = self.in_first_hands.is_none() && free.clone().count() > waiting;
        free.nth(usize::from(is_one_spare))
    }
}
