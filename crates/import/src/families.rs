//! Going through the source's root instances and standalone tasks, a page at a time.
//!
//! The engine lists things in the order of their commits, so they are brought over in the order in which they began.

use agendum::adoption::{FormerKind, Story};
use agendum::{FamilyId, Text};

use crate::catalogue::Catalogue;
use crate::error::verdict;
use crate::page::Page;
use crate::roots::{Kind, Phase, Root};
use crate::source::{Groups, Row, Spool};
use crate::story::{self, Models, Told};
use crate::{Progress, Result, Run};

/// As many as share a commit.
const FAMILIES_PER_PAGE: usize = 200;

pub(crate) const ID_TAKEN: &str = "an earlier import has given its id to something that began at another time: \
    that was of another database, or with another time zone. Import into a new database";

impl Run<'_> {
    pub(crate) fn families(
        &mut self,
        kind: Kind,
        phases: &[Phase],
        catalogue: &Catalogue,
        spool: &Spool,
    ) -> Result<()> {
        let (listing, part) = match kind {
            Kind::Instance => ("listing instances", "instances"),
            Kind::Task => ("listing tasks", "standalone tasks"),
        };
        let mut total = 0;
        for &phase in phases {
            spool.list_roots(self.source, kind, phase, |count| {
                total += count;
                (self.progress)(Progress { part: listing, done: total, total: None });
            })?;
        }
        let mut done = 0;
        spool.take_roots(kind, FAMILIES_PER_PAGE, |roots| {
            done += roots.len() as u64;
            let roots = self.new_ones(roots)?;
            match kind {
                Kind::Instance => self.instances(&roots, catalogue, spool)?,
                Kind::Task => self.tasks(&roots, spool)?,
            }
            (self.progress)(Progress { part, done, total: Some(total) });
            Ok(())
        })
    }

    /// Counts and drops those that an earlier import has brought.
    fn new_ones(&mut self, roots: Vec<Root>) -> Result<Vec<Root>> {
        let ids: Vec<Text> = roots.iter().map(|root| root.id.clone()).collect();
        let mut new = Vec::new();
        for (root, successor) in roots.into_iter().zip(self.engine.successors(FormerKind::InFamily, &ids)?) {
            match successor {
                None => new.push(root),
                // A live row's time and its history's may differ by a little.
                Some(known) if root.began.is_some_and(|began| began.0.abs_diff(known.born.0) > 60_000) => {
                    self.fail(&root, ID_TAKEN.into());
                }
                Some(_) => root.tally(&mut self.report).present += 1,
            }
        }
        Ok(new)
    }

    fn instances(&mut self, roots: &[Root], catalogue: &Catalogue, spool: &Spool) -> Result<()> {
        let page = Page::of_instances(self.source, spool, roots.iter().map(|root| root.id.to_string()).collect())?;
        let (models, now) = (Models::of(&page, catalogue, self.stage)?, self.engine.now().into());
        self.adopt(roots, roots.iter().map(|root| story::of_family(&root.id, &page, &models, now)).collect())
    }

    fn tasks(&mut self, roots: &[Root], spool: &Spool) -> Result<()> {
        let ids: Vec<_> = roots.iter().map(|root| root.id.to_string()).collect();
        let page = Page::of_tasks(self.source, spool, &ids)?;
        let mut rows = Groups::default();
        for phase in [Phase::Open, Phase::Ended] {
            rows.add(self.source.by(Kind::Task.table(phase), "id", &ids)?, |row| row.get("id"));
        }
        let row = |root: &Root| rows.of(&root.id).first().expect("the snapshot has what was listed from it");
        let parent = |row: &Row| row.text("parent_task_id").unwrap_or_default();
        // A subtask needs its parent's new id, so it cannot share that one's commit.
        for roots in roots.chunk_by(|_, next| rows.of(&parent(row(next))).is_empty()) {
            let definition = self.stage.standalone_definition()?;
            let model = self.stage.model(definition)?;
            let parents: Vec<_> = roots.iter().map(|root| parent(row(root))).collect();
            let parents = self.engine.successors(FormerKind::InFamily, &parents)?.into_iter();
            let parents = parents.map(|parent| parent.map(|it| FamilyId(it.number).id(it.local)));
            let tell = |(root, parent)| story::of_task(row(root), parent, &page, definition, &model);
            self.adopt(roots, roots.iter().zip(parents).map(tell).collect())?;
        }
        Ok(())
    }

    fn adopt(&mut self, roots: &[Root], told: Vec<Result<Told, String>>) -> Result<()> {
        let mut stories = Vec::<Story>::new();
        let told: Vec<_> =
            told.into_iter().map(|told| told.map(|Told { story, notes }| (stories.push(story), notes).1)).collect();
        let mut outcomes = match self.report.dry_run {
            true => stories.iter().map(|story| self.stage.rehearse_adoption(story)).collect::<Vec<_>>(),
            false => self.engine.adopt(&stories)?.into_iter().map(|outcome| outcome.map(drop)).collect(),
        }
        .into_iter();
        for (root, told) in roots.iter().zip(told) {
            let outcome = match told {
                Ok(notes) => verdict(outcomes.next().expect("each story has an outcome"))?.map(|()| notes),
                refused => refused,
            };
            match outcome {
                Ok(notes) => {
                    root.tally(&mut self.report).imported += 1;
                    notes.into_iter().for_each(|note| self.report.note(root.finding(note)));
                }
                Err(reason) => self.fail(root, reason),
            }
        }
        Ok(())
    }

    fn fail(&mut self, root: &Root, reason: String) {
        root.tally(&mut self.report).failed += 1;
        self.report.problem(root.finding(reason));
    }
}
