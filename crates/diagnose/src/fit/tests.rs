//! Holds the bounds and the first fit against trying every packing.

use proptest::{
    collection::vec,
    prelude::*,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

use super::packing::{Fit, Item, Packing};

const BINS: usize = 4;

fn packings() -> impl Strategy<Value = Packing> {
    let domains = || vec(prop::option::weighted(0.9, 0..3_usize), BINS);
    let counts = (1..4_u32).prop_flat_map(|count| (Just(count), 0..=count));
    let limits =
        (vec(prop::bool::weighted(0.85), BINS), prop::bool::weighted(0.2), prop::option::weighted(0.15, domains()));
    let item = (vec(0..6_i128, 2), counts, limits).prop_map(|(size, (count, min), (allowed, has_slot, within))| Item {
        size,
        count,
        min,
        allowed,
        slots: Vec::from_iter(has_slot.then_some(0)),
        within,
    });
    (vec(item, 1..4), vec(vec(2..11_i128, 2), BINS), domains(), 0..4_u32).prop_map(|(items, bins, slot, spare)| {
        let (least, most) = items.iter().fold((0, 0), |(least, most), item| (least + item.min, most + item.count));
        Packing { together: u32::saturating_sub(most, spare).max(least), items, bins: bins.into(), slots: vec![slot] }
    })
}

/// `placed` has the item and the bin of each copy so far. The next copy is of `item` or a later one.
fn can_be_completed(packing: &Packing, placed: &mut Vec<(usize, usize)>, item: usize) -> bool {
    let Some(this) = packing.items.get(item) else { return placed.len() >= packing.together as usize };
    let own: Vec<_> = placed.iter().filter(|(other, _)| *other == item).map(|(_, bin)| *bin).collect();
    if own.len() >= this.min as usize && can_be_completed(packing, placed, item + 1) {
        return true;
    }
    (own.last().copied().unwrap_or(0)..BINS).any(|bin| {
        let used = |dimension: usize| -> i128 {
            placed.iter().filter(|(_, at)| *at == bin).map(|(other, _)| packing.items[*other].size[dimension]).sum()
        };
        let slot = &packing.slots[0];
        let conflicts = |(other, at): &(usize, usize)| {
            !packing.items[*other].slots.is_empty() && slot[bin].is_some() && slot[*at] == slot[bin]
        };
        let is_possible = own.len() < this.count as usize
            && this.allowed[bin]
            && (0..2).all(|dimension| used(dimension) + this.size[dimension] <= packing.bins[bin][dimension])
            && (this.slots.is_empty() || !placed.iter().any(conflicts))
            && this.within.as_ref().is_none_or(|of| of[bin].is_some() && own.iter().all(|at| of[*at] == of[bin]));
        placed.push((item, bin));
        let is_complete = is_possible && can_be_completed(packing, placed, item);
        placed.pop();
        is_complete
    })
}

#[test]
fn yes_and_no_agree_with_exhaustive_packing_and_few_stay_undecided() {
    const CASES: usize = 5000;
    let mut runner = TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() });
    let (mut fitting, mut undecided) = (0, 0);
    for _ in 0..CASES {
        let packing = packings().new_tree(&mut runner).unwrap().current();
        let fits = can_be_completed(&packing, &mut Vec::new(), 0);
        fitting += usize::from(fits);
        match packing.fit() {
            Fit::Undecided => undecided += 1,
            decided => assert_eq!(decided == Fit::Yes, fits, "{packing:?}"),
        }
    }
    assert!((CASES / 5..CASES * 4 / 5).contains(&fitting), "{fitting} fit");
    assert!(undecided < CASES / 20, "{undecided} are undecided");
}
