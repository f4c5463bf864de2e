//! The expressions at a node or flow, and the values that they would read now.

use agendum_expr::Expression;
use agendum_model::chart::Station;
use agendum_model::{Action, Code, Definition, Flow, Node, NodeKind, Phrase, Source, Trigger};

use super::{Here, Inquiry, NAMED, Reading};
use crate::{Result, Text, Variables};

/// What the engine itself gives to expressions.
const IMPLICIT: [&str; 4] = ["execution", "task", "authenticatedUserId", "executionContext"];

impl Inquiry<'_> {
    pub(super) fn readings(&self, here: Here<'_>, element: &str) -> Result<Vec<Reading>> {
        let mut readings = Vec::new();
        for (element, expression) in expressions_at(here.model, element) {
            let (mut values, mut unset, beans) = (Variables::new(), Vec::new(), expression.receivers());
            for name in expression.names().into_iter().filter(|name| self.view.at(here.id).shows(name)) {
                let variables = &self.state.tables().variables;
                match self.state.lineage(here.id).find_map(|owner| variables.get(&(owner, name.clone()))) {
                    Some(held) => drop(values.insert(name, self.engine.load(self.state.family(), held)?)),
                    None if beans.contains(&name) || IMPLICIT.contains(&name.as_str()) => {}
                    None => unset.push(name),
                }
            }
            readings.push(Reading { element: element.clone(), expression: expression.source().into(), values, unset });
        }
        Ok(readings)
    }
}

/// Such as ` (amount is 500 and rate is not set)`; nothing if no variable is read.
pub(super) fn in_words(readings: &[Reading]) -> String {
    let mut facts = Vec::new();
    for Reading { values, unset, .. } in readings {
        let set = values.iter().map(|(name, value)| format!("{name} is {:.80}", value.to_json().to_string()));
        for fact in set.chain(unset.iter().map(|name| format!("{name} is not set"))) {
            if !facts.contains(&fact) {
                facts.push(fact);
            }
        }
    }
    if facts.is_empty() {
        String::new()
    } else {
        format!(" ({})", Phrase::all_of(facts.iter().map(Phrase::verbatim), NAMED).text)
    }
}

/// Each with the id of the element that has it. A node answers for the conditions of its flows too.
fn expressions_at<'d>(model: &'d Definition, element: &str) -> Vec<(&'d Text, &'d Expression)> {
    let of_flow = |flow: &'d Flow| Some((&flow.id, as_expression(flow.condition.as_ref()?)?));
    let Some(node) = model.find(element).map(|node| &model[node]) else {
        return model.flows.iter().filter(|flow| flow.id == element).filter_map(of_flow).collect();
    };
    let own = of_node(node).into_iter().filter(|expression| expression.as_constant().is_none());
    own.map(|expression| (&node.id, expression))
        .chain(node.outgoing.iter().filter_map(|&flow| of_flow(&model[flow])))
        .collect()
}

fn of_node(node: &Node) -> Vec<&Expression> {
    match (&node.kind, node.trigger()) {
        (_, Some(Trigger::Condition(condition))) => condition.test.iter().filter_map(as_expression).collect(),
        (_, Some(Trigger::Timer(timer))) => vec![&timer.value],
        (NodeKind::Service(task), _) => of_action(&task.action),
        (NodeKind::Decision(decision), _) => decision.chooser.iter().flat_map(of_action).collect(),
        (NodeKind::User(task), _) => task.assignee.iter().chain(task.links.iter().map(|link| &link.names)).collect(),
        (NodeKind::Call(call), _) => vec![&call.target],
        _ if let Some(Station::Decide(Some(action))) = node.station() => of_action(action),
        _ => Vec::new(),
    }
}

fn of_action(action: &Action) -> Vec<&Expression> {
    match action {
        Action::Code { code, .. } => as_expression(code).into_iter().collect(),
        Action::Handler(handler) => {
            let fields = handler.fields.iter().map(|field| &field.value);
            fields.filter_map(|value| if let Source::Code(code) = value { as_expression(code) } else { None }).collect()
        }
    }
}

fn as_expression(code: &Code) -> Option<&Expression> {
    if let Code::Expression(expression) = code { Some(expression) } else { None }
}
