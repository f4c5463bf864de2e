//! Moving tokens: which ones go, and under which the new ones are put.
//!
//! A target is started in the innermost scope that it shares with what closes, once in each round that had some of
//! that. Scopes that are left empty close too.

use std::collections::{BTreeMap, BTreeSet};

use agendum_expr::Text;
use agendum_model::{NodeIx, ScopeKind, phrase};

use super::landing::{Descent, Landing};
use super::terrain::Terrain;
use super::{Move, unfit};
use crate::approval::repairs;
use crate::element::{reseat, scope};
use crate::step::{At, Manner};
use crate::{Ending, Id, Kind, LocalId, Purpose, Result, Step, Wait, chart};

pub(crate) fn perform<'a>(step: &mut Step<'a>, root: At<'a>, request: &Move, reason: Option<Text>) -> Result<()> {
    step.require_active(root.instance)?;
    require_running(step, root)?;
    let (sources, terrain) = (sources(step, root, request)?, Terrain::of(root.definition));
    let within = request.within.map(|id| token_of(step, id)).transpose()?;
    let mut landings = Vec::new();
    for target in targets(root, request)? {
        landings.extend(landings_for(step, root, &terrain, target, &sources, within)?);
    }
    if sources.is_empty() && landings.is_empty() {
        return Err(unfit(phrase!("empty-move", "a move needs something to close or a node to start at")));
    }
    let doomed = with_emptied_scopes(step, root, &sources, &landings)?;
    repairs::take_back_answers(step, root, &sources, &landings.iter().filter_map(Landing::target).collect::<Vec<_>>())?;
    let (ending, manner) =
        (Ending::Cancelled(reason), if request.silent { Manner::Silently } else { Manner::ByTheRules });
    let mut descent = Descent::new(&terrain, &ending, manner);
    for at in doomed {
        // A chart's token keeps its name, variables and timers wherever it goes.
        if !(at.is_steered() && descent.takes_along(step, at, &landings)?) && step.is_alive(at.token) {
            close(step, at, &ending, manner)?;
        }
    }
    descent.land_all(step, landings)
}

/// Refuses an instance that is kept only for the work that it left open.
pub(crate) fn require_running(step: &Step<'_>, root: At<'_>) -> Result<()> {
    step.instance(root.instance)?.conclusion.map_or(Ok(()), |_| Err(step.wrong_state(root.instance, "has ended")))
}

/// Cancels a token, and lets what waited only for its end go on.
fn close<'a>(step: &mut Step<'a>, at: At<'a>, ending: &Ending, manner: Manner) -> Result<()> {
    remove(step, at, ending, manner)?;
    match at.purpose {
        Purpose::Round(index) => reseat::skip_round(step, step.at(at.scope())?, index),
        Purpose::Compensate | Purpose::Revisit if is_compensating(step, at.scope()) => {
            scope::settle(step, step.at(at.scope())?, at.index)
        }
        _ => Ok(()),
    }
}

pub(crate) fn remove<'a>(step: &mut Step<'a>, at: At<'a>, ending: &Ending, manner: Manner) -> Result<()> {
    repairs::end_pauses(step, at.token)?;
    step.cancel_as(at.token, ending, manner)
}

fn is_compensating(step: &Step<'_>, token: LocalId) -> bool {
    step.token(token).is_ok_and(|token| token.purpose == Purpose::Revisit || token.wait == Some(Wait::Compensation))
}

/// The token with this id, or that of this task or job.
pub(super) fn token_of<'a>(step: &Step<'a>, id: Id) -> Result<At<'a>> {
    if id.family != step.state.family() {
        return Err(unfit(phrase!("other-instance", "{id} belongs to another instance", id)));
    }
    step.at(super::locate(step, id.local)?.token)
}

fn node(root: At<'_>, id: &Text) -> Result<NodeIx> {
    let found = root.definition.find(id).filter(|&index| index != NodeIx::PROCESS);
    found.ok_or_else(|| {
        unfit(phrase!("no-such-node", "process `{process}` has no node `{id}`", process = root.definition.key(), id))
    })
}

fn targets(root: At<'_>, request: &Move) -> Result<BTreeSet<NodeIx>> {
    request.to.iter().map(|id| node(root, id)).collect()
}

/// From the token above this one outward, through calls.
fn ancestors<'s, 'a>(step: &'s Step<'a>, at: At<'a>) -> impl Iterator<Item = At<'a>> + use<'s, 'a> {
    std::iter::successors(Some(at), |&at| step.above(at).ok().flatten()).skip(1)
}

/// The instance's running tokens at a node, oldest first. In a chart, a group stands for the nodes inside it.
pub(crate) fn tokens_at(step: &Step<'_>, root: At<'_>, node: NodeIx) -> Vec<LocalId> {
    let levels = if root.is_steered() { usize::MAX } else { 1 };
    let running =
        step.state.tables().tokens.iter().filter(|(_, it)| it.instance == root.instance && it.wait != Some(Wait::Over));
    running
        .filter(|(_, it)| root.definition.outward(it.node).take(levels).any(|it| it == node))
        .map(|(&id, _)| id)
        .collect()
}

/// The tokens that are to go, without those that are inside others of them.
fn sources<'a>(step: &Step<'a>, root: At<'a>, request: &Move) -> Result<Vec<At<'a>>> {
    let mut found = BTreeMap::new();
    for id in &request.from {
        let tokens = tokens_at(step, root, node(root, id)?);
        if tokens.is_empty() {
            return Err(unfit(phrase!(
                "no-token-at",
                "instance {instance} has no token at `{id}`",
                instance = step.id(root.instance),
                id
            )));
        }
        for token in tokens {
            found.insert(token, step.at(token)?);
        }
    }
    for &id in &request.tokens {
        let at = token_of(step, id)?;
        if step.token(at.token)?.wait == Some(Wait::Over) || ancestors(step, at).all(|it| it.token != root.token) {
            return Err(unfit(phrase!(
                "no-running-token",
                "{id} is no running token inside instance {instance}",
                id,
                instance = step.id(root.instance)
            )));
        }
        found.insert(at.token, at);
    }
    Ok(found.values().copied().filter(|&at| ancestors(step, at).all(|it| !found.contains_key(&it.token))).collect())
}

fn landings_for<'a>(
    step: &Step<'a>,
    root: At<'a>,
    terrain: &Terrain,
    target: NodeIx,
    sources: &[At<'a>],
    within: Option<At<'a>>,
) -> Result<Vec<Landing>> {
    // The nodes at which the tokens above the new one stand, and then its own.
    let mut path: Vec<_> = match root.is_steered() {
        true => [target].into_iter().chain(terrain.forks_around(target).iter().rev().copied()).collect(),
        false => root.definition.outward(target).take_while(|&node| node != NodeIx::PROCESS).collect(),
    };
    path.reverse();
    let place = |at: At<'_>| path.iter().position(|&node| node == at.index).filter(|_| at.instance == root.instance);
    let depth_inside = |at: At<'_>| match place(at) {
        _ if at.token == root.token => Some(0),
        Some(place) if place + 1 < path.len() && !at.is_whole() && at.purpose != Purpose::Revisit => Some(place + 1),
        // An action has given it children, which may go anywhere onward.
        None if at.instance == root.instance && at.is_steered() && !at.is_steered_fork() => {
            terrain.from(at.index).contains(target).then_some(path.len() - 1)
        }
        _ => None,
    };
    let mut anchors = BTreeMap::<_, Vec<_>>::new();
    if let Some(at) = within {
        let is_fit =
            [at].into_iter().chain(ancestors(step, at)).all(|it| sources.iter().all(|gone| gone.token != it.token));
        let depth = depth_inside(at).filter(|_| is_fit && step.token(at.token).is_ok_and(|it| it.frame.is_some()));
        let problem = || {
            unfit(phrase!(
                "not-inside",
                "`{node}` is not inside token {token}",
                node = root.on(target).node.id,
                token = step.id(at.token)
            ))
        };
        anchors.insert((depth.ok_or_else(problem)?, at.token, false), sources.to_vec());
    }
    for &source in sources.iter().filter(|_| within.is_none()) {
        let anchor = match place(source).filter(|_| source.is_round()) {
            Some(place) => Some((place + 1, source.token, true)),
            None => ancestors(step, source).find_map(|at| Some((depth_inside(at)?, at.token, false))),
        };
        anchors.entry(anchor.unwrap_or((0, root.token, false))).or_default().push(source);
    }
    let deepest = anchors.keys().next_back().map_or(0, |&(depth, ..)| depth);
    if anchors.is_empty() {
        anchors.insert((0, root.token, false), Vec::new());
    }
    let landing = |((depth, anchor, renews), from): ((usize, LocalId, bool), Vec<At<'a>>)| {
        let trail = repairs::shared_trail(step, from.iter().map(|at| at.token));
        Landing { anchor, renews, path: path[depth - usize::from(renews)..].to_vec(), trail }
    };
    Ok(anchors.into_iter().filter(|((depth, ..), _)| *depth == deepest).map(landing).collect())
}

/// The outermost tokens that go: the sources, or the scopes and calls that have nothing else in them.
fn with_emptied_scopes<'a>(
    step: &Step<'a>,
    root: At<'a>,
    sources: &[At<'a>],
    landings: &[Landing],
) -> Result<Vec<At<'a>>> {
    let mut kept = BTreeSet::new();
    for landing in landings {
        kept.insert(landing.anchor);
        kept.extend(ancestors(step, step.at(landing.anchor)?).map(|at| at.token));
    }
    let (mut doomed, mut remaining) = (BTreeMap::new(), BTreeMap::new());
    let mut unvisited: Vec<_> = sources.iter().copied().filter(|at| !kept.contains(&at.token)).collect();
    while let Some(at) = unvisited.pop() {
        doomed.insert(at.token, at);
        let Some(above) = step.above(at)?.filter(|above| !kept.contains(&above.token)) else { continue };
        let is_ad_hoc = above.node.scope().is_some_and(|scope| matches!(scope.kind, ScopeKind::AdHoc(_)));
        if landings.is_empty() && (at.is_round() || is_ad_hoc || is_compensating(step, above.token)) {
            continue;
        }
        let left = remaining.entry(above.token).or_insert_with(|| inhabitants(step, above));
        *left = left.saturating_sub(usize::from(!chart::is_outrun(step, at.token)));
        match *left {
            0 if above.token == root.token => {
                return Err(unfit(phrase!(
                    "nothing-left",
                    "nothing would be left running; move a token to an end, or cancel the instance"
                )));
            }
            0 if !doomed.contains_key(&above.token) => unvisited.push(above),
            _ => {}
        }
    }
    let is_outermost = |&at: &At<'a>| ancestors(step, at).next().is_none_or(|above| !doomed.contains_key(&above.token));
    Ok(doomed.values().copied().filter(is_outermost).collect())
}

fn inhabitants(step: &Step<'_>, at: At<'_>) -> usize {
    chart::awaited(step, at.token).chain(step.state.owned(at.token, Kind::Callee)).count()
}
