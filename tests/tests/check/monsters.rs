//! Monsters written out as trees.

use bt_cli::interpreter::run_scenario;
use bt_dsl::check::expand_monsters;
use bt_dsl::driver::Compilation;
use bt_dsl::program::Program;
use bt_tests::cases::{compile as compile_case, workspace};

use crate::compile;

/// Each tree's nodes, with their children and expressions, and what it stores.
fn shape(program: &Program) -> Vec<String> {
    let nodes = program.trees.iter().flat_map(|tree| &tree.nodes);
    let fields = program.trees.iter().flat_map(|tree| &tree.fields);
    let nodes = nodes.map(|node| format!("{:?} {:?}", node.kind, node.children));
    nodes
        .chain(fields.map(|field| format!("{:?} {:?} {}", field.ty, field.initial, field.public)))
        .collect()
}

#[test]
fn an_expanded_monster_is_the_same_tree() {
    for name in ["tick.bt", "think.bt", "splices.bt"] {
        let original = compile_case(&workspace().join("tests/cases/monsters").join(name));
        let text = expand_monsters(Compilation::ROOT, &original.sources, &original.program);
        assert!(!text.lines().any(|line| line.starts_with("monster ")), "{text}");
        let expanded = compile(&text);
        assert_eq!(expanded.report(), "", "{text}");
        assert_eq!(shape(&expanded.program), shape(&original.program), "{name}");
        assert_eq!(expanded.program.scenarios.len(), original.program.scenarios.len());
        for scenario in &expanded.program.scenarios {
            assert!(run_scenario(&expanded.program, scenario).is_ok(), "{}", scenario.item.name);
        }
    }
}

#[test]
fn no_setting_changes_the_shape() {
    let nodes = |settings: &str| {
        let program = compile(&format!("monster M {{ {settings} }}")).program;
        let kinds = program.trees[0].nodes.iter();
        kinds
            .map(|node| (std::mem::discriminant(&node.kind), node.children.clone()))
            .collect::<Vec<_>>()
    };
    let tuned =
        "patrol = false; think_interval = 0s; move_interval = 0s; stagger = 0; leash_radius = 9;";
    assert!(nodes("").len() > 1);
    assert_eq!(nodes(tuned), nodes(""));
}
