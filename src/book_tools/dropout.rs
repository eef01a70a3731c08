//! How far each position and each leaf is from best play.

use crate::board::Board;
use crate::book::Graph;
use crate::book::entry::Value;

/// What a line costs: so much for each move, and so much for each hundredth of a disc that its moves give away.
#[derive(Clone, Copy, Debug)]
pub struct LineCost {
    per_move: u64,
    per_centidisc: u64,
}

impl LineCost {
    /// The discs given away, in hundredths.
    pub const LOSS: Self = Self { per_move: 0, per_centidisc: 1 };

    /// Lincke's drop-out: the length of a line, with each disc given away counting as this many moves.
    pub fn drop_out(moves_per_disc: u32) -> Self {
        Self { per_move: 100, per_centidisc: moves_per_disc.into() }
    }

    fn of(self, position: Option<Value>, played: Option<Value>) -> u64 {
        let loss =
            position.zip(played).map_or(0, |(position, played)| (position.score() - played.score()).centidiscs());
        self.per_move + self.per_centidisc * loss.max(0) as u64
    }

    /// For each entry of a book that is backed up, the cost of the cheapest line to it from one of the roots.
    pub fn positions(self, graph: &Graph, roots: &[Board]) -> Vec<Option<u64>> {
        let mut costs = vec![None; graph.len()];
        roots.iter().filter_map(|&root| graph.find(root)).for_each(|root| costs[root] = Some(0));
        for index in graph.parents_first() {
            let Some(so_far) = costs[index] else { continue };
            for (link, value) in graph.branches(index).filter_map(|branch| Some((branch.link?, branch.value))) {
                let cost = so_far + self.of(graph[index].value, value);
                costs[link] = Some(costs[link].map_or(cost, |known: u64| known.min(cost)));
            }
        }
        costs
    }

    /// The entries whose leaves can be reached from the roots, with the cheapest leaf first.
    pub fn leaves(self, graph: &Graph, roots: &[Board]) -> Vec<usize> {
        let leaf = |(index, cost): (usize, Option<u64>)| {
            Some((cost? + self.of(graph[index].value, Some(graph.live_leaf(index)?.value)), index))
        };
        let mut leaves: Vec<_> = self.positions(graph, roots).into_iter().enumerate().filter_map(leaf).collect();
        leaves.sort_unstable();
        leaves.into_iter().map(|(_, index)| index).collect()
    }
}
