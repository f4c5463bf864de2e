//! Users' text.

use roxmltree::Document;

use crate::support::{draw, lines_of, process, shape};

fn lines_in_box(label: &str, width: i32, height: i32) -> Vec<String> {
    let svg = draw(&process(&format!(r#"<task id="t" name="{label}"/>"#), &[shape("t", [0, 0, width, height])])).svg();
    lines_of(&Document::parse(&svg).unwrap(), "t")
}

#[test]
fn chinese_breaks_between_characters_but_keeps_punctuation_with_its_words() {
    let label = "部门经理审批，（超过三天）再由总经理审批。备注：OA系统";
    for width in 60..140 {
        let lines = lines_in_box(label, width, 200);
        assert_eq!(lines.concat(), label);
        assert!(lines.len() > 2 && lines.iter().any(|line| line.contains("OA")), "{lines:?}");
        assert!(
            !lines.iter().any(|line| line.starts_with(['，', '。', '）', '：']) || line.ends_with('（')),
            "{lines:?}"
        );
    }
}

#[test]
fn a_label_is_made_smaller_before_a_word_is_broken_and_is_never_shortened() {
    assert_eq!(lines_in_box("Reisekostenabrechnung prüfen", 110, 60), ["Reisekostenabrechnung", "prüfen"]);
    let long = "x".repeat(500);
    assert_eq!(lines_in_box(&long, 40, 20).concat(), long);
}

#[test]
fn a_line_break_in_a_name_is_kept() {
    assert_eq!(lines_in_box("a&#13;&#10;b", 100, 80), ["a", "b"]);
}

#[test]
fn markup_in_names_and_ids_stays_text_and_nothing_needs_a_style_or_a_script() {
    let written = "&lt;/text>&lt;b>&quot;&amp;";
    let svg = draw(&process(
        &format!(r#"<userTask id="{written}" name="{written}"/><endEvent id="e" name="{written}"/>"#),
        &[],
    ))
    .svg();
    let svg = Document::parse(&svg).unwrap();
    assert_eq!(lines_of(&svg, "</text><b>\"&").concat(), "</text><b>\"&");
    for element in svg.descendants().filter(|node| node.is_element()) {
        assert!(["svg", "g", "rect", "circle", "path", "text", "tspan"].contains(&element.tag_name().name()));
        assert!(["style", "id", "href"].iter().all(|&name| !element.has_attribute(name)));
    }
}

#[cfg(feature = "png")]
#[test]
fn a_png_names_the_characters_that_no_font_has() {
    let png = draw(&process("<task id='t' name='\u{10fffd}'/>", &[])).png().unwrap();
    assert!(png.bytes.starts_with(b"\x89PNG"));
    assert_eq!(Vec::from_iter(png.missing), ['\u{10fffd}']);
}
