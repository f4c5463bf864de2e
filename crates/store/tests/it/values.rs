//! Texts and numbers mean the same in every store.

use agendum_core::Id;
use agendum_expr::Value;
use agendum_store::*;

use crate::on_every_store;
use crate::world::*;

/// In the order of their bytes.
const NAMES: [&str; 12] = ["", "\0", "\0a", "\u{1}", "\u{1}\u{1}", "\u{2}", "Zoe", "a b", "a\\", "ab", "É", "张三"];

fn with_each(world: &World, values: impl IntoIterator<Item: Into<Value>>) -> Vec<Id> {
    values.into_iter().map(|value| id(&world.start([set(0, "x", value)]), 0)).collect()
}

fn found(world: &World, all: &[Id], test: Is) -> Vec<usize> {
    let index = |found| all.iter().position(|id| *id == found).unwrap();
    world.instances(InstanceQuery::new().variable("x", test)).into_iter().map(index).collect()
}

#[test]
fn any_text_comes_back_whole_and_sorts_by_its_bytes() {
    on_every_store(|world| {
        world.start((2..).zip(NAMES.into_iter().rev()).map(|(local, name)| world.task(local, Some(name))));

        let sorted = world.store.tasks(&TaskQuery::new().order_by(TaskOrder::Assignee)).unwrap();

        assert_eq!(sorted.iter().map(|task| task.assignee.as_deref().unwrap()).collect::<Vec<_>>(), NAMES);
        assert_eq!(NAMES.map(|name| world.tasks(TaskQuery::new().assignee(name)).len()), [1; NAMES.len()]);
    });
}

#[test]
fn a_pattern_counts_characters_and_knows_only_the_cases_of_ascii() {
    on_every_store(|world| {
        let all = with_each(world, ["Zoe", "zoe", "É", "é", "张三", "50%", "a\\"]);
        let like = |pattern: &str| found(world, &all, Is::Like(pattern.into()));
        let in_any_case = |pattern: &str| found(world, &all, Is::LikeIgnoringCase(pattern.into()));

        assert_eq!([like("z%"), like("张_"), like("_"), like(r"%\%")], [vec![1], vec![4], vec![2, 3], vec![5]]);
        assert_eq!([like(r"a\\"), like(r"a\")], [vec![6], vec![]]);
        assert_eq!([in_any_case("ZOE"), in_any_case("É")], [vec![0, 1], vec![2]]);
    });
}

#[test]
fn long_texts_are_told_apart_by_an_index() {
    on_every_store(|world| {
        world.store.index_variable("x").unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let long: String = std::iter::repeat_with(|| random.char('一'..'龥')).take(2000).collect();
        let all = with_each(world, [format!("{long}a"), format!("{long}b")]);

        assert_eq!(found(world, &all, Is::equal(format!("{long}b"))), [1]);
        assert_eq!(found(world, &all, Is::NotEqual(format!("{long}b").into())), [0]);
    });
}

#[test]
fn integers_and_doubles_are_in_one_exact_order() {
    on_every_store(|world| {
        let (double, long) = (Value::Double, Value::Long);
        let ascending = [
            double(f64::NEG_INFINITY),
            double(f64::MIN),
            long(i64::MIN),
            double(-0.000_12),
            long(0),
            double(f64::MIN_POSITIVE),
            double(0.1),
            long(10_000),
            long((1 << 62) - 1),
            double((1_i64 << 62) as f64),
            long((1 << 62) + 1),
            long(i64::MAX),
            double(1e300),
            double(f64::INFINITY),
        ];
        let all = with_each(world, ascending.clone());

        for (index, value) in ascending.into_iter().enumerate() {
            assert_eq!(found(world, &all, Is::AtMost(value)), Vec::from_iter(0..=index));
        }
        assert_eq!(found(world, &all, Is::equal(1_i64 << 62)), [9]);
    });
}

/// Of letters that no compression shortens.
fn noise(bytes: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(|| random.alphanumeric()).take(bytes).collect()
}

#[test]
fn the_longest_names_fit_every_index() {
    on_every_store(|world| {
        let name = noise(1024);
        let group = agendum_core::Party::Group(name.as_str().into());
        world.start([world.task(2, Some(&name)), offered(2, group), set(0, &name, 1)]);
        assert_eq!(world.tasks(TaskQuery::new().assignee(name.as_str())).len(), 1);
    });
}

#[test]
fn a_query_runs_up_to_its_limits_and_is_refused_past_them() {
    on_every_store(|world| {
        let pattern = |bytes| InstanceQuery::new().filter(Instance::NAME, Test::Like(noise(bytes).into()));
        let list = |count| InstanceQuery::new().filter(Instance::NAME, Test::In(vec!["a".into(); count]));
        let filters = |count| (0..count).fold(InstanceQuery::new(), |query, _| query.variable("x", Is::equal(1)));
        world.start([]);
        for (fitting, past) in
            [(pattern(50_000), pattern(50_001)), (list(1000), list(32_001)), (filters(50), filters(201))]
        {
            assert!(world.instances(fitting).is_empty());
            assert!(matches!(world.store.instances(&past), Err(Error::PastLimit(_))));
        }
    });
}
