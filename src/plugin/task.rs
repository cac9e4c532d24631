//! Long work that lets frames be drawn meanwhile. It runs on the task pool or, in a browser's one
//! thread, in time slices between frames.

use std::pin::Pin;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::platform::time::Instant;
use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures::check_ready;
use bevy::tasks::futures_lite::future::yield_now;
use rayon::prelude::*;

/// How long the tasks of one system may hold up a browser's frame.
const SLICE: Duration = Duration::from_millis(40);

/// Dropping it stops the work at its next [`pause`].
pub(super) struct BackgroundTask<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        if cfg!(browser) {
            return Self(SyncCell::new(Box::pin(work)));
        }
        Self(SyncCell::new(Box::pin(AsyncComputeTaskPool::get().spawn(work))))
    }

    /// The result, once it is ready. In a browser, this call runs the work until `deadline`.
    pub fn result(&mut self, deadline: Instant) -> Option<T> {
        loop {
            let result = check_ready(self.0.get());
            if result.is_some() || !cfg!(browser) || Instant::now() >= deadline {
                return result;
            }
        }
    }
}

/// The end of a time slice that begins now.
pub(super) fn deadline() -> Instant {
    Instant::now() + SLICE
}

/// Yields, so that a browser can draw a frame.
pub(super) async fn pause() {
    yield_now().await;
}

/// `filter_map` on all cores or, in a browser, with a pause after each item.
pub(super) async fn filter_map<I: Send, T: Send>(
    items: Vec<I>,
    make: impl Fn(I) -> Option<T> + Send + Sync,
) -> Vec<T> {
    if !cfg!(browser) {
        return items.into_par_iter().filter_map(make).collect();
    }
    let mut made = Vec::new();
    for item in items {
        made.extend(make(item));
        pause().await;
    }
    made
}
