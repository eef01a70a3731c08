//! Textbook MAX/MIN alpha-beta, which writes down all that it does.

use std::cmp::Reverse;

use super::order::KillerTable;
use super::trace::Visit;
use super::{Event, Finding, NodeId, Order, Player, Step, Trace, Tree, Value, Window};

impl Trace {
    /// Searches a tree.
    pub fn record(tree: &Tree, order: Order) -> Self {
        let mut search = Search {
            tree,
            killers: (order == Order::Killer).then(|| KillerTable::new(tree)),
            steps: Vec::new(),
            arrangement: order.arrange(tree),
            visits: vec![None; tree.nodes().len()],
            choices: vec![None; tree.nodes().len()],
        };
        let value = search.visit(NodeId::ROOT, Window::OPEN).value;
        let Search { steps, arrangement, visits, choices, .. } = search;
        Self { order, value, steps, arrangement, visits, choices }
    }
}

/// The number that a node returns, with the range in which the leaves read so far leave its true value.
///
/// The search itself needs only the number. The range lets it say "at least" only when pruning really hid something.
#[derive(Clone, Copy)]
struct Outcome {
    value: Value,
    low: Value,
    high: Value,
}

impl Outcome {
    fn exactly(value: Value) -> Self {
        Self { value, low: value, high: value }
    }

    /// A pruned node: it could be worth anything, and `player` does not choose it.
    fn unseen_by(player: Player) -> Self {
        Self { value: player.worst(), low: Value::LOWEST, high: Value::HIGHEST }
    }

    /// The outcome of a choice between the two.
    fn or(self, other: Self, player: Player) -> Self {
        Self {
            value: player.pick(self.value, other.value),
            low: player.pick(self.low, other.low),
            high: player.pick(self.high, other.high),
        }
    }

    /// Alpha-beta always returns one end of the range.
    fn finding(self) -> Finding {
        match (self.low == self.value, self.high == self.value) {
            (true, true) => Finding::Exactly(self.value),
            (true, false) => Finding::AtLeast(self.value),
            (false, _) => Finding::AtMost(self.value),
        }
    }
}

struct Search<'a> {
    tree: &'a Tree,
    killers: Option<KillerTable>,
    steps: Vec<Step>,
    arrangement: Vec<Vec<NodeId>>,
    visits: Vec<Option<Visit>>,
    choices: Vec<Option<NodeId>>,
}

impl Search<'_> {
    fn visit(&mut self, id: NodeId, mut window: Window) -> Outcome {
        let node = &self.tree[id];
        if node.is_leaf() {
            self.note(id, window, Event::Leaf);
            self.visits[id.0] = Some(Visit { window, finding: Finding::Exactly(node.value) });
            return Outcome::exactly(node.value);
        }

        let player = node.player;
        let killer_first = self.promote_killers(id);
        self.note(id, window, Event::Enter { killer_first });
        let mut best = Outcome::exactly(player.worst());
        let mut children = self.arrangement[id.0].clone().into_iter();
        for child in children.by_ref() {
            let outcome = self.visit(child, window);
            best = best.or(outcome, player);
            let from = window.of(player);
            if player.compare(outcome.value, from).is_gt() {
                window = window.with(player, outcome.value);
                self.choices[id.0] = Some(child);
                self.note(id, window, Event::Improve { child, from });
            }
            if window.is_closed() {
                if let Some(killers) = &mut self.killers {
                    killers.record(&self.tree[child]);
                }
                break;
            }
        }

        let children: Vec<NodeId> = children.collect();
        if !children.is_empty() {
            best = best.or(Outcome::unseen_by(player), player);
            self.note(id, window, Event::Prune { children, rival: self.last_improved_by(!player, id) });
        }
        self.note(id, window, Event::Return(best.finding()));
        self.visits[id.0] = Some(Visit { window, finding: best.finding() });
        best
    }

    /// Moves the killers among a node's children to the front, and tells whether there were any.
    fn promote_killers(&mut self, id: NodeId) -> bool {
        let Some(killers) = &self.killers else { return false };
        let children = &mut self.arrangement[id.0];
        children.sort_by_key(|&child| Reverse(killers.strength(&self.tree[child])));
        killers.strength(&self.tree[children[0]]) > 0
    }

    /// The nearest ancestor at which `player` improved its bound, and so the one that a node inherited it from.
    fn last_improved_by(&self, player: Player, id: NodeId) -> NodeId {
        let mut ancestors = std::iter::successors(self.tree[id].parent, |ancestor| self.tree[*ancestor].parent);
        let improved = |&ancestor: &NodeId| self.tree[ancestor].player == player && self.choices[ancestor.0].is_some();
        ancestors.find(improved).unwrap_or(NodeId::ROOT)
    }

    fn note(&mut self, node: NodeId, window: Window, event: Event) {
        self.steps.push(Step { node, window, event });
    }
}
