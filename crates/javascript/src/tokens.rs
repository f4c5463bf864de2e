//! Just enough of JavaScript's lexical grammar to tell code from comments, strings and regular expressions.

/// The words after which a slash starts a regular expression, not a division.
const BEFORE_AN_OPERAND: [&str; 9] = ["return", "typeof", "case", "in", "of", "else", "do", "throw", "void"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A name, a keyword or a run of digits.
    Word,
    /// A quoted string, a regular expression or the text between a template's expressions.
    Literal,
    /// An operator's character, `++`, `--` or other punctuation.
    Symbol,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
}

impl Token<'_> {
    fn ends_an_operand(&self) -> bool {
        match self.kind {
            Kind::Word => !BEFORE_AN_OPERAND.contains(&self.text),
            Kind::Literal => !self.text.ends_with("${"),
            Kind::Symbol => matches!(self.text, ")" | "]" | "++" | "--"),
        }
    }
}

/// Whether `tokens` start with exactly these texts.
pub fn start_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.iter().map(|token| token.text).take(texts.len()).eq(texts.iter().copied())
}

/// Splits `source` into tokens. It never fails: finding faults is left to QuickJS.
pub fn scan(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    // For each open brace, whether closing it resumes a template.
    let mut braces = Vec::new();
    let mut rest = skip_blanks(source);
    while let Some(first) = rest.chars().next() {
        let (kind, length) = match first {
            '"' | '\'' => (Kind::Literal, quoted_length(rest, &[&rest[..1], "\n"])),
            '`' => (Kind::Literal, quoted_length(rest, &["`", "${"])),
            '}' if braces.pop() == Some(true) => (Kind::Literal, quoted_length(rest, &["`", "${"])),
            '/' if !tokens.last().is_some_and(Token::ends_an_operand) => (Kind::Literal, pattern_length(rest)),
            '+' | '-' if rest[1..].starts_with(first) => (Kind::Symbol, 2),
            _ if is_in_word(first) => (Kind::Word, rest.find(|next| !is_in_word(next)).unwrap_or(rest.len())),
            _ => (Kind::Symbol, first.len_utf8()),
        };
        let text = &rest[..length];
        if text.ends_with('{') {
            braces.push(kind == Kind::Literal);
        }
        tokens.push(Token { kind, text, offset: source.len() - rest.len() });
        rest = skip_blanks(&rest[length..]);
    }
    tokens
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// The characters after the first that no backslash escapes, with their offsets.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_escaped = false;
    text.char_indices().skip(1).filter(move |&(_, character)| {
        let counts = !is_escaped;
        is_escaped = counts && character == '\\';
        counts
    })
}

fn quoted_length(text: &str, ends: &[&str]) -> usize {
    let end_at = |(at, _): (usize, char)| Some(at + ends.iter().find(|end| text[at..].starts_with(**end))?.len());
    unescaped(text).find_map(end_at).unwrap_or(text.len())
}

fn pattern_length(text: &str) -> usize {
    let mut in_class = false;
    let end = unescaped(text).find(|&(_, character)| {
        in_class = character == '[' || (in_class && character != ']');
        character == '\n' || (character == '/' && !in_class)
    });
    end.map_or(text.len(), |(at, _)| at + 1)
}
