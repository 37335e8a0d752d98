//! How much a file may unpack to. A few bytes can declare gigabytes, so each size is paid for before it is made.

use std::cell::Cell;

const MEGABYTE: usize = 1_000_000;
/// Bytes that each byte of the file may become. Compressed and instanced levels come to a few hundred.
const GROWTH: usize = 2000;
const MOST: usize = 4000 * MEGABYTE;

pub(super) struct Budget {
    total: usize,
    left: Cell<usize>,
}

impl Budget {
    pub fn for_geometry(file_size: usize) -> Self {
        Self::new(64 * MEGABYTE, file_size)
    }

    /// An image of one colour is tiny, however many pixels it has, so more is free.
    pub fn for_images(file_size: usize) -> Self {
        Self::new(256 * MEGABYTE, file_size)
    }

    fn new(free: usize, file_size: usize) -> Self {
        let total = file_size.saturating_mul(GROWTH).saturating_add(free).min(MOST);
        Self { total, left: Cell::new(total) }
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    /// The error goes after the name of what was too large.
    pub fn spend(&self, count: usize, bytes_each: usize) -> Result<(), String> {
        let left = count.checked_mul(bytes_each).and_then(|bytes| self.left().checked_sub(bytes));
        self.left.set(left.ok_or_else(|| self.refusal())?);
        Ok(())
    }

    pub fn refusal(&self) -> String {
        let megabytes = self.total / MEGABYTE;
        format!("is too large: a file of this size may unpack to {megabytes} MB. Make it smaller, or export it again.")
    }
}
