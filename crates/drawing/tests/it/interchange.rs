//! Adding a layout to a BPMN file.

use agendum_drawing::lay_out;
use agendum_formats::{Resource, add_layout};

use crate::support::{STEPS, draw, figure, process, read, shape};

fn completed(file: impl AsRef<[u8]>) -> Vec<u8> {
    add_layout(&Resource::new("test.bpmn", file.as_ref()), lay_out).unwrap()
}

fn is_one_insertion(before: &[u8], after: &[u8]) -> bool {
    let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    after.len() > before.len() && after.ends_with(&before[same..])
}

#[test]
fn a_file_gains_the_layout_that_it_is_drawn_with_and_keeps_every_byte() {
    let file = process(&format!("<!-- a > b -->\r\n<subProcess   id='sub'>{STEPS}</subProcess>"), &[]);
    let after = completed(&file);
    assert!(is_one_insertion(file.as_bytes(), &after));
    assert_eq!(draw(str::from_utf8(&after).unwrap()).svg(), draw(&file).svg());
    assert_eq!(completed(&after), after);
}

#[test]
fn a_file_keeps_its_encoding() {
    let file = process(r#"<task id="审批" name="审批"/>"#, &[]);
    let gbk = format!(r#"<?xml version="1.0" encoding="GBK"?>{file}"#);
    let gbk = gbk.split("审批").map(str::as_bytes).collect::<Vec<_>>().join(&b"\xc9\xf3\xc5\xfa"[..]);
    let marked = format!("\u{feff}{file}");
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    for before in utf16.into_iter().chain([gbk, marked.into_bytes()]) {
        let after = completed(&before);
        assert!(is_one_insertion(&before, &after));
        assert!(figure(&read("test.bpmn", after), "审批").bounds.is_some());
    }
}

#[test]
fn a_plane_is_filled_up_whether_it_lacks_little_much_or_all() {
    let shapes = [shape("start", [0, 22, 36, 36]), shape("ask", [100, 0, 100, 80]), shape("end", [500, 22, 36, 36])];
    let empty = process(STEPS, &[String::new()]).replace("></b:BPMNPlane>", " />");
    let (little, much) = (process(STEPS, &shapes), process(STEPS, &shapes[..1]));
    assert!(is_one_insertion(little.as_bytes(), &completed(&little)));
    for file in [little, much, empty] {
        let after = String::from_utf8(completed(&file)).unwrap();
        assert_eq!(after.split("<b:BPMNPlane").next(), file.split("<b:BPMNPlane").next());
        assert_eq!(after.matches("bpmnElement=").count(), 1 + 4 + 3, "{after}");
        let sheets = read("test.bpmn", after).sheets;
        assert!(sheets[0].figures.iter().all(|figure| figure.bounds.is_some()));
        assert!(sheets[0].lines.iter().all(|line| line.points.len() > 1));
    }
}
