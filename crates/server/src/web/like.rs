//! SQL's `LIKE`, for lists that are in memory.

/// Read once, so that a test of one text does not cost the length of the pattern.
pub(crate) struct Like(Vec<Piece>);

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    AnyText,
    AnyCharacter,
    Just(char),
}

impl Like {
    /// `%` is any text, `_` any character, and `\` makes the next one plain.
    pub fn new(pattern: &str) -> Self {
        let mut characters = pattern.chars();
        let next = || {
            Some(match characters.next()? {
                '%' => Piece::AnyText,
                '_' => Piece::AnyCharacter,
                '\\' => Piece::Just(characters.next()?),
                plain => Piece::Just(plain),
            })
        };
        let mut pieces: Vec<_> = std::iter::from_fn(next).collect();
        pieces.dedup_by(|a, b| [*a, *b] == [Piece::AnyText; 2]);
        Self(pieces)
    }

    pub fn fits(&self, text: &str) -> bool {
        let (text, pieces): (Vec<char>, _) = (text.chars().collect(), &self.0);
        // Only the latest `%` ever needs to take more.
        let (mut at, mut piece, mut retry) = (0, 0, None);
        while at < text.len() {
            match (pieces.get(piece), retry) {
                (Some(Piece::AnyText), _) => (piece, retry) = (piece + 1, Some((at, piece + 1))),
                (Some(&own), _) if own == Piece::AnyCharacter || own == Piece::Just(text[at]) => {
                    (at, piece) = (at + 1, piece + 1)
                }
                (_, Some((from, after))) => (at, piece, retry) = (from + 1, after, Some((from + 1, after))),
                (_, None) => return false,
            }
        }
        pieces[piece..].iter().all(|piece| *piece == Piece::AnyText)
    }
}
