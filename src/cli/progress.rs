//! Progress, which a job shows on a terminal once it has taken a second.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::program::output::PROGRESS_BAR;

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
/// The length of a progress bar, in steps.
const STEPS: u64 = 1000;

/// A job under way. It is taken off the screen when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that draws the bar. It ends when the sender is dropped.
    drawing: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// It shows the time taken until it is told how far along it is, and then a bar.
    pub fn of(doing: &'static str) -> Self {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        let (bar, (sender, receiver)) = (bar.with_message(doing), mpsc::channel());
        let drawn = bar.clone();
        let draw = move || {
            let goes_on = |wait| receiver.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                drawn.set_style(style(&drawn));
                drawn.set_draw_target(ProgressDrawTarget::stderr());
                show(Some(drawn.clone()));
                while goes_on(TICK) {
                    drawn.set_style(style(&drawn));
                    drawn.tick();
                }
                show(None);
            }
        };
        // If the thread cannot start, the job runs with no bar.
        let thread = thread::Builder::new().spawn(draw).ok();
        Self { bar, drawing: thread.map(|thread| (sender, thread)) }
    }

    /// Shows a spinner while it does `work`, whose length is not known.
    pub fn while_doing<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
        let _progress = Self::of(doing);
        work()
    }

    /// A job with a known number of steps.
    pub fn in_steps(doing: &'static str, steps: u64) -> Self {
        let progress = Self::of(doing);
        progress.bar.set_length(steps);
        progress
    }

    pub fn step(&self) {
        self.bar.inc(1);
    }

    /// Says what share is done, from 0 to 1.
    pub fn set(&self, share: f32) {
        self.bar.set_position((share * STEPS as f32) as u64);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.drawing.take() {
            drop(sender);
            _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

fn show(bar: Option<ProgressBar>) {
    _ = PROGRESS_BAR.lock().map(|mut shown| *shown = bar);
}

fn style(bar: &ProgressBar) -> ProgressStyle {
    let template = match bar.position() {
        0 => "{msg} {spinner} {elapsed}",
        _ => "{msg} {wide_bar} {percent}%, {eta} left",
    };
    ProgressStyle::with_template(template).expect("the template is sound")
}
