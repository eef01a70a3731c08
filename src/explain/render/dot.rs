//! The finished search as a Graphviz graph. Names and values are our own text, so labels need no escaping.

use std::io::{self, Write};

use crate::explain::lesson::leaves;
use crate::explain::{Finding, Lesson, NodeId, Player, Value};

const MAX_FILL: &str = "#dbeafe";
const MIN_FILL: &str = "#ffedd5";
const PRUNED_INK: &str = "#b91c1c";
const BEST_INK: &str = "#15803d";

pub fn write(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let (tree, trace) = (&lesson.tree, lesson.trace());
    let (value, order, read, all) = (trace.value, trace.order, trace.leaves_visited(), leaves(tree.root().leaves));
    writeln!(out, "digraph alpha_beta {{")?;
    writeln!(out, r#"  graph [ordering=out, nodesep=0.12, ranksep=0.4, splines=line, fontname="Helvetica"];"#)?;
    writeln!(out, r#"  label="\nValue {value}. The {order} order visits {read} of {all}.";"#)?;
    writeln!(
        out,
        r#"  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11, width=0.4, margin=0.06];"#
    )?;
    writeln!(out, "  edge [dir=none];")?;
    write_subtree(lesson, NodeId::ROOT, &trace.best_line().collect::<Vec<_>>(), out)?;
    writeln!(out, "}}")
}

fn write_subtree(lesson: &Lesson, id: NodeId, best_line: &[NodeId], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "  n{} [{}];", id.0, node_attributes(lesson, id))?;
    for &child in lesson.trace().children(id) {
        let attributes = match lesson.trace().visit(child) {
            None => format!(r#" [style=dashed, color="{PRUNED_INK}"]"#),
            Some(_) if best_line.contains(&child) => format!(r#" [penwidth=3, color="{BEST_INK}"]"#),
            Some(_) => String::new(),
        };
        writeln!(out, "  n{} -> n{}{attributes};", id.0, child.0)?;
        write_subtree(lesson, child, best_line, out)?;
    }
    Ok(())
}

fn node_attributes(lesson: &Lesson, id: NodeId) -> String {
    let node = &lesson.tree[id];
    let (label, player) = (node.label(), node.player);
    let heading = if node.is_leaf() { format!(r"{label}\n{}", node.value) } else { format!("{player} {label}") };
    match lesson.trace().visit(id) {
        None => format!(
            r#"label="{heading}\npruned", style="rounded,dashed", color="{PRUNED_INK}", fontcolor="{PRUNED_INK}""#
        ),
        Some(_) if node.is_leaf() => format!(r#"label="{heading}", fillcolor=white"#),
        Some(visit) => {
            let relation = match visit.finding {
                Finding::Exactly(_) => '=',
                Finding::AtLeast(_) => '≥',
                Finding::AtMost(_) => '≤',
            };
            let (value, alpha, beta) = (visit.finding.value(), bound(visit.window.alpha), bound(visit.window.beta));
            let fill = if player == Player::Max { MAX_FILL } else { MIN_FILL };
            format!(r#"label="{heading}\n{relation} {value}\nα {alpha}  β {beta}", fillcolor="{fill}""#)
        }
    }
}

fn bound(value: Value) -> String {
    value.to_string().replace("inf", "∞")
}
