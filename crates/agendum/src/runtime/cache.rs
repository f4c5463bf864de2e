//! A bounded map that forgets what was not used lately.

use std::hash::Hash;

use foldhash::HashMap;

/// Keeps two generations. When the young one has half the allowed weight, the old one is dropped.
pub(crate) struct Cache<K, V> {
    young: HashMap<K, (V, usize)>,
    old: HashMap<K, (V, usize)>,
    young_weight: usize,
    capacity: usize,
}

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { young: HashMap::default(), old: HashMap::default(), young_weight: 0, capacity }
    }

    pub fn insert(&mut self, key: K, value: V, weight: usize) {
        self.take(&key);
        if self.young_weight + weight > self.capacity / 2 && !self.young.is_empty() {
            self.old = std::mem::take(&mut self.young);
            self.young_weight = 0;
        }
        if self.capacity > 0 {
            self.young_weight += weight;
            self.young.insert(key, (value, weight));
        }
    }

    pub fn get(&mut self, key: &K) -> Option<&V> {
        if let Some((value, weight)) = self.old.remove(key) {
            self.insert(key.clone(), value, weight);
        }
        self.young.get(key).map(|(value, _)| value)
    }

    pub fn take(&mut self, key: &K) -> Option<V> {
        let young = self.young.remove(key).inspect(|(_, weight)| self.young_weight -= weight);
        young.or_else(|| self.old.remove(key)).map(|(value, _)| value)
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.capacity);
    }
}
