use unicode_width::UnicodeWidthStr;

use crate::support::*;

#[test]
fn tables_line_up_with_chinese_text() {
    let desk = Desk::with_process(&[r#"<userTask id="review" name="${title}"/>"#]);
    desk.text("deploy p.bpmn");
    for title in ["部门经理审批", "Check", "复核ＡＢ"] {
        desk.text(&format!("start p --var title={title}"));
    }
    let table = desk.text("tasks");
    let column = |line: &str| line[..line.find("review").or(line.find("NODE")).unwrap()].width();
    let columns: Vec<_> = table.lines().map(column).collect();
    assert_eq!(columns, [columns[0]; 4], "{table}");
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    const UNRULY: &str = "a\x1b[2J\r\n\u{9b}\u{202e}z";
    let desk = Desk::with_process(&[TASK]);
    desk.text("deploy p.bpmn");
    let started = desk.json(&format!("start p --business-key {UNRULY} --var x={UNRULY}"));
    let show = format!("show {}", id(&started["instance"]));
    for arguments in ["list", "list --json", "tasks", &show, &format!("start {UNRULY}")] {
        let Ran { stdout, stderr, .. } = desk.run(arguments);
        assert!(!(stdout + &stderr).contains(['\x1b', '\r', '\u{9b}', '\u{202e}']), "{arguments}");
    }
    assert_eq!(desk.text("list").lines().count(), 2);
    assert_eq!(desk.json("list")[0]["business_key"], UNRULY);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Desk::with_leave().command("deploy leave.bpmn").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), b"".as_slice()));
}

#[test]
fn errors_carry_their_codes_for_people_and_programs() {
    let desk = Desk::with_leave();
    desk.text("deploy leave.bpmn");
    assert_has(&desk.run("complete 9-9").expect(1).stderr, "error[not-found]");
    assert_eq!(desk.error("start leave --form days=many")["code"], "invalid-form");
    assert_eq!(desk.run("complete nonsense --json").expect(2).json()["error"]["code"], "usage");
    assert_has(&desk.run("start leave --var days").expect(2).stderr, "NAME=VALUE");
}

#[test]
fn the_completions_know_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().text(&format!("completions {shell}"));
        ["add-sign", "request-key"].into_iter().for_each(|word| assert_has(&script, word));
    }
}
