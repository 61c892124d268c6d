//! Kubernetes' strategic merge patch, for pods and task templates.

mod steps;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use self::steps::Steps;
use super::problem::{Place, Problem};

type Object = Map<String, Value>;

const DIRECTIVE: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const SET_ORDER: &str = "$setElementOrder/";
const DELETE_FROM: &str = "$deleteFromPrimitiveList/";

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    Replace,
    /// Scalars, as a set.
    Union,
    /// Objects, matched by this key.
    By(&'static str),
}

/// How the list `field` merges, in an object that is held by the field `parent`.
fn strategy(parent: &str, field: &str) -> Strategy {
    let container = matches!(parent, "containers" | "initContainers" | "ephemeralContainers");
    match (parent, field) {
        ("metadata", "finalizers") => Strategy::Union,
        ("metadata", "ownerReferences") => Strategy::By("uid"),
        (
            "spec",
            "containers"
            | "initContainers"
            | "ephemeralContainers"
            | "volumes"
            | "imagePullSecrets"
            | "schedulingGates"
            | "resourceClaims",
        )
        | ("process", "env") => Strategy::By("name"),
        ("spec", "hostAliases") => Strategy::By("ip"),
        ("spec", "topologySpreadConstraints") => Strategy::By("topologyKey"),
        (_, "env") if container => Strategy::By("name"),
        (_, "ports") if container => Strategy::By("containerPort"),
        (_, "volumeMounts") if container => Strategy::By("mountPath"),
        (_, "volumeDevices") if container => Strategy::By("devicePath"),
        _ => Strategy::Replace,
    }
}

/// Applies `patch` to `base`. `root` names the patch in errors. The work is linear in their size, since a
/// patch that would need more is refused.
pub fn merge(base: Value, patch: &Value, root: &str) -> Result<Value, Problem> {
    merge_with_cost(base, patch, root).map(|(merged, _)| merged)
}

/// Like [`merge`], with the steps that it took.
pub(super) fn merge_with_cost(base: Value, patch: &Value, root: &str) -> Result<(Value, usize), Problem> {
    let steps = Steps::allowed_for(&base, patch);
    Ok((merge_counting(base, patch, &Place::Root(root), &steps)?, steps.taken()))
}

fn merge_counting(base: Value, patch: &Value, place: &Place<'_>, steps: &Steps) -> Result<Value, Problem> {
    match patch {
        Value::Null => Ok(base),
        Value::Object(patch) => merge_objects(into_object(base), patch, place, steps).map(Value::Object),
        other => Err(place.mismatch("an object", other)),
    }
}

fn into_object(value: Value) -> Object {
    if let Value::Object(object) = value { object } else { Object::new() }
}

fn merge_objects(mut base: Object, patch: &Object, place: &Place<'_>, steps: &Steps) -> Result<Object, Problem> {
    steps.check(place)?;
    steps.add(patch.len());
    match patch.get(DIRECTIVE) {
        None => {}
        Some(directive) if directive == "delete" => return Ok(Object::new()),
        Some(directive) if directive == "replace" => {
            return Ok(patch
                .iter()
                .filter(|(key, _)| *key != DIRECTIVE)
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect());
        }
        Some(other) => return Err(Place::Key(place, DIRECTIVE).mismatch("\"replace\" or \"delete\"", other)),
    }
    if let Some(retained) = patch.get(RETAIN_KEYS) {
        let retained = list(retained, &Place::Key(place, RETAIN_KEYS))?;
        let retained: HashSet<_> = retained.iter().map(|key| steps.read(key)).filter_map(Value::as_str).collect();
        let keeps = |key: &str| retained.contains(steps.read_key(key));
        if let Some((key, _)) =
            patch.iter().find(|(key, value)| !value.is_null() && !key.starts_with('$') && !keeps(key))
        {
            return Err(Place::Key(place, key).problem(format!("it is set, but {RETAIN_KEYS} does not list it")));
        }
        base.retain(|key, _| keeps(key));
    }
    for (key, order) in patch {
        if let Some(field) = key.strip_prefix(SET_ORDER) {
            let order = list(order, &Place::Key(place, key))?;
            let merged = merge_in_order(
                base.remove(field),
                patch.get(field),
                order,
                strategy(place.field(), field),
                &Place::Key(place, field),
                steps,
            )?;
            base.extend(merged.map(|items| (field.to_owned(), Value::Array(items))));
        }
    }
    let plain = |key: &str| {
        key != RETAIN_KEYS && !key.starts_with(SET_ORDER) && !patch.contains_key(&format!("{SET_ORDER}{key}"))
    };
    for (key, change) in patch.iter().filter(|(key, _)| plain(key)) {
        let here = Place::Key(place, key);
        if let Some(field) = key.strip_prefix(DELETE_FROM) {
            if let (Some(Value::Array(items)), Value::Array(unwanted)) = (base.get_mut(field), change) {
                let unwanted: HashSet<_> = unwanted.iter().map(|item| steps.read(item)).collect();
                items.retain(|item| !unwanted.contains(steps.read(item)));
            }
            continue;
        }
        let merged = match (base.remove(key), change) {
            (_, Value::Null) => None,
            (Some(Value::Object(object)), Value::Object(change)) => {
                Some(Value::Object(merge_objects(object, change, &here, steps)?))
            }
            (Some(Value::Array(items)), Value::Array(changes)) => {
                Some(Value::Array(merge_lists(items, changes, strategy(place.field(), key), &here, steps)?))
            }
            _ => fresh(change),
        };
        base.extend(merged.map(|value| (key.clone(), value)));
    }
    Ok(base)
}

/// A patch's value where there is nothing to merge it into: nulls and directives have no meaning.
fn fresh(value: &Value) -> Option<Value> {
    Some(match value {
        Value::Object(object) if object.contains_key(DIRECTIVE) => return None,
        Value::Object(object) => Value::Object(
            object
                .iter()
                .filter(|(_, value)| !value.is_null())
                .filter_map(|(key, value)| Some((key.clone(), fresh(value)?)))
                .collect(),
        ),
        Value::Array(items) => items.iter().filter_map(fresh).collect(),
        scalar => scalar.clone(),
    })
}

fn list<'a>(value: &'a Value, place: &Place<'_>) -> Result<&'a [Value], Problem> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| place.mismatch("a list", value))
}

/// Matches the items of one list.
#[derive(Clone, Copy)]
struct Matcher<'a> {
    strategy: Strategy,
    steps: &'a Steps,
}

impl Matcher<'_> {
    /// What makes two items the same one.
    fn identity(self, item: &Value) -> String {
        match self.strategy {
            Strategy::By(key) => self.steps.read(item.get(key).unwrap_or(&Value::Null)).to_string(),
            _ => self.steps.read(item).to_string(),
        }
    }

    fn positions<'a>(self, items: impl IntoIterator<Item = &'a Value>) -> HashMap<String, usize> {
        let mut positions = HashMap::new();
        for (at, item) in items.into_iter().enumerate() {
            positions.entry(self.identity(item)).or_insert(at);
        }
        positions
    }

    /// Items that `order` names follow it. Each of the others stays ahead of those that it preceded in `before`.
    fn arrange(self, items: Vec<Value>, order: &HashMap<String, usize>, before: &HashMap<String, usize>) -> Vec<Value> {
        let (mut named, others): (Vec<_>, Vec<_>) = items
            .into_iter()
            .map(|item| (self.identity(&item), item))
            .partition(|(identity, _)| order.contains_key(identity));
        named.sort_by_key(|(identity, _)| order.get(identity));
        let mut others = others.into_iter().peekable();
        let mut arranged = Vec::new();
        for (identity, item) in named {
            let precedes = |other: &(String, Value)| {
                before.get(&other.0).zip(before.get(&identity)).is_some_and(|(other, this)| other < this)
            };
            arranged.extend(std::iter::from_fn(|| others.next_if(precedes)).map(|(_, other)| other));
            arranged.push(item);
        }
        arranged.extend(others.map(|(_, other)| other));
        arranged
    }
}

fn merge_lists(
    mut items: Vec<Value>,
    changes: &[Value],
    strategy: Strategy,
    place: &Place<'_>,
    steps: &Steps,
) -> Result<Vec<Value>, Problem> {
    let matcher = Matcher { strategy, steps };
    let key = match strategy {
        Strategy::Replace => return Ok(changes.to_vec()),
        Strategy::By(key) => key,
        Strategy::Union => {
            let (order, before) = (matcher.positions(changes), matcher.positions(&items));
            let mut seen = HashSet::new();
            let union = items
                .into_iter()
                .chain(changes.iter().cloned())
                .filter(|item| seen.insert(matcher.identity(item)))
                .collect();
            return Ok(matcher.arrange(union, &order, &before));
        }
    };
    let (mut edits, mut deleted, mut replace) = (Vec::new(), Vec::new(), false);
    for (index, change) in changes.iter().enumerate() {
        let here = Place::Index(place, index);
        let object = change.as_object().ok_or_else(|| here.mismatch("an object", change))?;
        match object.get(DIRECTIVE) {
            Some(directive) if directive == "replace" => replace = true,
            Some(other) if other != "delete" => {
                return Err(Place::Key(&here, DIRECTIVE).mismatch("\"replace\" or \"delete\"", other));
            }
            Some(_) if object.contains_key(key) => deleted.push(change),
            Some(_) => return Err(here.problem(format!("it needs the key \"{key}\", by which this list is merged"))),
            None => edits.push((index, change, object)),
        }
    }
    if replace {
        return Ok(edits.into_iter().map(|(_, change, _)| change.clone()).collect());
    }
    let deleted = matcher.positions(deleted);
    items.retain(|item| !deleted.contains_key(&matcher.identity(item)));
    let before = matcher.positions(&items);
    let mut now = before.clone();
    for (index, change, object) in &edits {
        let here = Place::Index(place, *index);
        if !object.contains_key(key) {
            return Err(here.problem(format!("it needs the key \"{key}\", by which this list is merged")));
        }
        let at = *now.entry(matcher.identity(change)).or_insert(items.len());
        match items.get_mut(at) {
            Some(item) => *item = Value::Object(merge_objects(into_object(item.take()), object, &here, steps)?),
            None => items.push((*change).clone()),
        }
    }
    Ok(matcher.arrange(items, &matcher.positions(edits.iter().map(|(_, change, _)| *change)), &before))
}

/// Merges a list that has a `$setElementOrder`.
fn merge_in_order(
    items: Option<Value>,
    changes: Option<&Value>,
    order: &[Value],
    strategy: Strategy,
    place: &Place<'_>,
    steps: &Steps,
) -> Result<Option<Vec<Value>>, Problem> {
    let matcher = Matcher { strategy, steps };
    // The items are copied below.
    let items = items.as_ref().map(|items| steps.read(items)).map(|items| list(items, place)).transpose()?;
    let changes = changes.map(|changes| list(changes, place)).transpose()?;
    let mut remaining = order.iter().map(|item| matcher.identity(item));
    let mut edits = changes
        .into_iter()
        .flatten()
        .filter(|change| change.get(DIRECTIVE).is_none())
        .map(|change| matcher.identity(change));
    if !order.is_empty() && !edits.all(|edit| remaining.any(|next| next == edit)) {
        return Err(place.problem("its items are not in the order that $setElementOrder gives"));
    }
    let merged = match (items, changes) {
        (None, None) => return Ok(None),
        (Some(items), None) => items.to_vec(),
        (None, Some(changes)) => changes.iter().filter_map(fresh).collect(),
        (Some(items), Some(changes)) => merge_lists(items.to_vec(), changes, strategy, place, steps)?,
    };
    Ok(Some(matcher.arrange(merged, &matcher.positions(order), &matcher.positions(items.into_iter().flatten()))))
}
