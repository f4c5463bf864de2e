//! Everything that the reader can find wrong with a BPMN file. Codes are stable: users match on them.

use crate::report::Problem;
pub use crate::report::TOO_LARGE;

pub const NOT_BPMN: Problem =
    Problem::fatal("not-bpmn", "a BPMN 2.0 file has <definitions> in http://www.omg.org/spec/BPMN/20100524/MODEL");
pub const MISSING_ID: Problem = Problem::fatal("missing-id", "give it an id, which becomes its key");
pub const LONG_ID: Problem = Problem::fatal("long-id", "shorten the id, and put the long text in the name");
pub const DUPLICATE_ID: Problem = Problem::fatal("duplicate-id", "give one of the two another id");
pub const DANGLING_FLOW: Problem = Problem::fatal("dangling-flow", "connect both ends to nodes, or remove the flow");
pub const CROSSING_FLOW: Problem =
    Problem::fatal("crossing-flow", "connect the flow to the subprocess itself, not to a node inside it");
pub const DANGLING_REFERENCE: Problem =
    Problem::fatal("dangling-reference", "correct the reference, or add what it names");
pub const MISSING_REFERENCE: Problem = Problem::fatal("missing-reference", "add the attribute");
pub const MISSING_TRIGGER: Problem =
    Problem::fatal("missing-trigger", "add an event definition, such as a timer or a message");
pub const UNSUPPORTED_EVENT: Problem = Problem::fatal("unsupported-event", "use another kind of event here");
pub const UNSUPPORTED_ELEMENT: Problem =
    Problem::fatal("unsupported-element", "model this step with tasks, events and gateways");
pub const EVENT_REGISTRY: Problem =
    Problem::fatal("event-registry", "wait for a message instead, and deliver it from the channel's consumer");
pub const EMPTY_TIMER: Problem = Problem::fatal("empty-timer", "add a timeDate, a timeDuration or a timeCycle");
pub const BAD_LINK: Problem =
    Problem::fatal("bad-link", "give each link name exactly one catch event, in the scope of its throw events");
pub const MISPLACED_BOUNDARY: Problem =
    Problem::fatal("misplaced-boundary", "move the event and its flows next to the activity");
pub const STALE_NUMBERING: Problem =
    Problem::fatal("stale-numbering", "read the source that the id table was stored with");

pub const UNKNOWN_ELEMENT: Problem = Problem::schema("unknown-element", "check its spelling and its place");
pub const UNKNOWN_ATTRIBUTE: Problem =
    Problem::schema("unknown-attribute", "check its spelling; a vendor's attribute needs the vendor's prefix");
pub const MISSING_ATTRIBUTE: Problem = Problem::schema("missing-attribute", "add the attribute");
pub const MISSING_ELEMENT: Problem = Problem::schema("missing-element", "add the element");
pub const REPEATED_ELEMENT: Problem = Problem::schema("repeated-element", "merge the two, or remove one");
pub const STRAY_TEXT: Problem = Problem::schema("stray-text", "remove the text, or put it in <documentation>");
pub const BAD_VALUE: Problem = Problem::schema("bad-value", "write a value of that kind");
pub const BAD_ID: Problem =
    Problem::schema("bad-id", "begin with a letter or _, and go on with letters, digits, _, - and .");
pub const AMBIGUOUS_ID: Problem = Problem::schema("duplicate-id", "give one of the two another id");

pub const NO_EXECUTABLE_PROCESS: Problem =
    Problem::rule("no-executable-process", "set isExecutable=\"true\" on the process that should run");
pub const BAD_EXPRESSION: Problem = Problem::rule("bad-expression", "correct the expression");
pub const BAD_START: Problem = Problem::rule("bad-start", "keep one start event without a trigger");
pub const BAD_FLOW: Problem = Problem::rule("bad-flow", "remove the flow, or connect it to another node");
pub const BAD_DEFAULT: Problem = Problem::rule("bad-default", "name one of the flows that leave this node");
pub const BAD_GATEWAY: Problem = Problem::rule("bad-gateway", "add an outgoing flow");
pub const BAD_BOUNDARY: Problem = Problem::rule("bad-boundary", "remove one of the two events");
pub const BAD_CANCEL: Problem = Problem::rule("bad-cancel", "use a <transaction>, or an error event instead");
pub const BAD_ASSOCIATION: Problem = Problem::rule("bad-association", "connect both ends, or remove the association");
pub const BAD_DECLARATION: Problem = Problem::rule("bad-declaration", "give it an id and a name of its own");
pub const BAD_SETTING: Problem = Problem::rule("bad-setting", "correct the value");
pub const MISSING_IMPLEMENTATION: Problem =
    Problem::rule("missing-implementation", "set class, delegateExpression, expression or type");
pub const MISSING_SETTING: Problem = Problem::rule("missing-setting", "add it");
pub const UNKNOWN_TYPE: Problem = Problem::rule(
    "unknown-type",
    "use http, mail, shell, dmn, camel, mule, case, send-event, external or external-worker",
);
pub const UNUSED_RESULT: Problem =
    Problem::rule("unused-result", "remove it, and let the handler set the variable itself");

pub const SKIPPED_PROCESS: Problem = Problem::warning("skipped-process", "set isExecutable=\"true\" if it should run");
pub const IGNORED: Problem = Problem::warning("ignored", "remove it, or model its effect in another way");
pub const OTHER_DIALECT: Problem =
    Problem::warning("other-dialect", "remove it, or deploy with the dialect `standard` to make it count");
pub const RAW_TEXT: Problem = Problem::warning("raw-text", "correct the expression, if it is meant as one");
pub const WILL_FAIL: Problem = Problem::warning("will-fail", "correct it before an instance gets here");
pub const FOREIGN_SCRIPT: Problem =
    Problem::warning("foreign-script", "bind a handler to that name, or rewrite the script");
pub const UNNAMED_SERVICE: Problem =
    Problem::warning("unnamed-service", "bind a handler to `node:PROCESS/ELEMENT`, or one for all to `webservice`");
pub const NO_NAMESPACE: Problem = Problem::warning("no-namespace", "add the attribute, which other engines require");
pub const UNCONDITIONAL_FLOW: Problem =
    Problem::warning("unconditional-flow", "give the flow a condition, or make it the default");
pub const CODELESS_ERROR: Problem = Problem::warning("codeless-error", "set errorRef");
pub const NO_START: Problem = Problem::warning("no-start", "add a start event");
pub const BAD_DIAGRAM: Problem = Problem::warning("bad-diagram", "open the file in a modeller and save it again");
