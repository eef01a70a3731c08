//! The record of one search.

use std::fmt;

use super::{NodeId, Order, Player, Value};

/// What each player can already get, at a node or on the way to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// MAX need not accept less.
    pub alpha: Value,
    /// MIN need not allow more.
    pub beta: Value,
}

impl Window {
    pub(super) const OPEN: Self = Self { alpha: Value::LOWEST, beta: Value::HIGHEST };

    /// Whether no value could suit both players.
    pub fn is_closed(self) -> bool {
        self.beta <= self.alpha
    }

    /// Alpha for MAX, and beta for MIN.
    pub(super) fn of(self, player: Player) -> Value {
        match player {
            Player::Max => self.alpha,
            Player::Min => self.beta,
        }
    }

    pub(super) fn with(self, player: Player, value: Value) -> Self {
        match player {
            Player::Max => Self { alpha: value, ..self },
            Player::Min => Self { beta: value, ..self },
        }
    }
}

/// What the leaves that were read prove about a node's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Nothing that was pruned could change it.
    Exactly(Value),
    /// What was pruned might raise it.
    AtLeast(Value),
    /// What was pruned might lower it.
    AtMost(Value),
}

impl Finding {
    /// The number that goes up to the parent.
    pub fn value(self) -> Value {
        let (Self::Exactly(value) | Self::AtLeast(value) | Self::AtMost(value)) = self;
        value
    }
}

/// `3`, `at least 3` or `at most 3`.
impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(value) => write!(out, "{value}"),
            Self::AtLeast(value) => write!(out, "at least {value}"),
            Self::AtMost(value) => write!(out, "at most {value}"),
        }
    }
}

/// What happens in a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The search comes down to a node that has children.
    Enter {
        /// Whether the first of them is tried first as a killer move.
        killer_first: bool,
    },
    /// A leaf is read.
    Leaf,
    /// A child improves alpha at a MAX node, or beta at a MIN node.
    Improve {
        /// The child that did it.
        child: NodeId,
        /// Alpha or beta before.
        from: Value,
    },
    /// The window has closed, and the remaining children are skipped.
    Prune {
        /// Never empty.
        children: Vec<NodeId>,
        /// The ancestor at which the other player has a choice that is at least as good.
        rival: NodeId,
    },
    /// A node is finished, and its value or bound goes up.
    Return(Finding),
}

/// One thing that the search does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Where it happens.
    pub node: NodeId,
    /// That node's alpha and beta afterwards.
    pub window: Window,
    /// What happens.
    pub event: Event,
}

/// How the search left a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub window: Window,
    pub finding: Finding,
}

/// All that one search of a tree did.
#[derive(Clone, Debug)]
pub struct Trace {
    /// How children were ordered.
    pub order: Order,
    /// The root's value.
    pub value: Value,
    /// From entering the root to finishing it.
    pub steps: Vec<Step>,
    /// Each node's children, in the order of this search.
    pub(super) arrangement: Vec<Vec<NodeId>>,
    /// `None` for each node that was pruned.
    pub(super) visits: Vec<Option<Visit>>,
    /// At each node, the last child to improve alpha or beta.
    pub(super) choices: Vec<Option<NodeId>>,
}

impl Trace {
    /// How many leaves were read.
    pub fn leaves_visited(&self) -> usize {
        self.steps.iter().filter(|step| step.event == Event::Leaf).count()
    }

    /// The nodes below the root that best play by both sides goes through.
    pub fn best_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(NodeId::ROOT), |id| self.choices[id.0]).skip(1)
    }

    pub(super) fn children(&self, id: NodeId) -> &[NodeId] {
        &self.arrangement[id.0]
    }

    pub(super) fn visit(&self, id: NodeId) -> Option<Visit> {
        self.visits[id.0]
    }
}
