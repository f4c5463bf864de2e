//! What can be wrong with a jPDL file.

use crate::report::Problem;

pub const NOT_JPDL: Problem = Problem::fatal("not-jpdl", "a jPDL file has the root <process-definition>");
pub const MISSING_NAME: Problem =
    Problem::fatal("missing-name", "give <process-definition> a name; instances are started by it");
pub const DUPLICATE_NODE: Problem = Problem::fatal("duplicate-id", "give each node of a container a name of its own");
pub const STALE_NUMBERING: Problem = Problem::fatal("stale-numbering", "deploy the file again, as a new version");
pub const BAD_INITIAL: Problem =
    Problem::fatal("bad-initial", "give the path of a node, such as `review` or `phase/review`");
pub const SECOND_START: Problem = Problem::fatal("two-start-states", "keep one start-state, and branch after it");
pub const BAD_ENDPOINT: Problem =
    Problem::rule("bad-endpoint", "no transition leaves an end-state or leads to a start-state");
pub const BAD_VALUE: Problem = Problem::rule("bad-value", "correct the value");
pub const MISSING_PART: Problem = Problem::rule("incomplete", "add what is missing");
pub const FORBIDDEN_GUARD: Problem =
    Problem::rule("guarded-transition", "move the condition to a transition that leaves a decision");
pub const SCHEMA: Problem = Problem::schema("schema", "follow the jPDL schema of the namespace that the file declares");
pub const GUARD: Problem = Problem::warning(
    "guarded-transition",
    "the move fails unless the condition is true; to choose between transitions, use a decision",
);
pub const NAMED_BY_FILE: Problem = Problem::warning("missing-name", "give <process-definition> a name");
pub const NO_START: Problem = Problem::warning("no-start", "add a start-state");
pub const DANGLING: Problem = Problem::warning(
    "dangling-flow",
    "name a node of the same container; `a/b` goes into a super-state and `../c` out of one",
);
pub const SAME_BRANCH: Problem =
    Problem::warning("duplicate-branch", "give each transition of a fork a name of its own");
pub const INCOMPLETE: Problem = Problem::warning("incomplete", "add what is missing, or remove the element");
pub const UNKNOWN_NAME: Problem = Problem::warning("unknown-reference", "declare it, or correct the name");
pub const IGNORED: Problem = Problem::warning("ignored", "remove it");
pub const BAD_EXPRESSION: Problem = Problem::warning("bad-expression", "correct it; it fails when it is reached");
pub const UNASSIGNED: Problem = Problem::note("unassigned-task", "give the task a swimlane or an assignment");
