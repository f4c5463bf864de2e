//! The objects that a run can change.
//!
//! They refer to each other by number and are all dropped together, so a cycle cannot leak and a long chain
//! cannot overflow the stack.

use std::{
    collections::BTreeMap,
    marker::PhantomData,
    ops::{Index, IndexMut},
};

use jiff::Timestamp;

use super::{Item, Machine, Table, routine::Closure};
use crate::{
    Error, Value,
    library::{DateFormat, Matcher},
};

pub(crate) struct Id<T>(usize, PhantomData<fn() -> T>);

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// Whether a container is stored and printed as JSON.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Notation {
    #[default]
    Java,
    Json,
}

/// A list that comes from a variable stays *closed*, sharing the stored value, until it is changed or walked.
/// Reading one item of a long list therefore copies nothing.
#[derive(Default)]
pub(crate) struct List {
    pub notation: Notation,
    pub(super) closed: Option<Value>,
    /// The items read while it was closed, which the script may have changed since.
    pub(super) lent: BTreeMap<usize, Item>,
    pub(super) items: Vec<Item>,
}

/// Closed like a [`List`]; `entries` then holds only those that were read.
#[derive(Default)]
pub(crate) struct Map {
    pub notation: Notation,
    pub(super) closed: Option<Value>,
    /// Each key and its value, under the text of the key.
    pub(super) entries: Table<(Item, Item)>,
}

/// Members under their [fingerprints](Machine::fingerprint).
pub(crate) type Set = Table<Item>;

/// A type that the heap has room for.
pub(crate) trait Resident: Sized {
    fn all(heap: &Heap) -> &Vec<Self>;
    fn all_mut(heap: &mut Heap) -> &mut Vec<Self>;
}

macro_rules! heap {
    ($($field:ident: $resident:ty),+ $(,)?) => {
        #[derive(Default)]
        pub(crate) struct Heap {
            /// Whether a list or map was changed since variables were last written back.
            pub(super) changed: bool,
            $($field: Vec<$resident>),+
        }

        $(impl Resident for $resident {
            fn all(heap: &Heap) -> &Vec<Self> {
                &heap.$field
            }

            fn all_mut(heap: &mut Heap) -> &mut Vec<Self> {
                &mut heap.$field
            }
        })+
    };
}

heap! {
    lists: List,
    maps: Map,
    sets: Set,
    entries: (Item, Item),
    closures: Closure,
    builders: String,
    calendars: Timestamp,
    date_formats: DateFormat,
    matchers: Matcher,
}

impl<T: Resident> Index<Id<T>> for Heap {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &T::all(self)[id.0]
    }
}

impl<T: Resident> IndexMut<Id<T>> for Heap {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut T::all_mut(self)[id.0]
    }
}

impl Machine<'_> {
    pub fn allocate<T: Resident>(&mut self, resident: T) -> Result<Id<T>, Error> {
        self.budget.build(size_of::<T>())?;
        let all = T::all_mut(&mut self.heap);
        all.push(resident);
        Ok(Id(all.len() - 1, PhantomData))
    }
}
