//! A thread-safe cache, so that geometry is computed once for each way in which pieces meet.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::PoisonError;

use crossbeam_utils::sync::ShardedLock;
use foldhash::fast::FixedState;

/// A cache that has grown to so many results is emptied. A cave's walls never meet alike.
const MAX_RESULTS: usize = 1 << 17;

/// Results that are computed once, and then shared between threads. Nearly every use only reads,
/// and with a sharded lock readers do not slow each other.
pub(crate) struct Cache<K, V>(ShardedLock<HashMap<K, V, FixedState>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(ShardedLock::default())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    /// Calls `read` with the result for `key`. `read` must be quick, since it holds the lock.
    pub fn with<T>(&self, key: K, compute: impl FnOnce() -> V, read: impl FnOnce(&V) -> T) -> T {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return read(known);
        }
        let value = compute();
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_RESULTS {
            known.clear();
        }
        read(known.entry(key).or_insert(value))
    }

    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V
    where
        V: Clone,
    {
        self.with(key, compute, V::clone)
    }
}
