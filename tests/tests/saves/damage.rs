//! A save that is cut short or edited gives an error or a tree that works.

use crate::game::{Veteran, play_on, states};
use bt_runtime::Loaded;
use bt_runtime::support::Random;
use serde_json::{Value, json};

fn state(wanted: &str) -> Value {
    serde_json::to_value(states().find(|(name, _)| *name == wanted).unwrap().1).unwrap()
}

fn error_of(save: Value) -> String {
    serde_json::from_value::<Veteran>(save).unwrap_err().to_string()
}

/// A tree that loads must play without a panic, and be a state that saves and loads again.
fn assert_works(tree: Veteran) {
    let again: Veteran = postcard::from_bytes(&postcard::to_allocvec(&tree).unwrap()).unwrap();
    assert_eq!(play_on(again), play_on(tree));
    let path: Vec<_> = tree.active_path().collect();
    assert!(path.iter().all(|node| node.parent().is_none_or(|parent| path.contains(&parent))));
}

#[test]
fn a_save_that_is_cut_short_is_an_error() {
    let (_, tree) = states().nth(2).unwrap();
    let (text, bytes) = (serde_json::to_vec(&tree).unwrap(), postcard::to_allocvec(&tree).unwrap());
    assert!(
        (0..text.len()).all(|end| serde_json::from_slice::<Loaded<Veteran>>(&text[..end]).is_err())
    );
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Veteran>(&bytes[..end]).is_err()));
}

#[test]
fn edited_json_is_an_error_or_a_tree_that_works() {
    let saves: Vec<_> = states().map(|(_, tree)| serde_json::to_value(tree).unwrap()).collect();
    let (mut random, mut loaded) = (Random::new(1), 0);
    for round in 0..3000 {
        let mut save = saves[round % saves.len()].clone();
        for _ in 0..random.u32(1, 3) {
            let donor = &saves[below(&mut random, saves.len())];
            edit(&mut save, donor, &mut random);
        }
        if let Ok(Loaded::<Veteran> { tree, .. }) = serde_json::from_value(save) {
            assert_works(tree);
            loaded += 1;
        }
    }
    assert!((100..2900).contains(&loaded), "{loaded} of the edited saves loaded");
}

#[test]
fn edited_postcard_is_an_error_or_a_tree_that_works() {
    let saves: Vec<_> = states().map(|(_, tree)| postcard::to_allocvec(&tree).unwrap()).collect();
    let (mut random, mut loaded) = (Random::new(2), 0);
    for round in 0..3000 {
        let mut bytes = saves[round % saves.len()].clone();
        let at = below(&mut random, bytes.len());
        bytes[at] =
            [0, 1, 255, bytes[at].wrapping_add(1), random.u32(0, 256) as u8][below(&mut random, 5)];
        if let Ok(tree) = postcard::from_bytes(&bytes) {
            assert_works(tree);
            loaded += 1;
        }
    }
    assert!((100..2900).contains(&loaded), "{loaded} of the edited saves loaded");
}

fn below(random: &mut Random, end: usize) -> usize {
    random.u64(0, end as u64) as usize
}

/// Changes one part, somewhere down a random path, or takes it from another save.
fn edit(value: &mut Value, donor: &Value, random: &mut Random) {
    match (value, below(random, 8)) {
        (Value::Object(map), choice) if !map.is_empty() => {
            let key = map.keys().nth(below(random, map.len())).unwrap().clone();
            match choice {
                0 => drop(map.remove(&key)),
                1 => map.extend(
                    donor
                        .as_object()
                        .cloned()
                        .unwrap_or_default()
                        .into_iter()
                        .skip(below(random, 12))
                        .take(1),
                ),
                _ => edit(&mut map[&key], &donor[&key], random),
            }
        }
        (Value::Array(list), choice) if !list.is_empty() => {
            let at = below(random, list.len());
            match choice {
                0 | 1 => drop(list.remove(at)),
                2 | 3 => list.insert(at + 1, json!(random.u32(0, 50))),
                _ => edit(&mut list[at], &donor[at], random),
            }
        }
        (Value::Bool(flag), _) => *flag = !*flag,
        (value, 0 | 1) => *value = donor.clone(),
        (value, _) => {
            let odd = [
                json!(0),
                json!(random.u32(0, 50)),
                json!(u64::MAX),
                json!(-1),
                json!(true),
                json!(null),
                json!("NaN"),
            ];
            *value = odd[below(random, odd.len())].clone();
        }
    }
}

#[test]
fn each_impossible_state_is_refused_with_its_cause() {
    let cases = [
        ("loop_and_let", ".remaining", json!(0), "`@repeat(5)`"),
        ("parallel_and_binding", ".successes", json!(2), "`parallel(2)`"),
        ("parallel_and_binding", ".fired", json!(u64::MAX - 1), "`@service"),
        ("parallel_and_binding", ".chosen", json!(7), "`selector`"),
        ("parallel_and_binding", ".abort_pending", json!(true), "node 0"),
        ("action_memory", ".place", json!(0), "`sequence(resume)`"),
        ("delayed_finish", ".verdict", json!(null), "`simple_parallel"),
        ("pending_race", ".verdict", json!(null), "`race`"),
        ("pending_observer", ".chosen", json!(1), "`selector`"),
    ];
    for (name, suffix, value, cause) in cases {
        let mut save = state(name);
        let mut cells = save["nodes"].as_object_mut().unwrap().iter_mut();
        *cells.find(|(key, _)| key.ends_with(suffix)).unwrap().1 = value;
        let error = error_of(save);
        assert!(error.contains("is damaged") && error.contains(cause), "{name}{suffix}: {error}");
    }
}

#[test]
fn what_runs_and_what_is_stored_must_agree() {
    let (mut no_leaf, mut no_memory, mut idle) =
        (state("action_memory"), state("action_memory"), state("action_memory"));
    no_leaf["running"].as_array_mut().unwrap().pop();
    assert!(error_of(no_leaf).contains("`running`"));
    no_memory["nodes"].as_object_mut().unwrap().retain(|key, _| !key.contains("memory"));
    assert!(error_of(no_memory).contains("memory: Route\" is missing"));
    idle["running"] = json!([]);
    assert!(error_of(idle).contains("not running"));
}

#[test]
fn a_later_format_is_named() {
    let mut save = state("new");
    save["format"] = json!(2);
    assert!(error_of(save).contains("has format 2"));
}

#[test]
fn a_race_that_a_pending_abort_has_half_stopped_is_no_damage() {
    let (_, tree) = states().find(|(name, _)| *name == "half_stopped_race").unwrap();
    assert!(tree.active_path().to_string().ends_with("race > swing()"));
    assert_eq!(serde_json::from_value::<Veteran>(state("half_stopped_race")).unwrap(), tree);
}
