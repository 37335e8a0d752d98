use super::Tick;
use fyrox::scene::debug::Line;

impl Tick<'_> {
    /// Shows lines in the world until the next tick. Call it in `present`.
    pub fn show_lines(&mut self, lines: impl IntoIterator<Item = Line>) {
        if self.shared.is_presented {
            self.shared.sketch.next.extend(lines.into_iter().filter(|line| (line.begin + line.end).norm().is_finite()));
        }
    }
}
