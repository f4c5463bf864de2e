use agendum_formats::{MAX_ATTRIBUTES, MAX_FILE_BYTES, MAX_NESTING};
use agendum_model::Dialect::*;

use crate::support::*;

fn nested(depth: usize) -> String {
    let opening: String = (0..depth).map(|level| format!(r#"<subProcess id="s{level}">"#)).collect();
    opening + &"</subProcess>".repeat(depth)
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_beyond() {
    assert_eq!(compile(Flowable, &nested(MAX_NESTING - 2)).nodes.len(), MAX_NESTING);
    assert_eq!(codes(&reading(Flowable, &nested(MAX_NESTING - 1))), ["too-large"]);
    assert_eq!(codes(&reading(Flowable, &nested(100_000))), ["too-large"]);
}

#[test]
fn oversized_files_tags_and_ids_are_refused() {
    assert_eq!(codes(&read_text(&" ".repeat(MAX_FILE_BYTES + 1))), ["too-large"]);
    let attributes: String = (0..MAX_ATTRIBUTES).map(|number| format!(r#" flowable:a{number}="1""#)).collect();
    assert_eq!(codes(&reading(Flowable, &format!(r#"<task id="t"{attributes}/>"#))), ["too-large"]);
    assert_eq!(codes(&reading(Flowable, &format!(r#"<task id="{}"/>"#, "长".repeat(256)))), ["long-id"]);
}

#[test]
fn a_large_model_on_one_line_is_read_with_true_columns() {
    let step = |number: usize| {
        format!(r#"<task id="t{}" name="步"/>{}"#, number + 1, flows(&format!("t{number}>t{}", number + 1)))
    };
    let text = file(&format!(r#"<task id="t0"/>{}"#, (0..20_000).map(step).collect::<String>()));

    let definition = accepted(read_text(&text));

    let span = node(&definition, "t20000").span;
    assert_eq!((span.line, span.column as usize), (1, text[..span.start as usize].chars().count() + 1));
}

#[test]
fn a_file_is_told_of_a_thousand_errors_however_many_warnings_come_first() {
    let tasks = |id: &str, attribute: &str| -> String {
        (0..1500).map(|number| format!("<userTask id='{id}{number}' {attribute}/>\n")).collect()
    };
    let reading = reading(Flowable, &(tasks("a", "flowable:asignee='x'") + &tasks("b", "flowable:assignee='${'")));

    assert_eq!(reading.diagnostics.iter().filter(|found| found.is_error()).count(), 1000);
    assert!(reading.diagnostics.iter().any(|found| found.code == "too-many-findings"));
}

#[test]
fn a_flow_with_too_many_nodes_is_refused_by_their_number() {
    let text = format!(r#"{{"name": "p", "type": "snaker:", "nodes": [{}0]}}"#, "0,".repeat(500_000));
    let reading =
        agendum_formats::read(&agendum_formats::Resource::new("p.json", text.as_bytes()), &Default::default());
    assert!(reading.diagnostics.iter().any(|found| found.message == "`nodes` has over 500000 items"));
}

#[test]
fn a_diagnostic_shows_its_line_unless_that_is_huge() {
    let rendered = |padding: usize| {
        let text = file(&format!("\r\n\r\n<task id='t'/>{}<tsak/>\r\n", " ".repeat(padding)));
        read_text(&text).diagnostics.iter().find(|found| found.message.contains("tsak")).unwrap().render(Some(&text))
    };
    assert!(rendered(1).contains("3 | <task id='t'/> <tsak/>\n"), "{}", rendered(1));
    assert!(rendered(100_000).contains(":3:100015") && !rendered(100_000).contains('|'));
}
