use agendum_expr::{BigDecimal, BigInt, MAX_VALUE_DEPTH, Object, Opaque, Value, Variables, vars};
use jiff::{Timestamp, civil};
use serde_json::json;

use crate::support::json as document;

fn decimal(text: &str) -> Value {
    text.parse::<BigDecimal>().unwrap().into()
}

fn nested(depth: usize) -> Value {
    (0..depth).fold(Value::Null, |inner, _| [inner].into())
}

/// A value of each type, with the bytes that databases hold for it.
fn stored_forms() -> Vec<(Value, &'static str)> {
    vec![
        (Value::Null, "f6"),
        (true.into(), "f5"),
        (Value::Short(-2), "c621"),
        (Value::Int(5), "05"),
        (Value::Long(5), "c705"),
        (1.5.into(), "fb3ff8000000000000"),
        (decimal("-1.50"), "c8820242ff6a"),
        (BigInt::from(256).into(), "c9420100"),
        ("中".into(), "63e4b8ad"),
        (Timestamp::new(-1, -5).unwrap().into(), "ca822024"),
        (civil::date(2027, 1, 2).into(), "cb6a323032372d30312d3032"),
        (civil::date(2027, 1, 2).at(3, 4, 5, 0).into(), "cc73323032372d30312d30325430333a30343a3035"),
        (Value::Uuid(1), "d8255000000000000000000000000000000001"),
        ([1u8, 2].as_slice().into(), "420102"),
        ([1, 2].into(), "820102"),
        (vars! { "b": 1, "a": 2 }.into(), "a2616201616102"),
        (document(json!([1])), "cd635b315d"),
        (Opaque { class: "A".into(), bytes: vec![9] }.into(), "ce8261414109"),
    ]
}

#[test]
fn every_type_is_stored_in_its_fixed_form_and_comes_back_exactly() {
    for (value, expected) in stored_forms() {
        let bytes = minicbor::to_vec(&value).unwrap();
        assert_eq!(bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>(), expected, "{value:?}");
        assert_eq!(format!("{:?}", minicbor::decode::<Value>(&bytes).unwrap()), format!("{value:?}"));
    }
}

#[test]
fn damaged_bytes_are_an_error() {
    let bytes = minicbor::to_vec(Value::from_iter(stored_forms().into_iter().map(|(value, _)| value))).unwrap();
    for length in 0..bytes.len() {
        assert!(minicbor::decode::<Value>(&bytes[..length]).is_err());
    }
    assert!(minicbor::decode::<Value>(&[0x81; 100_000]).is_err());
}

#[test]
fn whatever_is_storable_can_be_read_back() {
    let deepest = vars! { "list": nested(MAX_VALUE_DEPTH), "json": document(nested(MAX_VALUE_DEPTH).to_json()) };
    assert_eq!(minicbor::decode::<Variables>(&minicbor::to_vec(&deepest).unwrap()).unwrap(), deepest);
    for refused in [nested(MAX_VALUE_DEPTH + 1), vars! { "inner": [Object::Task(1)] }.into()] {
        assert!(refused.storable().is_err() && minicbor::to_vec(&refused).is_err());
    }
}

#[test]
fn json_gives_plain_values_unless_it_names_a_type() {
    let source = json!([1, 3_000_000_000i64, 1.0, { "$long": 1 }, { "$decimal": "1.10" }, { "$date": "1970-01-01T08:00:00+08:00" }, { "$json": {} }, { "$other": 1 }]);
    let values = serde_json::from_value::<Value>(source).unwrap();
    let types: Vec<_> = values.as_list().unwrap().iter().map(Value::type_name).collect();
    assert_eq!(types, ["integer", "long", "double", "long", "bigdecimal", "date", "json", "map"]);
    assert_eq!(
        values.to_json(),
        json!([1, 3_000_000_000i64, 1.0, 1, 1.1, "1970-01-01T00:00:00Z", {}, { "$other": 1 }])
    );
    assert!(serde_json::from_value::<Value>(json!({ "$date": "soon" })).unwrap_err().to_string().contains("soon"));
}

#[test]
fn json_never_rounds_a_decimal() {
    assert_eq!(decimal("12345678901234567890.12").to_json(), json!("12345678901234567890.12"));
}

#[test]
fn sameness_ignores_the_width_of_numbers() {
    let plain = Value::from(vars! { "n": [Value::Int(1), decimal("2.50")] });
    assert!(plain.same_as(&vars! { "n": [Value::Long(1), Value::Double(2.5)] }.into()));
    assert!(plain.same_as(&document(json!({ "n": [1.0, 2.5] }))));
    assert!(!Value::Int(1).same_as(&"1".into()));
    assert!(!Value::Long(i64::MAX).same_as(&Value::Long(i64::MAX - 1)));
}

#[test]
fn values_print_as_in_java() {
    let values =
        Value::from([1.0.into(), 1e7.into(), 0.000_12.into(), decimal("0.00"), decimal("1e-9"), Value::Uuid(255)]);
    assert_eq!(values.to_string(), "[1.0, 1.0E7, 1.2E-4, 0.00, 1E-9, 00000000-0000-0000-0000-0000000000ff]");
}

#[test]
fn variables_keep_the_order_of_first_insertion() {
    let mut variables = vars! { "c": 1, "a": 2, "b": 3 };
    variables.insert("b", 4);
    variables.remove("c");
    assert_eq!(Value::from(variables).to_string(), "{a=2, b=4}");
}

#[test]
fn exact_json_gives_back_each_type_and_lets_no_map_pass_for_one() {
    let lookalike = Value::from(vars! { "$java": vars! { "class": "Trap", "bytes": "rO0=" } });
    let set = Opaque::labelled("java.util.HashSet", &[Value::Long(1)].into()).unwrap().into();
    for value in stored_forms().into_iter().map(|(value, _)| value).chain([lookalike.clone(), set]) {
        assert_eq!(Value::exactly(|| serde_json::from_value::<Value>(value.to_exact_json())).unwrap(), value);
    }
    assert_eq!(serde_json::from_value::<Value>(lookalike.to_json()).unwrap(), lookalike);
}
