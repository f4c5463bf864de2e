//! One run of one script.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use agendum_expr::{Error, Outcome, Text, Value, Variables};
use rquickjs::context::EvalOptions;
use rquickjs::function::{Constructor, IntoJsFunc, ParamRequirement, Params};
use rquickjs::object::Property;
use rquickjs::proxy::ProxyHandler;
use rquickjs::{Ctx, Exception, Function, Object, Proxy, Result};

use crate::failure::{self, SCRIPT_FILE};
use crate::import::Prototypes;
use crate::loans::Loan;
use crate::sandbox::Watch;
use crate::source::{ROUND, Source};

pub type JsValue<'js> = rquickjs::Value<'js>;

/// The global through which a script finds the names that it does not define.
const NAMES: &str = "$names";

/// How many times its memory limit a script may hand to its context, in all.
const EXPORTS_PER_MEMORY: usize = 4;

pub struct Session<'js> {
    /// Callbacks hold the session weakly: QuickJS could not collect a cycle that runs through Rust.
    this: Weak<Self>,
    pub ctx: Ctx<'js>,
    pub watch: Rc<Watch>,
    pub source: Source,
    pub builtins: Builtins<'js>,
    pub prototypes: Prototypes<'js>,
    /// The library's own globals, such as `print` and `java`. Variables hide them.
    pub library: Object<'js>,
    /// What each proxy of a host's object stands for.
    pub foreign: RefCell<HashMap<Object<'js>, Value>>,
    /// The proxy of each execution, task and bean, so that `===` holds between two mentions of one.
    pub proxies: RefCell<HashMap<agendum_expr::Object, Object<'js>>>,
    pub loans: RefCell<HashMap<Text, Loan<'js>>>,
    /// The error behind each exception that the context caused.
    pub raised: RefCell<HashMap<JsValue<'js>, Error>>,
    /// The built-in methods that guards stand in front of.
    pub guarded: RefCell<Vec<Function<'js>>>,
    /// How many more bytes may be copied out of the script.
    pub allowance: Cell<usize>,
}

/// Built-in classes as they were before the script could reuse their names.
pub struct Builtins<'js> {
    pub date: Constructor<'js>,
    pub map: Constructor<'js>,
    pub set: Constructor<'js>,
    pub object: Function<'js>,
    pub big_int: Function<'js>,
    pub array_from: Function<'js>,
    pub object_prototype: Option<Object<'js>>,
}

impl<'js> Session<'js> {
    pub fn run(ctx: Ctx<'js>, watch: Rc<Watch>, source: Source) -> std::result::Result<Outcome, Error> {
        let session = Self::new(&ctx, &watch, source).map_err(|error| failure::explain(&ctx, &watch, error))?;
        match session.evaluate().map_err(|error| session.explain(error)) {
            // The process goes on after a BPMN error, with what the script did until then.
            result @ (Ok(_) | Err(Error::Bpmn { .. })) => {
                session.write_back_changes().map_err(|error| session.explain(error)).and(result)
            }
            failure => failure,
        }
    }

    pub fn new(ctx: &Ctx<'js>, watch: &Rc<Watch>, source: Source) -> Result<Rc<Self>> {
        let globals = ctx.globals();
        let builtins = Builtins {
            date: globals.get("Date")?,
            map: globals.get("Map")?,
            set: globals.get("Set")?,
            object: globals.get("Object")?,
            big_int: globals.get("BigInt")?,
            array_from: globals.get::<_, Object>("Array")?.get("from")?,
            object_prototype: Object::new(ctx.clone())?.get_prototype(),
        };
        let (prototypes, library) = (Prototypes::new(ctx)?, Object::new_proto(ctx.clone(), None)?);
        let session = Rc::new_cyclic(|this| Self {
            this: this.clone(),
            ctx: ctx.clone(),
            watch: watch.clone(),
            source,
            builtins,
            prototypes,
            library,
            foreign: RefCell::default(),
            proxies: RefCell::default(),
            loans: RefCell::default(),
            raised: RefCell::default(),
            guarded: RefCell::default(),
            allowance: Cell::new(watch.limits.memory.saturating_mul(EXPORTS_PER_MEMORY)),
        });
        session.install_guards()?;
        session.install_library()?;
        Ok(session)
    }

    fn evaluate(&self) -> Result<Outcome> {
        self.ctx.globals().prop(NAMES, Property::from(self.names()?))?;
        // As a constant, the function is found without asking the proxy in each round.
        let code = format!("with ({NAMES}) {{const {ROUND} = this.{ROUND};{}\n}}", self.source.code);
        let value = self.eval(SCRIPT_FILE, code)?;
        Ok(Outcome { value: self.export(&value)?, assigned: self.assigned()? })
    }

    /// The script's globals, but for those that no variable could hold, such as functions and cycles.
    fn assigned(&self) -> Result<Variables> {
        let mut assigned = Variables::new();
        for global in self.ctx.globals().props::<String, JsValue>() {
            let (name, value) = global?;
            if value.is_function() || value.is_undefined() {
                continue;
            }
            match self.export_variable(&name, &value).map_err(|error| self.explain(error)) {
                Ok(value) if value.storable().is_ok() => drop(assigned.insert(name, value)),
                Err(limit @ Error::Limit(_)) => return Err(self.raise(limit)),
                _ => {}
            }
        }
        Ok(assigned)
    }

    pub fn eval(&self, file: &str, code: impl Into<Vec<u8>>) -> Result<JsValue<'js>> {
        let mut options = EvalOptions::default();
        (options.strict, options.filename) = (false, Some(file.into()));
        self.ctx.eval_with_options(code, options)
    }

    /// A JavaScript function that runs `body`, as long as the run may go on.
    pub fn function(&self, body: impl Fn(&Self, &Call<'js>) -> Result<JsValue<'js>> + 'js) -> Result<Function<'js>> {
        Function::new(self.ctx.clone(), Callback { session: self.this.clone(), body })
    }

    /// An object whose behaviour is given by a proxy's `traps`.
    pub fn proxy<const N: usize>(&self, traps: [(&str, Function<'js>); N]) -> Result<Object<'js>> {
        let handler = Object::new_proto(self.ctx.clone(), None)?;
        traps.into_iter().try_for_each(|(name, trap)| handler.set(name, trap))?;
        let target = Object::new_proto(self.ctx.clone(), None)?;
        Ok(Proxy::new(self.ctx.clone(), target, ProxyHandler::from_object(handler)?)?.into_inner())
    }

    pub fn undefined(&self) -> JsValue<'js> {
        JsValue::new_undefined(self.ctx.clone())
    }

    pub fn boolean(&self, truth: bool) -> JsValue<'js> {
        JsValue::new_bool(self.ctx.clone(), truth)
    }
}

/// What a script passed to one of our functions.
pub struct Call<'js> {
    pub this: JsValue<'js>,
    pub arguments: Vec<JsValue<'js>>,
}

impl<'js> Call<'js> {
    pub fn argument(&self, position: usize) -> JsValue<'js> {
        self.arguments.get(position).cloned().unwrap_or_else(|| JsValue::new_undefined(self.this.ctx().clone()))
    }

    /// The argument at `position`, if it is a string.
    pub fn text(&self, position: usize) -> Result<Option<String>> {
        self.argument(position).as_string().map(|text| text.to_string_lossy()).transpose()
    }
}

struct Callback<'js, F> {
    session: Weak<Session<'js>>,
    body: F,
}

impl<'js, F: Fn(&Session<'js>, &Call<'js>) -> Result<JsValue<'js>>> IntoJsFunc<'js, ()> for Callback<'js, F> {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    fn call(&self, params: Params<'_, 'js>) -> Result<JsValue<'js>> {
        let session =
            self.session.upgrade().ok_or_else(|| Exception::throw_internal(params.ctx(), "the run is over"))?;
        session.watch.check().map_err(|error| session.raise(error))?;
        let arguments = (0..params.len()).filter_map(|position| params.arg(position)).collect();
        (self.body)(&session, &Call { this: params.this(), arguments })
    }
}
