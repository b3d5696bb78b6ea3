//! Text to JSON values.

use super::value::{Entry, Json, Value};
use crate::diagnostic::quoted;
use crate::import::common::MAX_DEPTH;
use crate::import::common::findings::Findings;
use crate::source::{FileId, SourceFile, Span};
use std::collections::BTreeSet;

/// serde_json judges the text and decodes its strings, but keeps no places, so a walk finds those.
pub fn parse(file: FileId, source: &SourceFile, findings: &mut Findings) -> Option<Json> {
    let text = &source.text;
    if let Err(error) = serde_json::from_str::<&serde_json::value::RawValue>(text) {
        let line = source.line_range(error.line().max(1));
        let start = text.floor_char_boundary(line.start + error.column().saturating_sub(1));
        report(&error, Span { file, start, end: start }, findings);
        return None;
    }
    Walk { file, text, at: 0, findings }.value(0)
}

fn report(error: &serde_json::Error, span: Span, findings: &mut Findings) {
    let error = error.to_string();
    let cause = error.split(" at line ").next().unwrap_or_default();
    let help = "JSON has no comments, no comma before a closing bracket, and only double quotes";
    findings.malformed(span, format!("this is not valid JSON: {cause}"), help);
}

/// Over text that is known to be valid.
struct Walk<'a> {
    file: FileId,
    text: &'a str,
    at: usize,
    findings: &'a mut Findings,
}

impl<'a> Walk<'a> {
    fn value(&mut self, depth: usize) -> Option<Json> {
        let rest = self.rest();
        let first = *rest.as_bytes().first()?;
        let mut span = Span { file: self.file, start: self.at, end: self.at + 1 };
        // A node's children are in a list in an object, which is two levels.
        if depth > 2 * MAX_DEPTH + 2 {
            self.findings.too_deep(span);
            return None;
        }
        let value = match first {
            b'[' => Value::List(self.items(depth)?),
            b'{' => Value::Object(self.entries(depth)?),
            b'"' => {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
                let text = strings.next()?.map_err(|error| report(&error, span, self.findings));
                self.at += strings.byte_offset();
                span.end = self.at;
                Value::Text(text.ok()?)
            }
            _ => {
                let word = rest.split([',', ']', '}', ' ', '\t', '\r', '\n']).next()?;
                self.at += word.len();
                span.end = self.at;
                match word {
                    "null" => Value::Null,
                    "true" | "false" => Value::Bool(word == "true"),
                    digits => Value::Number(digits.into()),
                }
            }
        };
        Some(Json { span, value })
    }

    /// What stands between two brackets. In an object, that is keys and values in turn.
    fn items(&mut self, depth: usize) -> Option<Vec<Json>> {
        let mut items = Vec::new();
        self.at += 1;
        while !self.rest().starts_with([']', '}']) {
            items.push(self.value(depth + 1)?);
        }
        self.at += 1;
        Some(items)
    }

    fn entries(&mut self, depth: usize) -> Option<Vec<Entry>> {
        let (mut items, mut entries) = (self.items(depth)?.into_iter(), Vec::new());
        let mut seen = BTreeSet::new();
        while let (Some(Json { span, value: Value::Text(key) }), Some(json)) =
            (items.next(), items.next())
        {
            if seen.insert(key.clone()) {
                entries.push(Entry { key, span, json });
            } else {
                let message = format!("the key {} stands twice in one object", quoted(&key));
                self.findings.malformed(span, message, "remove one of the two");
            }
        }
        Some(entries)
    }

    /// Moves to the next token that is no separator.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
        self.at = self.text.len() - rest.len();
        rest
    }
}
