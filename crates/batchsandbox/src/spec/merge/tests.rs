use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use super::{steps::STEPS_PER_ELEMENT, *};

fn names(prefix: &'static str, count: usize) -> impl DoubleEndedIterator<Item = String> {
    (0..count).map(move |index| format!("{prefix}{index}"))
}

fn variables(prefix: &'static str, count: usize) -> Vec<Value> {
    names(prefix, count).map(|name| json!({"name": name})).collect()
}

/// A container and a patch for it, with one directive or list strategy at this scale.
fn case(shape: usize, old: usize, new: usize) -> (Value, Value) {
    let (args, others) = (Vec::from_iter(names("a", old)), Vec::from_iter(names("b", new)));
    let fields: Value = names("a", old).map(|name| (name, 1)).collect();
    let reversed = Vec::from_iter(variables("a", old).into_iter().rev());
    match shape {
        0 => (json!({"args": args}), json!({"$deleteFromPrimitiveList/args": others})),
        1 => (json!({"extra": fields}), json!({"extra": {"$retainKeys": ([others, args].concat())}})),
        2 => (json!({"env": variables("a", old)}), json!({"env": variables("b", new)})),
        3 => (json!({"env": variables("a", old)}), json!({"$setElementOrder/env": reversed, "env": reversed})),
        _ => (json!({"metadata": {"finalizers": args}}), json!({"metadata": {"finalizers": others}})),
    }
}

/// Whether the merge succeeds when the patch names the container so many times, and its steps for each element.
fn cost((mut container, mut patch): (Value, Value), repeats: usize) -> (Result<(), Problem>, usize) {
    (container["name"], patch["name"]) = ("c".into(), "c".into());
    let (base, patch) =
        (json!({"spec": {"containers": [container]}}), json!({"spec": {"containers": vec![patch; repeats]}}));
    let (steps, size) = (Steps::allowed_for(&base, &patch), steps::size(&base) + steps::size(&patch));
    (merge_counting(base, &patch, &Place::Root("patch"), &steps).map(drop), steps.taken().div_ceil(size))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 60, ..ProptestConfig::default() })]

    #[test]
    fn an_ordinary_patch_takes_few_steps_each(shape in 0..5_usize, old in 0..900_usize, new in 0..900_usize) {
        let (result, steps) = cost(case(shape, old, new), 1);
        prop_assert!(result.is_ok() && (1..10).contains(&steps), "{:?} after {} steps each", result, steps);
    }

    #[test]
    fn no_repetition_takes_much_more_than_the_limit(shape in 0..5_usize, old in 0..300_usize, repeats in 1..300_usize) {
        prop_assert!(cost(case(shape, old, 0), repeats).1 < STEPS_PER_ELEMENT + 10);
    }
}

#[test]
fn a_patch_that_goes_through_one_list_again_and_again_is_refused() {
    let (result, steps) = cost(case(2, 5000, 0), 5000);
    assert!(result.unwrap_err().message.contains("limit of 24 steps") && steps <= STEPS_PER_ELEMENT + 1);
    assert_eq!(cost(case(2, 5000, 0), 3).0, Ok(()));
}
