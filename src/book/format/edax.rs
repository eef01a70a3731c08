//! Edax's `book.dat`: records in any order, each with its links and its leaf in whole discs.

use std::io::{self, Read, Write};

use super::fields::{
    ILLEGAL_LEAVES, NO_MOVE, REPEATED, board_bytes, count_bytes, illegal_move, move_byte, parse_move, push,
    require_version, take, take_board, take_count,
};
use crate::board::{Board, Score};
use crate::book::entry::{BookEntry, Leaf, Value, child, position, solved_empties};
use crate::book::{BookError, Graph};
use crate::search::Certainty;

pub const MAGIC: &[u8; 8] = b"XADEKOOB";
const VERSION: u8 = 4;
const RELEASE: u8 = 4;
const NO_SCORE: i8 = -127;
const MAX_LEVEL: u8 = 60;
const DEFAULT_LEVEL: u8 = 21;
/// What Edax takes a midgame and a selective endgame score to err by, unless it is told otherwise.
const ERRORS: [i32; 2] = [2, 1];
/// The time of saving, fixed so that a book always gives the same bytes: the first of January 2000.
const SAVED: [u8; 8] = [0xd0, 0x07, 1, 1, 0, 0, 0, 0];

pub fn read(input: &mut impl Read, repairs: &mut Vec<(&str, usize)>) -> Result<Graph, BookError> {
    take::<{ MAGIC.len() }>(input)?;
    let [version, _release] = take(input)?;
    require_version("Edax", version.into(), VERSION.into())?;
    let _time_and_settings = take::<28>(input)?;
    let count = take_count(input)?;
    let (mut entries, mut linked, mut illegal) = (Vec::new(), Vec::new(), 0);
    for index in 0..count {
        let entry = take_record(input, &mut linked, &mut illegal).map_err(|cause| cause.in_record(index, count))?;
        push(&mut entries, entry)?;
    }
    let mut graph = Graph::new(entries);
    let mut outdated = 0;
    linked.retain(|link| {
        let record = graph.find(link.board).map(|index| graph[index]);
        outdated += usize::from(record.is_some_and(|it| it.value.map(Value::score) != link.value.map(Value::score)));
        record.is_none()
    });
    repairs.extend([
        (REPEATED, count as usize - graph.len()),
        (ILLEGAL_LEAVES, illegal),
        ("links differ from the value of the position that they lead to", outdated),
        ("links lead to a position that is missing", linked.len()),
    ]);
    // Such a link's score is all that is known of its position.
    graph.extend(linked);
    graph.complete_import();
    Ok(graph)
}

/// Also adds to `linked` what the record says of the positions that it links to, and counts an `illegal` leaf.
fn take_record(
    input: &mut impl Read,
    linked: &mut Vec<BookEntry>,
    illegal: &mut usize,
) -> Result<BookEntry, BookError> {
    let (board, _lines) = (take_board(input)?, take::<16>(input)?);
    let (score, _margins) = (i16::from_le_bytes(take(input)?), take::<4>(input)?);
    let [links, level] = take(input)?;
    for _ in 0..links {
        let [score, mv] = take(input)?;
        let next = child(board, parse_move(mv)?).ok_or_else(illegal_move)?;
        if let Some(value) = value(board, (score as i8).into(), level)? {
            push(linked, BookEntry { board: next, value: Some(-value), leaf: None })?;
        }
    }
    let [leaf_score, mv] = take(input)?;
    let leaf = value(board, (leaf_score as i8).into(), level)?.filter(|_| mv != NO_MOVE);
    let leaf = leaf.map(|value| parse_move(mv).map(|mv| Leaf { value, turn: mv })).transpose();
    let value = value(board, score, level)?;
    let entry = leaf.ok().and_then(|leaf| BookEntry::oriented(board, value, leaf));
    *illegal += usize::from(entry.is_none());
    Ok(entry.unwrap_or(BookEntry { value, ..BookEntry::new(board) }))
}

/// A score as Edax stores it, at a level.
pub fn value(board: Board, discs: i16, level: u8) -> Result<Option<Value>, BookError> {
    let level = if level > MAX_LEVEL { 0 } else { level };
    let certainty = if solves(level, board) { Certainty::Exact } else { Certainty::Estimate };
    match discs.unsigned_abs() {
        0..=64 => Ok(Some(Value::new(Score::from_discs(discs.into()), level, certainty))),
        // No score: Edax's mark, and the one in Egaroucid's exports. A link has it negated.
        126 | 127 => Ok(None),
        _ => Err(BookError::damaged(format_args!("a score is {discs}"))),
    }
}

fn solves(level: u8, board: Board) -> bool {
    board.empty().len() <= solved_empties(level)
}

pub fn write(graph: &Graph, output: &mut impl Write) -> io::Result<()> {
    let usual = usual_level(graph);
    let fewest_empties = graph.last().map_or(60, |entry| entry.board.empty().len()).clamp(1, 60);
    output.write_all(&[&MAGIC[..], &[VERSION, RELEASE], &SAVED].concat())?;
    for setting in [usual.into(), fewest_empties as i32, ERRORS[0], ERRORS[1], 0] {
        output.write_all(&setting.to_le_bytes())?;
    }
    output.write_all(&count_bytes(graph.len())?)?;
    (0..graph.len()).try_for_each(|index| output.write_all(&record(graph, index, usual)))
}

fn record(graph: &Graph, index: usize, usual_level: u8) -> Vec<u8> {
    let BookEntry { board, value, .. } = graph[index];
    let score = |value: Option<Value>| value.map_or(NO_SCORE, Value::whole_discs);
    let links = graph.branches(index).filter(|branch| branch.link.is_some());
    let links: Vec<[u8; 2]> = links.map(|link| [score(link.value) as u8, move_byte(link.turn)]).collect();
    let (leaf, is_over) = (graph.live_leaf(index), position(board).is_over());
    // Edax prints the records whose level is not the book's, and crashes on printing a finished game.
    let searched = leaf.map(|leaf| leaf.value).or(value).filter(|_| !is_over);

    let mut bytes = board_bytes(board).to_vec();
    // Edax's negamax works out the counts of lines and the two margins.
    bytes.extend([0; 16]);
    bytes.extend([i16::from(score(value)).to_le_bytes(); 3].as_flattened());
    bytes.extend([links.len() as u8, searched.map_or(usual_level, |value| level(board, value, usual_level))]);
    bytes.extend(links.as_flattened());
    bytes.extend(match leaf {
        Some(leaf) => [leaf.value.whole_discs() as u8, move_byte(leaf.turn)],
        None => [score(value.filter(|_| is_over)) as u8, NO_MOVE],
    });
    bytes
}

/// A level stands for the certainty too: this is the nearest to the value's depth that tells the truth about it.
fn level(board: Board, value: Value, usual: u8) -> u8 {
    let depth = value.depth.min(MAX_LEVEL);
    match value.certainty {
        Certainty::Exact => [depth, usual].into_iter().chain(depth..=MAX_LEVEL).find(|&level| solves(level, board)),
        _ => (0..=depth).rev().find(|&level| !solves(level, board)),
    }
    .unwrap_or(depth)
}

/// The depth of most leaves.
fn usual_level(graph: &Graph) -> u8 {
    let mut leaves = [0_usize; MAX_LEVEL as usize + 1];
    for leaf in graph.iter().filter_map(|entry| entry.leaf) {
        leaves[usize::from(leaf.value.depth.min(MAX_LEVEL))] += 1;
    }
    let used = (0..=MAX_LEVEL).zip(leaves).filter(|&(_, leaves)| leaves > 0);
    used.max_by_key(|&(_, leaves)| leaves).map_or(DEFAULT_LEVEL, |(level, _)| level)
}
