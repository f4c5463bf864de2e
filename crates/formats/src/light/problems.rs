//! Everything that the readers can find wrong with a light flow. Codes are stable: users match on them.

use crate::report::Problem;
pub use crate::report::TOO_LARGE;

pub const NOT_SNAKER: Problem = Problem::fatal("not-snaker", "a Snaker file has <process> as its root");
pub const BAD_JSON: Problem =
    Problem::fatal("bad-json", "write an object with a `name`, a list of `nodes` and a list of `edges`");
pub const MISSING_ID: Problem = Problem::fatal("missing-id", "name it; a node in JSON is named by its `id`");
pub const LONG_ID: Problem = Problem::fatal("long-id", "shorten it, and put the long text in the display name");
pub const DUPLICATE_ID: Problem = Problem::fatal("duplicate-id", "give one of the two another name");
pub const UNKNOWN_NODE: Problem =
    Problem::fatal("unknown-node", "use start, end, task, decision, fork, join, custom or subprocess");
pub const DANGLING_FLOW: Problem = Problem::fatal("dangling-flow", "connect both ends to nodes, or remove the line");
pub const STALE_NUMBERING: Problem =
    Problem::fatal("stale-numbering", "read the source that the id table was stored with");

pub const BAD_START: Problem = Problem::rule("bad-start", "keep exactly one start node");
pub const BAD_FLOW: Problem = Problem::rule("bad-flow", "remove the line, or connect it to another node");
pub const BAD_DECISION: Problem =
    Problem::rule("bad-decision", "give the decision an `expr` or a `handleClass`, or its lines an `expr` each");
pub const BAD_EXPRESSION: Problem = Problem::rule("bad-expression", "correct the expression");
pub const BAD_SETTING: Problem = Problem::rule("bad-setting", "correct the value");
pub const MISSING_SETTING: Problem = Problem::rule("missing-setting", "add it");

pub const IGNORED: Problem = Problem::warning("ignored", "check its spelling and its place, or remove it");
pub const DEAD_END: Problem = Problem::warning("dead-end", "draw a line from it");
pub const LATEST_VERSION: Problem =
    Problem::warning("latest-version", "set `version` to a number, counted from 0, or to `latest`");
pub const BAD_DIAGRAM: Problem = Problem::warning("bad-diagram", "open the file in a designer and save it again");
