use std::io::Write;

use serde_json::{Value as Json, json};
use zip::write::SimpleFileOptions;

use crate::support::*;

const BEAN: &str = r#"<serviceTask id="price" f:expression="${prices.of(order)}"/>"#;
const GROOVY: &str = r#"<scriptTask id="tax" scriptFormat="groovy"><script>import com.example.Tax
    new Tax().add(execution)</script></scriptTask>"#;
const CAMEL: &str = r#"<serviceTask id="route" f:type="camel"/>"#;
const IDLE_FORM: &str = r#"<receiveTask id="receive" f:formKey="form"/>"#;

fn model(elements: &[&str]) -> String {
    file(&process("p", elements, ""))
}

fn pack(desk: &Desk, name: &str, entries: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path(name)).unwrap());
    for (name, text) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn verdicts(files: &Json) -> Vec<(&str, &str)> {
    each(files, "file").into_iter().zip(each(files, "verdict")).collect()
}

#[test]
fn the_report_gives_every_file_a_verdict_or_counts_it() {
    let desk = Desk::new();
    for (name, element) in [("a", TASK), ("b", CLASS), ("c", IDLE_FORM), ("d", CAMEL)] {
        desk.write(&format!("app/{name}.bpmn"), &model(&[element]));
    }
    ["app/e.dmn", "app/logo.png", "app/LICENSE"].iter().for_each(|name| desk.write(name, ""));
    let report = desk.json("check --report app");
    let expected = ["runs", "needs-binding", "partly-ignored", "unsupported", "unsupported"];
    assert_eq!(each(&report["models"], "verdict"), expected);
    assert_eq!(report["verdicts"], json!({"runs": 1, "needs-binding": 1, "partly-ignored": 1, "unsupported": 2}));
    assert_eq!(report["passed_over"], json!({"": 1, "png": 1}));
    assert_has(&desk.text("check --report app"), "app/b.bpmn: needs binding\n     2  needs binding[class]: class com.");
}

#[test]
fn the_report_lists_the_names_that_the_configuration_does_not_bind() {
    let desk = Desk::with_process(&[CLASS, BEAN, GROOVY]);
    let names = json!({"bean": ["prices"], "class": ["com.example.Charge"], "script": ["script:p/tax"]});
    let report = desk.json("check --report .");
    assert_eq!(report["names"], names);
    assert_eq!(each(&report["models"][0]["findings"], "code"), ["class", "bean", "script"]);
    desk.write("bound.toml", "[beans.prices]\nof = 1");
    assert_eq!(desk.json("check --report . --config bound.toml")["names"]["bean"], Json::Null);
}

#[test]
fn the_report_looks_into_archives_and_fails_on_what_is_refused() {
    let desk = Desk::new();
    pack(&desk, "a.bar", &[("p.bpmn", &model(&[TASK])), ("rates.dmn", "")]);
    pack(&desk, "b.jar", &[("new/p.bpmn", &model(&[CLASS])), ("old/p.bpmn", "<definitions"), ("A.class", "")]);
    desk.write("c.jar", "no archive");
    let report = desk.run("check --report a.bar b.jar c.jar --json").expect(1).json();
    let expected = [
        ("a.bar/rates.dmn", "unsupported"),
        ("a.bar/p.bpmn", "runs"),
        ("b.jar/new/p.bpmn", "needs-binding"),
        ("b.jar/old/p.bpmn", "unsupported"),
        ("c.jar", "unsupported"),
    ];
    assert_eq!(verdicts(&report["models"]), expected);
    assert_eq!(report["passed_over"], json!({"class": 1}));
}

#[test]
fn the_report_names_the_code_that_reaches_into_the_engine() {
    let desk = Desk::new();
    desk.write(
        "Plain.java",
        "import org.flowable.engine.delegate.JavaDelegate;
         import org.flowable.common.engine.impl.identity.Authentication;
         import com.example.impl.Prices;
         // import org.flowable.engine.impl.util.CommandContextUtil;",
    );
    desk.write(
        "Jump.java",
        r#"import org.activiti.engine.impl.interceptor.Command;
           import org.flowable.engine.impl.bpmn.behavior.UserTaskActivityBehavior;
           import org.activiti.engine.parse.BpmnParseHandler;
           import org.camunda.bpm.engine.impl.persistence.entity.*;
           class Jump { String open = "select * from act_ru_task"; }"#,
    );
    let report = desk.json("check --report .");
    assert_eq!((verdicts(&report["code"]), &report["searched"]), (vec![("./Jump.java", "unsupported")], &json!(2)));
    let findings = &report["code"][0]["findings"];
    let codes = ["custom-command", "custom-behaviour", "parse-handler", "engine-internals", "engine-tables"];
    assert_eq!((each(findings, "code"), &findings[4]["line"]), (codes.to_vec(), &json!(5)));
}
