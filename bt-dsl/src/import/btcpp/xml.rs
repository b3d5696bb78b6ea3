//! Text to elements.

use crate::import::common::MAX_DEPTH;
use crate::import::common::findings::Findings;
use crate::import::common::foreign::Setting;
use crate::import::common::literal::{Literal, Type};
use crate::source::{FileId, Span};
use std::ops::Range;

const MAX_ATTRIBUTES: usize = 1000;

pub struct Element {
    pub tag: String,
    /// Of the start of its tag.
    pub span: Span,
    pub attributes: Vec<Setting>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&Setting> {
        self.attributes.iter().find(|it| it.name == name && !it.value.text.is_empty())
    }

    pub fn text_of(&self, attribute: &str) -> Option<&str> {
        self.attribute(attribute).map(|attribute| &*attribute.value.text)
    }

    /// The kind of node: `X` for both `<X/>` and `<Action ID="X"/>`.
    pub fn id(&self) -> Option<&str> {
        match &*self.tag {
            "Action" | "Condition" | "Control" | "Decorator" | "SubTree" | "SubTreePlus" => {
                self.text_of("ID")
            }
            tag => Some(tag),
        }
    }
}

pub fn parse(file: FileId, text: &str, findings: &mut Findings) -> Option<Element> {
    let blanked = without_comments(text);
    let body = blanked.trim_start();
    let skipped = blanked.len() - body.len();
    let span = |range: Range<usize>| {
        let [start, end] =
            [range.start, range.end].map(|at| text.floor_char_boundary(skipped + at));
        Span { file, start, end }
    };
    if let Some(at) = crowded_tag(body) {
        findings.malformed(
            span(at..at + 1),
            format!("this element has more than {MAX_ATTRIBUTES} attributes"),
            "give it fewer ports",
        );
        return None;
    }
    // Entities can expand without bound, and BehaviorTree.CPP does not read them either.
    let allow_dtd = !body.contains("<!ENTITY");
    let options = roxmltree::ParsingOptions { allow_dtd, ..Default::default() };
    match roxmltree::Document::parse_with_options(body, options) {
        Ok(document) => element(document.root_element(), 0, &span, findings),
        Err(error) => {
            let at = offset(body, &error);
            let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
            let help =
                "close each tag and quote, and write `&lt;` and `&amp;` for `<` and `&` in values";
            findings.malformed(span(at..at), format!("this is not valid XML: {cause}"), help);
            None
        }
    }
}

/// The same number of bytes. BehaviorTree.CPP's parser takes `<!-------->`, which XML forbids.
fn without_comments(mut text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    while let Some((before, rest)) = text.split_once("<!--")
        && let Some((comment, after)) = rest.split_once("-->")
    {
        blanked += before;
        blanked += &" ".repeat("<!---->".len() + comment.len());
        text = after;
    }
    blanked + text
}

/// Where an element with too many attributes starts. The parser compares each pair of them.
fn crowded_tag(text: &str) -> Option<usize> {
    text.match_indices('<').map(|(at, _)| at).find(|&at| {
        let tag = text[at + 1..].split('<').next().unwrap_or_default();
        let values =
            tag.split('=').skip(1).filter(|rest| rest.trim_start().starts_with(['"', '\'']));
        values.count() > MAX_ATTRIBUTES
    })
}

fn offset(text: &str, error: &roxmltree::Error) -> usize {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        return text.trim_end().len();
    }
    let roxmltree::TextPos { row, col } = error.pos();
    let line: usize = text.split_inclusive('\n').take(row as usize - 1).map(str::len).sum();
    line + text[line..].chars().take(col as usize - 1).map(char::len_utf8).sum::<usize>()
}

fn element(
    node: roxmltree::Node,
    depth: usize,
    span: &impl Fn(Range<usize>) -> Span,
    findings: &mut Findings,
) -> Option<Element> {
    let (tag, start) = (node.tag_name().name(), node.range().start);
    let tag_span = span(start..start + 1 + tag.len());
    // `<root>` and `<BehaviorTree>` are no nodes.
    if depth > MAX_DEPTH + 2 {
        findings.too_deep(tag_span);
        return None;
    }
    let attributes = node.attributes().filter(|it| it.namespace().is_none()).map(|it| Setting {
        name: it.name().into(),
        span: span(it.range()),
        value: literal(it.value()),
    });
    let children = node.children().filter(|child| child.is_element());
    let children = children.map(|child| element(child, depth + 1, span, findings));
    Some(Element {
        tag: tag.into(),
        span: tag_span,
        attributes: attributes.collect(),
        text: node.text().unwrap_or_default().trim().into(),
        children: children.collect::<Option<_>>()?,
    })
}

fn literal(text: &str) -> Literal {
    match Literal::number_or_text(text) {
        word if word.ty == Type::Text && word.boolean().is_some() => Literal::new(text, Type::Bool),
        other => other,
    }
}
