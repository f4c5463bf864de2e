//! Feeds arbitrary bytes to the parser that `$FUZZ_TARGET` names. None may panic, hang or overflow the stack.
//!
//! All targets share one binary, because each would take as long to link as it is run for.

#![no_main]

mod code;
mod files;
#[path = "../../crates/import/src/value/java.rs"]
mod java;
#[path = "../../crates/import/src/value/jdk.rs"]
mod jdk;
mod mutation;
mod stored;
mod timers;

use std::sync::LazyLock;

// The import's crate would bring the whole engine with it, so this one stands in for what `java` and `jdk` use.
extern crate jiff;
extern crate self as agendum;
use agendum_expr::{self as expr, Expression, Script, Text, Value, Variables};

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "expression" => {
            let parsers = [Expression::parse, Expression::parse_jsp, Expression::parse_spel];
            parsers.iter().filter_map(|parse| parse(text).ok()).for_each(code::expression);
        }
        "script" => [Script::parse(text), Script::parse_java(text)].into_iter().flatten().for_each(code::script),
        "timer" => timers::read(text),
        "bpmn" => files::process("leave.bpmn", bytes),
        "jpdl" => files::process("leave.jpdl.xml", bytes),
        "snaker" => files::process("leave.snaker", bytes),
        "logicflow" => files::process("leave.json", bytes),
        "policy" => files::policy(bytes),
        "journal" => stored::journal(bytes),
        "state" => stored::state(bytes),
        "java" => _ = (java::class(bytes), java::plain(bytes).inspect(stored::value)),
        other => panic!("there is no target `{other}`"),
    }
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, room: usize, seed: u32| {
    mutation::mutate(bytes, size, room, seed)
});
