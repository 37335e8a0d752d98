//! Making true counts of what each system calls raw mouse motion.

use super::RawInput;
use crate::math::Vec2;

/// No hand moves a mouse so many counts in one report. Tablets and virtual machines count to 32,767 or more.
const BEYOND_ANY_HAND: f32 = 4096.0;
/// A report this short is a mouse's. Nearer than this to the desktop's corner, a position would look the same.
const SHORT: f32 = 24.0;
/// How far rounding can put the cursor from the position that was reported, in pixels.
const ROUNDING: f32 = 1.5;
/// A cursor that leaps further than this, in points, belongs to a pen that was lifted and put down elsewhere.
const LEAP: f32 = 400.0;

#[derive(Debug, smart_default::SmartDefault)]
pub(crate) struct Mouse {
    /// X11 sends each report twice while the cursor is grabbed.
    pub has_echo: bool,
    /// Where the window's first pixel is on the desktop, if the system tells.
    pub window_corner: Option<Vec2>,
    /// Pixels to a point.
    #[default(1.0)]
    pub scale: f32,
    is_absolute: bool,
    awaited_echo: Option<Vec2>,
    /// The last report, until the cursor has moved.
    last_counts: Option<Vec2>,
    last_pixel: Option<Vec2>,
}

impl Mouse {
    /// Whether the device reports where it is, not how far it moved. Its look is then read from the cursor.
    pub fn is_absolute(&self) -> bool {
        self.is_absolute
    }

    /// The motion that a raw report stands for.
    pub fn report(&mut self, counts: Vec2) -> Option<RawInput> {
        if self.awaited_echo.take() == Some(counts) {
            return None;
        }
        self.awaited_echo = self.has_echo.then_some(counts);
        if counts.min() < 0.0 || counts.max() < SHORT {
            self.is_absolute = false;
        } else if counts.max() >= BEYOND_ANY_HAND || self.last_pixel.is_some_and(|at| self.is_position(counts, at)) {
            self.is_absolute = true;
        }
        self.last_counts = (!self.is_absolute).then_some(counts);
        self.last_counts.map(RawInput::Motion)
    }

    /// The motion that the cursor's move to `pixel` stands for, beyond what was reported.
    pub fn cursor_moved(&mut self, pixel: Vec2) -> Option<RawInput> {
        let step = self.last_pixel.replace(pixel).map(|last| (pixel - last) / self.scale);
        let mistaken = self.last_counts.take().filter(|&counts| self.is_position(counts, pixel));
        self.is_absolute |= mistaken.is_some();
        let step = step.filter(|step| self.is_absolute && step.norm() < LEAP);
        let motion = step.unwrap_or_default() - mistaken.unwrap_or_default();
        (motion != Vec2::zeros()).then_some(RawInput::Motion(motion))
    }

    /// The cursor's next move is no motion of the hand's: it has left the window, or the game has placed it.
    pub fn lose_cursor(&mut self) {
        self.last_pixel = None;
    }

    /// A remote desktop reports the very pixel that the cursor then goes to.
    fn is_position(&self, counts: Vec2, pixel: Vec2) -> bool {
        let on_desktop = self.window_corner.map(|corner| corner + pixel);
        counts.max() >= SHORT && on_desktop.is_some_and(|place| (place - counts).amax() <= ROUNDING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(motions: impl IntoIterator<Item = Option<RawInput>>) -> Vec2 {
        let pairs = motions.into_iter().flatten().map(|motion| match motion {
            RawInput::Motion(counts) => counts,
            other => panic!("{other:?} is not a motion"),
        });
        pairs.sum()
    }

    /// Each move is a report, and the pixel that the cursor then goes to.
    fn travel(mouse: &mut Mouse, moves: &[([f32; 2], [f32; 2])]) -> Vec2 {
        counts(
            moves.iter().flat_map(|&(report, pixel)| [mouse.report(report.into()), mouse.cursor_moved(pixel.into())]),
        )
    }

    #[test]
    fn an_echo_counts_for_nothing_even_in_a_run_of_equal_reports() {
        let mut mouse = Mouse { has_echo: true, ..Mouse::default() };
        // The first two came before the grab, and so only once.
        let reports = [7.0, 1.0, 1.0, 1.0, 1.0, 1.0, -3.0, -3.0];

        assert_eq!(counts(reports.map(|right| mouse.report(Vec2::x() * right))).x, 7.0 + 1.0 + 2.0 - 3.0);
    }

    #[test]
    fn a_mouse_keeps_every_count_of_a_flick() {
        let mut mouse = Mouse { window_corner: Some(Vec2::zeros()), ..Mouse::default() };
        let flick = [([900.0, 40.0], [1000.0, 340.0]), ([900.0, 40.0], [1279.0, 380.0]), ([2.0, 0.0], [1279.0, 380.0])];

        assert_eq!(travel(&mut mouse, &flick), Vec2::new(1802.0, 80.0));
        assert!(!mouse.is_absolute());
    }

    #[test]
    fn a_tablet_looks_by_the_points_that_its_cursor_moves_until_a_mouse_is_used() {
        let mut mouse = Mouse { scale: 2.0, ..Mouse::default() };
        let stroke = [([16000.0, 9000.0], [400.0, 300.0]), ([16800.0, 8800.0], [440.0, 290.0])];

        assert_eq!(travel(&mut mouse, &stroke), Vec2::new(20.0, -5.0));
        assert_eq!(travel(&mut mouse, &[([60000.0, 8800.0], [2600.0, 290.0])]), Vec2::zeros());
        assert!(mouse.is_absolute());
        assert_eq!(travel(&mut mouse, &[([-30.0, 2.0], [2570.0, 292.0])]), Vec2::new(-30.0, 2.0));
    }

    #[test]
    fn a_remote_desktop_is_known_by_its_first_move() {
        let mut mouse = Mouse { window_corner: Some(Vec2::new(100.0, 50.0)), ..Mouse::default() };
        let moves =
            [([500.0, 350.0], [400.0, 300.0]), ([510.0, 350.0], [410.0, 300.0]), ([505.0, 353.0], [405.0, 303.0])];

        assert_eq!(travel(&mut mouse, &moves), Vec2::new(5.0, 3.0));
    }

    #[test]
    fn a_report_of_where_the_cursor_already_is_turns_nothing() {
        let mut mouse = Mouse { window_corner: Some(Vec2::zeros()), ..Mouse::default() };
        mouse.cursor_moved(Vec2::new(150.0, 150.0));

        assert_eq!(mouse.report(Vec2::new(150.0, 150.0)), None);
    }
}
