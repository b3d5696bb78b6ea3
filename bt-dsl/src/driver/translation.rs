//! Where importers join the driver: a file of another tool becomes text in this language, and
//! what is reported in that text is pointed back at the original.

use crate::diagnostic::{Diagnostic, Sink};
use crate::source::{FileId, Sources, Span};
use std::ops::Range;

/// What an importer makes of one file.
#[derive(Clone, Debug, Default)]
pub struct Converted {
    pub text: String,
    /// For ranges of `text`, which may nest, the part of the original that each came from.
    pub origins: Vec<(Range<usize>, Span)>,
}

/// Links generated text to its original.
#[derive(Debug)]
pub struct Translation {
    original: FileId,
    generated: FileId,
    origins: Vec<(Range<usize>, Span)>,
}

/// Converts a file, or reports why it cannot.
pub type Importer = fn(FileId, &Sources, &mut Sink) -> Option<Converted>;

/// The importer for each extension, in lower case.
const IMPORTERS: &[(&str, Importer)] = &[];

/// The file to parse in place of `original`: itself, unless an importer knows its extension.
pub(super) fn to_language(
    original: FileId,
    sources: &mut Sources,
    translations: &mut Vec<Translation>,
    sink: &mut Sink,
) -> Option<FileId> {
    let name = sources[original].name.clone();
    let Some(importer) = importer_for(&name) else {
        return Some(original);
    };
    let Converted { text, origins } = importer(original, sources, sink)?;
    let generated = sources.add(name, None, text);
    translations.push(Translation { original, generated, origins });
    Some(generated)
}

/// The importer for a file of this name, if it is not in the language itself.
pub fn importer_for(name: &str) -> Option<Importer> {
    let extension = std::path::Path::new(name).extension()?;
    let known = IMPORTERS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    known.map(|&(_, importer)| importer)
}

impl Translation {
    pub(super) fn point_back(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let secondary = diagnostic.secondary.iter_mut().map(|label| &mut label.span);
        for span in
            secondary.chain([&mut diagnostic.span]).filter(|span| span.file == self.generated)
        {
            let around = self.origins.iter().filter(|(range, _)| range.contains(&span.start));
            let innermost = around.min_by_key(|(range, _)| range.len());
            *span = innermost.map_or(super::read::start_of(self.original), |&(_, origin)| origin);
        }
        diagnostic
    }
}
