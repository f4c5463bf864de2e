use crate::support::*;

#[test]
fn check_reports_every_error_with_its_path_and_fails() {
    let desk = Desk::with_process(&[TASK]);
    desk.write("old/p.bpmn", &file(&process("p", &[TASK], &(flow("review", "nowhere") + &flow("review", "gone")))));
    let ran = desk.run("check .").expect(1);
    assert_has(&ran.stdout, "./old/p.bpmn:2:");
    assert_has(&ran.stdout, "Checked 2 files: 2 errors");
    assert_eq!(each(&desk.run("check old --json").expect(1).json()["diagnostics"], "file"), ["old/p.bpmn"; 2]);
}

#[test]
fn check_names_unbound_handlers_and_passes() {
    assert_has(&Desk::with_process(&[CLASS]).text("check p.bpmn"), "class com.example.Charge");
}

#[test]
fn checking_nothing_is_no_success() {
    let desk = Desk::with_process(&[]);
    desk.write("notes/a.txt", "");
    assert_eq!(desk.error("check notes")["code"], "no-process");
    assert_eq!(desk.run("check p.bpmn notes/a.txt").status, Some(1));
    assert_eq!(desk.error("check missing.bpmn")["code"], "unreadable");
}

#[test]
fn the_examples_have_no_warnings() {
    let ran = Desk::new().command("check").arg(EXAMPLES).output().unwrap();
    assert_has(&String::from_utf8_lossy(&ran.stdout), " 0 errors, 0 warnings");
}

#[test]
fn a_javascript_syntax_error_is_told_at_its_line_and_keeps_the_file_from_deploying() {
    let script = "<scriptTask id=\"sum\" scriptFormat=\"js\"><script>var a = 1;\nprint((a + 2)</script></scriptTask>";
    let desk = Desk::with_process(&[script]);
    let said = desk.run("check p.bpmn").expect(1).stdout;
    ["error[bad-script]", "--> p.bpmn:3:", "Unexpected end of input"].iter().for_each(|part| assert_has(&said, part));
    assert_eq!(desk.error("deploy p.bpmn")["code"], "invalid-deployment");

    let desk = Desk::with_process(&[&script.replace("print((a + 2)", "new java.io.File('x')")]);
    let said = desk.text("check p.bpmn");
    for part in ["warning[bad-script]", "bind a handler to `script:p/sum`", "bound to this name runs instead"] {
        assert_has(&said, part);
    }
}

#[test]
fn malformed_xml_names_the_element_that_is_open() {
    assert_has(
        &Desk::with_process(&[r#"<userTask id="review">"#]).run("check p.bpmn").expect(1).stdout,
        "expected `</userTask>`",
    );
}
