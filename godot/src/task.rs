//! Work on another thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Condvar, Mutex, PoisonError};

/// How many tasks have yet to end, including those that were dropped.
static RUNNING: Mutex<usize> = Mutex::new(0);
static ENDED: Condvar = Condvar::new();

/// Dropping it discards its result, but does not stop it.
pub struct Task<T>(Receiver<Result<T, String>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Self {
        let ((sender, receiver), running) = (mpsc::channel(), Running::new());
        std::thread::spawn(move || {
            let _running = running;
            _ = sender.send(work());
        });
        Self(receiver)
    }

    /// Its result, once it has ended.
    pub fn result(&self) -> Option<Result<T, String>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("a fault in Undercroft stopped it".into())),
        }
    }
}

/// A task reads files through the engine, so the engine must not shut down before the task ends.
pub fn wait_for_all() {
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    drop(ENDED.wait_while(running, |count| *count > 0));
}

/// Counts in [`RUNNING`] for as long as it lives.
struct Running;

impl Running {
    fn new() -> Self {
        *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        ENDED.notify_all();
    }
}
