//! The limits, in the places where QuickJS does not look at them.
//!
//! QuickJS asks whether to stop once in 10,000 calls and jumps, and never inside most built-ins.

use agendum_expr::Error;
use rquickjs::function::{Rest, This};
use rquickjs::object::Property;
use rquickjs::proxy::ProxyHandler;
use rquickjs::{Function, Object, Proxy, Result};

use crate::failure;
use crate::session::{Call, JsValue, Session};
use crate::source::{CAUGHT, ROUND};

pub const NO_EVALUATION: &str = "`eval` and `Function` are not available; to read JSON, use `JSON.parse`";

/// The most characters that one search of a text may have to compare.
const MAX_COMPARISONS: f64 = 4e9;

/// What one call of a built-in can cost.
#[derive(Clone, Copy, PartialEq)]
enum Cost {
    /// No more than a few passes over the heap.
    Heap,
    /// Whatever its receiver claims as a length.
    Length,
    /// The length of its receiver times that of its argument.
    Search,
}

const SLOW_METHODS: [(&str, Cost, &str); 9] = [
    ("Array.prototype", Cost::Length, "copyWithin fill flat flatMap join reverse shift slice sort splice unshift"),
    ("Array.prototype", Cost::Length, "toLocaleString"),
    ("Array.prototype", Cost::Heap, "concat includes indexOf lastIndexOf toReversed toSorted toSpliced with"),
    ("String.prototype", Cost::Search, "includes indexOf lastIndexOf replace replaceAll split"),
    ("String.prototype", Cost::Heap, "concat localeCompare match normalize padEnd padStart repeat search slice"),
    ("String.prototype", Cost::Heap, "substr substring toLowerCase toUpperCase trim"),
    ("Array", Cost::Heap, "from"),
    ("Object", Cost::Heap, "assign entries fromEntries getOwnPropertyNames keys values"),
    ("JSON", Cost::Heap, "parse stringify"),
];

impl<'js> Session<'js> {
    pub fn install_guards(&self) -> Result<()> {
        for (path, cost, names) in SLOW_METHODS {
            let owner = path.split('.').try_fold(self.ctx.globals(), |owner, name| owner.get::<_, Object>(name))?;
            // A guard takes time to make, so a method that always ends soon gets one only if the script names it.
            for name in names.split(' ').filter(|name| cost != Cost::Heap || self.source.names(name)) {
                self.guard(&owner, name, cost)?;
            }
        }
        self.watch_holes()?;
        self.ctx.globals().prop(ROUND, Property::from(self.function(|session, _| Ok(session.undefined()))?))?;
        self.eval("<library>", include_str!("library/sealing.js"))?
            .get::<Function>()?
            .call::<_, ()>((NO_EVALUATION,))?;
        let caught = self.function(|session, call| match failure::limit_behind(&call.argument(0), &session.watch) {
            Some(limit) => Err(session.raise(limit)),
            None => Ok(session.undefined()),
        })?;
        self.ctx.globals().prop(CAUGHT, Property::from(caught))
    }

    /// Replaces a method by one of our functions, each of which begins by looking at the time.
    fn guard(&self, owner: &Object<'js>, name: &str, cost: Cost) -> Result<()> {
        let position = self.guarded.borrow().len();
        self.guarded.borrow_mut().push(owner.get::<_, Function>(name)?);
        let guard = self.function(move |session, call| {
            session.afford(cost, call)?;
            let method = session.guarded.borrow()[position].clone();
            // What is no array can claim another length when it is asked again, and has no prototype that watches.
            let receiver = match call.this.as_object().filter(|_| cost == Cost::Length && !call.this.is_array()) {
                Some(array_like) => session.watched(array_like.clone())?.into_value(),
                None => call.this.clone(),
            };
            let result: JsValue = method.call((This(receiver.clone()), Rest(call.arguments.clone())))?;
            Ok(if result == receiver { call.this.clone() } else { result })
        })?;
        owner.set(name, guard)
    }

    fn afford(&self, cost: Cost, call: &Call<'js>) -> Result<()> {
        match cost {
            Cost::Length if self.length(&call.this)? > self.watch.limits.memory as f64 => {
                Err(self.raise(self.watch.out_of_memory()))
            }
            Cost::Search if call.argument(0).is_string() => {
                let (text, sought) = (self.length(&call.this)?, self.length(&call.argument(0))?);
                if (text - sought) * sought > MAX_COMPARISONS {
                    let message = format!("the script searched {text} characters for a text as long as {sought}");
                    return Err(self.raise(Error::Limit(message.into())));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn length(&self, value: &JsValue<'js>) -> Result<f64> {
        let boxed: Object = self.builtins.object.call((value.clone(),))?;
        Ok(boxed.get::<_, rquickjs::Coerced<f64>>("length")?.0)
    }

    /// A sparse array takes no memory, yet a built-in visits each of its holes. A hole is looked up in the array's
    /// prototypes, so one of those is a proxy that passes everything on, after looking at the time.
    fn watch_holes(&self) -> Result<()> {
        let arrays: Object = self.ctx.globals().get::<_, Object>("Array")?.get("prototype")?;
        arrays.set_prototype(Some(&self.watched(Object::new(self.ctx.clone())?)?))
    }

    fn watched(&self, target: Object<'js>) -> Result<Object<'js>> {
        let no_traps = self.proxy([("get", self.function(|session, _| Ok(session.undefined()))?)])?;
        Ok(Proxy::new(self.ctx.clone(), target, ProxyHandler::from_object(no_traps)?)?.into_inner())
    }
}
