//! A user's crate, written under the target folder and built by a cargo of its own.
//!
//! All consumers share one target folder and the workspace's lock file, so that the compiler is
//! built once and nothing is downloaded.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::cases::{files_below, read, workspace};

/// A crate outside the workspace.
pub struct Consumer {
    folder: PathBuf,
}

impl Consumer {
    /// Copies `tests/consumers/NAME`. Its `Cargo.toml.in` becomes the manifest, with `$WORKSPACE`
    /// replaced.
    pub fn new(name: &str) -> Self {
        let consumer = Consumer { folder: shared_folder().join(name) };
        let template = workspace().join("tests/consumers").join(name);
        let root = workspace().display().to_string().replace('\\', "/");
        for path in files_below(&template) {
            let text = read(&path).replace("$WORKSPACE", &root);
            match path.strip_prefix(&template).expect("it is below the template") {
                manifest if manifest == "Cargo.toml.in" => consumer.write("Cargo.toml", &text),
                other => consumer.write(other, &text),
            }
        }
        consumer.write("Cargo.lock", &read(&workspace().join("Cargo.lock")));
        consumer
    }

    /// The path of one of its files.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.folder.join(relative)
    }

    /// Writes one of its files. An equal file is left alone, so that cargo does not build again.
    pub fn write(&self, relative: impl AsRef<Path>, text: &str) {
        let path = self.path(relative);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(path.parent().expect("a file has a folder")).expect("a new folder");
            fs::write(&path, text).expect("a writable target folder");
        }
    }

    /// Runs cargo with these space-separated arguments. It must succeed; gives its standard output.
    pub fn cargo(&self, arguments: &str) -> String {
        self.try_cargo(arguments).unwrap_or_else(|report| {
            panic!("`cargo {arguments}` failed in {}:\n{report}", self.folder.display())
        })
    }

    /// Cargo's standard output or, if it fails, all that it wrote.
    pub fn try_cargo(&self, arguments: &str) -> Result<String, String> {
        let Output { status, stdout, stderr } = Command::new(env!("CARGO"))
            .args(arguments.split(' '))
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", shared_folder().join("target"))
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TERM_COLOR", "never")
            .output()
            .expect("cargo starts");
        let [stdout, stderr] = [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes));
        if status.success() { Ok(stdout.into_owned()) } else { Err(format!("{stdout}\n{stderr}")) }
    }

    /// Requires that clippy has nothing to say about any of its targets.
    pub fn assert_clippy_is_silent(&self) {
        self.cargo("clippy --all-targets -- -D warnings");
    }
}

/// `target/consumers`, found from the running test, which is in `target/debug/deps`.
fn shared_folder() -> PathBuf {
    let test = std::env::current_exe().expect("the test has a path");
    test.ancestors().nth(3).expect("the test is in a target folder").join("consumers")
}
