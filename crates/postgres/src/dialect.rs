//! The store's SQL as PostgreSQL must have it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::schema;

macro_rules! pattern {
    ($pattern:expr) => {{
        static COMPILED: LazyLock<Regex> = LazyLock::new(|| Regex::new(&$pattern).expect("the pattern is valid"));
        &*COMPILED
    }};
}

/// As much of a variable's text as `variables_by_value` holds. An entry of an index cannot be of any length.
const INDEXED_CHARACTERS: u32 = 200;

/// A statement for one set of parameters.
pub(crate) struct Translation {
    pub sql: String,
    /// One bit for each of the schema's tables that it names.
    pub tables: u128,
    /// The indexes of the parameters that are patterns for `LIKE`.
    pub patterns: Vec<usize>,
}

/// Tables are named with their schema, since the search path of a shared session is not ours to set.
pub(crate) fn translate(sql: &str, schema: &str) -> Translation {
    let sql = pattern!(r"(?s)/\*\+(.*?)\*/").replace_all(sql, "$1");
    let sql = pattern!(r"\?([0-9]+)").replace_all(&sql, "$$$1");
    // SQLite knows the cases of ASCII alone, as does the collation of every column.
    let sql = pattern!(r"(lower|upper)\((\$[0-9]+)\)").replace_all(&sql, r#"$1($2 COLLATE "C")"#);
    let same_beginning = format!("$0 AND left(v.text, {INDEXED_CHARACTERS}) = left($1, {INDEXED_CHARACTERS})");
    let sql = pattern!(r"v\.text = (\$[0-9]+)").replace_all(&sql, same_beginning);
    let mut tables = 0;
    let named = pattern!(r"(?-u)(\b(?:FROM|JOIN|INTO|UPDATE)\s+)([a-z_]+)\b|(,\s*)([a-z_]+)( [a-z_]+\b)");
    let sql = named.replace_all(&sql, |found: &Captures<'_>| {
        let part = |one, other| found.get(one).or(found.get(other)).map_or("", |part| part.as_str());
        let Some(index) = schema::tables().position(|table| table == part(2, 4)) else { return found[0].to_owned() };
        tables |= 1 << index;
        format!("{}\"{schema}\".{}{}", part(1, 3), part(2, 4), part(5, 5))
    });
    let patterns = pattern!(r"LIKE (?:[a-z]+\()?\$([0-9]+)").captures_iter(&sql);
    let patterns = patterns.filter_map(|found| found[1].parse::<usize>().ok()?.checked_sub(1)).collect();
    Translation { sql: sql.into(), tables, patterns }
}

/// Makes a translated statement run once for each element of its parameters, which become arrays. Each row of a
/// query's result then begins with the number of its element, from 1. Any array but the first may be null in place of
/// its elements. `None` if the statement has another form.
pub(crate) fn for_arrays(sql: &str, params: usize) -> Option<String> {
    // In a select list the arrays are read in step. After `FROM`, each would first be copied into a table of its own.
    let columns: String = (1..=params).map(|number| format!("unnest(${number}) AS p{number}, ")).collect();
    let elements = format!("(SELECT {columns}1 AS one) AS element");
    let numbered = format!("(SELECT {columns}generate_series(1, cardinality($1)) AS element_number) AS element");
    // The planner would scan a whole index for a constant part of a key, and compare each row with each element.
    let by_element = |condition| pattern!(r"\b[a-z_]+ = [0-9]+\b").replace_all(condition, "$0 * element.one");
    let sql = pattern!(r"\$([0-9]+)").replace_all(sql, "element.p$1");
    let verb = sql.split_whitespace().next().filter(|_| params > 0)?;
    let around = |keyword: &str| {
        let is_outermost = |at: &usize| sql[..*at].matches('(').count() == sql[..*at].matches(')').count();
        let at = sql.match_indices(keyword).map(|(at, _)| at).find(is_outermost)?;
        Some((&sql[..at], &sql[at + keyword.len()..]))
    };
    Some(match verb {
        "INSERT" => {
            let (target, rest) = around("VALUES (")?;
            let (values, conflict) = rest.split_at(rest.find("ON CONFLICT").unwrap_or(rest.len()));
            format!("{target} SELECT {} FROM {elements} {conflict}", values.trim_end().strip_suffix(')')?)
        }
        "UPDATE" => {
            let (change, condition) = around("WHERE ")?;
            format!("{change} FROM {elements} WHERE {}", by_element(condition))
        }
        "DELETE" => {
            let (table, condition) = around("WHERE ")?;
            format!("{table} USING {elements} WHERE {}", by_element(condition))
        }
        // The offset keeps the planner from merging the two queries, and so the rows in their order.
        "SELECT" | "WITH" if around("DELETE ").is_none() => {
            format!(
                "SELECT element_number, found.* FROM {numbered}, LATERAL (SELECT * FROM ({sql}) own OFFSET 0) found"
            )
        }
        _ => return None,
    })
}
