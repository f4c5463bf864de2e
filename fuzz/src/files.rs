//! A file goes through all that deploying, checking and drawing do with it.

use std::sync::LazyLock;

use agendum_drawing::Drawing;
use agendum_formats::{Options, Resource, Validation, apply_policies, picture, read};
use agendum_model::{Definition, Diagnostic};

pub fn process(name: &str, bytes: &[u8]) {
    let file = Resource::new(name, bytes);
    let options = Options { validation: Validation::OFF, ..Options::default() };
    show(&read(&file, &Options::default()).diagnostics, bytes);
    let mut definitions = read(&file, &options).definitions;
    show(&apply_policies(&mut definitions, &[]), bytes);
    for definition in &definitions {
        show(&agendum_analysis::check(definition, &definitions), bytes);
    }
    _ = picture(&file, None, &options).map(|picture| Drawing::new(picture).svg());
}

static GOVERNED: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let files = [
        Resource::new("expense.bpmn", &include_bytes!("../../examples/approvals/expense.bpmn")[..]),
        Resource::new("purchase.bpmn", &include_bytes!("../../examples/approvals/purchase.bpmn")[..]),
        Resource::new("timeoff.snaker", &include_bytes!("../../examples/approvals/timeoff.snaker")[..]),
    ];
    files.iter().flat_map(|file| read(file, &Options::default()).definitions).collect()
});

pub fn policy(bytes: &[u8]) {
    show(&apply_policies(&mut GOVERNED.clone(), &[Resource::new("any.policy.yaml", bytes)]), bytes);
}

/// Rendering cuts the text at the diagnostic's place, so it also checks that.
fn show(diagnostics: &[Diagnostic], bytes: &[u8]) {
    if let Some(last) = diagnostics.last() {
        last.render(agendum_formats::decode(bytes).ok().as_deref());
    }
}
