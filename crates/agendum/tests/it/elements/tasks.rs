use agendum::Dialect::{Camunda7, Flowable};
use agendum::{Party, Value, vars};

use super::sketch::*;
use super::story::Story;

#[test]
fn candidates_come_from_texts_and_collections() {
    let task = r#"<userTask id="a" v:candidateUsers="ana, ${team}" v:candidateGroups="${groups}"/>"#;
    let variables = vars! { "team": ["bo", "陈"], "groups": "hr, sales" };
    let story = Story::start_with(Flowable, &[("main", &graph(task, "start > a"))], variables);
    let parties: Vec<_> = story.engine.links(story.task("a").id).unwrap().into_iter().map(|link| link.party).collect();
    let (user, group) = (|name: &str| Party::User(name.into()), |name: &str| Party::Group(name.into()));
    assert_eq!(parties, [user("ana"), user("bo"), user("陈"), group("hr"), group("sales")]);
}

#[test]
fn a_delegated_task_comes_back_to_its_owner_before_it_can_be_completed() {
    let story = Story::start(Flowable, &graph("", "start > a > next"));
    let (engine, task) = (&story.engine, story.task("a").id);
    engine.claim(task, "ana").unwrap();
    assert_eq!(engine.claim(task, "bo").unwrap_err().code(), "already-claimed");
    engine.delegate(task, "bo").unwrap();
    assert_eq!(engine.complete(task, vars! {}).unwrap_err().code(), "delegated");
    engine.resolve(task, vars! { "advice": "yes" }).unwrap();
    assert_eq!(story.task("a").assignee.unwrap(), "ana");
    assert_eq!(story.complete("a"), "next");
}

#[test]
fn a_form_converts_its_fields_applies_defaults_and_refuses_bad_text_whole() {
    let task = r#"<userTask id="a"><extensionElements>
        <v:formProperty id="days" type="long" required="true"/>
        <v:formProperty id="from" type="date" datePattern="yyyy-MM-dd" variable="firstDay"/>
        <v:formProperty id="kind" type="enum" default="annual"><v:value id="annual"/><v:value id="sick"/></v:formProperty>
      </extensionElements></userTask>"#;
    let story = Story::start(Flowable, &graph(task, "start > a > next"));
    let submit = |values: &[(&str, &str)]| story.engine.submit_form(story.task("a").id, values.to_vec());
    for bad in [&[("from", "2026-11-02")][..], &[("days", "three")], &[("days", "3"), ("kind", "other")]] {
        assert_eq!(submit(bad).unwrap_err().code(), "invalid-form");
        assert_eq!(story.variable("days"), None);
    }
    submit(&[("days", "3"), ("from", "2026-11-02"), ("note", "5")]).unwrap();
    let first_day = Value::Date("2026-11-02T00:00:00Z".parse().unwrap());
    let expected = vars! { "days": 3_i64, "firstDay": first_day, "kind": "annual", "note": "5" };
    assert_eq!(story.engine.variables(story.instance).unwrap(), expected);
}

#[test]
fn a_variable_is_set_where_it_already_is_or_else_on_the_instance() {
    let inside = graph(r#"<dataObject id="d" name="inner"/>"#, "start1 > a > b");
    let story = Story::start(Flowable, &graph(&sub("s", &inside), "start > s > next"));
    story.complete_with("a", vars! { "inner": 1, "outer": 2 });
    assert_eq!(story.engine.variables(story.task("b").id).unwrap(), vars! { "inner": 1, "outer": 2 });
    story.complete("b");
    assert_eq!(story.engine.variables(story.task("next").id).unwrap(), vars! { "outer": 2 });
}

#[test]
fn a_large_value_comes_back_whole() {
    let text = "假".repeat(100_000);
    let story = Story::start_with(
        Flowable,
        &[("main", &graph("", "start > a > [${essay.length() == 100000}] b"))],
        vars! { "essay": &*text },
    );
    assert_eq!(story.complete("a"), "b");
    assert_eq!(story.variable("essay"), Some(text.into()));
}

#[test]
fn a_skip_expression_counts_only_while_skipping_is_switched_on() {
    let body = graph(r#"<userTask id="a" v:skipExpression="${true}"/>"#, "start > a > next");
    assert_eq!(Story::start(Flowable, &body).open(), "a");
    assert_eq!(
        Story::start_with(Flowable, &[("main", &body)], vars! { "_FLOWABLE_SKIP_EXPRESSION_ENABLED": true }).open(),
        "next"
    );
}

#[test]
fn inputs_are_local_and_outputs_go_outside() {
    let task = r#"<userTask id="a"><extensionElements><c:inputOutput>
        <c:inputParameter name="net">${2 * 50}</c:inputParameter>
        <c:outputParameter name="gross">${net + 19}</c:outputParameter>
      </c:inputOutput></extensionElements></userTask>"#;
    let story = Story::start(Camunda7, &graph(task, "start > a > next"));
    assert_eq!(story.variable("net"), None);
    story.complete("a");
    assert_eq!(story.engine.variables(story.task("next").id).unwrap(), vars! { "gross": 119_i64 });
}

#[test]
fn groovy_and_javascript_see_variables_and_give_results() {
    let nodes = r#"<scriptTask id="g" scriptFormat="groovy" v:resultVariable="sum"><script>prices.sum()</script></scriptTask>
        <scriptTask id="j" scriptFormat="javascript"><script>execution.setVariable('twice', sum * 2)</script></scriptTask>"#;
    let story =
        Story::start_with(Flowable, &[("main", &graph(nodes, "start > g > j > a"))], vars! { "prices": [1, 2, 3] });
    assert_eq!((story.variable("sum"), story.variable("twice")), (Some(6.into()), Some(12.into())));
}
