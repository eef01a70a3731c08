//! Egaroucid's `.egbk3`: a value and a leaf for each position, in whole discs, and no records for passes.
//!
//! Its squares are numbered from h8. That is a half turn of boards and moves alike, so they are taken as they are.

use std::io::{self, Read, Write};

use super::fields::{
    REPEATED, board_bytes, count_bytes, move_byte, parse_move, push, require_version, take, take_board, take_count,
};
use crate::board::Score;
use crate::book::entry::{BookEntry, Leaf, Value, position};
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
    if version < VERSION {
        return Err(BookError::OldEgaroucid);
    }
    require_version("Egaroucid", version.into(), VERSION.into())?;
    let (count, mut entries) = (take_count(input)?, Vec::new());
    for index in 0..count {
        let entry = take_record(input).map_err(|cause| cause.in_record(index, count))?;
        push(&mut entries, entry)?;
    }
    let mut graph = Graph::new(entries);
    repairs.push((REPEATED, count as usize - graph.len()));
    graph.extend(graph.missing_passes());
    graph.complete_import();
    Ok(graph)
}

fn take_record(input: &mut impl Read) -> Result<BookEntry, BookError> {
    let (board, [score, level], _lines) = (take_board(input)?, take(input)?, take::<4>(input)?);
    let [leaf_score, mv, leaf_level] = take(input)?;
    let leaf = value(leaf_score, leaf_level).zip(parse_move(mv).ok()).map(|(value, mv)| Leaf { value, turn: mv });
    // Egaroucid never plays a leaf, and keeps ones from shallow searches that say nothing of a deep value.
    let value = value(score, level);
    let leaf = leaf.filter(|leaf| value.is_none_or(|value| leaf.value.depth >= value.depth));
    // Egaroucid rotates a board without rotating its leaf, so a valid book can have illegal ones.
    Ok(BookEntry::oriented(board, value, leaf).unwrap_or_else(|| BookEntry { value, ..BookEntry::new(board) }))
}

fn value(score: u8, level: u8) -> Option<Value> {
    let (discs, depth) = (i32::from(score as i8), (level as i8).max(0) as u8);
    (discs.abs() <= 64).then(|| Value::new(Score::from_discs(discs), depth, Certainty::Estimate))
}

pub fn write(graph: &Graph, output: &mut impl Write) -> io::Result<()> {
    let kept = || graph.iter().enumerate().filter(|(_, entry)| !position(entry.board).must_pass());
    output.write_all(&[&MAGIC[..], &[VERSION], &count_bytes(kept().count())?].concat())?;
    kept().try_for_each(|(index, entry)| put_record(&BookEntry { leaf: graph.live_leaf(index), ..*entry }, output))
}

fn put_record(entry: &BookEntry, output: &mut impl Write) -> io::Result<()> {
    let level = |value: Value| if value.depth == TYPED_LEVEL { TYPED_LEVEL } else { value.depth.min(MAX_LEVEL) };
    let leaf = |Leaf { value, turn: mv }| [value.whole_discs() as u8, move_byte(mv), level(value)];
    output.write_all(&board_bytes(entry.board))?;
    // Our leaves count towards a value, so its level is no higher than theirs.
    let own_level = |value| entry.leaf.map_or(level(value), |leaf| level(value).min(level(leaf.value)));
    output
        .write_all(&entry.value.map_or([UNSET[0], UNSET[2]], |value| [value.whole_discs() as u8, own_level(value)]))?;
    // The number of lines below, which Egaroucid counts itself.
    output.write_all(&[0; 4])?;
    output.write_all(&entry.leaf.map_or(UNSET, leaf))
}
