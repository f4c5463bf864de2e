//! Characters that pass for punctuation, and come from a Chinese keyboard or from text copied off a web page.

pub const SPACES: [char; 2] = ['\u{a0}', '\u{3000}'];
pub const COMMA: char = '，';

/// The end of a message about a syntax error at a line, if that line or the one before has such a character.
pub fn hint(text: &str, line: u32) -> String {
    let near = (1..=line).zip(text.lines()).skip(line.saturating_sub(2) as usize);
    let found = near.filter_map(|(number, line)| Some((number, line.chars().find_map(name_of)?))).last();
    found.map(|(number, name)| format!("; note that line {number} has {name}")).unwrap_or_default()
}

fn name_of(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{a0}' => "a no-break space (U+00A0), which is not a space",
        '\u{3000}' => "a full-width space (U+3000), which is not a space",
        COMMA => "a full-width comma, which is not `,`",
        '：' => "a full-width colon, which is not `:`",
        '＝' => "a full-width equals sign, which is not `=`",
        '“' | '”' | '‘' | '’' => "curly quotes, which do not quote",
        _ => return None,
    })
}
