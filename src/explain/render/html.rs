//! A lesson as one page. The searches are all done here; the page's scripts only replay and draw them.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{NodeRecord, StepRecord, node_records, step_records};
use crate::explain::{Lesson, NodeId, Order, Value};
use crate::support::html;

/// Each may use only those before it.
const SCRIPTS: &str = concat!(
    include_str!("../page/common.js"),
    include_str!("../page/replay.js"),
    include_str!("../page/layout.js"),
    include_str!("../page/tree.js"),
    include_str!("../page/overview.js"),
    include_str!("../page/inspector.js"),
    include_str!("../page/lists.js"),
    include_str!("../page/player.js"),
);

#[derive(Serialize)]
struct Page<'a> {
    order: Order,
    nodes: Vec<NodeRecord<'a>>,
    runs: Vec<Run<'a>>,
}

/// The search in one order.
#[derive(Serialize)]
struct Run<'a> {
    order: Order,
    rule: &'static str,
    value: Value,
    leaves_visited: usize,
    best_line: Vec<NodeId>,
    children: &'a [Vec<NodeId>],
    steps: Vec<StepRecord<'a>>,
}

pub fn write(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let runs = lesson.traces.iter().map(|trace| Run {
        order: trace.order,
        rule: trace.order.rule(&lesson.tree),
        value: trace.value,
        leaves_visited: trace.leaves_visited(),
        best_line: trace.best_line().collect(),
        children: &trace.arrangement,
        steps: step_records(&lesson.tree, trace),
    });
    let page = Page { order: lesson.trace().order, nodes: node_records(lesson), runs: runs.collect() };
    write!(
        out,
        include_str!("../page/page.html"),
        style = include_str!("../page/page.css"),
        introduction = html::escape(&lesson.introduction()),
        data = html::script_json(&page)?,
        scripts = SCRIPTS,
    )
}
