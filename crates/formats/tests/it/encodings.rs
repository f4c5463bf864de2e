use agendum_formats::{DecodeError, Options, Reading, Resource, decode, read};

use crate::support::*;

const TASK: &str = r#"<userTask id="leave" name="请假"/>"#;

fn declaring(encoding: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n{}", file(TASK))
}

fn read_bytes(bytes: Vec<u8>) -> Reading {
    read(&Resource::new("test.bpmn", bytes), &Options::default())
}

/// `text` with the task's name replaced by `name`.
fn named(text: &str, name: &[u8]) -> Vec<u8> {
    let (before, after) = text.split_once("请假").unwrap();
    [before.as_bytes(), name, after.as_bytes()].concat()
}

#[track_caller]
fn task_name(bytes: Vec<u8>) -> String {
    node(&accepted(read_bytes(bytes)), "leave").label().to_string()
}

#[test]
fn the_declared_encoding_is_applied() {
    for label in ["GBK", "gb2312", "GB18030"] {
        assert_eq!(task_name(named(&declaring(label), b"\xC7\xEB\xBC\xD9")), "请假");
    }
    assert_eq!(task_name(named(&declaring("ISO-8859-1"), b"Cong\xE9")), "Congé");
}

#[test]
fn a_byte_order_mark_is_applied() {
    let marked = format!("\u{FEFF}{}", declaring("UTF-16"));
    assert_eq!(task_name(marked.encode_utf16().flat_map(u16::to_le_bytes).collect()), "请假");
    assert_eq!(task_name(marked.encode_utf16().flat_map(u16::to_be_bytes).collect()), "请假");
    assert_eq!(task_name(format!("\u{FEFF}{}", declaring("UTF-8")).into()), "请假");
    assert_eq!(task_name(format!("\u{FEFF}{}", file(TASK)).into()), "请假");
}

#[test]
fn an_encoding_is_never_guessed() {
    let undeclared = named(&file(&format!("\n\n{TASK}")), b"\xC7\xEB\xBC\xD9");
    assert_eq!(decode(&undeclared), Err(DecodeError::Malformed { encoding: "UTF-8", line: 3 }));
    assert_eq!(codes(&read_bytes(undeclared)), ["bad-encoding"]);
    assert_eq!(decode(declaring("Klingon").as_bytes()), Err(DecodeError::UnknownEncoding("Klingon".into())));
}

#[test]
fn places_count_lines_and_characters_of_the_decoded_text() {
    let text = declaring("GBK").replace("<userTask", "\r\n\r\n<userTask").replace(r#""请假""#, r#""请假" asignee="x""#);
    let bytes = named(&text, b"\xC7\xEB\xBC\xD9");
    let span = read_bytes(bytes.clone()).diagnostics[0].span;

    assert_eq!((span.line, span.column), (4, 32));
    assert_eq!(&decode(&bytes).unwrap()[span.start as usize..span.end as usize], r#"asignee="x""#);
}
