//! How files, XML and objects in JSON are kept in variables. Camunda 7 has types for them, and this engine has none.

use std::sync::Arc;

use agendum_expr::Opaque;
use serde_json::Value as Json;

use crate::{Value, vars};

/// An object that came as JSON is kept as a map, which expressions can read, with its class under this key.
const CLASS: &str = "@class";

/// The class of an opaque value that is XML. For an object in XML, the object's class follows.
pub const XML_CLASS: &str = "xml:";

/// A file is kept as a map, so that expressions can read its name.
pub fn file(name: &str, media_type: Option<&str>, encoding: Option<&str>, content: &[u8]) -> Value {
    let content = Value::Bytes(content.into());
    let mut file = vars! { "filename": name, "mimeType": media_type, "encoding": encoding, "content": content };
    file.retain(|_, value| !value.is_null());
    file.into()
}

/// A document or, with a class, an object that is written as one.
pub fn xml(class: &str, text: &str) -> Value {
    Value::Opaque(Arc::new(Opaque { class: format!("{XML_CLASS}{class}").into(), bytes: text.into() }))
}

/// Marks an object with its class, or the objects in a `Collection<Class>` with theirs. Plain maps need no mark.
pub fn with_class(mut json: Json, class: &str) -> Json {
    match &mut json {
        Json::Object(fields) if !class.is_empty() && !class.starts_with("java.util.") => {
            fields.insert(CLASS.into(), class.into());
        }
        Json::Array(items) if let Some((_, inner)) = class.strip_suffix('>').and_then(|it| it.split_once('<')) => {
            items.iter_mut().for_each(|item| *item = with_class(item.take(), inner));
        }
        _ => {}
    }
    json
}

/// The reverse of [`with_class`].
pub fn take_class(json: &mut Json) -> Option<String> {
    match json {
        Json::Object(fields) => fields.shift_remove(CLASS)?.as_str().map(str::to_owned),
        Json::Array(items) => {
            let classes: Vec<_> = items.iter_mut().filter_map(take_class).collect();
            classes.first().map(|class| format!("java.util.ArrayList<{class}>"))
        }
        _ => None,
    }
}
