//! The order in which a node's children are tried.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::{Node, NodeId, Player, Tree};
use crate::board::Square;
use crate::eval::squares;
use crate::search::killers::Killers;

/// A rule for which child to try first. Children that it ranks alike keep their natural order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Children as written, or moves from a1 along the rows to h8
    Natural,
    /// The square with the highest weight first (positions only)
    Squares,
    /// Moves that just caused a cut-off at the same level first (positions only)
    Killer,
    /// With hindsight, the order that reads the fewest leaves
    Best,
    /// With hindsight, the worst move first
    Worst,
}

impl Order {
    /// The orders that make sense for a tree: the two heuristics need squares.
    pub fn all_for(tree: &Tree) -> &'static [Self] {
        match tree.root().place {
            Some(_) => &[Self::Natural, Self::Squares, Self::Killer, Self::Best, Self::Worst],
            None => &[Self::Natural, Self::Best, Self::Worst],
        }
    }

    /// The rule in a few words.
    pub(super) fn rule(self, tree: &Tree) -> &'static str {
        match self {
            Self::Natural if tree.root().place.is_some() => "from a1 along the rows to h8",
            Self::Natural => "left to right, as written",
            Self::Squares => "the highest square weight first",
            Self::Killer => "moves that just caused a cut-off first",
            Self::Best => "the best move or quickest refutation first",
            Self::Worst => "the worst move first",
        }
    }

    /// Every node's children, as far as their order is known before the search. Killers are found during it.
    pub(super) fn arrange(self, tree: &Tree) -> Vec<Vec<NodeId>> {
        let mut arrangement: Vec<_> = tree.nodes().map(|(_, node)| node.children.clone()).collect();
        for ((_, node), children) in tree.nodes().zip(&mut arrangement) {
            let liking = |one: &NodeId, other: &NodeId| node.player.compare(tree[*one].value, tree[*other].value);
            match self {
                Self::Natural | Self::Killer => {}
                Self::Squares => children.sort_by_key(|&child| Reverse(square(&tree[child]).map(squares::weight))),
                Self::Best => children.sort_by(|one, other| liking(other, one)),
                Self::Worst => children.sort_by(liking),
            }
        }
        if self == Self::Best {
            Proofs::of(tree).put_cheapest_first(&mut arrangement);
        }
        arrangement
    }
}

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Natural => "natural",
            Self::Squares => "squares",
            Self::Killer => "killer",
            Self::Best => "best",
            Self::Worst => "worst",
        })
    }
}

fn square(node: &Node) -> Option<Square> {
    node.turn()?.square()
}

/// The engine's killer moves, for each level of a tree.
pub(super) struct KillerTable(Vec<Killers>);

impl KillerTable {
    pub fn new(tree: &Tree) -> Self {
        Self(vec![Killers::default(); tree.nodes().map(|(_, node)| node.level + 1).max().unwrap_or(0)])
    }

    /// Notes that the move to this child caused a cut-off.
    pub fn record(&mut self, child: &Node) {
        if let Some(square) = square(child) {
            self.0[child.level].record(square);
        }
    }

    /// Above zero if the move to this child is a killer, and highest for the latest.
    pub fn strength(&self, child: &Node) -> i32 {
        square(child).map_or(0, |square| self.0[child.level].strength(square))
    }
}

/// The fewest leaves that settle, at one node, how its value compares with the root's. `None` if the claim is false.
#[derive(Clone, Copy, Default)]
struct Cost {
    at_least: Option<usize>,
    at_most: Option<usize>,
    equal: Option<usize>,
}

impl Cost {
    /// Of showing that `player` can reach the root's value.
    fn secured_by(self, player: Player) -> Option<usize> {
        match player {
            Player::Max => self.at_least,
            Player::Min => self.at_most,
        }
    }
}

/// The smallest proof of the root's value.
///
/// Best move first is the quickest order only in a uniform tree. In a ragged one, a refutation that is merely good
/// enough may have far fewer leaves below it. Any search must read a main line, and one refutation of every move that
/// leaves it; alpha-beta reads nothing else if those come first. So the cheapest such proof gives the quickest order.
struct Proofs<'a> {
    tree: &'a Tree,
    costs: Vec<Cost>,
}

impl<'a> Proofs<'a> {
    fn of(tree: &'a Tree) -> Self {
        let mut proofs = Self { tree, costs: vec![Cost::default(); tree.nodes().len()] };
        for (id, node) in tree.nodes().rev() {
            proofs.costs[id.0] = proofs.cost(node);
        }
        proofs
    }

    fn cost(&self, node: &Node) -> Cost {
        if node.is_leaf() {
            let sign = node.value.cmp(&self.tree.root().value);
            let one_leaf_if = |holds: bool| holds.then_some(1);
            let [at_least, at_most, equal] = [sign.is_ge(), sign.is_le(), sign.is_eq()].map(one_leaf_if);
            return Cost { at_least, at_most, equal };
        }
        let children = || node.children.iter().map(|child| self.costs[child.0]);
        let one_good = children().filter_map(|cost| cost.secured_by(node.player)).min();
        let none_better: Option<usize> = children().map(|cost| cost.secured_by(!node.player)).sum();
        let main_line = node.children.iter().filter_map(|&child| self.surcharge(node, child)).min();
        let equal = none_better.zip(main_line).map(|(refutations, surcharge)| refutations + surcharge);
        match node.player {
            Player::Max => Cost { at_least: one_good, at_most: none_better, equal },
            Player::Min => Cost { at_least: none_better, at_most: one_good, equal },
        }
    }

    /// How many more leaves a child needs as the main line than as a refuted move.
    fn surcharge(&self, node: &Node, child: NodeId) -> Option<usize> {
        let cost = self.costs[child.0];
        Some(cost.equal? - cost.secured_by(!node.player)?)
    }

    /// Puts the cheapest child first: for its exact value on the main line, and as a refutation everywhere else.
    fn put_cheapest_first(&self, arrangement: &mut [Vec<NodeId>]) {
        let mut main_line = NodeId::ROOT;
        for ((id, node), children) in self.tree.nodes().zip(arrangement) {
            let price = |child: NodeId| {
                if id == main_line { self.surcharge(node, child) } else { self.costs[child.0].secured_by(node.player) }
            };
            let prices = children.iter().enumerate().filter_map(|(index, &child)| Some((price(child)?, index)));
            if let Some((_, cheapest)) = prices.min() {
                children[..=cheapest].rotate_right(1);
                if id == main_line {
                    main_line = children[0];
                }
            }
        }
    }
}
