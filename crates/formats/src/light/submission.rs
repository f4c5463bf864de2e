//! The codes by which LogicFlow's applications say what kind of completion they send.

use agendum_expr::Expression;
use agendum_model::{CodedAnswer, Definition, Meaning, NodeKind};

pub const VARIABLE: &str = "submitType";

pub fn give_meaning(definition: &mut Definition) {
    let meanings = [
        ("2", Meaning::Reject),
        ("3", Meaning::Return(Expression::constant("previous"))),
        ("4", Meaning::Return(Expression::variable("taskName"))),
        ("6", Meaning::Return(Expression::constant("starter"))),
    ];
    let answers =
        meanings.map(|(value, meaning)| CodedAnswer { variable: VARIABLE.into(), value: value.into(), meaning });
    for node in &mut definition.nodes {
        if let NodeKind::User(task) = &mut node.kind {
            task.coded_answers = answers.to_vec();
        }
    }
}
