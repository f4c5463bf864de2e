use crate::support::*;

#[test]
fn a_file_an_instance_and_a_deployed_process_are_drawn() {
    let desk = Desk::with_process(&[r#"<userTask id="review" name="审批"/>"#]);
    desk.text("draw p.bpmn -o p.svg");
    assert_eq!(std::fs::read_to_string(desk.path("p.svg")).unwrap(), desk.text("draw p.bpmn"));
    assert_eq!(desk.file_names(), ["p.bpmn", "p.svg"]);

    desk.text("deploy p.bpmn");
    let started = desk.json("start p");
    assert_has(&desk.text(&format!("draw {} --revision 1", id(&started["instance"]))), "userTask live");
    assert_has(&desk.text("draw p --heat"), "badge tokens");
    assert_eq!(desk.text("draw p --version 1"), desk.text("draw p.bpmn"));
}

#[test]
fn a_jpdl_file_is_drawn_and_deployed_with_the_layout_beside_it() {
    let desk = Desk::new();
    desk.write("a/processdefinition.xml", r#"<process-definition name="p"><state name="s"/></process-definition>"#);
    desk.write("a/gpd.xml", r#"<root-container><node name="s" x="7" y="9" width="132" height="36"/></root-container>"#);
    desk.text("deploy a/processdefinition.xml");

    for subject in ["a/processdefinition.xml", "p"] {
        assert_has(&desk.text(&format!("draw {subject}")), r#"x="7" y="9" width="132""#);
    }
}

#[test]
fn a_file_with_a_layout_added_still_checks() {
    let desk = Desk::with_process(&[r#"<userTask id="review"/>"#]);
    desk.text("draw p.bpmn -o laid.bpmn");
    assert_has(&std::fs::read_to_string(desk.path("laid.bpmn")).unwrap(), r#"bpmnElement="review""#);
    assert_eq!(desk.json("check laid.bpmn")["diagnostics"], desk.json("check p.bpmn")["diagnostics"]);
}

#[cfg(feature = "png")]
#[test]
fn a_png_comes_with_a_warning_if_no_font_has_its_characters() {
    let desk = Desk::with_process(&["<task id=\"t\" name=\"\u{10fffd}\"/>"]);
    assert_has(&desk.run("draw p.bpmn -o p.png").expect(0).stderr, "warning[missing-font]");
    assert!(std::fs::read(desk.path("p.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_reason() {
    let desk = Desk::with_process(&[]);
    desk.write("broken.bpmn", "<definitions>\n<a></b>");
    assert_eq!(desk.error("draw broken.bpmn")["diagnostics"][0]["line"], 2);
    assert_eq!(desk.error("draw absent.bpmn")["diagnostics"][0]["code"], "unreadable");
    for arguments in ["p.bpmn -o p.gif", "p.bpmn --heat", "p --revision 1", "p -o p.bpmn"] {
        assert_eq!(desk.error(&format!("draw {arguments}"))["code"], "usage");
    }
}
