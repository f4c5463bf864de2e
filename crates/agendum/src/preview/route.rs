//! The steps that a rehearsal has come to.

use agendum_core::{LocalId, Party, Role, State, Task};
use agendum_expr::Text;
use agendum_model::{Definition, NodeIx};
use foldhash::{HashMap, HashSet};

use super::{Prospect, RouteStep, Skip};

#[derive(Default)]
pub(super) struct Route {
    steps: Vec<RouteStep>,
    by_visit: HashMap<LocalId, usize>,
    listed: HashSet<(usize, Text)>,
}

impl Route {
    /// Adds a step, unless its visit is there.
    pub fn enter(&mut self, visit: LocalId, model: &Definition, node: NodeIx, prospect: Prospect) {
        if !self.by_visit.contains_key(&visit) {
            self.by_visit.insert(visit, self.steps.len());
            self.add(model, node, prospect);
        }
    }

    pub fn add(&mut self, model: &Definition, node: NodeIx, prospect: Prospect) {
        let node = &model[node];
        self.steps.push(RouteStep {
            process: model.key().clone(),
            node: node.id.clone(),
            name: node.name.clone(),
            people: Vec::new(),
            groups: Vec::new(),
            mode: node.policy.as_ref().and_then(|policy| policy.mode),
            skips: Vec::new(),
            prospect,
        });
    }

    pub fn seat(&mut self, id: LocalId, task: &Task, state: &State) {
        let Some(&index) = self.by_visit.get(&task.visit) else { return };
        let step = &mut self.steps[index];
        if step.prospect == Prospect::Skipped {
            step.prospect = Prospect::Ahead;
        }
        let candidates = state.links(id).filter(|link| link.role == Role::Candidate && task.assignee.is_none());
        for party in task.assignee.clone().map(Party::User).into_iter().chain(candidates.map(|link| link.party.clone()))
        {
            match party {
                Party::User(user) if self.listed.insert((index, user.clone())) => step.people.push(user),
                Party::Group(group) if !step.groups.contains(&group) => step.groups.push(group),
                _ => {}
            }
        }
    }

    pub fn skip(&mut self, visit: LocalId, skip: Skip) {
        if let Some(step) = self.by_visit.get(&visit).map(|&index| &mut self.steps[index]) {
            // A step that has lost its only seat to a rule then passes by the same rule.
            let is_news = skip.user.is_some() || step.skips.iter().all(|earlier| earlier.rule != skip.rule);
            step.skips.extend(is_news.then_some(skip));
        }
    }

    pub fn finish(self) -> Vec<RouteStep> {
        self.steps
    }
}
