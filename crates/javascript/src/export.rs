//! Values on their way out of a script.

use std::sync::Arc;

use agendum_expr::{BigInt, Error, MAX_VALUE_DEPTH, Value, Variables};
use jiff::Timestamp;
use rquickjs::function::This;
use rquickjs::{Coerced, Function, Object, Result, Type};

use crate::import::MAX_SAFE_INTEGER;
use crate::session::{JsValue, Session};

/// The objects around the value that is being copied.
enum Trail<'a, 'js> {
    Top,
    Inside(&'a Object<'js>, &'a Self),
}

impl<'js> Trail<'_, 'js> {
    fn objects(&self) -> impl Iterator<Item = &Object<'js>> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let Self::Inside(object, outer) = rest else { return None };
            rest = outer;
            Some(*object)
        })
    }
}

impl<'js> Session<'js> {
    /// A copy of `value`. What has no counterpart, such as a function or `undefined`, becomes null.
    pub fn export(&self, value: &JsValue<'js>) -> Result<Value> {
        self.export_at(value, &Trail::Top)
    }

    fn export_at(&self, value: &JsValue<'js>, trail: &Trail<'_, 'js>) -> Result<Value> {
        self.spend(size_of::<Value>())?;
        if let Some(number) = value.as_number() {
            return Ok(narrowest(number));
        }
        match (value.type_of(), value.as_object()) {
            (Type::Bool, _) => Ok(value.as_bool().into()),
            (Type::String, _) => Ok(self.export_text(value)?.into()),
            (Type::BigInt, _) => {
                let n: BigInt = self.export_text(value)?.parse().map_err(|error| self.raise(Error::failed(error)))?;
                Ok(i64::try_from(&n).map_or_else(|_| Value::BigInteger(Arc::new(n)), Value::Long))
            }
            (_, Some(object)) if !value.is_function() => self.export_object(object, trail),
            _ => Ok(Value::Null),
        }
    }

    /// `value` as a string, whatever its type.
    pub fn export_text(&self, value: &JsValue<'js>) -> Result<String> {
        let text = value.get::<Coerced<rquickjs::String>>()?.to_string_lossy()?;
        self.spend(text.len())?;
        Ok(text)
    }

    fn export_object(&self, object: &Object<'js>, trail: &Trail<'_, 'js>) -> Result<Value> {
        if let Some(foreign) = self.foreign.borrow().get(object) {
            return Ok(foreign.clone());
        }
        if trail.objects().enumerate().any(|(depth, outer)| outer == object || depth + 1 >= MAX_VALUE_DEPTH) {
            let message = format!("a value contains itself or is nested more than {MAX_VALUE_DEPTH} levels deep");
            return Err(self.raise(Error::failed(message)));
        }
        self.watch.check().map_err(|error| self.raise(error))?;
        let trail = &Trail::Inside(object, trail);
        // A script's proxy could throw when asked for its prototype, which `get_prototype` cannot report.
        if object.is_proxy() {
            return self.export_properties(object, trail);
        }
        let prototype = object.get_prototype();
        let inherits = |parent: &Object<'js>| prototype.as_ref() == Some(parent);
        if inherits(&self.prototypes.json_array) || inherits(&self.prototypes.json_object) {
            let plain = if object.is_array() {
                self.export_items(object, trail)
            } else {
                self.export_properties(object, trail)
            };
            Ok(Value::Json(Arc::new(plain?.to_json())))
        } else if object.is_array() {
            self.export_items(object, trail)
        } else if inherits(&self.prototypes.map) || prototype == self.builtins.object_prototype {
            self.export_properties(object, trail)
        } else {
            self.export_instance(object, trail)
        }
    }

    fn export_instance(&self, object: &Object<'js>, trail: &Trail<'_, 'js>) -> Result<Value> {
        let items = || self.builtins.array_from.call::<_, Object>((object.clone(),));
        if object.is_instance_of(&self.builtins.set) {
            return self.export_items(&items()?, trail);
        }
        if object.is_instance_of(&self.builtins.map) {
            let pairs = items()?.props::<JsValue, Object>();
            let entry =
                |pair: Object<'js>| Ok((self.export_text(&pair.get(0)?)?, self.export_at(&pair.get(1)?, trail)?));
            return pairs.map(|pair| entry(pair?.1)).collect::<Result<Variables>>().map(Value::from);
        }
        let primitive = match object.get::<_, JsValue>("valueOf")?.get::<Function>() {
            Ok(value_of) => Some(value_of.call::<_, JsValue>((This(object.clone()),))?),
            Err(_) => None,
        };
        match primitive.filter(|primitive| !primitive.is_object()) {
            Some(time) if object.is_instance_of(&self.builtins.date) => self.export_date(&time),
            Some(primitive) => self.export(&primitive),
            None => self.export_properties(object, trail),
        }
    }

    fn export_date(&self, milliseconds: &JsValue<'js>) -> Result<Value> {
        let milliseconds = milliseconds.as_number().filter(|number| number.is_finite());
        let time = milliseconds.and_then(|number| Timestamp::from_millisecond(number as i64).ok());
        time.map(Value::Date).ok_or_else(|| self.raise(Error::failed("a date is invalid or beyond the year 9999")))
    }

    fn export_items(&self, array: &Object<'js>, trail: &Trail<'_, 'js>) -> Result<Value> {
        let length = array.get::<_, f64>("length")? as u32;
        // A sparse array is far larger out here than in the script, so it is refused before any of it is copied.
        if length as usize > self.watch.limits.memory / size_of::<JsValue>() {
            return Err(self.raise(self.watch.out_of_memory()));
        }
        (0..length).map(|position| self.export_at(&array.get(position)?, trail)).collect()
    }

    fn export_properties(&self, object: &Object<'js>, trail: &Trail<'_, 'js>) -> Result<Value> {
        let mut entries = Variables::new();
        for property in object.props::<JsValue, JsValue>() {
            let (key, value) = property?;
            if !value.is_function() && !value.is_undefined() {
                entries.insert(self.export_text(&key)?, self.export_at(&value, trail)?);
            }
        }
        Ok(entries.into())
    }

    /// Copies count against an allowance, since an object that a script shares many times is copied as many.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        let left = self.allowance.get().checked_sub(bytes).ok_or_else(|| self.raise(self.watch.out_of_memory()))?;
        self.allowance.set(left);
        Ok(())
    }
}

/// An integer if `number` is whole, as conditions and forms expect of a count.
fn narrowest(number: f64) -> Value {
    if number.fract() != 0.0 || number.abs() > MAX_SAFE_INTEGER as f64 {
        return Value::Double(number);
    }
    i32::try_from(number as i64).map_or(Value::Long(number as i64), Value::Int)
}
