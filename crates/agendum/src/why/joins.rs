//! What has come to a join, what it awaits, and what holds that up.

use std::collections::BTreeMap;

use agendum_analysis::Feeders;
use agendum_core::{LocalId, Mark, Wait};
use agendum_model::{FlowIx, NodeIx, NodeKind, Phrase, phrase};

use super::{Branch, Chance, Finding, Here, Inquiry, NAMED, ReasonKind};

/// A branch that has yet to come, with the words for it.
struct Awaited {
    branch: Branch,
    words: Phrase,
}

impl Inquiry<'_> {
    /// A join may await a token that stands at another, so each is explained after those that it awaits.
    pub(super) fn explain_joins(&mut self, youngest_first: impl Iterator<Item = LocalId>) {
        let mut pending = BTreeMap::<(LocalId, NodeIx), Vec<LocalId>>::new();
        let tokens = &self.state.tables().tokens;
        for (id, token) in youngest_first.filter_map(|id| Some((id, tokens.get(&id)?))) {
            let has_forked = token.parent.is_some()
                && self.children.contains_key(&id)
                && self.models[&token.instance].chart().is_some();
            if has_forked {
                let finding = self.here(id).map(|here| self.of_fork(here));
                self.findings.entry(id).or_default().extend(finding);
            } else if let (Some(Wait::Join), Some(scope)) = (token.wait, token.parent) {
                pending.entry((scope, token.node)).or_default().insert(0, id);
            }
        }
        while let Some((_, arrivals)) = pending.pop_last() {
            self.explain_join(&arrivals, &mut pending);
        }
    }

    fn explain_join(&mut self, arrivals: &[LocalId], pending: &mut BTreeMap<(LocalId, NodeIx), Vec<LocalId>>) {
        let Some(here) = self.here(arrivals[0]) else { return };
        let comers = self.comers(here, arrivals);
        let held = comers.iter().filter_map(|&(_, token)| self.here(token?));
        let earlier: Vec<_> = held.filter_map(|it| pending.remove(&(it.token.parent?, it.token.node))).collect();
        earlier.iter().for_each(|others| self.explain_join(others, pending));
        let finding = self.here(arrivals[0]).map(|here| self.of_join(here, arrivals, &comers));
        self.findings.entry(arrivals[0]).or_default().extend(finding);
    }

    /// The flows that a join still needs, each with the nearest token that can come by it.
    fn comers(&self, join: Here<'_>, arrivals: &[LocalId]) -> Vec<(Option<FlowIx>, Option<LocalId>)> {
        let (model, node) = (join.model, &join.model[join.token.node]);
        let siblings = join.token.parent.and_then(|scope| self.children.get(&scope)).into_iter().flatten();
        let others: Vec<_> = siblings.filter_map(|&id| self.here(id)).filter(|it| !arrivals.contains(&it.id)).collect();
        let mut feeders = self.feeders.borrow_mut();
        let feeders = feeders.entry(join.token.instance).or_insert_with(|| Feeders::new(model));
        let comer_by = |flow: FlowIx| {
            let on_its_way = others.iter().find(|it| it.token.via == Some(flow) && it.token.node == join.token.node);
            let upstream =
                || feeders.of(model, flow).into_iter().find_map(|at| others.iter().find(|it| it.token.node == at));
            on_its_way.or_else(upstream).map(|it| it.id)
        };
        if let NodeKind::Inclusive(upstream) = &node.kind {
            let by_flow: Vec<_> = node.incoming.iter().map(|&flow| (flow, comer_by(flow))).collect();
            let flow_of = |token| by_flow.iter().find(|(_, comer)| *comer == Some(token)).map(|&(flow, _)| flow);
            let awaited =
                others.iter().filter(|it| it.token.node == join.token.node || upstream.contains(it.token.node));
            return awaited.map(|it| (flow_of(it.id), Some(it.id))).collect();
        }
        let has_come =
            |flow: &FlowIx| arrivals.iter().any(|&id| self.here(id).is_some_and(|it| it.token.via == Some(*flow)));
        node.incoming.iter().filter(|flow| !has_come(flow)).map(|&flow| (Some(flow), comer_by(flow))).collect()
    }

    fn of_join(&self, join: Here<'_>, arrivals: &[LocalId], comers: &[(Option<FlowIx>, Option<LocalId>)]) -> Finding {
        let (model, family) = (join.model, self.state.family());
        let (mut arrived, mut names) = (Vec::new(), Vec::new());
        for token in arrivals.iter().filter_map(|&id| self.here(id)) {
            let from = token.token.via.map(|flow| model[flow].source);
            names.push(
                from.map_or_else(|| phrase!("moved-token", "a token that was moved there"), |from| join.name_of(from)),
            );
            arrived.push(Branch {
                flow: token.token.via.map(|flow| model[flow].id.clone()),
                node: model[from.unwrap_or(join.token.node)].id.clone(),
                token: Some(family.id(token.id)),
                chance: Chance::CanCome,
            });
        }
        let awaited = comers.iter().filter_map(|&(flow, token)| match token {
            Some(token) => self.awaited(flow, token),
            None => flow.map(|flow| never_by(join, flow)),
        });
        let (awaited, words): (Vec<_>, Vec<_>) = awaited.map(|it| (it.branch, it.words)).unzip();
        let stuck = self.outlooks.get(&join.token.instance).into_iter().flat_map(|outlook| &outlook.joins);
        let (can_hang, never_fires) =
            stuck.filter(|it| it.node == join.token.node).fold((false, false), |_, it| (true, it.never_fires));
        // A join that counts arrivals can fire without a branch, if another comes twice.
        let fires_anyway = self.is_foreseen(join);
        let needed = awaited.iter().filter(|branch| branch.token.is_some() || !fires_anyway);
        let worst = needed.map(|branch| branch.chance).max().unwrap_or(Chance::CanCome);
        let chance = if never_fires { Chance::Never } else { worst };
        let prospect = match chance {
            Chance::Never => phrase!("never-goes-on", "; it can never go on"),
            _ if can_hang => phrase!("may-not-go-on", "; on some ways ahead it never goes on"),
            _ => Phrase::nothing(),
        };
        let predicate = phrase!(
            "join-awaits",
            "has {arrived} and awaits {awaited}{prospect}",
            arrived = Phrase::all_of(names, NAMED),
            awaited = in_turn(words),
            prospect
        );
        let finding = self.of_branches(join, predicate, arrived, awaited, chance);
        if chance == Chance::Never { finding.hopeless() } else { finding }
    }

    fn is_foreseen(&self, join: Here<'_>) -> bool {
        self.outlooks.get(&join.token.instance).is_some_and(|outlook| outlook.fired.contains(&join.token.node))
    }

    /// In a chart the token that forked waits, and its children are gone once they have come to the join.
    fn of_fork(&self, parent: Here<'_>) -> Finding {
        let children = self.children.get(&parent.id).into_iter().flatten();
        let counted = children.filter(|&&child| self.state.mark(child, Mark::Outrun).is_none());
        let awaited = counted.filter_map(|&child| self.awaited(None, child));
        let (awaited, words): (Vec<_>, Vec<_>) = awaited.map(|it| (it.branch, it.words)).unzip();
        let chance = awaited.iter().map(|branch| branch.chance).max().unwrap_or(Chance::CanCome);
        self.of_branches(
            parent,
            phrase!("fork-awaits", "awaits {awaited}", awaited = in_turn(words)),
            Vec::new(),
            awaited,
            chance,
        )
    }

    fn of_branches(
        &self,
        here: Here<'_>,
        predicate: Phrase,
        arrived: Vec<Branch>,
        awaited: Vec<Branch>,
        chance: Chance,
    ) -> Finding {
        let finding = self.finding(here, ReasonKind::Join, predicate).with(|reason| {
            let held_at = awaited.iter().filter(|branch| branch.token.is_some()).map(|branch| branch.node.clone());
            reason.elements.extend(held_at.chain(awaited.iter().filter_map(|branch| branch.flow.clone())));
            (reason.arrived, reason.awaited, reason.chance) = (arrived, awaited, chance);
        });
        Finding { predicate: awaits_branches(), ..finding }
    }

    fn awaited(&self, flow: Option<FlowIx>, token: LocalId) -> Option<Awaited> {
        let here = self.here(token)?;
        let (name, main) = (here.name_of(here.token.node), self.main_finding(token));
        let words = match main {
            Some(main) if main.reason.node == here.model[here.token.node].id => {
                phrase!("which", "{name}, which {predicate}", name, predicate = main.predicate)
            }
            Some(main) => phrase!("within", "{name}, in which {inner}", name, inner = main.reason.phrase),
            None => phrase!("which", "{name}, which {predicate}", name, predicate = awaits_branches()),
        };
        let branch = Branch {
            flow: flow.map(|flow| here.model[flow].id.clone()),
            node: here.model[here.token.node].id.clone(),
            token: Some(self.state.family().id(token)),
            chance: main.map_or(Chance::CanCome, |main| main.reason.chance),
        };
        Some(Awaited { branch, words })
    }
}

fn awaits_branches() -> Phrase {
    phrase!("awaits-branches", "is itself waiting for other branches")
}

fn never_by(join: Here<'_>, flow: FlowIx) -> Awaited {
    let flow = &join.model[flow];
    let node = join.model[flow.source].id.clone();
    Awaited {
        branch: Branch { flow: Some(flow.id.clone()), node, token: None, chance: Chance::Never },
        words: phrase!("cut-off", "{name}, to which no token can come any more", name = join.name_of(flow.source)),
    }
}

/// The words for each branch have commas of their own.
fn in_turn(mut words: Vec<Phrase>) -> Phrase {
    const TOLD: usize = 4;
    if let Some(count @ 2..) = words.len().checked_sub(TOLD) {
        words.splice(TOLD.., [phrase!("more", "{count} more", count)]);
    }
    let all = words.into_iter().reduce(|others, next| phrase!("in-turn", "{others}, and {next}", others, next));
    all.unwrap_or_else(|| phrase!("other-tokens", "the other tokens"))
}
