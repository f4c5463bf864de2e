//! The field permissions that light files have of their own.

use agendum_expr::Text;
use agendum_model::{Access, Extension, FieldPolicy, Node, NodeKind};

/// How the variables of a JSON model's form begin. A permission may leave it out.
const FORM_PREFIX: &str = "f_";

/// Unless the policy has fields. Other variables stay writable, since these files steer by them.
pub fn add_permissions(node: &mut Node) {
    if !matches!(node.kind, NodeKind::User(_)) || node.policy.as_ref().is_some_and(|policy| !policy.fields.is_empty()) {
        return;
    }
    let own = node.extensions.iter().filter(|extension| extension.namespace.is_empty());
    let permissions: Vec<_> = own.flat_map(permissions).filter(|(_, access)| *access != Access::Edit).collect();
    if !permissions.is_empty() {
        let all = permissions.into_iter().chain([("*".into(), Access::Edit)]);
        node.policy.get_or_insert_default().fields =
            all.map(|(name, access)| (name, FieldPolicy { access, ..FieldPolicy::default() })).collect();
    }
}

fn permissions(extension: &Extension) -> Vec<(Text, Access)> {
    if extension.name == "field" {
        return attribute(extension, "name").map(|name| (name.into(), field_access(extension))).into_iter().collect();
    }
    let Some(name) = extension.name.strip_prefix("PERMISSION_") else { return Vec::new() };
    let access = match extension.text.as_str() {
        "1" => Access::Read,
        "3" => Access::Hidden,
        _ => Access::Edit,
    };
    let prefixed = (!name.starts_with(FORM_PREFIX)).then(|| format!("{FORM_PREFIX}{name}").into());
    [name.into()].into_iter().chain(prefixed).map(|name| (name, access)).collect()
}

fn field_access(field: &Extension) -> Access {
    let says = |name, value: &str| {
        let mut named = field.children.iter().filter(|attr| attribute(attr, "name") == Some(name));
        named.any(|attr| attribute(attr, "value") == Some(value))
    };
    match (says("visible", "false"), says("readonly", "true")) {
        (true, _) => Access::Hidden,
        (false, true) => Access::Read,
        (false, false) => Access::Edit,
    }
}

fn attribute<'e>(element: &'e Extension, name: &str) -> Option<&'e str> {
    element.attributes.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
}
