//! The mail task, and the server that it sends through.

mod message;
mod template;

use std::time::Duration;

use agendum_expr::{Context, Error};
use lettre::message::{Mailbox, MessageBuilder, SinglePart};
use lettre::transport::smtp::client::{Certificate, CertificateStore, Tls, TlsParameters};
use lettre::transport::smtp::{self, SMTP_PORT, SUBMISSION_PORT, SUBMISSIONS_PORT};
use lettre::{Message, SmtpTransport, Transport};
use rustls::pki_types::CertificateDer;

use crate::{Fields, SettingsError, Smtp, TlsMode, Unsent};

pub fn run(mailer: Option<&Mailer>, fields: Fields, context: &mut dyn Context) -> Result<(), Error> {
    let unset = || {
        Error::failed(format_args!("task `{}` cannot send mail without the outbound setting `smtp`", fields.node_id))
    };
    match mailer.ok_or_else(unset)?.send(fields, context) {
        Err(error @ (Error::Failed(_) | Error::Thrown { .. } | Error::UnknownName(_)))
            if fields.flag("ignoreException") =>
        {
            let variable = fields.line("exceptionVariableName")?;
            variable.map_or(Ok(()), |name| context.set_variable(&name, error.to_string().into()))
        }
        outcome => outcome,
    }
}

pub struct Mailer {
    transport: SmtpTransport,
    server: String,
    default_sender: Option<Mailbox>,
    templates_in_variables: bool,
}

impl Mailer {
    pub fn new(smtp: &Smtp, timeout: Duration, authorities: Option<&[CertificateDer]>) -> Result<Self, SettingsError> {
        let parameters = || tls_parameters(&smtp.host, authorities).map_err(|cause| SettingsError::new("smtp", cause));
        let (tls, usual_port) = match smtp.tls {
            TlsMode::StartTls => (Tls::Required(parameters()?), SUBMISSION_PORT),
            TlsMode::Implicit => (Tls::Wrapper(parameters()?), SUBMISSIONS_PORT),
            TlsMode::None => (Tls::None, SMTP_PORT),
        };
        let port = smtp.port.unwrap_or(usual_port);
        let mut transport = SmtpTransport::builder_dangerous(&smtp.host).port(port).tls(tls).timeout(Some(timeout));
        if let Some(account) = &smtp.credentials {
            transport = transport.credentials((&account.username.0, &account.password.0).into());
        }
        let default_sender = smtp.from.as_deref().map(str::parse).transpose();
        Ok(Self {
            transport: transport.build(),
            templates_in_variables: smtp.templates_in_variables,
            server: format!("{}:{port}", smtp.host),
            default_sender: default_sender.map_err(|cause| SettingsError::new("smtp.from", cause))?,
        })
    }

    fn send(&self, fields: Fields, context: &mut dyn Context) -> Result<(), Error> {
        let message = message::compose(fields, self, context)?;
        self.transport.send(&message).map(drop).map_err(|cause| {
            let (task, server, reason) = (fields.node_id, &self.server, reason_of(&cause));
            Error::failed(format_args!("task `{task}` could not send mail through {server}: {reason}"))
        })
    }

    pub fn has_sender(&self) -> bool {
        self.default_sender.is_some()
    }

    pub fn send_plain(&self, to: &str, subject: &str, text: &str) -> Result<(), Unsent> {
        let to = to.parse().map_err(|_| Unsent::ForGood(format!("`{to}` is no mail address")))?;
        let head = self.default_sender.iter().cloned().fold(Message::builder(), MessageBuilder::from);
        let message = head.to(to).subject(subject).message_id(None).singlepart(SinglePart::plain(text.to_owned()));
        let message = message.map_err(|cause| Unsent::ForGood(cause.to_string()))?;
        self.transport.send(&message).map(drop).map_err(|cause| match cause.status().map(u16::from) {
            Some(501 | 550..=553) => Unsent::ForGood(reason_of(&cause)),
            Some(450 | 452 | 554) => Unsent::Declined(reason_of(&cause)),
            _ => Unsent::ForNow(reason_of(&cause)),
        })
    }
}

fn reason_of(cause: &smtp::Error) -> String {
    match cause.status().map(u16::from) {
        // A server may repeat the credentials in such a reply.
        Some(code @ (432 | 454 | 500 | 504 | 530..=539)) => {
            format!("the server refused the sign-in or a command ({code})")
        }
        _ => cause.to_string(),
    }
}

fn tls_parameters(host: &str, authorities: Option<&[CertificateDer]>) -> Result<TlsParameters, smtp::Error> {
    let mut parameters = TlsParameters::builder(host.into());
    if let Some(authorities) = authorities {
        parameters = parameters.certificate_store(CertificateStore::None);
        for authority in authorities {
            parameters = parameters.add_root_certificate(Certificate::from_der(authority.to_vec())?);
        }
    }
    parameters.build_rustls()
}
