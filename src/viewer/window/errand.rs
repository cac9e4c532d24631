//! Slow work, done in the background so that the window keeps answering.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use super::Step;
use super::idle::Waker;
use crate::viewer::platform;

/// What an errand is for. A newer errand replaces an older one of its kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Errand {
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
    // The user does not wait for the rest.
    Survey,
    Watch,
    Thumbnails,
    #[cfg(browser)]
    Remember,
    #[cfg(browser)]
    Drop,
}

type Outcome = Box<dyn FnOnce(&mut World) + Send>;

/// The errands under way, each with the place where its outcome will be left.
#[derive(Resource)]
pub struct Errands {
    running: BTreeMap<Errand, Arc<Mutex<Option<Outcome>>>>,
    /// The share of the latest export that is done.
    exported: Arc<Mutex<f32>>,
    waker: Waker,
}

impl Errands {
    /// Runs `work` in the background, and then `then` on the main thread.
    pub fn start<T: Send + 'static>(
        &mut self,
        kind: Errand,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut World) + Send + 'static,
    ) {
        self.start_async(kind, async || work(), then);
    }

    /// The same, for work that waits for something.
    pub fn start_async<T: Send + 'static>(
        &mut self,
        kind: Errand,
        work: impl AsyncFnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut World) + Send + 'static,
    ) {
        let (slot, waker) = (Arc::new(Mutex::new(None::<Outcome>)), self.waker.clone());
        self.running.insert(kind, slot.clone());
        platform::in_background(async move || {
            // In a browser it has waited its turn, and may have been replaced meanwhile.
            if Arc::strong_count(&slot) == 1 {
                return;
            }
            let result = work().await;
            *slot.lock().unwrap_or_else(PoisonError::into_inner) =
                Some(Box::new(|world| then(result, world)));
            waker.wake();
        });
    }

    /// What a new export is to tell its progress to.
    pub fn watch_export(&mut self) -> impl Fn(f32) + Send + use<> {
        self.exported = default();
        let (exported, waker) = (self.exported.clone(), self.waker.clone());
        move |share| {
            *exported.lock().unwrap_or_else(PoisonError::into_inner) = share;
            waker.wake();
        }
    }

    /// The share of an errand that is done, if it has told.
    pub fn progress_of(&self, kind: Errand) -> Option<f32> {
        let share = *self.exported.lock().unwrap_or_else(PoisonError::into_inner);
        (kind == Errand::Export && share > 0.0).then_some(share)
    }

    pub fn cancel(&mut self, kind: Errand) {
        self.running.remove(&kind);
    }

    pub fn is_running(&self, kind: Errand) -> bool {
        self.running.contains_key(&kind)
    }

    /// The errand that matters most to the user, if they would notice any.
    pub fn foremost(&self) -> Option<Errand> {
        self.running.keys().next().copied().filter(|&kind| kind < Errand::Survey)
    }
}

pub fn plugin(app: &mut App) {
    let waker = app.init_resource::<Waker>().world().resource::<Waker>().clone();
    app.insert_resource(Errands { running: default(), exported: default(), waker })
        .add_systems(Update, finish.before(Step::Input));
}

fn finish(mut commands: Commands, mut errands: ResMut<Errands>) {
    errands.running.retain(|_, slot| {
        let outcome = slot.lock().unwrap_or_else(PoisonError::into_inner).take();
        outcome.map(|outcome| commands.queue(outcome)).is_none()
    });
}
