//! Adding given positions to a book.

use std::collections::HashSet;
use std::path::Path;

use super::files::Output;
use super::{Searches, ToolError};
use crate::board::{Board, Game};
use crate::book::Graph;
use crate::book::entry::{BookEntry, canonical};
use crate::engine::{Depth, Options};
use crate::files::Outputs;

/// About a tenth of a second for a search.
pub const DEFAULT_DEPTH: u8 = 18;

/// Adds the boards that are new, and tells which entries now need a leaf: theirs, and those whose leaf leads to one.
pub(super) fn add(graph: &mut Graph, boards: impl Iterator<Item = Board>) -> Vec<usize> {
    let new: HashSet<Board> = boards.map(canonical).filter(|&board| graph.find(board).is_none()).collect();
    graph.extend(new.iter().map(|&board| BookEntry::new(board)));
    let is_touched =
        |entry: &BookEntry| new.contains(&entry.board) || entry.leaf_child().is_some_and(|it| new.contains(&it));
    (0..graph.len()).filter(|&index| is_touched(&graph[index])).collect()
}

/// The positions of some games, each once. However many games there are, it is no larger than their book.
#[derive(Clone, Debug, Default)]
pub struct Lines(HashSet<Board>);

impl Lines {
    /// Takes in the positions of a game, or of its first `moves`. Passes do not count as moves.
    pub fn add(&mut self, game: &Game, moves: Option<usize>) {
        let fewest_empties = game.start().empties().saturating_sub(moves.unwrap_or(usize::MAX));
        let positions = game.turns().map(|(before, _)| before).chain([game.position()]);
        let first = positions.take_while(|position| position.empties() >= fewest_empties);
        self.0.extend(first.map(|position| canonical(position.board())));
    }

    /// Those of all these games.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a Game>) -> Self {
        let mut lines = Self::default();
        games.into_iter().for_each(|game| lines.add(game, None));
        lines
    }
}

/// Adds every position of the lines, each with its best move that leads out of the book. Once the results are backed
/// up, a line that was lost is left at its best deviation.
pub fn learn(graph: &mut Graph, lines: &Lines, depth: u8, searches: &mut Searches) -> Result<(), ToolError> {
    // Another program's book may have a position of the game, and no deviation for it.
    let known: Vec<Board> = lines.0.iter().copied().filter(|&board| graph.find(board).is_some()).collect();
    let mut open = add(graph, lines.0.iter().copied());
    let known = known.into_iter().filter_map(|board| graph.find(board));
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
    let (output, mut graph) = Output::extending(&mut Outputs::default(), path)?;
    learn(&mut graph, &Lines::of([game]), depth, &mut Searches::new(options, None, &|_| {})?)?;
    output.commit(&graph)
}
