//! The formatter, on random programs with random white space and comments.

use crate::mutation::Dice;
use bt_dsl::format::format;
use bt_dsl::syntax::lexer::{TokenKind, lex};
use bt_tests::{cases, random};

#[test]
fn formatting_keeps_the_tokens_and_the_comments_and_is_idempotent() {
    let files = cases::scenario_files().into_iter().map(|path| cases::read(&path));
    for (text, seed) in random::seeds(60).map(random::program).chain(files).zip(0..) {
        assert_formats_soundly(&text);
        let untidy = scatter(&text, &mut Dice(seed));
        assert_ne!(assert_formats_soundly(&untidy), untidy, "it was taken for a syntax error");
    }
}

#[test]
fn a_formatted_program_has_the_same_nodes() {
    for text in random::seeds(20).map(random::program) {
        let nodes = |text: &str| {
            let trees = random::compile(text).program.trees;
            let nodes = trees.iter().flat_map(|tree| &tree.nodes);
            // A long text is cut short, at a place that depends on its spaces.
            let start = |text: &str| text.replace(' ', "").chars().take(100).collect::<String>();
            nodes.map(|node| (start(&node.text), node.children.clone())).collect::<Vec<_>>()
        };
        assert_eq!(nodes(&format(&scatter(&text, &mut Dice(0)))), nodes(&text));
    }
}

#[test]
fn a_dot_before_a_comment_is_not_joined_to_a_number() {
    let text = "const A: i32 = 10 . /* a */ min(3);\n";
    assert_eq!(assert_formats_soundly(text), text);
}

#[test]
fn a_semicolon_that_joins_the_line_of_a_comment_is_spaced_at_once() {
    let formatted = assert_formats_soundly("const A: i32 = 10\n/* a */\n;\n");
    assert_eq!(formatted, "const A: i32 = 10\n    /* a */ ;\n");
}

/// Gives the formatted text.
pub fn assert_formats_soundly(text: &str) -> String {
    let formatted = format(text);
    assert_eq!(tokens(&formatted), tokens(text), "{text}\n{formatted}");
    let again = format(&formatted);
    let changed = formatted.lines().zip(again.lines()).find(|(first, second)| first != second);
    assert!(
        again == formatted,
        "a second pass changed {changed:?} in:\n{formatted}\nfrom:\n{text}"
    );
    formatted
}

/// Comments included. The `>=` in `Option<f32>= None` is two tokens.
fn tokens(text: &str) -> Vec<&str> {
    let split = |token| if token == ">=" { vec![">", "="] } else { vec![str::trim_end(token)] };
    lex(text).into_iter().flat_map(|token| split(token.text(text))).collect()
}

fn scatter(text: &str, dice: &mut Dice) -> String {
    let gaps =
        ["\n", "\n\n\n", "\t", " /* a */ ", " // b \n", "\n// c\n\n", "\n/* d\n */", "\n/// e\n"];
    let rarity = [3, 15, 100][dice.below(3)];
    let mut scattered = String::new();
    for token in lex(text) {
        scattered += if dice.below(rarity) == 0 { *dice.pick(&gaps) } else { " " };
        scattered += token.text(text);
        scattered += if token.kind == TokenKind::Comment { "\n" } else { "" };
    }
    scattered
}
