//! Values on their way into and out of SQL.

use agendum_core::approval::Verdict;
use agendum_core::{DefinitionId, Delegation, Ending, FamilyId, Hold, LocalId, Moment};
use agendum_expr::Text;
use agendum_model::{Dialect, NodeIx};
use jiff::Timestamp;

use crate::{
    CatalogueRevision, DeploymentId, Error, JobKind, Outcome, Position, ProxyId, Result, RunnerId, SubscriptionKind,
};

/// A parameter of a statement, or a column of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

/// A parameter that is kept until its statement runs.
#[derive(Clone, Debug)]
pub(crate) enum Param {
    Plain(Cell<'static>),
    Text(Text),
    Bytes(Vec<u8>),
    /// The position of the commit, which only the writer knows.
    Position,
}

impl Param {
    pub fn cell(&self, position: Position) -> Cell<'_> {
        match self {
            Self::Plain(cell) => *cell,
            Self::Text(text) => Cell::Text(text),
            Self::Bytes(bytes) => Cell::Bytes(bytes),
            Self::Position => Cell::Integer(position.0),
        }
    }
}

/// What can be a parameter.
pub(crate) trait ToCell {
    fn cell(&self) -> Cell<'_>;

    fn param(&self) -> Param {
        match self.cell() {
            Cell::Null => Param::Plain(Cell::Null),
            Cell::Integer(number) => Param::Plain(Cell::Integer(number)),
            Cell::Real(number) => Param::Plain(Cell::Real(number)),
            Cell::Text(text) => Param::Text(text.into()),
            Cell::Bytes(bytes) => Param::Bytes(bytes.into()),
        }
    }
}

/// What a column can be read as.
pub(crate) trait FromCell<'a>: Sized {
    fn from_cell(cell: Cell<'a>) -> Option<Self>;
}

/// One row of a result, read from left to right.
pub(crate) struct Columns<'a>(pub(super) std::slice::Iter<'a, Cell<'a>>);

impl<'a> Columns<'a> {
    pub fn take<T: FromCell<'a>>(&mut self) -> Result<T> {
        let unfit = || Error::Damaged(format!("a column does not hold a {}", std::any::type_name::<T>()));
        self.0.next().copied().and_then(T::from_cell).ok_or_else(unfit)
    }

    /// The columns that have not been taken.
    pub fn rest(&self) -> &[Cell<'a>] {
        self.0.as_slice()
    }

    /// No tenant is stored as the empty text, which unlike null equals itself.
    pub fn take_tenant(&mut self) -> Result<Option<Text>> {
        Ok(Some(self.take::<Text>()?).filter(|tenant| !tenant.is_empty()))
    }

    /// Reads the two columns that [`ending_cells`] fills.
    pub fn take_ending(&mut self) -> Result<Option<Ending>> {
        let (kind, reason): (Option<i64>, Option<Text>) = (self.take()?, self.take()?);
        Ok(kind.map(|kind| match kind {
            0 => Ending::Completed,
            1 => Ending::Terminated,
            2 => Ending::Interrupted,
            3 => Ending::Failed(reason.unwrap_or_default()),
            5 => Ending::Rejected,
            6 => Ending::Unneeded,
            7 => Ending::Returned,
            _ => Ending::Cancelled(reason),
        }))
    }
}

/// An ending's kind and reason.
pub(crate) fn ending_cells(ending: Option<&Ending>) -> (Option<i64>, Option<&Text>) {
    match ending {
        None => (None, None),
        Some(Ending::Completed) => (Some(0), None),
        Some(Ending::Terminated) => (Some(1), None),
        Some(Ending::Interrupted) => (Some(2), None),
        Some(Ending::Failed(code)) => (Some(3), Some(code)),
        Some(Ending::Cancelled(reason)) => (Some(4), reason.as_ref()),
        Some(Ending::Rejected) => (Some(5), None),
        Some(Ending::Unneeded) => (Some(6), None),
        Some(Ending::Returned) => (Some(7), None),
    }
}

/// Stores a type as an integer, given the ways there and back.
macro_rules! integer {
    ($type:ty, $to:expr, $from:expr) => {
        impl ToCell for $type {
            fn cell(&self) -> Cell<'_> {
                let to: fn($type) -> i64 = $to;
                Cell::Integer(to(*self))
            }
        }

        impl FromCell<'_> for $type {
            fn from_cell(cell: Cell<'_>) -> Option<Self> {
                let from: fn(i64) -> Option<$type> = $from;
                if let Cell::Integer(number) = cell { from(number) } else { None }
            }
        }
    };
}

integer!(i64, |n| n, Some);
integer!(u64, u64::cast_signed, |n| n.try_into().ok());
integer!(i32, i64::from, |n| n.try_into().ok());
integer!(u32, i64::from, |n| n.try_into().ok());
integer!(bool, i64::from, |n| Some(n != 0));
integer!(FamilyId, |id| id.0, |n| Some(FamilyId(n)));
integer!(DefinitionId, |id| id.0, |n| Some(DefinitionId(n)));
integer!(DeploymentId, |id| id.0, |n| Some(DeploymentId(n)));
integer!(ProxyId, |id| id.0, |n| Some(ProxyId(n)));
integer!(RunnerId, |id| id.0, |n| Some(RunnerId(n)));
integer!(Position, |position| position.0, |n| Some(Position(n)));
integer!(CatalogueRevision, |revision| revision.0, |n| Some(CatalogueRevision(n)));
integer!(LocalId, |id| id.0.into(), |n| n.try_into().ok().map(LocalId));
integer!(NodeIx, |node| node.0.into(), |n| n.try_into().ok().map(NodeIx));
integer!(Moment, |moment| moment.0, |n| Some(Moment(n)));
integer!(Timestamp, |time| Moment::from(time).0, |n| Some(Moment(n).into()));
integer!(Delegation, |state| state as i64, |n| nth(n, [Delegation::Pending, Delegation::Resolved]));
integer!(Hold, |hold| hold as i64, |n| nth(n, [Hold::Waiting, Hold::Paused]));
integer!(Verdict, |verdict| verdict as i64, |n| nth(n, [Verdict::Approved, Verdict::Rejected, Verdict::Abstained]));
integer!(Outcome, |outcome| outcome as i64, |n| {
    use Outcome::{Approved, Cancelled, Completed, Rejected, Terminated};
    nth(n, [Approved, Rejected, Cancelled, Terminated, Completed])
});
integer!(JobKind, |kind| kind as i64, |n| nth(n, [JobKind::Async, JobKind::Timer, JobKind::Worker, JobKind::Signal]));
integer!(SubscriptionKind, |kind| kind as i64, |n| {
    use SubscriptionKind::{Condition, InstanceSignal, Message, Signal};
    nth(n, [Message, Signal, InstanceSignal, Condition])
});

fn nth<T, const N: usize>(index: i64, variants: [T; N]) -> Option<T> {
    variants.into_iter().nth(index.try_into().ok()?)
}

impl ToCell for Cell<'_> {
    fn cell(&self) -> Cell<'_> {
        *self
    }
}

impl ToCell for str {
    fn cell(&self) -> Cell<'_> {
        Cell::Text(self)
    }
}

impl ToCell for Text {
    fn cell(&self) -> Cell<'_> {
        Cell::Text(self)
    }

    fn param(&self) -> Param {
        Param::Text(self.clone())
    }
}

impl ToCell for [u8] {
    fn cell(&self) -> Cell<'_> {
        Cell::Bytes(self)
    }
}

impl<T: ToCell + ?Sized> ToCell for &T {
    fn cell(&self) -> Cell<'_> {
        T::cell(self)
    }

    fn param(&self) -> Param {
        T::param(self)
    }
}

impl<T: ToCell> ToCell for Option<T> {
    fn cell(&self) -> Cell<'_> {
        self.as_ref().map_or(Cell::Null, T::cell)
    }

    fn param(&self) -> Param {
        self.as_ref().map_or(Param::Plain(Cell::Null), T::param)
    }
}

impl<'a> FromCell<'a> for &'a str {
    fn from_cell(cell: Cell<'a>) -> Option<Self> {
        if let Cell::Text(text) = cell { Some(text) } else { None }
    }
}

impl FromCell<'_> for Text {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        <&str>::from_cell(cell).map(Self::from)
    }
}

impl FromCell<'_> for Dialect {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        <&str>::from_cell(cell)?.parse().ok()
    }
}

impl<'a> FromCell<'a> for &'a [u8] {
    fn from_cell(cell: Cell<'a>) -> Option<Self> {
        if let Cell::Bytes(bytes) = cell { Some(bytes) } else { None }
    }
}

impl<'a, T: FromCell<'a>> FromCell<'a> for Option<T> {
    fn from_cell(cell: Cell<'a>) -> Option<Self> {
        if cell == Cell::Null { Some(None) } else { T::from_cell(cell).map(Some) }
    }
}

/// The parameters of a statement that runs now.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { &[$($crate::sql::ToCell::cell(&$value)),*] };
}

/// The parameters of a statement that runs later.
macro_rules! params {
    ($($value:expr),* $(,)?) => { [$($crate::sql::ToCell::param(&$value)),*] };
}

pub(crate) use {cells, params};
