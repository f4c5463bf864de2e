//! Executions, tasks, beans and opaque values: objects whose methods the context runs.

use agendum_expr::{Error, Value};
use rquickjs::{IntoJs, Object, Result, Symbol};

use crate::session::{Call, JsValue, Session};
use crate::source::{LENGTH_METHOD, Usage};

impl<'js> Session<'js> {
    /// The proxy that stands for `object` in the script.
    pub fn foreign_object(&self, object: &Value) -> Result<Object<'js>> {
        if let Value::Object(object) = object
            && let Some(proxy) = self.proxies.borrow().get(object)
        {
            return Ok(proxy.clone());
        }
        let (read, written) = (object.clone(), object.clone());
        let get = self.function(move |session, trap| session.member(&read, trap))?;
        let set = self.function(move |session, trap| {
            let setter = accessor("set", &trap.text(1)?.unwrap_or_default());
            session.call_method(&written, &setter, &[trap.argument(2)])?;
            Ok(session.boolean(true))
        })?;
        let proxy = self.proxy([("get", get), ("set", set)])?;
        self.foreign.borrow_mut().insert(proxy.clone(), object.clone());
        if let Value::Object(object) = object {
            self.proxies.borrow_mut().insert(object.clone(), proxy.clone());
        }
        Ok(proxy)
    }

    /// A context cannot list its methods, so the script's own text tells a method from a property.
    fn member(&self, object: &Value, trap: &Call<'js>) -> Result<JsValue<'js>> {
        if trap.argument(1).as_symbol() == Some(&Symbol::to_primitive(self.ctx.clone())) {
            let text = object.to_string();
            return Ok(self.function(move |session, _| text.as_str().into_js(&session.ctx))?.into_value());
        }
        let Some(name) = trap.text(1)?.filter(|name| name != "toJSON") else { return Ok(self.undefined()) };
        let property = || self.call_method(object, &accessor("get", &name), &[]);
        match self.source.usage(&name) {
            Usage::Read => property(),
            Usage::Called => self.method(object, &name),
            Usage::Both => property().or_else(|_| {
                self.ctx.catch();
                self.method(object, &name)
            }),
        }
    }

    fn method(&self, object: &Value, name: &str) -> Result<JsValue<'js>> {
        let (object, name) = (object.clone(), if name == LENGTH_METHOD { "length" } else { name }.to_owned());
        Ok(self.function(move |session, call| session.call_method(&object, &name, &call.arguments))?.into_value())
    }

    /// Calls a method. A list or map that passes through `getVariable` or `setVariable` stays tied to its variable.
    fn call_method(&self, object: &Value, method: &str, arguments: &[JsValue<'js>]) -> Result<JsValue<'js>> {
        match (method, arguments) {
            ("getVariable" | "getVariableLocal", [name]) if name.is_string() => {
                let name: String = name.get()?;
                self.lend(&name, self.invoke(object, method, &[name.as_str().into()])?)
            }
            ("setVariable" | "setVariableLocal", [name, given]) if name.is_string() => {
                let name: String = name.get()?;
                let value = self.export_variable(&name, given)?;
                let result = self.invoke(object, method, &[name.as_str().into(), value.clone()])?;
                self.adopt(&name, value, given)?;
                self.import(&result)
            }
            _ => {
                let arguments = arguments.iter().map(|argument| self.export(argument)).collect::<Result<Vec<_>>>()?;
                self.import(&self.invoke(object, method, &arguments)?)
            }
        }
    }

    fn invoke(&self, object: &Value, method: &str, arguments: &[Value]) -> Result<Value> {
        self.ask(|context| match object {
            Value::Object(object) => context.call(object, method, arguments),
            Value::Opaque(object) => context.call_opaque(object, method, arguments),
            other => Err(Error::failed(format_args!("cannot call `{method}` on {}", other.type_name()))),
        })
    }
}

/// The Java accessor of a property, such as `getName`.
fn accessor(verb: &str, property: &str) -> String {
    let mut letters = property.chars();
    verb.chars().chain(letters.next().into_iter().flat_map(char::to_uppercase)).chain(letters).collect()
}
