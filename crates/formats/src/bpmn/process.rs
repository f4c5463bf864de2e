//! One process, from its element to a definition.

use agendum_expr::Text;
use agendum_model::{Definition, HistoryLevel, IdTable, PartyKind};

use super::outline::Outline;
use super::problems::*;
use super::site::{Process, Site};
use super::user_task::parties;
use super::wiring::Graph;
use super::{Model, leftovers, throw};
use crate::xml::Element;

pub(super) fn compile<'a>(element: Element<'a>, model: &Model<'a>, numbering: &[IdTable]) -> Option<Definition> {
    let outline = Outline::survey(element, numbering)?;
    let links = throw::links(&outline, model);
    let mut process = Process { model, outline: &outline, links, job_priority: None, task_priority: None };
    let site = Site::new(&outline.nodes[0], &process);
    (process.job_priority, process.task_priority) =
        (site.vendor_expression(element, "jobPriority"), site.vendor_expression(element, "taskPriority"));

    let site = Site::new(&outline.nodes[0], &process);
    let graph = Graph::compile(&process, &site);
    graph.check();
    let mut definition = Definition {
        policy: Default::default(),
        nodes: graph.nodes,
        flows: graph.flows,
        dialect: model.dialect,
        rules: model.dialect.rules(),
        resource: element.file.report.file.clone(),
        category: model.category.clone(),
        version_tag: element.vendor_text("versionTag"),
        history_level: history_level(element),
        history_days: history_days(element),
        starter_users: starters(element, "candidateStarterUsers", PartyKind::User),
        starter_groups: starters(element, "candidateStarterGroups", PartyKind::Group),
        event_listeners: element.extensions("eventListener").filter_map(|one| site.event_listener(one)).collect(),
        diagram: model.drawings.of(&outline),
    };
    for node in &outline.nodes {
        definition.nodes[node.index.0 as usize].extensions = leftovers::extensions(node.element);
    }
    leftovers::warn(element);
    Some(definition)
}

fn history_level(process: Element) -> Option<HistoryLevel> {
    process.extension("historyLevel")?.text()?.choose(&[
        ("none", HistoryLevel::None),
        ("instance", HistoryLevel::Instance),
        ("task", HistoryLevel::Task),
        ("activity", HistoryLevel::Activity),
        ("audit", HistoryLevel::Audit),
        ("full", HistoryLevel::Full),
    ])
}

fn history_days(process: Element) -> Option<u32> {
    let written = process.vendor("historyTimeToLive")?;
    let days = written.strip_prefix('P').and_then(|period| period.strip_suffix('D')).unwrap_or(&written).parse().ok();
    if days.is_none() {
        written.report(BAD_SETTING, format_args!("{written} is no number of days, such as 30 or P30D"));
    }
    days
}

fn starters(process: Element, attribute: &str, kind: PartyKind) -> Vec<Text> {
    let listed = process.vendor(attribute);
    let assigned = process.extensions("potentialStarter").flat_map(parties).filter(|(party, _)| *party == kind);
    listed.iter().flat_map(|list| list.items().map(Text::new)).chain(assigned.map(|(_, name)| name.into())).collect()
}
