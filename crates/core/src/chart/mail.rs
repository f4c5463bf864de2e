//! Mail: a template fills the gaps, actors become addresses, and the host's `mail` task sends it.

use agendum_expr::{Expression, Text, Value};
use agendum_model::chart::{ADDRESS_BEAN, Mail, Recipients};
use agendum_model::{Code, Field, Handler, HandlerKind, Source};

use super::names_in;
use crate::step::At;
use crate::{Cause, Duty, Execution, Result, Step};

const SEPARATORS: [char; 3] = [',', ';', ':'];

pub(super) fn send<'a>(step: &mut Step<'a>, at: At<'a>, mail: &'a Mail) -> Result<()> {
    let templates = &at.chart()?.mail_templates;
    let missing = |name| at.invalid(format_args!("there is no mail template `{name}`"));
    let template =
        mail.template.as_ref().map_or(Ok(mail), |name| templates.mails.get(name).ok_or_else(|| missing(name)))?;
    let mut visible = step.variables(at, agendum_model::Placement::Transient)?;
    visible.extend(templates.variables.clone());
    let mut fields = Vec::new();
    step.with_transient(at, visible, |step| compose(step, at, mail, template).map(|composed| fields = composed))?;
    if fields.is_empty() {
        return Ok(());
    }
    let handler = Handler { name: "mail".into(), kind: HandlerKind::Type, fields, ..Handler::default() };
    step.invoke(at, &handler, Duty::Listener).map(drop)
}

/// The fields of the mail task; none if there is no one to write to.
fn compose<'a>(step: &mut Step<'a>, at: At<'a>, mail: &Mail, template: &Mail) -> Result<Vec<Field>> {
    let mut fields = Vec::new();
    for (name, own, usual) in
        [("to", &mail.to, &template.to), ("cc", &mail.cc, &template.cc), ("bcc", &mail.bcc, &template.bcc)]
    {
        let addresses = addresses(step, at, own, usual)?;
        fields.extend((!addresses.is_empty()).then(|| field(name, addresses.into())));
    }
    if fields.is_empty() {
        return Ok(fields);
    }
    for (name, own, usual) in [("subject", &mail.subject, &template.subject), ("text", &mail.text, &template.text)] {
        fields.extend(step.text(at, own.as_ref().or(usual.as_ref()))?.map(|text| field(name, text.into())));
    }
    Ok(fields)
}

fn field(name: &str, value: Value) -> Field {
    Field { name: name.into(), value: Source::Code(Code::Expression(Expression::constant(value))) }
}

fn addresses<'a>(step: &mut Step<'a>, at: At<'a>, own: &Recipients, usual: &Recipients) -> Result<Vec<Text>> {
    let mut addresses = listed(step, at, own.addresses.as_ref().or(usual.addresses.as_ref()))?;
    for actor in listed(step, at, own.actors.as_ref().or(usual.actors.as_ref()))? {
        addresses.extend(addresses_of(step, at, actor)?);
    }
    Ok(addresses)
}

fn listed<'a>(step: &mut Step<'a>, at: At<'a>, list: Option<&Expression>) -> Result<Vec<Text>> {
    list.map_or(Ok(Vec::new()), |list| Ok(names_in(step.evaluate(at, list)?, &SEPARATORS)))
}

fn addresses_of<'a>(step: &mut Step<'a>, at: At<'a>, actor: Text) -> Result<Vec<Text>> {
    let host = step.host;
    if !host.has_bean(ADDRESS_BEAN) {
        return if actor.contains('@') { Ok(vec![actor]) } else { Err(at.fault(Cause::Unbound(ADDRESS_BEAN.into()))) };
    }
    let found = host.call_bean(ADDRESS_BEAN, "resolveAddress", &[actor.into()], &mut Execution::new(step, at))?;
    Ok(names_in(found, &SEPARATORS))
}
