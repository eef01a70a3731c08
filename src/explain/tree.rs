//! An explicit game tree, with the minimax value of every node.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Index, Not};

use serde::Serialize;

use super::Value;
use crate::board::{Move, Position};

/// The most nodes that a tree may have. The start position fits to depth 6, and most midgames to depth 3.
pub const MAX_NODES: usize = 10_000;

/// Who chooses at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Player {
    /// Wants the largest value.
    Max,
    /// Wants the smallest value.
    Min,
}

impl Player {
    /// `Greater` if this player likes `one` better than `other`.
    pub(super) fn compare(self, one: Value, other: Value) -> Ordering {
        match self {
            Self::Max => one.cmp(&other),
            Self::Min => other.cmp(&one),
        }
    }

    /// The value that this player would choose.
    pub(super) fn pick(self, one: Value, other: Value) -> Value {
        if self.compare(one, other).is_ge() { one } else { other }
    }

    /// What this player likes less than any leaf.
    pub(super) fn worst(self) -> Value {
        match self {
            Self::Max => Value::LOWEST,
            Self::Min => Value::HIGHEST,
        }
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }
}

/// `MAX` or `MIN`.
impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
        })
    }
}

/// A node's index in its tree. A parent comes before its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct NodeId(pub(super) usize);

impl NodeId {
    /// Where the search starts.
    pub const ROOT: Self = Self(0);
}

/// Where a node lies in a game of Othello.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The move that led here, except at the root.
    pub turn: Option<Move>,
    /// The position after that move.
    pub position: Position,
}

/// A leaf, or a choice between children.
#[derive(Clone, Debug)]
pub struct Node {
    /// The path from the root, whatever the order of search: `f5-d6` in a game, and `B3a` in nested lists.
    pub name: String,
    /// None at the root.
    pub parent: Option<NodeId>,
    /// In their natural order.
    pub children: Vec<NodeId>,
    /// How many moves, passes included, lie between the root and here.
    pub level: usize,
    /// Who is to move.
    pub player: Player,
    /// The value by plain minimax.
    pub value: Value,
    /// How many leaves lie at or below this node.
    pub leaves: usize,
    /// Set throughout the tree of a position.
    pub place: Option<Place>,
}

impl Node {
    /// Whether it has no children.
    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// The move that led here, in the tree of a position.
    pub fn turn(&self) -> Option<Move> {
        self.place?.turn
    }

    /// Enough of the name to tell the node from its siblings.
    pub fn label(&self) -> String {
        self.turn().map_or_else(|| self.name.clone(), |mv| mv.to_string())
    }
}

/// A tree has more than [`MAX_NODES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tree is too large to show: the limit is {MAX_NODES} nodes; {}", self.advice())]
pub struct TooLarge {
    /// The greatest depth that fits.
    pub depth: usize,
    /// The size of the tree at that depth.
    pub nodes: usize,
}

impl TooLarge {
    fn advice(&self) -> String {
        match self.depth {
            0 => "the root alone has too many children".to_owned(),
            depth => format!("depth {depth} fits, with {} nodes", self.nodes),
        }
    }
}

/// What a tree is grown from.
pub(super) trait Source: Sized {
    fn children(&self) -> impl Iterator<Item = Self>;

    /// The value for MAX, if the tree ends here.
    fn leaf_value(&self) -> Value;

    fn place(&self) -> Option<Place>;

    /// Each child, with the depth left below it. As in the engine, a pass uses none.
    fn children_within(&self, depth: usize) -> impl Iterator<Item = (Self, usize)> {
        self.children().take_while(move |_| depth > 0).map(move |child| {
            let passed = child.place().is_some_and(|place| place.turn == Some(Move::Pass));
            (child, depth - usize::from(!passed))
        })
    }

    /// The number of nodes, or `None` as soon as it is seen to exceed `room`.
    fn size(&self, depth: usize, room: usize) -> Option<usize> {
        let mut size = (room > 0).then_some(1)?;
        for (child, depth) in self.children_within(depth) {
            size += child.size(depth, room - size)?;
        }
        Some(size)
    }
}

/// A whole game tree, in which MAX and MIN take turns.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn grow(source: &impl Source, first: Player, depth: usize) -> Result<Self, TooLarge> {
        let Some(size) = source.size(depth, MAX_NODES) else {
            let fitting = (1..depth).map_while(|depth| Some(TooLarge { depth, nodes: source.size(depth, MAX_NODES)? }));
            return Err(fitting.last().unwrap_or(TooLarge { depth: 0, nodes: 1 }));
        };
        let mut tree = Self { nodes: Vec::with_capacity(size) };
        tree.add(source, None, first, depth);
        Ok(tree)
    }

    fn add(&mut self, source: &impl Source, parent: Option<NodeId>, player: Player, depth: usize) -> NodeId {
        let (id, place) = (NodeId(self.nodes.len()), source.place());
        self.nodes.push(Node {
            name: parent.map_or_else(|| "root".to_owned(), |parent| next_child_name(&self[parent], place)),
            parent,
            children: Vec::new(),
            level: parent.map_or(0, |parent| self[parent].level + 1),
            player,
            value: player.worst(),
            leaves: 0,
            place,
        });
        for (child, depth) in source.children_within(depth) {
            let child = self.add(&child, Some(id), !player, depth);
            let Node { value, leaves, .. } = self[child];
            let node = &mut self.nodes[id.0];
            node.children.push(child);
            node.value = player.pick(node.value, value);
            node.leaves += leaves;
        }
        let node = &mut self.nodes[id.0];
        if node.is_leaf() {
            (node.value, node.leaves) = (source.leaf_value(), 1);
        }
        id
    }

    /// The node at which the search starts.
    pub fn root(&self) -> &Node {
        &self[NodeId::ROOT]
    }

    /// Every node, each parent before its children.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> + ExactSizeIterator {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId(index), node))
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

/// Without moves to name them by, levels take letters and numbers in turn, so that no name looks like a value.
fn next_child_name(parent: &Node, place: Option<Place>) -> String {
    let index = parent.children.len();
    match (place.and_then(|place| place.turn), parent.level) {
        (Some(mv), 0) => mv.to_string(),
        (Some(mv), _) => format!("{}-{mv}", parent.name),
        (None, 0) => letters(index).to_uppercase(),
        (None, level) if level % 2 == 1 => format!("{}{}", parent.name, index + 1),
        (None, _) => format!("{}{}", parent.name, letters(index)),
    }
}

/// Counts as a spreadsheet's columns do: a to z, then aa.
fn letters(index: usize) -> String {
    let mut name = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    name.push(char::from(b'a' + (index % 26) as u8));
    name
}
