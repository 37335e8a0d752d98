//! The lengths in a binary scene. The engine allocates each one before it looks whether the file is that long.

use super::damage::DEEPEST_REGION;

/// The magic and the version.
const HEADER: usize = 8;

pub(super) fn check_lengths(bytes: &[u8]) -> Result<(), String> {
    let mut rest = Rest(bytes);
    let walked = rest.skip(HEADER).and_then(|()| rest.region(0));
    walked.ok_or_else(|| format!("at byte {} of {}", bytes.len() - rest.0.len(), bytes.len()))
}

struct Rest<'a>(&'a [u8]);

impl Rest<'_> {
    fn skip(&mut self, length: usize) -> Option<()> {
        self.0 = self.0.get(length..)?;
        Some(())
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    fn count(&mut self) -> Option<usize> {
        self.take().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    fn text(&mut self) -> Option<()> {
        self.count().and_then(|length| self.skip(length))
    }

    fn region(&mut self, depth: usize) -> Option<()> {
        (depth < DEEPEST_REGION).then_some(())?;
        self.text()?;
        (0..self.count()?).try_for_each(|_| self.field())?;
        (0..self.count()?).try_for_each(|_| self.region(depth + 1))
    }

    /// The numbers are the engine's, for the kinds of field.
    fn field(&mut self) -> Option<()> {
        self.text()?;
        let [kind] = self.take()?;
        let length = match usize::from(kind) {
            1 | 2 | 15 => 1,
            3 | 4 => 2,
            5 | 6 | 9 => 4,
            7 | 8 | 10 | 17 | 20 => 8,
            11 => 12,
            12 | 18 | 19 | 22 => 16,
            16 => 36,
            13 => 64,
            14 | 50 => self.count()?,
            21 => {
                // Its type, and the size of an element.
                self.skip(5)?;
                usize::try_from(u64::from_le_bytes(self.take()?)).ok()?
            }
            // Vectors of 2, 3 and 4, of one kind of number after another.
            vector @ 23..=49 => [8, 1, 1, 2, 2, 4, 4, 8, 8][(vector - 23) / 3] * (2 + (vector - 23) % 3),
            _ => return None,
        };
        self.skip(length)
    }
}
