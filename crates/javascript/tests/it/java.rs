use agendum_expr::Error;

use crate::{Engine, error, expect};

#[test]
fn any_vendors_bpmn_error_is_a_bpmn_error() {
    for script in [
        "throw new org.flowable.engine.delegate.BpmnError('E1', '超限')",
        "throw new Packages.org.activiti.engine.delegate.BpmnError('E1', '超限')",
        "var Failure = Java.type('org.camunda.bpm.engine.delegate.BpmnError'); throw new Failure('E1', '超限')",
        "importPackage(org.operaton.bpm.engine.delegate); throw new BpmnError('E1', '超限')",
    ] {
        assert_eq!(error(script), Error::Bpmn { code: "E1".into(), message: Some("超限".into()) }, "{script}");
    }
}

#[test]
fn a_java_exception_keeps_its_class() {
    let thrown = Error::Thrown { class: "java.lang.IllegalStateException".into(), message: "closed".into() };
    assert_eq!(error("throw new java.lang.IllegalStateException('closed')"), thrown);
}

#[test]
fn an_error_of_the_context_can_be_caught_or_passed_on() {
    let script = "try { tools.decline() } catch (e) {
        [e instanceof org.flowable.engine.delegate.BpmnError, e instanceof java.lang.Exception,
         e instanceof java.io.IOException, e.getErrorCode(), e.getMessage()] }";
    expect(&mut Engine::default(), [(script, "[true, true, false, DECLINED, no funds]")]);
    let declined = Error::Bpmn { code: "DECLINED".into(), message: Some("no funds".into()) };
    assert_eq!(error("try { tools.decline() } catch (e) { throw e }"), declined);
}

#[test]
fn common_classes_are_imitated() {
    let cases = [
        ("var HashMap = Java.type('java.util.HashMap'); var m = new HashMap(); m.put('a', 1); m", "{a=1}"),
        (
            "load('nashorn:mozilla_compat.js'); importPackage(java.util, java.io); new ArrayList(Arrays.asList(1, 2))",
            "[1, 2]",
        ),
        ("importClass(java.util.LinkedList); new LinkedList() instanceof java.util.List", "true"),
        ("java.lang.Integer.parseInt('12') + java.lang.Math.max(1, 2)", "14"),
        ("[new java.lang.Long(5), new java.lang.String('x'), java.lang.Boolean.valueOf('TRUE')]", "[5, x, true]"),
        ("java.util.UUID.randomUUID().toString().length()", "36"),
    ];
    expect(&mut Engine::default(), cases);
    assert!(error("java.lang.Integer.parseInt('1x')").to_string().contains("NumberFormatException"));
}

#[test]
fn printed_lines_reach_the_context() {
    let mut engine = Engine::default();
    engine.value("print('a', 1); java.lang.System.out.println('你好'); console.log(null)");
    assert_eq!(engine.printed, ["a 1", "你好", "null"]);
}
