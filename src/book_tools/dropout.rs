//! How far each position and each leaf is from best play.

use crate::board::Board;
use crate::book::Graph;
use crate::book::entry::Value;

/// The opening ends with move 20, which leaves this many empty squares.
const OPENING_EMPTIES: usize = 40;

/// What a line costs: so much for each move, and so much for each hundredth of a disc that its moves give away.
#[derive(Clone, Copy, Debug)]
pub struct LineCost {
    per_move: u64,
    per_centidisc: u64,
    /// What a move after the opening costs besides, unless it is the book's first choice.
    per_late_deviation: u64,
}

impl LineCost {
    /// The discs given away, in hundredths.
    pub const LOSS: Self = Self { per_move: 0, per_centidisc: 1, per_late_deviation: 0 };

    /// As [`LOSS`](Self::LOSS), with a disc more for each deviation after the opening. In the opening, a player wants
    /// to know every move that is as good as the best. Later moves matter only if they are better than the first choice,
    /// and following all the equal ones would multiply the lines without changing the opening's values.
    pub const RELEVANCE: Self = Self { per_late_deviation: 100, ..Self::LOSS };

    /// Lincke's drop-out: the length of a line, with each disc given away counting as this many moves.
    pub fn drop_out(moves_per_disc: u32) -> Self {
        Self { per_move: 100, per_centidisc: moves_per_disc.into(), per_late_deviation: 0 }
    }

    /// What gives the cost of a move of an entry, from the move's value and the board that it leads to.
    fn of_moves(self, graph: &Graph, index: usize) -> impl Fn(Option<Value>, Board) -> u64 {
        let is_late = self.per_late_deviation > 0 && graph[index].board.empty().len() <= OPENING_EMPTIES;
        let first_choice = is_late.then(|| graph.branches(index).max_by_key(|branch| branch.value)).flatten();
        let best = graph[index].value;
        move |played, child| {
            let loss = best.zip(played).map_or(0, |(best, played)| (best.score() - played.score()).centidiscs());
            let deviates = first_choice.is_some_and(|first| first.child != child);
            self.per_move + self.per_centidisc * loss.max(0) as u64 + self.per_late_deviation * u64::from(deviates)
        }
    }

    /// For each entry of a book that is backed up, the cost of the cheapest line to it from one of the roots.
    pub fn positions(self, graph: &Graph, roots: &[Board]) -> Vec<Option<u64>> {
        let mut costs = vec![None; graph.len()];
        roots.iter().filter_map(|&root| graph.find(root)).for_each(|root| costs[root] = Some(0));
        for index in graph.parents_first() {
            let Some(so_far) = costs[index] else { continue };
            let cost_of = self.of_moves(graph, index);
            for (link, branch) in graph.branches(index).filter_map(|branch| Some((branch.link?, branch))) {
                let cost = so_far + cost_of(branch.value, branch.child);
                costs[link] = Some(costs[link].map_or(cost, |known: u64| known.min(cost)));
            }
        }
        costs
    }

    /// The entries whose leaves can be reached from the roots, with the cheapest leaf first.
    pub fn leaves(self, graph: &Graph, roots: &[Board]) -> Vec<usize> {
        self.leaves_within(graph, roots, u64::MAX)
    }

    /// Those of them whose lines cost no more than `most`.
    pub fn leaves_within(self, graph: &Graph, roots: &[Board], most: u64) -> Vec<usize> {
        let leaf = |(index, cost): (usize, Option<u64>)| {
            let (cost, leaf) = (cost?, graph.live_leaf(index)?);
            Some((cost + self.of_moves(graph, index)(Some(leaf.value), graph[index].leaf_child()?), index))
        };
        let mut leaves: Vec<_> = self.positions(graph, roots).into_iter().enumerate().filter_map(leaf).collect();
        leaves.sort_unstable();
        leaves.into_iter().take_while(|&(cost, _)| cost <= most).map(|(_, index)| index).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Score, random};
    use crate::book::entry::{BookEntry, Leaf, canonical, children};
    use crate::search::Certainty;

    #[test]
    fn an_equal_move_costs_a_disc_only_after_move_20() {
        let leaves = |empties, most| {
            let root = canonical(random::position(1, empties).board());
            let drawn = |(_, child): (_, Board)| {
                let value = Value::new(Score::ZERO, 4, Certainty::Estimate);
                BookEntry {
                    leaf: children(child).next().map(|(mv, _)| Leaf { value, turn: mv }),
                    ..BookEntry::new(child)
                }
            };
            let mut graph = Graph::new(children(root).take(2).map(drawn).chain([BookEntry::new(root)]).collect());
            graph.negamax();
            LineCost::RELEVANCE.leaves_within(&graph, &[root], most).len()
        };
        assert_eq!([leaves(41, 0), leaves(40, 99), leaves(40, 100)], [2, 1, 2]);
    }
}
