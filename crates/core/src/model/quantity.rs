//! Kubernetes quantities, exactly: whole billionths, with no floats.

use std::{fmt, str::FromStr};

const NANOS: i128 = 1_000_000_000;
/// Kubernetes caps a quantity at 2⁶³ − 1.
const MAX: i128 = i64::MAX as i128 * NANOS;
const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum QuantityError {
    #[error("a quantity is not a number with an optional suffix such as m or Gi")]
    Malformed,
    #[error("a quantity exceeds 2^63-1")]
    Overflow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quantity(i128);

impl Quantity {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(NANOS);

    /// A negative amount counts as zero.
    pub fn from_nanos(nanos: i128) -> Self {
        Self(nanos.max(0))
    }

    /// `8 nvidia.com/gpu`.
    pub fn of(self, resource: &str) -> String {
        format!("{} {}", self.readable(resource), crate::text::excerpt(resource, 80))
    }

    fn checked(nanos: Option<i128>) -> Result<Self, QuantityError> {
        nanos.filter(|nanos| (-MAX..=MAX).contains(nanos)).map(Self).ok_or(QuantityError::Overflow)
    }

    pub fn plus(self, other: Self) -> Result<Self, QuantityError> {
        Self::checked(self.0.checked_add(other.0))
    }

    /// How much more it is than `other`, or zero.
    pub(super) fn beyond(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0).max(0))
    }

    pub fn times(self, count: u32) -> Result<Self, QuantityError> {
        Self::checked(self.0.checked_mul(count.into()))
    }

    /// One of `count` equal shares, rounded down.
    pub fn share(self, count: u32) -> Self {
        Self(self.0 / i128::from(count.max(1)))
    }

    /// Billionths of a unit, for arithmetic that may go below zero.
    pub fn nanos(self) -> i128 {
        self.0
    }

    /// Like [`Self::spelled_for`], but a whole number of things has no suffix: `6000`, and not `6k`.
    pub fn plainly(self, resource: &str) -> String {
        if self.0 % NANOS == 0 && !counts_bytes(resource) {
            (self.0 / NANOS).to_string()
        } else {
            self.spelled_for(resource)
        }
    }

    /// Exact where that reads well, and else rounded, as for a share of some devices or bytes.
    pub fn readable(self, resource: &str) -> String {
        let is_odd = if counts_bytes(resource) {
            self.0 % (NANOS << 10) != 0 && self.0 % (1000 * NANOS) != 0
        } else {
            resource.contains('/') && self.0 % NANOS != 0
        };
        if is_odd { self.rounded(resource) } else { self.plainly(resource) }
    }

    /// For people: rounded to one decimal place, and for bytes in the largest binary unit that it reaches.
    pub fn rounded(self, resource: &str) -> String {
        let units = BINARY.iter().zip(1..7).map(|(suffix, power)| (*suffix, NANOS << (10 * power)));
        let (suffix, unit) =
            units.rev().find(|(_, unit)| counts_bytes(resource) && self.0 >= *unit).unwrap_or(("", NANOS));
        let number = if self.0 < unit {
            format!("{:.3}", self.0 as f64 / unit as f64)
        } else {
            format!("{:.1}", self.0 as f64 / unit as f64)
        };
        format!("{}{suffix}", number.trim_end_matches('0').trim_end_matches('.'))
    }

    /// Like [`fmt::Display`], but with a binary suffix where that is exact and `resource` counts bytes.
    pub fn spelled_for(self, resource: &str) -> String {
        let bytes = counts_bytes(resource);
        let units = BINARY.iter().zip(1..7).map(|(suffix, power)| (suffix, NANOS << (10 * power)));
        match units.rev().find(|(_, unit)| bytes && self.0 != 0 && self.0 % unit == 0) {
            Some((suffix, unit)) => format!("{}{suffix}", self.0 / unit),
            None => self.to_string(),
        }
    }
}

fn counts_bytes(resource: &str) -> bool {
    ["memory", "storage", "hugepages-"].iter().any(|part| resource.contains(part))
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = DECIMAL.iter().zip(0..10).map(|(suffix, power)| (suffix, 1000_i128.pow(power)));
        match units.rev().find(|(_, unit)| self.0 != 0 && self.0 % unit == 0) {
            Some((suffix, unit)) => write!(f, "{}{suffix}", self.0 / unit),
            None => f.write_str("0"),
        }
    }
}

/// A suffix as a power of ten and a power of two.
fn scale(suffix: &str) -> Option<(i64, u32)> {
    if let Some((_, power)) = BINARY.iter().zip(1..).find(|(known, _)| **known == suffix) {
        return Some((0, 10 * power));
    }
    if let Some((_, power)) = DECIMAL.iter().zip(-3..).find(|(known, _)| **known == suffix) {
        return Some((3 * power, 0));
    }
    let exponent: i32 = suffix.strip_prefix(['e', 'E'])?.parse().ok()?;
    Some((exponent.into(), 0))
}

impl FromStr for Quantity {
    type Err = QuantityError;

    fn from_str(text: &str) -> Result<Self, QuantityError> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len());
        let (number, suffix) = unsigned.split_at(end);
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if fraction.contains('.') || whole.len() + fraction.len() == 0 {
            return Err(QuantityError::Malformed);
        }
        let (tens, twos) = scale(suffix).ok_or(QuantityError::Malformed)?;
        let fraction = fraction.trim_end_matches('0');
        let mut digits = whole.bytes().chain(fraction.bytes()).map(|digit| i128::from(digit - b'0'));
        let mantissa = digits.try_fold(0_i128, |sum, digit| sum.checked_mul(10)?.checked_add(digit));
        let mantissa = mantissa.and_then(|value| value.checked_mul(1 << twos)).ok_or(QuantityError::Overflow)?;
        let shift = tens + 9 - fraction.len() as i64;
        let factor = u32::try_from(shift.abs()).ok().and_then(|power| 10_i128.checked_pow(power));
        let nanos = match (mantissa, factor) {
            (0, _) => Some(0),
            (_, factor) if shift >= 0 => factor.and_then(|factor| mantissa.checked_mul(factor)),
            // Kubernetes rounds up what is finer than a billionth.
            (_, Some(factor)) => Some((mantissa - 1) / factor + 1),
            (_, None) => Some(1),
        };
        Self::checked(nanos.map(|nanos| if text.starts_with('-') { -nanos } else { nanos }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn reads_every_notation() {
        for (text, canonical) in [
            ("100m", "100m"),
            ("0.1", "100m"),
            (".5", "500m"),
            ("5.", "5"),
            ("+1e3", "1k"),
            ("1E", "1E"),
            ("1E-3", "1m"),
            ("1.5Gi", "1610612736"),
            ("-2", "-2"),
            ("0.0000000001", "1n"),
            ("1e-99", "1n"),
            ("0e99", "0"),
            ("9007199254740993", "9007199254740993"),
        ] {
            assert_eq!(text.parse::<Quantity>().unwrap().to_string(), canonical, "{text}");
        }
        for text in ["", "m", ".", "1.2.3", "1K", "1 Gi", "1e", "--1"] {
            assert_eq!(text.parse::<Quantity>(), Err(QuantityError::Malformed), "{text}");
        }
    }

    #[test]
    fn overflow_is_an_error() {
        assert_eq!("8Ei".parse::<Quantity>(), Err(QuantityError::Overflow));
        assert_eq!("1e99".parse::<Quantity>(), Err(QuantityError::Overflow));
        let large: Quantity = "7Ei".parse().unwrap();
        assert_eq!(large.times(2), Err(QuantityError::Overflow));
        assert_eq!(large.plus(large), Err(QuantityError::Overflow));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn survives_printing(value in -1_000_000_i128..1_000_000, tens in 0_u32..10, twos in 0_u32..40) {
            let quantity = Quantity((value * 10_i128.pow(tens)) << twos);
            prop_assert_eq!(quantity.to_string().parse(), Ok(quantity));
            prop_assert_eq!(quantity.spelled_for("memory").parse(), Ok(quantity));
        }
    }
}
