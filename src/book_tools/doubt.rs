//! Which leaves of a book are most worth more work.
//!
//! A position matters as much as perfect players are likely to reach it. A leaf is in doubt by how far a surer search
//! of it can be expected to move the [odds](super::odds) of the positions that matter, for the time that the search
//! takes. The idea is that of Baum and Smith (1997).

use super::odds::{BookOdds, Choice, RESULTS, all_of, end_search};
use super::searches::TO_END;
use crate::board::{Board, Score};
use crate::book::Graph;

/// How much a position matters, as a share of the one before it on a best line.
const NEXT_MOVE_SHARE: f32 = 0.875;
/// The time that it takes to settle a leaf from each selective search to the end, as a multiple of that for an estimate.
const TO_END_COSTS: [f32; TO_END.len() - 1] = [5.0, 70.0];
/// The doubt of the estimate that a position's first choices lead to, beyond that of its odds. However sure the result
/// is, the position shows that estimate until it has been replaced.
const SHOWN_ESTIMATE_DOUBT: f32 = 0.25;
/// A value is not taken to be less likely than this, since rounding would rule its weight.
const LEAST_CHANCE: f32 = 1e-4;

/// Which doubts are worth a search.
#[derive(Clone, Copy, Debug)]
pub struct Scrutiny {
    /// Twice as much also takes the leaves that are half as much in doubt. It is at least 1.
    pub effort: u32,
    /// Positions matter up to this many moves from a root.
    pub moves: u8,
}

/// How much an entry or a move counts.
#[derive(Clone, Copy, Default, PartialEq)]
struct Weight {
    /// How much it matters itself.
    own: f32,
    /// For how many more moves the positions after it matter.
    moves: u8,
    /// How much the positions matter that show its value as theirs.
    shown: f32,
    /// For each of its results, what a change in the chance of no better one does to the positions that matter.
    influence: [f32; RESULTS],
}

/// The chance that all moves but one have at most this result.
fn others_at_most(choices: &[Choice], chosen: usize, result: i32) -> f32 {
    let others = choices.iter().enumerate().filter(|&(place, _)| place != chosen);
    all_of(others.map(|(_, other)| other.odds.at_most(result)))
}

/// The slope of the chance that all moves have at most this result, by the chance that this move does.
fn slope(choices: &[Choice], chosen: usize, result: i32) -> f32 {
    let own = choices[chosen].odds.at_most(result).max(f32::EPSILON);
    let share = all_of([own, others_at_most(choices, chosen, result)].into_iter()) / own;
    share * share
}

/// The chance that no other move is better than this one.
fn chance_of_best(choices: &[Choice], chosen: usize) -> f32 {
    let odds = choices[chosen].odds;
    let chance = |result| {
        let with_others = |own| all_of([odds.at_most(own), others_at_most(choices, chosen, result)].into_iter());
        with_others(result) - with_others(result - 2)
    };
    odds.results().into_iter().map(chance).sum()
}

/// The place of the move that gives an entry its value.
fn first_choice(choices: &[Choice]) -> Option<usize> {
    (0..choices.len()).max_by_key(|&place| choices[place].value)
}

/// What a surer search of a leaf is worth for its time.
fn doubt(leaf: &Choice, weight: Weight) -> f32 {
    let chances = leaf.odds.results().map(|result| leaf.odds.at_most(result));
    let change: f32 = chances.iter().zip(weight.influence).map(|(p, above)| p * (1.0 - p) * (above + weight.own)).sum();
    match end_search(leaf.value) {
        None => change + SHOWN_ESTIMATE_DOUBT * weight.shown,
        Some(level) => TO_END_COSTS.get(level).map_or(0.0, |cost| change / cost),
    }
}

/// The doubt of each entry's leaf.
fn doubts(graph: &Graph, book: &BookOdds, roots: &[usize], moves: u8) -> Vec<f32> {
    let (mut weights, mut doubts) = (vec![Weight::default(); graph.len()], vec![0.0; graph.len()]);
    roots.iter().for_each(|&root| weights[root] = Weight { own: 1.0, moves, ..Weight::default() });
    for index in graph.parents_first() {
        let (Weight { own, moves, shown, mut influence }, odds) = (weights[index], book.entries[index]);
        let Some(value) = graph[index].value.filter(|_| weights[index] != Weight::default()) else { continue };
        // The odds of a position count for more, the more they speak against the value that it shows.
        for (influence, result) in influence.iter_mut().zip(odds.results()) {
            let is_at_most = value.score() < Score::from_discs(result + 1);
            let agrees = if is_at_most { odds.at_most(result) } else { 1.0 - odds.at_most(result) };
            *influence += own / agrees.max(LEAST_CHANCE);
        }
        let choices = book.choices(index);
        let first = first_choice(&choices);
        for (place, choice) in choices.iter().enumerate() {
            let on_result = |result| odds.place(result).map(|at| influence[at] * slope(&choices, place, result));
            let weight = Weight {
                own: if moves > 0 { own * NEXT_MOVE_SHARE * chance_of_best(&choices, place) } else { 0.0 },
                moves: moves.saturating_sub(1),
                shown: if first == Some(place) { own + shown } else { 0.0 },
                influence: choice.odds.results().map(|result| on_result(result).unwrap_or(0.0)),
            };
            let Some(next) = choice.link.map(|link| &mut weights[link]) else {
                doubts[index] = doubt(choice, weight);
                continue;
            };
            (next.own, next.moves) = (next.own.max(weight.own), next.moves.max(weight.moves));
            next.shown += weight.shown;
            // The opponent's results are in the opposite order.
            next.influence.iter_mut().rev().zip(weight.influence).for_each(|(sum, more)| *sum += more);
        }
    }
    doubts
}

/// The entry at the end of the first choices from this one, if its leaf has not been solved.
fn unsolved_end(book: &BookOdds, index: usize) -> Option<usize> {
    let choices = book.choices(index);
    match &choices[first_choice(&choices)?] {
        Choice { link: Some(link), .. } => unsolved_end(book, *link),
        leaf => (end_search(leaf.value) != Some(TO_END.len() - 1)).then_some(index),
    }
}

impl Scrutiny {
    /// The entries of a book that is backed up whose leaves are worth more work, with the most doubtful first. If there is
    /// none, the roots' best lines are left to be solved.
    pub(super) fn doubtful_leaves(
        self,
        graph: &Graph,
        roots: &[Board],
        can_improve: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let (book, roots) = (BookOdds::new(graph), Vec::from_iter(roots.iter().filter_map(|&root| graph.find(root))));
        let (doubts, least) = (doubts(graph, &book, &roots, self.moves), SHOWN_ESTIMATE_DOUBT / self.effort as f32);
        let mut leaves: Vec<usize> = (0..graph.len()).filter(|&it| doubts[it] >= least && can_improve(it)).collect();
        leaves.sort_by(|&one, &other| doubts[other].total_cmp(&doubts[one]));
        if leaves.is_empty() {
            leaves.extend(roots.iter().filter_map(|&root| unsolved_end(&book, root)).filter(|&end| can_improve(end)));
        }
        leaves
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::random;
    use crate::book::entry::{BookEntry, Leaf, Value, canonical, children};
    use crate::engine::Certainty;

    /// A root with two moves, each with two replies, after each of which the leaf has one of these values. The result is
    /// the places in `values` of the leaves that are in doubt.
    fn doubted_by(scrutiny: Scrutiny, values: [Value; 4]) -> Vec<usize> {
        let root = canonical(random::position(1, 38).board());
        let middle: Vec<Board> = children(root).take(2).map(|(_, child)| child).collect();
        let ends: Vec<Board> = middle.iter().flat_map(|&board| children(board).take(2)).map(|(_, end)| end).collect();
        let leaves = ends.iter().zip(values).map(|(&end, value)| BookEntry {
            leaf: children(end).next().map(|(turn, _)| Leaf { value, turn }),
            ..BookEntry::new(end)
        });
        let mut graph = Graph::new(leaves.chain(middle.into_iter().chain([root]).map(BookEntry::new)).collect());
        graph.negamax();
        let leaves = scrutiny.doubtful_leaves(&graph, &[root], |_| true);
        leaves.into_iter().map(|index| ends.iter().position(|&end| end == graph[index].board).unwrap()).collect()
    }

    fn doubted(values: [Value; 4], effort: u32) -> Vec<usize> {
        doubted_by(Scrutiny { effort, moves: u8::MAX }, values)
    }

    fn estimate(centidiscs: i32) -> Value {
        Value::new(Score::from_centidiscs(centidiscs), 18, Certainty::Estimate)
    }

    fn to_end(discs: i32, level: usize) -> Value {
        Value::new(Score::from_discs(discs), TO_END[level].depth, Certainty::Probable)
    }

    fn least_effort(values: [Value; 4], place: usize) -> Option<u32> {
        (0..24).map(|power| 1 << power).find(|&effort| doubted(values, effort).contains(&place))
    }

    #[test]
    fn a_refutation_is_less_in_doubt_if_there_is_a_second_one() {
        let with = |second| least_effort([to_end(0, 2), to_end(0, 2), estimate(-250), estimate(second)], 2).unwrap();
        assert!(2 * with(400) < with(-250), "{} {}", with(400), with(-250));
    }

    #[test]
    fn a_surer_search_takes_more_effort_to_be_doubted() {
        let with = |rival| least_effort([to_end(0, 2), to_end(20, 2), rival, to_end(20, 2)], 2);
        let [first, second, third] = [estimate(-200), to_end(-2, 0), to_end(-2, 1)].map(|rival| with(rival).unwrap());
        assert!(first < second && second < third, "{first} {second} {third}");
        assert_eq!(with(to_end(-2, 2)), None);
    }

    #[test]
    fn a_move_that_can_at_best_be_equal_is_doubted_only_if_the_next_position_matters() {
        let values = [to_end(0, 2), to_end(20, 2), estimate(-100), to_end(0, 2)];
        assert_eq!([0, 1].map(|moves| doubted_by(Scrutiny { effort: 1000, moves }, values)), [vec![], vec![2]]);
    }

    #[test]
    fn the_best_line_is_solved_last() {
        let won = to_end(20, 2);
        assert_eq!(doubted([to_end(0, 1), won, estimate(-150), won], 4), [2]);
        assert_eq!(doubted([to_end(0, 1), won, estimate(-900), won], 4), [0]);
        assert_eq!(doubted([to_end(0, 2), won, estimate(-900), won], 4), [0; 0]);
    }

    #[test]
    fn the_estimate_at_the_end_of_the_best_line_is_always_doubted() {
        let mut generator = random::generator(1);
        for _ in 0..50 {
            let values = [(); 4].map(|()| estimate(generator.random_range(-400..400)));
            let best = values[0].min(values[1]).max(values[2].min(values[3]));
            assert!(doubted(values, 1).into_iter().any(|place| values[place] == best), "{values:?}");
        }
    }
}
