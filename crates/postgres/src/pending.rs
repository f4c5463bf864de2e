//! Statements that wait for the next round trip. Those with the same text become one, where their order allows.

use std::sync::Arc;

use agendum_store::Result;
use agendum_store::sql::Cell;

use crate::errand::Call;
use crate::statements::Forms;
use crate::value::Array;

#[derive(Default)]
pub(crate) struct Pending {
    groups: Vec<Group>,
    /// The groups that hold statements about the present family.
    own: Vec<usize>,
    bytes: usize,
}

/// One statement with one or more sets of parameters.
#[derive(Clone)]
pub(crate) struct Group {
    forms: Arc<Forms>,
    arrays: Vec<Array>,
    count: usize,
}

impl Pending {
    pub fn turn_to_another_family(&mut self) {
        self.own.clear();
    }

    /// Joins the first group that it can, but passes no statement of its own family on any of its tables.
    pub fn push(&mut self, forms: Arc<Forms>, params: &[Cell<'_>]) -> Result<()> {
        let in_the_way = self.own.iter().copied().filter(|&own| self.groups[own].forms.tables & forms.tables != 0);
        let mut candidates = in_the_way.max().unwrap_or(0)..self.groups.len();
        let index = candidates.find(|&index| self.groups[index].can_take(&forms)).unwrap_or_else(|| {
            self.groups.push(Group::new(forms));
            self.groups.len() - 1
        });
        if !self.own.contains(&index) {
            self.own.push(index);
        }
        let group = &mut self.groups[index];
        let before = group.bytes();
        group.push(params)?;
        self.bytes += group.bytes() - before;
        Ok(())
    }

    /// Whether it is time to send them, to bound the memory and the work of keeping them in order.
    pub fn is_full(&self) -> bool {
        self.bytes > 4 << 20 || self.groups.len() > 256
    }

    pub fn take(&mut self) -> impl Iterator<Item = Call> + use<> {
        std::mem::take(self).groups.into_iter().map(Group::into_call)
    }
}

impl Group {
    pub fn of(forms: Arc<Forms>, params: &[Cell<'_>]) -> Result<Self> {
        let mut group = Self::new(forms);
        group.push(params).map(|()| group)
    }

    /// Adds the parameters of another group, if the two can run as one.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let can_take = self.can_take(&other.forms);
        if can_take {
            self.count += other.count;
            self.arrays.iter_mut().zip(&other.arrays).for_each(|(own, more)| own.append(more));
        }
        can_take
    }

    fn new(forms: Arc<Forms>) -> Self {
        Self { arrays: forms.once.types.iter().map(Array::of).collect(), forms, count: 0 }
    }

    fn can_take(&self, forms: &Arc<Forms>) -> bool {
        Arc::ptr_eq(&self.forms, forms) && forms.many.is_some()
    }

    fn push(&mut self, params: &[Cell<'_>]) -> Result<()> {
        self.count += 1;
        self.forms.push(params, &mut self.arrays)
    }

    fn bytes(&self) -> usize {
        self.arrays.iter().map(Array::bytes).sum()
    }

    pub fn into_call(self) -> Call {
        let mut arrays = self.arrays.into_iter();
        match self.forms.many.clone().filter(|_| self.count > 1) {
            Some(many) => {
                let first = arrays.next().map(|array| array.whole(self.count));
                Call::Run(many, first.into_iter().chain(arrays.map(|array| array.whole_or_null(self.count))).collect())
            }
            None => Call::Run(self.forms.once.clone(), arrays.map(Array::only_element).collect()),
        }
    }
}
