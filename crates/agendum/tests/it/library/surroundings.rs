//! What expressions and scripts learn from the host.

use super::rig::*;

fn script(language: &str, source: &str) -> String {
    format!(
        r#"<scriptTask id="x" scriptFormat="{language}" v:resultVariable="r"><script>{source}</script></scriptTask>"#
    )
}

fn result(engine: &Engine) -> String {
    engine.variable(engine.begin(), "r").unwrap().unwrap().to_string()
}

#[test]
fn scripts_draw_other_random_values_each_time() {
    let languages = ["groovy", "javascript"].into_iter().take(1 + usize::from(cfg!(feature = "javascript")));
    for language in languages {
        let engine = |source| with_process(manual(&clock()), &script(language, source), "start > x > wait > end");
        let (uuids, numbers) = (engine("java.util.UUID.randomUUID().toString()"), engine("Math.random()"));
        let (uuid, number) = (result(&uuids), result(&numbers));
        assert_eq!((uuid.len(), &uuid[14..15]), (36, "4"));
        assert!((0.0..1.0).contains(&number.parse::<f64>().unwrap()));
        assert!(uuid != result(&uuids) && number != result(&numbers));
    }
}

#[test]
fn expressions_see_the_constants_and_groups_of_the_host() {
    let builder = manual(&clock()).constant("site", "Wuhan").groups(|user| Ok(vec![format!("{user}-team").into()]));
    let engine = with_process(builder, &script("juel", "${site}:${currentUserGroups()}"), "start > x > wait > end");
    assert_eq!([result(&engine.as_user("mei")), result(&engine)], ["Wuhan:[mei-team]", "Wuhan:"]);
}
