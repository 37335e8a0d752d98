//! What a browser lacks: other threads, and so any way to wait.

use fyrox::core::futures::{executor::block_on, FutureExt};
use std::future::Future;

pub(crate) const IS_IN_BROWSER: bool = cfg!(target_arch = "wasm32");
#[cfg(feature = "net")]
pub(crate) const NO_NETWORK_IN_BROWSER: &str =
    "a browser cannot host or join, as it has no UDP. Play the desktop game for that.";

/// In a browser every asset is loaded before play, and what is still not ready is `None`.
pub(crate) fn wait_for<T>(future: impl Future<Output = T>) -> Option<T> {
    if IS_IN_BROWSER {
        future.now_or_never()
    } else {
        Some(block_on(future))
    }
}

/// Work that is done beside the game, or in a browser once it is waited for.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) struct Background<T>(std::thread::JoinHandle<T>);
#[cfg(target_arch = "wasm32")]
pub(crate) struct Background<T>(Box<dyn FnOnce() -> T>);

#[cfg(not(target_arch = "wasm32"))]
impl<T: Send + 'static> Background<T> {
    pub fn begin(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(work))
    }

    /// Whether waiting any longer would be of no use.
    pub fn is_ready(&self) -> bool {
        self.0.is_finished()
    }

    /// `None` if it has panicked.
    pub fn end(self) -> Option<T> {
        self.0.join().ok()
    }
}

#[cfg(target_arch = "wasm32")]
impl<T> Background<T> {
    pub fn begin(work: impl FnOnce() -> T + 'static) -> Self {
        Self(Box::new(work))
    }

    pub fn is_ready(&self) -> bool {
        true
    }

    pub fn end(self) -> Option<T> {
        Some(self.0())
    }
}
