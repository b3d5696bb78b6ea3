//! Small files that would be huge once written out, and runaway nesting.

use crate::support::{behavior3, compile, xml};

#[track_caller]
fn assert_one_error(text: &str, code: &str) {
    let compilation = compile(text);
    let errors = compilation.diagnostics.iter().filter(|it| it.is_error()).map(|it| it.code.id());
    assert_eq!(errors.collect::<Vec<_>>(), [code]);
}

/// Each of the nodes is the child of the one before.
fn chain(node: &str, length: usize) -> String {
    let mut nodes: Vec<_> =
        (2..length + 2).map(|next| format!(r#"{node}, "child": "{next}""#)).collect();
    nodes.push(r#""name": "Walk""#.into());
    behavior3(&nodes.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Trees `T0` to `T{count}`. Each holds `body`, with `NEXT` for the next one's id.
fn subtrees(body: &str, count: usize) -> String {
    let tree = |index: usize| {
        let body = if index < count {
            body.replace("NEXT", &format!("T{}", index + 1))
        } else {
            "<Say text='{words}'/>".into()
        };
        format!("<BehaviorTree ID='T{index}'>{body}</BehaviorTree>")
    };
    xml(4, "<T0/>", &(0..=count).map(tree).collect::<String>())
}

#[test]
fn runaway_nesting_is_one_error() {
    let nested = |open: &str, close: &str| open.repeat(20_000) + "0" + &close.repeat(20_000);
    assert_one_error(&nested(r#"{"type": "invert", "child": "#, "}"), "E020");
    assert_one_error(&xml(4, &nested("<Inverter>", "</Inverter>"), ""), "E020");
    assert_one_error(&chain(r#""name": "Inverter""#, 2_000), "E020");
    assert_one_error(&subtrees("<NEXT/>", 2_000), "E020");
}

#[test]
fn deep_nesting_within_the_limit_is_taken() {
    let (open, close) = (r#"{"type": "sequence", "children": ["#.repeat(120), "]}".repeat(120));
    assert!(!compile(&format!(r#"{open}{{"type": "success"}}{close}"#)).has_errors());
}

#[test]
fn what_doubles_at_each_level_is_one_error() {
    assert_one_error(&chain(r#""name": "Repeater", "properties": {"maxLoop": 2}"#, 60), "E021");
    assert_one_error(&subtrees("<Sequence><NEXT/><NEXT/></Sequence>", 60), "E021");
}

#[test]
fn an_element_with_too_many_attributes_is_one_error() {
    let ports: String = (0..1001).map(|port| format!(" p{port}='1'")).collect();
    assert_one_error(&xml(4, &format!("<Jump{ports}/>"), ""), "E005");
}
