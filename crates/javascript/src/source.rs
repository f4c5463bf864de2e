//! A script's text in standard JavaScript, and the words that it uses.

use std::collections::HashMap;

use agendum_expr::Text;

use crate::tokens::{self, Kind, Token};

/// What `.length()` is renamed to, because on strings and arrays `length` is a number and cannot be called.
pub const LENGTH_METHOD: &str = "$length";

/// The global that each `catch` block first shows its exception to, so that it cannot swallow a limit.
pub const CAUGHT: &str = "$caught";

/// The function that each round of a loop and each function calls, since operators on large values can be slow too.
pub const ROUND: &str = "$round";

/// It counts only as the first statement of a function.
const STRICT: [&str; 2] = ["\"use strict\"", "'use strict'"];

/// How a script uses a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Read,
    Called,
    Both,
}

pub struct Source {
    /// The script without Nashorn's own syntax. Lines are as in the original.
    pub code: String,
    /// Each word in the code, with how it is used after a dot, if it is.
    words: HashMap<Text, Option<Usage>>,
}

impl Source {
    pub fn new(original: &str) -> Self {
        let code = standardize(original);
        let words = words(&tokens::scan(&code));
        Self { code, words }
    }

    pub fn words(&self) -> impl Iterator<Item = &Text> {
        self.words.keys()
    }

    pub fn names(&self, word: &str) -> bool {
        self.words.contains_key(word)
    }

    /// How the script uses the member called `name`, of whatever object.
    pub fn usage(&self, name: &str) -> Usage {
        self.words.get(name).copied().flatten().unwrap_or(Usage::Read)
    }
}

fn words(tokens: &[Token]) -> HashMap<Text, Option<Usage>> {
    let mut words = HashMap::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Word) {
        let known: &mut Option<Usage> = words.entry(token.text.into()).or_default();
        if at > 0 && tokens[at - 1].text == "." {
            let usage = if tokens::start_with(&tokens[at + 1..], &["("]) { Usage::Called } else { Usage::Read };
            *known = Some(if known.is_none_or(|known| known == usage) { usage } else { Usage::Both });
        }
    }
    words
}

/// What an open parenthesis still waits for.
#[derive(PartialEq)]
enum Parenthesis {
    Plain,
    /// It holds what a statement such as `if` or `switch` is about.
    Subject,
    For,
    ForEachVariable,
    ForEachCollection,
}

/// Rewrites `for each (x in c)`, `.length()`, loops, and the start of functions and of `catch` blocks.
fn standardize(source: &str) -> String {
    let tokens = tokens::scan(source);
    let mut code = String::with_capacity(source.len());
    let mut copied = 0;
    let (mut open, mut closed) = (Vec::new(), None);
    // For each class whose body is still to come, how many parentheses are open around it.
    let mut classes = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let around = |before: usize, texts| at >= before && tokens::start_with(&tokens[at - before..], texts);
        let is_keyword = |word| at >= 1 && tokens[at - 1].text == word && !around(2, &["."]);
        let is_next = |texts: &[&str]| tokens.get(at + 1).is_some_and(|next| texts.contains(&next.text));
        let replacement = match token.text {
            "class" if !around(1, &["."]) && !is_next(&[":", "(", "=", ";"]) => {
                classes.push(open.len());
                continue;
            }
            "{" if classes.pop_if(|depth| *depth == open.len()).is_some() => continue,
            "{" if around(2, &["}", "catch"]) || around(5, &["}", "catch", "("]) && around(1, &[")"]) => {
                match tokens[at - 1].text {
                    ")" => format!("{{{CAUGHT}({});", tokens[at - 2].text),
                    _ => format!("($thrown) {{{CAUGHT}($thrown);"),
                }
            }
            "{" if around(2, &["=", ">"]) || around(1, &[")"]) && closed == Some(Parenthesis::Plain) => {
                if is_next(&STRICT) {
                    continue;
                }
                format!("{{{ROUND}();")
            }
            text if STRICT.contains(&text) && around(1, &["{"]) && !is_next(&[":"]) => format!("{text};{ROUND}();"),
            ">" if around(1, &["="]) && !is_next(&["{"]) => format!("> {ROUND}() ? 0 : "),
            "length" if around(1, &[".", "length", "(", ")"]) => LENGTH_METHOD.into(),
            "each" if around(1, &["for", "each", "("]) => String::new(),
            "(" => {
                open.push(match () {
                    () if around(2, &["for", "each"]) => Parenthesis::ForEachVariable,
                    () if is_keyword("for") => Parenthesis::For,
                    () if ["if", "switch", "while", "with"].into_iter().any(is_keyword) => Parenthesis::Subject,
                    () => Parenthesis::Plain,
                });
                if !is_keyword("while") {
                    continue;
                }
                format!("({ROUND}(),")
            }
            "in" if open.pop_if(|innermost| *innermost == Parenthesis::ForEachVariable).is_some() => {
                open.push(Parenthesis::ForEachCollection);
                "of Object.values((".into()
            }
            // The `if` has its own `else`, so that it cannot take one that follows the loop.
            ")" => {
                closed = open.pop();
                match closed {
                    Some(Parenthesis::For) => format!(") if ({ROUND}()); else "),
                    Some(Parenthesis::ForEachCollection) => format!(") ?? [])) if ({ROUND}()); else "),
                    _ => continue,
                }
            }
            _ => continue,
        };
        code.push_str(&source[copied..token.offset]);
        code.push_str(&replacement);
        copied = token.offset + token.text.len();
    }
    code + &source[copied..]
}
