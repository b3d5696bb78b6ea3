//! A diagram as a Mermaid flowchart.

use super::diagram::{Card, Diagram};
use super::style::{EDGE, Style};

/// A node has one colour: that of its leaf or composite.
const CLASSES: [(Style, &str); 3] = [
    (Style::Composite, "composite"),
    (Style::LastingLeaf, "lasting"),
    (Style::InstantLeaf, "instant"),
];

pub fn mermaid(diagram: &Diagram) -> String {
    let heading = label(diagram.title.iter().chain(&diagram.caption).cloned());
    let mut lines = vec![
        "flowchart LR".to_owned(),
        format!("  heading[{heading}] ~~~ n0"),
        "  style heading fill:none,stroke:none".to_owned(),
    ];
    for (style, class) in CLASSES {
        let (fill, ink) = (style.fill(), style.ink());
        lines.push(format!(
            "  classDef {class} fill:{fill},color:{ink},stroke:{EDGE},text-align:left"
        ));
    }
    for (index, card) in diagram.cards.iter().enumerate() {
        let text = label(card.rows.iter().flat_map(|row| row.plain_lines()));
        lines.push(format!("  n{index}[{text}]:::{}", class_of(card)));
        // Mermaid may reorder siblings, so they are numbered. An edge between two of them would
        // move one a column on, so a branch that can be interrupted hangs by a dotted edge instead.
        for (&child, number) in card.children.iter().zip(1..) {
            let edge = if diagram.cards[child].interrupted_by.is_some() { "-.-" } else { "---" };
            lines.push(format!("  n{index} {edge}|{number}| n{child}"));
        }
    }
    lines.join("\n") + "\n"
}

fn class_of(card: &Card) -> &'static str {
    let own = card.rows.iter().rfind(|row| row.source.is_some()).map(|row| row.style);
    CLASSES.iter().find(|(style, _)| Some(*style) == own).unwrap_or(&CLASSES[0]).1
}

fn label(lines: impl Iterator<Item = String>) -> String {
    format!("\"{}\"", lines.map(|line| escape(&line)).collect::<Vec<_>>().join("<br/>"))
}

/// Mermaid reads HTML, Markdown, maths, icons and directives in a label, so any ASCII that one of
/// them might take becomes an entity code.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        let is_letter = |neighbour: Option<char>| neighbour.is_some_and(char::is_alphanumeric);
        let is_plain = match character {
            '_' => {
                is_letter(text[..at].chars().next_back())
                    && is_letter(text[at + 1..].chars().next())
            }
            '.' | ')' | '-' | '+' | '=' => {
                !text[..at].chars().all(|before| before.is_ascii_digit())
            }
            // Its lexer finds `direction LR` anywhere on a line, even in quotes.
            _ if character.is_whitespace() => !text[..at].ends_with("direction"),
            '(' | ',' | '@' | '/' | '?' | '\'' => true,
            _ => !character.is_ascii() || character.is_ascii_alphanumeric(),
        };
        match is_plain {
            true => escaped.push(character),
            false => escaped += &format!("#{};", u32::from(character)),
        }
    }
    // It finds `$$` and `fa:fa-` after it has decoded entities, so a word joiner parts them.
    escaped.replace("#36;", "#36;#8288;").replace("#58;fa-", "#58;#8288;fa-")
}
