//! A diagram in Graphviz's language, with a table for each card.

use super::diagram::{Diagram, Row};
use super::style::{EDGE, INTERRUPTION};
use super::text::escape;

pub fn dot(diagram: &Diagram) -> String {
    let heading = html_lines(diagram.title.iter().chain(&diagram.caption).cloned());
    let mut lines = vec![
        format!("digraph \"{}\" {{", diagram.title.concat()),
        format!(
            "  graph [rankdir=LR, ordering=out, fontname=monospace, labelloc=t, labeljust=l, label=<{heading}>];"
        ),
        "  node [shape=plain, fontname=monospace, fontsize=11];".to_owned(),
        format!("  edge [color=\"{EDGE}\", arrowhead=none, fontname=monospace, fontsize=10];"),
    ];
    for (index, card) in diagram.cards.iter().enumerate() {
        let rows: String = card.rows.iter().map(table_row).collect();
        let table = format!(r#"cellborder="0" cellspacing="0" cellpadding="4" color="{EDGE}""#);
        lines.push(format!("  n{index} [label=<<table {table}>{rows}</table>>];"));
        lines.extend(card.children.iter().map(|child| format!("  n{index} -> n{child};")));
    }
    let paint = format!(r#"color="{INTERRUPTION}", fontcolor="{INTERRUPTION}""#);
    for (source, target, letters) in interruptions(diagram) {
        lines.push(format!(
            "  n{source} -> n{target} [xlabel=\"{letters}\", style=dashed, arrowhead=normal, constraint=false, {paint}];"
        ));
    }
    lines.join("\n") + "\n}\n"
}

/// An edge to each card that can be interrupted, from the nearest earlier sibling that does so, with
/// the letters of all that do. An edge from every one would be quadratic.
fn interruptions(diagram: &Diagram) -> Vec<(usize, usize, &str)> {
    let mut found = Vec::new();
    for parent in &diagram.cards {
        let mut nearest = None;
        for &child in &parent.children {
            let card = &diagram.cards[child];
            let edge = nearest.zip(card.interrupted_by.as_deref());
            found.extend(edge.map(|(source, letters)| (source, child, letters)));
            nearest = if card.interrupts { Some(child) } else { nearest };
        }
    }
    found
}

fn table_row(row: &Row) -> String {
    let (fill, ink, text) = (row.style.fill(), row.style.ink(), html_lines(row.plain_lines()));
    format!(r#"<tr><td align="left" bgcolor="{fill}"><font color="{ink}">{text}</font></td></tr>"#)
}

fn html_lines(lines: impl Iterator<Item = String>) -> String {
    // Graphviz replaces `\N` and its like in these labels too.
    lines.map(|line| escape(&line).replace('\\', r"\\") + r#"<br align="left"/>"#).collect()
}
