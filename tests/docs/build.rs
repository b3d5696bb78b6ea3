//! Turns the examples on each page into tests.
//!
//! | Fence | Test |
//! |---|---|
//! | `rust` | A doctest. |
//! | `bt` | A whole program: it has no warning, and its tests pass, interpreted and compiled. |
//! | `bt guard.bt` | The same, and the page's other examples can use it by that name. |
//! | `bt interpreted` | It names Rust types that the page does not define, so it is not compiled. |
//! | `bt rejected` | The compiler must refuse it. |

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");

    let mut pages = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs"))? {
        pages.push(entry?.path());
    }
    // The examples in errors.md are wrong on purpose, and have a test of their own.
    pages.retain(|page| page.extension() == Some("md".as_ref()) && !page.ends_with("errors.md"));
    pages.sort();

    let mut tests = String::new();
    for page in &pages {
        write_page_module(page, &out, &mut tests)?;
    }
    Ok(fs::write(out.join("pages.rs"), tests)?)
}

fn write_page_module(page: &Path, out: &Path, tests: &mut String) -> Result {
    let stem = page.file_stem().unwrap_or_default().to_string_lossy();
    let module = stem.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
    let folder = out.join(&module);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;

    let Page { blocks, links } = Page::parse(&fs::read_to_string(page)?);
    writeln!(tests, "mod {module}_md {{")?;
    writeln!(tests, "#[test] fn links() {{ crate::assert_links_exist({page:?}, &{links:?}) }}")?;
    for Block { line, words, code } in &blocks {
        let has = |word| words.iter().any(|it| it == word);
        if words.is_empty() {
            writeln!(tests, "#[test] fn line_{line}() {{ panic!(\"a fence needs a language\") }}")?;
        } else if words[0] == "rust" {
            let folder = folder.to_string_lossy().escape_default().to_string();
            let code = code.replace("behavior_tree!(\"", &format!("behavior_tree!(\"{folder}/"));
            let doc = format!("```{}\n{code}```", words.join(","));
            writeln!(tests, "#[cfg(doctest)] #[doc = {doc:?}] mod line_{line} {{}}")?;
        } else if words[0] == "bt" {
            let name = words.iter().find(|word| word.ends_with(".bt"));
            let file = folder.join(name.cloned().unwrap_or(format!("line_{line}.bt")));
            fs::write(&file, code)?;
            let check = if has("rejected") { "assert_rejected" } else { "assert_passes" };
            writeln!(tests, "#[test] fn line_{line}() {{ crate::{check}({file:?}) }}")?;
            if !has("rejected") && !has("interpreted") {
                let trees = format!("bt_runtime::behavior_tree!({file:?});");
                writeln!(tests, "#[cfg(test)] mod line_{line} {{ {trees} }}")?;
            }
        }
    }
    Ok(writeln!(tests, "}}")?)
}

#[derive(Default)]
struct Page {
    blocks: Vec<Block>,
    links: Vec<String>,
}

struct Block {
    line: usize,
    /// What follows the opening fence.
    words: Vec<String>,
    code: String,
}

impl Page {
    fn parse(text: &str) -> Self {
        let mut page = Self::default();
        let mut events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
        while let Some((event, range)) = events.next() {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    let words = info.split([' ', ',']).filter(|word| !word.is_empty());
                    let code = events.by_ref().map_while(|(event, _)| match event {
                        Event::Text(code) => Some(code.into_string()),
                        _ => None,
                    });
                    page.blocks.push(Block {
                        line: text[..range.start].lines().count() + 1,
                        words: words.map(String::from).collect(),
                        code: code.collect(),
                    });
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                _ => {}
            }
        }
        page
    }
}
