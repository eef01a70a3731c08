//! A lesson as data. The page is drawn from the same records.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use crate::explain::{Event, Finding, Lesson, NodeId, Order, Player, SquareSum, Step, Trace, Tree, Value};

/// Raised whenever a field changes its meaning or goes away.
const VERSION: u32 = 1;

pub fn write(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let (tree, trace) = (&lesson.tree, lesson.trace());
    let summary =
        |trace: &Trace| OrderRecord { order: trace.order, value: trace.value, leaves_visited: trace.leaves_visited() };
    let document = Document {
        version: VERSION,
        value: trace.value,
        order: trace.order,
        leaves: tree.root().leaves,
        leaves_visited: trace.leaves_visited(),
        best_line: trace.best_line().map(|id| tree[id].label()).collect(),
        orders: lesson.traces.iter().map(summary).collect(),
        steps: step_records(tree, trace),
        nodes: node_records(lesson),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    value: Value,
    order: Order,
    leaves: usize,
    leaves_visited: usize,
    best_line: Vec<String>,
    orders: Vec<OrderRecord>,
    steps: Vec<StepRecord<'a>>,
    nodes: Vec<NodeRecord<'a>>,
}

#[derive(Serialize)]
struct OrderRecord {
    order: Order,
    value: Value,
    leaves_visited: usize,
}

#[derive(Serialize)]
pub struct StepRecord<'a> {
    node: &'a str,
    alpha: Value,
    beta: Value,
    #[serde(flatten)]
    event: EventRecord<'a>,
    text: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum EventRecord<'a> {
    Enter,
    Leaf { value: Value },
    Alpha { child: &'a str },
    Beta { child: &'a str },
    Prune { pruned: Vec<&'a str>, rival: &'a str },
    Return { value: Value, bound: &'static str },
}

pub fn step_records<'a>(tree: &'a Tree, trace: &Trace) -> Vec<StepRecord<'a>> {
    let record = |step: &Step| StepRecord {
        node: &tree[step.node].name,
        alpha: step.window.alpha,
        beta: step.window.beta,
        event: event_record(tree, step),
        text: step.sentence(tree, trace),
    };
    trace.steps.iter().map(record).collect()
}

fn event_record<'a>(tree: &'a Tree, step: &Step) -> EventRecord<'a> {
    let node = &tree[step.node];
    let name = |id: &NodeId| tree[*id].name.as_str();
    match &step.event {
        Event::Enter { .. } => EventRecord::Enter,
        Event::Leaf => EventRecord::Leaf { value: node.value },
        Event::Improve { child, .. } if node.player == Player::Max => EventRecord::Alpha { child: name(child) },
        Event::Improve { child, .. } => EventRecord::Beta { child: name(child) },
        Event::Prune { children, rival } => {
            EventRecord::Prune { pruned: children.iter().map(name).collect(), rival: name(rival) }
        }
        Event::Return(finding) => {
            let bound = match finding {
                Finding::Exactly(_) => "exact",
                Finding::AtLeast(_) => "lower",
                Finding::AtMost(_) => "upper",
            };
            EventRecord::Return { value: finding.value(), bound }
        }
    }
}

#[derive(Serialize)]
pub struct NodeRecord<'a> {
    name: &'a str,
    parent: Option<&'a str>,
    player: Player,
    minimax: Value,
    leaves: usize,
    visited: bool,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    turn: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<SumRecord>,
}

pub fn node_records(lesson: &Lesson) -> Vec<NodeRecord<'_>> {
    let records = lesson.tree.nodes().map(|(id, node)| NodeRecord {
        name: &node.name,
        parent: node.parent.map(|parent| lesson.tree[parent].name.as_str()),
        player: node.player,
        minimax: node.value,
        leaves: node.leaves,
        visited: lesson.trace().visit(id).is_some(),
        turn: node.turn().map(|mv| mv.to_string()),
        board: node.place.map(|place| place.position.to_string()),
        sum: lesson.sum(node).map(SumRecord::from),
    });
    records.collect()
}

#[derive(Serialize)]
struct SumRecord {
    squares: BTreeMap<String, Value>,
    weights: Value,
    max_moves: usize,
    min_moves: usize,
    mobility: Value,
    total: Value,
}

impl From<SquareSum> for SumRecord {
    fn from(sum: SquareSum) -> Self {
        Self {
            squares: sum.squares.iter().map(|&(square, term)| (square.to_string(), term.into())).collect(),
            weights: sum.weights().into(),
            max_moves: sum.max_moves,
            min_moves: sum.min_moves,
            mobility: sum.mobility().into(),
            total: sum.total().into(),
        }
    }
}
