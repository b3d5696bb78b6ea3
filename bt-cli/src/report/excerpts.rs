//! The source that miette sees: only the marked lines, cut short and safe to print.

use bt_dsl::diagnostic::{Excerpt, printable};
use bt_dsl::source::{Sources, Span};
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

/// Lines from any files, laid end to end.
#[derive(Debug, Default)]
pub struct Excerpts {
    lines: Vec<Line>,
    pub labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Line {
    offset: usize,
    text: String,
    file: String,
    /// Both from 0. The column is that of the line's first label.
    number: usize,
    column: usize,
}

impl Excerpts {
    /// Adds a label. The first is the primary one.
    pub fn mark(&mut self, sources: &Sources, span: Span, label: Option<&str>) {
        let source = &sources[span.file];
        if source.text.is_empty() {
            return;
        }
        let Excerpt { text, marked } = Excerpt::new(sources, span);
        let (file, number) = (printable(&source.name), source.line_of(span.start) - 1);
        let known = self
            .lines
            .iter()
            .find(|line| (&line.file, line.number, &line.text) == (&file, number, &text));
        let offset = known.map(|line| line.offset).unwrap_or_else(|| {
            let offset = self.lines.last().map_or(0, |line| line.offset + line.text.len() + 2);
            self.lines.push(Line {
                offset,
                text,
                file,
                number,
                column: source.column_of(span.start) - 1,
            });
            offset
        });
        let (label, place) = (label.map(printable), (offset + marked.start, marked.len()));
        self.labels.push(if self.labels.is_empty() {
            LabeledSpan::new_primary_with_span(label, place)
        } else {
            LabeledSpan::new_with_span(label, place)
        });
    }
}

impl SourceCode for Excerpts {
    /// Refuses a span across lines, which makes miette draw each line under its own file's name.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |line: &&Line| {
            line.offset <= span.offset()
                && span.offset() + span.len() <= line.offset + line.text.len()
        };
        let line = self.lines.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let whole = (line.offset, line.text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(
            line.file.clone(),
            line.text.as_bytes(),
            whole,
            line.number,
            line.column,
            1,
        )))
    }
}
