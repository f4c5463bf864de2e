//! Finding people's tasks at a cost that follows the page, however many they have.
//!
//! An index holds each party's tasks in order of age, so a list is a merger of a few that are already sorted.

use agendum_expr::Text;

use super::TaskQuery;
use super::run::push_condition;
use crate::sql::Param;

/// Of one kind of party. Any more parties share ways, and the tasks of a shared way must be sorted.
const MAX_WAYS: usize = 16;

/// Leads by index to some of a query's matches. It decides nothing: the query's conditions do.
#[derive(Clone, Debug)]
pub(super) struct Way {
    kind: Kind,
    parties: Vec<Text>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Held,
    OfferedToUser,
    OfferedToGroup,
}

impl TaskQuery {
    /// Says that every match is open, and stands in one of these relations to one of its parties.
    pub(super) fn found_by(self, relations: &[(Kind, &[Text])]) -> Self {
        let ways = relations.iter().flat_map(|&(kind, parties)| {
            let shares = parties.chunks(parties.len().div_ceil(MAX_WAYS).max(1));
            shares.map(move |parties| Way { kind, parties: parties.into() })
        });
        let query = Self { ways: ways.collect(), ..self };
        if query.ways.is_empty() { query.none() } else { query.and("r.open = 1", []) }
    }
}

impl Way {
    pub fn params(&self) -> impl Iterator<Item = Param> {
        self.parties.iter().cloned().map(Param::Text)
    }

    /// Makes a `SELECT` of tasks go this way. Its parameters are numbered after the `earlier` ones.
    pub fn lead(&self, select: &str, earlier: usize) -> String {
        let is_party = format!("IN ({})", vec!["?"; self.parties.len()].join(", "));
        let (mut select, condition) = match self.kind {
            Kind::Held => (select.to_owned(), format!("r.assignee {is_party}")),
            Kind::OfferedToUser | Kind::OfferedToGroup => {
                // The database knows of the order only if it is named by the columns of the index.
                let select = select.replace("r.position", "o.position").replace("r.local", "o.owner");
                let is_group = u8::from(matches!(self.kind, Kind::OfferedToGroup));
                let offer = format!("o.offered = 1 AND o.is_group = {is_group} AND o.party {is_party}");
                let select = select.replacen(" FROM ", " FROM links o CROSS JOIN ", 1);
                (select, offer + " AND r.family = o.family AND r.local = o.owner")
            }
        };
        push_condition(&mut select, &condition, earlier);
        select
    }
}
