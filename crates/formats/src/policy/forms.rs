//! The form that a policy gives a step whose file declares none.

use agendum_expr::{DatePattern, Text};
use agendum_model::{Access, FieldKind, FieldPolicy, FormField, Node, NodeKind};

const DATE_PATTERN: &str = "yyyy-MM-dd";

pub fn declare(node: &mut Node) {
    let (form, policy) = match (&mut node.kind, &node.policy) {
        (NodeKind::User(task), Some(policy)) => (&mut task.form, policy),
        (NodeKind::Start(start), Some(policy)) => (&mut start.form, policy),
        _ => return,
    };
    if form.fields.is_empty() {
        let described = policy.fields.iter().filter(|(_, field)| field.kind.is_some() || field.label.is_some());
        form.fields = described.map(|(name, field)| form_field(name, field)).collect();
    }
}

fn form_field(name: &Text, field: &FieldPolicy) -> FormField {
    FormField {
        id: name.clone(),
        label: field.label.clone(),
        kind: field.kind.as_ref().map_or(FieldKind::String, kind),
        readable: field.access != Access::Hidden,
        writable: field.access >= Access::Edit,
        required: field.access == Access::Required,
        variable: None,
        expression: None,
        default: None,
        constraints: Vec::new(),
    }
}

fn kind(name: &Text) -> FieldKind {
    match name.as_str() {
        "string" => FieldKind::String,
        "long" => FieldKind::Long,
        "double" => FieldKind::Double,
        "boolean" => FieldKind::Boolean,
        "date" if let Ok(pattern) = DatePattern::parse_pattern(DATE_PATTERN) => {
            FieldKind::Date { pattern, written: DATE_PATTERN.into() }
        }
        _ => FieldKind::Custom(name.clone()),
    }
}
