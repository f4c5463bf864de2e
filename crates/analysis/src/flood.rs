//! Searches of plain graphs.

use std::hash::Hash;

use foldhash::HashSet;
use foldhash::fast::FixedState;
use indexmap::IndexMap;

pub type OrderedMap<K, V> = IndexMap<K, V, FixedState>;

/// All that some starts lead to, nearest first, each with the one from which it was first reached.
pub struct Flood<T>(OrderedMap<T, Option<T>>);

impl<T: Copy + Eq + Hash> Flood<T> {
    pub fn new<I: IntoIterator<Item = T>>(starts: impl IntoIterator<Item = T>, mut next: impl FnMut(T) -> I) -> Self {
        let mut reached: OrderedMap<_, _> = starts.into_iter().map(|start| (start, None)).collect();
        let mut visited = 0;
        while let Some((&here, _)) = reached.get_index(visited) {
            next(here).into_iter().for_each(|there| _ = reached.entry(there).or_insert(Some(here)));
            visited += 1;
        }
        Self(reached)
    }

    pub fn contains(&self, item: T) -> bool {
        self.0.contains_key(&item)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.0.keys().copied()
    }

    /// The shortest way from a start, with both its ends.
    pub fn path_to(&self, item: T) -> Vec<T> {
        let last = self.contains(item).then_some(item);
        let mut path: Vec<_> = std::iter::successors(last, |item| self.0[item]).collect();
        path.reverse();
        path
    }
}

/// One member of each group of `items` that all lead to each other and to no other item.
pub fn traps<T: Copy + Eq + Hash, I: IntoIterator<Item = T>>(items: &[T], previous: impl Fn(T) -> I) -> Vec<T> {
    // Whatever the last root of a backward search leads to also leads back to it, or it would have been met before.
    let roots = |candidates: &[T]| {
        let mut unmet: HashSet<T> = items.iter().copied().collect();
        let is_root = |&item: &T| {
            let is_new = unmet.remove(&item);
            if is_new {
                Flood::new([item], |here| previous(here).into_iter().filter(|it| unmet.remove(it)).collect::<Vec<_>>());
            }
            is_new
        };
        candidates.iter().copied().filter(is_root).collect::<Vec<_>>()
    };
    let mut first_pass = roots(items);
    first_pass.reverse();
    roots(&first_pass)
}
