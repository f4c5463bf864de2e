//! The rule: which names are hidden from whom.

use std::sync::Arc;

use agendum_expr::Variables;
use agendum_model::{Access, Definition, Form, FormField, Node, NodeIx, NodeKind};

use super::records::{ATTACHMENTS, COMMENTS};

/// What someone sees of one instance's variables.
#[derive(Clone)]
pub(crate) enum Sight {
    /// The host, the starter and administrators.
    All,
    /// All but what each of their steps hides.
    Seated(Arc<Definition>, Vec<NodeIx>),
    /// All but what any step of the family hides.
    Reader(Arc<[Arc<Definition>]>),
    /// Someone with no part in the family.
    Nothing,
}

impl Sight {
    pub fn shows(&self, name: &str) -> bool {
        let shows = |node: &Node| access_at(node, name) != Access::Hidden;
        match self {
            Self::All => true,
            Self::Seated(model, steps) => steps.iter().any(|&step| shows(&model[step])),
            Self::Reader(models) => models.iter().flat_map(|model| &model.nodes).all(shows),
            Self::Nothing => false,
        }
    }

    pub fn shows_every_variable(&self) -> bool {
        let nodes: Vec<&Node> = match self {
            Self::All => return true,
            Self::Nothing => return false,
            Self::Seated(model, steps) => steps.iter().map(|&step| &model[step]).collect(),
            Self::Reader(models) => models.iter().flat_map(|model| &model.nodes).collect(),
        };
        // Among these, `*` stands for the variables that no step names.
        let named = nodes.into_iter().flat_map(|node| &node.policy).flat_map(|policy| policy.fields.keys());
        named.filter(|name| ![COMMENTS, ATTACHMENTS].contains(&name.as_str())).all(|name| self.shows(name))
    }

    /// A form's field may keep its value under another name.
    pub fn shows_field(&self, id: &str) -> bool {
        let models = match self {
            Self::All | Self::Nothing => &[],
            Self::Seated(model, _) => std::slice::from_ref(model),
            Self::Reader(models) => &models[..],
        };
        let forms = models.iter().flat_map(|model| &model.nodes).filter_map(form_of);
        let mut namesakes = forms.flat_map(|form| &form.fields).filter(|field| field.id == id);
        self.shows(id) && namesakes.all(|field| variables_of(field).iter().all(|name| self.shows(name)))
    }

    pub fn keep(&self, mut variables: Variables) -> Variables {
        variables.retain(|name, _| self.shows(name));
        variables
    }
}

pub(crate) fn access_at(node: &Node, name: &str) -> Access {
    node.policy.as_ref().map_or(Access::Edit, |policy| policy.access(name))
}

/// Where a field's value lives.
pub(crate) fn variables_of(field: &FormField) -> Vec<agendum_expr::Text> {
    match (&field.variable, &field.expression) {
        (None, Some(expression)) => expression.names(),
        (variable, _) => vec![variable.as_ref().unwrap_or(&field.id).clone()],
    }
}

pub(crate) fn form_of(node: &Node) -> Option<&Form> {
    match &node.kind {
        NodeKind::User(task) => Some(&task.form),
        NodeKind::Start(start) => Some(&start.form),
        _ => None,
    }
}
