//! Bin packing, as numbers. `No` rests on bounds that no packing can beat, and `Yes` on a packing that was found.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
};

/// What each bin has of each dimension.
pub type Bins = Vec<Vec<i128>>;

/// The most steps that the exact test of two items may take.
const MOST_STEPS: u64 = 5_000_000;

/// The domain of each bin, such as its zone. A bin that has none is in no conflict.
pub type Domains = Vec<Option<usize>>;

#[derive(Clone, Debug)]
pub struct Item {
    pub size: Vec<i128>,
    pub count: u32,
    pub min: u32,
    /// For each bin, whether it may go there.
    pub allowed: Vec<bool>,
    /// The indexes of the slots that each copy takes.
    pub slots: Vec<usize>,
    /// One of these must hold all copies.
    pub within: Option<Domains>,
}

#[derive(Clone, Debug)]
pub struct Packing {
    pub items: Vec<Item>,
    /// How many copies must be placed in all.
    pub together: u32,
    pub bins: Rc<Bins>,
    /// What only one copy can have in a domain, such as a host port.
    pub slots: Vec<Domains>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Yes,
    /// With the index of an item that falls short by itself, if one does.
    No(Option<usize>),
    Undecided,
}

/// How many copies of one size fit in a bin.
pub fn room(size: &[i128], free: &[i128]) -> u64 {
    // Most nodes of a busy cluster have no room, and that needs no division.
    if size.iter().zip(free).any(|(size, free)| *size > 0 && free < size) {
        return 0;
    }
    let each = size.iter().zip(free).filter(|(size, _)| **size > 0).map(|(size, free)| free / size);
    each.min().unwrap_or(i128::MAX).clamp(0, u32::MAX.into()) as u64
}

impl Item {
    fn rooms<'a>(&'a self, bins: &'a [Vec<i128>]) -> impl Iterator<Item = u64> + 'a {
        bins.iter().zip(&self.allowed).map(|(free, is_allowed)| if *is_allowed { room(&self.size, free) } else { 0 })
    }

    /// The domain that holds most copies, and how many.
    fn best_domain(&self, bins: &[Vec<i128>]) -> Option<(u64, usize)> {
        let mut totals = BTreeMap::<usize, u64>::new();
        for (room, domain) in self.rooms(bins).zip(self.within.as_ref()?) {
            domain.iter().for_each(|domain| *totals.entry(*domain).or_default() += room);
        }
        Some(totals.into_iter().map(|(domain, total)| (total, domain)).max().unwrap_or_default())
    }
}

/// How many copies fit, if each domain takes only one.
fn one_in_each(rooms: impl Iterator<Item = u64>, domains: &Domains) -> u64 {
    let mut used = HashSet::new();
    rooms.zip(domains).map(|(room, domain)| domain.map_or(room, |it| u64::from(room > 0 && used.insert(it)))).sum()
}

impl Packing {
    pub fn fit(&self) -> Fit {
        match self.items.iter().position(|item| self.most(item) < item.min.into()) {
            Some(index) => Fit::No(Some(index)),
            None if self.find_packing() => Fit::Yes,
            None if self.exceeds_a_bound() => Fit::No(None),
            None => Fit::Undecided,
        }
    }

    /// No more copies of an item fit, even with no other item.
    pub fn most(&self, item: &Item) -> u64 {
        let slots = item.slots.iter().filter_map(|slot| self.slots.get(*slot));
        let limits = slots.map(|domains| one_in_each(item.rooms(&self.bins), domains));
        limits.chain(item.best_domain(&self.bins).map(|(most, _)| most)).fold(item.rooms(&self.bins).sum(), u64::min)
    }

    /// How many copies of these items any packing has.
    fn required(&self, is_chosen: impl Fn(&Item) -> bool) -> u64 {
        let (chosen, others): (Vec<_>, Vec<_>) = self.items.iter().partition(|item| is_chosen(item));
        let left = u64::from(self.together).saturating_sub(others.iter().map(|item| u64::from(item.count)).sum());
        left.max(chosen.iter().map(|item| u64::from(item.min)).sum())
    }

    /// What each bin has of one dimension, or nothing if none of these items fits there.
    fn offered(&self, dimension: usize, is_chosen: impl Fn(&Item) -> bool) -> Vec<i128> {
        let amount = |(index, free): (usize, &Vec<i128>)| {
            let fits = |item: &Item| item.allowed.get(index) == Some(&true) && room(&item.size, free) > 0;
            free.get(dimension).copied().filter(|_| self.items.iter().any(|it| is_chosen(it) && fits(it))).unwrap_or(0)
        };
        self.bins.iter().enumerate().map(amount).collect()
    }

    fn exceeds_a_bound(&self) -> bool {
        let placeable: u64 = self.items.iter().map(|item| self.most(item).min(item.count.into())).sum();
        let lacks_slots = |(slot, domains): (usize, &Domains)| {
            let takes_it = |item: &Item| item.slots.contains(&slot);
            let may_use = |bin| self.items.iter().any(|item| takes_it(item) && item.allowed.get(bin) == Some(&true));
            let rooms = (0..self.bins.len()).map(|bin| if may_use(bin) { u32::MAX.into() } else { 0 });
            one_in_each(rooms, domains) < self.required(takes_it)
        };
        let mut pairs =
            self.items.iter().enumerate().flat_map(|(at, a)| self.items.iter().skip(at + 1).map(move |b| (a, b)));
        placeable < self.together.into()
            || (0..self.bins.first().map_or(0, Vec::len)).any(|dimension| self.lacks(dimension))
            || self.slots.iter().enumerate().any(lacks_slots)
            || pairs.any(|(a, b)| self.exclude_each_other(a, b))
    }

    /// Whether one dimension is too small for the sum, or has too few gaps for the copies above some size.
    fn lacks(&self, dimension: usize) -> bool {
        let size = |item: &Item| item.size.get(dimension).copied().unwrap_or(0);
        let mut thresholds: Vec<_> = self.items.iter().map(size).filter(|size| *size > 0).collect();
        thresholds.sort();
        let (mut sum, mut below) = (0_i128, 0);
        for threshold in thresholds {
            let required = i128::from(self.required(|item| size(item) >= threshold));
            let gaps = self.offered(dimension, |item| size(item) >= threshold).into_iter().map(|free| free / threshold);
            if gaps.fold(0, i128::saturating_add) < required {
                return true;
            }
            sum = sum.saturating_add(required.saturating_mul(threshold - std::mem::replace(&mut below, threshold)));
        }
        self.offered(dimension, |item| size(item) > 0).into_iter().fold(0, i128::saturating_add) < sum
    }

    /// Tries every way to spread the minimums of two items over the bins.
    fn exclude_each_other(&self, a: &Item, b: &Item) -> bool {
        let (a, b) = if a.min <= b.min { (a, b) } else { (b, a) };
        let steps: u64 = a.rooms(&self.bins).map(|room| room.min(a.min.into()) + 1).sum();
        if steps.saturating_mul(u64::from(a.min) + 1) > MOST_STEPS / self.items.len().pow(2) as u64 {
            return false;
        }
        // For each number of copies of `a` so far, the most of `b` beside them.
        let mut best = vec![Some(0)];
        best.resize(a.min as usize + 1, None);
        for ((free, room_for_a), allows_b) in self.bins.iter().zip(a.rooms(&self.bins)).zip(&b.allowed) {
            let before = best.clone();
            for copies in 0..=room_for_a.min(a.min.into()) {
                let left: Vec<_> =
                    free.iter().zip(&a.size).map(|(free, size)| free - size * i128::from(copies)).collect();
                let beside = if *allows_b { room(&b.size, &left) } else { 0 };
                for (after, before) in best.iter_mut().skip(copies as usize).zip(&before) {
                    *after = before.map(|before| before + beside).max(*after);
                }
            }
        }
        best.last().is_some_and(|most| *most < Some(b.min.into()))
    }

    /// First fit, with the items that are hardest to place first.
    fn find_packing(&self) -> bool {
        let mut by_room: Vec<_> = self.items.iter().collect();
        by_room.sort_by_cached_key(|item| self.most(item));
        let mut by_bins = by_room.clone();
        by_bins.sort_by_cached_key(|item| item.rooms(&self.bins).filter(|room| *room > 0).count());
        let (forwards, backwards) = (Vec::from_iter(0..self.bins.len()), Vec::from_iter((0..self.bins.len()).rev()));
        [(&by_room, &forwards), (&by_bins, &forwards), (&by_room, &backwards)]
            .iter()
            .any(|(items, bins)| self.place(items, bins))
    }

    fn place(&self, items: &[&Item], bin_order: &[usize]) -> bool {
        let (mut bins, mut taken, mut homes) = (self.bins.to_vec(), HashSet::new(), HashMap::new());
        let mut extra = items.iter().fold(self.together, |left, item| left.saturating_sub(item.min));
        let minimums = items.iter().enumerate().map(|item| (item, true));
        for ((index, item), is_minimum) in minimums.chain(items.iter().enumerate().rev().map(|item| (item, false))) {
            let wanted = if is_minimum { item.min } else { extra.min(item.count - item.min) };
            let home = *homes.entry(index).or_insert_with(|| item.best_domain(&bins).map(|(_, domain)| domain));
            let mut left = wanted;
            for &bin in bin_order {
                let is_at_home = item.within.as_ref().is_none_or(|domains| domains.get(bin) == Some(&home));
                let Some(free) =
                    bins.get_mut(bin).filter(|_| left > 0 && is_at_home && item.allowed.get(bin) == Some(&true))
                else {
                    continue;
                };
                let slots: Vec<_> =
                    item.slots.iter().filter_map(|slot| Some((*slot, (*self.slots.get(*slot)?.get(bin)?)?))).collect();
                let most =
                    if slots.is_empty() { left } else { u32::from(slots.iter().all(|slot| !taken.contains(slot))) };
                let copies = room(&item.size, free).min(most.into()) as u32;
                free.iter_mut().zip(&item.size).for_each(|(free, size)| *free -= size * i128::from(copies));
                taken.extend(slots.into_iter().filter(|_| copies > 0));
                left -= copies;
            }
            match is_minimum {
                true if left > 0 => return false,
                true => {}
                false => extra -= wanted - left,
            }
        }
        extra == 0
    }
}
