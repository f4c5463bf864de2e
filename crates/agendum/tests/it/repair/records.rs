//! Exporting history, and erasing it.

use crate::guide::office::*;

fn exported(engine: &Engine, records: Records, format: ExportFormat) -> String {
    let mut bytes = Vec::new();
    engine.export(InstanceQuery::new().phase(Phase::Any), Export { records, format }, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_spreadsheet_takes_no_text_for_a_formula_a_date_or_another_number() {
    let office = Office::with(governed("", "start > a > end", &["a: {}"]));
    let cells: [(Value, _); 8] = [
        ("=1+1".into(), "'=1+1"),
        (" @SUM(A1)".into(), "' @SUM(A1)"),
        ("12-3".into(), "'12-3"),
        ("007".into(), "'007"),
        (Value::Long(1234567890123456789), "'1234567890123456789"),
        ((-5).into(), "-5"),
        ("42".into(), "42"),
        ("请假, \"两\"天".into(), "请假, \"\"两\"\"天"),
    ];
    for (value, _) in &cells {
        office.start(Start::key("p").variables(vars! { "v": value.clone() })).unwrap();
    }
    let csv = exported(&office, Records::Variables, ExportFormat::Csv);
    assert!(csv.starts_with("\u{feff}\"instance\",\"scope\",\"name\",\"value\""));
    assert_eq!(csv.lines().count(), 9);
    for (line, (_, cell)) in csv.lines().skip(1).zip(cells) {
        assert!(line.contains(&format!("\"v\",\"{cell}\",")), "{line}");
    }
}

#[test]
fn every_column_is_a_field_of_its_record_and_hidden_variables_stay_hidden() {
    let mut office = Office::with(governed(
        "",
        "start > a > end",
        &["a: {approvers: [{users: [manager]}], fields: {account: hidden}}"],
    ));
    let instance =
        office.start(Start::key("p").variables(vars! { "account": "secret", "amount": 1 })).unwrap().instance;
    office.by("admin", |engine| engine.repair(instance, Repair::cancel().because("test"))).unwrap();
    for records in [Records::Instances, Records::Tasks, Records::Visits, Records::Variables, Records::Timeline] {
        let lines = exported(&office, records, ExportFormat::Jsonl);
        let csv = exported(&office, records, ExportFormat::Csv);
        assert_eq!(csv.lines().count(), lines.lines().count() + 1);
        assert!(
            csv.lines().next().unwrap()[3..].split(',').all(|column| lines.contains(&format!("{column}:"))),
            "{csv}"
        );
    }
    assert!(exported(&office, Records::Histories, ExportFormat::Jsonl).contains("secret"));
    assert!(!exported(&office.as_user("manager"), Records::Histories, ExportFormat::Jsonl).contains("secret"));
}

#[test]
fn erasing_by_query_takes_only_the_ended_families_that_match() {
    let office = Office::with(governed("", "start > a > end", &["a: {}"]));
    let starts = (0..250).map(|n| Start::key("p").business_key(if n < 220 { "old" } else { "kept" }));
    starts.for_each(|start| _ = office.start(start).unwrap());
    office.run_batch(InstanceQuery::new().offset(10), Repair::cancel(), |_| {}).unwrap();
    assert_eq!(office.erase_all(InstanceQuery::new().business_key("old")).unwrap(), 210);
    assert_eq!(office.instances(InstanceQuery::new().phase(Phase::Any)).unwrap().len(), 40);
}

#[test]
fn what_is_erased_is_not_left_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (file, secret) = (folder.path().join("agendum.db"), "6222-0000-1111");
    let is_in_file = || String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains(secret);
    let open = || Engine::builder().open_file(&file).unwrap();
    open().deploy(crate::library::rig::process("p", "", "start > end")).unwrap();
    let start = Start::key("p").variables(vars! { "account": secret, "statement": secret.repeat(2000) });
    let instance = open().start(start).unwrap().instance;
    assert!(is_in_file());

    open().erase(instance).unwrap();

    assert!(!is_in_file());
}
