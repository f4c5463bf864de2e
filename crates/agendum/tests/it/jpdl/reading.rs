//! The problem list, the schemas and archives.

use std::io::{Cursor, Write};

use agendum::Severity::{Error, Info, Warning};
use agendum::{Engine, Files, Severity};

use super::rig::{TO_A, process};

/// The reader's own: these fragments are not meant to be sound.
fn problems(files: Files) -> Vec<(Severity, &'static str)> {
    Engine::builder()
        .check(&files)
        .diagnostics
        .iter()
        .filter(|found| found.evidence.is_none())
        .map(|found| (found.severity, found.code))
        .collect()
}

fn file(xml: String) -> Files {
    Files::new().bytes("p.jpdl.xml", xml)
}

fn with_state(inside: &str, beside: &str) -> Files {
    file(process("p", &format!(r#"{TO_A}<state name="a">{inside}</state>{beside}"#)))
}

#[test]
fn each_problem_has_its_level() {
    for (inside, beside, expected) in [
        ("", r#"<start-state name="2"/>"#, (Error, "two-start-states")),
        ("", r#"<node name="a"/>"#, (Error, "duplicate-id")),
        ("", r#"<end-state name="e"><transition to="a"/></end-state>"#, (Error, "bad-endpoint")),
        (r#"<transition to="start"/>"#, "", (Error, "bad-endpoint")),
        ("", r#"<join name="j" lock="tight"/>"#, (Error, "bad-value")),
        ("", r#"<task priority="urgent"><assignment actor-id="x"/></task>"#, (Error, "bad-value")),
        ("", r#"<process-state name="s"><sub-process name="x" version="new"/></process-state>"#, (Error, "bad-value")),
        ("", r#"<process-state name="s"><sub-process/></process-state>"#, (Error, "incomplete")),
        ("<event/>", "", (Error, "incomplete")),
        ("", r#"<script><variable name="v"/></script>"#, (Error, "incomplete")),
        ("", "<swimlane/>", (Warning, "incomplete")),
        ("", r#"<swimlane name="s"/>"#, (Warning, "incomplete")),
        ("", r#"<task swimlane="s"/>"#, (Warning, "unknown-reference")),
        ("", r#"<action ref-name="x"/>"#, (Warning, "unknown-reference")),
        ("", "<action/>", (Warning, "incomplete")),
        ("", "<cancel-timer/>", (Warning, "incomplete")),
        ("", "<script><variable/><expression/></script>", (Warning, "incomplete")),
        ("", r#"<decision name="d"><handler/></decision>"#, (Warning, "incomplete")),
        ("<timer/>", "", (Warning, "incomplete")),
        (r#"<timer duedate="1 day" repeat="yes" transition="t"/>"#, "", (Warning, "ignored")),
        ("<transition/>", "", (Warning, "dangling-flow")),
        (
            "",
            r#"<super-state name="g"><node name="n"><transition to="a"/></node></super-state>"#,
            (Warning, "dangling-flow"),
        ),
        ("", r#"<fork name="f"><transition to="a"/><transition to="a"/></fork>"#, (Warning, "duplicate-branch")),
        (r##"<transition to="a" condition="#{x}"/>"##, "", (Warning, "guarded-transition")),
        ("", r##"<action expression="#{1 +}"/>"##, (Warning, "bad-expression")),
        ("", "<task/>", (Info, "unassigned-task")),
    ] {
        assert_eq!(problems(with_state(inside, beside)), [expected], "{inside}{beside}");
    }
}

#[test]
fn all_problems_come_at_once_and_strictness_refuses_guards() {
    let files = with_state(r##"<event/><transition to="a" condition="#{x}"/>"##, "<unknown/>");
    assert_eq!(problems(files.strict()), [(Error, "incomplete"), (Error, "guarded-transition")]);
}

#[test]
fn only_a_known_namespace_is_checked_against_the_schema_of_its_version() {
    for (body, first_to_allow) in [
        (r#"<state name="a"/>"#, 0),
        (r#"<state name="a" async="true"/>"#, 1),
        (r#"<state name="a"><description>text</description></state>"#, 2),
        (r#"<state name="a"/><join name="j" lock="READ"/>"#, 3),
        (r#"<state name="a" async="maybe"/>"#, 4),
        (r#"<state name="a">text</state>"#, 4),
        (r#"<state name="a"/><state/>"#, 4),
        (r#"<state name="a"><exception-handler/></state>"#, 4),
        (r#"<node name="a"><transition to="a"/><action class="c"/></node>"#, 4),
    ] {
        for version in 0..=4 {
            let xml = format!(
                r#"<process-definition xmlns="urn:jbpm.org:jpdl-3.{version}" name="p">{TO_A}{body}</process-definition>"#
            );
            let expected = Vec::from_iter((version < first_to_allow).then_some((Error, "schema")));
            assert_eq!(problems(file(xml)), expected, "3.{version}: {body}");
        }
    }
}

#[test]
fn a_process_without_a_name_takes_that_of_its_file() {
    let xml = "<process-definition><start-state/></process-definition>";
    assert_eq!(Engine::builder().check(&Files::new().bytes("sale.jpdl.xml", xml)).processes, ["sale"]);
    assert_eq!(problems(Files::new().bytes("processdefinition.xml", xml)), [(Error, "missing-name")]);
}

#[test]
fn a_script_beyond_the_subset_is_listed_for_the_host_to_bind() {
    let report = Engine::builder().check(&with_state("", r#"<script name="s">new com.acme.Ledger().post();</script>"#));
    assert!(!report.has_errors());
    assert_eq!((report.unbound[0].name.as_str(), report.unbound[0].kind), ("script:p/s", "script"));
}

fn archive(entries: &[(&str, &str)]) -> Files {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    Files::new().bytes("sale.par", zip.finish().unwrap().into_inner())
}

#[test]
fn an_archive_needs_its_process_and_keeps_all_its_files() {
    let (engine, xml) = (Engine::builder().in_memory().unwrap(), process("p", "<start-state/>"));
    let others = [("gpd.xml", "<root-container/>"), ("classes/acme/Pay.class", "bytes")];
    assert!(engine.check(&archive(&others)).has_errors());
    let deployed = engine.deploy(archive(&[others[0], others[1], ("processdefinition.xml", &xml)])).unwrap();
    let definition = &deployed.definitions[0];
    assert_eq!((definition.key.as_str(), definition.version), ("p", 1));
    assert_eq!(&*engine.resource(definition.deployment, "classes/acme/Pay.class").unwrap(), b"bytes");
}
