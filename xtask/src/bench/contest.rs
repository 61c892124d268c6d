//! Repeated measurements. One run on a shared machine cannot tell 0.8 from 1.0.

use std::fmt;

use anyhow::Result;

/// Measures each contestant once in each round, and returns the results by contestant. The order rotates, so that
/// a machine whose speed drifts favours none of them.
pub async fn alternate<C, T>(
    rounds: usize,
    contestants: &[C],
    mut measure: impl AsyncFnMut(&C) -> Result<T>,
) -> Result<Vec<Vec<T>>> {
    let mut results: Vec<_> = contestants.iter().map(|_| Vec::new()).collect();
    for round in 0..rounds {
        for turn in 0..contestants.len() {
            let at = (round + turn) % contestants.len();
            results[at].push(measure(&contestants[at]).await?);
        }
    }
    Ok(results)
}

/// One figure from each round. It is shown as the median and the range, with the formatter's precision.
pub struct Spread(Vec<f64>);

impl Spread {
    pub fn of<T>(rounds: &[T], figure: impl Fn(&T) -> f64) -> Self {
        Self(rounds.iter().map(figure).collect())
    }

    /// The ratio of each round's own two figures.
    pub fn over(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours / theirs).collect())
    }
}

impl From<Vec<f64>> for Spread {
    fn from(figures: Vec<f64>) -> Self {
        Self(figures)
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut sorted, digits) = (self.0.clone(), f.precision().unwrap_or(2));
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        let median = f64::midpoint(sorted[last / 2], sorted[last.div_ceil(2)]);
        write!(f, "{median:.digits$} ({:.digits$} to {:.digits$})", sorted[0], sorted[last])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_taken_within_each_round() {
        let (ours, theirs) = (Spread::from(vec![1.0, 8.0, 3.0, 6.0]), Spread::from(vec![2.0, 8.0, 12.0, 3.0]));
        assert_eq!(format!("{ours:.1}, {}", ours.over(&theirs)), "4.5 (1.0 to 8.0), 0.75 (0.25 to 2.00)");
    }

    #[tokio::test]
    async fn each_contestant_goes_first_in_turn() {
        let mut clock = 0..;
        let turns = alternate(3, &["a", "b", "c"], async |_| Ok(clock.next().unwrap())).await.unwrap();
        assert_eq!(turns, [[0, 5, 7], [1, 3, 8], [2, 4, 6]]);
    }
}
