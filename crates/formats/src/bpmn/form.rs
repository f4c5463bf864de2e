//! Form keys, the form properties of Activiti and Flowable, and the form fields of Camunda 7.

use agendum_expr::{DatePattern, Text};
use agendum_model::{Choice, Constraint, FieldKind, Form, FormField};

use super::problems::*;
use super::site::Site;
use crate::xml::Element;

const DEFAULT_DATE_PATTERN: &str = "dd/MM/yyyy";

impl<'a> Site<'a> {
    pub fn form(&self) -> Form {
        let properties = self.element.extensions("formProperty");
        let fields = self.element.extensions("formData").flat_map(|data| data.parts("formField"));
        Form {
            key: self.element.vendor("formKey").or_else(|| self.element.vendor("formRef")).map(|key| self.label(key)),
            fields: properties.chain(fields).filter_map(|field| self.form_field(field)).collect(),
        }
    }

    fn form_field(&self, element: Element<'a>) -> Option<FormField> {
        let either = |name, alias| element.attribute(name).or_else(|| element.attribute(alias));
        let mut field = FormField {
            id: element.required("id", MISSING_SETTING)?.into(),
            label: either("name", "label").map(Text::from),
            kind: field_kind(element)?,
            readable: element.flag("readable").unwrap_or(true),
            writable: element.flag("writable").unwrap_or(true),
            required: element.flag("required").unwrap_or(false),
            variable: element.attribute("variable").map(Text::from),
            expression: element.attribute("expression").map(|expression| self.expression(expression)),
            default: either("default", "defaultValue").map(|default| self.expression(default)),
            constraints: Vec::new(),
        };
        for constraint in element.parts("validation").flat_map(|validation| validation.parts("constraint")) {
            if constrain(&mut field, constraint).is_none() {
                constraint.report_ignored("only required, readonly and fixed bounds on value and length are checked");
            }
        }
        Some(field)
    }
}

fn field_kind(field: Element) -> Option<FieldKind> {
    let choice = |value: Element| {
        let id = value.required("id", MISSING_SETTING)?.into();
        Some(Choice { id, label: value.attribute("name").map(Text::from) })
    };
    Some(match field.attribute("type").as_deref().unwrap_or("string") {
        "string" => FieldKind::String,
        "long" => FieldKind::Long,
        "double" => FieldKind::Double,
        "boolean" => FieldKind::Boolean,
        "date" => date_kind(field)?,
        "enum" => FieldKind::Enum(field.parts("value").filter_map(choice).collect()),
        custom => FieldKind::Custom(custom.into()),
    })
}

fn date_kind(field: Element) -> Option<FieldKind> {
    let written = field.attribute("datePattern").map_or(DEFAULT_DATE_PATTERN.into(), Text::from);
    let refuse = |error| field.report(BAD_SETTING, format_args!("cannot read the datePattern of {field}: {error}"));
    Some(FieldKind::Date { pattern: DatePattern::parse_pattern(&written).map_err(refuse).ok()?, written })
}

/// Gives nothing for a constraint that cannot be checked.
fn constrain(field: &mut FormField, constraint: Element) -> Option<()> {
    let (name, bound) = (constraint.attribute("name"), constraint.attribute("config"));
    match &*name? {
        "required" => field.required = true,
        "readonly" => field.writable = false,
        "min" => field.constraints.push(Constraint::AtLeast(bound?.parse().ok()?)),
        "max" => field.constraints.push(Constraint::Below(bound?.parse().ok()?)),
        "minlength" => field.constraints.push(Constraint::MinLength(bound?.parse().ok()?)),
        "maxlength" => field.constraints.push(Constraint::MaxLength(bound?.parse().ok()?)),
        _ => return None,
    }
    Some(())
}
