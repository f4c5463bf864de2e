//! Measuring and wrapping labels, without a font at hand.

use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_width::UnicodeWidthChar;

/// The usual size of a font, in pixels.
pub const SIZE: f32 = 12.0;
pub const LEADING: f32 = 1.25;

/// The advances of the printable ASCII characters in hundredths of the size, rounded up. Arial, Helvetica and
/// Liberation Sans all have these.
#[rustfmt::skip]
const ASCII: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 20, 34, 34, 39, 59, 28, 34, 28, 28,
    56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 59, 59, 59, 56,
    102, 67, 67, 73, 73, 67, 62, 78, 73, 28, 50, 67, 56, 84, 73, 78,
    67, 78, 73, 67, 62, 73, 67, 95, 67, 67, 62, 28, 28, 28, 47, 56,
    34, 56, 56, 50, 56, 56, 28, 56, 56, 23, 23, 50, 23, 84, 56, 56,
    56, 56, 34, 50, 28, 56, 50, 73, 50, 50, 50, 34, 26, 34, 59,
];

/// A label in lines.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub lines: Vec<String>,
    pub size: f32,
    pub width: f32,
    /// Whether a word was too long for a line.
    pub splits_word: bool,
}

impl Block {
    /// Breaks `text` where Unicode allows it: between Chinese characters, for one, but not before their punctuation.
    pub fn wrap(text: &str, room: f32, size: f32) -> Self {
        let text = text.trim().replace("\r\n", "\n").replace('\t', " ");
        let mut block = Self { size, ..Self::default() };
        let (mut line, mut used, mut start) = (String::new(), 0.0, 0);
        for (end, opportunity) in linebreaks(&text) {
            let word = &text[std::mem::replace(&mut start, end)..end];
            if !line.is_empty() && used + width(word.trim_end(), size) > room {
                used = block.end_line(&mut line);
            }
            for letter in word.chars().filter(|letter| !letter.is_control()) {
                let advance = advance(letter) * size;
                if advance > 0.0 && !letter.is_whitespace() && !line.is_empty() && used + advance > room + 0.01 {
                    (used, block.splits_word) = (block.end_line(&mut line), true);
                }
                // A renderer shows a run of spaces as one.
                if letter != ' ' || !(line.is_empty() || line.ends_with(' ')) {
                    line.push(letter);
                    used += advance;
                }
            }
            if opportunity == BreakOpportunity::Mandatory {
                used = block.end_line(&mut line);
            }
        }
        block
    }

    /// For a label that has no box around it: wider than `room` if a word needs that, and with lines of like length.
    pub fn loose(text: &str, room: f32) -> Self {
        let mut tries = [1.0, 1.3, 1.7].into_iter().map(|factor| Self::wrap(text, room * factor, SIZE));
        tries.find(|block| !block.splits_word).unwrap_or_else(|| Self::wrap(text, room * 2.2, SIZE)).balanced(text)
    }

    /// The narrowest block of as many lines, so that the last line is no stray character.
    pub fn balanced(self, text: &str) -> Self {
        if self.lines.len() < 2 || self.splits_word {
            return self;
        }
        let mut tries =
            [0.55, 0.65, 0.75, 0.85].into_iter().map(|share| Self::wrap(text, self.width * share, self.size));
        tries.find(|block| !block.splits_word && block.lines.len() == self.lines.len()).unwrap_or(self)
    }

    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.size * LEADING
    }

    /// Returns the width that the next line has used.
    fn end_line(&mut self, line: &mut String) -> f32 {
        if !line.trim().is_empty() {
            self.width = self.width.max(width(line.trim_end(), self.size));
            self.lines.push(line.trim_end().into());
        }
        line.clear();
        0.0
    }
}

pub fn width(text: &str, size: f32) -> f32 {
    text.chars().map(advance).sum::<f32>() * size
}

/// In units of the font's size. Outside ASCII and the East Asian scripts it is an estimate on the wide side.
fn advance(letter: char) -> f32 {
    match (letter, letter.width()) {
        (' '..='~', _) => f32::from(ASCII[letter as usize - 32]) / 100.0,
        (_, None | Some(0)) => 0.0,
        (_, Some(1)) if letter.is_lowercase() => 0.62,
        (_, Some(1)) if letter.is_alphanumeric() => 0.8,
        _ => 1.0,
    }
}
