//! Values on their way into a script.

use agendum_expr::{Value, Variables};
use rquickjs::object::Property;
use rquickjs::{Array, Ctx, IntoJs, Object, Result};

use crate::session::{JsValue, Session};

/// The largest integer up to which a JavaScript number is exact.
pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// What the engine's containers inherit from. The library puts their methods here.
pub struct Prototypes<'js> {
    pub list: Object<'js>,
    pub map: Object<'js>,
    pub json_array: Object<'js>,
    pub json_object: Object<'js>,
}

impl<'js> Prototypes<'js> {
    pub fn new(ctx: &Ctx<'js>) -> Result<Self> {
        let heir_of = |parent: Option<&Object<'js>>| Object::new_proto(ctx.clone(), parent);
        let list = heir_of(Array::new(ctx.clone())?.get_prototype().as_ref())?;
        let map = Object::new(ctx.clone())?;
        Ok(Self { json_array: heir_of(Some(&list))?, json_object: heir_of(Some(&map))?, list, map })
    }
}

/// Whether a container is part of a JSON document.
#[derive(Clone, Copy)]
enum Within {
    Plain,
    Json,
}

impl<'js> Session<'js> {
    pub fn import(&self, value: &Value) -> Result<JsValue<'js>> {
        self.import_within(value, Within::Plain)
    }

    fn import_within(&self, value: &Value, within: Within) -> Result<JsValue<'js>> {
        let ctx = &self.ctx;
        match value {
            Value::Null => Ok(JsValue::new_null(ctx.clone())),
            Value::Bool(truth) => Ok(self.boolean(*truth)),
            // Long ids are common, and rounding one would go unnoticed.
            Value::Long(_) | Value::BigInteger(_)
                if value.as_i64().is_none_or(|n| n.unsigned_abs() > MAX_SAFE_INTEGER) =>
            {
                self.builtins.big_int.call((value.to_string(),))
            }
            Value::Short(_)
            | Value::Int(_)
            | Value::Long(_)
            | Value::BigInteger(_)
            | Value::Double(_)
            | Value::Decimal(_) => Ok(JsValue::new_number(ctx.clone(), value.as_f64().unwrap_or(f64::NAN))),
            Value::Text(text) => text.as_str().into_js(ctx),
            Value::LocalDate(_) | Value::LocalDateTime(_) | Value::Uuid(_) => value.to_string().into_js(ctx),
            Value::Date(time) => self.builtins.date.construct((time.as_millisecond() as f64,)),
            Value::List(items) => self.import_list(items, within),
            Value::Map(entries) => self.import_map(entries, within),
            Value::Json(json) => self.import_within(&Value::from(&**json), Within::Json),
            Value::Bytes(_) | Value::Opaque(_) | Value::Object(_) => Ok(self.foreign_object(value)?.into_value()),
        }
    }

    fn import_list(&self, items: &[Value], within: Within) -> Result<JsValue<'js>> {
        let list = Array::new(self.ctx.clone())?;
        for (position, item) in items.iter().enumerate() {
            list.set(position, self.import_within(item, within)?)?;
        }
        list.set_prototype(Some(match within {
            Within::Plain => &self.prototypes.list,
            Within::Json => &self.prototypes.json_array,
        }))?;
        Ok(list.into_value())
    }

    fn import_map(&self, entries: &Variables, within: Within) -> Result<JsValue<'js>> {
        let prototype = match within {
            Within::Plain => &self.prototypes.map,
            Within::Json => &self.prototypes.json_object,
        };
        let map = Object::new_proto(self.ctx.clone(), Some(prototype))?;
        for (key, value) in entries {
            // Defined, not assigned, so that `__proto__` is a key like any other.
            let entry = Property::from(self.import_within(value, within)?);
            map.prop(key.as_str(), entry.writable().enumerable().configurable())?;
        }
        Ok(map.into_value())
    }
}
