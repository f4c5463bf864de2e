use std::path::Path;

use crate::support::*;

fn with_expense() -> Desk {
    let desk = Desk::new();
    for name in ["company.yaml", "expense.bpmn", "expense.policy.yaml"] {
        std::fs::copy(Path::new(EXAMPLES).join("approvals").join(name), desk.path(name)).unwrap();
    }
    desk
}

/// With claim 1 at the manager's step.
fn with_claim() -> Desk {
    let desk = with_expense();
    assert_has(&desk.text("directory company.yaml"), "12 users");
    desk.text("deploy expense.bpmn");
    desk.text("start expense --as employee --var amount=8000 --var account=SECRET");
    desk
}

/// Runs a command on the user's first task.
#[track_caller]
fn at_seat(desk: &Desk, user: &str, command: &str, rest: &str) -> String {
    let tasks = desk.json(&format!("todo --as {user}"));
    desk.text(format!("{command} {} --as {user} {rest}", id(&tasks[0]["id"])).trim_end())
}

#[test]
fn a_claim_is_previewed_returned_and_approved_from_the_shell() {
    let desk = with_claim();
    let route = desk.json("preview expense --as employee --var amount=12000");
    assert_eq!(each(&route, "node"), ["manager", "finance", "compliance", "director", "cashier"]);
    assert_has(&desk.text("preview expense --as employee"), "undetermined: `amount` is not known yet");
    assert_has(&desk.text("preview 1"), "open now");
    assert_has(&desk.text("offers 1 --as manager"), "addSign");
    assert!(!desk.text("show 1 --as manager --json").contains("SECRET"));

    at_seat(&desk, "manager", "return", "--to starter -m 请补发票");
    desk.write("receipt.txt", "8000.00");
    at_seat(&desk, "employee", "resubmit", "--attach receipt.txt");
    at_seat(&desk, "manager", "add-sign", "lead --position after");
    at_seat(&desk, "lead", "approve", "");
    at_seat(&desk, "accountant1", "approve", "");
    desk.text("withdraw 1 --as accountant1");
    at_seat(&desk, "accountant1", "transfer", "deputy");
    desk.text("cc 1 hr --as employee");
    for user in ["deputy", "accountant2", "auditor", "cashier"] {
        at_seat(&desk, user, "approve", "");
    }

    let shown = desk.json("show 1");
    assert_eq!(shown["outcome"], "approved");
    ["Timeline", "请补发票", "receipt.txt", "superseded"]
        .iter()
        .for_each(|part| assert_has(&desk.text("show 1"), part));
    desk.text(&format!("attachment {} saved.txt", id(&shown["history"]["timeline"][2]["attachments"][0]["id"])));
    assert_eq!(std::fs::read_to_string(desk.path("saved.txt")).unwrap(), "8000.00");
    assert_eq!(each(&desk.json("done --as cashier"), "node"), ["cashier"]);
    assert_eq!(each(&desk.json("started --as employee"), "outcome"), ["approved"]);
    assert_has(&desk.text("copied --as hr"), "unread");
    desk.text("read 1 --as hr");
    assert_has(&desk.text("copied --unread --as hr"), "There are no copies.");
}

#[test]
fn a_deputy_sees_a_seat_only_while_the_proxy_stands() {
    let desk = with_claim();
    let proxy = desk.json("proxy add deputy --open-tasks --as manager");
    let task = desk.json("todo --as deputy")[0].clone();
    assert_has(&desk.text("proxy list --as manager"), "deputy");
    desk.text(&format!("proxy remove {} --as manager", id(&proxy["id"])));
    assert_eq!(desk.error(&format!("approve {} --as deputy", id(&task["id"])))["code"], "forbidden");
    assert_eq!(desk.error(&format!("approve {}", id(&task["id"])))["code"], "usage");
    desk.run("hand-over manager manager --as admin -m left").expect(1);
    assert_has(&desk.text("hand-over manager lead --as admin -m left"), "transferred");
}

#[test]
fn check_reports_a_policy_under_its_own_path() {
    let desk = with_expense();
    desk.write("drafts/next.policy.yaml", "process: expense\nsteps:\n  financ: {}\n");
    desk.write("drafts/next.bpmn", &std::fs::read_to_string(desk.path("expense.bpmn")).unwrap());
    for arguments in ["check drafts", "check drafts/next.bpmn drafts/next.policy.yaml"] {
        let said = desk.run(arguments).expect(1).stdout;
        assert_has(&said, "--> drafts/next.policy.yaml:3:3");
        assert_has(&said, "did you mean `finance`?");
    }
}

#[test]
fn a_name_that_the_directory_lacks_is_shown_where_the_policy_has_it() {
    let desk = with_claim();
    let policy = "process: expense
copyAtEnd: {users: [hr, hrr]}
steps:
  manager: {approvers: [{users: finanse}]}
  finance:
    fields: {finanse: hidden}
    approvers: [{group: finanse}]";
    desk.write("expense.policy.yaml", policy);
    let said = desk.run("deploy expense.bpmn").expect(0).stderr;
    ["2:25", "4:33", "7:25"].iter().for_each(|place| assert_has(&said, &format!("--> expense.policy.yaml:{place}")));
}

#[test]
fn run_offers_the_answers_of_a_step_that_has_a_policy() {
    let run = "run expense.bpmn --directory company.yaml --as employee --var amount=5";
    let said = with_expense().typing(run, "2\ntoo much\n").expect(0).stdout;
    ["1) Approve", "2) Reject", "Return to starter", "has ended: rejected"]
        .iter()
        .for_each(|part| assert_has(&said, part));
}

#[test]
fn a_hidden_field_is_neither_in_the_log_nor_found_by_a_filter() {
    let desk = with_claim();
    assert_has(&desk.text("log 1 --as employee"), "SECRET");
    assert!(!desk.text("log 1 --as manager").contains("SECRET"));
    for (user, found) in [("employee", 1), ("manager", 0)] {
        assert_eq!(each(&desk.json(&format!("list --where account=SECRET --as {user}")), "id").len(), found);
    }
}
