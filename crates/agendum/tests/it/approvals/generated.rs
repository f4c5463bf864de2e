//! Random operations by random people, on random sound models with random policies.

use std::collections::BTreeSet;

use agendum::core::approval::{Operation, Position, Target};
use agendum::core::{Purpose, SeatStatus};
use agendum::model::{Mode, OperationKind as Kind, Resubmission};
use agendum::{Dialect, Ending, Files, Id, Note, Offer, Text, Waiting, vars};
use fastrand::Rng;

use super::Request;
use crate::generated::models;
use crate::generated::operator::Operator;

const PEOPLE: [&str; 4] = ["mei", "ana", "bo", "chen"];
const MODES: [&str; 5] = ["any", "all", "sequential", "vote, threshold: 2/3", "all, reject: {return: previous}"];

/// Gives some of the tasks of a generated model to several approvers.
pub fn policy(model: &str, rng: &mut Rng) -> String {
    let main = &model[..model.find("</process>").unwrap()];
    let tasks = main.split("<userTask id=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let mut steps = Vec::new();
    for task in tasks.filter(|task| task.starts_with("userTask")) {
        if rng.u8(..3) == 0 {
            steps.push(format!(
                "{task}: {{approvers: [{{users: [ana, bo, chen]}}], mode: {}}}",
                rng.choice(MODES).unwrap()
            ));
        }
    }
    format!("process: main\nsteps: {{{}}}", steps.join(", "))
}

fn start(seed: u64, rng: &mut Rng) -> (Request, Operator) {
    let model = models::generate(seed);
    let policy = policy(&model, rng);
    let dialect = Dialect::BPMN[seed as usize % Dialect::BPMN.len()];
    let files = |model: &str| Files::new().bytes("main.bpmn", model).bytes("main.policy.yaml", policy.as_str());
    let request = Request::of(files(&model).dialect(dialect));
    let operator = Operator::deploy(&request.engine, seed, &model, dialect, files);
    (request, operator)
}

#[test]
fn whatever_people_do_the_request_can_finish_and_only_what_is_offered_is_allowed() {
    let seeds = std::env::var("AGENDUM_SEEDS").map_or(200, |count| count.parse().unwrap());
    let mut tried = BTreeSet::new();
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let (request, mut operator) = start(seed, &mut rng);
        let mut people: Vec<Text> = PEOPLE.map(Text::from).into();
        for turn in 0.. {
            if !request.outcome().is_empty() {
                break;
            }
            assert!(turn < 3000, "the request does not end");
            check_state(&request);
            if seed % 2 == 1 && turn < 80 && rng.u8(..5) == 0 {
                let offers = || PEOPLE.map(|user| request.engine.as_user(user).offers(request.instance).unwrap());
                let before = offers();
                operator.migrate(&request.engine, request.instance);
                assert_eq!(offers(), before);
            }
            match turn < 80 && rng.bool() {
                true => tried.extend(do_something(&request, &mut rng, &mut people)),
                false => move_on(&request, &mut rng),
            }
        }
        let tasks = request.engine.history(request.instance).unwrap().tasks;
        assert!(tasks.iter().all(|task| task.verdict.is_none() || task.ending == Some(Ending::Completed)));
    }
    assert!(tried.len() >= 14, "only {tried:?} were ever offered");
}

fn check_state(request: &Request) {
    let state = request.engine.state(request.instance).unwrap();
    let (tables, mut places) = (state.tables(), BTreeSet::new());
    for (_, task) in tables.tasks.iter() {
        let token = tables.tokens.get(&task.token).unwrap();
        if token.purpose == Purpose::Flow {
            places.insert((token.parent, token.node, task.token));
        }
    }
    let steps: BTreeSet<_> = places.iter().map(|&(scope, node, _)| (scope, node)).collect();
    assert_eq!(steps.len(), places.len(), "a step is open twice: {}", request.open());
    for (id, ballot) in tables.ballots.iter() {
        let seats = tables.seats.iter().filter(|(_, seat)| seat.ballot == *id);
        let approving = seats
            .filter(|(_, seat)| seat.status == SeatStatus::Answered(Some(agendum::core::approval::Verdict::Approved)));
        assert_eq!(approving.count() as i64, ballot.tally.approving);
    }
}

/// Approves a task, or gives the instance something else that it waits for.
fn move_on(request: &Request, rng: &mut Rng) {
    let (engine, tokens) = (&request.engine, request.engine.tokens(request.instance).unwrap());
    let is_free = |id: Id| engine.task(id).unwrap().hold.is_none();
    let is_due = |due: &agendum::jiff::Timestamp| due.as_second() < 4_000_000_000;
    let waits = tokens.iter().flat_map(|token| token.waits.iter().map(|wait| (token.id, wait)));
    let open = waits.filter(|(_, wait)| match wait {
        Waiting::Task { task } => is_free(*task),
        Waiting::Job { due, .. } => is_due(due),
        Waiting::Timer { node, due, .. } => is_due(due) && (node.starts_with("catch") || node.starts_with("on")),
        Waiting::Message { node, .. } | Waiting::Signal { node, .. } => node.starts_with("catch"),
        other => **other == Waiting::Trigger,
    });
    let (token, wait) =
        rng.choice(open.collect::<Vec<_>>()).unwrap_or_else(|| panic!("the request hangs: {tokens:#?}"));
    println!("{wait:?}");
    match wait {
        Waiting::Task { task } => {
            let record = engine.task(*task).unwrap();
            let holder = engine.as_user(record.assignee.unwrap_or("ana".into()));
            match record.delegation == Some(agendum::Delegation::Pending) {
                true => holder.resolve_seat(*task, ()).map(drop),
                false => holder.approve(*task, Note::new().variables(vars! { "n": rng.i32(0..5) })).map(drop),
            }
        }
        Waiting::Timer { job, .. } | Waiting::Job { job, .. } => engine.run_job(*job),
        Waiting::Message { subscription, .. } => engine.deliver_message(*subscription, vars! {}).map(drop),
        Waiting::Signal { name, .. } => engine.signal(name.as_str()),
        _ => engine.trigger(token, vars! {}).map(drop),
    }
    .unwrap();
}

/// Tries one operation that is not offered to someone, and does one that is.
fn do_something(request: &Request, rng: &mut Rng, people: &mut Vec<Text>) -> Option<Kind> {
    let user = request.engine.as_user(rng.choice(people.iter()).unwrap().clone());
    let offers = user.offers(request.instance).unwrap();
    let newcomer = Text::from(format!("guest{}", people.len()));

    let others = [
        Operation::Approve,
        Operation::Abstain,
        Operation::Resubmit,
        Operation::Resolve,
        Operation::Transfer(newcomer.clone()),
    ];
    let on_tasks = request.tasks().into_iter().flat_map(|task| others.clone().map(|operation| (task.id, operation)));
    let on_the_whole = [Operation::Cancel, Operation::Recall, Operation::Urge, Operation::Withdraw(None)]
        .map(|it| (request.instance, it));
    let withheld = on_tasks
        .chain(on_the_whole)
        .filter(|(on, it)| !offers.iter().any(|offer| offer.on == *on && offer.operation == it.kind()));
    if let Some((on, operation)) = rng.choice(withheld.collect::<Vec<_>>()) {
        let before = request.engine.state(request.instance).unwrap();
        assert!(matches!(user.act(on, operation), Err(agendum::Error::Refused(_))));
        assert_eq!(request.engine.state(request.instance).unwrap(), before);
    }

    // What ends the request is rare, or few walks would get far.
    let offer =
        rng.choice(&offers).filter(|it| !matches!(it.operation, Kind::Cancel | Kind::Reject) || rng.u8(..8) == 0)?;
    let operation = operation_for(offer, rng, &newcomer);
    if matches!(offer.operation, Kind::AddSign | Kind::Transfer | Kind::Delegate) {
        people.push(newcomer);
    }
    println!("{operation:?} on {}", offer.on);
    user.act(offer.on, operation).unwrap();
    Some(offer.operation)
}

/// Takes up an offer. Where that needs another person, it is the newcomer.
pub fn operation_for(offer: &Offer, rng: &mut Rng, newcomer: &Text) -> Operation {
    match offer.operation {
        Kind::Approve => Operation::Approve,
        Kind::Reject => Operation::Reject,
        Kind::Abstain => Operation::Abstain,
        Kind::Resubmit => Operation::Resubmit,
        Kind::Resolve => Operation::Resolve,
        Kind::Cancel => Operation::Cancel,
        Kind::Recall => Operation::Recall,
        Kind::Urge => Operation::Urge,
        Kind::Return => {
            let to = Target::from(rng.choice(&offer.targets).unwrap().as_str());
            Operation::Return { to, mode: rng.choice([Resubmission::Replay, Resubmission::Continue]) }
        }
        Kind::Withdraw => Operation::Withdraw(offer.node.clone()),
        Kind::AddSign => Operation::AddSign {
            users: vec![newcomer.clone()],
            position: rng.choice([Position::Before, Position::Advice, Position::After, Position::Parallel]).unwrap(),
            mode: Mode::All,
        },
        Kind::RemoveSign => Operation::RemoveSign { node: offer.node.clone().unwrap(), user: offer.people[0].clone() },
        Kind::Transfer => Operation::Transfer(newcomer.clone()),
        Kind::Delegate => Operation::Delegate(newcomer.clone()),
        Kind::Copy => Operation::Copy(vec![newcomer.clone()]),
        other => panic!("{other:?} is for administrators or the engine"),
    }
}
