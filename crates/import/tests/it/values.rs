//! Variables, and above all those that Java has serialised.

use agendum::expr::Opaque;
use agendum::{Dialect, Value, Variables, typed, vars};
use serde_json::json;

use crate::old::{Old, builder, new, serialised};

/// The variables of an instance that has these serialised values too.
fn imported(values: impl IntoIterator<Item = (String, String)>) -> Option<Variables> {
    let old = Old::of(Dialect::Flowable)?;
    let rows: Vec<_> = values.into_iter().map(|(name, hex)| format!("('{name}', 'value', NULL, '\\x{hex}')")).collect();
    old.sql(&format!(
        "INSERT INTO act_ge_bytearray VALUES {}; INSERT INTO act_ru_variable
         SELECT id_, '300', '300', id_, 'serializable', NULL, NULL, id_ FROM act_ge_bytearray WHERE name_ = 'value'",
        rows.join(",")
    ));
    let engine = builder().in_memory().unwrap();
    assert_eq!(old.import_into(&engine).problems, []);
    Some(engine.variables(new(&engine, "300")).unwrap())
}

fn samples(names: &[&str]) -> Option<Variables> {
    imported(names.iter().map(|&name| (name.into(), serialised(name).into())))
}

#[test]
fn plain_lists_maps_and_scalars_are_converted() {
    let Some(variables) = samples(&["map", "collections"]) else { return };
    let Some(Value::Map(map)) = variables.get("map") else { panic!("{variables:?}") };
    let items = Value::List(vec![Value::Int(1), Value::Long(2), Value::Null].into());
    let shared = Value::from(Opaque::labelled("java.util.LinkedList", &items).unwrap());
    let expected = [
        ("text", "张三😀\0".into()),
        ("yes", Value::Bool(true)),
        ("half", Value::Double(0.5)),
        ("price", Value::Decimal("-12.50".parse::<bigdecimal::BigDecimal>().unwrap().into())),
        ("when", Value::Date("2023-11-14T22:13:20Z".parse().unwrap())),
        ("day", Value::LocalDate("2026-03-01".parse().unwrap())),
        ("once", shared.clone()),
        ("again", shared),
    ];
    assert_eq!(**map, Variables::from_iter(expected));
    let (one, entry) = (json!(["a"]), json!({ "k": "v" }));
    assert_eq!(
        variables.get("collections").unwrap().to_json(),
        json!([one, one, one, one, one, one, one, entry, entry, []])
    );
}

#[test]
fn sets_arrays_and_enums_are_converted_and_keep_their_class_for_java() {
    let Some(variables) = samples(&["labelled", "array", "times"]) else { return };
    let items = variables.get("labelled").unwrap().items().unwrap();
    let found = items.iter().map(|item| match item {
        Value::Opaque(object) => json!([object.class, item.to_json()]),
        other => panic!("{other:?} has no class"),
    });
    let expected = [
        json!(["java.util.HashSet", ["a"]]),
        json!(["java.util.LinkedHashSet", ["a"]]),
        json!(["[Ljava.lang.String;", ["a"]]),
        json!(["[J", [7]]),
        json!(["java.time.DayOfWeek", "MONDAY"]),
        json!(["java.lang.Float", 0.1]),
        json!(["java.lang.Byte", -3]),
        json!(["java.lang.Character", "甲"]),
        json!(["java.time.Instant", "2023-11-14T22:13:20.123Z"]),
        json!(["java.util.TreeMap", { "k": "v" }]),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert!(variables.get("array").unwrap().items().is_some());
    let times = ["09:00", "09:30", "09:30:05", "09:30:05.007"];
    let times = times.map(|time| Value::LocalDateTime(format!("2026-03-01T{time}").parse().unwrap()));
    assert_eq!(*variables.get("times").unwrap().items().unwrap(), times);
}

#[test]
fn camundas_files_and_objects_are_kept_as_its_api_here_keeps_them() {
    let Some(old) = Old::of(Dialect::Camunda7) else { return };
    old.sql(
        r#"ALTER TABLE act_ru_variable ADD text2_ text;
        INSERT INTO act_ge_bytearray VALUES ('31', '', NULL, 'paid'), ('32', '', NULL, '{"days":2}'), ('33', '', NULL, '<a/>');
        INSERT INTO act_ru_variable VALUES
            ('41', '300', '300', 'receipt', 'file', NULL, 'receipt.txt', '31', NULL, 'text/plain#'),
            ('42', '300', '300', 'leave', 'spin://application/json', NULL, NULL, '32', NULL, 'office.Leave'),
            ('43', '300', '300', 'letter', 'xml', NULL, NULL, '33', NULL, NULL),
            ('44', '300', '300', 'note', 'string', NULL, NULL, NULL, NULL, '!emptyString!')"#,
    );
    let engine = builder().in_memory().unwrap();
    old.import_into(&engine);
    let expected = vars! {
        "receipt": typed::file("receipt.txt", Some("text/plain"), None, b"paid"),
        "leave": Value::from(json!({ "days": 2, "@class": "office.Leave" })),
        "letter": typed::xml("", "<a/>"),
        "note": "",
    };
    let variables = engine.variables(new(&engine, "300")).unwrap();
    expected.iter().for_each(|(name, value)| assert_eq!(variables.get(name), Some(value)));
}

#[test]
fn anything_else_stays_as_java_wrote_it() {
    let classes = [
        ("order", "Order"),
        ("orders", "java.util.ArrayList"),
        ("numbered", "java.util.HashMap"),
        ("cycle", "java.util.ArrayList"),
        ("laughs", "java.util.ArrayList"),
    ];
    let Some(variables) = samples(&classes.map(|(name, _)| name)) else { return };
    for (name, class) in classes {
        let Some(Value::Opaque(opaque)) = variables.get(name) else { panic!("`{name}` was converted") };
        let hex: String = opaque.bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!((opaque.class.as_str(), hex.as_str()), (class, serialised(name)));
    }
}

#[test]
fn damage_behind_the_class_name_never_stops_an_import() {
    let (mut random, whole) = (fastrand::Rng::with_seed(11), serialised("collections"));
    let damaged = |number| {
        let (mut hex, place) = (whole.to_owned(), random.usize(30..whole.len() / 2) * 2);
        match random.bool() {
            true => hex.truncate(place),
            false => hex.replace_range(place..place + 2, &format!("{:02x}", random.u8(..))),
        }
        (format!("v{number}"), hex)
    };
    let Some(variables) = imported((0..40).map(damaged)) else { return };
    assert_eq!(variables.len(), 40);
}

#[test]
fn a_length_beyond_all_memory_never_stops_an_import() {
    let long_text = serialised("array").replacen("740001", "7cffffffffffffffff", 1);
    let Some(variables) = imported(std::iter::once(("text".to_owned(), long_text))) else { return };
    assert!(matches!(variables.get("text"), Some(Value::Opaque(_))));
}

#[test]
fn a_type_of_the_applications_own_keeps_out_a_running_instance_but_not_an_ended_one() {
    let Some(old) = Old::of(Dialect::Flowable) else { return };
    old.sql("UPDATE act_ru_variable SET type_ = 'jpa-entity' WHERE id_ = '120'; UPDATE act_hi_varinst SET var_type_ = 'jpa-entity'");
    let report = old.import_into(&builder().in_memory().unwrap());
    assert_eq!((report.running.failed, report.ended.imported), (1, 1));
    assert!(report.problems[0].reason.starts_with("variable `amount` is of the type `jpa-entity`"));
    assert!(report.notes[0].reason.starts_with("past variable `amount` is left out"));
}
