use crate::heap;
use pawnkit::Rig;
use std::time::Instant;

pub const RATE: f32 = 60.0;
pub const TICKS: usize = 120;
const WARM_UP: usize = 60;

/// Milliseconds a tick.
#[derive(Clone, Copy)]
pub struct Cost {
    pub kit: f64,
    pub engine: f64,
    /// In the kit's part.
    pub allocations: f64,
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The medians of a second round of samples, after a first that warms up.
pub fn medians<const N: usize>(mut sample: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut samples: Vec<[f64; N]> = (0..WARM_UP + TICKS).map(|_| sample()).collect();
    std::array::from_fn(|column| {
        samples[WARM_UP..].sort_by(|a, b| a[column].total_cmp(&b[column]));
        samples[WARM_UP + TICKS / 2][column]
    })
}

/// Plays a tick, and returns the fields of its [`Cost`].
pub fn timed_tick(rig: &mut Rig) -> [f64; 3] {
    timed_tick_with(rig, || {})
}

/// `more` counts as the engine's.
pub fn timed_tick_with(rig: &mut Rig, mut more: impl FnMut()) -> [f64; 3] {
    let (mut engine, mut not_ours) = (0.0, heap::calls());
    let whole = milliseconds(|| {
        rig.forget_events().tick_around(|engine_part| {
            let before = heap::calls();
            engine = milliseconds(engine_part) + milliseconds(&mut more);
            not_ours += heap::calls() - before;
        });
    });
    [whole - engine, engine, (heap::calls() - not_ours) as f64]
}

/// `prepare` runs before each tick, and is not timed.
pub fn cost(rig: &mut Rig, mut prepare: impl FnMut(&mut Rig)) -> Cost {
    let [kit, engine, allocations] = medians(|| {
        prepare(rig);
        timed_tick(rig)
    });
    Cost { kit, engine, allocations }
}

/// Prints a row of the table. `most` is the greatest ratio of ours to theirs that meets the target.
pub fn row(work: &str, ours: f64, beside: &str, theirs: f64, unit: &str, most: Option<f64>) {
    let ratio = ours / theirs;
    let target = most.map_or(" |".to_owned(), |most| format!("{most} | {}", if ratio <= most { "yes" } else { "no" }));
    println!("| {work} | {ours:.3} {unit} | {beside} | {theirs:.3} {unit} | {ratio:.3} | {target} |");
}
