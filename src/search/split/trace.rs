//! A record of the nodes of a solve that could be split, from which more threads than there are can be simulated.

use std::sync::Mutex;

use super::points::lock;
use super::rules::is_worth_sharing;
use crate::search::node::Node;
use crate::search::worker::Worker;
use crate::simd::Backend;

/// What one thread did at such a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It came to its moves.
    Open {
        /// The node's depth.
        plies: usize,
        /// Whether it is searched to the end of the game.
        reaches_end: bool,
        /// Whether its parent expected it to cut off.
        expects_cut: bool,
        /// How many there are.
        moves: usize,
    },
    /// It started one.
    Move,
    /// It was done with them.
    Close,
}

impl Event {
    #[inline(always)]
    pub(in crate::search) fn open(node: &Node, moves: usize) -> Self {
        Self::Open { plies: node.depth.plies(), reaches_end: node.reaches_end(), expects_cut: node.expects_cut, moves }
    }
}

/// Each event, after how many nodes in all.
pub type Trace = Mutex<Vec<(u64, Event)>>;

impl<B: Backend> Worker<'_, B> {
    #[inline(always)]
    pub(in crate::search) fn trace(&mut self, node: &Node, event: Event) {
        if self.shared.trace.is_some() {
            self.record(node, event);
        }
    }

    #[cold]
    fn record(&mut self, node: &Node, event: Event) {
        if let Some(trace) =
            self.shared.trace.filter(|_| is_worth_sharing(node.depth.plies(), node.reaches_end(), || true))
        {
            lock(trace).push((self.total_nodes(), event));
        }
    }
}
