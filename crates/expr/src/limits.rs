//! The bounds on one expression or script. They count work, so a run ends the same way on every machine.

/// The length of the source text, in bytes.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// How many brackets, blocks and operators the source may have inside one another.
pub const MAX_SYNTAX_DEPTH: usize = 100;

/// The steps of one run. A step is an operation, an item visited, or a short stretch of text.
pub const MAX_STEPS: usize = 20_000_000;

/// The bytes of strings, lists and maps that one run may build.
pub const MAX_BYTES: usize = 128 << 20;

/// How many operations and calls may be in progress inside one another.
pub const MAX_EVALUATION_DEPTH: usize = 400;

/// How many lists and maps a value may have inside one another.
pub const MAX_VALUE_DEPTH: usize = 100;

/// The digits of an exact number, before or after the point.
pub const MAX_DIGITS: usize = 2_000;

/// The size of a compiled regular expression, in bytes.
pub const MAX_REGEX_BYTES: usize = 1 << 20;
