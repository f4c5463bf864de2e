//! Files as people type them, and as Windows saves them.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::*;

const PEOPLE: &str = "users:\n  - id: mei\n    name: 小梅\n    groups: [finance, hr]\n";
const CONFIG: &str = "zone = \"Asia/Shanghai\"\n[beans]\nboss = \"陈经理\"\n";
const POLICY: &str = "process: p\nsteps:\n  review:\n    approvers:\n      - users: [小梅]\n";
const SCENARIO: &str =
    "deploy: [p.bpmn]\ndirectory: people.yaml\nsteps:\n  - start: p\n    expect: {tasks: [{assignee: 小梅}]}\n";

/// As Notepad and PowerShell's `>` write it.
fn saved_on_windows(text: &str) -> [Vec<u8>; 2] {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.clone().into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
}

fn refusal(desk: &Desk, people: &str) -> String {
    desk.write("people.yaml", people);
    desk.error("directory people.yaml")["message"].to_string()
}

#[test]
fn files_with_a_byte_order_mark_read_as_plain_ones_do() {
    let flow = fs::read_to_string(Path::new(EXAMPLES).join("leave.json")).unwrap();
    for way in 0..2 {
        let desk = Desk::with_process(&[TASK]);
        let files = [("people.yaml", PEOPLE), ("c.toml", CONFIG), ("p.policy.yaml", POLICY), ("s.yaml", SCENARIO)];
        for (name, text) in files.into_iter().chain([("leave.json", &*flow)]) {
            fs::write(desk.path(name), &saved_on_windows(text)[way]).unwrap();
        }

        desk.text("directory people.yaml --config c.toml");
        desk.text("deploy leave.json");

        assert_eq!(desk.json("directory")["users"][0]["name"], "小梅");
        assert_eq!(each(&desk.json("definitions"), "key"), ["leave"]);
        assert_has(&desk.text("test s.yaml"), "1 passed");
    }
}

#[test]
fn a_file_in_gbk_is_refused_with_its_line() {
    let desk = Desk::new();
    fs::write(desk.path("f"), b"# a\n# b\n# \xC7\xEB\xBC\xD9\n").unwrap();
    for command in ["directory f", "test f", "list --config f"] {
        let ran = desk.run(command).expect(1);
        assert_has(&(ran.stdout + &ran.stderr), "cannot read f: line 3 is not valid UTF-8; save the file as UTF-8");
    }
}

#[test]
fn an_empty_file_removes_neither_people_nor_rules() {
    let desk = Desk::with_process(&[TASK]);
    desk.write("people.yaml", PEOPLE);
    desk.text("directory people.yaml");
    for nothing in ["", "# exported on Monday\n", "---\n"] {
        assert_has(&refusal(&desk, nothing), "people.yaml: the file is empty");
        desk.write("p.policy.yaml", nothing);
        assert_eq!(desk.error("deploy p.bpmn")["diagnostics"][0]["message"], "the file is empty");
    }
    assert_eq!(each(&desk.json("directory")["users"], "id"), ["mei"]);
}

#[test]
fn punctuation_that_only_looks_right_is_named() {
    let desk = Desk::new();
    for (typed, slip, cause) in [
        ("finance, hr", "finance，hr", "full-width comma, which does not separate items, at line 4"),
        ("id: mei", "id: mei\u{3000}", "full-width space, at line 2"),
        ("id: mei", "id:\u{a0}mei", "line 2 has a no-break space"),
        ("name: ", "name：", "line 3 has a full-width colon"),
    ] {
        assert_has(&refusal(&desk, &PEOPLE.replace(typed, slip)), cause);
    }
    desk.write("c.toml", &CONFIG.replace("\"Asia/Shanghai\"", "“Asia/Shanghai”"));
    assert_has(id(&desk.error("list --config c.toml")["message"]), "line 1 has curly quotes");

    desk.write("people.yaml", "users: [{id: mei, name: 小梅，组长, groups: ['财务，审计']}]");
    desk.text("directory people.yaml");
    assert_eq!(desk.json("directory")["users"][0]["groups"], json!(["财务，审计"]));
}

#[test]
fn dates_from_a_spreadsheet_are_read_if_the_year_comes_first() {
    let desk = Desk::new();
    desk.write("people.yaml", "calendar: {holidays: [2026/10/1..2026/10/7], workdays: [2026-9-20]}");
    desk.text("directory people.yaml");

    let calendar = &desk.json("directory")["calendar"];
    assert_eq!(calendar["holidays"], json!(["2026-10-01..2026-10-07"]));
    assert_eq!(calendar["workdays"], json!(["2026-09-20"]));
    for date in ["01/02/2026", "26/10/1"] {
        assert_has(&refusal(&desk, &format!("calendar: {{workdays: [{date}]}}")), &format!("`{date}` is no date"));
    }
}

#[test]
fn many_users_may_share_an_anchor() {
    let (desk, users) = (Desk::new(), (0..500).map(|number| format!("  - {{id: u{number}, groups: *staff}}\n")));
    desk.write("people.yaml", &format!("users:\n  - {{id: a, groups: &staff [all]}}\n{}", users.collect::<String>()));
    assert_eq!(desk.json("directory people.yaml")["users"], 501);
}

#[test]
fn a_file_past_a_limit_is_refused_by_the_name_of_that() {
    let desk = Desk::with_process(&[TASK]);
    assert_has(&refusal(&desk, &"#".repeat((32 << 20) + 1)), "larger than 32 MiB");
    desk.write("p.policy.yaml", &format!("process: {}", "[".repeat(65) + &"]".repeat(65)));
    assert_has(id(&desk.error("deploy p.bpmn")["message"]), "nested more than 64 deep");
}
