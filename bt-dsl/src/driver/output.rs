//! Writes an output file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path`, or the one that it links to, in one step. A file that has these
/// contents already keeps its time, so that nothing is rebuilt because of it.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must not be replaced, and a folder gives its own error.
        return std::fs::write(path, contents);
    } else if std::fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let create = |temporary: &Path| std::fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    file.write_all(contents)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
