//! Which leaves the book's best lines depend on most.
//!
//! Results are even numbers of discs, so the odd numbers divide values into results. For each move of a position on a
//! best line, this finds the smallest errors in the leaves that would together give the move another result. To raise a
//! position's value takes an error below one of its moves. To lower it takes one below each move that is good enough.
//! That is a proof-number search (Allis, 1994), in which a leaf counts by how far its value would have to be wrong.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::searches::TO_END;
use crate::board::{Board, Score};
use crate::book::entry::{Value, is_opening};
use crate::book::{Branch, Graph};
use crate::engine::Certainty;

/// What an error of a hundredth of a disc counts for in an estimate.
const ESTIMATE_WEIGHT: u64 = 10;
/// The same for each selective search to the end. These are rough: with 28 empty squares, the first search gives the
/// wrong result for about one position in twelve.
const TO_END_WEIGHTS: [u64; TO_END.len() - 1] = [30, 45];
const ONE_DISC: Score = Score::from_discs(1);

/// A move that has a value.
type Valued = (Branch, Value);

/// That a value is really on the other side of a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Change {
    threshold: Score,
    is_rise: bool,
}

impl Change {
    /// The same change, as the other side sees it.
    fn for_opponent(self) -> Self {
        Self { threshold: -self.threshold, is_rise: !self.is_rise }
    }

    /// How many hundredths of a disc a value has to move. It is 0 if the value is already past the threshold.
    fn distance(self, value: Value) -> u64 {
        let short = if self.is_rise { self.threshold - value.score() } else { value.score() - self.threshold };
        (short.centidiscs() + 1).max(0) as u64
    }

    /// The error that the change takes in a leaf. It counts for more, the surer the leaf's search is.
    fn of_leaf(self, value: Value) -> u64 {
        let weight = match value.certainty {
            Certainty::Estimate => Some(ESTIMATE_WEIGHT),
            Certainty::Probable => {
                TO_END.iter().zip(TO_END_WEIGHTS).find(|(end, _)| value.depth <= end.depth).map(|it| it.1)
            }
            Certainty::Exact => None,
        };
        self.distance(value).saturating_mul(weight.unwrap_or(u64::MAX))
    }
}

/// Which doubts are worth a search.
#[derive(Clone, Copy, Debug)]
pub struct Scrutiny {
    /// For this many moves from a root, the best lines take every move with the best result. Then they take only the
    /// first choice.
    pub moves: usize,
    /// A leaf is in doubt if it takes part in errors of at most this much in all.
    pub within: Score,
}

impl Scrutiny {
    /// The entries whose leaves are in doubt, in a book that is backed up, with the most doubtful first. Before all
    /// others come the estimates that the best lines end in.
    pub(super) fn doubtful_leaves(self, graph: &Graph, roots: &[Board]) -> Vec<usize> {
        let mut doubts = Doubts {
            graph,
            most: self.within.centidiscs().max(0) as u64 * ESTIMATE_WEIGHT,
            errors: HashMap::new(),
            followed: HashMap::new(),
            checked: HashMap::new(),
            leaves: HashMap::new(),
        };
        for root in roots.iter().filter_map(|&root| graph.find(root)) {
            if let Some(value) = graph[root].value {
                doubts.check_best_lines(root, value.score().nearest_result().into(), self.moves);
            }
        }
        let mut leaves: Vec<_> = doubts.leaves.into_iter().map(|(index, error)| (error, index)).collect();
        leaves.sort_unstable();
        leaves.into_iter().map(|(_, index)| index).collect()
    }
}

/// The least error in the leaves that a change takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Error {
    size: u64,
    /// The entry that has the largest part of it.
    entry: usize,
}

impl Error {
    /// The error that makes all these changes. Moves that transpose to the same leaf need only one error there.
    fn of_all(mut parts: Vec<Self>) -> Option<Self> {
        let largest = *parts.iter().max()?;
        parts.sort_by_key(|part| (part.entry, Reverse(part.size)));
        parts.dedup_by_key(|part| part.entry);
        Some(Self { size: parts.iter().map(|part| part.size).fold(0, u64::saturating_add), ..largest })
    }
}

struct Doubts<'a> {
    graph: &'a Graph,
    /// Larger errors are of no interest, and are not worked out exactly.
    most: u64,
    /// The least error that each change of an entry's value takes.
    errors: HashMap<(usize, Change), Error>,
    /// For each change that has been followed, the least error elsewhere that it has been followed with.
    followed: HashMap<(usize, Change), u64>,
    /// For each entry on a best line and the result that the line keeps, the most moves that it has been checked for.
    checked: HashMap<(usize, Score), usize>,
    /// For each leaf, the least total error that it takes part in.
    leaves: HashMap<usize, u64>,
}

impl Doubts<'_> {
    fn moves(&self, index: usize) -> Vec<Valued> {
        self.graph.distinct_branches(index).filter_map(|branch| Some((branch, branch.value?))).collect()
    }

    /// The least error that changes the value of an entry's move.
    fn error(&mut self, index: usize, (branch, value): Valued, change: Change) -> Error {
        let Some(link) = branch.link else { return Error { size: change.of_leaf(value), entry: index } };
        let at_least = Error { size: change.distance(value) * ESTIMATE_WEIGHT, entry: link };
        if at_least.size == 0 || at_least.size > self.most {
            return at_least;
        }
        let change = change.for_opponent();
        if let Some(&known) = self.errors.get(&(link, change)) {
            return known;
        }
        let parts = self.moves(link).into_iter().map(|played| self.error(link, played, change));
        let error = if change.is_rise { parts.min() } else { Error::of_all(parts.collect()) };
        let error = error.unwrap_or(Error { size: u64::MAX, entry: link });
        self.errors.insert((link, change), error);
        error
    }

    /// Notes the leaves whose errors could change the value of an entry's move. The errors `elsewhere` are needed too.
    fn follow(&mut self, index: usize, played: Valued, change: Change, elsewhere: u64) {
        let error = self.error(index, played, change).size;
        let total = error.saturating_add(elsewhere);
        if error == 0 || total > self.most {
            return;
        }
        let Some(link) = played.0.link else { return self.note(index, total) };
        let change = change.for_opponent();
        if self.followed.get(&(link, change)).is_some_and(|&before| before <= elsewhere) {
            return;
        }
        self.followed.insert((link, change), elsewhere);
        let moves = self.moves(link).into_iter();
        if change.is_rise {
            moves.for_each(|played| self.follow(link, played, change, elsewhere));
        } else if let Some((own, firmest)) =
            moves.map(|it| (self.error(link, it, change), it)).max_by_key(|&(own, _)| own)
        {
            // If one move holds, the others do not matter, and the firmest is the most likely to hold.
            self.follow(link, firmest, change, total - own.size);
        }
    }

    fn note(&mut self, index: usize, error: u64) {
        self.leaves.entry(index).and_modify(|known| *known = error.min(*known)).or_insert(error);
    }

    /// Follows every move that keeps a result for a number of moves, and then only first choices. It doubts all moves of
    /// the positions on the way, until both those moves and the opening are over.
    fn check_best_lines(&mut self, index: usize, result: Score, moves_left: usize) {
        if self.checked.get(&(index, result)).is_some_and(|&before| before >= moves_left) {
            return;
        }
        self.checked.insert((index, result), moves_left);
        let (moves, below, above) = (self.moves(index), result - ONE_DISC, result + ONE_DISC);
        let first = moves.iter().max_by_key(|&&(_, value)| value).map(|(branch, _)| branch.child);
        for played @ (branch, value) in moves {
            let keeps_result = value.score() >= below;
            if moves_left > 0 || is_opening(self.graph[index].board) {
                let rise = Change { threshold: if keeps_result { above } else { below }, is_rise: true };
                for change in [rise, Change { threshold: below, is_rise: false }] {
                    self.follow(index, played, change, 0);
                }
            }
            if Some(branch.child) == first || moves_left > 0 && keeps_result {
                match branch.link {
                    Some(link) => self.check_best_lines(link, -result, moves_left.saturating_sub(1)),
                    None if value.certainty == Certainty::Estimate => self.note(index, 0),
                    None => {}
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::random;
    use crate::book::entry::{BookEntry, Leaf, canonical, children};

    /// A root with two moves, each with two replies, after each of which the leaf has one of these values.
    fn book(values: [Value; 4]) -> (Graph, Board, Vec<usize>) {
        let root = canonical(random::position(1, 38).board());
        let middle: Vec<Board> = children(root).take(2).map(|(_, child)| child).collect();
        let ends: Vec<Board> = middle.iter().flat_map(|&board| children(board).take(2)).map(|(_, end)| end).collect();
        let leaves = ends.iter().zip(values).map(|(&end, value)| BookEntry {
            leaf: children(end).next().map(|(turn, _)| Leaf { value, turn }),
            ..BookEntry::new(end)
        });
        let mut graph = Graph::new(leaves.chain(middle.into_iter().chain([root]).map(BookEntry::new)).collect());
        graph.negamax();
        let ends = ends.iter().map(|&end| graph.find(end).unwrap()).collect();
        (graph, root, ends)
    }

    /// The places in `values` of the leaves that are in doubt.
    fn doubted(values: [Value; 4], centidiscs: i32) -> Vec<usize> {
        let (graph, root, ends) = book(values);
        let leaves = Scrutiny { moves: 1, within: Score::from_centidiscs(centidiscs) }.doubtful_leaves(&graph, &[root]);
        leaves.into_iter().map(|index| ends.iter().position(|&end| end == index).unwrap()).collect()
    }

    fn estimate(centidiscs: i32) -> Value {
        Value::new(Score::from_centidiscs(centidiscs), 18, Certainty::Estimate)
    }

    #[test]
    fn a_move_with_two_refutations_is_doubted_only_if_both_may_fail() {
        let exact = Value::new(Score::ZERO, 18, Certainty::Exact);
        assert_eq!(doubted([exact, exact, estimate(-250), estimate(400)], 200), [2]);
        assert_eq!(doubted([exact, exact, estimate(-250), estimate(-200)], 200), [0; 0]);
        assert_eq!(doubted([exact, exact, estimate(-250), estimate(-200)], 300), [2]);
    }

    #[test]
    fn moves_that_transpose_to_one_leaf_share_its_error() {
        let parts = [(30, 7), (20, 7), (15, 8)].map(|(size, entry)| Error { size, entry });
        assert_eq!(Error::of_all(parts.into()), Some(Error { size: 45, entry: 7 }));
    }

    #[test]
    fn a_surer_search_takes_a_wider_margin_to_be_doubted() {
        let least_margin = |depth| {
            let [drawn, lost] = [0, -20].map(|discs| Value::new(Score::from_discs(discs), depth, Certainty::Probable));
            (0..=10).find(|discs| doubted([drawn, -lost, lost, lost], 100 * discs).contains(&0))
        };
        assert_eq!(TO_END.map(|end| least_margin(end.depth)), [Some(4), Some(5), None]);
    }

    #[test]
    fn the_estimate_at_the_end_of_the_best_line_is_always_doubted() {
        let mut generator = random::generator(1);
        for _ in 0..50 {
            let values = [(); 4].map(|()| estimate(generator.random_range(-400..400)));
            let best = values[0].min(values[1]).max(values[2].min(values[3]));
            assert!(doubted(values, 0).into_iter().any(|place| values[place] == best), "{values:?}");
        }
    }
}
