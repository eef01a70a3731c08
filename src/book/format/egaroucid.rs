//! Egaroucid's `.egbk3`: a value and a leaf for each position, in whole discs, and no records for passes.
//!
//! Its squares are numbered from h8. That is a half turn of boards and moves alike, so they are taken as they are.

use std::io::{self, Read, Write};

use super::fields::{
    REPEATED, board_bytes, count_bytes, move_byte, parse_move, push, require_version, take, take_board, take_count,
};
use crate::board::{Board, Score};
use crate::book::entry::{Entry, Leaf, Value, canonical, position};
use crate::book::{BookError, Graph};
use crate::search::Certainty;

pub const MAGIC: &[u8; 9] = b"DICUORAGE";
const VERSION: u8 = 3;
const MAX_LEVEL: u8 = 60;
/// The level of a value that a person typed.
const TYPED_LEVEL: u8 = 70;
/// A score, a move and a level that are not set.
const UNSET: [u8; 3] = [-126_i8 as u8, 125, -1_i8 as u8];

pub fn read(input: &mut impl Read, repairs: &mut Vec<(&str, usize)>) -> Result<Graph, BookError> {
    take::<{ MAGIC.len() }>(input)?;
    let [version] = take(input)?;
    require_version("Egaroucid", version.into(), VERSION.into())?;
    let (count, mut entries) = (take_count(input)?, Vec::new());
    for index in 0..count {
        let entry = take_record(input).map_err(|cause| cause.in_record(index, count))?;
        push(&mut entries, entry)?;
    }
    let mut graph = Graph::new(entries);
    repairs.push((REPEATED, count as usize - graph.len()));
    graph.extend(passes(&graph));
    graph.complete_import();
    Ok(graph)
}

fn take_record(input: &mut impl Read) -> Result<Entry, BookError> {
    let (board, [score, level], _lines) = (take_board(input)?, take(input)?, take::<4>(input)?);
    let [leaf_score, turn, leaf_level] = take(input)?;
    let leaf = value(leaf_score, leaf_level).zip(parse_move(turn).ok()).map(|(value, turn)| Leaf { value, turn });
    // Egaroucid turns a board without turning its leaf, so a sound book can have illegal ones.
    let value = value(score, level);
    Ok(Entry::oriented(board, value, leaf).unwrap_or_else(|| Entry { value, ..Entry::new(board) }))
}

fn value(score: u8, level: u8) -> Option<Value> {
    let (discs, depth) = (i32::from(score as i8), (level as i8).max(0) as u8);
    (discs.abs() <= 64).then(|| Value::new(Score::from_discs(discs), depth, Certainty::Estimate))
}

/// The positions with no move that join two of the book's: passes, and finished games stored under the other side.
fn passes(graph: &Graph) -> Vec<Entry> {
    let reached = graph.iter().flat_map(|entry| position(entry.board).successors()).map(|(_, next)| next.board());
    let joins = |board: &Board| board.moves().is_empty() && graph.find(canonical(board.passed())).is_some();
    reached.filter(joins).map(Entry::new).collect()
}

pub fn write(graph: &Graph, output: &mut impl Write) -> io::Result<()> {
    let kept = || graph.iter().enumerate().filter(|(_, entry)| !position(entry.board).must_pass());
    let added = added_positions(graph);
    output.write_all(&[&MAGIC[..], &[VERSION], &count_bytes(kept().count() + added.len())?].concat())?;
    for (index, entry) in kept() {
        let is_added = entry.leaf_child().is_some_and(|child| added.find(past_pass(child).0).is_some());
        put_record(&Entry { leaf: graph.live_leaf(index).filter(|_| !is_added), ..*entry }, output)?;
    }
    added.iter().try_for_each(|entry| put_record(entry, output))
}

/// The canonical board under which Egaroucid looks one up, and whether the other side is to move there.
fn past_pass(board: Board) -> (Board, bool) {
    if position(board).must_pass() { (canonical(board.passed()), true) } else { (board, false) }
}

/// What Egaroucid needs besides the book's positions to play as we do: those after passes, and, since it never plays
/// a leaf, those after leaves that are better than every link.
fn added_positions(graph: &Graph) -> Graph {
    let needed = |(index, entry): (usize, &Entry)| {
        let (board, value) = if position(entry.board).must_pass() {
            (entry.board, entry.value?)
        } else {
            let leaf =
                graph.live_leaf(index).filter(|leaf| Some(leaf.value.score()) == entry.value.map(Value::score))?;
            let best_link = graph.branches(index).filter_map(|branch| branch.link.and(branch.value)).max()?;
            (entry.leaf_child().filter(|_| leaf.value.whole_discs() > best_link.whole_discs())?, -leaf.value)
        };
        let (board, has_passed) = past_pass(board);
        let value = Some(if has_passed { -value } else { value });
        graph.find(board).is_none().then_some(Entry { board, value, leaf: None })
    };
    Graph::new(graph.iter().enumerate().filter_map(needed).collect())
}

fn put_record(entry: &Entry, output: &mut impl Write) -> io::Result<()> {
    let level = |value: Value| if value.depth == TYPED_LEVEL { TYPED_LEVEL } else { value.depth.min(MAX_LEVEL) };
    let leaf = |Leaf { value, turn }| [value.whole_discs() as u8, move_byte(turn), level(value)];
    output.write_all(&board_bytes(entry.board))?;
    output.write_all(&entry.value.map_or([UNSET[0], UNSET[2]], |value| [value.whole_discs() as u8, level(value)]))?;
    // The number of lines below, which Egaroucid counts itself.
    output.write_all(&[0; 4])?;
    output.write_all(&entry.leaf.map_or(UNSET, leaf))
}
