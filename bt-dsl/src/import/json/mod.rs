//! JSON files: our own format, or behavior3's.

mod parse;
mod plain;
pub mod value;

use super::common::{self, findings::Findings};
use super::{Converted, behavior3};
use crate::diagnostic::Sink;
use crate::source::{FileId, Sources};

pub fn convert(file: FileId, sources: &mut Sources, sink: &mut Sink) -> Option<Converted> {
    let mut findings = Findings::default();
    let stem = common::file_stem(&sources[file]);
    let document = parse::parse(file, &sources[file], &mut findings).and_then(|json| {
        // The editor's own `.b3` file holds the project under `data`.
        let project = json.get("data").unwrap_or(&json);
        if json.get("type").is_none()
            && ["trees", "nodes"].iter().any(|it| project.get(it).is_some())
        {
            behavior3::translate(project, &stem, &mut findings)
        } else if ["type", "child", "children"].iter().any(|key| json.get(key).is_some()) {
            Some(plain::translate(&json, &stem, &mut findings))
        } else {
            let help =
                "a tree is an object with a `type`, or a behavior3 export with `nodes` or `trees`";
            findings.malformed(json.span, "this JSON is no behavior tree", help);
            None
        }
    });
    common::finish(document, findings, sink)
}
