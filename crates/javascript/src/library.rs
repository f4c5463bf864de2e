//! The parts of Nashorn, Java and Spin that scripts rely on, written in JavaScript.
//!
//! Compiling a part costs more than running most scripts, so a script gets only those whose members it names.

use std::collections::HashSet;
use std::sync::OnceLock;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rquickjs::object::Property;
use rquickjs::{Array, Function, IntoJs, Object, Result};

use crate::host;
use crate::session::{JsValue, Session};

/// Each is a function that returns pairs of an object and the members to add to it.
static PARTS: [Part; 7] = [
    Part::new(include_str!("library/clock.js")),
    Part::new(include_str!("library/chance.js")),
    Part::new(include_str!("library/printing.js")),
    Part::new(include_str!("library/values.js")),
    Part::new(include_str!("library/collections.js")),
    Part::new(include_str!("library/json.js")),
    Part::new(include_str!("library/classes.js")),
];

struct Part {
    code: &'static str,
    /// The names of its members, known once it has been loaded.
    names: OnceLock<HashSet<String>>,
}

impl Part {
    const fn new(code: &'static str) -> Self {
        Self { code, names: OnceLock::new() }
    }
}

impl<'js> Session<'js> {
    pub fn install_library(&self) -> Result<()> {
        // Containers show as in Java wherever they turn into text, which no word in the script gives away.
        let to_string = self.function(|session, call| session.export(&call.this)?.to_string().into_js(&session.ctx))?;
        define(&self.prototypes.list, "toString", to_string.clone().into_value())?;
        define(&self.prototypes.map, "toString", to_string.into_value())?;

        for part in &PARTS {
            if part.names.get().is_none_or(|names| self.may_use(names)) {
                let members = self.load(part)?;
                if self.may_use(part.names.get_or_init(|| members.iter().map(|member| member.name.clone()).collect())) {
                    members.into_iter().try_for_each(|member| define(&member.owner, &member.name, member.value))?;
                }
            }
        }
        Ok(())
    }

    fn may_use(&self, names: &HashSet<String>) -> bool {
        self.source.words().any(|word| names.contains(word.as_str()))
    }

    fn load(&self, part: &Part) -> Result<Vec<Member<'js>>> {
        let additions: Array = self.eval("<library>", part.code)?.get::<Function>()?.call((self.toolkit()?,))?;
        let mut members = Vec::new();
        for addition in additions.iter::<Array>() {
            let addition = addition?;
            for member in addition.get::<Object>(1)?.props() {
                let (name, value) = member?;
                members.push(Member { owner: addition.get(0)?, name, value });
            }
        }
        Ok(members)
    }

    /// What each part is given to build on.
    fn toolkit(&self) -> Result<Object<'js>> {
        let now = self.function(|session, _| {
            (host::with(|context| context.now()).as_millisecond() as f64).into_js(&session.ctx)
        })?;
        let to_wall = self.shifter(|time, zone| TimeZone::UTC.to_timestamp(zone.to_datetime(time)).ok())?;
        let from_wall = self.shifter(|wall, zone| zone.to_timestamp(TimeZone::UTC.to_datetime(wall)).ok())?;
        let random = self.function(|session, _| session.ask(agendum_expr::random::fraction)?.into_js(&session.ctx))?;
        let uuid = self.function(|session, _| {
            session.ask(agendum_expr::random::uuid).map(|uuid| uuid.to_string())?.into_js(&session.ctx)
        })?;
        let print = self.function(|session, call| {
            let words = call.arguments.iter().map(|word| session.export_text(word)).collect::<Result<Vec<_>>>()?;
            host::with(|context| context.print(&words.join(" ")));
            Ok(session.undefined())
        })?;
        let same = self.function(|session, call| {
            let (one, other) = (call.argument(0), call.argument(1));
            let are_objects = one.is_object() && other.is_object();
            Ok(session.boolean(
                one.strict_eq(&other) || are_objects && session.export(&one)?.same_as(&session.export(&other)?),
            ))
        })?;
        let toolkit = Object::new(self.ctx.clone())?;
        for (name, tool) in [
            ("library", &self.library),
            ("listPrototype", &self.prototypes.list),
            ("mapPrototype", &self.prototypes.map),
            ("jsonArrayPrototype", &self.prototypes.json_array),
            ("jsonObjectPrototype", &self.prototypes.json_object),
            ("now", &now),
            ("toWall", &to_wall),
            ("fromWall", &from_wall),
            ("random", &random),
            ("randomUUID", &uuid),
            ("print", &print),
            ("same", &same),
        ] {
            toolkit.set(name, tool.clone())?;
        }
        Ok(toolkit)
    }

    /// A function from milliseconds to milliseconds, by the engine's zone. An invalid date stays invalid.
    fn shifter(&self, shift: fn(Timestamp, TimeZone) -> Option<Timestamp>) -> Result<Function<'js>> {
        self.function(move |session, call| {
            let milliseconds = call.argument(0).as_number().filter(|number| number.is_finite());
            let time = milliseconds.and_then(|number| Timestamp::from_millisecond(number as i64).ok());
            let shifted = time.and_then(|time| shift(time, host::with(|context| context.zone())));
            shifted.map_or(f64::NAN, |time| time.as_millisecond() as f64).into_js(&session.ctx)
        })
    }
}

struct Member<'js> {
    owner: Object<'js>,
    name: String,
    value: JsValue<'js>,
}

/// Adds a member that, like the built-in ones, can be replaced and does not show in `for in`.
fn define<'js>(owner: &Object<'js>, name: &str, value: JsValue<'js>) -> Result<()> {
    owner.prop(name, Property::from(value).writable().configurable())
}
