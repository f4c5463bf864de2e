use agendum_core::{Caller, Ending, Event, LocalId, Moment, Party, Purpose, TaskChange};
use agendum_expr::Value;
use agendum_model::{FlowIx, HistoryLevel};
use agendum_store::*;

use crate::on_every_store;
use crate::world::*;

fn entered(token: u32, visit: u32) -> Event {
    Event::Entered { token: LocalId(token), visit: LocalId(visit) }
}

/// An instance with something for each level of history, ended a second after it began.
fn reviewed(world: &mut World) -> Family {
    let waiting = [set(0, "days", 2), entered(1, 2), world.task(3, Some("li")), offered(3, Party::User("wei".into()))];
    let mut family = world.start(waiting);
    world.now.0 += 1000;
    let answer = [
        Event::FormSubmitted { on: LocalId(3), values: vec![("days".into(), "3".into())] },
        Event::TaskChanged { task: LocalId(3), change: TaskChange::Priority(9) },
        set(0, "days", 3),
        completed(3),
        Event::Left { token: TOKEN },
        Event::Moved { token: TOKEN, to: world.node("done"), flow: Some(FlowIx(1)) },
    ];
    world.run(&mut family, answer.into_iter().chain(world.end()));
    family
}

#[test]
fn history_tells_what_happened_and_agrees_with_queries() {
    on_every_store(|world| {
        let family = reviewed(world);
        let history = world.history(&family).unwrap();

        assert_eq!(history.instances, world.store.instances(&InstanceQuery::new().ended()).unwrap().items);
        assert_eq!(history.tasks, world.store.tasks(&TaskQuery::new().ended()).unwrap().items);
        assert_eq!((history.instances[0].end_node.as_deref(), history.tasks[0].priority), (Some("done"), 9));
        let visit = &history.visits[0];
        assert_eq!((&*visit.node, &*visit.element, visit.name.as_deref()), ("review", "userTask", Some("审批")));
        assert_eq!((visit.started, visit.ended), (Moment(1000).into(), Some(Moment(2000).into())));
        assert_eq!((visit.task, &visit.ending), (Some(id(&family, 3)), &Some(Ending::Completed)));
        assert_eq!(history.flows[0].flow, "toDone");
        assert_eq!((&history.variables[0].scope, &history.variables[0].value), (&VariableScope::Process, &3.into()));
    });
}

#[test]
fn each_level_adds_to_the_one_before() {
    use HistoryLevel::{Activity, Audit, Full, Instance, Task};
    on_every_store(|world| {
        for (level, expected) in [
            (Instance, [1, 0, 0, 0, 0, 0, 0]),
            (Task, [1, 1, 0, 0, 0, 0, 0]),
            (Activity, [1, 1, 1, 1, 0, 0, 0]),
            (Audit, [1, 1, 1, 1, 1, 1, 0]),
            (Full, [1, 1, 1, 1, 1, 1, 2]),
        ] {
            world.level = level;
            let family = reviewed(world);
            let History { instances, tasks, visits, variables, forms, links, variable_writes: writes, .. } =
                world.history(&family).unwrap();
            let kept =
                [instances.len(), tasks.len(), visits.len(), variables.len(), forms.len(), links.len(), writes.len()];
            assert_eq!(kept, expected, "{level:?}");

            let ended_tasks = TaskQuery::new().ended().family(family.state.family());
            assert_eq!(world.tasks(ended_tasks.clone()).len(), tasks.len());
            assert_eq!(world.tasks(ended_tasks.involving("wei")).len(), links.len());
            let by_variable = InstanceQuery::new().ended().id(id(&family, 0)).variable("days", Is::Set);
            assert_eq!(world.instances(by_variable).len(), variables.len());
        }
    });
}

#[test]
fn without_history_a_family_is_gone_when_it_ends() {
    on_every_store(|world| {
        world.level = HistoryLevel::None;
        for family in [reviewed(world), world.start(world.end())] {
            assert_eq!(world.history(&family), None);
            assert_eq!(world.store.revision(family.state.family()).unwrap(), None);
        }
        assert_eq!(world.instances(InstanceQuery::new().phase(Phase::Any)), []);
        assert_eq!(world.store.feed(Position::default(), 10).unwrap(), []);
    });
}

#[test]
fn what_begins_and_ends_in_one_command_is_history_too() {
    on_every_store(|world| {
        let called = LocalId(4);
        let events = [
            entered(1, 2),
            world.task(3, Some("li")),
            set(3, "note", "ok"),
            offered(3, Party::User("wei".into())),
            completed(3),
            world.started(called, Some(Caller { instance: ROOT, token: TOKEN })),
            Event::InstanceEnded { instance: called, ending: Ending::Cancelled(Some("late".into())), node: None },
        ];
        let family = world.start(events.into_iter().chain(world.end()));
        let history = world.history(&family).unwrap();

        assert_eq!(history.instances, world.store.instances(&InstanceQuery::new().ended()).unwrap().items);
        let visits_of = |query: InstanceQuery| {
            History::visits_of(&*world.store, &world.store.instances(&query.ended()).unwrap(), world).unwrap()
        };
        assert_eq!(visits_of(InstanceQuery::new()), history.visits);
        assert_eq!(visits_of(InstanceQuery::new().parent(id(&family, 0))), []);
        assert_eq!(history.visits[0].called, Some(id(&family, 4)));
        let query = TaskQuery::new().ended().local_variable("note", Is::equal("ok")).involving("wei");
        assert_eq!(world.tasks(query), [id(&family, 3)]);
    });
}

#[test]
fn each_round_of_a_repeated_activity_is_a_visit_and_the_whole_is_not() {
    on_every_store(|world| {
        let (node, purpose) = (world.node("review"), Purpose::Round(0));
        let round = |id| Event::TokenCreated { id: LocalId(id), parent: TOKEN, node, purpose, trail: None };
        let family = world.start([
            Event::RoundsBegan { token: TOKEN, visit: LocalId(2) },
            round(3),
            entered(3, 4),
            round(5),
            entered(5, 6),
            Event::Left { token: LocalId(5) },
            Event::TokenEnded { token: LocalId(3), ending: Ending::Interrupted, into: None },
        ]);
        let visits = world.history(&family).unwrap().visits;
        let endings: Vec<_> = visits.into_iter().map(|visit| (visit.ending, visit.end_order)).collect();
        assert_eq!(endings, [(Some(Ending::Interrupted), Some(1)), (Some(Ending::Completed), Some(0))]);
    });
}

#[test]
fn history_keeps_locals_that_were_dropped_but_not_those_that_were_removed() {
    on_every_store(|world| {
        let removed = Event::VariableRemoved { owner: TOKEN, name: "gone".into() };
        let family = world.start([
            set(1, "gone", 0),
            removed,
            set(1, "x", 1),
            Event::LocalsDropped { owner: TOKEN },
            set(1, "x", 2),
        ]);
        let values: Vec<_> = world.history(&family).unwrap().variables.into_iter().map(|found| found.value).collect();
        assert_eq!(values, [Value::Int(1), Value::Int(2)]);
    });
}

#[test]
fn retention_erases_only_what_ended_before_the_time() {
    on_every_store(|world| {
        let running = world.start([]);
        let first = world.store.reserve_families(600).unwrap();
        let ended = |offset| {
            let mut family = Family::new(agendum_core::FamilyId(first.0 + offset));
            world.write(&mut family, world.beginning().into_iter().chain(world.end()))
        };
        assert!(world.store.commit(&(0..600).map(ended).collect::<Vec<_>>()).iter().all(Result::is_ok));
        let recent = reviewed(world);

        assert_eq!(world.store.erase_ended(world.now).unwrap(), 600);
        assert_eq!(world.instances(InstanceQuery::new().phase(Phase::Any)), [id(&running, 0), id(&recent, 0)]);
        assert!(matches!(world.store.erase(running.state.family()), Err(Error::StillRunning(_))));
    });
}
