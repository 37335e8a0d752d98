//! Lines that scripts show in the game, for one tick at a time.

use fyrox::scene::debug::Line;

#[derive(Debug, Default)]
pub(crate) struct Sketch {
    pub(super) next: Vec<Line>,
    /// Those that are in the scene's drawing context, in their order.
    shown: Vec<Line>,
}

impl Sketch {
    /// Puts this tick's lines in place of the last one's. A game's own lines in `all` stay.
    pub fn replace_in(&mut self, all: &mut Vec<Line>) {
        let mut own = self.shown.iter().peekable();
        if own.peek().is_some() {
            all.retain(|line| {
                own.next_if(|own| (own.begin, own.end, own.color) == (line.begin, line.end, line.color)).is_none()
            });
        }
        all.extend_from_slice(&self.next);
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.clear();
    }
}
