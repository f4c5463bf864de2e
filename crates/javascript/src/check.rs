//! What can be found wrong with a script without running it.

use agendum_expr::SyntaxError;
use rquickjs::{Function, Object};

use crate::failure::{self, SCRIPT_FILE};
use crate::guards::NO_EVALUATION;
use crate::session::{JsValue, Session};
use crate::source::Source;
use crate::tokens::{self, Kind, Token};
use crate::{Limits, sandbox};

/// Why a script cannot run.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// It cannot be compiled, so no part of it can run.
    Malformed(SyntaxError),
    /// It uses something that other engines have.
    Unsupported(SyntaxError),
}

/// Checks a script's syntax, that it evaluates no text, and that the Java classes it names are among those that
/// [`run`](crate::run) imitates.
pub fn check(source: &str) -> Result<(), Flaw> {
    let flaw = sandbox::enter(&Limits::default(), |ctx, watch| {
        let session = Session::new(&ctx, &watch, Source::new(source));
        let session = session.map_err(|error| failure::explain(&ctx, &watch, error))?;
        Ok(syntax_fault(&session, source)
            .map(Flaw::Malformed)
            .or_else(|| lack(&session, source).map(Flaw::Unsupported)))
    });
    flaw.unwrap_or_else(|error| Some(Flaw::Malformed(SyntaxError { message: error.to_string(), offset: 0, line: 1 })))
        .map_or(Ok(()), Err)
}

pub fn syntax_fault(session: &Session<'_>, source: &str) -> Option<SyntaxError> {
    // The whole text is compiled before its first statement runs, and that statement ends the run.
    session.eval(SCRIPT_FILE, format!("throw 0;{}", session.source.code)).err()?;
    let error = session.ctx.catch().into_object()?;
    let line = failure::line(&error).unwrap_or(1).min(source.lines().count()).max(1);
    let from_line = &source[source.split_inclusive('\n').take(line - 1).map(str::len).sum()..];
    let message = failure::property(&error, "message").unwrap_or_default().into();
    Some(SyntaxError { message, offset: source.len() - from_line.trim_start().len(), line })
}

/// The first use of something that is not here.
fn lack(session: &Session<'_>, source: &str) -> Option<SyntaxError> {
    let tokens = tokens::scan(source);
    (0..tokens.len()).filter(|&at| at == 0 || tokens[at - 1].text != ".").find_map(|at| {
        let evaluates = ["eval", "Function"].into_iter().any(|name| tokens::start_with(&tokens[at..], &[name, "("]));
        let message = if evaluates { NO_EVALUATION.into() } else { missing_class(session, &tokens[at..])? };
        let offset = tokens[at].offset;
        Some(SyntaxError { message, offset, line: source[..offset].matches('\n').count() + 1 })
    })
}

fn missing_class(session: &Session<'_>, tokens: &[Token]) -> Option<String> {
    let class = class_named_by(tokens)?;
    // Only a script that names the Java library has it loaded.
    let java_type: Function = session.library.get::<_, Object>("Java").ok()?.get("type").ok()?;
    java_type.call::<_, JsValue>((class,)).err()?;
    Some(failure::property(session.ctx.catch().as_object()?, "message")?.into())
}

/// The class in `Java.type("a.b.C")`, `Packages.a.b.C` or `java.b.C`, if `tokens` start with one of these.
fn class_named_by(tokens: &[Token]) -> Option<String> {
    if tokens::start_with(tokens, &["Java", ".", "type", "("]) && tokens.get(5)?.text == ")" {
        return Some(tokens[4].text.strip_prefix(['"', '\''])?.trim_end_matches(['"', '\'']).into());
    }
    let (tokens, shortest_package) = match tokens.first()?.text {
        "Packages" if tokens.get(1)?.text == "." => (&tokens[2..], 1),
        "java" | "javax" => (tokens, 2),
        // These are also likely names for variables, so it takes a longer path to tell.
        "org" | "com" => (tokens, 3),
        _ => return None,
    };
    let mut path = Vec::new();
    for step in tokens.chunks(2).take_while(|step| step[0].kind == Kind::Word) {
        path.push(step[0].text);
        if step[0].text.starts_with(|first: char| first.is_ascii_uppercase()) {
            return (path.len() > shortest_package).then(|| path.join("."));
        }
        step.get(1).filter(|next| next.text == ".")?;
    }
    None
}
