//! Each step in one plain sentence.

use super::{Event, Finding, Node, NodeId, Player, Step, Trace, Tree, Value, Window};
use crate::board::{Color, Move};

/// A sentence names this many pruned children at most.
const MAX_LISTED: usize = 16;

impl Step {
    /// What happens in this step of `trace`, and why.
    pub fn sentence(&self, tree: &Tree, trace: &Trace) -> String {
        let describer =
            StepDescriber { tree, node: &tree[self.node], children: trace.children(self.node), window: self.window };
        match &self.event {
            Event::Enter { killer_first } => describer.enter(*killer_first),
            Event::Leaf => describer.leaf(),
            Event::Improve { child, from } => describer.improve(*child, *from),
            Event::Prune { children, rival } => describer.prune(children, &tree[*rival]),
            Event::Return(finding) => describer.finish(*finding, trace),
        }
    }
}

struct StepDescriber<'a> {
    tree: &'a Tree,
    node: &'a Node,
    /// In the order of the search.
    children: &'a [NodeId],
    window: Window,
}

impl StepDescriber<'_> {
    fn enter(&self, killer_first: bool) -> String {
        let (player, here, first) = (self.node.player, mention(self.node), &self.tree[self.children[0]]);
        let task = match self.children.len() {
            1 if first.turn() == Some(Move::Pass) => "has no move and must pass".to_owned(),
            1 => format!("has only one choice, {}", first.label()),
            count if killer_first => format!("has {count} choices and tries the killer move {} first", first.label()),
            count => format!("has {count} choices and tries {} first", first.label()),
        };
        match self.node.parent {
            None => format!("Start at the root with nothing known about alpha or beta: {player} {task}."),
            Some(_) => format!("Go down to {here}, taking alpha and beta along: {player} {task}."),
        }
    }

    fn leaf(&self) -> String {
        let Node { name, value, .. } = self.node;
        let verdict = self.verdict(*value);
        match self.node.place.map(|place| place.position).filter(|position| position.is_over()) {
            Some(end) => {
                let [black, white] = [Color::Black, Color::White].map(|color| end.discs(color).len());
                format!("Read leaf {name}: the game is over at Black {black}, White {white}, worth {value}{verdict}.")
            }
            None => format!("Read leaf {name}: it is worth {value}{verdict}."),
        }
    }

    fn improve(&self, child: NodeId, from: Value) -> String {
        let (player, here, label) = (self.node.player, mention(self.node), self.tree[child].label());
        let to = self.window.of(player);
        let change = match player {
            Player::Max => format!("Alpha at {here} rises from {from} to {to}"),
            Player::Min => format!("Beta at {here} falls from {from} to {to}"),
        };
        let in_vain = self.window.is_closed() && self.children.last() == Some(&child);
        let remark = if in_vain { "; now beta <= alpha, but no child is left to prune" } else { "" };
        format!("{change}, as {player} can {} by choosing {label}{remark}.", guarantee(player, to))
    }

    fn prune(&self, pruned: &[NodeId], rival: &Node) -> String {
        let (player, here, Window { alpha, beta }) = (self.node.player, mention(self.node), self.window);
        format!(
            "Prune {} because beta {beta} <= alpha {alpha}: {player} can {} at {here}, but {} can already {} \
             by another choice at {}, so has no reason to come here.",
            self.list(pruned),
            guarantee(player, self.window.of(player)),
            rival.player,
            guarantee(rival.player, self.window.of(rival.player)),
            mention(rival),
        )
    }

    fn finish(&self, finding: Finding, trace: &Trace) -> String {
        let Some(parent) = self.node.parent else {
            let choice = trace.best_line().next().map(|child| self.tree[child].label()).unwrap_or_default();
            return format!(
                "The search is over: the root is worth {finding}, and {} chooses {choice}.",
                self.node.player
            );
        };
        let kind = if matches!(finding, Finding::Exactly(_)) { "value" } else { "bound" };
        // A node changes only its own player's bound, so the other one is still as the parent has it.
        let verdict = self.verdict(finding.value());
        format!(
            "Return to {} with a {kind}: {} is worth {finding}{verdict}.",
            mention(&self.tree[parent]),
            self.node.name
        )
    }

    /// Why nothing will change at the parent, if that is so. A change gets a step of its own.
    fn verdict(&self, value: Value) -> String {
        let chooser = !self.node.player;
        let held = self.window.of(chooser);
        if chooser.compare(value, held).is_gt() {
            return String::new();
        }
        let bound = if chooser == Player::Max { "alpha" } else { "beta" };
        format!(", which is no better for {chooser} than {bound} {held}")
    }

    fn list(&self, ids: &[NodeId]) -> String {
        let mut labels: Vec<String> = ids.iter().take(MAX_LISTED).map(|&id| self.tree[id].label()).collect();
        if ids.len() > MAX_LISTED {
            labels.push(format!("{} more", ids.len() - MAX_LISTED));
        }
        let last = labels.pop().unwrap_or_default();
        if labels.is_empty() { last } else { format!("{} and {last}", labels.join(", ")) }
    }
}

fn mention(node: &Node) -> &str {
    if node.parent.is_some() { &node.name } else { "the root" }
}

fn guarantee(player: Player, value: Value) -> String {
    match player {
        Player::Max => format!("get at least {value}"),
        Player::Min => format!("hold the value to at most {value}"),
    }
}
