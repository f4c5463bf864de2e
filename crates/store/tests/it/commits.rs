use agendum_core::{Event, FamilyId, Held, LocalId, Moment};
use agendum_expr::Value;
use agendum_model::HistoryLevel;
use agendum_store::*;

use crate::on_every_store;
use crate::world::*;

fn request(reply: &str, expires: i64) -> Option<Request> {
    Some(Request { key: "order-1".into(), fingerprint: vec![7], reply: reply.into(), expires: Moment(expires) })
}

#[test]
fn family_ids_begin_at_one_and_are_never_given_twice() {
    on_every_store(|world| {
        let firsts = [1, 100, 1].map(|count| world.store.reserve_families(count).unwrap());
        assert_eq!(firsts, [1, 2, 102].map(FamilyId));
    });
}

#[test]
fn a_family_loads_as_it_was_committed_however_long_its_journal() {
    on_every_store(|world| {
        let mut random = fastrand::Rng::with_seed(1);
        let mut family = world.start([]);
        let mut stale = family.clone();
        for revision in 2..150 {
            let name = format!("v{}", random.u8(..20));
            world.run(&mut family, [set(0, &name, "字".repeat(random.usize(..400)))]);
            let loaded = world.store.load(family.state.family()).unwrap().unwrap();
            assert_eq!((&loaded.state, loaded.head), (&family.state, family.head));
            if random.u8(..10) == 0 {
                stale = world.store.catch_up(stale).unwrap().unwrap();
                assert_eq!((&stale.state, stale.head.revision), (&family.state, revision));
            }
        }
        assert_eq!(world.store.revision(family.state.family()).unwrap(), Some(149));
        assert_eq!(world.store.journal(family.state.family(), 140).unwrap().len(), 9);
        assert!(world.store.load(FamilyId(99)).unwrap().is_none());
    });
}

#[test]
fn the_loser_of_a_race_leaves_nothing_and_holds_back_nobody() {
    on_every_store(|world| {
        let (mut ours, mut other) = (world.start([]), world.start([]));
        let mut theirs = ours.clone();
        let mut writes = [&mut theirs, &mut ours, &mut other].map(|family| world.write(family, [world.task(2, None)]));
        writes[1].request = request("lost", 5000);

        let mut outcomes = world.store.commit(&writes);

        assert_eq!(rejection(outcomes.remove(1)), Rejection::Revision);
        assert!(outcomes.iter().all(Result::is_ok));
        assert_eq!(world.tasks(TaskQuery::new()), [id(&theirs, 2), id(&other, 2)]);
        assert_eq!(world.store.request("order-1", world.now).unwrap(), None);
    });
}

#[test]
fn a_write_that_the_database_refuses_fails_alone() {
    on_every_store(|world| {
        let (mut sound, mut faulty) = (world.start([]), world.start([]));
        let same_id_twice = [(LocalId(2), Value::Null), (LocalId(2), Value::Null)];
        let writes = [world.write(&mut sound, [set(0, "a", 1)]), world.write_with(&mut faulty, [], &same_id_twice)];

        let outcomes = world.store.commit(&writes);

        assert!(matches!(outcomes[..], [Ok(_), Err(Error::Database(_))]), "{outcomes:?}");
        assert_eq!(
            [sound, faulty].map(|family| world.store.revision(family.state.family()).unwrap()),
            [Some(2), Some(1)]
        );
    });
}

#[test]
fn a_request_key_keeps_its_first_reply_until_it_expires() {
    on_every_store(|world| {
        let start = |world: &World, request| {
            let mut write = world.write(&mut world.unstarted(), world.beginning());
            write.request = request;
            world.commit(write)
        };
        start(world, request("first", 2000)).unwrap();
        let first = request("first", 2000).unwrap();
        assert_eq!(rejection(start(world, request("second", 3000))), Rejection::RequestTaken(first.into()));

        world.now = Moment(2000);
        start(world, request("third", 4000)).unwrap();
        assert_eq!(world.store.request("order-1", world.now).unwrap(), request("third", 4000));
        assert_eq!(world.instances(InstanceQuery::new()).len(), 2);
        assert_eq!([3999, 4000].map(|now| world.store.forget_requests(Moment(now)).unwrap()), [0, 1]);
    });
}

#[test]
fn new_request_keys_clear_out_expired_ones() {
    on_every_store(|world| {
        for (key, now) in [("old", 1000), ("new", 3000)] {
            world.now = Moment(now);
            let mut write = world.write(&mut world.unstarted(), world.beginning());
            write.request = request("", now + 500).map(|request| Request { key: key.into(), ..request });
            world.commit(write).unwrap();
        }
        assert_eq!(world.store.forget_requests(Moment(9000)).unwrap(), 1);
    });
}

#[test]
fn a_start_is_rejected_if_the_catalogue_changed_under_it() {
    on_every_store(|world| {
        let start = |catalogue| {
            let mut write = world.write(&mut world.unstarted(), world.beginning());
            write.catalogue = Some(catalogue);
            world.commit(write)
        };
        let revision = world.store.catalogue_revision().unwrap();
        start(revision).unwrap();
        world
            .store
            .change_definition(world.deployed.id, &DefinitionChange::Availability(Availability::Suspended))
            .unwrap();
        assert_eq!(rejection(start(revision)), Rejection::Catalogue);
    });
}

#[test]
fn a_write_in_doubt_is_told_from_a_rival_even_after_later_commands() {
    on_every_store(|world| {
        let mut family = world.start([]);
        let rival = world.write(&mut family.clone(), [set(0, "a", 1)]);
        let write = [world.write(&mut family, [set(0, "a", 1)])];
        assert!(!world.store.has_landed(&write[0]).unwrap());

        world.store.commit(&write).remove(0).unwrap();
        world.run(&mut family, world.end());

        assert!(world.store.has_landed(&write[0]).unwrap());
        assert!(!world.store.has_landed(&rival).unwrap());
    });
}

#[test]
fn a_large_value_is_kept_apart_and_shows_in_history() {
    on_every_store(|world| {
        let (mut family, value) = (world.start([]), Value::from("x".repeat(100_000)));
        let event = Event::VariableSet { owner: ROOT, name: "scan".into(), value: Held::Apart(LocalId(2)) };
        world.commit(world.write_with(&mut family, [event], &[(LocalId(2), value.clone())])).unwrap();

        assert_eq!(world.store.large_value(family.state.family(), LocalId(2)).unwrap(), value);
        assert_eq!(world.history(&family).unwrap().variables[0].value, value);
    });
}

#[test]
fn the_feed_is_in_commit_order_and_erasure_never_hides_an_entry_behind_a_cursor() {
    on_every_store(|world| {
        let (mut first, mut second) = (world.start([]), world.start([]));
        world.run(&mut first, [set(0, "a", 1)]);
        let cursor = world.run(&mut second, world.end()).position;
        let feed = |world: &World, after| -> Vec<_> {
            world.store.feed(after, 10).unwrap().iter().map(|entry| (entry.family.0, entry.revision)).collect()
        };
        assert_eq!(feed(world, Position::default()), [(1, 1), (2, 1), (1, 2), (2, 2)]);

        world.store.erase(second.state.family()).unwrap();
        let later = world.run(&mut first, [set(0, "a", 2)]).position;
        assert_eq!(feed(world, cursor), [(1, 3)]);

        world.level = HistoryLevel::None;
        world.run(&mut first, world.end());
        world.start([]);
        assert_eq!(feed(world, later), [(3, 1)]);
    });
}
