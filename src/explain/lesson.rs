//! A tree with its searches in every order.

use super::{Node, Order, SquareSum, Trace, Tree};

/// A heuristic that ranks squares was asked of a tree that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} order needs an Othello position; for nested lists choose natural, best or worst")]
pub struct NeedsPosition(Order);

/// All that an explanation shows.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub(super) tree: Tree,
    /// One for each order that suits the tree.
    pub(super) traces: Vec<Trace>,
    chosen: usize,
    shows_sums: bool,
}

impl Lesson {
    /// Searches a tree in every order. The steps of `order` are the ones to show.
    pub fn new(tree: Tree, order: Order) -> Result<Self, NeedsPosition> {
        let orders = Order::all_for(&tree);
        let chosen = orders.iter().position(|&offered| offered == order).ok_or(NeedsPosition(order))?;
        let traces = orders.iter().map(|&order| Trace::record(&tree, order)).collect();
        Ok(Self { tree, traces, chosen, shows_sums: false })
    }

    /// Whether to show each leaf's sum. That is right only if the `squares` evaluation valued the tree.
    pub fn with_sums(self, shows_sums: bool) -> Self {
        Self { shows_sums, ..self }
    }

    /// The search in the chosen order.
    pub(super) fn trace(&self) -> &Trace {
        &self.traces[self.chosen]
    }

    pub(super) fn sum(&self, node: &Node) -> Option<SquareSum> {
        self.shows_sums.then(|| SquareSum::of(node)).flatten()
    }

    /// Who plays for what, and how large the tree is.
    pub(super) fn introduction(&self) -> String {
        let root = self.tree.root();
        let players = match root.place.map(|place| place.position.side_to_move()) {
            Some(max) => format!("{max} is MAX and {} is MIN; values are in discs, for {max}.", !max),
            None => format!("{} chooses at the root.", root.player),
        };
        let nodes = counted(self.tree.nodes().len(), "node", "nodes");
        format!("{players} The tree has {nodes} and {}.", leaves(root.leaves))
    }
}

/// `1 leaf` or `2 leaves`.
pub(super) fn leaves(count: usize) -> String {
    counted(count, "leaf", "leaves")
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
