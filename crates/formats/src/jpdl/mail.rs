//! Mails, and the templates that fill their gaps.

use std::sync::{Arc, LazyLock};

use agendum_expr::Text;
use agendum_model::Diagnostic;
use agendum_model::chart::{ADDRESS_BEAN, Body, Mail, MailTemplates, Recipients};

use super::{Reader, code, property};
use crate::xml::Element;
use crate::{NeedKind, Resource, Validation, source};

pub const REMINDER: &str = "task-reminder";

/// What `notify` and `reminder` send, unless the host has templates of these names.
const USUAL: &str = r##"<mail-templates>
  <mail-template name="task-assign" actors="#{taskInstance.actorId}" subject="New task: #{taskInstance.name}"
    text="The task &quot;#{taskInstance.name}&quot; of #{processDefinition.name} has been given to you."/>
  <mail-template name="task-reminder" actors="#{taskInstance.actorId}" subject="Reminder: #{taskInstance.name}"
    text="The task &quot;#{taskInstance.name}&quot; of #{processDefinition.name} still waits for you."/>
</mail-templates>"##;

pub fn usual_templates() -> Arc<MailTemplates> {
    static TEMPLATES: LazyLock<Arc<MailTemplates>> = LazyLock::new(|| {
        add_templates(&Resource::new("templates", USUAL.as_bytes()), MailTemplates::default())
            .unwrap_or_default()
            .into()
    });
    TEMPLATES.clone()
}

/// Reads a `jbpm.mail.templates.xml`. The engine's own templates stand for those that it lacks.
pub fn read_mail_templates(resource: &Resource) -> Result<MailTemplates, Diagnostic> {
    add_templates(resource, (*usual_templates()).clone())
}

fn add_templates(resource: &Resource, mut templates: MailTemplates) -> Result<MailTemplates, Diagnostic> {
    let reading = source::read(resource, Validation::default(), |root| {
        let name = |element: Element| element.attribute("name").map(Text::from);
        templates.mails.extend(root.parts("mail-template").filter_map(|mail| Some((name(mail)?, fields(mail)))));
        let variable = |variable| Some((name(variable)?, super::verbatim(variable, "value")?));
        templates.variables.extend(root.parts("variable").filter_map(variable));
        Vec::new()
    })?;
    reading.diagnostics.into_iter().next().map_or(Ok(templates), Err)
}

fn fields(element: Element) -> Mail {
    let field = |name| property(element, name).map(|written| code::expression(&written));
    let recipients = |addresses, actors| Recipients { addresses: field(addresses), actors: field(actors) };
    Mail {
        template: element.attribute("template").map(Text::from),
        to: recipients("to", "actors"),
        cc: recipients("cc", "cc-actors"),
        bcc: recipients("bcc", "bcc-actors"),
        subject: field("subject"),
        text: field("text"),
    }
}

impl<'a> Reader<'a> {
    pub(super) fn mail(&self, element: Element<'a>) -> Mail {
        let mail = fields(element);
        self.need("mail".into(), NeedKind::Type, element.span());
        if [&mail.to, &mail.cc, &mail.bcc].iter().any(|recipients| recipients.actors.is_some()) {
            self.need(ADDRESS_BEAN.into(), NeedKind::Bean, element.span());
        }
        mail
    }

    /// A mail about a task, all by a template.
    pub(super) fn notice(&self, element: Element<'a>, template: &str) -> Body {
        self.need("mail".into(), NeedKind::Type, element.span());
        self.need(ADDRESS_BEAN.into(), NeedKind::Bean, element.span());
        Body::Mail(Box::new(Mail { template: Some(template.into()), ..Mail::default() }))
    }
}
