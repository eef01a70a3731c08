//! What Edax and Egaroucid need of a book, to play from it as we do and to leave its values alone.

use super::{Searches, ToolError};
use crate::board::Move;
use crate::book::Graph;
use crate::book::entry::{BookEntry, Leaf, Value, child, position};
use crate::engine::Certainty;

/// Gives a leaf to each position that lacks one, which Edax would otherwise search again, and backs the book up.
/// Tells how many scores that changes.
pub fn complete_for_edax(graph: &mut Graph, depth: u8, searches: &mut Searches) -> Result<usize, ToolError> {
    let open: Vec<usize> = (0..graph.len()).filter(|&index| graph.lacks_leaf(index)).collect();
    fill_in_leaves(graph, &open, depth, searches)?;
    Ok(graph.negamax())
}

/// Adds the positions that Egaroucid needs, and backs the book up. Tells how many scores that changes.
///
/// A new position can be a link for more positions than the one that needed it, and can have links of its own.
/// Egaroucid would take any of those for the best move, so this goes on until no position needs another.
pub fn complete_for_egaroucid(graph: &mut Graph, depth: u8, searches: &mut Searches) -> Result<usize, ToolError> {
    let mut changed = 0;
    loop {
        graph.extend(graph.missing_passes());
        changed += graph.negamax();
        let new: Vec<BookEntry> = (0..graph.len()).filter_map(|index| needed_child(graph, index)).collect();
        if new.is_empty() {
            return Ok(changed);
        }
        graph.extend(new.iter().copied());
        let is_open = |&index: &usize| graph.lacks_leaf(index) && best_link(graph, index).is_some();
        let open: Vec<usize> = new.iter().filter_map(|entry| graph.find(entry.board)).filter(is_open).collect();
        fill_in_leaves(graph, &open, depth, searches)?;
    }
}

/// Egaroucid looks up the position after a pass. It never plays a leaf, so it also needs the position after one that
/// is better than the links. With no link, it searches.
fn needed_child(graph: &Graph, index: usize) -> Option<BookEntry> {
    let entry = graph[index];
    let (board, value) = if position(entry.board).must_pass() {
        (child(entry.board, Move::Pass)?, entry.value?)
    } else {
        let (leaf, link) = (graph.live_leaf(index)?.value, best_link(graph, index)?);
        (entry.leaf_child().filter(|_| leaf.whole_discs() > link.whole_discs())?, leaf)
    };
    graph.find(board).is_none().then_some(BookEntry { board, value: Some(-value), leaf: None })
}

fn best_link(graph: &Graph, index: usize) -> Option<Value> {
    graph.branches(index).filter_map(|branch| branch.link.and(branch.value)).max()
}

/// The new leaves change no value: they only fill in what the book's values imply.
fn fill_in_leaves(graph: &mut Graph, open: &[usize], depth: u8, searches: &mut Searches) -> Result<(), ToolError> {
    searches.find_leaves(graph, open, depth)?;
    for &index in open {
        let Some((leaf, known)) = graph[index].leaf.zip(graph[index].value) else { continue };
        let value = match best_link(graph, index) {
            Some(link) if link.score() >= known.score() && leaf.value.score() <= known.score() => leaf.value,
            // Either no link accounts for the position's value, or the search is too hopeful by the book's lights.
            _ => Value::new(known.score(), known.depth, Certainty::Estimate),
        };
        graph.set_leaf(index, Some(Leaf { value, ..leaf }));
    }
    Ok(())
}
