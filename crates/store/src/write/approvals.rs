//! What acts leave for people's lists: copies, and who has done a task.

use std::collections::BTreeMap;

use agendum_core::approval::Act;
use agendum_core::{Ending, Event, Task};
use agendum_expr::Text;
use agendum_model::OperationKind;

use super::rows::{Ended, Rows};
use crate::sql::{Param, params};

const PUT_COPY: &str =
    "INSERT INTO copies (family, instance, reader, sender, sent, position) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
    ON CONFLICT (family, instance, reader)
    DO UPDATE SET sender = excluded.sender, sent = excluded.sent, position = excluded.position, read = NULL";

/// A seat whose turn has not come has no task, so this row is the only way to find it by its holder.
const PUT_QUEUED: &str =
    "INSERT INTO links (family, owner, is_group, party, role, offered) VALUES (?1, ?2, 0, ?3, 'queued', 1)";

const DELETE_QUEUED: &str = "DELETE FROM links WHERE family = ?1 AND owner = ?2";

impl<'a> Rows<'a> {
    pub(super) fn push_queued_seats(&mut self) {
        for change in self.tables.seats.changes() {
            let [before, after] = [change.before, change.after].map(|seat| seat?.queued_holder());
            if before.is_some() && before != after {
                self.statements.push(DELETE_QUEUED, params![self.family, change.key]);
            }
            if after.is_some() && before != after {
                self.statements.push(PUT_QUEUED, params![self.family, change.key, after]);
            }
        }
    }

    pub(super) fn push_copies(&mut self) {
        let acts = self.acts().filter(|act| act.operation == OperationKind::Copy);
        let latest: BTreeMap<_, _> =
            acts.flat_map(|act| act.people.iter().map(move |reader| ((act.instance, reader), act))).collect();
        for ((instance, reader), act) in latest {
            let row = params![self.family, instance, reader, self.author(act), self.changes.entry.at];
            self.statements.push(PUT_COPY, row.into_iter().chain([Param::Position]));
        }
    }

    /// The actor, if they answered, returned or completed a task. Not so if a rule answered it, or it just closed.
    pub(super) fn doer(&self, ended: &Ended<'a, Task>) -> Option<&'a Text> {
        match ended.act {
            Some(act) => self.author(act),
            None if *ended.ending != Ending::Completed => None,
            None => ended.actor.filter(|&actor| ended.by == Some(actor)),
        }
    }

    fn acts(&self) -> impl Iterator<Item = &'a Act> + use<'a> {
        self.changes.entry.events.iter().filter_map(|event| match event {
            Event::Acted(act) => Some(&**act),
            _ => None,
        })
    }

    fn author(&self, act: &Act) -> Option<&'a Text> {
        self.changes.entry.actor.as_ref().filter(|_| act.rule.is_none())
    }
}
