//! A lesson for the terminal.

use std::io::{self, Write};

use crate::board::Score;
use crate::explain::lesson::leaves;
use crate::explain::{Event, Lesson, NodeId, SquareSum, Step, Value, Window};
use crate::notation;

pub fn write(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    write_heading(lesson, out)?;
    writeln!(out)?;
    write_steps(lesson, out)?;
    writeln!(out, "\nThe tree as the search left it:")?;
    write_outline(lesson, NodeId::ROOT, out)?;
    writeln!(out)?;
    write_result(lesson, out)?;
    writeln!(out)?;
    write_comparison(lesson, out)
}

fn write_heading(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let naming = match lesson.tree.root().place {
        Some(place) => {
            writeln!(out, "{}\n", notation::diagram(place.position).trim_end())?;
            "A node is named by the moves that lead to it."
        }
        None => "The root's children are named A, B, ...; A's are A1, A2, ...; A1's are A1a, A1b, ...",
    };
    let order = lesson.trace().order;
    writeln!(out, "{}\n{naming}\nThe order is {order}: {}.", lesson.introduction(), order.rule(&lesson.tree))
}

fn write_steps(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let (tree, trace) = (&lesson.tree, lesson.trace());
    let cells = |(index, step): (usize, &Step)| {
        let Window { alpha, beta } = step.window;
        [(index + 1).to_string(), tree[step.node].name.clone(), alpha.to_string(), beta.to_string()]
    };
    let heading = ["step", "node", "alpha", "beta"].map(str::to_owned);
    let rows: Vec<_> = trace.steps.iter().enumerate().map(cells).collect();
    let widths =
        [0, 1, 2, 3].map(|column| rows.iter().fold(heading[column].len(), |most, row| most.max(row[column].len())));
    let columns = |[step, node, alpha, beta]: &[String; 4]| {
        let [step_width, node_width, alpha_width, beta_width] = widths;
        format!("{step:>step_width$}  {node:<node_width$}  {alpha:>alpha_width$}  {beta:>beta_width$}  ")
    };

    writeln!(out, "{}what happens", columns(&heading))?;
    for (row, step) in rows.iter().zip(&trace.steps) {
        let columns = columns(row);
        writeln!(out, "{columns}{}", step.sentence(tree, trace))?;
        let leaf = &tree[step.node];
        if step.event == Event::Leaf
            && let Some(sum) = lesson.sum(leaf)
        {
            for line in sum_lines(&sum, leaf.value) {
                writeln!(out, "{:indent$}{line}", "", indent = columns.len() + 2)?;
            }
        }
    }
    Ok(())
}

/// A line for each row of the board that has discs, and then the totals.
fn sum_lines(sum: &SquareSum, value: Value) -> Vec<String> {
    let term = |&(square, term): &(_, Score)| format!("{square} {:+.2}", term.discs());
    let rows = sum.squares.chunk_by(|(one, _), (other, _)| one.row() == other.row());
    let mut lines: Vec<String> = rows.map(|row| row.iter().map(term).collect::<Vec<_>>().join("  ")).collect();
    let total = Value::from(sum.total());
    lines.push(format!(
        "squares {}, mobility {} (moves: MAX {}, MIN {}), total {total}{}",
        sum.weights(),
        sum.mobility(),
        sum.max_moves,
        sum.min_moves,
        if total == value { String::new() } else { format!(", capped at {value}") },
    ));
    lines
}

fn write_outline(lesson: &Lesson, id: NodeId, out: &mut impl Write) -> io::Result<()> {
    let (node, trace) = (&lesson.tree[id], lesson.trace());
    write!(out, "{}{}", "  ".repeat(node.level + 1), node.label())?;
    match (trace.visit(id), node.is_leaf()) {
        (None, true) => writeln!(out, ": pruned (its {} is never read)", node.value),
        (None, false) => writeln!(out, " ({}): pruned, with {}", node.player, leaves(node.leaves)),
        (Some(visit), true) => writeln!(out, ": {}", visit.finding),
        (Some(visit), false) => {
            writeln!(out, " ({}): {}", node.player, visit.finding)?;
            trace.children(id).iter().try_for_each(|&child| write_outline(lesson, child, out))
        }
    }
}

fn write_result(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let (tree, trace) = (&lesson.tree, lesson.trace());
    writeln!(out, "Value: {}", trace.value)?;
    let line: Vec<String> = trace.best_line().map(|id| tree[id].label()).collect();
    if !line.is_empty() {
        writeln!(out, "Best line: {}", line.join(" "))?;
    }
    writeln!(out, "Visited {} of {}.", trace.leaves_visited(), leaves(tree.root().leaves))
}

fn write_comparison(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let root = lesson.tree.root();
    let width = root.value.to_string().len().max("value".len());
    writeln!(out, "order    leaves visited  {:>width$}", "value")?;
    writeln!(out, "minimax  {:>14}  {:>width$}  no pruning", root.leaves, root.value)?;
    for trace in &lesson.traces {
        let rule = trace.order.rule(&lesson.tree);
        writeln!(out, "{:<7}  {:>14}  {:>width$}  {rule}", trace.order, trace.leaves_visited(), trace.value)?;
    }
    Ok(())
}
