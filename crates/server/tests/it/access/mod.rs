//! Every route, with every role and with another tenant. Each protocol has a table of rows in a file of its own.

mod api;
mod camunda;
mod external_jobs;
mod flowable;
mod office;

use std::collections::{BTreeMap, BTreeSet};

use agendum::{AccountRole, Permit};
use agendum_server::Server;

use self::office::{ABSENT, MARK, Office, TENANT};
use crate::rig::{Answer, Client, MULTIPART, multipart};

fn tables() -> Vec<Vec<Row>> {
    vec![api::rows(), flowable::rows(), camunda::rows(), external_jobs::rows()]
}

/// A request that succeeds for those who may make it. A route may have several rows.
pub struct Row {
    /// As [`Server::routes`] gives it.
    route: String,
    /// Who may: `A`dmin, `D`eployer, `S`ervice, `W`orker and `U`ser of the tenant, or `*` for only the admin of all.
    roles: &'static str,
    path: String,
    content_type: &'static str,
    body: Vec<u8>,
    prepare: Prepare,
    scope: Scope,
    password: Option<&'static str>,
    /// For a request that can never succeed.
    status: Option<u16>,
}

/// Brings the office to where a request can succeed for an account, and may name more things.
type Prepare = fn(&mut Office, &Permit);

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// It shows or changes what belongs to `mei` or the tenant.
    Private,
    /// All the tenant's users may do the same.
    Tenant,
    /// It is about the caller, or about what all tenants see.
    Common,
    Open,
}

impl Row {
    /// In the path and the body, `{name}` stands for the [`Office`]'s thing of that name.
    pub fn new(base: &str, route: &str, roles: &'static str) -> Self {
        let (method, path) = route.split_once(' ').unwrap();
        let (route, path) = (format!("{method} {base}{path}"), [base, path].concat());
        let (content_type, body) = ("application/json", Vec::new());
        Self {
            route,
            roles,
            path,
            content_type,
            body,
            prepare: |_, _| {},
            scope: Scope::Private,
            password: None,
            status: None,
        }
    }

    /// Fills one of the route's parameters with another thing, or with plain text.
    pub fn with(self, parameter: &str, value: &str) -> Self {
        Self { path: self.path.replace(&format!("{{{parameter}}}"), value), ..self }
    }

    pub fn query(self, query: &str) -> Self {
        Self { path: format!("{}?{query}", self.path), ..self }
    }

    pub fn body(self, body: serde_json::Value) -> Self {
        Self { body: body.to_string().into(), ..self }
    }

    pub fn upload(self, fields: &[(&str, &str)], files: &[(&str, &[u8])]) -> Self {
        Self { content_type: MULTIPART, body: multipart(fields, files), ..self }
    }

    pub fn after(self, prepare: Prepare) -> Self {
        Self { prepare, ..self }
    }

    pub fn signed_in_with(self, password: &'static str) -> Self {
        Self { password: Some(password), ..self }
    }

    pub fn answered_with(self, status: u16) -> Self {
        Self { status: Some(status), ..self }
    }

    pub fn for_all_users(self) -> Self {
        Self { scope: Scope::Tenant, ..self }
    }

    pub fn for_all_tenants(self) -> Self {
        Self { scope: Scope::Common, ..self }
    }

    pub fn without_credentials(self) -> Self {
        Self { scope: Scope::Open, ..self }
    }

    fn office_for(&self, permit: &Permit) -> Office {
        let mut office = Office::new();
        (self.prepare)(&mut office, permit);
        office
    }

    fn send(&self, office: &Office, client: &Client) -> Answer {
        self.send_filled(client, |text| office.fill(text))
    }

    fn send_filled(&self, client: &Client, fill: impl Fn(&str) -> String) -> Answer {
        let body = fill(str::from_utf8(&self.body).unwrap()).into();
        client.send(self.route.split(' ').next().unwrap(), &fill(&self.path), self.content_type, body)
    }

    /// Whether the account can list what the route names, and so has nothing to learn from a refusal.
    fn is_listed_for(&self, permit: &Permit) -> bool {
        let names = |thing| self.route.contains(thing);
        permit.tenant.as_deref() == Some(TENANT)
            && (names("{definition}")
                || names("{deployment}")
                || permit.account == "service" && names("{job}")
                || permit.account == "worker" && names("{work}"))
    }

    /// The answer about things that are not there, if it tells them from the office's.
    fn telltale(&self, office: &Office, permit: &Permit, about_real: &Answer) -> Option<Answer> {
        if self.is_listed_for(permit) {
            return None;
        }
        let answer = self.send_filled(&office.rig.client(permit.clone()), |text| office.fill_with_absent(text));
        let is_other_refusal = answer.status >= 400 && answer.text().replace(ABSENT, "") != about_real.text();
        (answer.status != about_real.status || is_other_refusal).then_some(answer)
    }

    /// What went wrong, by caller.
    fn faults(&self) -> BTreeMap<String, String> {
        let in_tenant = |name: &str, role| Permit::new(name, [role]).in_tenant(TENANT);
        let root = Permit::new("root", [AccountRole::Admin]).in_tenant(Permit::ALL_TENANTS);
        let staff =
            AccountRole::ALL.map(|role| in_tenant(if role == AccountRole::User { "mei" } else { role.name() }, role));
        let is_allowed = |permit: &Permit| self.roles.contains(&permit.roles[0].name()[..1].to_uppercase());
        let (mut allowed, refused): (Vec<_>, Vec<_>) = staff.into_iter().partition(is_allowed);
        let mut strangers = Vec::new();
        let others =
            [in_tenant("colleague", AccountRole::User), Permit::new("rival", AccountRole::ALL).in_tenant("other")];
        match self.scope {
            Scope::Private => strangers.extend(others),
            Scope::Tenant => strangers.extend(others.into_iter().skip(1)),
            Scope::Common | Scope::Open => {}
        }
        if allowed.is_empty() {
            allowed.push(root);
        }

        let mut faults = BTreeMap::new();
        let mut note = |who: &str, is_right: bool, answer: Answer| {
            faults.extend((!is_right).then(|| (who.to_owned(), format!("{} {}", answer.status, answer.text()))));
        };
        let office = self.office_for(&allowed[0]);
        let before = office.contents();
        let answer = self.send(&office, &office.rig.anonymous());
        note(
            "anonymous",
            answer.status == if self.scope == Scope::Open { self.status.unwrap_or(200) } else { 401 },
            answer,
        );
        for permit in refused {
            let answer = self.send(&office, &office.rig.client(permit.clone()));
            let is_stranger = self.scope == Scope::Private && permit.account != "mei";
            if let Some(other) = self.telltale(&office, &permit, &answer).filter(|_| is_stranger) {
                note(&format!("{} about nothing", permit.account), false, other);
            }
            let is_refused = answer.status == 403 || answer.status == 404 && is_stranger;
            note(&permit.account, is_refused && office.contents() == before, answer);
        }
        for permit in strangers {
            let answer = self.send(&office, &office.rig.client(permit.clone()));
            // A 404 repeats the name that the stranger sent.
            let is_echo = answer.status == 404 && self.path.contains(MARK);
            let is_harmless =
                answer.status < 500 && (is_echo || !answer.text().contains(MARK)) && office.contents() == before;
            if let Some(other) = self.telltale(&office, &permit, &answer) {
                note(&format!("{} about nothing, after {}", permit.account, answer.text()), false, other);
            }
            // What changes a record that the path names must say that it did not.
            let names_a_record = self.route.contains('{') && !self.route.starts_with("GET");
            note(&permit.account, is_harmless && (answer.status >= 400 || !names_a_record), answer);
        }
        for permit in allowed {
            let office = self.office_for(&permit);
            let by_token = office.rig.client(permit.clone());
            let client =
                self.password.map_or(by_token, |password| office.rig.anonymous().basic(&permit.account, password));
            let answer = self.send(&office, &client);
            note(
                &permit.account,
                self.status.map_or((200..300).contains(&answer.status), |own| own == answer.status),
                answer,
            );
        }
        faults
    }
}

#[test]
fn every_route_has_a_row() {
    let rows: BTreeSet<_> = tables().into_iter().flatten().map(|row| row.route).collect();
    let routes: BTreeSet<_> = Server::routes().into_iter().collect();
    let odd: Vec<_> = routes.symmetric_difference(&rows).collect();
    assert!(odd.is_empty(), "these are routes without a row, or rows without a route: {odd:#?}");
}

/// `AGENDUM_ROUTES` narrows it to the routes that contain some text.
#[test]
fn each_route_serves_its_roles_and_shows_strangers_nothing() {
    let wanted = std::env::var("AGENDUM_ROUTES").unwrap_or_default();
    let rows = tables().into_iter().flatten().filter(|row| row.route.contains(&wanted));
    let faults: Vec<_> = rows.map(|row| (row.faults(), row.route)).filter(|(faults, _)| !faults.is_empty()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
