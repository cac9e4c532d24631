//! Geometry that is done once for each way in which pieces meet.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::PoisonError;

use crossbeam_utils::sync::ShardedLock;
use foldhash::fast::FixedState;

/// Results that are worked out once, and then shared between threads. Nearly every use only reads,
/// and with this lock readers do not slow each other.
pub(super) struct Memo<K, V>(ShardedLock<HashMap<K, V, FixedState>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(ShardedLock::default())
    }
}

impl<K: Eq + Hash, V> Memo<K, V> {
    /// Shows `read` the result for `key`. It must be quick, since it keeps new results waiting.
    pub fn with<T>(&self, key: K, work_out: impl FnOnce() -> V, read: impl FnOnce(&V) -> T) -> T {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return read(known);
        }
        let value = work_out();
        read(self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(value))
    }

    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V
    where
        V: Clone,
    {
        self.with(key, work_out, V::clone)
    }
}
