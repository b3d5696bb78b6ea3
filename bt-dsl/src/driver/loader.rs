//! Reads and parses a file and all that it imports, each once.

use super::companions::Companion;
use super::origins::{self, ImportEdge};
use super::sample::Sample;
use super::translation::Translation;
use crate::diagnostic::{Code, Diagnostic, Sink, quoted};
use crate::read::{Files, MAX_FILE_BYTES, normalize, read_from, start_of, too_large};
use crate::source::{FileId, Sources, Span};
use crate::syntax::ast::{File, Import};
use crate::syntax::{self, Module};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub struct Loader<'f> {
    pub(super) files: &'f dyn Files,
    pub sources: Sources,
    pub sink: Sink,
    pub translations: Vec<Translation>,
    /// The first very large file, of which only a sample is parsed.
    pub sample: Option<Sample>,
    /// Each file after all that it imports.
    pub(super) finished: Vec<File>,
    /// The root, a file that it imports, and so on to the file being read.
    pub(super) chain: Vec<OpenFile>,
    /// By canonical path. `None` for a file that could not be read.
    pub(super) seen: BTreeMap<PathBuf, Option<FileId>>,
    pub(super) edges: Vec<ImportEdge>,
    /// What importers have copied from their libraries, which a program may hold only once.
    pub(super) library_items: BTreeSet<String>,
}

pub(super) struct OpenFile {
    pub file: File,
    folder: PathBuf,
    next_import: usize,
}

impl<'f> Loader<'f> {
    pub fn new(files: &'f dyn Files) -> Self {
        Self {
            files,
            sources: Sources::default(),
            sink: Sink::default(),
            translations: Vec::new(),
            sample: None,
            finished: Vec::new(),
            chain: Vec::new(),
            seen: BTreeMap::new(),
            edges: Vec::new(),
            library_items: BTreeSet::new(),
        }
    }

    pub fn load_file(&mut self, path: &Path) {
        self.load_with(path, &[], false);
    }

    pub fn load_with(&mut self, path: &Path, companions: &[Companion], is_draft: bool) {
        self.open(path, None, companions, is_draft);
        self.follow_imports(0);
    }

    pub fn load_text(&mut self, name: &str, text: &str, folder: &Path) {
        let fits = text.len() <= MAX_FILE_BYTES;
        let id = self.sources.add(name, None, if fits { normalize(text) } else { String::new() });
        if !fits {
            self.sink.push(too_large(name, start_of(id)));
        }
        self.parse(id, folder);
        self.follow_imports(0);
    }

    /// The files that were loaded: imports first, the root last.
    pub fn take_modules(&mut self) -> Vec<Module> {
        origins::settle(std::mem::take(&mut self.finished), &self.edges, &mut self.sink)
    }

    /// Finishes the open files but for the first `depth`.
    pub(super) fn follow_imports(&mut self, depth: usize) {
        while let Some(open) = self.chain[depth..].last_mut() {
            let Some(import) = open.file.imports.get(open.next_import).cloned() else {
                self.finished.extend(self.chain.pop().map(|open| open.file));
                continue;
            };
            open.next_import += 1;
            let (from, path) =
                (open.file.id, open.folder.join(import.path.trim_start_matches("./")));
            let companions = import.companions.iter();
            let companions: Vec<_> = companions
                .map(|(name, at)| Companion::named(name, &open.folder, Some(*at)))
                .collect();
            let importer = self.chain.len() - 1;
            let cycle_start = |id| self.chain.iter().position(|open| open.file.id == id);
            let to = match self.seen.get(&self.files.identity(&path)) {
                Some(&Some(id)) if let Some(start) = cycle_start(id) => {
                    self.report_cycle(start, &import);
                    continue;
                }
                Some(&known) => known,
                None => self.open(&path, Some(import.path_span), &companions, false),
            };
            match to {
                Some(to) => self.edges.push(ImportEdge { from, to, module: import.module }),
                None => self.chain[importer].file.damage.lost_any_name = true,
            }
        }
    }

    fn open(
        &mut self,
        path: &Path,
        import: Option<Span>,
        companions: &[Companion],
        is_draft: bool,
    ) -> Option<FileId> {
        let first = FileId(self.sources.files().len());
        let original = read_from(self.files, path, import, &mut self.sources, &mut self.sink);
        // The file of its nodes may import it in turn.
        self.seen.insert(self.files.identity(path), original);
        let id = original.and_then(|original| self.translate(original, companions, is_draft));
        if let Some(import) = import {
            self.sources.note_import(first, import);
        }
        self.seen.insert(self.files.identity(path), id);
        self.parse(id?, path.parent().unwrap_or(Path::new("")));
        id
    }

    pub(super) fn parse(&mut self, id: FileId, folder: &Path) {
        let file = match self.sample.is_none().then(|| Sample::take(id, &self.sources)).flatten() {
            Some((sample, start)) => {
                self.sample = Some(sample);
                start
            }
            None => syntax::parse(id, &self.sources, &mut self.sink),
        };
        self.chain.push(OpenFile { file, folder: folder.to_owned(), next_import: 0 });
    }

    fn report_cycle(&mut self, start: usize, import: &Import) {
        let first = &self.chain[start];
        let message = format!("this import makes a cycle: {} imports itself", quoted(&import.path));
        let mut diagnostic = Diagnostic::new(Code::ImportCycle, import.path_span, message).help(
            "remove this import, and move what the files share into a file that imports neither",
        );
        if start + 1 < self.chain.len() {
            let span = first.file.imports[first.next_import - 1].path_span;
            diagnostic = diagnostic.secondary(span, "the cycle starts here");
        }
        self.sink.push(diagnostic);
    }
}
