//! Users and groups. Those that the engine knows stay as they are, and passwords stay behind.

use agendum::{Group, Organisation, Text, User};
use foldhash::HashSet;

use crate::source::{Groups, Row};
use crate::{Result, Run, Tally};

impl Run<'_> {
    pub(crate) fn people(&mut self) -> Result<()> {
        let mut memberships = Groups::default();
        memberships
            .add(self.source.select("*", "id_membership", "1 = 1 ORDER BY group_id_")?, |row| row.get("user_id"));
        let shown = if self.source.has("id_user", "display_name") { ", display_name_" } else { "" };
        let users =
            self.source.select(&format!("id_, first_, last_, email_{shown}"), "id_user", "id_ <> '' ORDER BY id_")?;
        let users: Vec<_> = users.iter().map(|row| user(row, &memberships)).collect();
        let groups: Vec<_> = self.source.select("*", "id_group", "id_ <> '' ORDER BY id_")?.iter().map(group).collect();
        let merge = |organisation: &mut Organisation| {
            (add(&mut organisation.users, &users, |user| &user.id), add(&mut organisation.groups, &groups, |it| &it.id))
        };
        let mut tallies = merge(&mut self.engine.organisation()?);
        if !self.report.dry_run && tallies.0.imported + tallies.1.imported > 0 {
            tallies = self.engine.edit_organisation(|organisation| Ok(merge(organisation)))?;
        }
        (self.report.users, self.report.groups) = tallies;
        Ok(())
    }
}

fn add<T: Clone>(own: &mut Vec<T>, theirs: &[T], id: impl Fn(&T) -> &Text) -> Tally {
    let mut known: HashSet<_> = own.iter().map(|it| id(it).clone()).collect();
    let before = own.len();
    own.extend(theirs.iter().filter(|it| known.insert(id(it).clone())).cloned());
    let imported = (own.len() - before) as u64;
    Tally { imported, present: theirs.len() as u64 - imported, failed: 0 }
}

fn user(row: &Row, memberships: &Groups) -> User {
    let (first_name, last_name) = (row.text("first"), row.text("last"));
    let parts: Vec<_> = [first_name.as_deref(), last_name.as_deref()].into_iter().flatten().collect();
    let is_chinese = parts.concat().chars().all(|character| ('\u{3400}'..='\u{9fff}').contains(&character));
    let joined = (!parts.is_empty()).then(|| parts.join(if is_chinese { "" } else { " " }).into());
    let groups = memberships.of(row.id()).iter().filter_map(|membership| membership.text("group_id")).collect();
    let name = row.text("display_name").or(joined);
    User { name, first_name, last_name, email: row.text("email"), groups, ..User::new(row.id()) }
}

fn group(row: &Row) -> Group {
    Group { id: row.id().into(), name: row.text("name"), kind: row.text("type") }
}
