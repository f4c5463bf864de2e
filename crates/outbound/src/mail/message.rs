//! From a mail task's fields to a message.

use agendum_expr::{Context, Error, Expression, Markup, Value};
use lettre::Message;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Mailbox, Mailboxes, MessageBuilder, MultiPart, SinglePart};

use super::{Mailer, template};
use crate::Fields;
use crate::fields::as_text;

/// Headers that decide who gets a message or how it is read, and so come only from their own fields.
const RESERVED: [&str; 9] =
    ["from", "sender", "to", "cc", "bcc", "subject", "mime-version", "content-type", "content-transfer-encoding"];

pub fn compose(fields: Fields, mailer: &Mailer, context: &mut dyn Context) -> Result<Message, Error> {
    let head = addressed(fields, mailer.default_sender.as_ref())?.subject(fields.line("subject")?.unwrap_or_default());
    let head = with_own_headers(head.message_id(None), fields)?;
    let text = content(fields, "text", mailer, context)?;
    let html = content(fields, "html", mailer, context)?;
    let mut body = match (text, html) {
        (Some(text), Some(html)) => Body::Several(MultiPart::alternative_plain_html(text, html)),
        (None, Some(html)) => Body::One(SinglePart::html(html)),
        (text, None) => Body::One(SinglePart::plain(text.unwrap_or_default())),
    };
    let attachments =
        fields.items("attachments").iter().map(|item| attachment(item, fields)).collect::<Result<Vec<_>, _>>()?;
    if !attachments.is_empty() {
        let mixed = match body {
            Body::One(part) => MultiPart::mixed().singlepart(part),
            Body::Several(parts) => MultiPart::mixed().multipart(parts),
        };
        body = Body::Several(attachments.into_iter().fold(mixed, MultiPart::singlepart));
    }
    let message = match body {
        Body::One(part) => head.singlepart(part),
        Body::Several(parts) => head.multipart(parts),
    };
    message.map_err(|cause| fields.invalid("to", cause))
}

enum Body {
    One(SinglePart),
    Several(MultiPart),
}

fn addressed(fields: Fields, default_sender: Option<&Mailbox>) -> Result<MessageBuilder, Error> {
    let sender = match (&mailboxes(fields, "from")?[..], default_sender) {
        ([sender], _) | ([], Some(sender)) => sender.clone(),
        _ => return Err(fields.invalid("from", "it takes one address, here or in the outbound setting `smtp.from`")),
    };
    let head = Message::builder().from(sender);
    let head = mailboxes(fields, "to")?.into_iter().fold(head, MessageBuilder::to);
    let head = mailboxes(fields, "cc")?.into_iter().fold(head, MessageBuilder::cc);
    Ok(mailboxes(fields, "bcc")?.into_iter().fold(head, MessageBuilder::bcc))
}

/// The addresses in a text, separated by commas, or in a list of such texts.
fn mailboxes(fields: Fields, name: &str) -> Result<Vec<Mailbox>, Error> {
    let mut all = Vec::new();
    for item in fields.items(name) {
        // A long list may go on in the next line after a comma, where nothing but another address is accepted.
        let parts = as_text(&item)
            .split_inclusive(',')
            .map(|part| fields.one_line(name, part))
            .collect::<Result<Vec<_>, _>>()?;
        let list = parts.into_iter().filter(|part| !matches!(part.as_str(), "" | ",")).collect::<Vec<_>>().join(" ");
        if !list.is_empty() {
            let malformed = |_| fields.invalid(name, format_args!("\"{list}\" is not a list of mail addresses"));
            all.extend(list.trim_end_matches(',').parse::<Mailboxes>().map_err(malformed)?);
        }
    }
    Ok(all)
}

fn with_own_headers(head: MessageBuilder, fields: Fields) -> Result<MessageBuilder, Error> {
    fields.headers("headers")?.into_iter().try_fold(head, |head, (name, value)| {
        let is_free = !RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(&name));
        let header = HeaderName::new_from_ascii(name.clone()).ok().filter(|_| is_free);
        let header = header.ok_or_else(|| fields.invalid("headers", format_args!("`{name}` cannot be set here")))?;
        Ok(head.raw_header(HeaderValue::new(header, value)))
    })
}

/// The text of the field `direct`, unless its twin that ends in `Var` names a variable that holds it.
fn content(fields: Fields, direct: &str, mailer: &Mailer, context: &mut dyn Context) -> Result<Option<String>, Error> {
    let indirect = &format!("{direct}Var");
    let Some(name) = fields.line(indirect)? else { return Ok(fields.text(direct).map(String::from)) };
    let source = context.variable(&name)?.ok_or_else(|| Error::UnknownName(name.into()))?;
    if !mailer.templates_in_variables {
        return Ok(Some(as_text(&source).into()));
    }
    let template = Expression::parse(&as_text(&source)).map_err(|cause| fields.invalid(indirect, cause))?;
    let template = if direct == "html" { template.written_in(Markup::Html) } else { template };
    template::fill(&template, context).map(Some)
}

fn attachment(item: &Value, fields: Fields) -> Result<SinglePart, Error> {
    const FIELD: &str = "attachments";
    let malformed =
        || fields.invalid(FIELD, "each must be a map of `name`, `content` and maybe `contentType`; files are not read");
    let Value::Map(parts) = item else { return Err(malformed()) };
    let parts = Fields::new(fields.node_id, parts);
    let (content, usual_type) = match parts.get("content").ok_or_else(malformed)? {
        Value::Bytes(bytes) => (bytes.to_vec(), "application/octet-stream"),
        text => (text.to_string().into_bytes(), "text/plain; charset=utf-8"),
    };
    let name = fields.one_line(FIELD, &parts.text("name").ok_or_else(malformed)?)?;
    let content_type = fields.one_line(FIELD, &parts.text("contentType").unwrap_or(usual_type.into()))?;
    let content_type = ContentType::parse(&content_type).map_err(|cause| fields.invalid(FIELD, cause))?;
    Ok(Attachment::new(name).body(content, content_type))
}
