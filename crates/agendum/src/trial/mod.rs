//! Trying a process out: choosing what to start, standing in for missing code, and finding the ways to move on.

mod moves;
mod replay;
mod stubs;
mod subject;

pub use moves::{Answer, Move, MoveKind, holder_and_answers, possible_moves};
pub use replay::{Choice, Opening, Passed, Script, Trial};
pub use stubs::{stub_beans, stub_handlers};
pub use subject::Subject;
