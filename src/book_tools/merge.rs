//! Joining books.

use crate::book::Graph;
use crate::book::entry::{BookEntry, Value, sort_key};

/// Gathers books one at a time, so that the shards of a large one need not all fit in memory.
#[derive(Default)]
pub struct Merger {
    /// In order, with each different claim about a position once.
    claims: Vec<BookEntry>,
}

impl Merger {
    /// Takes in one more book.
    pub fn add(&mut self, graph: Graph) {
        // The value of an entry with a leaf is backed up anew, and would only keep equal claims apart.
        let claim = |entry: BookEntry| BookEntry { value: entry.value.filter(|_| entry.leaf.is_none()), ..entry };
        self.claims.extend(graph.into_entries().into_iter().map(claim));
        self.claims.sort_by_key(|entry| (sort_key(entry.board), entry.leaf, entry.value));
        self.claims.dedup();
    }

    /// Every position of the books, backed up. Of the leaves for a position, one that has not become a link wins,
    /// and then the more certain, the deeper and the higher. That is a total order, so that of the books cannot matter.
    pub fn finish(self) -> Graph {
        let positions = || self.claims.chunk_by(|one, other| one.board == other.board);
        let mut graph = Graph::new(positions().map(|claims| claims[0]).collect());
        let rank = |value: Value| (value.certainty, value.depth, value.score());
        for (index, claims) in positions().enumerate().filter(|(_, claims)| claims.len() > 1) {
            let is_live = |claim: &BookEntry| claim.leaf_child().is_some_and(|child| graph.find(child).is_none());
            let best =
                claims.iter().max_by_key(|claim| (is_live(claim), claim.leaf.map(|it| (rank(it.value), it.turn))));
            graph.set_leaf(index, best.and_then(|claim| claim.leaf));
            graph.set_value(index, claims.iter().filter_map(|claim| claim.value).max_by_key(|&value| rank(value)));
        }
        graph.negamax();
        graph
    }
}
