//! What has come over goes on as it would have.

use agendum::approval::OperationKind;
use agendum::jiff::SignedDuration;
use agendum::{
    Delegation, Dialect, Ending, InstanceQuery, JobQuery, Phase, Position, Signers, Start, TaskQuery, Value, vars,
};

use crate::old::{Old, after_each_import, builder, new, open_tasks, time};

#[test]
fn an_instance_half_through_a_join_goes_on_when_the_other_branch_arrives() {
    after_each_import(|engine, _| {
        let offered = engine.tasks(TaskQuery::new().candidate_groups(["accounts"])).unwrap();
        assert_eq!(offered.iter().map(|task| task.id).collect::<Vec<_>>(), [new(engine, "108")]);
        assert_eq!((offered[0].created, offered[0].token), (time("2026-03-02T02:00:00Z"), new(engine, "105")));

        engine.complete(new(engine, "108"), vars! {}).unwrap();
        assert_eq!(open_tasks(engine, new(engine, "100")), ["sign:mei", "sign:li", "sign:wang"]);
    });
}

#[test]
fn rounds_that_were_done_still_count() {
    after_each_import(|engine, _| {
        let lent = engine.task(new(engine, "212")).unwrap();
        assert_eq!((lent.owner.as_deref(), lent.delegation), (Some("wang"), Some(Delegation::Pending)));
        assert_eq!(engine.variable(lent.id, "loopCounter").unwrap(), Some(Value::Int(2)));

        engine.complete(new(engine, "211"), vars! {}).unwrap();
        assert_eq!(open_tasks(engine, new(engine, "200")), [""; 0]);
        assert_eq!(engine.run_due_jobs().unwrap(), 1);
        assert_eq!(engine.instance(new(engine, "200")).unwrap().ending, Some(Ending::Completed));
    });
}

#[test]
fn a_signer_can_be_added_to_an_imported_step() {
    after_each_import(|engine, _| {
        engine.as_user("li").add_sign(new(engine, "211"), Signers::before(["mei"]), "please look").unwrap();
        assert!(open_tasks(engine, new(engine, "200")).contains(&"sign:mei".into()));
    });
}

#[test]
fn a_failed_job_of_a_called_instance_is_an_incident_whose_retry_ends_the_caller() {
    after_each_import(|engine, _| {
        let job = engine.job(new(engine, "312")).unwrap();
        assert_eq!((job.is_incident(), job.error.as_deref()), (true, Some("the bank is down")));
        assert_eq!(engine.instance(new(engine, "310")).unwrap().parent, Some(new(engine, "300")));

        engine.retry_job(job.id, 1).unwrap();
        engine.run_due_jobs().unwrap();
        assert_eq!(engine.instance(new(engine, "300")).unwrap().ending, Some(Ending::Completed));
    });
}

#[test]
fn a_cycle_fires_when_it_was_due_and_only_as_often_as_it_had_left() {
    after_each_import(|engine, clock| {
        let pending = || engine.jobs(JobQuery::new().instance(new(engine, "100"))).unwrap().first().map(|job| job.due);
        for due in ["2026-03-04T02:00:00Z", "2026-03-05T02:00:00Z"] {
            assert_eq!(pending(), Some(time(due)));
            clock.advance(SignedDuration::from_hours(24));
            assert_eq!(engine.run_due_jobs().unwrap(), 1);
        }
        assert_eq!(pending(), None);
    });
}

#[test]
fn imported_steps_are_offered_as_targets_and_a_return_reopens_one() {
    after_each_import(|engine, _| {
        let (instance, li) = (new(engine, "100"), engine.as_user("li"));
        engine.as_user("zhao").complete(new(engine, "108"), vars! {}).unwrap();
        let offers = li.offers(instance).unwrap();
        let back = offers.iter().find(|offer| offer.operation == OperationKind::Return).unwrap();
        assert!(["apply", "legal", "finance"].iter().all(|node| back.targets.iter().any(|it| it == node)), "{back:?}");

        li.return_to(back.on, "legal", "look again").unwrap();
        assert_eq!(open_tasks(engine, instance), ["legal:li"]);
        li.complete(engine.tasks(TaskQuery::new().instance(instance)).unwrap()[0].id, vars! {}).unwrap();
        assert_eq!(open_tasks(engine, instance).len(), 3, "the join has the other arrival back");

        let own = engine.tasks(TaskQuery::new().instance(instance).assignee("li")).unwrap()[0].id;
        li.return_to(own, "apply", "wrong amount").unwrap();
        assert_eq!(open_tasks(engine, instance), ["apply:mei"]);
    });
}

#[test]
fn the_past_keeps_its_times_people_and_comments() {
    after_each_import(|engine, _| {
        let history = engine.history(new(engine, "100")).unwrap();
        let visits: Vec<_> = history.visits.iter().map(|visit| (visit.node.as_str(), visit.ended.is_some())).collect();
        let (past, open) = (|node| (node, true), |node| (node, false));
        assert_eq!(visits, [past("start"), past("apply"), past("fork"), open("finance"), past("legal"), open("join")]);
        let legal = engine.task(new(engine, "110")).unwrap();
        assert_eq!((legal.ended, legal.ended_by.as_deref()), (Some(time("2026-03-02T02:30:00Z")), Some("li")));
        assert!(history.tasks.contains(&legal), "the journal and the rows agree");
        let [comment] = &history.comments[..] else { panic!("{:?}", history.comments) };
        assert_eq!((comment.text.as_str(), comment.by.as_deref()), ("合同无误", Some("li")));
        assert_eq!((comment.task, comment.at), (Some(legal.id), time("2026-03-02T02:29:00Z")));

        let ended = engine.instances(InstanceQuery::new().phase(Phase::Ended)).unwrap();
        let [cancelled] = &ended[..] else { panic!("{ended:?}") };
        assert_eq!(cancelled.ending, Some(Ending::Cancelled(Some("sent twice".into()))));
        assert_eq!(
            (cancelled.started, cancelled.ended),
            (time("2026-03-02T01:00:00Z"), Some(time("2026-03-02T01:45:00Z")))
        );
        let variables = engine.history(cancelled.id).unwrap().variables.into_iter().map(|it| (it.name, it.value));
        assert_eq!(variables.collect::<agendum::Variables>(), vars! { "amount": 80_i64 });
    });
}

#[test]
fn definitions_keep_their_versions_suspension_and_pending_start_timers() {
    after_each_import(|engine, _| {
        let expense = engine.latest_definition("expense", None).unwrap();
        assert_eq!((expense.version, engine.new_definition_id("expense:3:4").unwrap()), (3, Some(expense.id)));
        assert_eq!(engine.deployment(expense.deployment).unwrap().deployed, time("2026-01-05T00:00:00Z"));
        assert_eq!(engine.start(Start::key("audit")).unwrap_err().code(), "suspended");
        assert_eq!(
            engine.start_timers().unwrap().iter().map(|it| it.schedule.due).collect::<Vec<_>>(),
            [time("2026-03-09T00:00:00Z").into()]
        );
    });
}

#[test]
fn people_and_tasks_outside_processes_come_too() {
    after_each_import(|engine, _| {
        assert_eq!(engine.groups_of("zhao").unwrap(), ["accounts"]);
        assert_eq!(engine.user("mei").unwrap().unwrap().name.as_deref(), Some("王梅"));
        assert_eq!(engine.task(new(engine, "600")).unwrap().name.as_deref(), Some("Order paper"));
        assert!(engine.complete(new(engine, "600"), vars! {}).unwrap().ended);
    });
}

#[test]
fn a_subtask_finds_its_parent() {
    let Some(old) = Old::of(Dialect::Activiti5) else { return };
    old.sql(
        "ALTER TABLE act_ru_task ADD parent_task_id_ text;
         INSERT INTO act_ru_task (id_, parent_task_id_) VALUES ('601', '600'), ('602', '601'), ('603', '108')",
    );
    let engine = builder().in_memory().unwrap();
    old.import_into(&engine);
    for (parent, subtask) in [("600", "601"), ("601", "602"), ("108", "603")] {
        let subtasks = engine.subtasks(new(&engine, parent), Phase::Any).unwrap();
        assert_eq!(subtasks.iter().map(|task| task.id).collect::<Vec<_>>(), [new(&engine, subtask)]);
    }
}

#[test]
fn new_instances_get_no_id_that_the_old_engine_has_used_and_the_feed_tells_only_of_them() {
    after_each_import(|engine, _| {
        let started = engine.start(Start::key("expense")).unwrap().instance;
        assert!(started.family.0 > 2501);
        engine.complete(new(engine, "108"), vars! {}).unwrap();
        let commits = engine.events(Position::default()).unwrap().read(100).unwrap();
        assert_eq!(commits.iter().map(|commit| commit.instance).collect::<Vec<_>>(), [started, new(engine, "100")]);
    });
}
