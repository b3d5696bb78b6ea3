//! Reads a trace line by line, as far as it is whole.

use super::recording::Recording;
use bt_runtime::recorder::format::{FORMAT, Step, VERSION};
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

const MAX_LINE_BYTES: u64 = 256 << 20;
const NO_TRACE: &str = "this is not a trace; a `Recorder` or `btc test --trace` writes one";

/// The recordings in one file.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    pub recordings: Vec<Recording>,
    /// The number of the last line, if it is incomplete and was left out.
    pub cut_line: Option<usize>,
}

/// An error is a whole message, with the file and the line.
pub fn read(path: &Path) -> Result<Trace, String> {
    let name = path.display();
    let unreadable = |error: std::io::Error| format!("cannot read `{name}`: {}", error.kind());
    let mut reader = BufReader::new(std::fs::File::open(path).map_err(|error| {
        let is_missing = error.kind() == std::io::ErrorKind::NotFound;
        if is_missing { format!("cannot read `{name}`: no such file") } else { unreadable(error) }
    })?);
    let (mut trace, mut buffer) = (Trace::default(), Vec::new());
    for number in 1.. {
        buffer.clear();
        let mut limited = reader.by_ref().take(MAX_LINE_BYTES);
        if limited.read_until(b'\n', &mut buffer).map_err(unreadable)? == 0 {
            break;
        } else if limited.limit() == 0 {
            let limit = MAX_LINE_BYTES >> 20;
            return Err(format!("{name}:{number}: the line is past the limit of {limit} MiB"));
        }
        let line = buffer.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&buffer);
        // After a power cut, a file system may pad the file with zeros.
        let end = line.iter().rposition(|byte| *byte != 0 && !byte.is_ascii_whitespace());
        let Some(end) = end else { continue };
        if let Some(cut) = trace.cut_line {
            let has_begun = !trace.recordings.is_empty();
            let cause =
                if has_begun { "the line is incomplete, but is not the last" } else { NO_TRACE };
            return Err(format!("{name}:{cut}: {cause}"));
        }
        match trace.add(&line[..=end]) {
            Ok(()) => {}
            Err(Fault::Incomplete) => trace.cut_line = Some(number),
            Err(Fault::Wrong(cause)) => return Err(format!("{name}:{number}: {cause}")),
        }
    }
    match (trace.recordings.is_empty(), trace.cut_line) {
        (false, _) => Ok(trace),
        (true, Some(cut)) => Err(format!("{name}:{cut}: the trace is cut off within its header")),
        (true, None) => Err(format!("`{name}` is empty, so it is not a trace")),
    }
}

enum Fault {
    Incomplete,
    Wrong(String),
}

/// What every version's header has, and no step.
#[derive(Deserialize)]
struct Signature {
    format: Option<String>,
    version: Option<u64>,
}

impl Trace {
    fn add(&mut self, line: &[u8]) -> Result<(), Fault> {
        let Some(recording) = self.recordings.last_mut() else {
            let mentions_format = line.windows(FORMAT.len()).any(|part| part == FORMAT.as_bytes());
            let could_be_header = mentions_format || br#"{"format":"bt-trace"#.starts_with(line);
            return if could_be_header { self.begin(line) } else { Err(wrong(NO_TRACE)) };
        };
        match serde_json::from_slice::<Step>(line) {
            Ok(step) => recording.add(step).map_err(Fault::Wrong),
            Err(error) => match serde_json::from_slice(line) {
                Ok(Signature { format: Some(_), .. }) => self.begin(line),
                _ => Err(error.into()),
            },
        }
    }

    fn begin(&mut self, line: &[u8]) -> Result<(), Fault> {
        let Signature { format, version } = serde_json::from_slice(line)?;
        if format.as_deref() != Some(FORMAT) {
            return Err(wrong(NO_TRACE));
        } else if let Some(version) = version.filter(|&version| version != VERSION) {
            let known = format!("this btc reads version {VERSION}");
            return Err(Fault::Wrong(format!("the trace is of version {version}, and {known}")));
        }
        self.recordings.push(Recording::new(serde_json::from_slice(line)?).map_err(Fault::Wrong)?);
        Ok(())
    }
}

fn wrong(cause: &str) -> Fault {
    Fault::Wrong(cause.into())
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return Fault::Incomplete;
        }
        // serde_json saw one line, so its line number would mislead.
        Fault::Wrong(error.to_string().replace(" at line 1 column ", " at column "))
    }
}
