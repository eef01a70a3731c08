//! The chances of a position's results under perfect play, given that the searches at a book's leaves may be wrong.

use std::array::from_fn;
use std::ops::Neg;

use super::searches::TO_END;
use crate::book::Graph;
use crate::book::entry::Value;
use crate::engine::Certainty;

/// How many results around a value have a chance of their own. The next one above them has the rest.
pub const RESULTS: usize = 6;
/// The scale, in discs, of the logistic distribution of an estimate's error at depth 18.
const ESTIMATE_SPREAD: f32 = 0.7;
/// The same for the searches to the end. With 28 empty squares, about one result in five is wrong after the first, and
/// one in twenty after the second.
const TO_END_SPREADS: [f32; TO_END.len()] = [0.47, 0.27, 0.0];

/// Which of the searches to the end gave a value, if it is no estimate.
pub fn end_search(value: Value) -> Option<usize> {
    let last = TO_END.len() - 1;
    match value.certainty {
        Certainty::Estimate => None,
        Certainty::Probable => Some(TO_END.iter().position(|end| value.depth <= end.depth).unwrap_or(last)),
        Certainty::Exact => Some(last),
    }
}

/// The chance that several moves all fall short, from the chance that each does.
///
/// Small chances of success add up as if they were independent. But two good moves often transpose, and then fail by the
/// same error, so the product of their chances would be far too small. Adding the odds does justice to both cases.
pub fn all_of(chances: impl Iterator<Item = f32>) -> f32 {
    1.0 / (1.0 + chances.map(|chance| 1.0 / chance - 1.0).sum::<f32>())
}

/// A distribution over results, which are even numbers of discs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odds {
    lowest: i32,
    /// For each result from `lowest` up, the chance of no better one.
    at_most: [f32; RESULTS],
}

impl Odds {
    fn around(value: Value, at_most: impl Fn(i32) -> f32) -> Self {
        let lowest = value.score().nearest_result().get() - RESULTS as i32;
        Self { lowest, at_most: Self { lowest, ..Self::default() }.results().map(at_most) }
    }

    /// For the value of a single search.
    pub fn of_search(value: Value) -> Self {
        let spread = end_search(value).map_or(ESTIMATE_SPREAD, |level| TO_END_SPREADS[level]).max(f32::EPSILON);
        let score = value.score().discs() as f32;
        Self::around(value, |result| 1.0 / (1.0 + libm::expf((score - (result + 1) as f32) / spread)))
    }

    /// The results that have a chance of their own, from the lowest up.
    pub fn results(&self) -> [i32; RESULTS] {
        from_fn(|place| self.lowest + 2 * place as i32)
    }

    /// The place of a result among [`results`](Self::results).
    pub fn place(&self, result: i32) -> Option<usize> {
        usize::try_from((result - self.lowest) / 2).ok().filter(|&place| place < RESULTS)
    }

    /// The chance of this result or a worse one.
    pub fn at_most(&self, result: i32) -> f32 {
        self.place(result).map_or(f32::from(result > self.lowest), |place| self.at_most[place])
    }
}

impl Neg for Odds {
    type Output = Self;

    fn neg(self) -> Self {
        let lowest = -self.lowest - 2 * RESULTS as i32;
        Self { lowest, at_most: from_fn(|place| 1.0 - self.at_most[RESULTS - 1 - place]) }
    }
}

/// A move that has a value.
pub struct Choice {
    /// The entry that it leads to, unless it is the leaf.
    pub link: Option<usize>,
    pub value: Value,
    pub odds: Odds,
}

/// The odds of all entries of a book that is backed up.
pub struct BookOdds<'a> {
    graph: &'a Graph,
    pub entries: Vec<Odds>,
}

impl<'a> BookOdds<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut this = Self { graph, entries: vec![Odds::default(); graph.len()] };
        for index in graph.parents_first().into_iter().rev() {
            let (Some(value), choices) = (graph[index].value, this.choices(index)) else { continue };
            this.entries[index] = if choices.is_empty() {
                Odds::of_search(value)
            } else {
                Odds::around(value, |result| all_of(choices.iter().map(|choice| choice.odds.at_most(result))))
            };
        }
        this
    }

    /// An entry's moves that have values, with only one of those that are equal by symmetry.
    pub fn choices(&self, index: usize) -> Vec<Choice> {
        let choices = self.graph.distinct_branches(index).filter_map(|branch| {
            let (value, link) = (branch.value?, branch.link.filter(|&link| self.graph[link].value.is_some()));
            Some(Choice { link, value, odds: link.map_or_else(|| Odds::of_search(value), |link| -self.entries[link]) })
        });
        choices.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Score;

    fn estimate(centidiscs: i32) -> Odds {
        Odds::of_search(Value::new(Score::from_centidiscs(centidiscs), 18, Certainty::Estimate))
    }

    #[test]
    fn an_estimate_between_two_results_is_as_likely_to_be_above_as_below() {
        assert_eq!([-64, 2, 64].map(|result| estimate(300).at_most(result)), [0.0, 0.5, 1.0]);
    }

    #[test]
    fn the_other_side_has_the_odds_of_the_opposite_value() {
        for (centidiscs, result) in [-270, 0, 40, 1180].into_iter().flat_map(|it| (-8..8).map(move |n| (it, 2 * n))) {
            let difference = (-estimate(centidiscs)).at_most(result) - estimate(-centidiscs).at_most(result);
            assert!(difference.abs() < 1e-6, "{centidiscs} {result}");
        }
    }

    #[test]
    fn two_likely_moves_fail_together_about_half_as_often_as_one() {
        let both = |chances: [f32; 2]| (1000.0 * all_of(chances.into_iter())).round();
        assert_eq!([[0.01, 0.01], [0.99, 0.99], [0.0, 0.5], [1.0, 0.3]].map(both), [5.0, 980.0, 0.0, 300.0]);
    }

    #[test]
    fn a_solved_value_leaves_no_doubt() {
        let odds = Odds::of_search(Value::new(Score::from_discs(-4), TO_END[2].depth, Certainty::Probable));
        assert_eq!([-6, -4].map(|result| odds.at_most(result)), [0.0, 1.0]);
    }
}
