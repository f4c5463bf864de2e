use agendum_core::{Event, InstanceChange, LocalId, Moment, Party, TaskChange, Topic};
use agendum_expr::Value;
use agendum_store::*;

use crate::on_every_store;
use crate::world::*;

fn business_key(key: &str) -> Event {
    Event::InstanceChanged { instance: ROOT, change: InstanceChange::BusinessKey(Some(key.into())) }
}

fn change(task: u32, change: TaskChange) -> Event {
    Event::TaskChanged { task: LocalId(task), change }
}

#[test]
fn oldest_first_follows_commits_when_times_are_equal() {
    on_every_store(|world| {
        let (mut low, mut high) = (world.start([]), world.start([]));
        let paid = |id| world.subscription(id, Topic::Message("paid".into()));
        world.run(&mut high, [world.task(2, None), paid(3)]);
        world.run(&mut low, [world.task(2, None), paid(3), business_key("b")]);
        world.run(&mut high, [world.task(4, None), completed(2)]);

        assert_eq!(world.tasks(TaskQuery::new()), [id(&low, 2), id(&high, 4)]);
        let all = TaskQuery::new().phase(Phase::Any);
        assert_eq!(world.tasks(all.clone()), [id(&high, 2), id(&low, 2), id(&high, 4)]);
        assert_eq!(world.tasks(all.clone().instance(id(&high, 0)).descending()), [id(&high, 4), id(&high, 2)]);
        let page = world.store.tasks(&all.offset(1).limit(1).counted()).unwrap();
        assert_eq!((page.len(), page[0].id, page.total), (1, id(&low, 2), Some(3)));

        let waiting =
            |query| world.store.subscriptions(&query).unwrap().iter().map(|found| found.id).collect::<Vec<_>>();
        assert_eq!(waiting(SubscriptionQuery::new().message("paid")), [id(&high, 3), id(&low, 3)]);
        assert_eq!(waiting(SubscriptionQuery::new().message("paid").business_key("b")), [id(&low, 3)]);
        assert_eq!(waiting(SubscriptionQuery::new().signal("paid")), []);
    });
}

#[test]
fn an_inbox_has_each_task_once_and_by_age_whenever_and_however_often_it_was_offered() {
    on_every_store(|world| {
        let group = |number: usize| Party::Group(format!("g{number}").into());
        let mut early = world.start([world.task(2, None)]);
        let held = world.start([world.task(2, Some("li")), offered(2, group(0))]);
        let shared = world.start([world.task(2, None), offered(2, group(0)), offered(2, group(1))]);
        world.run(&mut early, [offered(2, group(1)), offered(2, Party::User("li".into()))]);
        let all = [id(&early, 2), id(&held, 2), id(&shared, 2)];

        for groups in [2, 40] {
            let inbox = TaskQuery::new().inbox("li", (0..groups).map(|number| format!("g{number}")));
            assert_eq!(world.tasks(inbox.clone()), all);
            assert_eq!(world.tasks(inbox.clone().descending().offset(1).limit(1)), [all[1]]);
            assert_eq!(world.tasks(inbox.clone().family(all[2].family)), [all[2]]);
            assert_eq!(world.tasks(inbox.clone().ended()), []);
            let mut first = world.store.tasks(&inbox.clone().after(None).limit(1).counted()).unwrap();
            assert_eq!(first.total, Some(3));
            assert_eq!(world.tasks(inbox.after(first.cursors.pop())), all[1..]);
        }
    });
}

#[test]
fn a_task_is_offered_until_it_is_claimed_or_ends() {
    on_every_store(|world| {
        let (hr, wei) = (Party::Group("人事".into()), Party::User("wei".into()));
        let offers =
            [world.task(2, None), offered(2, hr), offered(2, wei.clone()), world.task(3, None), offered(3, wei)];
        let mut family = world.start(offers);
        let [second, third] = [2, 3].map(|task| id(&family, task));
        assert_eq!(world.tasks(TaskQuery::new().candidate("wei", ["人事"])), [second, third]);
        assert_eq!(world.tasks(TaskQuery::new().candidate_groups(["人事", "wei"])), [second]);
        assert_eq!(world.tasks(TaskQuery::new().candidate_groups([""; 0])), []);

        world.run(&mut family, [change(2, TaskChange::Assignee(Some("li".into())))]);
        assert_eq!(world.tasks(TaskQuery::new().inbox("wei", ["人事"])), [third]);
        assert_eq!(world.tasks(TaskQuery::new().inbox("li", [""; 0])), [second]);

        world.run(&mut family, [completed(3)]);
        assert_eq!(world.tasks(TaskQuery::new().phase(Phase::Any).candidate("wei", [""; 0])), []);
        assert_eq!(world.tasks(TaskQuery::new().phase(Phase::Any).involving("wei")), [second, third]);
    });
}

#[test]
fn each_task_filter_finds_its_task_and_no_other() {
    on_every_store(|world| {
        world.start([world.task(2, None)]);
        world.deployed = world.deploy(&NewDeployment { tenant: Some("acme".into()), ..deployment("trip", []) });
        world.now = Moment(2000);
        let family = world.start([
            business_key("50% '; --"),
            world.task(2, Some("li")),
            change(2, TaskChange::Owner(Some("wei".into()))),
            change(2, TaskChange::Name(Some("Sign".into()))),
            change(2, TaskChange::Category(Some("urgent".into()))),
            change(2, TaskChange::Priority(80)),
            change(2, TaskChange::Due(Some(Moment(9000)))),
            set(0, "days", 3),
            set(2, "draft", true),
            Event::InstanceChanged { instance: ROOT, change: InstanceChange::Suspended(true) },
        ]);
        let tasks = TaskQuery::new;
        for query in [
            tasks().id(id(&family, 2)),
            tasks().instance(id(&family, 0)).node("review"),
            tasks().process("trip"),
            tasks().definition(world.deployed.id),
            tasks().tenant("acme"),
            tasks().business_key("50% '; --"),
            tasks().business_key_like(r"50\%%"),
            tasks().assignee("li"),
            tasks().owner("wei"),
            tasks().involving("wei"),
            tasks().name("Sign"),
            tasks().name_like("S_g%"),
            tasks().category("urgent"),
            tasks().priority(51..=80),
            tasks().due_since(Moment(9000).into()).due_before(Moment(9001).into()),
            tasks().created_since(Moment(2000).into()),
            tasks().suspended(),
            tasks().variable("days", Is::equal(3)),
            tasks().local_variable("draft", Is::equal(true)),
            tasks().order_by(TaskOrder::Due).limit(1),
            tasks().phase(Phase::Any).order_by(TaskOrder::Priority).descending().limit(1),
        ] {
            assert_eq!(world.tasks(query.clone()), [id(&family, 2)], "{query:?}");
        }
        assert_eq!(world.tasks(tasks().name_like("sign")), []);
        assert_eq!(world.tasks(tasks().local_variable("days", Is::Set)), []);
    });
}

#[test]
fn instances_are_found_running_or_ended() {
    on_every_store(|world| {
        let (mut slow, mut quick, running) = (world.start([]), world.start([business_key("q")]), world.start([]));
        world.run(&mut quick, [offered(0, Party::User("wei".into()))].into_iter().chain(world.end()));
        world.now = Moment(2000);
        world.run(&mut slow, world.end());
        let [slow, quick, running] = [slow, quick, running].map(|family| id(&family, 0));

        let any = || InstanceQuery::new().phase(Phase::Any);
        assert_eq!(world.instances(InstanceQuery::new()), [running]);
        assert_eq!(world.instances(any().process("leave").starter("mei").roots()), [slow, quick, running]);
        assert_eq!(world.instances(any().order_by(InstanceOrder::Ended)), [quick, slow, running]);
        assert_eq!(world.instances(any().ended_since(Moment(2000).into())), [slow]);
        assert_eq!(world.instances(any().business_key("q")), [quick]);
        assert_eq!(world.instances(any().involving("wei")), [quick]);
    });
}

#[test]
fn variables_compare_by_value_with_or_without_an_index() {
    on_every_store(|world| {
        let huge = (1 << 53) + 1;
        let values = [Value::Short(5), Value::Long(5), Value::Double(5.5), Value::Long(huge), "5".into(), Value::Null];
        let mut families = values.map(|value| world.start([set(0, "x", "old"), set(1, "x", 5), set(0, "x", value)]));
        world.run(&mut families[0], world.end());
        world.start([set(0, "x", 5), Event::VariableRemoved { owner: ROOT, name: "x".into() }]);

        let check = |test: Is, expected: &[usize]| {
            let found = world.instances(InstanceQuery::new().phase(Phase::Any).variable("x", test.clone()));
            assert_eq!(found, expected.iter().map(|&index| id(&families[index], 0)).collect::<Vec<_>>(), "{test:?}");
        };
        for _without_then_with_index in 0..2 {
            check(Is::equal(5.0), &[0, 1]);
            check(Is::equal(huge), &[3]);
            check(Is::equal(huge - 1), &[]);
            check(Is::equal("5"), &[4]);
            check(Is::equal(Value::Null), &[5]);
            check(Is::NotEqual(5.into()), &[2, 3, 4, 5]);
            check(Is::Less(5.5.into()), &[0, 1]);
            check(Is::AtMost(5.5.into()), &[0, 1, 2]);
            check(Is::Greater(5.into()), &[2, 3]);
            check(Is::AtLeast("4".into()), &[4]);
            check(Is::Like("%".into()), &[4]);
            check(Is::Set, &[0, 1, 2, 3, 4, 5]);
            world.store.index_variable("x").unwrap();
        }
        let later = world.start([set(0, "x", 7)]);
        assert_eq!(world.instances(InstanceQuery::new().variable("x", Is::equal(7))), [id(&later, 0)]);
    });
}
