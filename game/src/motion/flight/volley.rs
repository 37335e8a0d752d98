//! Flying many shots on all cores.

use rayon::prelude::*;

/// For fewer shots in the air, waking the threads costs more than it saves.
const LEAST_SHARED: usize = 4096;
/// So many neighbours in the list go to one thread at a time.
const BATCH: usize = 512;

/// Room to fly many shots on all cores, with the same result as on one. Keep it from tick to tick.
///
/// ```
/// use pawnkit::motion::flight::Volley;
///
/// let (mut heights, mut landed): (Vec<u32>, Vec<&str>) = ((1..=10_000).collect(), Vec::new());
/// Volley::default().fly(&mut heights, 10_000, &mut landed, |height, landed| {
///     *height -= 1;
///     landed.extend((*height == 0).then_some("one"));
///     *height > 0
/// });
/// assert_eq!((heights.len(), heights[0], landed.len()), (9_999, 1, 1));
/// ```
#[derive(Debug)]
pub struct Volley<Report> {
    batches: Vec<Batch<Report>>,
}

#[derive(Debug)]
struct Batch<Report> {
    reports: Vec<Report>,
    /// Places in the whole list.
    ended: Vec<usize>,
}

impl<Report> Default for Volley<Report> {
    fn default() -> Self {
        Self { batches: Vec::new() }
    }
}

impl<Report: Send> Volley<Report> {
    /// Calls `step` on each shot, and keeps those for which it returns true. What it adds to the list that it is
    /// given ends up in `reports`, in the order of the shots. `flying` is about how many have not stopped, and
    /// decides only whether the work is worth sharing.
    pub fn fly<Item: Send>(
        &mut self,
        shots: &mut Vec<Item>,
        flying: usize,
        reports: &mut Vec<Report>,
        step: impl Fn(&mut Item, &mut Vec<Report>) -> bool + Sync,
    ) {
        if flying < LEAST_SHARED || rayon::current_num_threads() == 1 {
            return shots.retain_mut(|shot| step(shot, reports));
        }
        let count = shots.len().div_ceil(BATCH).max(self.batches.len());
        self.batches.resize_with(count, || Batch { reports: Vec::new(), ended: Vec::new() });
        shots.par_chunks_mut(BATCH).zip(&mut self.batches).with_max_len(1).enumerate().for_each(
            |(number, (shots, Batch { reports, ended }))| {
                let places = (number * BATCH..).zip(shots);
                ended.extend(places.filter_map(|(place, shot)| (!step(shot, reports)).then_some(place)));
            },
        );
        self.batches.iter_mut().for_each(|batch| reports.append(&mut batch.reports));
        let mut ended = self.batches.iter_mut().flat_map(|batch| batch.ended.drain(..)).peekable();
        if ended.peek().is_some() {
            let mut places = 0..;
            shots.retain(|_| {
                let place = places.next();
                ended.next_if(|&gone| Some(gone) == place).is_none()
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn any_number_of_threads_gives_what_a_plain_loop_does() {
        let step = |shot: &mut u32, reports: &mut Vec<u32>| {
            reports.extend(std::iter::repeat_n(*shot, *shot as usize % 3));
            *shot /= 2;
            *shot > 50
        };
        let mut random = Random::seeded(3);
        for threads in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut volley = Volley::default();
            for count in [0, LEAST_SHARED - 1, 20_001, LEAST_SHARED, 9 * BATCH + 1] {
                let mut shots: Vec<u32> = (0..count).map(|_| (random.unit() * 5000.0) as u32).collect();
                let (mut expected, mut reports, mut expected_reports) = (shots.clone(), vec![9], vec![9]);
                for _ in 0..8 {
                    pool.install(|| volley.fly(&mut shots, count, &mut reports, step));
                    expected.retain_mut(|shot| step(shot, &mut expected_reports));
                    assert!(shots == expected && reports == expected_reports, "{count} shots, {threads} threads");
                }
            }
        }
    }
}
