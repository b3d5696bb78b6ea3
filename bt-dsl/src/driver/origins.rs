//! Settles in which Rust module each imported file's items are.

use crate::diagnostic::{Code, Diagnostic, Sink, quoted};
use crate::program::Origin;
use crate::source::FileId;
use crate::syntax::Module;
use crate::syntax::ast::{File, RustText};
use std::collections::BTreeMap;

pub struct ImportEdge {
    pub from: FileId,
    pub to: FileId,
    /// The path after `as`.
    pub module: Option<RustText>,
}

/// A file imported without `as` is generated wherever its importer is. If it is reached in several
/// ways, an `as` that names it wins, then a module that holds it already: the types must be that
/// module's for its items to fit together. `files` has each file after those that it imports.
pub fn settle(files: Vec<File>, edges: &[ImportEdge], sink: &mut Sink) -> Vec<Module> {
    let mut incoming: BTreeMap<FileId, Vec<&ImportEdge>> = BTreeMap::new();
    for edge in edges {
        incoming.entry(edge.to).or_default().push(edge);
    }
    let mut paths: BTreeMap<FileId, String> = BTreeMap::new();
    for file in files.iter().rev() {
        let mut edges = incoming.remove(&file.id).unwrap_or_default();
        edges.sort_by_key(|edge| edge.from);
        let named: Vec<_> =
            edges.iter().filter_map(|edge| Some((edge.from, edge.module.as_ref()?))).collect();
        report_conflicts(&named, sink);
        let explicit =
            named.first().map(|(from, module)| seen_from_root(paths.get(from), &module.text));
        if let Some(path) =
            explicit.or_else(|| edges.iter().find_map(|edge| paths.get(&edge.from).cloned()))
        {
            paths.insert(file.id, path);
        }
    }
    let module = |file: File| Module {
        origin: paths.remove(&file.id).map_or(Origin::Here, Origin::Module),
        file,
    };
    files.into_iter().map(module).collect()
}

/// Two files may well spell one module differently, so only two paths in one file conflict.
fn report_conflicts(named: &[(FileId, &RustText)], sink: &mut Sink) {
    for ((file, first), (other_file, second)) in named.iter().zip(named.iter().skip(1)) {
        if file == other_file && first.text != second.text {
            let message = format!("this file is already imported as {}", quoted(&first.text));
            let diagnostic = Diagnostic::new(Code::ConflictingImport, second.span, message);
            sink.push(diagnostic.secondary(first.span, "here").help("keep one of the two imports"));
        }
    }
}

/// Rewrites a path that starts with `self` or `super` inside the module `importer`.
fn seen_from_root(importer: Option<&String>, path: &str) -> String {
    let Some(importer) =
        importer.filter(|_| path.starts_with("self::") || path.starts_with("super::"))
    else {
        return path.to_owned();
    };
    let mut segments: Vec<_> = importer.split("::").collect();
    for segment in path.split("::") {
        match segment {
            "self" => {}
            "super"
                if segments.pop_if(|last| *last != "super").is_some_and(|last| last != "self") => {}
            _ => segments.push(segment),
        }
    }
    segments.join("::")
}
