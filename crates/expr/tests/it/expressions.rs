use agendum_expr::{Error, Expression, Value};

use crate::support::{check_expressions, sample};

#[test]
fn a_lone_expression_keeps_its_type_and_a_mix_is_text() {
    check_expressions(
        r#"
        ${days} => : integer 5
        #{days} => : integer 5
        ${5} => : long 5
        ${.5e1} => : double 5.0
        5 => : string 5
        P${days}D => P5D
        ${days}${nothing} => : string 5
        ${'it\'s'} #{"a}b"} => it's a}b
        \${days} costs $5 => ${days} costs $5
        ${金额 > 500} => true
        ${order} / ${due} => {id=7, lines=[{sku=x, count=2}, {sku=y, count=3}]} / Mon Feb 01 00:00:00 CST 2027
        "#,
    );
}

#[test]
fn arithmetic_coerces_its_operands_to_numbers() {
    check_expressions(
        "
        ${days + days} => : long 10
        ${'1' + '2'} => : long 3
        ${'1.5' * 2} => : double 3.0
        ${nothing + ''} => : long 0
        ${'a' + 'b'} => ! the string \"a\"
        ${true + 1} => ! expected a number
        ${1 / 2} => 0.5
        ${1 div 0} => Infinity
        ${7 mod 4} => : long 3
        ${7.5 % 2} => 1.5
        ${1 % 0} => ! Division by zero
        ${price * 2} => : bigdecimal 39.80
        ${price + 0.1} => 20.00
        ${price / 3} => 6.63
        ${-days} => : integer -5
        ${-'2.5'} => -2.5
        ${1 + 2 * 3 - 4 - 1} => 2
        ${10000000.0 * 10} => 1.0E8
        ",
    );
}

#[test]
fn comparisons_follow_the_ladder_of_types() {
    check_expressions(
        "
        ${'1' == 1 and 'true' eq true and days == 5.0 and price == 19.9} => true
        ${nothing == null && nothing != 0 && nothing ne ''} => true
        ${'abc' == 1} => ! \"abc\"
        ${'1.5' == 1} => ! whole number
        ${true == 1} => ! expected a number
        ${'10' < '9' && '10' > 9} => true
        ${nothing < 1 || nothing >= 1 || nothing lt nothing} => false
        ${nothing <= null} => true
        ${due gt now()} => true
        ${tags < tags} => ! cannot compare
        ",
    );
}

#[test]
fn logic_short_circuits_and_refuses_numbers() {
    check_expressions(
        "
        ${false && missing} => false
        ${'TRUE' or missing} => true
        ${not nothing and !'yes'} => true
        ${days && true} => ! expected a boolean
        ${days > 9 ? 'long' : days > 3 ? 'medium' : 'short'} => medium
        ${true ? days:now()} => 5
        ${empty nothing && empty '' && !empty tags && not empty doc && !empty 0} => true
        ${missing == null} => ! unknown name `missing`
        ${empty missing} => ! unknown name `missing`
        ",
    );
}

#[test]
fn properties_reach_into_maps_lists_json_and_objects() {
    check_expressions(
        "
        ${order.lines[1]['sku']} => y
        ${order.missing.deeper.trim()} => null
        ${tags[9]} => null
        ${tags['0']} => a
        ${doc.scores[0]} => : integer 1
        ${doc.customer} => : json {\"name\":\"Li\",\"vip\":true}
        ${doc.get('customer').path('name').asText()} => Li
        ${doc.path('no').path('more').asInt(4)} => 4
        ${execution.eventName} => start
        ${name.substring(0, 2).concat('!')} => Me!
        ${numbers.contains(2) && tags.size() == 2} => true
        ${name.colour} => ! no property `colour`
        ${name.shout()} => ! no method `shout`
        ${numbers.stream().filter(n -> n > 1).map(n -> n * days).toList()} => [15, 10]
        ",
    );
}

#[test]
fn variable_functions_accept_an_absent_variable() {
    check_expressions(
        "
        ${vars:get(missing)} => null
        ${var:getOrDefault('nothing', 2) * 2} => 4
        ${variables:exists(days) && !vars:exist(nothing)} => true
        ${vars:isEmpty(missing) && vars:notEmpty(tags)} => true
        ${vars:eq(days, 5) && !vars:equals(days, '5')} => true
        ${vars:notEquals(missing, 1)} => false
        ${vars:ne(days, 1)} => true
        ${vars:lt(days, 6) && vars:gte(days, 5.0) && !vars:greaterThan(missing, 0)} => true
        ${vars:contains(numbers, 1, 2) && !vars:contains(numbers, 1, 9)} => true
        ${vars:containsAny(name, 'x', 'ei')} => true
        ${days > 1 ? vars:base64(name) : ''} => TWVp
        ",
    );
}

#[test]
fn functions_take_the_time_and_the_user_from_the_context() {
    check_expressions(
        r#"
        ${now()} => Sat Jan 02 06:30:05 UTC 2027
        ${dateTime().plusDays(2).toString()} => 2027-01-04T06:30:05.25Z
        ${dateTime().minusHours(1).toDate()} => : date Sat Jan 02 05:30:05 UTC 2027
        ${date:format(due)} => 01/02/2027
        ${currentUser()} => mei
        ${S('{"a": [4]}').prop('a').elements().get(0).numberValue()} => 4
        ${task:get('1')} => ! `task:get` is not available
        "#,
    );
}

#[test]
fn a_syntax_error_says_what_and_where() {
    check_expressions(
        "
        ${days +} => ! expected a value, found `}`
        ${days = 1} => ! expected `}`, found `=`
        ${days => ! the end of the text
        ${'open} => ! no closing quote
        ${fn:length(name)} => ! unknown function `fn:length`
        ${vars:get()} => ! cannot take 0 arguments
        ",
    );
    let error = Expression::parse("\n ${a &&\n  and}").unwrap_err();
    assert_eq!((error.line, error.offset), (3, 11));
}

#[test]
fn an_expression_tells_what_it_refers_to() {
    let expression =
        Expression::parse(" ${rules.allow(user.id, x -> x.go()) && vars:get(limit) > user.level} ").unwrap();
    assert_eq!(expression.names(), ["rules", "user", "limit"]);
    assert_eq!(expression.receivers(), ["rules"]);
    assert_eq!(Expression::parse("${ approver }").unwrap().as_name(), Some("approver"));
    assert_eq!(Expression::parse(" plain ").unwrap().as_constant(), Some(&"plain".into()));
}

#[test]
fn constants_and_users_text_are_never_evaluated() {
    let mut instance = sample();
    instance.variables.insert("comment", "${days}");
    assert_eq!(instance.evaluate("said: ${comment}"), Ok("said: ${days}".into()));
    assert_eq!(Expression::constant("${days}").evaluate(&mut instance), Ok("${days}".into()));
    assert_eq!(Expression::failing("${", "broken").evaluate(&mut instance), Err(Error::failed("broken")));
}

#[test]
fn assignment_writes_through_a_path() {
    let mut instance = sample();
    for target in ["${fresh}", "${order.lines[0].count}", "${doc.customer.vip}", "${execution.owner}"] {
        Expression::parse(target).unwrap().assign(&mut instance, Value::Int(9)).unwrap();
    }
    assert_eq!(instance.evaluate("${fresh}${order.lines[0].count}${doc.customer.vip}${owner}"), Ok("9999".into()));
    assert_eq!(instance.variables.get("doc").unwrap().type_name(), "json");
    assert!(Expression::parse("${days + 1}").unwrap().assign(&mut instance, Value::Null).is_err());
}

#[test]
fn rendering_keeps_the_document_and_escapes_the_values() {
    let mut instance = sample();
    instance.variables.insert("comment", "<b>");
    let escape = |text: &str| text.replace('<', "&lt;");
    for (source, rendered) in
        [(" <p>${comment}${nothing}</p>\n", " <p>&lt;b></p>\n"), ("${comment}", "&lt;b>"), (" <hr> ", " <hr> ")]
    {
        assert_eq!(Expression::template(source).unwrap().render(&mut instance, &escape).unwrap(), rendered);
    }
}

fn filled(template: &str, markup: agendum_expr::Markup, value: &str) -> Result<String, agendum_expr::Error> {
    let variables =
        agendum_expr::vars! { "base": "https://shop.example/v1", "site": "https://shop.example", "x": value };
    let (now, zone) = (jiff::Timestamp::UNIX_EPOCH, jiff::tz::TimeZone::UTC);
    let template = agendum_expr::Expression::parse(template).unwrap().written_in(markup);
    template.evaluate(&mut agendum_expr::Detached { variables, now, zone }).map(|text| text.to_string())
}

#[test]
fn a_value_fills_only_its_own_place_in_a_url() {
    let url = |template, value| filled(template, agendum_expr::Markup::Url, value);
    for (template, value, expected) in [
        ("${x}", "https://shop.example/a?b=c", "https://shop.example/a?b=c"),
        ("${base}/orders/${x}", "1/../2?a#b", "https://shop.example/v1/orders/1%2F..%2F2%3Fa%23b"),
        ("${base}?q=${x}&n=1", "假 &n=2", "https://shop.example/v1?q=%E5%81%87%20%26n%3D2&n=1"),
        ("${base}?q=/${x}", "..", "https://shop.example/v1?q=/.."),
        ("http://${x}/a", "shop.example:81", "http://shop.example:81/a"),
        ("http://shop.example:${x}/a", "1@other.example", "http://shop.example:1%40other.example/a"),
        ("http://api${x}.shop.example", "2/", "http://api2%2F.shop.example"),
    ] {
        assert_eq!(url(template, value).unwrap(), expected);
    }
    for (template, value) in
        [("${base}/${x}/pay", ".."), ("${base}/.${x}", "."), ("${site}${x}", ".other.example"), ("http://a${x}/b", "z")]
    {
        assert!(url(template, value).is_err(), "{template}");
    }
}

#[test]
fn a_value_in_html_is_text_unless_it_is_the_whole_document() {
    let html = |template| filled(template, agendum_expr::Markup::Html, "<i>&").unwrap();
    assert_eq!([html("<b>${x}</b>"), html("${x}")], ["<b>&#60;i&#62;&#38;</b>", "<i>&"]);
}
