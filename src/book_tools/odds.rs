//! The chances of a position's results under perfect play, given that the searches at a book's leaves may be wrong.

use std::array::from_fn;
use std::ops::Neg;

use super::bounds::{Bound, Bounds, Test};
use super::searches::TO_END;
use crate::board::Score;
use crate::book::Graph;
use crate::book::entry::Value;
use crate::engine::Certainty;

/// How many results around a value have a chance of their own. The next one above them has the rest.
pub const RESULTS: usize = 10;

/// How a search errs. Its error has a logistic distribution, which is much wider if the search has overlooked a line.
struct Errors {
    /// The usual scale, in discs.
    spread: f32,
    /// The chance of an oversight.
    oversights: f32,
}

/// The scale, in discs, of the error after an oversight.
const OVERSIGHT_SPREAD: f32 = 1.6;
/// For each [level](level_of): a search of depth 18, and the searches to the end from 28 empty squares.
const ERRORS: [Errors; TO_END.len() + 1] = [
    Errors { spread: 0.7, oversights: 0.07 },
    Errors { spread: 0.43, oversights: 0.04 },
    Errors { spread: 0.27, oversights: 0.012 },
    Errors { spread: f32::EPSILON, oversights: 0.0 },
];

/// For each level, the share of an estimate's errors that its search repeats. All searches prune by one evaluation.
const REPEATED_ERRORS: [f32; TO_END.len() + 1] = [1.0, 0.4, 0.12, 0.0];
/// The share of the errors that a bound misses which the next tighter bound misses too.
const MISSED_BY_TIGHTER: f32 = 0.3;

/// How many of the searches to the end a value has been through, in effect. An estimate has level 0.
pub fn level_of(value: Value) -> usize {
    match value.certainty {
        Certainty::Estimate => 0,
        Certainty::Probable => 1 + TO_END.iter().position(|end| value.depth <= end.depth).unwrap_or(TO_END.len() - 1),
        Certainty::Exact => TO_END.len(),
    }
}

/// What searches have found out about a leaf.
#[derive(Clone, Copy, Debug)]
pub struct LeafFacts<'a> {
    pub value: Value,
    pub passed: &'a [Test],
}

impl LeafFacts<'_> {
    /// The share of the value's errors that a search of a higher level repeats.
    pub fn repeated_by(self, level: usize) -> f32 {
        REPEATED_ERRORS[level] / REPEATED_ERRORS[level_of(self.value)]
    }

    /// If the value is on the wrong side of the gap above this result, the chance that it passes a test all the same.
    pub fn missed_by(self, Test { bound, search }: Test, result: i32) -> f32 {
        let slack = bound.slack(Bound::towards(self.value.score(), result));
        slack.map_or(1.0, |slack| (0..slack).fold(self.repeated_by(search + 1), |share, _| share * MISSED_BY_TIGHTER))
    }

    /// If the value is on the wrong side of the gap above this result, the chance that it has passed its tests anyway.
    pub fn missed(self, result: i32) -> f32 {
        self.passed.iter().map(|&test| self.missed_by(test, result)).fold(1.0, f32::min)
    }

    /// How many discs the value is above the gap between this result and the next better one.
    pub fn lead(self, result: i32) -> f32 {
        (self.value.score() - Score::from_discs(result + 1)).discs() as f32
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

    pub fn of_leaf(leaf: LeafFacts) -> Self {
        Self::around(leaf.value, |result| {
            if !(-64..64).contains(&result) {
                return f32::from(result > 0);
            }
            let (Errors { spread, oversights }, lead) = (&ERRORS[level_of(leaf.value)], leaf.lead(result));
            let with = |spread: f32| 1.0 / (1.0 + libm::expf(lead.abs() / spread));
            let wrong =
                ((1.0 - oversights) * with(*spread) + oversights * with(OVERSIGHT_SPREAD)) * leaf.missed(result);
            if lead < 0.0 { 1.0 - wrong } else { wrong }
        })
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

    /// The chance that the truth and the value are on different sides of the gap above this result.
    pub fn against(&self, value: Value, result: i32) -> f32 {
        match Bound::towards(value.score(), result) {
            Bound::AtMost(_) => 1.0 - self.at_most(result),
            Bound::AtLeast(_) => self.at_most(result),
        }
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
    bounds: &'a Bounds,
    pub entries: Vec<Odds>,
}

impl<'a> BookOdds<'a> {
    pub fn new(graph: &'a Graph, bounds: &'a Bounds) -> Self {
        let mut this = Self { graph, bounds, entries: vec![Odds::default(); graph.len()] };
        for index in graph.parents_first().into_iter().rev() {
            let (Some(value), choices) = (graph[index].value, this.choices(index)) else { continue };
            this.entries[index] = if choices.is_empty() {
                Odds::of_leaf(LeafFacts { value, passed: &[] })
            } else {
                Odds::around(value, |result| all_of(choices.iter().map(|choice| choice.odds.at_most(result))))
            };
        }
        this
    }

    /// For an entry whose leaf has this value.
    pub fn leaf_facts(&self, index: usize, value: Value) -> LeafFacts<'a> {
        LeafFacts { value, passed: self.bounds.of(self.graph[index].board, self.graph[index].leaf) }
    }

    /// An entry's moves that have values, with only one of those that are equal by symmetry.
    pub fn choices(&self, index: usize) -> Vec<Choice> {
        let choices = self.graph.distinct_branches(index).filter_map(|branch| {
            let (value, link) = (branch.value?, branch.link.filter(|&link| self.graph[link].value.is_some()));
            let odds = link.map_or_else(|| Odds::of_leaf(self.leaf_facts(index, value)), |link| -self.entries[link]);
            Some(Choice { link, value, odds })
        });
        choices.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounded(centidiscs: i32, passed: &[Test]) -> Odds {
        let value = Value::new(Score::from_centidiscs(centidiscs), 18, Certainty::Estimate);
        Odds::of_leaf(LeafFacts { value, passed })
    }

    fn estimate(centidiscs: i32) -> Odds {
        bounded(centidiscs, &[])
    }

    #[test]
    fn a_solved_bound_rules_out_the_results_beyond_it_and_no_others() {
        let bounds = [Bound::AtLeast(-6), Bound::AtMost(0)].map(|bound| Test { bound, search: 2 });
        let (plain, odds) = (estimate(-300), bounded(-300, &bounds));
        assert!(plain.at_most(-8) > 0.0 && plain.at_most(0) < 1.0);
        assert_eq!([-10, -8, 0, 2].map(|result| odds.at_most(result)), [0.0, 0.0, 1.0, 1.0]);
        assert_eq!([-6, -4, -2].map(|result| odds.at_most(result)), [-6, -4, -2].map(|result| plain.at_most(result)));
    }

    #[test]
    fn an_estimate_between_two_results_is_as_likely_to_be_above_as_below() {
        assert_eq!([-64, 2, 64].map(|result| estimate(300).at_most(result)), [0.0, 0.5, 1.0]);
    }

    #[test]
    fn no_result_is_beyond_a_wipe_out() {
        assert_eq!((estimate(6300).at_most(64), estimate(-6300).at_most(-66)), (1.0, 0.0));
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
        let value = Value::new(Score::from_discs(-4), TO_END[2].depth, Certainty::Probable);
        let odds = Odds::of_leaf(LeafFacts { value, passed: &[] });
        assert_eq!([-6, -4].map(|result| odds.at_most(result)), [0.0, 1.0]);
    }
}
