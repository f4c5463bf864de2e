//! The applications that are known, and their lines to this engine.
//!
//! They are stored, so that while one is away its beans are not unknown names and its listeners are not passed over.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use agendum_core::FamilyId;
use agendum_expr::{Expression, Text};
use agendum_formats::NeedKind;
use agendum_store::Shelf;
use parking_lot::{Mutex, RwLock};

use super::habits::Habits;
use super::line::Line;
use super::{Abilities, Application};
use crate::{Result, Store};

#[derive(Default)]
pub(crate) struct Register {
    known: RwLock<Vec<Arc<Application>>>,
    /// Each with the key of its application.
    lines: RwLock<Vec<(Key, Arc<Line>)>>,
    /// These two spare an engine without applications the lock.
    has_any: AtomicBool,
    is_listening: AtomicBool,
    /// Keeps an older reading of the shelf from replacing a newer one.
    recalling: Mutex<()>,
    pub(super) habits: Habits,
}

type Key = (Text, Option<Text>);

impl Application {
    fn key(&self) -> Key {
        (self.abilities.name.clone(), self.tenant.clone())
    }

    fn is_under(&self, (name, tenant): &Key) -> bool {
        self.abilities.name == *name && self.tenant == *tenant
    }

    fn shelf_key(&self) -> String {
        serde_json::json!(self.key()).to_string()
    }

    fn serves(&self, tenant: Option<&str>) -> bool {
        self.tenant.as_ref().is_none_or(|own| own == tenant.unwrap_or_default())
    }
}

fn shelf(store: &Arc<dyn Store>) -> Shelf<Application> {
    Shelf::new(store.clone(), "applications")
}

impl Register {
    /// Learns of what has been attached to other engines, or before a restart.
    pub fn recall(&self, store: &Arc<dyn Store>) -> Result<()> {
        let _alone = self.recalling.lock();
        let known = shelf(store).all()?;
        let (has_any, is_listening) = (!known.is_empty(), known.iter().any(|it| !it.abilities.events.is_empty()));
        *self.known.write() = known.into_iter().map(Arc::new).collect();
        self.has_any.store(has_any, Relaxed);
        self.is_listening.store(is_listening, Relaxed);
        Ok(())
    }

    pub(super) fn enter(&self, application: Application, line: &Arc<Line>, store: &Arc<dyn Store>) -> Result<()> {
        shelf(store).update(&application.shelf_key(), |record| {
            *record = Some(application.clone());
            Ok::<_, crate::Error>(())
        })?;
        let mut lines = self.lines.write();
        lines.retain(|(_, other)| !Arc::ptr_eq(other, line));
        // It may have been closed while the store was written.
        lines.extend((!line.is_closed()).then(|| (application.key(), line.clone())));
        drop(lines);
        self.recall(store)
    }

    pub(super) fn leave(&self, line: &Arc<Line>) {
        self.lines.write().retain(|(_, other)| !Arc::ptr_eq(other, line));
    }

    pub(super) fn forget(&self, application: &Application, store: &Arc<dyn Store>) -> Result<()> {
        shelf(store).update(&application.shelf_key(), |record| Ok::<_, crate::Error>(record.take()))?;
        self.recall(store)
    }

    pub(super) fn list(&self) -> Vec<Application> {
        let counted = |application: &Arc<Application>| {
            let lines = self.lines.read();
            let own = lines.iter().filter(|(key, line)| application.is_under(key) && !line.is_withdrawn());
            Application { connections: own.count(), ..(**application).clone() }
        };
        self.known.read().iter().map(counted).collect()
    }

    pub fn has_any(&self) -> bool {
        self.has_any.load(Relaxed)
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening.load(Relaxed)
    }

    /// In any tenant.
    pub fn has_bean(&self, name: &str) -> bool {
        self.any(|abilities| abilities.beans.contains(name))
    }

    pub fn provides(&self, name: &str, kind: &NeedKind) -> bool {
        match kind {
            NeedKind::Bean => self.has_bean(name),
            NeedKind::Class => self.has_any(),
            NeedKind::Script { language, .. } => self.any(|abilities| abilities.languages.contains(language)),
            NeedKind::Type => false,
            NeedKind::Delegate => Expression::parse(name)
                .is_ok_and(|yields| yields.as_name().map_or(self.has_any(), |bean| self.has_bean(bean))),
        }
    }

    fn any(&self, fits: impl Fn(&Abilities) -> bool) -> bool {
        self.has_any() && self.known.read().iter().any(|application| fits(&application.abilities))
    }

    /// All that serve a tenant and fit.
    pub fn all(&self, tenant: Option<&str>, fits: impl Fn(&Abilities) -> bool) -> Vec<Arc<Application>> {
        if !self.has_any() {
            return Vec::new();
        }
        self.known.read().iter().filter(|it| it.serves(tenant) && fits(&it.abilities)).cloned().collect()
    }

    /// Of several, the one whose packages `code` names, or else the one whose request this is.
    pub fn choose(
        &self,
        tenant: Option<&str>,
        code: &str,
        fits: impl Fn(&Abilities) -> bool,
    ) -> Option<Arc<Application>> {
        let mut fitting = self.all(tenant, fits);
        if fitting.len() > 1 {
            fitting.sort_by_cached_key(|application| {
                let named = application.abilities.packages.iter().filter(|package| code.contains(package.as_str()));
                let is_calling =
                    self.lines.read().iter().any(|(key, line)| application.is_under(key) && line.request().is_some());
                (named.map(|package| package.len()).max(), is_calling, application.tenant.is_some())
            });
        }
        fitting.pop()
    }

    /// Of a bean, or of an object that has stayed behind in an application under the name `APPLICATION#NUMBER`.
    pub fn owner_of(&self, tenant: Option<&str>, bean: &str) -> Option<Arc<Application>> {
        let keeper = bean.rsplit_once('#').map(|(keeper, _)| keeper);
        self.choose(tenant, "", |abilities| abilities.beans.contains(bean) || keeper == Some(&abilities.name))
    }

    /// The one whose request this is. Otherwise a family keeps to one line, since objects can stay behind there.
    pub(super) fn line(&self, application: &Application, family: FamilyId) -> Option<Arc<Line>> {
        let lines = self.lines.read();
        let own = lines.iter().filter(|(key, _)| application.is_under(key)).map(|(_, line)| line);
        let mut open = own.clone().filter(|line| !line.is_withdrawn());
        let chosen = own.clone().find(|line| line.request().is_some());
        chosen.or_else(|| open.nth((family.0 as usize).checked_rem(open.clone().count())?)).cloned()
    }
}
