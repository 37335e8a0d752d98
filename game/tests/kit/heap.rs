//! Counts what each thread allocates.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::atomic::{AtomicI64, Ordering::Relaxed},
};

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
    static HELD: Cell<i64> = const { Cell::new(0) };
}

static HELD_BY_ALL: AtomicI64 = AtomicI64::new(0);
static MOST_HELD_BY_ALL: AtomicI64 = AtomicI64::new(i64::MAX);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes on to the system's allocator unchanged, or fails as that may.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if HELD_BY_ALL.load(Relaxed).saturating_add(layout.size() as i64) > MOST_HELD_BY_ALL.load(Relaxed) {
            return std::ptr::null_mut();
        }
        CALLS.set(CALLS.get() + 1);
        HELD.set(HELD.get() + layout.size() as i64);
        HELD_BY_ALL.fetch_add(layout.size() as i64, Relaxed);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as i64);
        HELD_BY_ALL.fetch_sub(layout.size() as i64, Relaxed);
        System.dealloc(pointer, layout);
    }
}

/// How many allocations this thread has made.
pub fn calls() -> u64 {
    CALLS.get()
}

/// The bytes that this thread has allocated and not freed.
pub fn held() -> i64 {
    HELD.get()
}

/// The same for the whole process, with what the engine's loading threads have allocated.
#[allow(dead_code, reason = "the benchmark shares this file")]
pub fn held_by_all() -> i64 {
    HELD_BY_ALL.load(Relaxed)
}

/// Makes the process abort if it would hold more bytes than this.
#[allow(dead_code, reason = "the benchmark shares this file")]
pub fn cap(bytes: i64) {
    MOST_HELD_BY_ALL.store(bytes, Relaxed);
}
