use super::office::*;
use crate::library::rig::at_once;

fn money(amount: &str) -> Value {
    serde_json::from_value(serde_json::json!({ "$decimal": amount })).unwrap()
}

#[test]
fn an_expense_claim_is_countersigned_returned_twice_and_paid() {
    let mut office = Office::with(Files::at(example("expense.bpmn")));
    let start = Start::key("expense").variables(vars! { "amount": money("8000.00"), "account": "6222 0000" });
    let claim = office.by("employee", |engine| engine.start(start)).unwrap().instance;
    office.at_seat("manager", |engine, task| {
        assert_eq!(engine.variables(task).unwrap(), vars! { "amount": money("8000.00") });
        let fields = engine.task_form(task).unwrap().fields;
        assert_eq!(Vec::from_iter(fields.iter().map(|field| (field.id.as_str(), field.writable))), [("amount", false)]);
        assert_eq!(engine.approve(task, vars! { "amount": 1 }).unwrap_err().code(), "field-forbidden");
    });

    office.at_seat("manager", |engine, task| engine.add_sign(task, Signers::before(["lead"]), ())).unwrap();
    assert_eq!(office.seats(), ["manager:lead", "manager:manager (Waiting)"]);
    office.approves("lead");
    office.approves("manager");
    let reviews = ["compliance:auditor", "finance:accountant1", "finance:accountant2", "finance:accountant3"];
    assert_eq!(office.seats(), reviews);

    office.approves("accountant1");
    office.at_seat("accountant2", |engine, task| engine.reject(task, ())).unwrap();
    let undecided = ["compliance:auditor", "finance:accountant3"];
    assert_eq!(office.seats(), undecided);

    let send_back = |engine: &Engine, task| engine.return_to(task, Return::to("starter").continuing(), "no receipt");
    office.at_seat("auditor", send_back).unwrap();
    assert!(office.seats().contains(&"finance:accountant3 (Paused)".into()));
    let told = office.by("employee", |engine| engine.timeline(claim)).unwrap().pop().unwrap();
    assert_eq!(told.comment.as_deref(), Some("no receipt"));

    let receipt = Note::new().attach("receipt.txt", Some("text/plain"), "8000.00");
    office.at_seat("employee", |engine, task| engine.resubmit(task, receipt)).unwrap();
    assert_eq!(office.seats(), undecided);
    assert!(office.acts(claim).contains(&"accountant1 approved".into()));
    let attached = office.timeline(claim).unwrap().pop().unwrap().attachments[0].id;
    assert_eq!(*office.by("auditor", |engine| engine.attachment(attached)).unwrap().bytes, *b"8000.00");

    office.at_seat("auditor", send_back).unwrap();
    office.at_seat("employee", |engine, task| engine.resubmit(task, vars! { "amount": money("12000.00") })).unwrap();
    let resubmitted = office.timeline(claim).unwrap().pop().unwrap();
    assert_eq!(resubmitted.manner.as_deref(), Some("replay"));
    assert!(resubmitted.because.unwrap().contains("amount"));
    let finance = "finance:accountant1,accountant2,accountant3";
    let route = ["manager:manager Open", finance, "compliance:auditor", "director:director", "cashier:cashier"];
    assert_eq!(outline(office.restart().preview_instance(claim)), route);

    office.approves("manager");
    let seats = ["accountant1", "accountant2", "auditor"].map(|user| (user, office.seat(user)));
    let third = office.seat("accountant3");
    let engine = office.restart();
    at_once(3, |index| engine.as_user(seats[index].0).approve(seats[index].1, ()).unwrap());
    assert_eq!(office.task(third).unwrap().ending, Some(Ending::Unneeded));
    assert_eq!(office.seats(), ["director:director"]);

    office.at_seat("director", |engine, task| engine.return_to(task, "compliance", ())).unwrap();
    assert_eq!(office.seats(), ["compliance:auditor"]);
    office.approves("auditor");
    assert_eq!(office.seats(), ["director:director"]);

    office.approves("director");
    office.approves("cashier");
    assert_eq!(office.outcome(claim), Some(Outcome::Approved));
    let mut acts = office.acts(claim);
    acts[11..14].sort();
    let first_pass = "manager added, ~lead approved, ~manager approved, ~accountant1 approved, ~accountant2 rejected";
    let returns = "auditor returned, employee resubmitted, auditor returned, employee resubmitted, policy resubmitted";
    let second_pass = "manager approved, accountant1 approved, accountant2 approved, ~auditor approved";
    let last = "director returned, auditor approved, director approved, cashier approved";
    let acts = acts.join(", ").replace("~employee", "employee");
    assert_eq!(acts, [first_pass, returns, second_pass, last].join(", "));
}
