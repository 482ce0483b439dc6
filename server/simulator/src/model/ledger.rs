//! An ordered map that costs nothing to clone or to hash, since each fork of a world does both.

use std::hash::{Hash, Hasher};
use std::ops::{Bound, RangeBounds};

use imbl::GenericOrdMap;
use imbl::shared_ptr::RcK;

use crate::fingerprint::fingerprint;

#[derive(Clone)]
pub struct Ledger<K, V> {
    entries: GenericOrdMap<K, V, RcK>,
    sum: u64,
}

impl<K, V> Default for Ledger<K, V> {
    fn default() -> Self {
        Ledger { entries: GenericOrdMap::new(), sum: 0 }
    }
}

impl<K, V> Hash for Ledger<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sum.hash(state);
    }
}

impl<K: Ord + Copy + Hash, V: Copy + Hash> Ledger<K, V> {
    pub fn insert(&mut self, key: K, value: V) {
        let replaced = self.entries.insert(key, value).map_or(0, |old| fingerprint((key, old)));
        self.sum = self.sum.wrapping_sub(replaced).wrapping_add(fingerprint((key, value)));
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        let value = self.get(key)?;
        self.entries.remove(&key);
        self.sum = self.sum.wrapping_sub(fingerprint((key, value)));
        Some(value)
    }

    pub fn get(&self, key: K) -> Option<V> {
        self.entries.get(&key).copied()
    }

    pub fn first(&self) -> Option<(K, V)> {
        self.entries.get_min().copied()
    }

    pub fn first_in(&self, range: impl RangeBounds<K>) -> Option<(K, V)> {
        let first = match range.start_bound() {
            Bound::Included(start) => self.entries.get_next(start).map(|(key, value)| (*key, *value)),
            Bound::Excluded(start) => self
                .entries
                .range((Bound::Excluded(*start), Bound::Unbounded))
                .next()
                .map(|(key, value)| (*key, *value)),
            Bound::Unbounded => self.first(),
        };
        first.filter(|(key, _)| range.contains(key))
    }

    pub fn last_in(&self, range: impl RangeBounds<K>) -> Option<(K, V)> {
        self.entries.range(range).next_back().map(|(key, value)| (*key, *value))
    }

    pub fn count_in(&self, range: impl RangeBounds<K>) -> usize {
        self.entries.range(range).count()
    }

    pub fn values(&self) -> impl Iterator<Item = V> {
        self.entries.values().copied()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}
