//! Measures, wraps and escapes text.

use bt_dsl::diagnostic::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Printable lines of at most `columns`, broken after a comma or else at a space where there is one.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    // XML forbids these two characters, even escaped.
    let text = printable(text).replace('\u{fffe}', "\\u{fffe}").replace('\u{ffff}', "\\u{ffff}");
    let (mut lines, mut rest) = (Vec::new(), text.as_str());
    loop {
        let mut used = 0;
        let overflow = rest.char_indices().find(|(_, character)| {
            used += character.width().unwrap_or(1);
            used > columns
        });
        let Some((overflow, character)) = overflow else { break };
        let head = &rest[..overflow + character.len_utf8()];
        let breaks = [head.rfind(", ").map(|comma| comma + 1), head.rfind(' ')];
        let end = breaks.into_iter().flatten().find(|&at| at > overflow / 3).unwrap_or(overflow);
        lines.push(rest[..end].to_owned());
        rest = rest[end..].strip_prefix(' ').unwrap_or(&rest[end..]);
    }
    lines.push(rest.to_owned());
    lines
}

/// The width of a line of a monospaced font, in ems. A wide character takes one, which is less than
/// two columns.
pub fn ems(text: &str) -> f32 {
    const COLUMN: f32 = 0.602;
    let wide = text.chars().filter(|character| character.width() == Some(2)).count();
    let wide = wide.min(text.width() / 2);
    wide as f32 + (text.width() - 2 * wide) as f32 * COLUMN
}

/// For XML, in text or in an attribute in double quotes.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
