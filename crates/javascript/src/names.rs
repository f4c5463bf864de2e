//! The names that a script uses without defining them: implicit objects, variables, beans and the library.

use rquickjs::{Object, Result};

use crate::host;
use crate::session::{Call, JsValue, Session};

impl<'js> Session<'js> {
    /// The object of the `with` statement around the script. It looks a name up only when the script reaches it.
    pub fn names(&self) -> Result<Object<'js>> {
        let has = self.function(|session, call| Ok(session.boolean(session.find(call)?.is_some())))?;
        let get = self.function(|session, call| Ok(session.find(call)?.unwrap_or_else(|| session.undefined())))?;
        // An assignment makes a global, which hides the variable for the rest of the run and does not change it.
        let set = self.function(|session, call| {
            session.ctx.globals().set(call.argument(1), call.argument(2))?;
            Ok(session.boolean(true))
        })?;
        self.proxy([("has", has), ("get", get), ("set", set)])
    }

    /// The value of the name that a trap was asked for, unless that is a global of the script.
    fn find(&self, trap: &Call<'js>) -> Result<Option<JsValue<'js>>> {
        // `var` declares before it assigns, and `var n = n + 1` means the variable.
        if !self.ctx.globals().get::<_, JsValue>(trap.argument(1))?.is_undefined() {
            return Ok(None);
        }
        let Some(name) = trap.text(1)? else { return Ok(None) };
        if let Some(implicit) = host::with(|context| context.implicit(&name)) {
            return self.import(&implicit).map(Some);
        }
        if let Some(variable) = self.ask(|context| context.variable(&name))? {
            return self.lend(&name, variable).map(Some);
        }
        match host::with(|context| context.bean(&name)) {
            Some(bean) => self.import(&bean).map(Some),
            None => self.library.get(name),
        }
    }
}
