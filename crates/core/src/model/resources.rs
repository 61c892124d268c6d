//! Lists of resources.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    interner::{Str, intern},
    quantity::{Quantity, QuantityError},
};

/// Whether a resource is a device, such as a GPU, that a plugin offers.
pub fn is_device(resource: &str) -> bool {
    resource.contains('/') && !resource.contains("kubernetes.io/")
}

/// Amounts by resource name, sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Resources(Vec<(Str, Quantity)>);

impl Resources {
    pub fn get(&self, name: &str) -> Option<Quantity> {
        self.0.get(self.position(name).ok()?).map(|(_, amount)| *amount)
    }

    /// In billionths, and zero if it has none.
    pub fn nanos(&self, name: &str) -> i128 {
        self.get(name).unwrap_or_default().nanos()
    }

    /// The amounts that are not zero, of the resources that are `wanted`.
    pub fn only(&self, wanted: impl Fn(&str) -> bool) -> Self {
        Self(self.0.iter().filter(|(name, amount)| *amount != Quantity::ZERO && wanted(name)).cloned().collect())
    }

    /// A pod can name thousands of resources, so adding them up must not scan the list for each.
    fn position(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Str, Quantity)> {
        self.0.iter().map(|(name, amount)| (name, *amount))
    }

    pub fn set(&mut self, name: &str, amount: Quantity) {
        match self.position(name) {
            Ok(at) => self.0.get_mut(at).into_iter().for_each(|(_, old)| *old = amount),
            Err(at) => self.0.insert(at, (intern(name), amount)),
        }
    }

    /// Adds `other`, `count` times.
    pub fn add(&mut self, other: &Self, count: u32) -> Result<(), QuantityError> {
        for (name, amount) in other.iter().filter(|_| count > 0) {
            self.set(name, self.get(name).unwrap_or_default().plus(amount.times(count)?)?);
        }
        Ok(())
    }

    /// Adds up amounts by their names. One that would overflow is left out.
    pub fn sum<'a>(amounts: impl IntoIterator<Item = (&'a Str, Quantity)>) -> Self {
        let mut totals = BTreeMap::<Str, Quantity>::new();
        for (name, amount) in amounts {
            let total = totals.entry(name.clone()).or_default();
            *total = total.plus(amount).unwrap_or(*total);
        }
        Self(totals.into_iter().collect())
    }

    /// Whether it has no amount, or only zeros.
    pub fn is_zero(&self) -> bool {
        self.iter().all(|(_, amount)| amount == Quantity::ZERO)
    }

    /// What it has more of than `other`.
    pub fn beyond(&self, other: &Self) -> Self {
        let excess = self.iter().map(|(name, amount)| (name, amount.beyond(other.get(name).unwrap_or_default())));
        Self::sum(excess.filter(|(_, amount)| *amount != Quantity::ZERO))
    }

    /// `16 nvidia.com/gpu, 8 cpu and 1Gi memory`, or `None` if every amount is zero. Devices come first, since
    /// they are the scarcest.
    pub fn in_words(&self) -> Option<String> {
        let mut amounts = Vec::from_iter(self.iter().filter(|(_, amount)| *amount != Quantity::ZERO));
        amounts.sort_by_key(|(name, _)| !name.contains('/'));
        let spell = |(name, amount): &(&Str, Quantity)| match (name.as_str(), *amount) {
            ("pods", Quantity::ONE) => "1 pod".into(),
            _ => amount.of(name),
        };
        let mut words: Vec<_> = amounts.iter().take(6).map(spell).collect();
        words.extend((amounts.len() > 6).then(|| "more".into()));
        let last = words.pop()?;
        Some(if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) })
    }

    pub fn times(&self, count: u32) -> Result<Self, QuantityError> {
        let mut total = Self::default();
        total.add(self, count).map(|()| total)
    }
}

/// Of two amounts with one name, the later counts.
impl<N: AsRef<str>> FromIterator<(N, Quantity)> for Resources {
    fn from_iter<I: IntoIterator<Item = (N, Quantity)>>(amounts: I) -> Self {
        let sorted: BTreeMap<_, _> =
            amounts.into_iter().map(|(name, amount)| (intern(name.as_ref()), amount)).collect();
        Self(sorted.into_iter().collect())
    }
}

impl Serialize for Resources {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter().map(|(name, amount)| (name, amount.spelled_for(name))))
    }
}

/// A resource list as stored. Parsing is a separate step, so that a bad amount does not make
/// the whole object unreadable.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct WireResources(Option<BTreeMap<String, Amount>>);

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum Amount {
    Text(String),
    Number(serde_json::Number),
}

impl From<&Resources> for WireResources {
    fn from(resources: &Resources) -> Self {
        Self(Some(
            resources.iter().map(|(name, amount)| (name.to_string(), Amount::Text(amount.spelled_for(name)))).collect(),
        ))
    }
}

impl WireResources {
    /// Takes over each amount that it does not name itself.
    pub fn fill_from(&mut self, other: &Self) {
        for (name, amount) in other.0.iter().flatten() {
            self.0.get_or_insert_default().entry(name.clone()).or_insert_with(|| amount.clone());
        }
    }

    /// For amounts of which a bad one harms no decision.
    pub fn or_empty(&self) -> Resources {
        self.parse().unwrap_or_default()
    }

    pub fn parse(&self) -> Result<Resources, QuantityError> {
        let amounts = self.0.iter().flatten().map(|(name, amount)| Ok((intern(name), amount.parse()?)));
        amounts.collect::<Result<_, _>>().map(Resources)
    }
}

/// One amount, as text or as a number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WireQuantity(pub Quantity);

impl<'de> Deserialize<'de> for WireQuantity {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Amount::deserialize(from)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

impl Amount {
    fn parse(&self) -> Result<Quantity, QuantityError> {
        match self {
            Self::Text(text) => text.parse(),
            Self::Number(number) => number.to_string().parse(),
        }
    }
}
