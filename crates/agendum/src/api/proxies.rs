//! Standing proxies.

use agendum_core::Moment;
use agendum_expr::Text;
use agendum_model::phrase;
use jiff::Timestamp;

use crate::{Engine, Operation, Proxy, ProxyId, Refusal, Result, Right};

/// A proxy to set. Unless told otherwise it holds from now on, in all processes, for tasks that are created meanwhile.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewProxy {
    principal: Text,
    deputy: Text,
    from: Option<Timestamp>,
    until: Option<Timestamp>,
    processes: Vec<Text>,
    covers_open_tasks: bool,
}

impl NewProxy {
    /// Lets `deputy` act for `principal`.
    pub fn new(principal: impl Into<Text>, deputy: impl Into<Text>) -> Self {
        let (from, until, processes, covers_open_tasks) = Default::default();
        Self { principal: principal.into(), deputy: deputy.into(), from, until, processes, covers_open_tasks }
    }

    /// Begins at this time.
    pub fn from(self, time: Timestamp) -> Self {
        Self { from: Some(time), ..self }
    }

    /// Ends just before this time.
    pub fn until(self, time: Timestamp) -> Self {
        Self { until: Some(time), ..self }
    }

    /// Holds only in the processes with these keys.
    pub fn processes(self, keys: impl IntoIterator<Item: Into<Text>>) -> Self {
        Self { processes: keys.into_iter().map(Into::into).collect(), ..self }
    }

    /// Also covers the tasks that are open when it begins.
    pub fn with_open_tasks(self) -> Self {
        Self { covers_open_tasks: true, ..self }
    }
}

/// 代理: standing proxies. They are set and removed by the principal or an administrator.
impl Engine {
    /// Sets a proxy. One that would lead back to its principal, in the same period and process, is refused.
    /// It holds in the tenants that this handle reaches.
    pub fn add_proxy(&self, proxy: NewProxy) -> Result<Proxy> {
        self.refuse_request_key("adding a proxy")?;
        self.perform_unkeyed(
            Operation { subject: Some(&proxy.principal), ..Operation::needing(Right::Participate, "add-proxy") },
            || {
                let NewProxy { principal, deputy, from, until, processes, covers_open_tasks } = proxy.clone();
                let by = self.managing_proxies_of(&principal, "set the proxies")?.clone();
                let as_stored = |time| Timestamp::from(Moment::from(time));
                let (from, until) = (as_stored(from.unwrap_or_else(|| self.now())), until.map(as_stored));
                let (id, tenant) = (ProxyId::default(), self.confinement().map(Text::from));
                let proxy = Proxy { id, principal, deputy, from, until, processes, covers_open_tasks, by, tenant };
                self.check_proxy(&proxy)?;
                Ok(Proxy { id: self.runtime.store.add_proxy(&proxy)?, ..proxy })
            },
        )
    }

    /// Removes a proxy. What its deputy has done stands.
    pub fn remove_proxy(&self, id: ProxyId) -> Result<()> {
        self.perform_unkeyed(Operation::needing(Right::Participate, "remove-proxy"), || {
            let (proxy, user) = (self.runtime.store.proxy(id)?, self.acting_user()?);
            let is_concerned =
                [&proxy.principal, &proxy.deputy].contains(&user) || self.staff().is_administrator(user)?;
            if self.permit.is_some() && !(is_concerned && self.reaches_proxy(&proxy)) {
                return Err(Refusal::Missing(format!("proxy {id}")).into());
            }
            self.managing_proxies_of(&proxy.principal, "remove the proxies")?;
            Ok(self.runtime.store.remove_proxy(id)?)
        })
    }

    /// The proxies in which a user is principal or deputy, past and future ones too, oldest first.
    pub fn proxies(&self, user: &str) -> Result<Vec<Proxy>> {
        if self.permit.is_some() {
            self.managing_proxies_of(user, "read the proxies")?;
        }
        Ok(self.runtime.store.proxies(user)?.into_iter().filter(|proxy| self.reaches_proxy(proxy)).collect())
    }

    /// Of the proxies that hold in all tenants, an account of one reaches only those that name the account itself.
    fn reaches_proxy(&self, proxy: &Proxy) -> bool {
        self.permit().is_none_or(|permit| match &proxy.tenant {
            Some(tenant) => permit.reaches(Some(tenant)),
            None => permit.confinement().is_none() || [&proxy.principal, &proxy.deputy].contains(&&permit.account),
        })
    }

    fn managing_proxies_of(&self, principal: &str, deed: &str) -> Result<&Text> {
        self.require(Right::Participate)?;
        self.acting_for(principal, deed)
    }

    fn check_proxy(&self, Proxy { principal, deputy, from, until, .. }: &Proxy) -> Result<()> {
        let problem = match until {
            Some(until) if until <= from => {
                phrase!("ends-before-beginning", "it would end at {until}, and begin only at {from}", until, from)
            }
            _ if deputy.is_empty() || deputy == principal => phrase!("own-deputy", "the deputy must be another user"),
            _ if !self.staff().is_active(deputy)? => phrase!("has-left", "`{user}` has left", user = deputy),
            _ => return Ok(()),
        };
        Err(Refusal::InvalidProxy(problem.into()).into())
    }
}
