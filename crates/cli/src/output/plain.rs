//! Keeps users' text from giving orders to the terminal.

/// `text` with its control characters written out, as `\n` or `\u{1b}`.
pub fn one_line(text: &str) -> String {
    escape(text, |_| false, |character| character.escape_default().to_string())
}

/// The same, but line breaks and tabs stay.
pub fn lines(text: &str) -> String {
    escape(text, |character| matches!(character, '\n' | '\t'), |character| character.escape_default().to_string())
}

/// A JSON document in which the controls that JSON lets pass are escaped too.
pub fn json(document: &str) -> String {
    escape(document, |character| character == '\n', |character| format!("\\u{:04x}", u32::from(character)))
}

fn escape(text: &str, is_kept: fn(char) -> bool, written: fn(char) -> String) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) && !is_kept(character) {
            plain.push_str(&written(character));
        } else {
            plain.push(character);
        }
    }
    plain
}

/// The marks that reorder the text around them count too.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
