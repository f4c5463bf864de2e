//! An ordered map that remembers what the current command did to it.
//!
//! That memory undoes a failed command and tells the store which rows to write, both at a cost that follows the
//! change and not the size of the family.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};

#[derive(Clone, Debug)]
pub struct Table<K, V> {
    rows: BTreeMap<K, V>,
    /// What each touched key held at the last commit.
    before: BTreeMap<K, Option<V>>,
    removed: Vec<(K, V)>,
}

/// The net effect of a command on one row. At least one side is present.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a, K, V> {
    pub key: &'a K,
    pub before: Option<&'a V>,
    pub after: Option<&'a V>,
}

impl<K: Ord + Clone, V: Clone + PartialEq> Table<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        self.rows.get(key)
    }

    pub fn contains(&self, key: &K) -> bool {
        self.rows.contains_key(key)
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> {
        self.rows.iter()
    }

    /// The rows that differ from the last commit, in key order.
    pub fn changes(&self) -> impl Iterator<Item = Change<'_, K, V>> {
        self.before
            .iter()
            .map(|(key, before)| Change { key, before: before.as_ref(), after: self.rows.get(key) })
            .filter(|change| change.before != change.after)
    }

    /// Whether this key has been given a row since the last commit, at which it had none.
    pub fn is_new(&self, key: &K) -> bool {
        matches!(self.before.get(key), Some(None))
    }

    /// The last value of every row removed since the last commit, even of one that was also added since then.
    pub fn removed(&self) -> &[(K, V)] {
        &self.removed
    }

    pub(super) fn range(&self, keys: impl RangeBounds<K>) -> impl DoubleEndedIterator<Item = (&K, &V)> {
        self.rows.range(keys)
    }

    pub(super) fn insert(&mut self, key: K, value: V) {
        let previous = self.rows.insert(key.clone(), value);
        self.before.entry(key).or_insert(previous);
    }

    pub(super) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let row = self.rows.get_mut(key)?;
        self.before.entry(key.clone()).or_insert_with(|| Some(row.clone()));
        Some(row)
    }

    pub(super) fn remove(&mut self, key: &K) -> Option<&V> {
        let (key, row) = self.rows.remove_entry(key)?;
        self.before.entry(key.clone()).or_insert_with(|| Some(row.clone()));
        self.removed.push((key, row));
        self.removed.last().map(|(_, row)| row)
    }
}

/// The two ways in which a command ends.
pub(super) trait Undo {
    fn commit(&mut self);
    fn roll_back(&mut self);
}

impl<K: Ord, V> Undo for Table<K, V> {
    fn commit(&mut self) {
        self.before.clear();
        self.removed = Vec::new();
    }

    fn roll_back(&mut self) {
        for (key, before) in std::mem::take(&mut self.before) {
            match before {
                Some(row) => self.rows.insert(key, row),
                None => self.rows.remove(&key),
            };
        }
        self.commit();
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { rows: BTreeMap::new(), before: BTreeMap::new(), removed: Vec::new() }
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for Table<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl<C, K: Encode<C> + Ord, V: Encode<C>> Encode<C> for Table<K, V> {
    fn encode<W: encode::Write>(
        &self,
        encoder: &mut Encoder<W>,
        context: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        self.rows.encode(encoder, context)
    }
}

impl<'b, C, K: Decode<'b, C> + Ord, V: Decode<'b, C>> Decode<'b, C> for Table<K, V> {
    fn decode(decoder: &mut Decoder<'b>, context: &mut C) -> Result<Self, decode::Error> {
        Ok(Self { rows: BTreeMap::decode(decoder, context)?, ..Self::default() })
    }

    /// A table that an older release did not have is empty.
    fn nil() -> Option<Self> {
        Some(Self::default())
    }
}
