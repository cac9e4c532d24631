//! Long work that lets frames be drawn meanwhile. It runs on the task pool or, in a browser's one
//! thread, a slice at a time between frames.

use std::pin::Pin;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::platform::time::Instant;
use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures::check_ready;
use bevy::tasks::futures_lite::future::yield_now;
use rayon::prelude::*;

/// How long the chores of one kind may hold up a browser's frame.
const SLICE: Duration = Duration::from_millis(40);

/// Dropping it stops the work at its next [`pause`].
pub(super) struct Chore<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T: Send + 'static> Chore<T> {
    pub fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        if cfg!(browser) {
            return Self(SyncCell::new(Box::pin(work)));
        }
        Self(SyncCell::new(Box::pin(AsyncComputeTaskPool::get().spawn(work))))
    }

    /// The result, once it is ready. The work may go on in here until `deadline`.
    pub fn result(&mut self, deadline: Instant) -> Option<T> {
        loop {
            let result = check_ready(self.0.get());
            if result.is_some() || !cfg!(browser) || Instant::now() >= deadline {
                return result;
            }
        }
    }
}

/// The end of a slice that begins now.
pub(super) fn deadline() -> Instant {
    Instant::now() + SLICE
}

/// A place at which a frame may be drawn.
pub(super) async fn pause() {
    yield_now().await;
}

/// What `make` makes of each item: on all cores, or in a browser with a pause after each.
pub(super) async fn for_each<I: Send, T: Send>(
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
