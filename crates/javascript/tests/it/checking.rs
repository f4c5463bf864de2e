use agendum_expr::SyntaxError;
use agendum_javascript::{Flaw, check};

fn malformed(script: &str) -> SyntaxError {
    let Err(Flaw::Malformed(error)) = check(script) else { panic!("{script}") };
    error
}

fn unsupported(script: &str) -> SyntaxError {
    let Err(Flaw::Unsupported(error)) = check(script) else { panic!("{script}") };
    error
}

#[test]
fn a_sound_script_passes_without_being_run() {
    for script in [
        "",
        "rules.eval(text); print instanceof Function",
        "while (true) missing.call()",
        "for each (var name in names) print(name.length())",
        "new java.util.ArrayList(); Java.type('org.flowable.engine.delegate.BpmnError'); importPackage(java.io)",
        "// new java.io.File\nvar text = 'java.io.File' + /java.io.File/.source + `java.io.File` + org.unit.Name",
    ] {
        assert_eq!(check(script), Ok(()), "{script}");
    }
}

#[test]
fn a_syntax_error_is_placed_on_its_line() {
    let script = "var 名 = 1;\n  if (名 > ) {}\n名";
    let error = malformed(script);
    assert_eq!((error.line, error.offset), (2, script.find("if").unwrap()), "{error}");
    for unfinished in ["if (a) {\n", "'open", "`${", "/[", "} {", "\\", "/* 注"] {
        assert_eq!(malformed(unfinished).line, 1, "{unfinished}");
    }
}

#[test]
fn a_missing_java_class_is_named_with_its_line() {
    for (code, class) in [
        ("new java.io.File('notes')", "java.io.File"),
        ("Java.type(\"cn.acme.Pricing\")", "cn.acme.Pricing"),
        ("Packages.acme.Pricing.quote()", "acme.Pricing"),
        ("`${com.acme.sales.Pricing.RATE}`", "com.acme.sales.Pricing"),
    ] {
        let error = unsupported(&format!("var a = 4 / 2;\n{code}"));
        assert!(error.line == 2 && error.message.contains(&format!("class {class} is not available")), "{error:?}");
    }
}

#[test]
fn evaluating_a_text_is_named_with_its_line() {
    for code in ["eval(text)", "new Function(text)"] {
        let error = unsupported(&format!("1;\n{code}"));
        assert!(error.line == 2 && error.message.contains("JSON.parse"), "{error:?}");
    }
}

#[test]
fn absurd_nesting_is_refused() {
    assert!(check(&"(".repeat(100_000)).is_err());
}
