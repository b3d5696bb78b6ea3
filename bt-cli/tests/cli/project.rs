//! A temporary folder of files, and `btc` run inside it.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const AGENT: &str = "agent Bot { query hurt() -> bool; effect say(n: i32); action walk(); }\n";

pub struct Project(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_btc"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn btc(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        Run {
            status: output.status.code().expect("btc was killed by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What `btc check` finds in a file, each as `file:line:column code message`.
    pub fn findings(&self, name: &str) -> Vec<String> {
        let run = self.btc(&format!("check --format json {name}"));
        assert_eq!(run.stderr, "");
        let finding = |line| {
            let object: serde_json::Value = serde_json::from_str(line).unwrap();
            let text = |key: &str| object[key].as_str().unwrap();
            let place = format!("{}:{}:{}", text("file"), object["line"], object["column"]);
            format!("{place} {} {}", text("code"), text("message"))
        };
        run.stdout.lines().map(finding).collect()
    }
}

impl Run {
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""), "{}", self.stdout);
        self.stdout
    }

    #[track_caller]
    pub fn fails_with(&self, message: &str) {
        assert_eq!(self.status, 1, "{self:#?}");
        assert!(self.stderr.contains(message), "no {message:?} in:\n{}", self.stderr);
    }
}

/// A project whose `main.bt` is `AGENT`, then `text`.
pub fn with_agent(text: &str) -> Project {
    Project::new(&[("main.bt", &format!("{AGENT}{text}"))])
}

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
