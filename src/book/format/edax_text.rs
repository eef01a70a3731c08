//! What Edax's `book export` writes: a line for each position, with its board, level, leaf move and leaf score.

use std::io::{BufRead, Read};

use super::edax::value;
use super::fields::{ILLEGAL_LEAVES, REPEATED, push};
use crate::board::Move;
use crate::book::entry::{BookEntry, Leaf};
use crate::book::{BookError, Graph};
use crate::notation::{parse_move, parse_position};

/// Several times the length of a valid line.
const MAX_LINE_BYTES: u64 = 256;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Whether a file starts with the squares of a board.
pub fn starts(start: &[u8]) -> bool {
    let squares = start.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(start);
    squares.len() > 8 && squares.iter().all(|square| b"XO-".contains(square))
}

/// Links and values are not in the file, and follow from the leaves.
pub fn read(input: &mut impl BufRead, repairs: &mut Vec<(&str, usize)>) -> Result<Graph, BookError> {
    let (mut entries, mut illegal, mut bytes) = (Vec::new(), 0, Vec::new());
    for number in 1.. {
        bytes.clear();
        if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches(BYTE_ORDER_MARK).trim();
        match entry(line, &mut illegal) {
            Some(entry) => push(&mut entries, entry)?,
            None if line.is_empty() => {}
            // Any list of positions starts as such a book does.
            None if number == 1 => return Err(BookError::Foreign),
            None => return Err(BookError::damaged(format_args!("line {number} is not BOARD X,LEVEL,MOVE,SCORE"))),
        }
    }
    let count = entries.len();
    let mut graph = Graph::new(entries);
    repairs.extend([(REPEATED, count - graph.len()), (ILLEGAL_LEAVES, illegal)]);
    graph.complete_import();
    Ok(graph)
}

fn entry(line: &str, illegal: &mut usize) -> Option<BookEntry> {
    let [board, level, played, score] = line.split(',').map(str::trim).collect::<Vec<_>>()[..] else { return None };
    let board = parse_position(board).ok()?.board();
    let value = value(board, score.parse().ok()?, level.parse().ok()?).ok()?;
    let played = match played.to_ascii_uppercase().as_str() {
        "--" => None,
        "PA" => Some(Move::Pass),
        square => Some(parse_move(square).ok()?),
    };
    let entry = BookEntry::oriented(board, None, value.zip(played).map(|(value, mv)| Leaf { value, turn: mv }));
    *illegal += usize::from(entry.is_none());
    Some(entry.unwrap_or(BookEntry::new(board)))
}
