//! What a book holds, and what is wrong with it.

use std::collections::BTreeMap;

use super::dropout::LineCost;
use crate::board::{Position, Score};
use crate::book::Graph;
use crate::book::entry::{Value, canonical, position};
use crate::engine::Certainty;

/// The positions whose values do not follow from their moves, each with what is wrong. Black is the side to move.
pub fn inconsistencies(graph: &Graph) -> impl Iterator<Item = (Position, String)> {
    let fault = |index: usize| match (graph[index].value, graph.backed_up(index)) {
        (None, _) => Some("it has no value".to_owned()),
        (Some(stored), Some(due)) if stored.score() != due.score() => {
            Some(format!("its value is {}, but its moves give {}", stored.score(), due.score()))
        }
        (Some(stored), Some(due)) if stored.certainty > due.certainty => {
            Some(format!("its value is marked {}, but its moves give only {}", stored.certainty, due.certainty))
        }
        _ => None,
    };
    (0..graph.len()).filter_map(move |index| fault(index).map(|fault| (position(graph[index].board), fault)))
}

/// The size and the shape of a book.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Statistics {
    /// All of them.
    pub positions: usize,
    /// Those that no line from the usual start leads to.
    pub unreachable: usize,
    /// Those with an exact value.
    pub exact: usize,
    /// Those that lack a leaf for their moves out of the book.
    pub unsearched: usize,
    /// Moves that lead to another position of the book.
    pub links: usize,
    /// The value of the usual start.
    pub score: Option<Score>,
    /// How many leaves there are of each depth.
    pub leaves_by_depth: BTreeMap<u8, usize>,
    /// How many positions there are after each number of moves, not counting passes.
    pub positions_by_move: BTreeMap<usize, usize>,
}

impl Statistics {
    /// Goes through all of a book.
    pub fn of(graph: &Graph) -> Self {
        let start = canonical(Position::START.board());
        let mut totals = Self {
            positions: graph.len(),
            unreachable: LineCost::LOSS.positions(graph, &[start]).iter().filter(|cost| cost.is_none()).count(),
            score: graph.find(start).and_then(|index| graph[index].value).map(Value::score),
            ..Self::default()
        };
        for (index, entry) in graph.iter().enumerate() {
            totals.exact += usize::from(entry.value.is_some_and(|value| value.certainty == Certainty::Exact));
            totals.unsearched += usize::from(graph.lacks_leaf(index));
            totals.links += graph.branches(index).filter(|branch| branch.link.is_some()).count();
            if let Some(leaf) = graph.live_leaf(index) {
                *totals.leaves_by_depth.entry(leaf.value.depth).or_default() += 1;
            }
            let moves = Position::START.empties().saturating_sub(entry.board.empty().len());
            *totals.positions_by_move.entry(moves).or_default() += 1;
        }
        totals
    }
}
