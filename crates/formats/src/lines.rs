//! From byte offsets to lines and columns, without scanning the text again for each.

use std::ops::Range;

use agendum_model::Span;

/// Characters are counted ahead in blocks of this many bytes, since a whole file may be one line.
const BLOCK: usize = 128;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<u32>,
    characters_before_block: Vec<u32>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        let totals = text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
            *total += characters(block);
            Some(*total)
        });
        Self { text, starts, characters_before_block: [0].into_iter().chain(totals).collect() }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let line = self.line_of(range.start);
        let column = self.characters_before(range.start) - self.characters_before(self.starts[line - 1] as usize) + 1;
        Span { line: line as u32, column, start: range.start as u32, end: range.end as u32 }
    }

    /// The part of `range` that lies on its `nth` line, counted from 1 and without the space around it.
    pub fn line_within(&self, range: Range<usize>, nth: usize) -> Span {
        let line = (self.line_of(range.start) + nth.saturating_sub(1)).min(self.line_of(range.end));
        let start = range.start.max(self.starts[line - 1] as usize);
        let end = self.starts.get(line).map_or(range.end, |&next| range.end.min(next as usize));
        let text = self.text[start..end].trim_start();
        let start = if text.is_empty() { start } else { end - text.len() };
        self.span(start..start + text.trim_end().len())
    }

    /// The character at a line and a column.
    pub fn at(&self, line: u32, column: u32) -> Span {
        let start = self.starts.get(line.saturating_sub(1) as usize).map_or(self.text.len(), |&start| start as usize);
        match self.text[start..].char_indices().nth(column.saturating_sub(1) as usize) {
            Some((at, character)) => self.span(start + at..start + at + character.len_utf8()),
            None => self.span(self.text.len()..self.text.len()),
        }
    }

    fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset)
    }

    fn characters_before(&self, offset: usize) -> u32 {
        let block = offset / BLOCK;
        self.characters_before_block[block] + characters(&self.text.as_bytes()[block * BLOCK..offset])
    }
}

fn characters(bytes: &[u8]) -> u32 {
    let is_continuation = |byte: u8| byte & 0xC0 == 0x80;
    bytes.iter().filter(|&&byte| !is_continuation(byte)).count() as u32
}
