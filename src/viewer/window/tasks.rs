//! Background tasks, for slow work that must not freeze the window.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use super::{Notice, Step, Waker};
use crate::program::Failure;
use crate::viewer::platform;

/// What a task is for. A new task replaces an older one of its kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum TaskKind {
    #[strum(to_string = "Opening the map")]
    Open,
    #[strum(to_string = "Rerolling")]
    Reroll,
    #[strum(to_string = "Loading the kit")]
    Kit,
    #[strum(to_string = "Loading a room's kit")]
    RoomKit,
    #[strum(to_string = "Reading the kit's models")]
    Workshop,
    #[strum(to_string = "Checking")]
    Check,
    #[strum(to_string = "Exporting")]
    Export,
    #[strum(to_string = "Waiting for the dialog")]
    Dialog,
    #[strum(to_string = "Preparing the replay")]
    Replay,
    // The kinds from here on are not shown to the user.
    Analysis,
    Watch,
    Thumbnails,
    Preview,
    Remember,
    #[cfg(browser)]
    Drop,
}

type Outcome = Box<dyn FnOnce(&mut World) + Send>;

/// The running tasks, each with a slot for the callback that delivers its result.
#[derive(Resource)]
pub struct Tasks {
    running: BTreeMap<TaskKind, Arc<Mutex<Option<Outcome>>>>,
    /// The progress of the latest export, from 0 to 1.
    exported: Arc<Mutex<f32>>,
    waker: Waker,
}

impl Tasks {
    /// Runs `work` in the background, and then `then` on the main thread.
    pub fn start<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut World) + Send + 'static,
    ) {
        self.start_async(kind, async || work(), then);
    }

    /// Like [`start`](Self::start), for work that may fail. Its error is shown to the user.
    pub fn try_start<T: Send + 'static, E: Into<Failure> + Send + 'static>(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce() -> Result<T, E> + Send + 'static,
        then: impl FnOnce(T, &mut World) + Send + 'static,
    ) {
        self.start(kind, work, |result, world| match result {
            Ok(value) => then(value, world),
            Err(error) => world.trigger(Notice::from(error.into())),
        });
    }

    /// Like [`start`](Self::start), for async work.
    pub fn start_async<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        work: impl AsyncFnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut World) + Send + 'static,
    ) {
        let (slot, waker) = (Arc::new(Mutex::new(None::<Outcome>)), self.waker.clone());
        self.running.insert(kind, slot.clone());
        platform::in_background(async move || {
            // In a browser the task was queued, and may have been replaced meanwhile.
            if Arc::strong_count(&slot) == 1 {
                return;
            }
            let result = work().await;
            *lock(&slot) = Some(Box::new(|world| then(result, world)));
            waker.wake();
        });
    }

    /// The progress callback for a new export.
    pub fn watch_export(&mut self) -> impl Fn(f32) + Send + use<> {
        self.exported = default();
        let (exported, waker) = (self.exported.clone(), self.waker.clone());
        move |share| {
            *lock(&exported) = share;
            waker.wake();
        }
    }

    /// The progress of a task, if it has reported any.
    pub fn progress_of(&self, kind: TaskKind) -> Option<f32> {
        let share = *lock(&self.exported);
        (kind == TaskKind::Export && share > 0.0).then_some(share)
    }

    pub fn cancel(&mut self, kind: TaskKind) {
        self.running.remove(&kind);
    }

    pub fn is_running(&self, kind: TaskKind) -> bool {
        self.running.contains_key(&kind)
    }

    /// The most important running task that is shown to the user.
    pub fn most_important(&self) -> Option<TaskKind> {
        self.running.keys().next().copied().filter(|&kind| kind < TaskKind::Analysis)
    }
}

/// Locks `mutex`, even if a task panicked while it held the lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn plugin(app: &mut App) {
    let waker = app.init_resource::<Waker>().world().resource::<Waker>().clone();
    app.insert_resource(Tasks { running: default(), exported: default(), waker })
        .add_systems(Update, finish.before(Step::Input));
}

fn finish(mut commands: Commands, mut tasks: ResMut<Tasks>) {
    tasks.running.retain(|_, slot| {
        let outcome = lock(slot).take();
        outcome.map(|outcome| commands.queue(outcome)).is_none()
    });
}
