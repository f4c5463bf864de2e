//! Searching by the values of variables.

use agendum_expr::{Text, Value};

use crate::Result;
use crate::sql::{Cell, Connection, Param, ToCell, cells, params};

/// A test of a variable's value. A variable that is not set passes none.
///
/// Numbers compare by value whatever their type, and other values only with their own type. Lists, maps, JSON, bytes
/// and values large enough to be stored apart equal nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Is {
    Equal(Value),
    NotEqual(Value),
    Less(Value),
    AtMost(Value),
    Greater(Value),
    AtLeast(Value),
    /// A text that fits this pattern: `%` is any text, `_` any character, and `\` makes the next one plain.
    Like(Text),
    /// The same, taking the capitals and small letters of ASCII as the same.
    LikeIgnoringCase(Text),
    /// A text that does not fit this pattern.
    NotLike(Text),
    /// A text that does not fit it in any case.
    NotLikeIgnoringCase(Text),
    /// Anything, even null.
    Set,
}

impl Is {
    /// Short for [`Is::Equal`].
    pub fn equal(value: impl Into<Value>) -> Self {
        Self::Equal(value.into())
    }

    /// The pattern that only this text fits.
    pub fn literally(text: &str) -> Text {
        text.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_").into()
    }
}

/// The types of value that compare with each other. The numbers are stored.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Opaque = 0,
    Text = 1,
    Number = 2,
    Bool = 3,
    Null = 4,
    Date = 5,
    LocalDate = 6,
    LocalDateTime = 7,
    Uuid = 8,
}

/// A value as SQL can compare it: a class, and a number or a text. The part that is not used is 0 or empty.
pub(crate) struct Searchable {
    class: Class,
    number: Cell<'static>,
    text: Text,
}

impl Searchable {
    pub fn opaque() -> Self {
        Self::integer(Class::Opaque, 0)
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::integer(Class::Null, 0),
            Value::Bool(truth) => Self::integer(Class::Bool, (*truth).into()),
            Value::Date(time) => Self::integer(Class::Date, time.as_millisecond()),
            Value::Text(text) => Self::text(Class::Text, text),
            Value::LocalDate(date) => Self::text(Class::LocalDate, date.to_string()),
            Value::LocalDateTime(time) => Self::text(Class::LocalDateTime, time.to_string()),
            Value::Uuid(uuid) => Self::text(Class::Uuid, format!("{uuid:032x}")),
            _ => match (value.as_i64(), value.as_f64()) {
                (Some(whole), _) => Self::integer(Class::Number, whole),
                (_, Some(real)) if !real.is_nan() => {
                    Self { number: Cell::Real(real), ..Self::integer(Class::Number, 0) }
                }
                _ => Self::opaque(),
            },
        }
    }

    fn integer(class: Class, number: i64) -> Self {
        Self { class, number: Cell::Integer(number), text: Text::default() }
    }

    fn text(class: Class, text: impl Into<Text>) -> Self {
        Self { text: text.into(), ..Self::integer(class, 0) }
    }

    /// For the columns `class`, `number` and `text`.
    pub fn params(&self) -> [Param; 3] {
        params![self.class as i64, self.number, self.text]
    }

    /// A condition on the columns, with a `?` for each of [`Searchable::params`].
    fn compared(&self, operator: &str) -> String {
        match self.class {
            // No text comes before the empty one, so this never holds.
            Class::Opaque => "v.class = ? AND v.number = ? AND v.text < ?".into(),
            Class::Text | Class::LocalDate | Class::LocalDateTime | Class::Uuid => {
                format!("v.class = ? AND v.number = ? AND v.text {operator}")
            }
            _ => format!("v.class = ? AND v.number {operator} AND v.text = ?"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct VariableFilter {
    /// The column that holds the id of the variable's owner.
    pub owner: &'static str,
    /// Empty for any.
    pub name: Text,
    pub test: Is,
}

impl VariableFilter {
    /// With an index the search starts from the variables; without one it looks at each candidate's own.
    pub fn condition(&self, connection: &dyn Connection) -> Result<(String, Vec<Param>)> {
        let (test, value) = self.test();
        let owner = self.owner;
        let indexed = connection.exists("SELECT 1 FROM indexed_variables WHERE name = ?1", cells![self.name])?;
        let condition = if indexed && !matches!(self.test, Is::NotEqual(_) | Is::Set) {
            format!(
                "(r.family, {owner}) IN
                 (SELECT v.family, v.owner FROM variables v WHERE v.indexed_name = ? AND {test})"
            )
        } else {
            let operator = if self.name.is_empty() { "<>" } else { "=" };
            format!(
                "EXISTS (SELECT 1 FROM variables v
                 WHERE v.family = r.family AND v.owner = {owner} AND v.name {operator} ? AND {test})"
            )
        };
        Ok((condition, [self.name.param()].into_iter().chain(value.iter().flat_map(Searchable::params)).collect()))
    }

    fn test(&self) -> (String, Option<Searchable>) {
        let (operator, value) = match &self.test {
            Is::Set => return ("TRUE".into(), None),
            Is::Like(pattern) => (r"LIKE ? ESCAPE '\'", Searchable::text(Class::Text, pattern)),
            Is::NotLike(pattern) => (r"NOT LIKE ? ESCAPE '\'", Searchable::text(Class::Text, pattern)),
            Is::LikeIgnoringCase(pattern) | Is::NotLikeIgnoringCase(pattern) => {
                let not = if matches!(self.test, Is::LikeIgnoringCase(_)) { "" } else { "NOT " };
                let test = format!(r"v.class = ? AND v.number = ? AND lower(v.text) {not}LIKE lower(?) ESCAPE '\'");
                return (test, Some(Searchable::text(Class::Text, pattern)));
            }
            Is::Equal(value) | Is::NotEqual(value) => ("= ?", Searchable::of(value)),
            Is::Less(value) => ("< ?", Searchable::of(value)),
            Is::AtMost(value) => ("<= ?", Searchable::of(value)),
            Is::Greater(value) => ("> ?", Searchable::of(value)),
            Is::AtLeast(value) => (">= ?", Searchable::of(value)),
        };
        let test = value.compared(operator);
        (if matches!(self.test, Is::NotEqual(_)) { format!("NOT ({test})") } else { test }, Some(value))
    }
}
