//! Tests of the README and docs/. `build.rs` writes one for each example.
#![cfg(any(test, doctest))]

mod coverage;

use bt_dsl::driver::{compile_file, with_big_stack};
use std::path::Path;

include!(concat!(env!("OUT_DIR"), "/pages.rs"));

fn assert_passes(file: &str) {
    let compilation = compile_file(Path::new(file));
    assert!(compilation.diagnostics.is_empty(), "{}", compilation.report());
    let program = &compilation.program;
    for scenario in &program.scenarios {
        if let Err(failure) =
            with_big_stack(|| bt_cli::interpreter::run_scenario(program, scenario))
        {
            panic!("{}: {}\n{}", scenario.item.name, failure.message, failure.details);
        }
    }
}

fn assert_rejected(file: &str) {
    assert!(compile_file(Path::new(file)).has_errors(), "{file} was accepted");
}

fn assert_links_exist(page: &str, links: &[&str]) {
    for link in links.iter().filter(|link| !link.contains("://")) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let page = Path::new(page);
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        assert!(target.exists(), "{link} does not exist");
        if !anchor.is_empty() {
            let text = std::fs::read_to_string(target).unwrap();
            let mut headings = text.lines().filter(|line| line.starts_with('#'));
            assert!(headings.any(|line| anchor_of(line) == anchor), "{link} names no heading");
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}
