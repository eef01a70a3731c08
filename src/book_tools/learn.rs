//! Adding given positions to a book.

use std::collections::HashSet;
use std::path::Path;

use super::files::Output;
use super::{Searches, ToolError};
use crate::board::{Board, Game};
use crate::book::entry::{Entry, canonical};
use crate::book::{Format, Graph};
use crate::engine::{Depth, Options};

/// About a tenth of a second for a search.
pub const DEFAULT_DEPTH: u8 = 18;

/// Adds the boards that are new, and tells which entries now need a leaf: theirs, and those whose leaf leads to one.
pub(super) fn add(graph: &mut Graph, boards: impl Iterator<Item = Board>) -> Vec<usize> {
    let new: HashSet<Board> = boards.map(canonical).filter(|&board| graph.find(board).is_none()).collect();
    graph.extend(new.iter().map(|&board| Entry::new(board)));
    let is_touched =
        |entry: &Entry| new.contains(&entry.board) || entry.leaf_child().is_some_and(|it| new.contains(&it));
    (0..graph.len()).filter(|&index| is_touched(&graph[index])).collect()
}

/// Adds every position of the games, each with its best move that leads out of the book. Once the results are backed
/// up, a line that was lost is left at its best deviation.
pub fn learn(graph: &mut Graph, games: &[Game], depth: u8, searches: &mut Searches) -> Result<(), ToolError> {
    let positions = || games.iter().flat_map(|game| game.turns().map(|(before, _)| before).chain([game.position()]));
    let mut open = add(graph, positions().map(|position| position.board()));
    // Another program's book may have a position of the game, and no deviation for it.
    let known = positions().filter_map(|position| graph.find(canonical(position.board())));
    open.extend(known.filter(|&index| graph.lacks_leaf(index)));
    open.sort_unstable();
    open.dedup();
    searches.find_leaves(graph, &open, depth)?;
    graph.negamax();
    Ok(())
}

/// [`learn`] for one game and a file in our format. Somebody is waiting, so it goes no deeper than the default.
pub fn learn_into_file(path: &Path, game: &Game, most_depth: Depth, options: &Options) -> Result<(), ToolError> {
    let depth = DEFAULT_DEPTH.min(most_depth.plies() as u8);
    let output = Output::begin(path, Format::Outflank)?;
    let mut graph = output.old_book()?.unwrap_or_default();
    learn(&mut graph, std::slice::from_ref(game), depth, &mut Searches::new(options, None, &|_| {})?)?;
    output.commit(&graph)
}
