//! What Edax needs of a book before it leaves it alone.

use super::{Searches, ToolError};
use crate::book::Graph;
use crate::book::entry::{Leaf, Value};
use crate::engine::Certainty;

/// Gives a leaf to each position that lacks one, which Edax would otherwise search again, and backs the book up.
/// Tells how many scores that changes. The new leaves change none: they only fill in what the book's values imply.
pub fn complete_for_edax(graph: &mut Graph, depth: u8, searches: &mut Searches) -> Result<usize, ToolError> {
    let open: Vec<usize> = (0..graph.len()).filter(|&index| graph.lacks_leaf(index)).collect();
    searches.find_leaves(graph, &open, depth)?;
    for index in open {
        let Some((leaf, known)) = graph[index].leaf.zip(graph[index].value) else { continue };
        let best_link = graph.branches(index).filter_map(|branch| branch.link.and(branch.value)).max();
        let value = match best_link {
            Some(link) if link.score() >= known.score() && leaf.value.score() <= known.score() => leaf.value,
            // Either no link accounts for the position's value, or the search is too hopeful by the book's lights.
            _ => Value::new(known.score(), known.depth, Certainty::Estimate),
        };
        graph.set_leaf(index, Some(Leaf { value, ..leaf }));
    }
    Ok(graph.negamax())
}
