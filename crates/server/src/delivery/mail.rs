//! Urges and reminders by mail.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use agendum::outbound::Unsent;
use agendum::{Commit, Occurred, Position, Text};

use super::{Channel, Subscriber};
use crate::MailLanguage;
use crate::server::App;
use crate::web::Result;

const ID: &str = "mail";

/// After this long a batch is cut short, so that its lease is renewed.
const BATCH_TIME: Duration = Duration::from_secs(15);

/// Of a mail that is declined, which holds up all later ones. Their waits add up to 17 minutes, enough for greylisting.
const MAX_RETRIES: u32 = 10;

/// How far the mails of one commit have got, so that a retry repeats none.
#[derive(Default)]
pub(super) struct Mailing {
    commit: Position,
    /// Those that were sent or given up, each by its event's place and its addressee.
    settled: HashSet<(usize, Text)>,
    retries: u32,
}

pub(super) fn is_on(app: &App) -> bool {
    app.settings.mail != MailLanguage::Off && app.engine.outbound().can_mail()
}

impl App {
    /// The first server that can send mail begins with what happens from then on.
    pub fn subscribe_mail(&self) -> Result<()> {
        if !is_on(self) {
            return Ok(());
        }
        let types = vec!["urged".into(), "reminded".into()];
        let first = Subscriber { types, ..Subscriber::new(ID, Channel::Mail, self.engine.feed_end()?) };
        self.subscribers.update(ID, |stored| {
            stored.get_or_insert_with(|| first.clone());
            Ok::<_, crate::Problem>(())
        })?;
        self.hold_feed_for_subscriber(ID)
    }
}

/// How far it got between two positions, and the failure that stopped it.
pub(super) fn send_all(app: &App, commits: &[Commit], from: Position, to: Position) -> (Position, Option<String>) {
    let (mut reached, began) = (from, Instant::now());
    for commit in commits {
        if let Err(error) = send(app, commit) {
            return (reached, Some(error));
        }
        reached = commit.position;
        if began.elapsed() > BATCH_TIME {
            return (reached, None);
        }
    }
    (to, None)
}

fn send(app: &App, commit: &Commit) -> Result<(), String> {
    let mut mailing = app.couriers.mailing.lock();
    if mailing.commit != commit.position {
        *mailing = Mailing { commit: commit.position, ..Mailing::default() };
    }
    let mut declined = None;
    for (place, event) in commit.events.iter().enumerate() {
        let (people, urge) = match &event.what {
            Occurred::Urged { people, comment } => (people, Some(comment)),
            Occurred::Reminded { people, .. } => (people, None),
            _ => continue,
        };
        let (subject, text) = wording(app, commit, urge);
        for person in people {
            let letter = (place, person.clone());
            if mailing.settled.contains(&letter) {
                continue;
            }
            let Some(address) = app.engine.user(person).map_err(|error| error.to_string())?.and_then(|it| it.email)
            else {
                tracing::info!(user = %person, "a user has no mail address to be reminded at");
                continue;
            };
            match app.engine.outbound().send_mail(&address, &subject, &text) {
                Ok(()) => {}
                Err(Unsent::ForNow(error)) => return Err(error),
                Err(Unsent::Declined(error)) if mailing.retries < MAX_RETRIES => {
                    declined = Some(error);
                    continue;
                }
                Err(Unsent::Declined(error) | Unsent::ForGood(error)) => {
                    tracing::warn!(user = %person, error, "a mail was refused");
                }
            }
            mailing.settled.insert(letter);
        }
    }
    mailing.retries += u32::from(declined.is_some());
    declined.map_or(Ok(()), Err)
}

/// It names the request and shows none of its fields, which may be hidden from the reader.
fn wording(App { engine, settings, .. }: &App, commit: &Commit, urge: Option<&Option<Text>>) -> (String, String) {
    let instance = engine.instance(commit.instance).ok();
    let process = instance.as_ref().and_then(|it| engine.definition(it.definition).ok()?.name);
    let number =
        instance.as_ref().and_then(|it| it.serial.clone()).unwrap_or_else(|| commit.instance.to_string().into());
    let title = instance.and_then(|it| it.name).or(process).unwrap_or_else(|| commit.process.clone());
    let request = format!("{title} ({number})").replace(char::is_control, " ");
    let sender = commit.actor.clone().unwrap_or_default();
    let sender = engine.user(&sender).ok().flatten().and_then(|user| user.name).unwrap_or(sender);
    let (subject, news) = match (settings.mail, urge) {
        (MailLanguage::Zh, Some(_)) => (format!("催办：{request}"), format!("{sender} 请您尽快处理 {request}。")),
        (MailLanguage::Zh, None) => (format!("提醒：{request}"), format!("{request} 仍在等待您处理。")),
        (_, Some(_)) => (format!("Please answer: {request}"), format!("{sender} asks you to answer {request}.")),
        (_, None) => (format!("Reminder: {request}"), format!("{request} is still waiting for you.")),
    };
    let link = settings
        .public_url
        .as_ref()
        .map(|url| format!("{}/#/requests/{}", url.as_str().trim_end_matches('/'), commit.instance));
    let parts = [Some(news), urge.cloned().flatten().map(|comment| comment.to_string()), link];
    (subject, parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"))
}
