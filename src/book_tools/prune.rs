//! Making a book smaller.

use super::ToolError;
use super::dropout::LineCost;
use crate::board::{Position, Score};
use crate::book::entry::{BookEntry, Leaf, canonical};
use crate::book::{Branch, Graph, best_of};

/// What to keep of a book. Positions that cannot be reached from the root always go.
#[derive(Clone, Copy, Debug)]
pub struct Pruning {
    /// Where the lines start.
    pub root: Position,
    /// At most this many positions: those that growth would choose first.
    pub positions: Option<usize>,
    /// As in growth.
    pub moves_per_disc: u32,
    /// Only lines whose moves give away at most this much together.
    pub loss: Option<Score>,
    /// Only positions with at most this many discs more than the root.
    pub moves: Option<usize>,
}

impl Pruning {
    /// The smaller book. What is cut off becomes leaves, so every position that stays keeps its backed-up score.
    /// The number is that of the positions on lines from other boards: neither the root nor the usual start leads to them.
    pub fn apply(&self, mut graph: Graph) -> Result<(Graph, usize), ToolError> {
        let root = [canonical(self.root.board())];
        graph.find(root[0]).ok_or(ToolError::NoRoot)?;
        graph.negamax();
        let most_loss = self.loss.map_or(u64::MAX, |loss| loss.centidiscs().max(0) as u64);
        let fewest_empties = self.root.empties().saturating_sub(self.moves.unwrap_or(usize::MAX));
        let is_near = |(loss, entry): (Option<u64>, &BookEntry)| {
            loss.is_some_and(|loss| loss <= most_loss) && entry.board.empty().len() >= fewest_empties
        };
        let losses = LineCost::LOSS.positions(&graph, &root);
        let start = [canonical(Position::START.board())];
        let from_start = if root == start { &losses } else { &LineCost::LOSS.positions(&graph, &start) };
        let strays = losses.iter().zip(from_start).filter(|(one, other)| one.or(**other).is_none()).count();
        let stays: Vec<bool> = losses.into_iter().zip(&*graph).map(is_near).collect();
        let graph = keep(&graph, &stays);

        let Some(positions) = self.positions.filter(|&positions| positions < graph.len()) else {
            return Ok((graph, strays));
        };
        let mut order: Vec<_> =
            LineCost::drop_out(self.moves_per_disc).positions(&graph, &root).into_iter().zip(0..).collect();
        order.sort_unstable();
        let mut stays = vec![false; graph.len()];
        order[..positions].iter().for_each(|&(_, index)| stays[index] = true);
        Ok((keep(&graph, &stays), strays))
    }
}

fn keep(graph: &Graph, stays: &[bool]) -> Graph {
    let kept = |index: usize| {
        let leaving: Vec<Branch> = graph.branches(index).filter(|it| it.link.is_none_or(|link| !stays[link])).collect();
        let best =
            leaving.iter().max_by_key(|branch| branch.value).filter(|_| leaving.iter().any(|it| it.link.is_some()));
        let leaf = best.zip(best_of(leaving.iter().copied())).map(|(best, value)| Leaf { value, turn: best.turn });
        BookEntry { leaf: leaf.or(graph[index].leaf), ..graph[index] }
    };
    let mut smaller = Graph::new((0..graph.len()).filter(|&index| stays[index]).map(kept).collect());
    smaller.negamax();
    smaller
}
