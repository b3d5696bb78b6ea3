//! Tells which of the checker's findings only follow from a syntax error.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::Sources;
use crate::syntax::Module;

pub fn is_echo(diagnostic: &Diagnostic, modules: &[Module], sources: &Sources) -> bool {
    let about_a_name =
        matches!(diagnostic.code, Code::UnknownName | Code::WrongKind | Code::MissingAgent);
    let name = sources.text(diagnostic.span).trim_start_matches("r#");
    modules.iter().map(|module| &module.file.damage).any(|damage| {
        // A warning reasons about the whole tree, which is not all there.
        damage.any && !diagnostic.is_error()
            || about_a_name && (damage.lost_any_name || damage.names.contains(name))
            || damage.spans.iter().any(|span| span.contains(diagnostic.span))
    })
}
