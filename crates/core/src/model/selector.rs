//! Label selectors, and the requirements that node affinity shares with them.

use std::{fmt, str::FromStr};

use serde::Deserialize;

use super::{interner::Str, string_map::StringMap};
use crate::text::some_of;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Selector {
    pub match_labels: StringMap,
    pub match_expressions: Vec<Requirement>,
}

impl Selector {
    pub fn matches(&self, labels: &StringMap) -> bool {
        labels.contains_all(&self.match_labels)
            && self.match_expressions.iter().all(|requirement| requirement.accepts(labels.get(&requirement.key)))
    }
}

/// kubectl's syntax: `app=web,tier in (a, b),!canary`.
impl FromStr for Selector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut in_set = false;
        let terms = text.split(|character| {
            in_set = (in_set || character == '(') && character != ')';
            character == ',' && !in_set
        });
        let parse = |term: &str| {
            Requirement::parse(term.trim())
                .ok_or_else(|| format!("expected a term such as app=web, tier in (a,b) or !canary, got {term:?}"))
        };
        Ok(Self { match_expressions: terms.map(parse).collect::<Result<_, _>>()?, ..Self::default() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub key: Str,
    operator: Operator,
    #[serde(default)]
    values: Vec<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Gt,
    Lt,
}

impl Requirement {
    fn parse(term: &str) -> Option<Self> {
        use Operator::*;
        let in_label = |character: char| character.is_ascii_alphanumeric() || "-_./".contains(character);
        let (is_negated, term) = term.strip_prefix('!').map_or((false, term), |rest| (true, rest.trim_start()));
        let (key, rest) = term.split_at(term.find(|character| !in_label(character)).unwrap_or(term.len()));
        let rest = rest.trim_start();
        let signs = [("!=", NotIn), ("==", In), ("=", In), (">", Gt), ("<", Lt)];
        let one = signs.into_iter().find_map(|(sign, operator)| Some((operator, vec![rest.strip_prefix(sign)?])));
        let several = [("in", In), ("notin", NotIn)].into_iter().find_map(|(word, operator)| {
            let list = rest.strip_prefix(word)?.trim_start().strip_prefix('(')?.strip_suffix(')')?;
            Some((operator, list.split(',').collect()))
        });
        let (operator, values) = match (is_negated, rest) {
            (true, "") => (DoesNotExist, Vec::new()),
            (false, "") => (Exists, Vec::new()),
            (true, _) => return None,
            (false, _) => one.or(several)?,
        };
        let values: Vec<Str> = values.into_iter().map(|value| value.trim().into()).collect();
        let is_valid = !key.is_empty() && values.iter().all(|value| value.chars().all(in_label));
        is_valid.then(|| Self { key: key.into(), operator, values })
    }

    /// Whether the operator has the number of values that it needs. `NotIn` with none would
    /// select everything.
    pub fn is_well_formed(&self) -> bool {
        self.values.is_empty() == matches!(self.operator, Operator::Exists | Operator::DoesNotExist)
    }

    pub fn accepts(&self, value: Option<&Str>) -> bool {
        let listed = value.is_some_and(|value| self.values.contains(value));
        let numbers = || Some((value?.parse::<i64>().ok()?, self.values.first()?.parse::<i64>().ok()?));
        match self.operator {
            Operator::In => listed,
            Operator::NotIn => !listed,
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
            Operator::Gt => numbers().is_some_and(|(value, bound)| value > bound),
            Operator::Lt => numbers().is_some_and(|(value, bound)| value < bound),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.key, self.operator)?;
        if self.values.is_empty() { Ok(()) } else { write!(f, " ({})", some_of(&self.values)) }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = self.match_labels.iter().map(|(key, value)| format!("{key}={value}"));
        f.write_str(&some_of(labels.chain(self.match_expressions.iter().map(ToString::to_string))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kubectls_syntax_selects_as_kubectl_does() {
        let labels: StringMap = serde_json::from_str(r#"{"app": "web", "a.io/tier": "b"}"#).unwrap();
        let matches = |text: &str| text.parse::<Selector>().map(|selector| selector.matches(&labels)).ok();
        for text in ["app", "app=web", "app == web, a.io/tier in (a, b),!canary", "other!=x", "app notin (db)"] {
            assert_eq!(matches(text), Some(true), "{text}");
        }
        for text in ["!app", "app=", "app=web,other", "a.io/tier notin (a,b)"] {
            assert_eq!(matches(text), Some(false), "{text}");
        }
        for text in ["", "app=web,", "app: web", "app in web", "app in (a", "!app=web", "app=a b", "=web"] {
            assert_eq!(matches(text), None, "{text}");
        }
    }
}
